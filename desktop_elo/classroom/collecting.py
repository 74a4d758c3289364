"""From the files that were handed in to a class store. One bad file stops nothing else."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath, PurePosixPath

from desktop_elo.classroom.fetching import (
    LOG_SUFFIXES,
    Parcel,
    is_report,
    is_wanted,
    mistaken_banks,
    printable,
)
from desktop_elo.classroom.logs import store_log
from desktop_elo.classroom.syllabus import Syllabus
from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.records import Answer, Sitting
from desktop_elo.domain.work import OnProgress, part_of
from desktop_elo.formats.answer_log import parse_log
from desktop_elo.formats.archive import Archive, is_zip
from desktop_elo.formats.class_folder import MANIFEST, ClassFolder, Manifest, parse_manifest
from desktop_elo.formats.progress import PROGRESS_SUFFIX, is_progress, parse_progress
from desktop_elo.storage.class_store import ClassStore
from desktop_elo.storage.class_tables import Rejection, Roster
from desktop_elo.storage.database import DamagedFileError

READING = "Reading the files"


@dataclass
class Collected:
    files: int = 0
    """Progress files and logs that were read."""
    repeats: int = 0
    """How many of those held nothing new."""
    rejected: list[Rejection] = field(default_factory=list)
    folders: list[ClassFolder] = field(default_factory=list)


def collect(
    store: ClassStore, syllabus: Syllabus, parcels: Iterable[Parcel], on_progress: OnProgress
) -> Collected:
    """All in one transaction, so Cancel leaves the class as it was."""
    collector = _Collector(store, syllabus)
    with store.database.writing():
        for parcel in parcels:
            collector.take_parcel(parcel, part_of(on_progress, parcel.share, parcel.share_after))
    return collector.collected


class _Collector:
    def __init__(self, store: ClassStore, syllabus: Syllabus) -> None:
        self._store, self._syllabus = store, syllabus
        self.collected = Collected()

    def take_parcel(self, parcel: Parcel, on_progress: OnProgress) -> None:
        if self._is_own_bank(parcel.path):
            return
        rejected, content = self.collected.rejected, parcel.content
        before = len(rejected)
        if isinstance(content, bytes):
            self._take(lambda: content, parcel.shown, None, on_progress)
        elif isinstance(content, ClassFolder):
            self._enrol(content, parcel.shown)
        else:
            self._reject(parcel.shown, content)
        self._store.set_seen(parcel.path, parcel.stamp, rejected[before:])

    def _is_own_bank(self, path: str) -> bool:
        """An instructor may keep the bank in the folder of results."""
        with suppress(OSError):
            return path.endswith(BANK_SUFFIX) and self._syllabus.path.samefile(path)
        return False

    def _reject(self, shown: str, reason: object) -> None:
        self.collected.rejected.append(Rejection(printable(shown), printable(str(reason))))

    def _enrol(self, folder: ClassFolder, shown: str) -> None:
        if folder.bank != self._syllabus.info.id:
            self._reject(
                shown,
                f"“{folder.title}” is the class folder of another bank, "
                f"“{folder.manifest.bank_title}”. Open that bank’s class to see it.",
            )
            return
        self._add_roster(folder.manifest, folder.path)
        self.collected.folders.append(folder)

    def _add_roster(self, manifest: Manifest, place: PurePath) -> None:
        info, source = self._store.info(), printable(f"{manifest.id} {place}")
        rosters = {at: _brought_up_to(roster, manifest) for at, roster in info.rosters.items()}
        rosters[source] = Roster(manifest.id, manifest.roster)
        self._store.set_info(replace(info, rosters=rosters))

    def _enrol_zipped(self, archive: Archive, name: str, shown: str) -> None:
        file = PurePosixPath(shown, name)
        with suppress(BadFileError):  # The pupils' files count all the same.
            manifest = parse_manifest(partial(archive.read, name), file)
            if manifest.bank == self._syllabus.info.id:
                self._add_roster(manifest, file.parent)

    def _take(
        self, read: Callable[[], bytes], shown: str, inside: Archive | None, on_progress: OnProgress
    ) -> None:
        on_progress(READING, 0)
        name = PurePosixPath(shown).name
        try:
            if not (data := read()):
                raise BadFileError(f"“{name}” is empty. Ask for it to be handed in again.")
            if is_zip(data):
                archive = Archive(data, name, inside=inside)
                self._take_zip(archive, shown, on_progress, is_outermost=inside is None)
                return
            is_new = self._take_results(data, name)
        except DamagedFileError:
            raise  # That is the store, and no fault of this file.
        except BadFileError as error:
            self._reject(shown, error)
        else:
            self.collected.files += 1
            self.collected.repeats += not is_new

    def _take_zip(
        self, archive: Archive, shown: str, on_progress: OnProgress, *, is_outermost: bool
    ) -> None:
        if "[Content_Types].xml" in archive or "mimetype" in archive:
            raise _not_results(archive.name)

        def beside(name: str, other: str) -> bool:
            return posixpath.join(posixpath.dirname(name), other) in archive

        folders = defaultdict[str, list[str]](list)
        for name in archive.names:
            folders[posixpath.dirname(name)].append(name)
            if posixpath.basename(name) == MANIFEST:
                self._enrol_zipped(archive, name, shown)
        wanted = filter(is_wanted, archive.names)
        names = sorted(name for name in wanted if not is_report(name, partial(beside, name)))
        # Last, as they are large, and a zip may unpack to only so much.
        for folder, own in sorted(folders.items()):
            names += mistaken_banks(folder, sorted(own), is_top=is_outermost and not folder)
        if not names:
            raise BadFileError(f"“{archive.name}” has no results in it. Download it again.")
        for done, name in enumerate(names):
            step = part_of(on_progress, done / len(names), (done + 1) / len(names))
            self._take(partial(archive.read, name), f"{shown}/{name}", archive, step)

    def _take_results(self, data: bytes, name: str) -> bool:
        suffix = PurePosixPath(name).suffix.lower()
        if is_progress(data) or suffix == PROGRESS_SUFFIX:
            return self._take_progress(data, name)
        if suffix in LOG_SUFFIXES:
            return store_log(self._store, self._syllabus, parse_log(data, name))
        raise _not_results(name)

    def _take_progress(self, data: bytes, name: str) -> bool:
        progress, bank = parse_progress(data, name), self._syllabus.info
        if progress.bank != bank.id:
            raise BadFileError(
                f"“{name}” holds progress on another bank, “{progress.bank_title}”. "
                "Ask for the file from the bank that you gave out."
            )
        records = progress.records
        sittings = [record for record in records if isinstance(record, Sitting)]
        if any(sitting.sitting != sitting.id for sitting in sittings):
            raise BadFileError(f"“{name}” has been edited. Ask for it to be exported again.")
        # What a file tells of others' sittings without their answers is not handed in by it.
        own = {s.id for s in sittings if s.learner == progress.learner}
        own.update(record.sitting for record in records if isinstance(record, Answer))
        self._store.add_hand_in(progress.name, own if progress.name.strip() else ())
        return self._store.add(records)


def _brought_up_to(roster: Roster, manifest: Manifest) -> Roster:
    """One folder may have been read under another drive letter, or in last week's zip."""
    if roster.folder != manifest.id:
        return roster
    now = {person.learner_id(manifest.id): person for person in manifest.roster}
    left = {person.learner_id(manifest.id) for person in manifest.former}
    own = {person.learner_id(manifest.id): person for person in roster.people}
    return Roster(manifest.id, [now.get(id_, old) for id_, old in own.items() if id_ not in left])


def _not_results(name: str) -> BadFileError:
    what = "not a progress file or an answer log"
    if name.endswith(BANK_SUFFIX):
        what = "a question bank, which holds nobody’s answers"
    return BadFileError(f"“{name}” is {what}. Ask for the file that File > Export Progress makes.")
