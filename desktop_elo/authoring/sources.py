"""Whether a file is a new version of one that a bank has seen, an export of it, or new."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from desktop_elo.authoring.incoming import Incoming, place_of
from desktop_elo.authoring.matching import Matcher, as_imported, is_same
from desktop_elo.authoring.names import are_versions
from desktop_elo.authoring.neighbours import option_texts
from desktop_elo.authoring.numbering import is_made_up
from desktop_elo.domain.bank import Entry
from desktop_elo.domain.question import Question
from desktop_elo.domain.work import OnProgress
from desktop_elo.storage.bank_rows import Source

_SAMPLE = 400
"""Enough questions to tell what share of a file is known."""


class Traits:
    """The stems and option sets of some questions. Files that share none are unrelated."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.stems = {question.stem for question in questions}
        self.options = set(map(option_texts, questions))

    def touch(self, other: "Traits") -> bool:
        return not (self.stems.isdisjoint(other.stems) and self.options.isdisjoint(other.options))


def recognise(
    incoming: Sequence[Incoming],
    sources: Sequence[Source],
    entries: Mapping[str, Sequence[Entry]],
    on_progress: OnProgress,
) -> dict[int, Source]:
    """By the file's number, the source that it updates. No two files update the same one."""
    if not sources:
        return {}
    known = {s.id: Traits(list(map(as_imported, entries.get(s.id, ())))) for s in sources}
    claims: list[tuple[float, int, Source]] = []
    for number, one in enumerate(incoming):
        if one.replaces is not None:
            claims += [(float("inf"), number, s) for s in sources if s.id == one.replaces]
            continue
        traits = Traits(one.file.questions)
        for source in sources:
            if are_versions(source.name, one.file.name) or traits.touch(known[source.id]):
                claim = _claim(one, source, entries.get(source.id, ()), on_progress)
                claims += [(claim, number, source)] if claim else []
    found: dict[int, Source] = {}
    for _, number, source in sorted(claims, key=lambda claim: -claim[0]):
        if number not in found and source not in found.values():
            found[number] = source
    return found


def _claim(
    incoming: Incoming, source: Source, entries: Sequence[Entry], on_progress: OnProgress
) -> float:
    """0 if the file is no version of the source. A name alone never makes it one."""
    same_place = source.place == place_of(incoming.path)
    if source.digest == incoming.digest:
        return 3 + same_place
    absent = set(source.absent)
    size = sum(entry.question.id not in absent for entry in entries)
    questions = incoming.file.questions
    smaller = min(size, len(questions))
    if same_place:
        needed = 1.0
    elif are_versions(source.name, incoming.file.name):
        needed = max(1, smaller / 2)
    else:
        needed = size // 2 + 1  # So that an excerpt does not retire all the rest.
    if needed > len(questions):
        return 0
    matcher = Matcher(entries, questions, on_progress)
    matcher.match_identical()
    shared: float = len(matcher.pairs)
    if shared < needed:
        sample = questions[:: len(questions) // _SAMPLE + 1]
        scale = len(questions) / len(sample)
        matcher = Matcher(entries, sample, on_progress)
        matcher.match_surely()
        shared = len(matcher.pairs) * scale
        if same_place and not shared:  # Saved over its old self with every question rewritten?
            matcher.match_by_likeness()
            shared, needed = len(matcher.pairs) * scale, max(1, smaller / 2)
    return same_place + shared / max(size, len(questions)) if shared >= needed else 0


def is_export(questions: Sequence[Question], entries: Mapping[str, Entry]) -> bool:
    """Whether the file's ids are the bank's own, rather than those of one of its sources."""
    hits: defaultdict[str, list[tuple[Entry, Question]]] = defaultdict(list)
    for question in questions:
        if entry := entries.get(question.id):
            if entry.source_id != question.id and is_made_up(question.id):
                return True  # It can have come from nowhere else, whatever the text now says.
            hits[entry.source].append((entry, question))
    # Chapters that each number from 1 share ids too, but not the questions that go with them.
    samples = (pairs[:: len(pairs) // _SAMPLE + 1] for pairs in hits.values())
    return len(hits) > 1 and all(
        2 * sum(is_same(entry.question, new) for entry, new in sample) > len(sample)
        for sample in samples
    )
