"""Bytes to text."""

import re
from collections.abc import Iterator

from desktop_elo.domain.errors import BadFileError

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5hkscs"),
)
"""What spreadsheets and editors save: Unicode and the Windows code pages."""

_STRETCH = re.compile(r"(?s).{1,500000}[^\n]*\n?")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and the encoding it was read in: the one given, or else the likeliest."""
    if encoding is None:
        import chardet  # Late: most runs of the app read no text file.

        encoding = chardet.detect(
            data, max_bytes=len(data) or 1, include_encodings=ENCODINGS, compat_names=False
        )["encoding"]
    if encoding is None:
        raise BadFileError("The file is not text. Save it again as UTF-8 text.")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise BadFileError(
            f"“{encoding}” is not a known encoding. Name one such as utf-8 or cp1252."
        ) from None
    except ValueError as error:
        raise BadFileError(
            f"The file is not {encoding} text. Choose another encoding, or save it again as UTF-8."
        ) from error


def unix_lines(text: str) -> str:
    if "\r" not in text:
        return text
    return "".join(lines.replace("\r\n", "\n").replace("\r", "\n") for lines in stretches(text))


def stretches(text: str) -> Iterator[str]:
    """Whole lines, many at a time. One call that goes through them all stalls the window."""
    return (stretch[0] for stretch in _STRETCH.finditer(text))
