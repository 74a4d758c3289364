import datetime

import pytest

from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.tables import parse_tables
from tests.formats.questions.samples import xlsx
from tests.formats.questions.typed import ods_of


def rows_of(data, encoding=None):
    return parse_tables(data, "sheet", encoding).sheets[0].rows


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("¿Cuál es el planeta más pequeño?;Júpiter;Plutón", "cp1252"),
        ("Какая планета ближе всего к Солнцу?;Венера;Меркурий", "cp1251"),
        ("太陽に最も近い惑星はどれですか;金星;水星", "cp932"),
        ("ما هو أقرب كوكب إلى الشمس؟;الزهرة;عطارد", "utf-16"),
    ],
)
def test_the_encoding_is_recognised(text, encoding):
    assert rows_of(text.encode(encoding)) == [text.split(";")]


def test_a_named_encoding_is_used_or_refused():
    assert rows_of("é,à".encode("mac-roman"), "mac-roman") == [["é", "à"]]
    with pytest.raises(BadFileError, match="not utf-8 text"):
        rows_of(b"\xe9,a", "utf-8")
    with pytest.raises(BadFileError, match="not a known encoding"):
        rows_of(b"a,b", "latin-99")


def test_decimal_commas_do_not_hide_the_separator():
    assert rows_of(b"a;b;c\n1,5;2,5;3,5\n1,5;2,5;3,5")[1] == ["1,5", "2,5", "3,5"]


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (4, "General", "4"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (datetime.date(2020, 1, 2), "yyyy-mm-dd", "2020-01-02"),
        (0.25, 9, "25%"),
        (0.125, "0.0%", "12.5%"),
        (-1234.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "-$1,234.50"),
        (3, "#,##0.00\\ [$€-407]", "3.00 €"),
        (1.5, "# ?/?", "1 1/2"),
    ],
)
def test_a_workbooks_values_read_as_they_are_shown(value, style, shown):
    def fill(book):
        book.worksheets()[1].write("B2", value, book.add_format({"num_format": style}))

    book = xlsx({"First": [["a"]], "R&D": []}, fill)
    assert parse_tables(book, "book").sheets[1].rows == [["", ""], ["", shown]]


def test_an_ods_percentage_reads_as_it_is_shown():
    cell = 'office:value-type="percentage" office:value="0.25"><text:p>25 %</text:p>'
    row = f"<table:table-row><table:table-cell {cell}</table:table-cell></table:table-row>"
    assert rows_of(ods_of(row)) == [["25 %"]]


def repeated(cell):
    return (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        f'table:number-columns-repeated="16000" {cell}/></table:table-row>'
    )


def test_a_sheet_past_the_limit_of_cells_is_refused():
    far = xlsx({"Sky": [["a"]]}, lambda book: book.worksheets()[0].write("XFD1048576", "b"))
    for data in (far, ods_of(repeated('office:value-type="float" office:value="1"'))):
        with pytest.raises(BadFileError, match="the limit is 20,000,000 cells"):
            rows_of(data)


def test_the_empty_cells_that_pad_an_ods_sheet_do_not_count():
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    assert rows_of(ods_of(f"<table:table-row>{cell}</table:table-row>{repeated('')}")) == [["1"]]


def test_semicolons_inside_quoted_cells_are_not_taken_for_the_separator():
    styled = '"<i style=""' + "a: 1; " * 30 + '"">x</i>"'
    text = "question,A,B,answer\n" + f"Which?,{styled},{styled},A\n" * 5
    assert {len(row) for row in rows_of(text.encode())} == {4}


def test_a_table_away_from_the_corner_keeps_its_rows_and_columns():
    away = xlsx({"Sky": []}, lambda book: book.worksheets()[0].write("C2", "Io"))
    assert rows_of(away) == [["", "", ""], ["", "", "Io"]]
