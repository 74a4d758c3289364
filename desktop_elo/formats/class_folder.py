"""The class folder, on a share or a stick. See docs/formats/class-folder.md."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError
from pydantic_core import to_json

from desktop_elo.disk.files import MEGABYTE, read_bytes, reading, replacing, saving, write_bytes
from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.domain.codec import shape
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.records import Join, Move, Record, Sitting, Undo, new_id
from desktop_elo.domain.roster import Enrolled
from desktop_elo.formats.progress import (
    PROGRESS_SUFFIX,
    ProgressFile,
    read_progress,
    write_progress,
)
from desktop_elo.formats.versions import stated_version

FORMAT, VERSION = "desktop-elo-class", 1
MANIFEST, SPARE_MANIFEST = "class.json", ".class.json"
BANKS, PUPILS, TEACHER = "banks", "pupils", "teacher"
DRAFT = ".exam"
"""In a pupil's subfolder: their unfinished mock exam."""

_MAX_MANIFEST_BYTES = 20 * MEGABYTE
_REVISION = re.compile(rf"(\d+)-(\d+)-([0-9a-f]{{16}}){re.escape(BANK_SUFFIX)}")
_MADE_WITH = re.compile(r"([0-9]+)-")
_REMAKE = "Ask the teacher to make the class folder again in the same place; all work is kept."


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: str = FORMAT
    version: int = VERSION
    id: Annotated[str, Field(min_length=1)]
    title: str
    bank: str
    bank_title: str
    roster: list[Enrolled] = field(default_factory=list)
    former: list[Enrolled] = field(default_factory=list)
    """Those taken off the roster, who get their work back if they are put on it again."""


class Revision(NamedTuple):
    """One file of the bank. Later ones sort last."""

    number: int
    serial: int
    """Orders copies that were edited separately to the same number."""
    digest: str
    path: Path


def class_folder_at(path: Path) -> Path | None:
    """The class folder that `path` is, or whose manifest or bank it is."""
    if path.name == MANIFEST:
        folder = path.parent
        return folder if os.path.isdir(folder / BANKS) else None  # noqa: PTH112
    folder = path.parent.parent if _REVISION.fullmatch(path.name) else path
    # Path.exists raises where access is denied.
    found = any(os.path.exists(folder / name) for name in (MANIFEST, SPARE_MANIFEST))  # noqa: PTH110
    return folder if found else None


def new_file_name(revision: int) -> str:
    """For a pupil's work with this revision of the bank."""
    return f"{revision:04}-{new_id()}{PROGRESS_SUFFIX}"


