"""The progress file: one learner's records on one bank, as gzipped JSON."""

import gzip
import io
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from pydantic import ValidationError, with_config
from pydantic_core import to_json

from desktop_elo.disk.files import MEGABYTE, read_bytes, write_bytes
from desktop_elo.domain.codec import FINITE, RECORDS, TaggedRecord, joined_json, shape
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.records import PROFILE, Sitting
from desktop_elo.domain.work import in_bulk
from desktop_elo.formats.versions import stated_version

PROGRESS_SUFFIX = ".eloprogress"
FORMAT, VERSION = "desktop-elo-progress", 1
MAX_BYTES, MAX_UNPACKED_BYTES = 30 * MEGABYTE, 200 * MEGABYTE

_GZIP = b"\x1f\x8b"
_BETWEEN, _END = b'},{"id":', b"]}"
_PIECE = MEGABYTE // 4
_AGAIN = "Export it again from the app, or ask for a new copy."


@with_config(FINITE)
@dataclass(frozen=True, kw_only=True)
class ProgressFile:
    format: str = FORMAT
    version: int = VERSION
    learner: str
    name: str
    bank: str
    bank_title: str
    records: list[TaggedRecord]


def pack_progress(progress: ProgressFile) -> bytes:
    head = to_json(replace(progress, records=[])).removesuffix(_END)
    text = b"".join([head, joined_json(progress.records), _END])
    return gzip.compress(text, compresslevel=4, mtime=0)


def write_progress(path: Path, progress: ProgressFile) -> None:
    write_bytes(path, pack_progress(progress))


@in_bulk()
def read_progress(path: Path) -> ProgressFile:
    return parse_progress(read_bytes(path, limit=MAX_BYTES), path.name)


def is_progress(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a progress file, whatever it is called."""
    try:
        text = zlib.decompressobj(wbits=31).decompress(start[:4096], 4096)
    except zlib.error:
        return False
    return FORMAT.encode() in text


def parse_progress(data: bytes, name: str) -> ProgressFile:
    text = _unpack(data, name)
    try:
        progress = _in_pieces(text) or shape(ProgressFile).validate_json(text)
    except ValidationError as error:
        _refuse_strangers(text, name)
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise BadFileError(f"“{name}” is damaged ({where}: {problem['msg']}). {_AGAIN}") from None
    if (progress.format, progress.version) != (FORMAT, VERSION):
        _refuse_strangers(text, name)
    sittings = {
        record.id
        for record in progress.records
        if isinstance(record, Sitting) and record.bank in (PROFILE, progress.bank)
    }
    if not sittings.issuperset([record.sitting for record in progress.records]):
        raise BadFileError(f"“{name}” is damaged: some records have no sitting. {_AGAIN}")
    return progress


def _in_pieces(text: bytes) -> ProgressFile | None:
    """A long file as we write it, so that other threads get turns. None for any other file.

    No string can hold `_BETWEEN`, whose quotes would be escaped there.
    """
    cuts = [text.find(_BETWEEN, _PIECE) + 1]
    if not cuts[0] or not text.endswith(_END):
        return None
    while cut := text.find(_BETWEEN, cuts[-1] + _PIECE) + 1:
        cuts.append(cut)
    with suppress(ValidationError):
        progress = shape(ProgressFile).validate_json(text[: cuts[0]] + _END)
        for start, end in pairwise([*cuts, -len(_END)]):
            progress.records.extend(RECORDS.validate_json(b"[%s]" % text[start + 1 : end]))
        return progress
    return None


def _unpack(data: bytes, name: str) -> bytes:
    if not data.startswith(_GZIP):
        raise _foreign(name)
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except EOFError:
        raise BadFileError(f"“{name}” is damaged: only part of it was copied. {_AGAIN}") from None
    except (OSError, zlib.error):
        raise BadFileError(f"“{name}” is damaged: its content has changed. {_AGAIN}") from None
    if len(text) > MAX_UNPACKED_BYTES:
        raise BadFileError(
            f"“{name}” unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB, the limit for "
            f"a progress file. {_AGAIN}"
        )
    return text


def _refuse_strangers(text: bytes, name: str) -> None:
    version = stated_version(text, FORMAT)
    if version is None or version < 1:
        raise _foreign(name)
    if version > VERSION:
        raise BadFileError(
            f"“{name}” was made by a newer Desktop Elo (progress format {version}; "
            f"this one reads {VERSION}). Update the app to open it."
        )


def _foreign(name: str) -> BadFileError:
    return BadFileError(
        f"“{name}” is not a Desktop Elo progress file. Choose one made by File > Export Progress."
    )
