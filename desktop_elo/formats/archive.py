"""Zip files, read in memory and within limits. Nothing is ever unpacked to disk."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from desktop_elo.disk.files import MEGABYTE
from desktop_elo.domain.errors import BadFileError

MAX_UNPACKED = 500 * MEGABYTE
MAX_MEMBERS = 100_000
MAX_DEPTH = 4
"""The outermost zip is at depth 1."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_ENCRYPTED = 0x1


@dataclass
class _Allowance:
    """What is left to a zip and to all the zips inside it."""

    size: int
    members: int


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """Every failure is a BadFileError. One member's failure leaves the others readable."""

    def __init__(self, data: bytes, name: str, *, inside: "Archive | None" = None) -> None:
        """A zip `inside` another shares that one's limits."""
        self.name = name
        self._depth: int = inside._depth + 1 if inside else 1
        self._left: _Allowance = inside._left if inside else _Allowance(MAX_UNPACKED, MAX_MEMBERS)
        if self._depth > MAX_DEPTH:
            raise BadFileError(
                f"“{name}” is nested more than {MAX_DEPTH} zips deep. Unpack the outer ones first."
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise _damaged(f"“{name}”") from error
        entries = self._zip.infolist()
        self._spend(sum(entry.file_size for entry in entries), len(entries))
        self._members: dict[str, zipfile.ZipInfo] = {}
        for entry in entries:
            path = entry.filename.replace("\\", "/")
            if not _is_clutter(path):
                self._members[self._unused(path)] = entry

    @property
    def names(self) -> list[str]:
        """The files, without folders or what operating systems leave behind."""
        return list(self._members)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def read(self, name: str) -> bytes:
        return b"".join(self._chunks(name, self._members[name]))

    def start_of(self, name: str) -> bytes:
        """Enough of a member to tell its format by."""
        return next(self._chunks(name, self._members[name], size=5000), b"")

    def verify(self) -> None:
        """Holds every member to its stated size, before a library without limits reads them."""
        for entry in self._zip.infolist():
            for _ in self._chunks(entry.filename, entry):
                pass

    def find(self, link: str, *, beside: str = "") -> str | None:
        """The member that a link in the member `beside` means. It is never a file outside."""
        for spelling in (link, unquote(link.partition("?")[0])):
            path = spelling.replace("\\", "/")
            for start in (posixpath.dirname(beside), ""):
                if (name := posixpath.normpath(posixpath.join(start, path))) in self:
                    return name
        # Exporters move media about and change its case; the longest shared ending decides.
        parts = path.casefold().split("/")[-8:]
        for start_at in range(len(parts)):
            if names := self._endings.get("/".join(parts[start_at:])):
                return names[0] if len(names) == 1 else None
        return None

    @cached_property
    def _endings(self) -> dict[str, list[str]]:
        endings: dict[str, list[str]] = {}
        for name in self._members:
            parts = name.casefold().split("/")[-8:]
            for start in range(len(parts)):
                endings.setdefault("/".join(parts[start:]), []).append(name)
        return endings

    def _unused(self, path: str) -> str:
        """A zip may hold two files of one name, and neither may hide the other."""
        while path in self._members:
            stem, extension = posixpath.splitext(path)
            path = f"{stem} ({len(self._members) + 1}){extension}"
        return path

    def _spend(self, size: int, members: int) -> None:
        if size > self._left.size:
            raise BadFileError(
                f"“{self.name}” is too large: it unpacks to more than the limit of "
                f"{MAX_UNPACKED / MEGABYTE:,.0f} MB. Split it into smaller files."
            )
        if members > self._left.members:
            raise BadFileError(
                f"“{self.name}” holds more than the limit of {MAX_MEMBERS:,} files. "
                "Split it into smaller files."
            )
        self._left.size -= size
        self._left.members -= members

    def _chunks(self, name: str, entry: zipfile.ZipInfo, size: int = MEGABYTE) -> Iterator[bytes]:
        called = f"“{name}” in “{self.name}”"
        if entry.flag_bits & _ENCRYPTED:
            raise BadFileError(f"{called} is locked with a password. Zip it again without one.")
        # Python cannot bound how much the other methods unpack in one step.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFileError(
                f"{called} is compressed in an unusual way. Unpack it and make an ordinary zip."
            )
        try:
            with self._zip.open(entry) as member:
                while chunk := member.read(size):
                    yield chunk
        except _DAMAGE as error:
            raise _damaged(called) from error


def _is_clutter(path: str) -> bool:
    *folders, name = path.split("/")
    return (
        "__MACOSX" in folders
        or name.startswith("._")
        or name.casefold() in ("", ".ds_store", "thumbs.db", "desktop.ini")
    )


def _damaged(called: str) -> BadFileError:
    return BadFileError(f"{called} is damaged or cut short. Copy or download it again.")
