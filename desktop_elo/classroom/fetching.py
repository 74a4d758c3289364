"""Finds and reads the files that were handed in. A drive may hang here, so nothing is locked."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePath

from desktop_elo.disk.files import DRAFT_SUFFIX, read_bytes, reading
from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.archive import MAX_UNPACKED, is_zip
from desktop_elo.formats.class_folder import BANKS, MANIFEST, ClassFolder, class_folder_at
from desktop_elo.formats.progress import PROGRESS_SUFFIX, is_progress

REPORT_TABLES = "learners.csv", "mastery.csv", "questions.csv", "answers.csv"
REPORT_WORKBOOK, REPORT_PDF = "report.xlsx", "report.pdf"
LOG_SUFFIXES = ".csv", ".tsv", ".txt", ".gz"

_CLUTTER = "thumbs.db", "desktop.ini", "__macosx"
_START = 4096


@dataclass(frozen=True)
class Parcel:
    path: str
    shown: str
    content: bytes | ClassFolder | BadFileError
    stamp: str = ""
    """Changes when the file does. Empty if it could not be read, so that it is tried again."""
    share: float = 0.0
    """Of all that was found, what came before this."""
    share_after: float = 1.0


_Found = tuple[Path, ClassFolder | BadFileError | None]
"""None is a file that is yet to be read."""


def fetch(paths: Sequence[Path], known: Mapping[str, str]) -> Iterator[Parcel]:
    """Skips the files whose stamps are `known`."""
    found: dict[Path, tuple[str, ClassFolder | BadFileError | None]] = {}
    whole = (Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100 - keeps links' names.
    tops = sorted({class_folder_at(path) or path for path in whole})
    # Shown from where they part ways, as every learner's file may have the same name.
    levels = zip(*(top.parent.parts for top in tops), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    for top in tops:
        for file, content in _find(top):
            found.setdefault(file, (PurePath(*file.parts[shared:]).as_posix(), content))
    for done, (file, (shown, content)) in enumerate(found.items()):
        source, stamp = printable(str(file)), "" if content else _stamp(file)
        if not stamp or known.get(source) != stamp:
            parcel = Parcel(source, printable(shown), content or _read(file))
            yield replace(
                parcel,
                stamp=stamp if isinstance(parcel.content, bytes) else "",
                share=done / len(found),
                share_after=(done + 1) / len(found),
            )


def is_wanted(path: str) -> bool:
    """Whether a file in a folder or a zip is worth a look, and a complaint if it is no result."""
    name = PurePath(path).name
    is_ours = name.endswith((BANK_SUFFIX, DRAFT_SUFFIX)) or name == MANIFEST
    return not (name.startswith(".") or is_ours or name.lower() in _CLUTTER)


def mistaken_banks(folder: str, names: Sequence[str], *, is_top: bool) -> list[str]:
    """Those that someone may have handed in instead of their progress.

    Below the top, a folder with one other file is taken for that of a learner who sent both.
    """
    is_extra = not is_top and sum(map(is_wanted, names)) == 1
    if is_extra or PurePath(folder).name == BANKS:
        return []
    return [n for n in names if n.endswith(BANK_SUFFIX) and not PurePath(n).name.startswith(".")]


def is_report(path: str, beside: Callable[[str], bool]) -> bool:
    """A report's answers.csv is an answer log, but of answers that the class already has."""
    own = *REPORT_TABLES, REPORT_WORKBOOK, REPORT_PDF
    return PurePath(path).name in own and sum(map(beside, own)) >= len(REPORT_TABLES)


def _find(path: Path) -> Iterator[_Found]:
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where access is denied.
        yield path, None
        return
    unreadable: list[OSError] = []
    for name, subfolders, names in os.walk(path, onerror=unreadable.append):
        folder = Path(name)
        subfolders[:] = sorted(filter(is_wanted, subfolders))
        if class_folder_at(folder):
            try:
                opened = ClassFolder.open(folder)
                files = opened.progress_files()
            except BadFileError as error:
                yield folder / MANIFEST, error  # The pupils' work is still read, as any folder's.
            else:
                yield folder / MANIFEST, opened
                yield from ((file, None) for file in files)
                subfolders.clear()
                continue
        banks = mistaken_banks(name, names, is_top=folder == path)
        for file in sorted([*filter(is_wanted, names), *banks]):
            if not is_report(file, names.__contains__):
                yield folder / file, None
    for problem in unreadable:
        advice = f"{problem.strerror}. Check its drive and permissions."
        place = Path(problem.filename)
        yield place, BadFileError(f"The folder “{place.name}” could not be read: {advice}")


def _stamp(file: Path) -> str:
    try:
        status = file.stat()
    except OSError:
        return ""  # Reading it will say why.
    # A stick's dates are coarse, but a file that was replaced is also a new file.
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ino}"


def _read(file: Path) -> bytes | BadFileError:
    """Of a file that cannot be a result, such as a film, only the start."""
    try:
        with reading(file), file.open("rb") as opened:
            start = opened.read(_START)
        is_named = file.suffix.lower() in (PROGRESS_SUFFIX, *LOG_SUFFIXES)
        if len(start) == _START and (is_named or is_zip(start) or is_progress(start)):
            return read_bytes(file, limit=MAX_UNPACKED)
    except BadFileError as error:
        return error
    return start


def printable(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="replace").decode()
