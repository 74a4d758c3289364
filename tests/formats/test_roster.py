import pytest

from desktop_elo import BadFileError, BadRequestError
from desktop_elo.domain.roster import Enrolled
from desktop_elo.formats.roster import as_typed, read_roster, typed_roster


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "9B.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "9B.csv")

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "name,id\nZoë Müller,7\nBen Li,8\n",
        "Class 9B;;\r\n;;\r\nStudent ID;Full name;Year\r\n7; Zoë  Müller ;9\r\n;;\r\n8;Ben Li;9",
        "Surname\tFirst name\tID number\nMüller\tZoe\u0308\t7.0\nLi\tBen\t8.0\n",
        "Full name,Surname,id\nZoë Müller,Müller,7\nBen Li,Li,8\n",
        "Name;Vorname;ID\nMüller;Zoë;7\nLi;Ben;8\n",
        "Student,ID\n  Points Possible,\nZoë Müller,7\n-----,\nBen Li,8\nBen Li,8\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(read, text, encoding):
    assert read(text, encoding) == [Enrolled("Zoë Müller", "7"), Enrolled("Ben Li", "8")]


def test_a_plain_list_keeps_the_commas_in_its_names(read):
    assert read("name\nLi, Ben\nLi, Ada\n") == [Enrolled("Li, Ben"), Enrolled("Li, Ada")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada\nBen\n", "no column headed “name”"),
        ("name\n", "no names follow"),
        ("name\nAda\nBen\nada\n", "rows 2 and 4: both are “ada”.*“id” column"),
        ("name,id\nAda,1\nBen,1\n", "both have the id “1”"),
        ("name,id\nAda,1\n,2\n", "row 3: A learner needs a name"),
    ],
)
def test_an_unclear_roster_is_refused_with_its_rows(read, text, message):
    with pytest.raises(BadFileError, match=f"“9B.csv”.*{message}"):
        read(text)


def test_typed_names_may_have_ids_blank_lines_and_a_pasted_heading():
    typed = typed_roster("Name\n Ada\tLovelace \n\nSam | 4\nSam|5")
    assert typed == [Enrolled("Ada Lovelace"), Enrolled("Sam", "4"), Enrolled("Sam", "5")]
    roster = [*typed, Enrolled("A | B")]
    assert typed_roster(as_typed(roster)) == roster


@pytest.mark.parametrize(("text", "message"), [(" \n", "no pupils"), ("Sam\nSam", r"Ada \| 2")])
def test_unclear_typed_names_say_what_to_type(text, message):
    with pytest.raises(BadRequestError, match=message):
        typed_roster(text)
