"""Typed questions with lettered options: Aiken, and the numbered text of text2qti and Respondus."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from textwrap import dedent

from desktop_elo.domain.question import TextFormat
from desktop_elo.formats.questions.collector import Collector
from desktop_elo.formats.questions.key_lists import HEADING, keys_for
from desktop_elo.formats.questions.lettered_keys import apply_key, share_out, with_reason
from desktop_elo.formats.questions.lettered_lines import (
    ANSWER,
    BARE_OPTION,
    NUMBERED,
    OPTION,
    TICK_BOX,
    Cutter,
    Draft,
    DraftOption,
    Line,
    is_examview,
    marked_after,
    undecorated,
)
from desktop_elo.formats.questions.look_alikes import as_latin
from desktop_elo.formats.questions.outcome import UnusableError, other_type
from desktop_elo.formats.questions.scored import Choice, Scored, Text, true_false
from desktop_elo.formats.questions.sheet_cells import difficulty_of, lettered_options, split_names
from desktop_elo.formats.questions.sheet_keys import TRUTH
from desktop_elo.formats.questions.source import Source
from desktop_elo.formats.text import stretches

_MARKDOWN = re.compile(r"^(?:Quiz title:|\.\.\. |\[\*\] )|```|!\[.{0,200}\]\(|`[^`\n]++`", re.M)
_BOLD_KEY = re.compile(r"^\W{0,3}\*\*(?:correct )?answer", re.MULTILINE | re.IGNORECASE)
_NUMBERED_OPTION = re.compile(r"\s*+(\*?)\(?([1-9])[.)]\s++(.+)")
_TYPES = {"E": "essay", "F": "fill in the blank", "S": "short answer", "MT": "matching"}
_OTHER_TYPES = {"upload": "file upload", "short": "short answer"}


def is_test_bank(source: Source) -> bool:
    """ExamView's text, whose tabs make it look like a sheet."""
    return is_examview(source.text)


def recognises(source: Source) -> bool:
    lines = [undecorated(line).strip() for line in source.head.split("\n")]
    has_keys = any(map(ANSWER.match, lines))
    letters = {
        as_latin(match["letter"].upper()) or "box"
        for line in lines
        if (
            match := OPTION.match(line)
            or TICK_BOX.match(line)
            or (has_keys and BARE_OPTION.match(line))
        )
    }
    if has_keys and any(line.upper().startswith("ANSWER:") for line in lines):
        return True
    if any(map(NUMBERED.match, lines)) and any(lettered_options(line)[1] for line in lines):
        return True
    return {"A", "B"} <= letters or {"A", "Б"} <= letters or "box" in letters


def read(source: Source, found: Collector) -> None:
    _Reader(source.text, found).read()


