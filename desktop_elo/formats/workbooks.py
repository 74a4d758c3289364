"""XLSX, XLS and ODS workbooks as text. Use `tables`, which also reads CSV."""

import datetime
import io
import math
import re
import zipfile

from desktop_elo.disk.files import MEGABYTE
from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.archive import Archive, is_zip
from desktop_elo.formats.cell_styles import ods_as_shown, styled_cells

Span = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of the first and the last of some merged cells."""

MAX_CELLS = 20_000_000
"""In the rectangle from A1 to a sheet's farthest cell, all of which is held in memory."""

OFFICE_97 = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})[^<>]*+(?<!/)>""")
_FAR_CELL = re.compile(rb"""r=["'](?!http:)(?:[A-Za-z]{2}|[A-Za-z]\d{6})""")
"""Past column Z or row 99,999. Every sheet also has an xmlns:r="http:…"."""
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)\b(?!-)([^<>]*+)>")
_ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d{1,15})""")


def workbook_format(data: bytes, archive: Archive | None) -> str | None:
    """`archive` is the same data, if that is a zip."""
    if archive is None:
        return "XLS" if data.startswith(OFFICE_97) else None
    if "xl/workbook.xml" in archive or "xl/workbook.bin" in archive:
        return "XLSX"
    return "ODS" if "mimetype" in archive and b"spreadsheet" in archive.read("mimetype") else None


def read_workbook(data: bytes, name: str) -> list[tuple[str, list[list[str]], bool, list[Span]]]:
    """Each sheet's name, its rows, whether it is hidden, and its merged cells."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    styled, has_merges = {}, True
    if is_zip(data):
        archive = Archive(data, name)
        archive.verify()
        if workbook_format(data, archive) == "ODS":
            data, has_merges = _checked_ods(data, archive), False
        else:
            has_merges, styled = _check_xlsx(archive), styled_cells(archive)
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            last_row, last_column = sheet.end or (0, 0)
            _check_cells(name, last_row + 1, last_column + 1)
            # Row by row, to let the window's thread run. They start at the first filled column.
            filled = sheet.iter_rows(preserve_errors=True)
            cells = [[""] * (last_column + 1 - len(row)) + row for row in filled]
            for letters, row, style in styled.get(about.name, ()):
                if 0 < row <= len(cells) and (column := column_number(letters)) <= last_column:
                    value = cells[row - 1][column]
                    if isinstance(value, float) and math.isfinite(value):
                        cells[row - 1][column] = style(value)
            rows = [[c if isinstance(c, str) else _as_text(c) for c in row] for row in cells]
            hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(
                (about.name, rows, hidden, sheet.merged_cell_ranges if has_merges else [])
            )
    except PasswordError:
        raise BadFileError(
            f"“{name}” is locked with a password. Save a copy without one."
        ) from None
    except (BadFileError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        raise BadFileError(
            f"“{name}” is damaged, or is not a workbook. Open it in a spreadsheet program and "
            "save it again as .xlsx or .csv."
        ) from error
    return sheets


def _check_xlsx(archive: Archive) -> bool:
    """Whether it has merged cells. Its extent is checked first, as calamine allocates a sheet's
    whole rectangle and ends the process if it cannot."""
    has_merges = False
    for member in archive.names:
        content = archive.read(member) if member.lower().startswith("xl/") else b""
        has_merges = has_merges or b"mergeCell" in content
        # A megabyte at a time, to let the window's thread run. The slices overlap.
        starts = range(0, len(content), MEGABYTE)
        if any(_FAR_CELL.search(content, start, start + MEGABYTE + 20) for start in starts):
            rows, columns = 0, set()
            for cell in _FILLED_CELL.finditer(content):
                rows = max(rows, int(cell[2]))
                columns.add(cell[1][:8].decode())
            _check_cells(archive.name, rows, max(map(column_number, columns), default=0) + 1)
    return has_merges


def _checked_ods(data: bytes, archive: Archive) -> bytes:
    """The file to hand to calamine. A few bytes of ODS can repeat a cell a billion times."""
    content = archive.read("content.xml") if "content.xml" in archive else b""
    rows = columns = width = 0
    for kind, attributes in _ODS_PART.findall(content) if b"-repeated" in content else ():
        repeat = _ODS_REPEAT.search(attributes)
        count = int(repeat[1]) if repeat else 1
        if kind == b"table":
            rows = width = 0
        elif kind == b"table-row":
            rows, columns = rows + count, 0
        else:
            columns += count
            if b"value" in attributes or b"formula" in attributes:
                width = max(width, columns)
                _check_cells(archive.name, rows, width)
    if (shown := ods_as_shown(content)) == content:
        return data
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for member in ("mimetype", "META-INF/manifest.xml"):
            copy.writestr(member, archive.read(member) if member in archive else b"")
        copy.writestr("content.xml", shown)
    return file.getvalue()


def _check_cells(name: str, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise BadFileError(
            f"“{name}” has a sheet of {rows:,} rows by {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Delete stray cells far from the table, or split it."
        )


def column_number(name: str) -> int:
    """0 for A, 26 for AA."""
    number = 0
    for letter in name.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _as_text(cell: object) -> str:
    match cell:
        case bool():
            return "TRUE" if cell else "FALSE"
        case float():
            return f"{cell:.15g}"  # The digits a spreadsheet shows: 4, not 4.0.
        case datetime.datetime() if cell.time() == datetime.time():
            return cell.date().isoformat()
    return str(getattr(cell, "value", cell))  # An error, such as #DIV/0!, has a value.
