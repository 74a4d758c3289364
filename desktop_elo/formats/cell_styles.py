"""Numbers as a workbook shows them. Typed as 25%, $4.50 or 1/2, they are stored as bare numbers."""

import html
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from desktop_elo.formats.archive import Archive

Style = Callable[[float], str]

# The formats that XLSX names by number alone (ECMA-376, 18.8.30).
_BUILT_IN = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
_BUILT_IN |= {"5": "$#,##0", "6": "$#,##0", "7": "$#,##0.00", "8": "$#,##0.00"}
_DECORATION = re.compile(r'\[\$([^]-]*+)[^]]*+\]|"([^"]*+)"|\\(.)|[_*].|\[[^]]*+\]')
_NUMBER_FORMAT = re.compile(r"([^#0?]*+)([#0,]++)(?:\.([0#]{1,15}))?([^#0?]*+)")
_FRACTION_FORMAT = re.compile(r"(# )?[?#]+/[?#\d]+")
_ATTRIBUTE = re.compile(r"""(\w++)=(?:"([^"]*+)"|'([^']*+)')""")
_ODS_CELL = re.compile(rb'<table:table-cell [^<>]*?:value-type="(?:percentage|currency)"[^<>]*+>')


def styled_cells(book: Archive) -> dict[str, list[tuple[str, int, Style]]]:
    """For each sheet of an XLSX file, the column, row and style of the cells that have one."""
    styles = _styles(_text(book, "xl/styles.xml"))
    if not styles:
        return {}
    links = _elements(_text(book, "xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    cell = re.compile(rf'<c r="([A-Z]{{1,3}})(\d{{1,7}})" s="({"|".join(styles)})"')
    cells = {}
    for sheet in _elements(_text(book, "xl/workbook.xml"), "sheet"):
        member = book.find(targets.get(sheet.get("id"), "").lstrip("/"), beside="xl/")
        found = cell.findall(_text(book, member or ""))
        cells[sheet.get("name", "")] = [(at, int(row), styles[style]) for at, row, style in found]
    return cells


def ods_as_shown(content: bytes) -> bytes:
    """ODS keeps the shown text beside the number, and it is read if the cell is called a string."""

    def as_string(cell: re.Match[bytes]) -> bytes:
        tag = re.sub(rb' office:value(?:-type)?="[^"]*+"', b"", cell[0])
        return tag.replace(b"-cell", b'-cell office:value-type="string"', 1)

    has_any = b'"percentage"' in content or b'"currency"' in content
    return _ODS_CELL.sub(as_string, content) if has_any else content


def _text(book: Archive, member: str) -> str:
    return book.read(member).decode(errors="replace") if member in book else ""


def _elements(xml: str, name: str) -> Iterator[dict[str, str]]:
    for tag in re.findall(rf"<{name}\s[^<>]*+>", xml):
        yield {key: html.unescape(one or other) for key, one, other in _ATTRIBUTE.findall(tag)}


def _styles(xml: str) -> dict[str, Style]:
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in _elements(xml, "numFmt")}
    formats = _elements(xml.partition("<cellXfs")[2].partition("</cellXfs>")[0], "xf")
    numbers = (each.get("numFmtId", "") for each in formats)
    styles = (_style(codes.get(number) or _BUILT_IN.get(number, "")) for number in numbers)
    return {str(index): style for index, style in enumerate(styles) if style}


def _style(code: str) -> Style | None:
    """None for a format that adds no sign or unit."""
    code = _DECORATION.sub(lambda part: "".join(part.groups("")), code[:255].partition(";")[0])
    if fraction := _FRACTION_FORMAT.fullmatch(code):
        return partial(_as_fraction, mixed=bool(fraction[1]))
    parts = _NUMBER_FORMAT.fullmatch(code.strip())
    if not parts or not (parts[1] or parts[4]):
        return None
    before, whole, decimals, after = parts.groups("")
    scale, digits = 100 if "%" in before + after else 1, "," * ("," in whole) + f".{len(decimals)}f"
    return lambda number: f"{'-' * (number < 0)}{before}{abs(number) * scale:{digits}}{after}"


def _as_fraction(number: float, *, mixed: bool) -> str:
    fraction = Fraction(abs(number)).limit_denominator(999)
    whole, rest = divmod(fraction, 1)
    return "-" * (number < 0) + (f"{whole} {rest}" if mixed and whole and rest else str(fraction))
