"""One class on one bank: the way in for the window, the commands and scripts alike."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from desktop_elo.classroom.collecting import READING, Collected, collect
from desktop_elo.classroom.compiling import compile_results
from desktop_elo.classroom.fetching import Parcel, fetch, printable
from desktop_elo.classroom.fixing import KeyFix, change_key
from desktop_elo.classroom.live_ratings import LiveRatings
from desktop_elo.classroom.notices import Correction, Notice, of_rejection
from desktop_elo.classroom.patience import patiently, read_ahead
from desktop_elo.classroom.publishing import Publication, publish
from desktop_elo.classroom.results import Results
from desktop_elo.classroom.syllabus import Syllabus
from desktop_elo.disk.files import replacing, saving
from desktop_elo.domain.bank import BANK_SUFFIX, BankInfo
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.history import Pen, Stamp
from desktop_elo.domain.records import PROFILE, Join, Move, Record, Sitting, Undo, new_id
from desktop_elo.domain.roster import Enrolled, carried_over
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.formats.class_folder import ClassFolder
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.class_store import ClassStore
from desktop_elo.storage.class_tables import ClassInfo, Roster


class Classroom:
    """May be used from any thread. It holds no file open between calls."""

    def __init__(self, path: Path, bank: Path, *, model: str | None = None) -> None:
        """`path` is a class store. `model` is by default the bank's."""
        self.path, self._bank, self._model = path, bank, model
        self._lock = threading.RLock()
        self._known: Syllabus | None = None
        self._live: LiveRatings | None = None
        self._held: ClassStore | None = None

    @classmethod
    def create(cls, path: Path, bank: Path, name: str, *, simulated: bool = False) -> Self:
        with Bank.open(bank) as opened:
            info = ClassInfo(new_id(), name, opened.info().id, simulated)
        with saving(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, ClassStore(draft, "create") as store:
            store.set_info(info)
        return cls(path, bank)

    @property
    def bank(self) -> Path:
        own = self.path.with_suffix(BANK_SUFFIX)
        return own if own.exists() else self._bank

    def keep_own_bank(self) -> None:
        """From now on the class works on a copy, for a bank that must stay as it is."""
        if self.bank == self._bank:
            save_copy(self._bank, self.path.with_suffix(BANK_SUFFIX))

    @contextmanager
    def _store(self) -> Iterator[ClassStore]:
        with self._lock:
            if self._held:
                yield self._held
                return
            try:
                with ClassStore(self.path) as self._held:
                    yield self._held
            finally:
                self._held = None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises or is cancelled, the class stays as it was."""
        with self._store() as store, store.database.writing():
            yield

    def _syllabus(self, store: ClassStore) -> Syllabus:
        syllabus = self._known = Syllabus.read(self.bank, self._known, self._model)
        if syllabus.info.id != store.info().bank:
            raise BadFileError(
                f"“{self.bank.name}” has been replaced by another bank. Put this class’s bank "
                "back, or close the class and open the new bank’s."
            )
        return syllabus

    def add(self, paths: Sequence[Path], on_progress: OnProgress = unwatched) -> Collected:
        """Progress files, answer logs, zips, folders of any of these, and class folders."""
        latest = 0.0

        def watch(step: str, share: float) -> None:
            nonlocal latest
            on_progress(step, latest := share)

        with closing(read_ahead(fetch(paths, {}), lambda: watch(READING, latest))) as parcels:
            collected = self.take(parcels, watch)
        if again := {of_rejection(rejection).key for rejection in collected.rejected}:
            self._change(lambda info: {"dismissed": [k for k in info.dismissed if k not in again]})
        return collected

    def take(self, parcels: Iterable[Parcel], on_progress: OnProgress = unwatched) -> Collected:
        with self._store() as store:
            return collect(store, self._syllabus(store), parcels, on_progress)

    def results(self, on_progress: OnProgress = unwatched, as_of: float | None = None) -> Results:
        """By default each learner is rated as their screen was after their last answer."""
        with self._store() as store:
            syllabus, now = self._syllabus(store), time.time()
            if self._live is None or self._live.syllabus is not syllabus:
                self._live = LiveRatings(syllabus)
            return compile_results(store, self._live, now=now, as_of=as_of, on_progress=on_progress)

    def _change(self, changes: Callable[[ClassInfo], dict[str, Any]]) -> None:
        with self._store() as store, store.database.writing():
            info = store.info()
            store.set_info(replace(info, **changes(info)))

    def rename(self, name: str) -> None:
        self._change(lambda _: {"name": name})

    def set_roster(self, people: Sequence[Enrolled]) -> None:
        """Replaces the one that came from a sheet. A class folder brings its own."""

        def changes(info: ClassInfo) -> dict[str, Any]:
            old = info.rosters[""].people if "" in info.rosters else []
            return {"rosters": info.rosters | {"": Roster("", carried_over(old, people, ""))}}

        self._change(changes)

    def follow(self, folders: Iterable[ClassFolder]) -> None:
        ids = {printable(str(folder.path)): folder.id for folder in folders}
        self._change(lambda info: {"followed": info.followed | ids})

    def unfollow(self) -> None:
        self._change(lambda _: {"followed": {}})

    def leave_out(self, learner: str) -> None:
        """Their answers are kept, but are in no view, report or calibration."""
        self._change(lambda info: {"left_out": [*info.left_out, learner]})

    def bring_back(self) -> None:
        self._change(lambda _: {"left_out": []})

    def dismiss(self, notices: Iterable[Notice]) -> None:
        self._change(lambda info: {"dismissed": [*info.dismissed, *(n.key for n in notices)]})

    def join(self, learner: str, other: str) -> None:
        """Takes two ids. The one person keeps the name of the first, or that on the roster."""
        if learner == other:
            raise BadRequestError("Choose two different profiles to join.")
        self._correct(learner, lambda stamp: Join(**stamp, other=other))

    def move(self, sitting: Sitting, learner: str) -> None:
        self._correct(learner, lambda stamp: Move(**stamp, target=sitting.id))

    def undo(self, correction: Correction) -> None:
        target = correction.record.id
        self._correct(correction.learners[0], lambda stamp: Undo(**stamp, target=target))

    def _correct(self, learner: str, make: Callable[[Stamp], Record]) -> None:
        with self._store() as store, store.database.writing():
            seen = (record for own in store.sittings().values() for record in own.outline)
            pen = Pen(learner, PROFILE, seen=seen, time=time.time())
            store.add([pen.sitting, make(pen.stamp(time.time()))])

    def fix_key(self, fix: KeyFix) -> None:
        with self._lock:
            change_key(self.bank, fix.before, fix.after)

    def publish(
        self,
        publication: Publication,
        deliver: Callable[[Path], None],
        on_progress: OnProgress = unwatched,
    ) -> BankInfo:
        """Revises the class's own bank, so that it rates as the learners' will, and hands it on."""
        with self._lock:
            info = publish(publication, self.bank)
        patiently(lambda: deliver(self.bank), lambda: on_progress("Handing it out", 0))
        told = list(map(" ".join, publication.corrected))
        self._change(lambda info: {"announced": [*info.announced, *told]})
        return info


def save_copy(bank: Path, path: Path) -> None:
    if not (path.exists() and path.samefile(bank)):
        with Bank.open(bank) as opened, replacing(path) as draft:
            opened.database.copy_to(draft)
