"""Any sheet as rows of text, and rows as a sheet in which text stays text."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from desktop_elo.disk.files import MEGABYTE, read_bytes, replacing, write_bytes
from desktop_elo.domain.errors import BadFileError, SaveError
from desktop_elo.formats.archive import Archive, is_zip
from desktop_elo.formats.text import decode, stretches, unix_lines
from desktop_elo.formats.workbooks import Span, read_workbook, workbook_format

Cell = str | float | None

MAX_FILE = 200 * MEGABYTE
MAX_CELL = 32_767
"""The characters that Excel keeps in a cell."""
MAX_ROWS = 1_048_576

_SEPARATORS = ",;\t|"
_SAMPLE = 30_000
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;\t|\n])"(?:[^"]++|"")*+"(?![^,;\t|\n])')
_FORMULA = re.compile(r"'*+(?:[\t\r]|\s*+[-=+@＝＋－＠])")
_NUMBER = re.compile(r"[-+][0-9]++(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Table:
    """Row n of the sheet is `rows[n - 1]`. Rows differ in length, and cells are not trimmed."""

    name: str
    """Empty for a text file."""
    rows: list[list[str]]
    hidden: bool = False
    merged: Sequence[Span] = ()


@dataclass(frozen=True)
class Tables:
    sheets: list[Table]
    format: str
    encoding: str | None = None


def read_tables(path: Path, encoding: str | None = None) -> Tables:
    """A CSV, TSV, XLSX, XLS or ODS file, whatever its name says."""
    return parse_tables(read_bytes(path, limit=MAX_FILE), path.name, encoding)


def parse_tables(data: bytes, name: str, encoding: str | None = None) -> Tables:
    if kind := workbook_format(data, Archive(data, name) if is_zip(data) else None):
        return Tables([Table(*sheet) for sheet in read_workbook(data, name)], kind)
    try:
        return split_text(*decode(data, encoding))
    except BadFileError as error:
        raise BadFileError(f"“{name}” could not be read. {error}") from error


def split_text(text: str, encoding: str | None = None) -> Tables:
    """Text whose cells are parted by commas, semicolons, tabs or bars."""
    text = unix_lines(text)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        # What is inside a quoted cell says nothing about the separator.
        sample = _QUOTED_CELL.sub('"x"', text[:_SAMPLE])
        separator = max(_SEPARATORS, key=lambda each: _regularity(sample, each))
    rows = split_rows(text, separator)
    if 1 in map(len, rows):
        rows = _unwrapped(rows, separator)
    return Tables([Table("", rows)], "TSV" if separator == "\t" else "CSV", encoding)


def _unwrapped(rows: list[list[str]], separator: str) -> list[list[str]]:
    """Opened with the wrong separator and saved again, whole lines become one quoted cell."""
    inner = [split_rows(row[0], separator) if _is_wrapped(row, separator) else [] for row in rows]
    parted = [lines[0] if len(lines) == 1 else row for row, lines in zip(rows, inner, strict=True)]
    [(width, _)] = Counter(map(len, parted)).most_common(1)
    return [new if len(new) == width > 3 else old for old, new in zip(rows, parted, strict=True)]


def _is_wrapped(row: list[str], separator: str) -> bool:
    return len(row) == 1 and separator in row[0]


def split_rows(text: str, separator: str) -> list[list[str]]:
    try:
        # A generator lets the window's thread run between lines; StringIO would hold it up.
        parts = (part.removesuffix("\n").split("\n") for part in stretches(text))
        lines = (line + "\n" for part in parts for line in part)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError):
        return _split_despite_stray_quotes(text, separator)


def _split_despite_stray_quotes(text: str, separator: str) -> list[list[str]]:
    """A quote that does not wrap a whole cell is text. `csv` would drop it, or swallow rows."""
    end = re.escape(separator) + r"\n"
    cell = re.compile(rf' *+(?:"((?:[^"]++|"")*+)"[ \xa0]*+|([^{end}]*+))([{end}]|\Z)')
    rows: list[list[str]] = [[]]
    for quoted, bare, ending in cell.findall(text.removesuffix("\n") + "\n")[:-1]:
        rows[-1].append(bare or quoted.replace('""', '"'))
        if ending == "\n":
            rows.append([])
    return rows[:-1]


def _regularity(sample: str, separator: str) -> float:
    """High when the separator cuts many rows into the same, large number of cells."""
    if separator not in sample:
        return 0
    widths = Counter(len(row) for row in split_rows(sample, separator) if len(row) > 1)
    return max((rows * math.sqrt(width - 1) for width, rows in widths.items()), default=0)


def column_name(index: int) -> str:
    """A for 0, AA for 26."""
    rest, last = divmod(index, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + last)


def guarded(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it on opening a CSV file."""
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    """Undoes `guarded`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as file,
    ):
        file.write("\ufeff")  # Without this mark, Excel reads the file in the local code page.
        csv.writer(file).writerows(
            [guarded(cell) if isinstance(cell, str) else _finite(cell) for cell in row]
            for row in rows
        )


def write_xlsx(path: Path, sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> None:
    """Each sheet's first row is its header. Text past MAX_CELL is cut."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "num_format": "@"})
        # The text format keeps a cell from turning into a formula or a date once it is edited.
        text = book.add_format({"num_format": "@"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", name)[:31].strip() or None)
            widths: dict[int, int] = {}
            for number, row in enumerate(rows):
                if number == MAX_ROWS:
                    raise SaveError(
                        f"“{path}” could not be saved: a sheet holds at most {MAX_ROWS:,} rows. "
                        "Save it as CSV instead."
                    )
                for column, cell in enumerate(row):
                    if isinstance(cell, str) and cell:
                        _write_text(sheet, number, column, cell, text if number else heading)
                        widths[column] = max(widths.get(column, 0), len(cell))
                    elif cell != "" and _finite(cell) is not None:
                        sheet.write_number(number, column, cell)
            for column, width in widths.items():
                sheet.set_column(column, column, min(max(width + 2, 9), 60))
            sheet.freeze_panes(1, 0)
    write_bytes(path, file.getvalue())


def _write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it into the file unescaped.
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:MAX_CELL], style)
    else:
        sheet.write_string(row, column, text, style)


def _finite(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell
