"""What the instructor should look into, and the corrections that have been made to who is who."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from desktop_elo.classroom.marking import Marks
from desktop_elo.classroom.people import Person, loose_name, one_line
from desktop_elo.domain.history import History, Profile
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.records import Join, Move, Name, Record
from desktop_elo.domain.wording import counted
from desktop_elo.storage.class_tables import Rejection


@dataclass(frozen=True)
class Notice:
    problem: str
    subject: str
    """The file or the people concerned."""
    text: str
    learners: tuple[str, ...] = ()
    """Their ids. Several may be one person."""

    @property
    def key(self) -> str:
        return fingerprint(self.problem, self.subject, self.text)


@dataclass(frozen=True)
class Correction:
    """A join or a move that is in force, and can be undone."""

    record: Join | Move
    learners: tuple[str, ...]
    """The ids of those whom it concerns."""
    text: str


def of_rejection(rejection: Rejection) -> Notice:
    return Notice("File not read", *rejection)


@dataclass(frozen=True, eq=False)
class Roll:
    """The people of a class, and what the store knows about their files."""

    history: History
    people: Mapping[Profile, Person]
    missing: Sequence[Person]
    marks: Mapping[Profile, Marks]
    hand_ins: Mapping[str, Sequence[str]]
    disputed: Collection[str]

    def notices(self) -> list[Notice]:
        return [*self._two_names(), *self._namesakes(), *self._unsound()]

    def _two_names(self) -> Iterator[Notice]:
        for profile, person in self.people.items():
            marks, shared, names = self.marks[profile], 0, dict[str, str]()
            sizes = np.bincount(marks.rows["sitting"], minlength=len(marks.sittings))
            for sitting, size in zip(marks.sittings, sizes.tolist(), strict=True):
                handed = self.hand_ins.get(sitting.id, ())
                if size and len(handed) > 1 and sitting.learner in profile.ids:
                    distinct = {loose_name(name): one_line(name) for name in handed}
                    if len(distinct) > 1:
                        shared, names = shared + size, names | distinct
            if shared:
                yield Notice(
                    "Same answers, two names",
                    " and ".join(sorted(names.values())),
                    f"{counted(shared, 'answer')} came in under more than one name, and count "
                    f"once, for {person.name}. Either a learner changed their name, or someone "
                    "handed in another’s work. If profiles were joined, you can undo that.",
                    (person.id,),
                )

    def _namesakes(self) -> Iterator[Notice]:
        groups = defaultdict[str, list[Person]](list)
        for person in *self.people.values(), *self.missing:
            groups[loose_name(person.bare_name)].append(person)
        absent = set(self.missing)
        for group in groups.values():
            is_settled = len({p.school_id for p in group if p.has_place}) == len(group)
            if len(group) > 1 and not is_settled and not absent.issuperset(group):
                *others, last = (person.name for person in group)
                yield Notice(
                    "One name, several profiles",
                    f"{', '.join(others)} and {last}",
                    "They are kept apart. If they are one person, who perhaps used two "
                    "computers, join them."
                    if absent.isdisjoint(group)
                    else "It is not clear whose work this is. Join each profile with its place "
                    "on the roster, which until then is listed as missing.",
                    tuple(person.id for person in group),
                )

    def _unsound(self) -> Iterator[Notice]:
        for profile, person in self.people.items():
            marks = self.marks[profile]
            if marks.ungraded:
                yield Notice(
                    "Answers not counted",
                    person.name,
                    f"{counted(marks.ungraded, 'answer')} named a question or an option that this "
                    "bank does not have. They are kept, and will count with a bank that has it.",
                    (person.id,),
                )
            if any(sitting.id in self.disputed for sitting in marks.sittings):
                yield Notice(
                    "Files disagree",
                    person.name,
                    "Two files give different versions of one record, which the app never does: "
                    "one of them was edited. Only one version counts, perhaps the edited one.",
                    (person.id,),
                )

    def corrections(self, outline: Sequence[Record]) -> list[Correction]:
        sittings = {sitting.id: sitting for sitting in self.history.sittings}
        names = {
            s.learner: self.hand_ins[s.id][0] for s in sittings.values() if s.id in self.hand_ins
        }
        names |= {
            sittings[r.sitting].learner: r.name
            for r in outline
            if isinstance(r, Name) and r.sitting in sittings
        }
        known = {person.id: person.name for person in self.missing}
        known |= {one: p.name for profile, p in self.people.items() for one in profile.ids}
        found = []
        for profile in self.history.profiles:
            own = known.get(profile.id, "someone")
            for record in self.history.records_of(profile):
                if isinstance(record, Join):
                    other = names.get(record.other)
                    what = f"the profile “{one_line(other)}”" if other else "a place on the roster"
                    found.append(
                        Correction(record, (profile.id,), f"{own} was joined with {what}.")
                    )
                elif isinstance(record, Move) and record.target in sittings:
                    maker = self.history.profile(sittings[record.target].learner) or profile
                    text = f"A sitting made as {known.get(maker.id, 'someone')} was moved to {own}."
                    found.append(Correction(record, (profile.id, maker.id), text))
        return found
