"""GIFT, Moodle's text format, as Moodle exports it and as people type it."""

import re
from textwrap import dedent

from desktop_elo.domain.question import TextFormat
from desktop_elo.formats.questions.collector import Collector, Names
from desktop_elo.formats.questions.gift_blocks import (
    OPENS_ANSWERS,
    Block,
    blocks,
    brace_groups,
    shown,
)
from desktop_elo.formats.questions.moodle_labels import category_of, split_tags
from desktop_elo.formats.questions.outcome import UnusableError, other_type
from desktop_elo.formats.questions.scored import (
    GAP,
    Choice,
    Scored,
    Text,
    are_shares,
    number,
    text_in,
    true_false,
)
from desktop_elo.formats.questions.source import Source

_FORMATS: dict[str, TextFormat] = {"html": "html", "plain": "plain", "markdown": "markdown"}

_SIGNS = re.compile(
    r"(?<![\\^_])\{\s*+(?:[~=]|#\s*+[-=\d]|(?:T|F|TRUE|FALSE)\s*+[#}])"
    r"|^[ \t]*+(?:\$CATEGORY:|::.+::)"
    r"|[?.:] ?\{\} *$",
    re.MULTILINE,
)
_RIVAL_SIGNS = re.compile(r"^[ \t]*+(?:ANSWER ?:|\*[a-z][.)] )", re.MULTILINE | re.IGNORECASE)
_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*+\[(html|plain|markdown|moodle)\]")
_LABEL = re.compile(r"\[(id|tag):((?:\\]|[^]]){1,500}+)\]")
_TRUE_FALSE = re.compile(r"\s*+(T|TRUE|F|FALSE)\s*+(?:#|\Z)", re.IGNORECASE)
_CHOICES = re.compile(r"\{[^{}]*?\n[ \t]*+[~=]")
_WEIGHT = re.compile(r"\s*+%(-?\d+(?:[.,]\d*)?)%")
_FEEDBACK = re.compile(r"(?<!&)(?<!\b[CF])#|(?<=\b[CF])#(?=[^\s#,.])")
_LINE_MARK = re.compile(r"^[ \t]*+(~=|[~=])", re.MULTILINE)
_CLEAR_MARK = re.compile(r"(~=|~|\A=|(?<=\s)=(?=[^\s=])|(?<=\n)=)")
_ANY_MARK = re.compile(r"(~=|[~=])")
_LINE_BREAK = re.compile(r"\\n")
_LINE_BREAK_AMID_LATEX = re.compile(r"\\n(?!(?:eq?|abla|ot|otin|u)(?![a-zA-Z]))")
_TYPED_LATEX = re.compile(r"\\[(\[]|\$[^$\n]*+\$")


def recognises(source: Source) -> bool:
    return len(_SIGNS.findall(source.head)) > len(_RIVAL_SIGNS.findall(source.head))


def read(source: Source, found: Collector) -> None:
    category: Names = ()
    for block in found.used_up(list(blocks(source.text))):
        text = block.text
        if text.startswith("$CATEGORY:"):
            category = category_of(shown(text.removeprefix("$CATEGORY:")))
            continue
        place = f"line {block.line}"
        with found.trying(place):
            title = _TITLE.match(text)
            scored = _scored(text[title.end() :] if title else text, title[1] if title else "")
            scored.categories = category
            _label(scored, block)
            scored.add_to(found, place)


def _label(scored: Scored, block: Block) -> None:
    labels = [(k, v.replace("\\]", "]")) for k, v in _LABEL.findall(" ".join(block.comments))]
    scored.tags, scored.difficulty = split_tags(value for kind, value in labels if kind == "tag")
    scored.id = next((value.strip() for kind, value in labels if kind == "id"), "")


def _scored(text: str, title: str) -> Scored:
    start, end = _answer_braces(text)
    answers, _, general = text[start + 1 : end - 1].strip().partition("####")
    stem, after = text[:start], text[end:]
    if after.strip().strip('";'):
        stem += GAP + after
    declared = _FORMAT.match(stem)
    usual = _FORMATS.get(declared[1]) if declared else None
    if truth := _TRUE_FALSE.match(answers):
        choices = true_false(truth[1][0] in "Tt")
        if_wrong, _, if_right = answers[truth.end() :].partition("#")
        for choice in choices:
            choice.feedback = [_text(if_right if choice.score else if_wrong, usual)]
        several = False
    else:
        marked = _marked(answers)
        choices = [_choice(mark, option, usual) for mark, option in marked]
        several = all(mark == "~" for mark, _ in marked) or are_shares(choices)
    return Scored(
        [_text(stem if stem.strip() else title, usual)],
        choices,
        "multiple" if several else "single",
        explanation=[_text(general, usual)],
    )


def _answer_braces(text: str) -> tuple[int, int]:
    """Braces that hold no answers are text: people forget to escape them in formulas and code."""
    groups = brace_groups(text)
    if groups is None:
        raise UnusableError("a { has no closing }. Write \\{ where a brace is part of the text")
    if not groups:
        raise UnusableError("it is a description, with no answers in braces")
    gaps = [at for at in groups if OPENS_ANSWERS.match(text, *at) or _CHOICES.match(text, *at)]
    if len(gaps) > 1:
        raise other_type("several gaps")
    return (gaps or groups)[-1]


def _marked(answers: str) -> list[tuple[str, str]]:
    """Each option with the ~ or = before it."""
    if not answers.strip():
        raise other_type("essay")
    if answers.startswith("#"):
        raise other_type("numerical")
    if "~" not in answers:
        raise other_type("matching" if "->" in answers else "short answer")
    by_line = _LINE_MARK.split(answers)
    lines = by_line[2::2]
    if len(lines) > 1 and sum("~" in line for line in lines) * 2 < len(lines):
        parts = by_line  # With an option to a line, any other = is text, as in "x = 2".
    else:
        parts = _CLEAR_MARK.split(answers)
        if set(parts[1::2]) == {"~"} and not any(map(_WEIGHT.match, parts[2::2])):
            parts = _ANY_MARK.split(answers)
            if parts[1::2].count("=") > 1:
                raise UnusableError(
                    "it is unclear which = marks the right option. Write \\= in text"
                )
    if parts[0].strip():
        raise UnusableError("its first option has no ~ or = before it")
    return list(zip(parts[1::2], parts[2::2], strict=True))


def _choice(mark: str, option: str, usual: TextFormat | None) -> Choice:
    score = 0.0 if mark == "~" else 100.0
    if weight := _WEIGHT.match(option):
        score, option = number(weight[1]), option[weight.end() :]
    text, *feedback = _FEEDBACK.split(option, maxsplit=1) if "#" in option else [option]
    return Choice([_text(text, usual)], score, [_text(each, usual) for each in feedback])


def _text(text: str, usual: TextFormat | None) -> Text:
    if declared := _FORMAT.match(text):
        usual, text = _FORMATS.get(declared[1]), text[declared.end() :]
    text = text.strip()
    if "\n" in text and usual != "markdown" and "<pre" not in text:
        text = _dedented(text)
    if "\\n" not in text:
        return text_in(shown(text), usual)
    # Someone who types \( without doubling the backslash also means \neq as LaTeX.
    typed = usual is None and _TYPED_LATEX.search(text)
    return text_in(shown((_LINE_BREAK_AMID_LATEX if typed else _LINE_BREAK).sub("\n", text)), usual)


def _dedented(text: str) -> str:
    first, _, rest = text.partition("\n")
    return f"{first.rstrip()}\n{dedent(rest)}"
