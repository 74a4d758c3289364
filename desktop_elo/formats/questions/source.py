"""A file being read, in the shapes that readers ask for. Each is worked out once."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.archive import Archive, is_zip
from desktop_elo.formats.questions.xml_tree import ROOT
from desktop_elo.formats.tables import Tables, parse_tables, split_text
from desktop_elo.formats.text import decode, unix_lines
from desktop_elo.formats.workbooks import OFFICE_97, workbook_format

_HEAD = 100_000
# Programs declare UTF-8 or UTF-16 whatever they write, so only other declarations are believed.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,60}encoding\s*=\s*["'](?!utf)([\w-]+)""", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    chosen_encoding: str | None = None
    parent: Archive | None = None
    """The zip that it is a member of."""

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @cached_property
    def archive(self) -> Archive | None:
        return Archive(self.data, self.name, inside=self.parent) if is_zip(self.data) else None

    @cached_property
    def workbook(self) -> str | None:
        return workbook_format(self.data, self.archive)

    @cached_property
    def _decoded(self) -> tuple[str, str | None]:
        if is_zip(self.data) or self.data.startswith(OFFICE_97):
            return "", None
        declared = _DECLARED.match(self.data)
        try:
            text, encoding = decode(
                self.data, self.chosen_encoding or (declared[1].decode() if declared else None)
            )
        except BadFileError as error:
            raise BadFileError(f"“{self.name}” could not be read. {error}") from error
        return unix_lines(text).replace("\0", "").removesuffix("\x1a"), encoding

    @property
    def text(self) -> str:
        """Empty for a zip or a workbook."""
        return self._decoded[0]

    @property
    def encoding(self) -> str | None:
        return self._decoded[1]

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format by."""
        return self.text[:_HEAD].lstrip()

    @cached_property
    def xml_root(self) -> str:
        """The name of the outermost element, if it is XML."""
        root = ROOT.match(self.head)
        return root[1].rpartition(":")[2] if root else ""

    @cached_property
    def tables(self) -> Tables:
        if self.workbook:
            return parse_tables(self.data, self.name)
        return split_text(self.text, self.encoding)

    def member(self, name: str, data: bytes | None = None) -> "Source":
        """`data` is its content, if that has been read already."""
        assert self.archive is not None
        return Source(name, data or self.archive.read(name), self.chosen_encoding, self.archive)

    def linked(self, link: str) -> bytes | None:
        """A file in the same zip. A link never reaches the disk or the network."""
        if self.parent and (member := self.parent.find(link, beside=self.name)):
            return self.parent.read(member)
        return None
