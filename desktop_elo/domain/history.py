"""Reading a set of records: their order, whose they are, and which still count."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TypedDict

from desktop_elo.domain.errors import BadRequestError
from desktop_elo.domain.records import (
    Answer,
    FreshStart,
    Join,
    Move,
    Name,
    Record,
    Sitting,
    Undo,
    new_id,
)

MAX_NAME_LENGTH = 100
_IN_SITTING = attrgetter("place", "id")


@dataclass(frozen=True)
class Profile:
    """One person: a learner id, with every id that has been joined to it."""

    id: str
    name: str
    ids: frozenset[str]


def tidy_name(name: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in tidy):
        raise BadRequestError("A learner needs a name. Type one.")
    if len(tidy) > MAX_NAME_LENGTH:
        raise BadRequestError(f"A name can have at most {MAX_NAME_LENGTH} characters. Shorten it.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise BadRequestError("That name has a character that cannot be shown. Type it again.")
    return tidy


def name_key(name: str) -> str:
    """Equal for two ways of typing one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def told_apart(profiles: Sequence[Profile]) -> list[str]:
    """Their names, with a number after each that repeats an earlier one."""
    seen, names = Counter[str](), []
    for profile in profiles:
        seen[key := name_key(profile.name)] += 1
        names.append(profile.name if seen[key] == 1 else f"{profile.name} ({seen[key]})")
    return names


class Stamp(TypedDict):
    id: str
    sitting: str
    place: int
    time: float


class Pen:
    """Numbers the records of one new sitting, which comes after all those in `seen`."""

    def __init__(self, learner: str, bank: str, *, seen: Iterable[Record], time: float) -> None:
        number = 1 + max((r.number for r in seen if isinstance(r, Sitting)), default=0)
        own = new_id()
        self.sitting = Sitting(
            id=own, sitting=own, place=0, time=time, learner=learner, bank=bank, number=number
        )
        self._place = 0

    def stamp(self, time: float) -> Stamp:
        self._place += 1
        sitting = self.sitting.id
        return Stamp(id=f"{sitting}.{self._place}", sitting=sitting, place=self._place, time=time)


class History:
    """Any records, of any learners, in any order and with repeats, read as one."""

    def __init__(self, records: Iterable[Record]) -> None:
        unique = {record.id: record for record in records}.values()
        by_sitting = defaultdict[str, list[Record]](list)
        for record in unique:
            by_sitting[record.sitting].append(record)
        undone = {r.target for r in unique if isinstance(r, Undo)}
        self.sittings = [record for record in unique if isinstance(record, Sitting)]
        for field in "id", "time", "number":  # One sort on all three would stall a class's window.
            self.sittings.sort(key=attrgetter(field))
        self._records = {
            sitting.id: [
                record
                for record in sorted(by_sitting[sitting.id], key=_IN_SITTING)
                if record.id not in undone or not isinstance(record, Join | Move | FreshStart)
            ]
            for sitting in self.sittings
        }
        self._read_identities()

    def _read_identities(self) -> None:
        groups = {sitting.learner: [sitting.learner] for sitting in self.sittings}
        names: dict[str, str] = {}
        owners = {sitting.id: sitting.learner for sitting in self.sittings}
        for sitting in self.sittings:
            for record in self._records[sitting.id]:
                if isinstance(record, Answer):
                    continue
                group = groups[sitting.learner]
                if isinstance(record, Name):
                    names[group[0]] = record.name
                elif isinstance(record, Move) and record.target in owners:
                    owners[record.target] = sitting.learner
                elif isinstance(record, Join) and record.other not in group:
                    group += groups.get(record.other, [record.other])
                    groups.update(dict.fromkeys(group, group))
        self._profile_of = {
            learner: Profile(group[0], names.get(group[0], group[0]), frozenset(group))
            for learner, group in groups.items()
        }
        self._sittings_of = defaultdict[str, list[Sitting]](list)
        for sitting in self.sittings:
            self._sittings_of[self._profile_of[owners[sitting.id]].id].append(sitting)

    @property
    def profiles(self) -> list[Profile]:
        """Oldest first."""
        return list(dict.fromkeys(self._profile_of.values()))

    def profile(self, learner: str) -> Profile | None:
        return self._profile_of.get(learner)

    def records_of(self, profile: Profile, answers: Iterable[Answer] = ()) -> list[Record]:
        """In logical order, without those that were undone.

        A class has too many answers to hold at once, so they may be left out of the history and
        given here instead. Those from other people's sittings are ignored.
        """
        late = defaultdict[str, list[Record]](list)
        for answer in answers:
            late[answer.sitting].append(answer)
        return [
            record
            for sitting in self._sittings_of[profile.id]
            for record in sorted(self._records[sitting.id] + late[sitting.id], key=_IN_SITTING)
        ]


def counted_answers(records: Sequence[Record]) -> list[Answer]:
    """The answers since the latest fresh start, of one learner's ordered records."""
    answers: list[Answer] = []
    for record in records:
        if isinstance(record, Answer):
            answers.append(record)
        elif isinstance(record, FreshStart):
            answers.clear()
    return answers
