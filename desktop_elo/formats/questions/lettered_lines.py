"""Cuts typed questions with lettered options into drafts: Aiken, text2qti and Respondus."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from desktop_elo.formats.questions.key_lists import HEADING, list_at
from desktop_elo.formats.questions.look_alikes import as_latin
from desktop_elo.formats.text import stretches

_ANSWER_WORDS = (
    r"(?:the )?(?:correct |right )?answers?(?:\(s\))?|correct (?:option|choice)|ans|key|correct|"
    r"respuesta(?: correcta)?|(?:richtige )?antwort|"
    r"lösung|(?:bonne )?réponse|risposta(?: corretta| esatta)?|resposta|gabarito|antwoord|"
    r"jawaban|đáp án|ответ|答案|正解|정답|الإجابة"
)
_LONE_KEY = r"(?=\(?[a-h]\)?\.?$|\([a-h]\) )"
ANSWER = re.compile(
    rf"(?:{_ANSWER_WORDS})(?:(?:\.|\sis)?\s*+[:：=]-?\s*+|(?:\s*+[-–.]|\sis|\s)\s*+{_LONE_KEY})(.*)",
    re.IGNORECASE,
)
OPTION = re.compile(
    r"(?P<mark>[*#]?)\s?\(?(?P<letter>[A-Za-zА-ЕСа-ес])"
    r"(?:\s?\)|\.(?![A-Za-z]\.)|[:、．]|\s[-–]\s)\s*+(?P<text>.*)"
)
BARE_OPTION = re.compile(r"(?P<mark>\*?)(?P<letter>[A-H])\s++(?P<text>.+)")
TICK_BOX = re.compile(r"(?:[-*] )?\[(?P<mark>[*xX ]?)\](?P<letter>)(?:\s++|$)(?P<text>.*)")
NUMBERED = re.compile(
    r"(?:(?:Q|Question|Câu)\.?\s?(?=\d+(?:[.):]|$))|Q\.?(?=\d+ )|(?=\d+[.):]))"
    r"(\d{1,5})(?:[.):](?=[^\W\d])|[.):]?(?:\s++|$))"
)
_EXAMVIEW = re.compile(r"^[ \t]*+(?:\d++\.[ \t]*+)?ANS:[ \t].{0,80}?[ \t](?:PTS|DIF|REF):", re.M)
_EXAMVIEW_CODES = re.compile(
    r"^([ \t]*+(?:\d++\.[ \t]*+)?ANS:.{0,80}?)?[ \t]*+"
    r"(?:PTS|DIF|REF|OBJ|NAT|STA|LOC|TOP|KEY|MSC|NOT|BLM):.*",
    re.MULTILINE,
)
_MARKED_AFTER = re.compile(r"\s(?:\*|\((?:correct|correct answer)\)|\[correct\])$|\s?[✓✔✅]$", re.I)
_FIELD = re.compile(
    r"(quiz\stitle|quiz\sdescription|title|points|type|topic|category|tags|difficulty|hint|"
    r"explanation|feedback|rationale|text title|text|pick|points per question|shuffle answers|"
    r"show correct answers|one question at a time|can't go back)\s?:\s*+(.*)",
    re.IGNORECASE,
)
_AFTER_OPTIONS = ("difficulty", "hint", "explanation", "feedback", "rationale", "tags")
_REMARK = re.compile(r"(\.\.\.|[-+~@!])\s++(.+)")
_OTHER_TYPE = re.compile(
    r"(?P<essay>_{3,})|(?P<upload>\^{3,})|(?P<numerical>= .+)|(?P<short>\* .+)"
)
_PASSED_OVER = re.compile(r"%.*|(?:END_)?GROUP")
_RULE = re.compile(r"-{3,}|={3,}|(?:Show )?[Aa]nswer|</details>|<details\b.*+|<summary>.*+")
"""What only sets a key, or the next question, apart."""
_BOLD_OPTION = re.compile(r"\s*+(?:- )?(\*\*|__)(\(?[A-Za-z][.)] .+)\1")
_DECORATED = re.compile(r"#{1,4} +(?:\*\*)?|\*\*|\s*+(?:- |•\s++)|[✅✔✓👉]\ufe0f? *+(?:\*\*)?")
_BLANK_TO_FILL = re.compile(r"\s*+_{2,}+\s*+(?=\d+[.)]\s)")


@dataclass(slots=True)
class Line:
    number: int
    text: str

    def saying(self, text: str) -> "Line":
        return Line(self.number, text)


@dataclass(slots=True)
class DraftOption:
    letter: str
    mark: str
    lines: list[Line]
    written: Line
    feedback: list[Line] = field(default_factory=list)


@dataclass(slots=True)
class Draft:
    """All that stands between the end of one question and the end of the next."""

    lead: list[Line] = field(default_factory=list)
    """The stem, and whatever came before it."""
    options: list[DraftOption] = field(default_factory=list)
    fields: dict[str, list[Line]] = field(default_factory=dict)
    """By name, or by the sign that opens a remark. The key is under "answer"."""

    @property
    def is_closed(self) -> bool:
        """No more options can follow."""
        return "answer" in self.fields or "other type" in self.fields

    @property
    def marked(self) -> bool:
        return any(option.mark for option in self.options)

    def field_text(self, name: str) -> str:
        lines = self.fields.get(name)
        return " ".join([line.text.strip() for line in lines]).strip() if lines else ""


class Cutter:
    """Goes through the lines once. Each opens a text of the current draft, or continues one."""

    def __init__(self, text: str) -> None:
        if is_examview(text):
            text = _EXAMVIEW_CODES.sub(r"\1", text)
        lines = [undecorated(line.rstrip()) for line in text.split("\n")]
        starts = Counter([line.lstrip()[:4] for line in lines]).items()
        marked = sum(n for start, n in starts if "b" in start[:3].lower() and OPTION.match(start))
        self._has_bare_letters = sum(n for start, n in starts if start.startswith("B ")) > marked
        self._has_fences = text.count("```") % 2 == 0
        self.is_aiken = any((key := ANSWER.match(line.lstrip())) and key[1] for line in lines)
        self.drafts: list[Draft] = []
        self.key_lists: dict[int, list[str]] = {}
        """By how many drafts stand above each."""
        self._next()
        self._cut(lines)
        for draft, following in pairwise(self.drafts):
            _take_explanation(draft, following)

    def _next(self) -> None:
        self._draft = Draft()
        self._open = self._draft.lead
        self.drafts.append(self._draft)

    def _cut(self, lines: list[str]) -> None:
        fenced = commented = False
        resume = 0
        for number, text in enumerate(lines, 1):
            line, bare = Line(number, text), text.strip()
            if number < resume:
                continue
            if commented or text == "COMMENT":
                commented = bare != "END_COMMENT"
            elif fenced or not bare:
                if self._open:
                    self._open.append(line)
            elif self._option(line, bare):
                pass
            elif not self._awaits_options() and (keys := list_at(lines, number - 1)):
                self.key_lists[len(self.drafts)], resume = keys, number + len(keys)
                self._next()
            elif not (self._field(line, bare) or self._sign(line, bare)):
                self._prose(line, bare)
            fenced ^= self._has_fences and text.count("```") % 2 == 1

    def _awaits_options(self) -> bool:
        """Right below a question, "Answers:" opens its options."""
        lead = self._draft.lead
        return self._open is lead and bool(lead) and lead[-1].text.endswith("?")

    def _start(self, name: str, line: Line, text: str) -> None:
        self._open = self._draft.fields.setdefault(name, [])
        self._open.append(line.saying(text))

    def _field(self, line: Line, bare: str) -> bool:
        """Such as "ANSWER: B" or "Points: 2"."""
        draft = self._draft
        explains = draft.is_closed and bare.startswith("The ")  # "The answer is B", once more.
        if not explains and (key := ANSWER.match(bare)) and (key[1] or draft.options):
            if draft.is_closed:
                self._next()
            self._start("answer", line, key[1].strip("*") or key[1])
            return True
        if not (named := _FIELD.match(bare)):
            return False
        name = " ".join(named[1].lower().split())
        if draft.options or draft.is_closed:
            if name not in _AFTER_OPTIONS:
                self._next()
        elif draft.lead and (self._open[-1].text or name == "text"):
            return False  # A line of the stem that happens to start that way.
        self._start(name, line, named[2])
        return True

    def _option(self, line: Line, bare: str) -> bool:
        match = OPTION.match(bare) or TICK_BOX.match(bare)
        if self._has_bare_letters and self._draft.lead:  # A stem may start with the word "A".
            match = match or BARE_OPTION.match(bare)
        if not match:
            return False
        letter = match["letter"].upper()
        if not (letter.isascii() or "Б" in [option.letter for option in self._draft.options[:2]]):
            letter = as_latin(letter)
        if letter in ("A", "") and self._draft.is_closed:
            if match.re is BARE_OPTION or not self._take_stem_from_last_text():
                return False
        elif letter == "A":
            self._restart()
        elif self._draft.is_closed or (letter and not self._may_follow(letter, match)):
            return False
        self._open = [line.saying(match["text"])]
        self._draft.options.append(DraftOption(letter, match["mark"].strip(), self._open, line))
        return True

    def _may_follow(self, letter: str, match: re.Match[str]) -> bool:
        options = self._draft.options
        if not self.is_aiken and match.re is OPTION and match[0][match.end("letter")] == ")":
            return bool(options or self._draft.lead)  # text2qti takes any letters, in any order.
        if letter == "Б":
            return len(options) == 1
        step = ord(letter) - ord(options[-1].letter or letter) if options else -1
        return 0 < step <= 2 or (step == 0 and match.re is OPTION)

    def _restart(self) -> None:
        """An option A after other options: those were part of the stem, or of another question."""
        draft, options = self._draft, self._draft.options
        numbered = options and NUMBERED.match(draft.lead[0].text.strip() if draft.lead else "")
        if not options or (len(options) > 1 and not numbered and self._take_stem_from_last_text()):
            return
        if self.is_aiken or (
            options[-1].letter == chr(64 + len(options)) > "A" and not draft.marked
        ):
            for option in options:
                draft.lead += [option.written, *option.lines[1:]]
            options.clear()

    def _take_stem_from_last_text(self) -> bool:
        """With no blank line before it, a stem looks like the end of the text above."""
        filled = [at for at, line in enumerate(self._open) if line.text]
        if len(filled) < 2:
            return False
        stem = self._open[filled[-1] :]
        del self._open[filled[-1] :]
        self._next()
        self._open += stem
        return True

    def _sign(self, line: Line, bare: str) -> bool:
        """The signs with which text2qti and Respondus open feedback and other types of question."""
        draft = self._draft
        if _RULE.fullmatch(bare) and (draft.options or draft.is_closed or not draft.lead):
            return True
        if self.is_aiken:
            return False
        if _PASSED_OVER.fullmatch(line.text):
            return True
        if not draft.lead:
            return False
        remark = _REMARK.match(bare if bare[0] in "~@" else line.text)
        if not draft.options and (other := _OTHER_TYPE.fullmatch(line.text)):
            self._start("other type", line, "" if draft.is_closed else other.lastgroup or "")
        elif remark and draft.options:
            self._open = draft.options[-1].feedback
            self._open.append(line.saying(remark[2]))
        elif remark and (remark[1] != "-" or self._open is not draft.lead):  # Else a list.
            self._start(remark[1], line, remark[2])
        else:
            return False
        return True

    def _prose(self, line: Line, bare: str) -> None:
        draft = self._draft
        numbered, indented = NUMBERED.match(bare), line.text.startswith(("  ", "\t"))
        after_blank = bool(self._open) and not self._open[-1].text
        in_option = draft.options and self._open is draft.options[-1].lines
        if self._open is draft.lead or (in_option and _wants_text(self._open, bare)):
            pass
        elif not (draft.lead or draft.options or draft.is_closed):  # Below a title or the like.
            self._open = self._open if indented and not numbered else draft.lead
        elif self._open is draft.fields.get("answer") and not draft.field_text("answer"):
            pass  # The key, on the line below "Answer:".
        elif (
            self._open is draft.fields.get("answer")
            or "other type" in draft.fields
            or (numbered and (after_blank or not indented))
            or (not indented and (after_blank or (bare[0] != "#" and HEADING.fullmatch(bare))))
        ):
            self._next()
        self._open.append(line)


def _take_explanation(draft: Draft, following: Draft) -> None:
    """A paragraph that touches a key, and stands apart from the next stem, explains that key."""
    lead, key = following.lead, draft.fields.get("answer")
    if not (key and lead and key[-1].text and lead[0].number == key[-1].number + 1):
        return
    end = next((at for at, line in enumerate(lead) if not line.text), len(lead))
    is_sentence = lead[end - 1].text.endswith(".") and not NUMBERED.match(lead[0].text.strip())
    if is_sentence and any(line.text for line in lead[end:]):
        draft.fields.setdefault("explanation", []).extend(lead[:end])
        del lead[:end]


def _wants_text(option: list[Line], line: str) -> bool:
    """An option's text may start below its letter, as a block of code must."""
    return line.startswith("```") or not (NUMBERED.match(line) or any(own.text for own in option))


def is_examview(text: str) -> bool:
    return "ANS:" in text and any(map(_EXAMVIEW.search, stretches(text)))


def undecorated(line: str) -> str:
    """Without what people put around a number, a letter or "Answer:"."""
    if blank := _BLANK_TO_FILL.match(line):
        return line[blank.end() :]
    if bold := _BOLD_OPTION.fullmatch(line):  # Left in, it would give the answer away.
        return bold[2]
    if (decorated := _DECORATED.match(line)) is None:
        return line
    bare = line[decorated.end() :].replace("**", "", 1 if "**" in decorated[0] else 0)
    if decorated[0].strip() in ("-", "•"):
        return bare if OPTION.match(bare) else line
    return bare if any(kind.match(bare) for kind in (NUMBERED, ANSWER, _FIELD)) else line


def marked_after(options: list[DraftOption]) -> None:
    """Takes a *, a tick or "(correct)" after an option as its mark, if only some have one."""
    marks = [_MARKED_AFTER.search(option.lines[0].text) for option in options]
    for option, mark in zip(options, marks, strict=True):
        if mark and not all(marks):
            line = option.lines[0]
            option.mark, option.lines[0] = "*", line.saying(line.text[: mark.start()])
