import sqlite3
from contextlib import closing

import pytest

from desktop_elo import BadFileError, open_practice
from tests.studying import make_bank


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


SPOILT = {
    "does not exist": lambda path: path.unlink(),
    "is empty": lambda path: path.write_bytes(b""),
    "is damaged": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "not a Desktop Elo question bank, or": lambda path: path.write_bytes(b"PK" * 400),
    "a database, but not": lambda path: sql(path, "PRAGMA application_id = 7"),
    "newer Desktop Elo": lambda path: sql(path, "PRAGMA user_version = 99"),
}


@pytest.mark.parametrize("message", SPOILT)
def test_a_bank_that_cannot_be_used_is_named_and_nothing_is_written(tmp_path, message):
    bank = make_bank(tmp_path / "maths.elobank")
    SPOILT[message](bank)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(BadFileError, match=message) as error:
        open_practice(bank, "Ada", tmp_path / "data")
    assert "maths.elobank" in str(error.value)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_question_file_is_sent_to_the_importer(tmp_path):
    (tmp_path / "quiz.csv").write_text("question,A,B,answer\n1+1?,2,3,A\n")
    with pytest.raises(BadFileError, match=r'desktop-elo import "quiz\.csv" -o "quiz\.elobank"'):
        open_practice(tmp_path / "quiz.csv", "Ada", tmp_path / "data")


def test_a_progress_file_is_recognised_whatever_it_is_called(tmp_path):
    with open_practice(make_bank(tmp_path / "b.elobank"), "Ada", tmp_path / "data") as practice:
        practice.export_progress(tmp_path / "renamed.elobank")
    with pytest.raises(BadFileError, match="a progress file, not a bank"):
        open_practice(tmp_path / "renamed.elobank", "Ada", tmp_path / "data")


def test_a_path_that_the_system_refuses_gets_a_message(tmp_path):
    with pytest.raises(BadFileError, match=r"could not be read|does not exist"):
        open_practice(tmp_path / ("x" * 300), "Ada", tmp_path / "data")


def test_an_ordinary_folder_is_not_a_class_folder(tmp_path):
    with pytest.raises(BadFileError, match="not a class folder"):
        open_practice(tmp_path, "Ada", tmp_path / "data")
