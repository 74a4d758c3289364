"""Moodle XML."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import unquote

from desktop_elo.domain.question import Kind, TextFormat
from desktop_elo.formats.questions.collector import Collector, Names
from desktop_elo.formats.questions.images import from_base64, relink
from desktop_elo.formats.questions.moodle_labels import category_of, split_tags
from desktop_elo.formats.questions.outcome import other_type
from desktop_elo.formats.questions.scored import (
    Choice,
    Scored,
    Text,
    are_shares,
    number,
    picture,
    text_in,
)
from desktop_elo.formats.questions.source import Source
from desktop_elo.formats.questions.xml_tree import (
    Element,
    MalformedError,
    first,
    inner_html,
    parse,
    text_of,
)

Children = dict[str, list[Element]]

FORMATS: dict[str, TextFormat] = {"html": "html", "plain_text": "plain", "markdown": "markdown"}

# The last two are add-ons for all-or-nothing and for per-option marks.
_TYPES = ("multichoice", "truefalse", "multichoiceset", "oumultiresponse")
_NO = ("0", "false")
_STOCK_PHRASE = 6
"""Moodle fills in "Your answer is correct." and the like. Up to this many words say no more."""


def recognises(source: Source) -> bool:
    return source.xml_root in ("quiz", "question")


def read(source: Source, found: Collector) -> None:
    category: Names = ()
    for line, question in found.used_up(list(_questions(source, found))):
        if question.get("type") == "category":
            category = category_of(text_of(_inner(first(question, "category"))))
        else:
            parts = _children(question)
            name = " ".join(_value(parts, "name").split())[:40]
            place = f"line {line}" + (f", “{name}”" if name else "")
            with found.trying(place):
                scored = _scored(question, parts)
                scored.categories = category
                found.find_image = partial(_image, question, source)
                scored.add_to(found, place)
        question.clear()  # Freeing the whole tree at once would stall the window.


def _questions(source: Source, found: Collector) -> Iterator[tuple[int, Element]]:
    try:
        root = parse(source.text, source.name)
    except MalformedError:
        if "</question>" not in source.text:
            raise
    else:
        yield from ((int(str(each.sourceline)), each) for each in root.iter("question"))
        return
    # One at a time, so that a broken question does not cost the rest.
    before, *pieces = re.split(r"(?=<question[\s>])", _without_comments(source.text))
    line = 1 + before.count("\n")
    for piece in pieces:
        body, end, _ = piece.partition("</question>")
        try:
            yield line, parse(body + end, source.name)
        except MalformedError as error:
            cause = re.sub(r",? (line|column) \d+", "", error.cause) if end else "it is cut short"
            found.skip(f"line {line}", f"it is not valid XML: {cause}")
        line += piece.count("\n")
    if "</quiz>" not in source.text[-1000:]:
        found.note("", "the file ends early, so questions may be missing")


def _inner(element: "Element | None") -> "Element | None":
    return first(element, "text") if element is not None and len(element) else element


def _without_comments(text: str) -> str:
    return re.sub(
        r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|(<!--.*?(?:-->|\Z))",
        lambda match: "\n" * match[1].count("\n") if match[1] else match[0],
        text,
    )


def _children(parent: Element) -> Children:
    """By name. One pass is several times as quick as a search for each."""
    children: Children = defaultdict(list)
    for child in parent:
        children[child.tag].append(child)
    return children


def _scored(question: Element, parts: Children) -> Scored:
    kind = question.get("type", "").strip().lower()
    if kind not in _TYPES:
        raise other_type(f"“{kind[:40]}”" if kind else "not given")
    wording = parts["questiontext"]
    usual = FORMATS.get(wording[0].get("format", "")) if wording else None

    def texts(elements: Iterable[Element]) -> list[Text]:
        return [_text(element, _children(element), usual) for element in elements]

    def verdict(name: str) -> list[Text]:
        return [part for part in texts(parts[name]) if _words(part.text) > _STOCK_PHRASE]

    stem = texts(wording)
    if not any(part.text for part in stem):
        stem = [text_in(_value(parts, "name"), "plain")]
    if image := _value(parts, "image"):
        stem.append(picture(image))
    choices = []
    for answer in parts["answer"]:
        inner = _children(answer)
        score = number(answer.get("fraction") or _value(inner, "fraction"))
        choices.append(Choice([_text(answer, inner, usual)], score, texts(inner["feedback"])))
    if kind == "truefalse":
        for choice in choices:
            if (word := choice.text[0].text) in ("true", "false"):
                choice.text = [Text(word.capitalize(), "plain")]
    tags, difficulty = split_tags(text_of(tag) for tags in parts["tags"] for tag in tags)
    return Scored(
        stem,
        choices,
        _kind(kind, _value(parts, "single").lower(), choices),
        explanation=texts(parts["generalfeedback"]),
        if_right=verdict("correctfeedback"),
        if_wrong=verdict("incorrectfeedback"),
        hint=texts(parts["hint"]),
        tags=tags,
        difficulty=difficulty,
        shuffle=kind == "truefalse" or _value(parts, "shuffleanswers").lower() not in _NO,
        id=_value(parts, "idnumber"),
    )


def _value(parts: Children, name: str) -> str:
    return text_of(parts[name][0]) if parts[name] else ""


def _kind(kind: str, single: str, choices: list[Choice]) -> Kind:
    if kind != "multichoice":
        return "single" if kind == "truefalse" else "multiple"
    is_multiple = single in _NO if single else are_shares(choices)
    return "multiple" if is_multiple else "single"


def _text(element: Element, parts: Children, usual: TextFormat | None) -> Text:
    holder = parts["text"][0] if "text" in parts else element
    if holder is not element and len(holder):  # HTML written straight into the XML.
        text = Text(inner_html(holder), "html")
    else:
        declared = element.get("format")
        text = text_in(holder.text or "", FORMATS.get(declared) if declared else usual)
    return _with_own_files(text, parts["file"]) if "file" in parts else text


def _words(text: str) -> int:
    return len(re.sub(r"<[^<>]*>", " ", text).split())


def _with_own_files(text: Text, own: list[Element]) -> Text:
    """Each text carries its own files, and two texts may each have their own image.png."""
    files = {f.get("path", "/") + f.get("name", ""): f.text or "" for f in own}

    def embedded(link: str) -> str | None:
        content = files.get(_path(link))
        return None if content is None else "data:;base64," + "".join(content.split())

    return Text(relink(text.text, text.format, embedded), text.format)


def _path(link: str) -> str:
    return unquote(link.partition("?")[0]).removeprefix("@@PLUGINFILE@@")


def _image(question: Element, source: Source, link: str) -> bytes | None:
    """An image that is not where Moodle would look for it."""
    for file in question.iter("file"):
        if file.get("name") == _path(link).rpartition("/")[2]:
            return from_base64(file.text or "")
    if link == text_of(first(question, "image")) and (old := question.findtext("image_base64")):
        return from_base64(old)
    return source.linked(_path(link).lstrip("/"))
