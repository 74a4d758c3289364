"""A question file on its way into a bank: what it says, where it is and how it was read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path

from desktop_elo.authoring.names import are_versions
from desktop_elo.disk.files import read_bytes
from desktop_elo.domain.codec import shape
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.work import OnProgress, in_bulk, unwatched
from desktop_elo.formats.questions.reading import (
    NothingUsableError,
    QuestionFile,
    ReadOptions,
    read_questions,
)
from desktop_elo.formats.tables import MAX_FILE
from desktop_elo.storage.bank_rows import Source, as_json

AUTOMATIC = ReadOptions()
NEW_SOURCE = ""


@dataclass(frozen=True)
class Incoming:
    path: Path
    file: QuestionFile
    options: ReadOptions
    digest: str
    replaces: str | None = None
    """The id of the source that it is a version of, NEW_SOURCE, or None to have that worked out."""

    def as_source(self, id_: str, topic: str) -> Source:
        source = Source(id_, self.file.name, place_of(self.path), self.digest, topic)
        if self.options == AUTOMATIC:
            return source
        # Sorted, so that the same choices are the same text.
        options = vars(self.options) | {"left_out": sorted(self.options.left_out)}
        return replace(source, options=as_json(options), headers=_headers(self.file))


def place_of(path: Path) -> str:
    return fingerprint(str(path.resolve()))


def digest_of(path: Path) -> str:
    return blake2b(read_bytes(path, limit=MAX_FILE), digest_size=12).hexdigest()


@in_bulk()
def read_incoming(
    path: Path,
    options: ReadOptions | None = None,
    *,
    known: Sequence[Source] = (),
    on_progress: OnProgress = unwatched,
) -> Incoming:
    """Without options, the file is read as its earlier version among `known` was."""
    if options is None:
        versions = [source for source in known if are_versions(source.name, path.name)]
        place = place_of(path)
        earlier = max(versions, key=lambda source: source.place == place, default=None)
        if earlier and earlier.options:
            with suppress(BadFileError):
                if again := _read_as_before(path, earlier, on_progress):
                    return again
    options = options or AUTOMATIC
    digest = digest_of(path)  # First, so that a file saved meanwhile never passes for unchanged.
    return Incoming(path, read_questions(path, options, on_progress), options, digest)


def _read_as_before(path: Path, earlier: Source, on_progress: OnProgress) -> Incoming | None:
    """None if the columns have changed, since the old mapping might now give a wrong key."""
    options = shape(ReadOptions).validate_json(earlier.options)
    if options.encoding and digest_of(path) != earlier.digest and _is_unicode(path):
        options = replace(options, encoding=None)
    incoming = read_incoming(path, options, on_progress=on_progress)
    return incoming if _headers(incoming.file) == earlier.headers else None


def _is_unicode(path: Path) -> bool:
    try:
        file = read_questions(path)
    except NothingUsableError as error:
        file = error.file
    return (file.encoding or "utf").startswith("utf")


def _headers(file: QuestionFile) -> str:
    return fingerprint(*(column.header for sheet in file.sheets for column in sheet.columns))
