"""Which options the line below a typed question names."""

import re
from collections.abc import Sequence

from desktop_elo.formats.questions.lettered_lines import Draft, DraftOption
from desktop_elo.formats.questions.look_alikes import as_latin, means_latin
from desktop_elo.formats.questions.outcome import UnusableError
from desktop_elo.formats.questions.scored import Choice
from desktop_elo.formats.questions.sheet_keys import by_letter, by_number, by_text

_WITH_REASON = re.compile(
    r"(\(?[A-Ha-h]\)?)[-–—.,:\s]++(?:(?:Explanation|Reason|Rationale):\s*+|(?=[Bb]ecause ))(.+)"
)
_SENTENCE_END = re.compile(r"[.;] | [-–—] ")
_LETTERS = re.compile(r"[A-Ha-h](?:[,; ]++[A-Ha-h])++\.?")


def with_reason(key: str, choices: Sequence[Choice]) -> tuple[str, str]:
    """The key, and what explains it on the same line, as in "B) Io. It orbits Jupiter."."""
    texts = [choice.text[0].text for choice in choices]
    if len(key) < 5 or by_text(key, texts):
        return key, ""
    if given := _WITH_REASON.fullmatch(key):
        return given[1], given[2]
    end = _SENTENCE_END.search(key, 3)
    if end and by_text(key[: end.start()], texts) and not by_text(key[end.end() :], texts):
        return key[: end.start()], key[end.end() :]
    return key, ""


def share_out(drafts: Sequence[Draft]) -> None:
    """Below three questions, "Answers: B, A, B" has a key for each, not three for the last."""
    waiting: list[Draft] = []
    for draft in (draft for draft in drafts if draft.options):
        key = draft.field_text("answer")
        waiting.append(draft)
        letters = re.findall(r"\w", key) if _LETTERS.fullmatch(key) else []
        if len(letters) == len(waiting) > 1 and (len(letters) > 4 or letters != sorted({*letters})):
            line = draft.fields["answer"][0]
            for one, letter in zip(waiting, letters, strict=True):
                one.fields["answer"] = [line.saying(letter)]
        if key or draft.marked:
            waiting = []


def apply_key(key: str, options: list[DraftOption], choices: list[Choice]) -> None:
    if _LETTERS.fullmatch(key) and len(letters := re.findall(r"\w", key)) > len({*letters}):
        raise UnusableError(f"its answer, “{key[:60]}”, names an option twice. Number the answers")
    read = by_number if options[0].letter.isdigit() else by_letter
    by_place = [read(option.letter) for option in options]
    wanted = read(as_latin(key) if means_latin([key, *(o.letter for o in options)]) else key) or ()
    texts = [choice.text[0].text for choice in choices]
    is_a_text = len(wanted) > 1 and len(by_text(key, texts) or ()) == 1  # Such as "A and B".
    if wanted and not is_a_text and all(by_place.count((place,)) == 1 for place in wanted):
        right = tuple(by_place.index((place,)) for place in wanted)
    else:
        right = by_text(key, texts) or ()
    if not right:
        raise UnusableError(f"its answer, “{key[:60]}”, does not name one of its options")
    starred = tuple(place for place, choice in enumerate(choices) if choice.score)
    if starred and starred != right:
        raise UnusableError(f"its answer, “{key[:60]}”, is not the option marked with *")
    for place in right:
        choices[place].score = 1
