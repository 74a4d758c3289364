"""The classes that the app keeps for a bank, and those that last for one command."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from desktop_elo.analysis.question_stats import key_bits, with_key
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.classroom.collecting import Collected
from desktop_elo.classroom.fetching import Parcel
from desktop_elo.classroom.fixing import change_key
from desktop_elo.classroom.patience import patiently
from desktop_elo.classroom.simulating import simulate_progress
from desktop_elo.classroom.syllabus import Syllabus
from desktop_elo.disk.files import saving
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.records import new_id
from desktop_elo.domain.roster import Enrolled
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.formats.class_folder import MANIFEST, ClassFolder, class_folder_at
from desktop_elo.formats.progress import pack_progress
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.class_store import ClassStore
from desktop_elo.storage.class_tables import CLASS_SUFFIX, ClassInfo

FIRST_NAME, DEMO_NAME = "My class", "Demo class (simulated)"

_STORE = f"class{CLASS_SUFFIX}"
_DEMO_LEARNERS, _DEMO_ANSWERS, _DEMO_ABSENT = 60, 150, 2


class Kept(NamedTuple):
    path: Path
    info: ClassInfo


class Classes:
    """Each has a folder of its own, under the data folder."""

    def __init__(self, bank: Path, data_dir: Path) -> None:
        with Bank.open(bank) as opened:
            self.bank, self.bank_info = bank, opened.info()
        self._folder = data_dir / "classes" / fingerprint(self.bank_info.id)
        self.unreadable: list[BadFileError] = []
        """Why some stores were left out of the last listing. They are never written to."""

    def listed(self) -> list[Kept]:
        """The one that was used last comes first."""
        kept, self.unreadable = [], []
        for path in self._folder.glob(f"*/{_STORE}"):
            try:
                with ClassStore(path, "read") as store:
                    kept.append(Kept(path, store.info()))
            except BadFileError as error:
                self.unreadable.append(BadFileError(f"{error} It is in “{path.parent}”."))
        return sorted(kept, key=lambda each: -each.path.stat().st_mtime_ns)

    def open(self, kept: Kept) -> Classroom:
        with suppress(OSError):
            kept.path.touch()
        return Classroom(kept.path, self.bank)

    def create(self, name: str, *, simulated: bool = False) -> Classroom:
        path = self._folder / new_id() / _STORE
        return Classroom.create(path, self.bank, name, simulated=simulated)

    def latest(self) -> Classroom:
        """Never the demo, which real results must not be added to."""
        real = [kept for kept in self.listed() if not kept.info.simulated]
        return self.open(real[0]) if real else self.create(FIRST_NAME)

    def of_folder(self, paths: Sequence[Path], on_progress: OnProgress) -> Classroom | None:
        """If one of these is a class folder: the class that knows it, or else a new one."""
        folders = folders_among(paths, self.bank_info.id, on_progress)
        if not folders:
            return None
        if len(folders) > 1:
            raise BadRequestError(
                f"These hold several classes, such as “{folders[0].title}” and "
                f"“{folders[1].title}”. Add each class folder by itself."
            )
        (folder,), listed = folders, self.listed()
        own = [kept for kept in listed if folder.id in kept.info.folders]
        own += [k for k in listed if k.info.name == folder.title and not k.info.folders]
        return self.open(own[0]) if own else self.create(folder.title)

    def delete(self, classroom: Classroom) -> None:
        with saving(classroom.path):
            shutil.rmtree(classroom.path.parent)

    def demo(self, on_progress: OnProgress = unwatched) -> Classroom:
        """Made afresh, on a copy of the bank in which one key is wrong, to be found and fixed."""
        truth, earlier = Syllabus.read(self.bank), self.listed()
        classroom = self.create(DEMO_NAME, simulated=True)
        try:
            _simulate(classroom, truth, on_progress)
        except BaseException:
            self.delete(classroom)
            raise
        for kept in earlier:
            if kept.info.simulated:
                self.delete(self.open(kept))
        return classroom


def folders_among(paths: Sequence[Path], bank: str, on_progress: OnProgress) -> list[ClassFolder]:
    """One for each class of the bank with this id. A path may be the stick that holds it."""

    def find() -> list[ClassFolder]:
        places, found = list(filter(None, map(class_folder_at, paths))), {}
        for path in paths:
            with suppress(OSError):
                places += sorted(path.glob(f"*/{MANIFEST}"))
        for place in places:
            with suppress(BadFileError):  # Collecting it will say why.
                if (folder := ClassFolder.open(place)).bank == bank:
                    found[folder.id] = folder
        return list(found.values())

    return patiently(find, lambda: on_progress("Looking at the files", 0))


def _simulate(classroom: Classroom, truth: Syllabus, on_progress: OnProgress) -> None:
    classroom.keep_own_bank()
    in_use = zip(truth.questions, truth.catalogue.active, strict=True)
    simple = (q for q, on in in_use if on and q.kind == "single" and len(q.key.right) == 1)
    if question := next(simple, None):
        change_key(classroom.bank, question, with_key(question, key_bits(question) >> 1 or 2))
    files = simulate_progress(
        Syllabus.read(classroom.bank),
        learners=_DEMO_LEARNERS,
        answers=min(_DEMO_ANSWERS, 2 * len(truth.questions) or 1),
        now=time.time(),
        truth=truth.questions,
        on_progress=on_progress,
    )
    classroom.take(Parcel(file.name, file.name, pack_progress(file)) for file in files)
    numbers = range(1, _DEMO_LEARNERS + _DEMO_ABSENT + 1)
    classroom.set_roster([Enrolled(f"Simulated {number:02}") for number in numbers])


@contextmanager
def passing_class(
    bank: Path, paths: Sequence[Path], on_progress: OnProgress = unwatched, model: str | None = None
) -> Iterator[tuple[Classroom, Collected]]:
    """A class of just these results, of which nothing is kept."""
    with TemporaryDirectory() as scratch:
        store = Classroom.create(Path(scratch, _STORE), bank, "").path
        classroom = Classroom(store, bank, model=model)
        collected = classroom.add(paths, on_progress)
        if not (collected.files or collected.folders):
            first = [rejection.reason for rejection in collected.rejected[:1]]
            advice = first or ["Give progress files, answer logs, or folders or zips of them."]
            raise BadFileError(f"No results could be read. {advice[0]}")
        classroom.rename(", ".join(sorted({folder.title for folder in collected.folders})))
        yield classroom, collected
