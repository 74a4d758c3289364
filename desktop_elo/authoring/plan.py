"""What an import will do, to be looked at before it is done."""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from desktop_elo.authoring.incoming import Incoming
from desktop_elo.domain.bank import BankInfo, Entry
from desktop_elo.domain.question import Question
from desktop_elo.storage.bank_rows import Source

_ASPECTS: dict[str, Callable[[Question], object]] = {
    "the question": attrgetter("stem"),
    "the options": lambda q: {(o.id, o.text) for o in q.options},
    "the key": lambda q: (q.kind, q.key.right),
    "the order of the options": lambda q: ([(o.id, o.pinned) for o in q.options], q.shuffle),
    "the feedback": lambda q: {(o.id, o.feedback) for o in q.options if o.feedback},
    **{
        f"the {name}": attrgetter(name)
        for name in ("concepts", "explanation", "hint", "difficulty", "format")
    },
}


@dataclass(frozen=True, slots=True)
class Change:
    before: Question
    after: Question
    new_meaning: bool

    @property
    def aspects(self) -> list[str]:
        """What differs, in the author's words."""
        return [name for name, of in _ASPECTS.items() if of(self.before) != of(self.after)]


@dataclass
class FilePlan:
    incoming: Incoming
    source: Source
    """As the bank will remember it."""
    updates: str | None = None
    """The name of the earlier file that this is a version of."""
    is_export: bool = False
    """Whether the file was exported from this bank, and so counts as edits made in the app."""
    questions: list[Question] = field(default_factory=list)
    """The file's questions as the bank will have them."""
    added: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    restored: list[Question] = field(default_factory=list)
    retired: list[Question] = field(default_factory=list)
    held: list[Question] = field(default_factory=list)
    """Not found in the file, but kept, as each may be one of its skipped rows."""
    rewritten: list[Entry] = field(default_factory=list)
    """Every entry to be stored again, also where only what it remembers has changed."""

    @property
    def relation(self) -> str:
        if self.is_export:
            return "an export of this bank, taken as edits"
        return f"a new version of “{self.updates}”" if self.updates else "new to the bank"

    @property
    def is_idle(self) -> bool:
        return not (self.added or self.rewritten)

    @property
    def unchanged(self) -> int:
        touched = {c.after.id for c in self.changes} | {q.id for q in self.restored}
        return len(self.questions) - len(self.added) - len(touched)


@dataclass(frozen=True)
class ImportPlan:
    bank: Path
    info: BankInfo
    is_new: bool
    files: list[FilePlan]
    sources: list[Source]
    """Those that the bank has now."""

    @property
    def imported(self) -> int:
        return sum(len(file.questions) for file in self.files)

    @property
    def concept_count(self) -> int:
        return len(set().union(*{q.concepts for file in self.files for q in file.questions}))

    @property
    def added(self) -> list[Question]:
        return [entry.question for file in self.files for entry in file.added]

    @property
    def changes(self) -> list[Change]:
        return [change for file in self.files for change in file.changes]

    def ids(self) -> dict[str, list[str]]:
        """The questions that the import touches, by what happens to them."""
        return {
            "added": [question.id for question in self.added],
            "corrected": [c.after.id for c in self.changes if not c.new_meaning],
            "changed_in_meaning": [c.after.id for c in self.changes if c.new_meaning],
            "restored": [q.id for file in self.files for q in file.restored],
            "no_longer_present": [q.id for file in self.files for q in file.retired],
            "kept_though_not_found": [q.id for file in self.files for q in file.held],
        }

    def tally(self) -> dict[str, int]:
        counts = {name: len(ids) for name, ids in self.ids().items()}
        return counts | {"unchanged": sum(file.unchanged for file in self.files)}

    def summary(self, *, unchanged: bool = True) -> str:
        """Such as "3 added, 1 corrected, 40 unchanged"."""
        counts = (self.tally() | ({} if unchanged else {"unchanged": 0})).items()
        return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts if count)