class ClassFolder:
    """Every method reads or writes the folder, and so may be slow, or hang with its drive."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest
        self.id, self.title, self.roster = manifest.id, manifest.title, manifest.roster
        self.bank = manifest.bank
        """The id of its bank."""

    @classmethod
    def open(cls, path: Path, *, spare: bool = False) -> "ClassFolder":
        """`spare` reads the second copy of the manifest, kept in case the first is spoilt."""
        folder = class_folder_at(path)
        if folder is None:
            is_there = os.path.exists(path)  # noqa: PTH110
            why = f"is not a class folder: it has no {MANIFEST}" if is_there else "cannot be found"
            raise BadFileError(
                f"“{path}” {why}. Check that its drive is connected, and that this is the folder "
                "that the teacher made."
            )
        file = folder / (SPARE_MANIFEST if spare else MANIFEST)
        return cls(folder.absolute(), _read_manifest(file))

    def write_manifest(self) -> None:
        for name in SPARE_MANIFEST, MANIFEST:
            write_bytes(self.path / name, to_json(self.manifest, indent=2) + b"\n")

    def revisions(self) -> list[Revision]:
        """Oldest first."""
        found = ((_REVISION.fullmatch(file.name), file) for file in _listed(self.path / BANKS))
        return sorted(Revision(int(m[1]), int(m[2]), m[3], file) for m, file in found if m)

    def copy_bank(self, to: Path) -> Revision:
        """Copies out the newest revision that is whole, as SQLite must not open it here."""
        for revision in reversed(self.revisions()):
            try:
                with reading(revision.path):
                    source = revision.path.open("rb")
            except BadFileError:
                continue
            with source, saving(to), to.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            if _digest(to) == revision.digest:
                return revision
        raise BadFileError(
            f"The questions in “{self.path}” are missing or were only partly copied. {_REMAKE}"
        )

    def add_bank(self, bank: Path, number: int) -> Revision:
        """Takes a bank file that nothing is writing to, and its revision number."""
        digest, known = _digest(bank), [r for r in self.revisions() if r.number == number]
        if known and known[-1].digest == digest:
            revision = known[-1]
        else:
            serial = known[-1].serial + 1 if known else 1
            name = f"{number:04}-{serial}-{digest}{BANK_SUFFIX}"
            revision = Revision(number, serial, digest, self._subfolder(BANKS) / name)
        if not revision.path.is_file() or _digest(revision.path) != digest:
            with replacing(revision.path) as draft:
                shutil.copyfile(bank, draft)
        return revision

    def pupil_folder(self, learner: str) -> Path:
        # An id can come from a file that anyone may have edited.
        return self.path / PUPILS / re.sub(r"\W", "_", learner)

    def progress_files(self, learners: Iterable[str] | None = None) -> list[Path]:
        """Those of some learners or else all of them, the teacher's included."""
        if learners is None:
            folders = [*_listed(self.path / PUPILS), self.path / TEACHER]
        else:
            folders = list(map(self.pupil_folder, learners))
        return [file for folder in folders for file in _progress_files(folder)]

    def revision_used(self, learner: str) -> int:
        """The latest that they have practised with, as their files' names say; or else 0."""
        found = (_MADE_WITH.match(file.name) for file in self.progress_files([learner]))
        return max((int(match[1]) for match in found if match), default=0)

    def records_in(self, files: Iterable[Path]) -> Iterator[Record | BadFileError]:
        """A file that cannot be read gives its error, and stops nothing."""
        for file in files:
            try:
                progress = read_progress(file)
            except BadFileError as error:
                yield error
            else:
                if progress.bank == self.bank:
                    yield from progress.records

    def has(self, learner: str, name: str) -> bool:
        return os.path.exists(self.pupil_folder(learner) / name)  # noqa: PTH110

    def write(self, learner: str, name: str, data: bytes) -> None:
        """Replaces one file in a pupil's subfolder."""
        write_bytes(self._subfolder(PUPILS, self.pupil_folder(learner).name) / name, data)

    def corrections(self) -> list[Record]:
        """The teacher's moves and joins, which every pupil reads on signing in."""
        found = self.records_in(_progress_files(self.path / TEACHER))
        return [record for record in found if not isinstance(record, BadFileError)]

    def add_corrections(self, outline: Sequence[Record]) -> bool:
        """Hands the pupils the moves, joins and undos of them that the folder lacks, if any.

        `outline` is the class's records, with or without the answers. Moves and joins belong in
        sittings whose bank is PROFILE. The file written has no learner and no name.
        """
        made = {r.id: r for r in outline if isinstance(r, Move | Join)}
        undos = [r for r in outline if isinstance(r, Undo) and r.target in made]
        known = {record.id for record in self.corrections()}
        new = [record for record in (*made.values(), *undos) if record.id not in known]
        if not new:
            return False
        # A moved sitting goes along, as it says in whose subfolder its answers are.
        needed = {r.sitting for r in new} | {r.target for r in new if isinstance(r, Move)}
        sittings = [r for r in outline if isinstance(r, Sitting) and r.id in needed]
        file = self._subfolder(TEACHER) / f"{new_id()}{PROGRESS_SUFFIX}"
        write_progress(file, self.progress("", "", [*sittings, *new]))
        return True

    def progress(self, learner: str, name: str, records: list[Record]) -> ProgressFile:
        title = self.manifest.bank_title
        return ProgressFile(
            learner=learner, name=name, bank=self.bank, bank_title=title, records=records
        )

    def _subfolder(self, *names: str) -> Path:
        """Never makes the class folder itself, which would hide that its drive has gone."""
        folder = self.path
        for name in names:
            folder /= name
            with saving(folder):
                folder.mkdir(exist_ok=True)
        return folder


def _read_manifest(file: Path) -> Manifest:
    return parse_manifest(lambda: read_bytes(file, limit=_MAX_MANIFEST_BYTES), file)


def parse_manifest(read: Callable[[], bytes], file: PurePath) -> Manifest:
    try:
        data = read().removeprefix(b"\xef\xbb\xbf")
        version = stated_version(data, FORMAT)
        if version == VERSION:
            return shape(Manifest).validate_json(data)
    except (BadFileError, ValidationError):
        version = None
    if version is not None and version > VERSION:
        raise NewerFolderError(
            f"“{file.parent.name}” was made by a newer Desktop Elo (class folder format "
            f"{version}; this one reads {VERSION}). Update the app to open it."
        )
    raise BadFileError(f"“{file}” is missing, damaged or not Desktop Elo’s. {_REMAKE}")


class NewerFolderError(BadFileError):
    """Unlike a damaged folder, it must not be made again."""


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise BadFileError(
            f"“{folder}” could not be read: {error.strerror}. Check its drive and permissions."
        ) from error


def _progress_files(folder: Path) -> list[Path]:
    return [f for f in _listed(folder) if f.suffix == PROGRESS_SUFFIX and f.name[0] != "."]


def _digest(file: Path) -> str:
    with saving(file), file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:16]