class _Reader:
    def __init__(self, text: str, found: Collector) -> None:
        self.found = found
        cutter = Cutter(text)
        self.drafts = cutter.drafts
        share_out(self.drafts)
        is_aiken = any("answer" in draft.fields for draft in self.drafts)
        found.format = "Aiken" if is_aiken else "Numbered text"
        is_markdown = any(map((_BOLD_KEY if is_aiken else _MARKDOWN).search, stretches(text)))
        self.format: TextFormat = "markdown" if is_markdown else "plain"
        self.headings: dict[str, str] = {}
        self.key_lists = cutter.key_lists

    def read(self) -> None:
        found = self.found
        stems = [self._stem(draft) for draft in self.drafts]
        listed_keys = self._listed_keys([number for number, _, _ in stems])
        waiting = list(zip(self.drafts, stems, listed_keys, strict=True))
        del self.drafts, stems
        for draft, (number, stem, topic), listed in found.used_up(waiting):
            found.title = found.title or draft.field_text("quiz title")
            found.description = found.description or draft.field_text("quiz description")
            lines = (
                stem + [option.written for option in draft.options] + draft.fields.get("answer", [])
            )
            if not lines:
                continue
            place = f"line {lines[0].number}"
            with found.trying(place):
                key = draft.field_text("answer") or listed
                if key is None:
                    raise UnusableError(f"the number {number} is used twice, so its key is unclear")
                scored = self._scored(draft, stem, key)
                scored.categories = (topic,) if topic else ()
                scored.add_to(found, place)

    def _listed_keys(self, numbers: list[str]) -> list[str | None]:
        """A list is for the questions since the one before it."""
        keys: list[str | None] = []
        for end, lines in self.key_lists.items():
            keys += keys_for(numbers[len(keys) : end], lines)
        return keys + [""] * (len(numbers) - len(keys))

    def _stem(self, draft: Draft) -> tuple[str, list[Line], str]:
        """Its number, its lines and its topic, without what stood before it."""
        lines = draft.lead
        start = 0
        for start, line in enumerate(lines):  # noqa: B007 (the first line that is neither)
            if heading := HEADING.fullmatch(line.text.strip()):
                self._enter(heading[1] or heading[2].lower(), heading[0].lstrip("# "))
            elif line.text:
                break
        else:
            start = len(lines)
        lines = lines[start:]
        if named := draft.field_text("topic") or draft.field_text("category"):
            self.headings = {"": named}
        starts = _question_starts(lines)
        if starts and (passed := [line for line in lines[: starts[0]] if line.text]):
            self.found.note(f"line {passed[0].number}", "text outside any question was not read")
        for at in starts[:-1]:
            self.found.skip(f"line {lines[at].number}", "it has no options")
        number = ""
        if starts and (numbered := NUMBERED.match(text := lines[starts[-1]].text.strip())):
            first = lines[starts[-1]].saying(text[numbered.end() :])
            number, lines = numbered[1], [first, *lines[starts[-1] + 1 :]]
        return number, lines, ", ".join(self.headings.values())

    def _enter(self, level: str, heading: str) -> None:
        """A new part ends the chapters of the last one."""
        while level in self.headings:
            self.headings.popitem()
        self.headings[level] = heading

    def _scored(self, draft: Draft, stem: list[Line], key: str) -> Scored:
        def texts(*names: str) -> list[Text]:
            fields = draft.fields
            return [text for name in names if name in fields for text in self._text(fields[name])]

        if other := draft.field_text("other type"):
            raise other_type(_OTHER_TYPES.get(other, other))
        declared = draft.field_text("type").upper()
        if declared in _TYPES or declared in ("FMB", "ORD", "JUM"):
            raise other_type(_TYPES.get(declared, f"“{declared}”"))
        options = _one_to_a_line(_in_one_column(draft.options))
        if not options and key.casefold() not in TRUTH:
            stem, options = _options_in_stem(stem)
        if not key and not draft.marked:
            marked_after(options)
        choices = [
            Choice(self._text(o.lines), o.mark in ("*", "x", "X"), self._text(o.feedback))
            for o in options
        ]
        reason = ""
        if not options and key.casefold() in TRUTH:
            choices = true_false(TRUTH[key.casefold()])
        elif not options:
            raise UnusableError("it has no options")
        elif key:
            key, reason = with_reason(key, choices)
            apply_key(key, options, choices)
        # Tick boxes mean several answers in text2qti, but Markdown's task lists serve for both.
        boxes = bool(options) and options[0].written.text.lstrip().startswith("[")
        several = sum(choice.score for choice in choices) > 1 and " or " not in key.lower()
        explanation = texts("...", "!", "explanation", "feedback", "rationale")
        return Scored(
            self._text(stem),
            choices,
            "multiple" if several or boxes or declared in ("MR", "MA") else "single",
            explanation=[Text(reason, self.format), *explanation] if reason else explanation,
            if_right=texts("+", "~"),
            if_wrong=texts("-", "@"),
            hint=texts("hint"),
            tags=tuple(split_names(draft.field_text("tags"), at_commas=True)),
            difficulty=difficulty_of(draft.field_text("difficulty")),
        )

    def _text(self, lines: Sequence[Line]) -> list[Text]:
        if not lines:
            return []
        text = lines[0].text.strip()
        if len(lines) > 1:
            text = (text + "\n" + dedent("\n".join([line.text for line in lines[1:]]))).strip()
        return [Text(text, self.format)]


