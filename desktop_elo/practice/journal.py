"""One learner's records on one bank."""

from typing import NamedTuple, TypeVar

from desktop_elo.domain.history import History, Pen, Profile, Stamp, counted_answers
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.records import (
    PROFILE,
    Answer,
    FreshStart,
    Join,
    Move,
    Record,
    Sitting,
    Undo,
)
from desktop_elo.practice.learners import Learners

Kind = TypeVar("Kind")


class Position(NamedTuple):
    size: int
    marks: int
    outline: str
    """A hash of the marks."""


class Journal:
    """Holds all but the answers, which may be very many and are read only when needed."""

    def __init__(self, learners: Learners, profile: Profile, bank: str) -> None:
        self.learners, self.profile, self.bank = learners, profile, bank
        self._author = profile.id
        """Stays as it is through a join, so that undoing the join leaves this work with them."""
        self.reload()

    def reload(self) -> None:
        """Takes in what has arrived from elsewhere. What is written next comes after it."""
        self.profile = self.learners.with_id(self.profile.id) or self.profile
        self.size = self.stored_size()
        """Grows with every record that could change the ratings."""
        self._marks = self.read(answers=False)
        self._pen: Pen | None = None

    def stored_size(self) -> int:
        """More than `size` if another copy of the app has written meanwhile."""
        count = self.learners.store.count
        return count(PROFILE, self.profile.ids) + count(self.bank, self.profile.ids)

    def position(self, marks: int | None = None) -> Position:
        """Where the history has got to."""
        ids = [record.id for record in self._marks[:marks]]
        return Position(self.size, len(ids), fingerprint(*ids))

    def answers_since(self, earlier: Position) -> list[Answer] | None:
        """None unless all that is new is whole sittings at the end, which undo nothing."""
        if earlier.size > self.size or self.position(earlier.marks).outline != earlier.outline:
            return None
        if earlier.size == self.size:
            return []
        later, count = self._marks[earlier.marks :], self.size - earlier.size
        if any(isinstance(mark, FreshStart | Undo | Move | Join) for mark in later):
            return None
        order = {mark.id: n for n, mark in enumerate(later) if isinstance(mark, Sitting)}
        new = self.learners.store.newest(self.bank, self.profile.ids, count)
        if sum(record.sitting in order for record in new) != count:
            return None
        return counted_answers(sorted(new, key=lambda r: (order[r.sitting], r.place, r.id)))

    def read(self, *, answers: bool = True) -> list[Record]:
        """From the store, in logical order."""
        store, ids = self.learners.store, self.profile.ids
        history = History(
            store.records(PROFILE, ids) + store.records(self.bank, ids, answers=answers)
        )
        return history.records_of(history.profile(self.profile.id) or self.profile)

    def answers(self) -> list[Answer]:
        return counted_answers(self.read())

    def marks(self, kind: type[Kind]) -> list[Kind]:
        """The records of one kind, other than answers, oldest first."""
        return [record for record in self._marks if isinstance(record, kind)]

    def stamp(self) -> Stamp:
        now = self.learners.clock()
        if self._pen is None:
            self._pen = Pen(self._author, self.bank, seen=self._marks, time=now)
        return self._pen.stamp(now)

    def write(self, *records: Record) -> None:
        """They are on disk when this returns. Each must have been given a `stamp`."""
        assert self._pen
        sitting, store = self._pen.sitting, self.learners.store
        added = store.add([sitting, *records])

        def committed() -> None:
            self.size += added
            if not self._marks or self._marks[-1].sitting != sitting.id:
                self._marks.append(sitting)
            self._marks += [record for record in records if not isinstance(record, Answer)]

        store.database.once_committed(committed)
