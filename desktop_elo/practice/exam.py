"""A mock exam. Its choices are a saved draft, which becomes answers once, on submission."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import ValidationError

from desktop_elo.domain.catalogue import Catalogue, Ints
from desktop_elo.domain.codec import shape
from desktop_elo.domain.errors import BadRequestError
from desktop_elo.domain.history import Stamp
from desktop_elo.domain.question import Option, Question
from desktop_elo.domain.records import Answer, ExamSat, new_id
from desktop_elo.domain.shuffling import arrange
from desktop_elo.practice.cards import checked_choice
from desktop_elo.practice.outlook import Score, expected_score

if TYPE_CHECKING:
    from desktop_elo.practice.practice import Practice

MAX_LENGTH, MAX_MINUTES = 300, 600
_SCORE = "score"
_LONGEST_STEP = 300.0
"""Seconds. A longer gap between two looks at the clock is a jump, or a computer asleep."""


@dataclass
class Item:
    question: str
    shown: tuple[str, ...]
    revision: str = ""
    """Of the question when the choice was made."""
    chosen: tuple[str, ...] = ()
    flagged: bool = False
    seconds: float = 0.0


@dataclass
class Draft:
    items: list[Item]
    predicted: Score
    limit: float | None
    place: int = 0
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Marked:
    question: Question
    options: tuple[Option, ...]
    chosen: tuple[str, ...]
    correct: bool
    flagged: bool


@dataclass(frozen=True)
class Result:
    questions: list[Marked]
    predicted: Score
    seconds: float
    ran_out: bool
    """Of time."""

    @property
    def right(self) -> int:
        return sum(marked.correct for marked in self.questions)


def in_proportion(catalogue: Catalogue, length: int, rng: random.Random) -> Ints:
    """Every question is as likely as any other, and each concept gets its share of them."""
    draw = np.random.default_rng(rng.getrandbits(64))
    questions = draw.permutation(np.flatnonzero(catalogue.active))
    tags = np.diff(catalogue.tag_starts)[questions]
    concept = catalogue.tags[catalogue.tag_starts[questions] + draw.integers(tags)]
    steps = (np.arange(length) + draw.random()) * len(questions) / length
    return draw.permutation(questions[concept.argsort(kind="stable")][steps.astype(np.intp)])


class Exam:
    """Get one from `Practice.start_exam` or `resume_exam`. Its clock runs while it is open."""

    def __init__(self, practice: "Practice", draft: Draft) -> None:
        self._practice, self._draft = practice, draft
        self._looked = practice.clock()
        self.items, self.limit = draft.items, draft.limit

    @classmethod
    def start(cls, practice: "Practice", length: int, minutes: float | None) -> "Exam":
        catalogue = practice.catalogue
        most = min(int(catalogue.active.sum()), MAX_LENGTH)
        if length not in range(1, most + 1):
            raise BadRequestError(f"A mock exam on this bank has 1 to {most} questions.")
        if minutes is not None and not 0 < minutes <= MAX_MINUTES:
            raise BadRequestError(f"A time limit is above 0 and at most {MAX_MINUTES} minutes.")
        numbers = in_proportion(catalogue, int(length), practice.random)
        ids = [catalogue.question_ids[number] for number in numbers]
        questions = {entry.question.id: entry.question for entry in practice.bank.entries(ids)}
        items = [Item(q, tuple(o.id for o in arrange(questions[q], practice.random))) for q in ids]
        predicted = expected_score(practice.ratings.tracker, practice.clock(), numbers, len(ids))
        exam = cls(practice, Draft(items, predicted, minutes and 60.0 * minutes))
        with practice.learners.store.database.writing():
            if cls.resume(practice):
                raise BadRequestError("A mock exam is under way. Submit or discard it first.")
            exam._store(exam._draft)
        return exam

    @classmethod
    def resume(cls, practice: "Practice") -> "Exam | None":
        draft = _saved(practice)
        # A draft can outlive its submission, in a backup or on a PC that was cut off.
        if draft is None or any(sat.id == f"{draft.id}.{_SCORE}" for sat in practice.exams()):
            return None
        # An older copy of the bank may lack some. They cannot be asked or graded here.
        draft.items = [i for i in draft.items if i.question in practice.catalogue.question_numbers]
        draft.place = min(draft.place, len(draft.items) - 1)
        return cls(practice, draft) if draft.items else None

    @property
    def place(self) -> int:
        """Of the question on screen, from 0."""
        return self._draft.place

    def question(self, place: int) -> tuple[Question, tuple[Option, ...]]:
        """With its options in the order shown."""
        item = self._item(place)
        question = self._practice.bank.question(item.question)
        return question, question.options_in(item.shown)

    def _item(self, place: int) -> Item:
        if not 0 <= place < len(self.items):
            raise BadRequestError(f"This exam's questions have places 0 to {len(self.items) - 1}.")
        return self.items[place]

    def seconds_used(self) -> float:
        now = self._practice.clock()
        step, self._looked = now - self._looked, now
        self.items[self.place].seconds += min(max(step, 0), _LONGEST_STEP)
        return sum(item.seconds for item in self.items)

    def seconds_left(self) -> float | None:
        used = self.seconds_used()
        return None if self.limit is None else max(self.limit - used, 0)

    def go_to(self, place: int) -> None:
        self._item(place)
        self.seconds_used()
        self._draft.place = place
        self.save()

    def choose(self, place: int, chosen: Iterable[str]) -> None:
        """Replaces the choice; none clears it. It is on disk when this returns."""
        if self.seconds_left() == 0:
            raise BadRequestError("The time is up. Submit the exam.")
        question, options = self.question(place)
        shown, ids = tuple(option.id for option in options), checked_choice(question, chosen)
        self._change(place, shown=shown, chosen=ids, revision=question.revision)

    def flag(self, place: int, flagged: bool) -> None:
        self._change(place, flagged=bool(flagged))

    def save(self) -> None:
        """Choices save themselves; this also keeps the time used since."""
        self._change(self.place)

    def _change(self, place: int, **fields: Any) -> None:
        self.seconds_used()
        with self._unfinished():
            items = self.items.copy()
            items[place] = replace(self._item(place), **fields)
            self._store(replace(self._draft, items=items))
        self.items[:] = items

    @contextmanager
    def _unfinished(self) -> Iterator[None]:
        """A transaction that first takes in what a second copy of the app may have chosen."""
        with self._practice.learners.store.database.writing():
            saved = _saved(self._practice)
            if saved is None or saved.id != self._draft.id:
                raise BadRequestError("This exam has already been submitted or discarded.")
            stored = {item.question: item for item in saved.items}
            for place, own in enumerate(self.items):
                item = stored.get(own.question, own)
                self.items[place] = replace(item, seconds=max(item.seconds, own.seconds))
            yield

    def _store(self, draft: Draft | None) -> None:
        journal = self._practice.journal
        body = None if draft is None else shape(Draft).dump_json(draft).decode()
        journal.learners.store.set_draft(journal.bank, journal.profile.ids, body)

    def discard(self) -> None:
        with self._unfinished():
            self._store(None)

    def submit(self) -> Result:
        """A question left blank scores nothing, and leaves no answer in the history."""
        practice, ran_out = self._practice, self.seconds_left() == 0
        with self._unfinished():
            marked = self._marked()
            result = Result(marked, self._draft.predicted, self.seconds_used(), ran_out)
            answers = [self._answer(n, item) for n, item in enumerate(self.items) if item.chosen]
            score = ExamSat(
                **self._stamp(_SCORE),
                questions=len(marked),
                right=result.right,
                predicted=result.predicted.expected,
            )
            self._store(None)
            practice.journal.write(*answers, score)
        practice.ratings.add(answers, practice.bank.keys([a.question for a in answers]))
        return result

    def _stamp(self, part: object) -> Stamp:
        """Ids are fixed, so that an exam that is submitted on two computers counts once."""
        return self._practice.journal.stamp() | {"id": f"{self._draft.id}.{part}"}

    def _answer(self, place: int, item: Item) -> Answer:
        return Answer(
            **self._stamp(place),
            question=item.question,
            revision=item.revision,
            shown=item.shown,
            chosen=item.chosen,
            hinted=False,
            mode="exam",
            duration=round(item.seconds, 2),
        )

    def _marked(self) -> list[Marked]:
        bank, ids = self._practice.bank, [item.question for item in self.items]
        current = {entry.question.id: entry.question for entry in bank.entries(ids)}
        revised, marked = bank.earlier(ids), []
        for item in self.items:
            question = current[item.question]
            if item.question in revised:
                question = bank.question(item.question, item.revision or None)
            options, correct = question.options_in(item.shown), question.key.grade(item.chosen)
            marked.append(Marked(question, options, item.chosen, bool(correct), item.flagged))
        return marked


def _saved(practice: "Practice") -> Draft | None:
    journal = practice.journal
    body = journal.learners.store.draft(journal.bank, journal.profile.ids)
    try:
        return None if body is None else shape(Draft).validate_json(body)
    except ValidationError as error:
        raise journal.learners.store.database.damaged("a mock exam cannot be read") from error
