"""Comparing question files with a bank, by the rules that keep learners' history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath

from desktop_elo.authoring.concepts import renames, with_concepts_renamed
from desktop_elo.authoring.exporting import round_trip
from desktop_elo.authoring.incoming import Incoming
from desktop_elo.authoring.matching import Matcher, as_imported
from desktop_elo.authoring.meaning import changes_meaning
from desktop_elo.authoring.merging import identified, made_whole, merged, says_the_same
from desktop_elo.authoring.names import first_free
from desktop_elo.authoring.numbering import Numbering
from desktop_elo.authoring.plan import Change, FilePlan
from desktop_elo.authoring.skipped_rows import hold_back
from desktop_elo.authoring.sources import is_export, recognise
from desktop_elo.domain.bank import Entry
from desktop_elo.domain.question import Question
from desktop_elo.domain.work import OnProgress
from desktop_elo.formats.questions.reading import QuestionFile
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_rows import Source

_PROGRESS_EVERY = 2000


class Planner:
    def __init__(self, bank: Bank | None, incoming: Sequence[Incoming], on_progress: OnProgress):
        self._bank, self._incoming, self._on_progress = bank, incoming, on_progress
        self._sources = bank.sources() if bank else []
        self._source_ids = {source.id for source in self._sources}
        self._entries = {entry.question.id: entry for entry in (bank.entries() if bank else ())}
        self._by_source: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._entries.values():
            self._by_source[entry.source].append(entry)
        self._renames = renames(self._entries.values())
        named = (question.id for one in incoming for question in one.file.questions)
        self._numbering = Numbering(self._entries, reserved=named)

    def plan(self) -> list[FilePlan]:
        versions = recognise(self._incoming, self._sources, self._by_source, self._on_progress)
        return [self._plan(one, versions.get(n)) for n, one in enumerate(self._incoming)]

    def _plan(self, incoming: Incoming, earlier: Source | None) -> FilePlan:
        file = incoming.file
        exported = incoming.replaces is None and is_export(file.questions, self._entries)
        if exported:
            # An export never takes a source over, or the original file would be a stranger.
            earlier = next((s for s in self._sources if s.id == _export_id(file)), None)
        wanted = _export_id(file) if exported else file.name
        source_id = earlier.id if earlier else first_free(wanted, self._source_ids)
        self._source_ids.add(source_id)
        topic = _topic(file)
        source = incoming.as_source(source_id, (earlier and earlier.topic) or topic)
        plan = FilePlan(incoming, source, earlier.name if earlier else None, exported)
        questions = file.questions
        if topic and topic != source.topic:
            questions = [
                with_concepts_renamed(question, {topic: source.topic}) for question in questions
            ]
        pool = self._exported_pool(questions, source_id) if exported else self._by_source[source_id]
        matcher = Matcher(pool, questions, self._on_progress)
        if exported or (incoming.replaces and file.bank_id):
            matcher.match_by_id()
        matcher.match_all()
        absent = set(earlier.absent if earlier else ())
        self._take_in(plan, questions, pool, matcher.pairs, absent)
        self._retire_missing(plan, pool, matcher.pairs, earlier)
        self._entries.update({entry.question.id: entry for entry in plan.rewritten})
        return plan

    def _exported_pool(self, questions: Sequence[Question], own_source: str) -> list[Entry]:
        """What the export holds and, of each source that it mostly holds, the rest."""
        named = {question.id for question in questions}
        held = Counter(self._entries[id_].source for id_ in named & self._entries.keys())
        whole = {own_source} | {
            source
            for source, count in held.items()
            if source and 2 * count > sum(not entry.retired for entry in self._by_source[source])
        }
        return [
            Entry(entry.question, entry.retired, entry.source, source_id=id_)
            for id_, entry in self._entries.items()
            if id_ in named or entry.source in whole
        ]

    def _take_in(
        self,
        plan: FilePlan,
        questions: Sequence[Question],
        pool: Sequence[Entry],
        pairs: dict[int, int],
        absent: set[str],
    ) -> None:
        differing = {
            pool[old].question.id
            for new, old in pairs.items()
            if not says_the_same(as_imported(pool[old]), questions[new])
        }
        history = self._bank.earlier(differing) if self._bank else {}
        echoes = self._echoes(plan, differing)
        for number, question in enumerate(questions):
            if not number % _PROGRESS_EVERY:
                self._on_progress("Preparing the questions", number / len(questions))
            if number in pairs:
                id_ = pool[pairs[number]].question.id
                entry = before = self._entries[id_]
                if id_ in differing:
                    entry = self._updated(
                        entry, question, history.get(id_, []), echoes.get(id_), plan
                    )
                if not plan.is_export and entry.source_id != question.id:
                    entry = replace(entry, source_id=question.id)
                if entry.retired and id_ in absent:
                    entry = replace(entry, retired=False)
                    plan.restored.append(entry.question)
                if entry is not before and entry != before:
                    plan.rewritten.append(entry)
            else:
                entry = Entry(self._numbering.number(question), False, plan.source.id, question.id)
                if self._renames:
                    entry = entry.edited(with_concepts_renamed(entry.question, self._renames))
                plan.added.append(entry)
            plan.questions.append(entry.question)

    def _echoes(self, plan: FilePlan, ids: Iterable[str]) -> dict[str, Question]:
        """Only a file that may have come out of this bank needs them."""
        file = plan.incoming.file
        is_converted = plan.updates and PurePath(plan.updates).suffix != PurePath(file.name).suffix
        if not (self._bank and (plan.is_export or is_converted)):
            return {}
        questions = [self._entries[id_].question for id_ in sorted(ids)]
        return round_trip(questions, self._bank, file.format, self._on_progress)

    def _updated(
        self,
        entry: Entry,
        new: Question,
        history: list[Question],
        echo: Question | None,
        plan: FilePlan,
    ) -> Entry:
        ours, base = entry.question, as_imported(entry)
        theirs = identified(
            new, [ours, base, *history] if plan.is_export else [base, ours, *history]
        )
        question = made_whole(new, ours, echo, [base, *history]) if echo else theirs
        if plan.is_export:
            after = entry.edited(question)
        else:
            question = merged(base, ours, question)
            if theirs.concepts != base.concepts:
                question = with_concepts_renamed(question, self._renames)
            after = replace(
                entry, question=question, imported=None if question == theirs else theirs
            )
        if question != ours:
            plan.changes.append(Change(ours, question, changes_meaning(ours, question)))
        return after

    def _retire_missing(
        self, plan: FilePlan, pool: Sequence[Entry], pairs: dict[int, int], earlier: Source | None
    ) -> None:
        absent = set(earlier.absent if earlier else ())
        unmatched = set(range(len(pool))).difference(pairs.values())
        # One that was already absent and is in use was restored in the app, and stays.
        missing = {n for n in unmatched if not (pool[n].retired or pool[n].question.id in absent)}
        known = earlier.skipped if earlier else ()
        # A new question that is like a dropped one passes for a change of its meaning.
        gained = bool(plan.added) or any(change.new_meaning for change in plan.changes)
        held, skipped = hold_back(plan.incoming.file, known, pairs, missing, gained=gained)
        for number in sorted(missing):
            entry = self._entries[pool[number].question.id]
            (plan.held if number in held else plan.retired).append(entry.question)
            plan.rewritten += [] if number in held else [replace(entry, retired=True)]
        still_absent = [
            pool[number].question.id
            for number in sorted(unmatched - held)
            if number in missing or pool[number].question.id in absent
        ]
        plan.source = replace(plan.source, skipped=skipped, absent=tuple(still_absent))


def _export_id(file: QuestionFile) -> str:
    return f"{file.name} (exported)"


def _topic(file: QuestionFile) -> str:
    """The concept that the reader named after the file, and that must not change with its name."""
    concepts = set().union(*{question.concepts for question in file.questions})
    made_up = concepts - {label.name for label in file.labels if label.counts}
    return made_up.pop() if len(made_up) == 1 else ""
