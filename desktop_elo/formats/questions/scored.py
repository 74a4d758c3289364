"""Questions as learning platforms keep them: a score on each option, a format on each text."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_elo.domain.question import Difficulty, Kind, Option, TextFormat
from desktop_elo.formats.questions.collector import Collector, Names
from desktop_elo.formats.questions.sheet_cells import without_letters

GAP = "_____"

_HTML = re.compile(r"</[a-z][a-z0-9]*>|<(?:br|hr|img)\b[^<>]*+>|&(?:[a-z]{2,8}|#x?\w+);", re.I)
_LONE_TAG = re.compile(r"<(?!img\s)[^<>]*+>", re.IGNORECASE)
_BLOCK = re.compile(r"<(?:p|div|br|table|ul|ol|pre)\b", re.IGNORECASE)
_EMPTY_HTML = re.compile(r"(?:\s|&nbsp;|</?(?:p|br|div|span)\b[^<>]*+>)*+", re.IGNORECASE)
_MARKUP = re.compile(r"[<>&*_`\[\\\n|]|^[-+#]|^\d+[.)] ")
_FORMULA = re.compile(
    r"\$\$?[^$]{1,4000}+\$\$?|\\\((?:(?!\\[()]).)*+\\\)|\\\[(?:\\\\|(?!\\[][]).)*+\\\]", re.DOTALL
)


@dataclass(slots=True, unsafe_hash=True)  # Frozen, or as a tuple, it takes twice as long to make.
class Text:
    text: str
    format: TextFormat


def text_in(text: str, text_format: TextFormat | None) -> Text:
    """None is Moodle's automatic format: lines of text that may hold some HTML."""
    text = text.strip()
    if text_format is None:
        if not _HTML.search(text) or _LONE_TAG.fullmatch(text):
            return Text(text, "plain")
        return Text(text if _BLOCK.search(text) else text.replace("\n", "<br>\n"), "html")
    return Text(text, text_format)


def picture(link: str) -> Text:
    return Text(f'<img src="{html.escape(link)}">', "html")


@dataclass(slots=True)
class Choice:
    text: list[Text]
    score: float = 0
    feedback: list[Text] = field(default_factory=list)
    pinned: bool = False


@dataclass(slots=True)
class Scored:
    """Each text is a list of parts, to be shown one after another."""

    stem: list[Text]
    choices: list[Choice]
    kind: Kind = "single"
    explanation: list[Text] = field(default_factory=list)
    if_right: list[Text] = field(default_factory=list)
    if_wrong: list[Text] = field(default_factory=list)
    hint: list[Text] = field(default_factory=list)
    categories: Names = ()
    tags: Names = ()
    difficulty: Difficulty | None = None
    shuffle: bool = True
    id: str = ""

    def add_to(self, found: Collector, place: str) -> None:
        # Editors offer more boxes than authors fill.
        choices = [choice for choice in self.choices if choice.score > 0 or _shown(choice.text)]
        scores = {choice.score for choice in choices if choice.score > 0}
        single, best = self.kind == "single", max(scores) if scores else 0
        if single and len(scores) > 1:
            found.note(place, "an option that earned part of the marks counts as wrong")
        parts = [*self.stem, *self.explanation, *self.if_right, *self.if_wrong, *self.hint]
        for choice in choices:
            parts += choice.text + choice.feedback
        shared = _shared_format(parts)
        options = []
        for choice in choices:
            right = choice.score > 0 and (choice.score == best or not single)
            verdict = (self.if_right if right else self.if_wrong) if single else []
            remarks = list(dict.fromkeys(choice.feedback + verdict)) if verdict else choice.feedback
            text, feedback = _joined(choice.text, shared), _joined(remarks, shared)
            options.append(Option(text, right, feedback, choice.pinned))
        written = [option.text for option in options]
        if (texts := without_letters(written)) is not written:
            options = [o._replace(text=text) for o, text in zip(options, texts, strict=True)]
        explanation = self.explanation + ([] if single else self.if_wrong or self.if_right)
        found.add(
            place,
            _joined(self.stem, shared),
            options,
            categories=self.categories,
            tags=self.tags,
            kind=self.kind,
            format=shared,
            explanation=_joined(explanation, shared),
            hint=_joined(self.hint, shared),
            difficulty=self.difficulty,
            shuffle=self.shuffle,
            id=self.id,
        )


def are_shares(choices: Sequence[Choice]) -> bool:
    """Marks that reach 100 only together: the author means several options to be ticked."""
    scores = [choice.score for choice in choices if choice.score > 0]
    return len(scores) > 1 and max(scores) < 99 and abs(sum(scores) - 100) < 2


def true_false(is_true: bool) -> list[Choice]:
    return [Choice([Text("True", "plain")], is_true), Choice([Text("False", "plain")], not is_true)]


def number(text: str | None) -> float:
    """A score; 0 if it is none."""
    try:
        value = float((text or "").replace(",", "."))
    except ValueError:
        return 0
    return value if abs(value) < 1e9 else 0


def _shown(parts: Sequence[Text]) -> list[Text]:
    return [
        p for p in parts if p.text and not (p.format == "html" and _EMPTY_HTML.fullmatch(p.text))
    ]


def _shared_format(parts: Sequence[Text]) -> TextFormat:
    """A question has one format. Text without any markup reads the same in all."""
    formats = {part.format for part in parts if part.text}
    if len(formats) > 1:
        formats = {part.format for part in _shown(parts)}
    if len(formats) > 1:
        formats = {part.format for part in _shown(parts) if _MARKUP.search(part.text)} or {"plain"}
    return formats.pop() if len(formats) == 1 else "html"


def _joined(parts: Sequence[Text], shared: TextFormat) -> str:
    if not parts:
        return ""
    if len(parts) == 1 and parts[0].format == shared != "html":
        return parts[0].text
    if shared != "html":
        return "\n\n".join([part.text for part in _shown(parts)])
    texts = [_as_html(part) for part in _shown(parts)]
    return texts[0] if len(texts) == 1 else "".join(f"<div>{text}</div>" for text in texts)


def _as_html(part: Text) -> str:
    if part.format == "html" or not _MARKUP.search(part.text):
        return part.text
    if part.format == "plain":
        return html.escape(part.text, quote=False).replace("\n", "<br>")
    from markdown_it import MarkdownIt

    # Markdown would eat the backslashes and underscores of a formula.
    text = _FORMULA.sub(lambda formula: re.sub(r"[\\_*<\[]", r"\\\g<0>", formula[0]), part.text)
    return str(MarkdownIt().enable("table").render(text)).strip()
