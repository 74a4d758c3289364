"""Questions as Moodle XML."""

import base64
import html

from desktop_elo.domain.question import Question
from desktop_elo.domain.shuffling import keeps_order, stays_in_place
from desktop_elo.formats.questions.collector import texts_of
from desktop_elo.formats.questions.export import Export
from desktop_elo.formats.questions.images import relink
from desktop_elo.formats.questions.moodle import FORMATS
from desktop_elo.formats.questions.moodle_labels import category_path, tags_of
from desktop_elo.formats.questions.xml_tree import CONTROL_CHARACTERS

_FORMAT_NAMES = {text_format: name for name, text_format in FORMATS.items()}


def write(export: Export) -> bytes:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    category = None
    for question in export.each():
        if (path := category_path(question)) != category:
            category = path
            lines.append(f'<question type="category"><category>{_text(path)}</category></question>')
        lines.append(_question(question, export))
    return b"\n".join([line.encode() for line in [*lines, "</quiz>\n"]])


def percentages(question: Question, export: Export) -> list[str]:
    """Each option's share of the marks. A wrong tick costs them all."""
    if question.kind == "single":
        return ["100" if option.correct else "0" for option in question.options]
    right = sum(option.correct for option in question.options)
    export.lose("Moodle gives part marks where only some right options are ticked", when=right > 1)
    return [f"{100 / right:.7g}" if option.correct else "-100" for option in question.options]


def _question(question: Question, export: Export) -> str:
    files: dict[str, bytes] = {}

    def attached(link: str) -> str | None:
        if (image := export.image_at(link)) is None:
            return None
        files[image[0]] = image[1]
        return f"@@PLUGINFILE@@/{image[0]}"

    def rich(tag: str, text: str, attributes: str = "", more: str = "") -> str:
        files.clear()
        content = _text(relink(text, question.format, attached))
        for name, data in files.items():
            content += f'<file name="{_escaped(name)}" path="/" encoding="base64">'
            content += f"{base64.b64encode(data).decode()}</file>"
        return (
            f'<{tag}{attributes} format="{_FORMAT_NAMES[question.format]}">{content}{more}</{tag}>'
        )

    in_order = keeps_order(question)
    pinned = not in_order and any(map(stays_in_place, question.options))
    export.lose("Moodle cannot pin one option, so shuffling is turned off", when=pinned)
    export.lose(
        "XML cannot hold control characters, so they became spaces",
        when=CONTROL_CHARACTERS.search("".join(texts_of(question))),
    )
    export.lose_outer_spaces(question)
    export.lose_letters(question)
    fields = [
        f"<name>{_text(' '.join(question.stem.split())[:60])}</name>",
        rich("questiontext", question.stem),
        rich("generalfeedback", question.explanation),
        f"<idnumber>{_escaped(question.id)}</idnumber>",
        f"<single>{'true' if question.kind == 'single' else 'false'}</single>",
        f"<shuffleanswers>{'false' if in_order or pinned else 'true'}</shuffleanswers>",
        "<answernumbering>ABCD</answernumbering>",
    ]
    for option, share in zip(question.options, percentages(question, export), strict=True):
        feedback = rich("feedback", option.feedback) if option.feedback else ""
        fields.append(rich("answer", option.text, f' fraction="{share}"', feedback))
    if question.hint:
        fields.append(rich("hint", question.hint))
    fields.append(
        f"<tags>{''.join(f'<tag>{_text(tag)}</tag>' for tag in tags_of(question))}</tags>"
    )
    return "\n  ".join(['<question type="multichoice">', *fields]) + "\n</question>"


def _text(text: str) -> str:
    return f"<text>{_escaped(text)}</text>"


def _escaped(text: str) -> str:
    return html.escape(CONTROL_CHARACTERS.sub(" ", text)).replace("\r", "&#13;")
