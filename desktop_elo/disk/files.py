"""Reading and replacing files, with errors that a user can act on."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from desktop_elo.domain.errors import BadFileError, SaveError

MEGABYTE = 1_000_000
DRAFT_SUFFIX = ".elo.part"

DISK_FULL = "the disk is full. Free some space and try again."
READ_ONLY = "it is read-only, or open in another program. Close it there, or use another folder."
_SAVE_ADVICE = {
    errno.ENOSPC: DISK_FULL,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
    errno.EROFS: READ_ONLY,
    errno.ENOENT: "its folder does not exist. Choose another folder.",
    errno.EISDIR: "that is the name of a folder. Choose another name.",
}


def read_bytes(path: Path, *, limit: int) -> bytes:
    """The whole file, unless it is missing, empty or larger than `limit` bytes."""
    with reading(path) as size:
        if size > limit:
            raise BadFileError(
                f"“{path.name}” is too large: {size / MEGABYTE:,.0f} MB, and the limit is "
                f"{limit / MEGABYTE:,.0f} MB. Split it into smaller files."
            )
        return path.read_bytes()


@contextmanager
def reading(path: Path) -> Iterator[int]:
    """Checks that there is a file with something in it, gives its size, and explains OS errors."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device"
            raise BadFileError(f"“{path}” is {kind}, not a file. Choose a file instead.")
        if not status.st_size:
            raise BadFileError(f"“{path.name}” is empty. Copy, download or save it again.")
        yield status.st_size
    except FileNotFoundError:
        raise BadFileError(
            f"“{path}” does not exist. Check whether it was moved or renamed, "
            "or its drive unplugged."
        ) from None
    except OSError as error:
        raise BadFileError(
            f"“{path}” could not be read: {error.strerror}. Copy it to a folder of your own "
            "and open the copy."
        ) from error


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Explains an OS error met while writing `path`."""
    try:
        yield
    except OSError as error:
        advice = _SAVE_ADVICE.get(
            error.errno or 0, f"{error.strerror or error}. Try another place."
        )
        raise SaveError(f"“{path}” could not be saved: {advice}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a temporary path to write. It becomes `path` whole, or not at all."""
    # No dot in front: Samba marks such a file hidden, and Windows will then not write over it.
    draft = path.parent / f"{os.urandom(6).hex()}{DRAFT_SUFFIX}"
    with saving(path):
        try:
            draft.touch(exist_ok=False)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def safe_file_name(text: str) -> str:
    """`text` as a name that every system accepts, and that cannot leave its folder."""
    name = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', " ", text).split())
    name = name.encode(errors="replace")[:120].decode(errors="ignore").strip(". ")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", name, re.IGNORECASE)
    return f"_{name}" if reserved else name or "untitled"
