"""What passes between one pupil's seat and the class folder."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.history import History, Profile
from desktop_elo.domain.records import PROFILE, Answer, Move, Record, Sitting
from desktop_elo.formats.class_folder import DRAFT, ClassFolder, new_file_name
from desktop_elo.formats.progress import pack_progress
from desktop_elo.practice.learners import Learners, owned_by
from desktop_elo.practice.seats import Seat

_RECORDS_PER_FILE = 2000
"""A file is written whole after every answer, so a very long run goes on in another."""


@dataclass(frozen=True)
class Holdings:
    """What a class folder has for one pupil."""

    records: list[Record]
    corrections: list[Record]
    unreadable: list[BadFileError]


def holdings(folder: ClassFolder, learner: str) -> Holdings:
    """Reads their subfolder, and those that the teacher's joins and moves lead to."""
    corrections = folder.corrections()
    profile = History(corrections).profile(learner)
    ids = profile.ids if profile else {learner}
    made_by = {r.id: r.learner for r in corrections if isinstance(r, Sitting)}
    moved = (r for r in corrections if isinstance(r, Move) and made_by[r.sitting] in ids)
    ids = ids | {made_by.get(move.target, learner) for move in moved}
    found = list(folder.records_in(folder.progress_files(ids)))
    records = [record for record in found if not isinstance(record, BadFileError)]
    return Holdings(
        owned_by(learner, corrections + records),
        corrections,
        [error for error in found if isinstance(error, BadFileError)],
    )


class Outbox:
    """Sends whatever the folder lacks, in new files: it overwrites no one else's.

    One thread may add while another sends.
    """

    def __init__(
        self, folder: ClassFolder, seat: Seat, learners: Learners, has: Holdings, revision: int = 0
    ) -> None:
        """`revision` is that of the bank in use, if any is."""
        self._folder, self._seat, self._learner = folder, seat, seat.ticket.learner
        self._lock = threading.Lock()
        self._known = {record.id for record in (*has.records, *has.corrections)}
        self._teachers = {record.id for record in has.corrections}
        self._sittings: dict[str, Sitting] = {}
        self._about: dict[str, Record] = {}
        """Who the pupil is. Every file has these, and none is written for them alone."""
        self._unsent: list[Record] = []
        self._filling: list[Record] = []
        self._revision, self._file = revision, new_file_name(revision)
        self._sent: dict[str, bytes] = {}
        profile = learners.with_id(self._learner) or Profile("", "", frozenset([self._learner]))
        self.name, store = profile.name, learners.store
        held = store.records(PROFILE, profile.ids) + store.records(folder.bank, profile.ids)
        # A sitting that the teacher has since moved is still delivered to where it was made.
        made = {r.id for r in held if isinstance(r, Sitting) and r.learner == self._learner}
        self.add(record for record in held if record.sitting in made)
        self.add(owned_by(self._learner, has.corrections + held))
        self._draft, self._sent_draft = store.draft(folder.bank, profile.ids), seat.sent_draft

    def add(self, records: Iterable[Record]) -> None:
        """Their sittings must be among them."""
        records = list(records)
        with self._lock:
            self._sittings |= {r.id: r for r in records if isinstance(r, Sitting)}
            for record in records:
                if self._sittings[record.sitting].bank == PROFILE:
                    if record.id not in self._teachers:
                        self._about[record.id] = record
                elif record.id not in self._known:
                    self._known.add(record.id)
                    self._unsent.append(record)

    def set_draft(self, body: str | None) -> None:
        self._draft = body

    @property
    def unsent_answers(self) -> int:
        with self._lock:
            return sum(isinstance(record, Answer) for record in self._unsent)

    @property
    def is_empty(self) -> bool:
        return not self._unsent and self._draft == self._sent_draft

    @property
    def is_used(self) -> bool:
        """Whether anything depends on the folder."""
        return bool(self._sent) or not self.is_empty

    def send(self) -> None:
        """When this returns, the folder has all that was added before it was called."""
        folder, learner = self._folder, self._learner
        if ClassFolder.open(folder.path).id != folder.id:
            raise BadFileError(
                f"“{folder.path}” is now the folder of another class. Put “{folder.title}” back."
            )
        for name, data in self._sent.items():
            if not folder.has(learner, name):  # It was deleted, or this is another stick.
                folder.write(learner, name, data)
        with self._lock:
            new, about = list(self._unsent), list(self._about.values())
            sittings = dict(self._sittings)
        if new:
            self._write(new, about, sittings)
            with self._lock:
                del self._unsent[: len(new)]
        if (draft := self._draft) != self._sent_draft:
            folder.write(learner, DRAFT, (draft or "").encode())
            self._sent_draft = self._seat.sent_draft = draft

    def _write(self, new: list[Record], about: list[Record], sittings: dict[str, Sitting]) -> None:
        own = self._filling + new
        needed = [sittings[id_] for id_ in dict.fromkeys(record.sitting for record in own)]
        records = [*about, *needed, *(r for r in own if not isinstance(r, Sitting))]
        data = pack_progress(self._folder.progress(self._learner, self.name, records))
        self._folder.write(self._learner, self._file, data)
        self._sent[self._file] = data
        self._filling = own
        if len(own) >= _RECORDS_PER_FILE:
            self._filling, self._file = [], new_file_name(self._revision)