def _options_in_stem(stem: list[Line]) -> tuple[list[Line], list[DraftOption]]:
    """Options that are numbered from 1, or that follow the question on its own line."""
    lines = [line for line in stem if line.text]
    options: list[DraftOption] = []
    for line in reversed(lines[1:]):
        if (match := _NUMBERED_OPTION.match(line.text)) is None:
            break
        options.append(DraftOption(match[2], match[1], [line.saying(match[3])], line))
    options.reverse()
    if len(options) > 1 and all(o.letter == str(n) for n, o in enumerate(options, 1)):
        return stem[: stem.index(options[0].written)], options
    if not lines:
        return stem, []
    last = lines[-1]
    before, texts = lettered_options(last.text)
    options = [
        DraftOption(letter, "", [last.saying(text)], last)
        for letter, text in zip(ascii_uppercase, texts, strict=False)
    ]
    return [*stem[: stem.index(last)], last.saying(before)], options


def _question_starts(lines: list[Line]) -> list[int]:
    """Which numbered lines open a question, and not a list of statements inside one."""
    starts: list[int] = []
    numbered = [
        (at, int(m[1])) for at, line in enumerate(lines) if (m := NUMBERED.match(line.text.strip()))
    ]
    question = statement = 0
    for index, (at, number) in enumerate(numbered):
        opens_list = number == 1 and at > 0 and numbered[index + 1 : index + 2] == [(at + 1, 2)]
        if opens_list or (statement and number == statement + 1):
            statement = number
        elif not starts or (
            number == question + 1 and _indent(lines[at]) <= _indent(lines[starts[-1]])
        ):
            starts.append(at)
            question, statement = number, 0
        elif number == 1:
            statement = 1
    return starts


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _in_one_column(options: list[DraftOption]) -> list[DraftOption]:
    """A printed test may have a and c on one line, and b and d on the next."""
    second: list[DraftOption] = []
    is_in_order = len(options) > 1 and options[-1].letter == chr(ord("A") + len(options) - 1)
    for letter, option in zip(ascii_uppercase[len(options) :], options, strict=False):
        if not is_in_order or not (split := _split_off(option, letter, r"(?:\t|\s\s)")):
            break
        second.append(split)
    return options + second


def _split_off(option: DraftOption, letter: str, gap: str, bare: str = "") -> DraftOption | None:
    """Takes from an option's line what follows a gap and that letter's label, or `bare`."""
    line = option.lines[0]
    inner = re.search(rf"{gap}(\*?)\(?(?:(?i:{letter})[.)]{bare and '|' + bare})\s+", line.text)
    if inner is None:
        return None
    lines = [line.saying(line.text[inner.end() :]), *option.lines[1:]]
    option.lines = [line.saying(line.text[: inner.start()])]
    return DraftOption(letter, inner[1], lines, option.written)


def _one_to_a_line(options: list[DraftOption]) -> list[DraftOption]:
    """Parts options that share a line, where the next letter is not on a line of its own."""
    parted: list[DraftOption] = []
    for at, option in enumerate(options):
        following = options[at + 1].letter if at + 1 < len(options) else ""
        parted.append(option)
        while "A" <= option.letter < "Z" and (letter := chr(ord(option.letter) + 1)) != following:
            gap = r"\s" if following or len(parted) > at + 1 or not at else r"(?:\t|\s\s)"
            if not (split := _split_off(option, letter, gap, following and letter)):
                break
            parted.append(option := split)
    return parted
