import json
import sqlite3
import sys
import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMainWindow, QToolButton

from desktop_elo import open_practice
from desktop_elo.classroom.class_folders import make_folder
from desktop_elo.domain.roster import Enrolled
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import editing
from desktop_elo.ui.shell.crashes import LOG_NAME, report_crashes
from desktop_elo.ui.theme import theme
from tests.studying import make_bank, practise
from tests.ui.driving import (
    answer,
    choose_file,
    choose_menu,
    click,
    drop,
    front,
    press,
    type_text,
    words,
)


def progress_of(name, bank, folder, answers=4):
    with open_practice(bank, name, folder / f"laptop of {name}") as practice:
        practise(practice, answers)
        practice.export_progress(folder / f"{name}.eloprogress")
    return folder / f"{name}.eloprogress"


def test_a_name_and_a_click_lead_to_the_first_question(launch):
    window = launch()
    type_text(window, "Ada")
    click(window, "Relational databases")
    assert window.study.desk.page.is_open
    assert (window.practice.profile.name, len(window.practice.mastery())) == ("Ada", 17)


def test_a_dropped_bank_asks_for_a_name_and_is_offered_again_next_time(launch, bank):
    window = launch()
    drop(window, bank)
    press(window, "Return")
    assert "needs a name" in words(window)
    type_text(window, "<b>Ada & co")
    press(window, "Return")
    answer(window)
    before = window.practice.mastery()
    window.close()
    window = launch()
    assert "✓ <b>Ada & co" in words(window)
    press(window, "Return")
    assert window.practice.mastery() == before


def test_learners_take_turns_and_can_be_renamed(window):
    answer(window)
    choose_menu(window, "New Learner")
    type_text(window, "Grace")
    press(window, "Return")
    assert (window.header.learner.text(), window.practice.answer_count) == ("Grace", 0)
    choose_menu(window, "Rename")
    type_text(window, "ada")
    press(window, "Return")
    assert "already a learner called" in words(window)
    press(window, "Return")
    choose_menu(window, "Ada")
    choose_menu(window, "Rename")
    type_text(window, "Ada L.")
    press(window, "Return")
    assert (window.header.learner.text(), window.practice.answer_count) == ("Ada L.", 1)


def test_a_new_learner_never_gets_the_last_ones_question_if_the_bank_has_gone(window, bank):
    bank.unlink()
    choose_menu(window, "New Learner")
    type_text(window, "Grace")
    press(window, "Return")
    assert "does not exist" in words(window)
    press(window, "Return")
    assert (window.study, window.header.learner.text()) == (None, "Grace")


def test_editing_a_question_keeps_the_mode_and_the_round(window):
    answer(window, right=False)
    press(window, "Ctrl+Shift+M", "F2")
    editor = window.findChild(QMainWindow)
    type_text(editor, "Mended: ")
    assert not window.close()
    click(editor, "Save")
    assert "Mended: " in window.study.desk.page.card.text
    assert (window.practice.mode, window.practice.round.answers) == ("mistakes", 1)


def test_a_pupils_round_does_not_follow_to_another_learner_on_the_same_bank(launch, bank, tmp_path):
    launch(bank, "Ada").close()
    window = launch(
        make_folder(bank, [Enrolled("Ben")], tmp_path / "class", "9B").folder.path, "Ben"
    )
    answer(window, right=False)
    drop(window, bank)
    assert (window.practice.profile.name, window.practice.round.answers) == ("Ada", 0)


def test_deleting_a_learner_offers_an_export_that_brings_them_back(launch, bank, tmp_path):
    window = launch(bank, "Hypatia")
    answer(window)
    (kept := tmp_path / "kept").mkdir()
    choose_menu(window, "Delete")
    click(window, "Export first")
    choose_file(window, kept)
    click(window, "Delete")
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    assert [path for path in files if b"Hypatia" in path.read_bytes()] == []
    drop(window, *kept.iterdir())
    assert (window.practice.profile.name, window.practice.answer_count) == ("Hypatia", 1)


def test_progress_is_exported_and_imported_from_the_file_menu(window, launch, bank, tmp_path):
    answer(window)
    press(window, "Ctrl+E")
    choose_file(window, tmp_path / "mine.eloprogress")
    assert "Saved “mine.eloprogress”, with 1 answer" in words(window)
    other = launch(bank, "Ada", "other computer")
    answer(other)
    for message in "Imported 1 answer", "were here already":
        press(other, "Ctrl+I")
        choose_file(other, tmp_path / "mine.eloprogress")
        if "same person" in words(other):
            press(other, "Return")
        assert message in words(other)
        assert other.practice.answer_count == 2


@pytest.mark.parametrize(
    ("choice", "name", "answers"),
    [("Keep apart", "Ada", 0), ("Practise as", "Grace", 4), ("Join", "Ada", 4)],
)
def test_someone_elses_file_is_joined_only_when_asked(
    window, bank, tmp_path, choice, name, answers
):
    drop(window, progress_of("Grace", bank, tmp_path))
    click(window, choice)
    assert (window.practice.profile.name, window.practice.answer_count) == (name, answers)
    if choice == "Join":
        assert len(window.profiles.known) == 1
        choose_menu(window, "Undo the Last Join")
        assert window.practice.answer_count == 0
    assert len(window.profiles.known) == 2


def newer(path):
    with sqlite3.connect(make_bank(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    connection.close()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("Dear diary"), "not a Desktop Elo question bank"),
        (lambda path: path.write_bytes(make_bank(path).read_bytes()[:9000]), "damaged"),
        (newer, "newer Desktop Elo"),
    ],
)
def test_a_bad_file_is_explained_and_costs_nothing(window, launch, tmp_path, make, cause):
    make(bad := tmp_path / "bad.elobank")
    drop(window, bad)
    assert cause in words(window)
    press(window, "Return", "1")
    assert window.practice.answer_count == 1
    started = launch(bad, "Ada")
    assert cause in words(started)
    press(started, "Return")
    assert "Sample banks" in words(started)


def test_a_recent_bank_that_has_gone_can_be_taken_off_the_list(window, bank):
    press(window, "Ctrl+W")
    bank.unlink()
    click(window, "Arithmetic")
    click(window, "Remove from the list")
    assert "Arithmetic" not in words(window)


def test_news_of_a_revision_is_told_once_and_the_class_average_is_charted(window, launch, bank):
    answer(window)
    window.close()
    with Bank.open(bank, "write") as writable, editing(writable) as edit:
        edit.info = replace(edit.info, news="One key was fixed.", class_average={"Sums": 0.7})
    window = launch(bank)
    assert "One key was fixed." in words(window)
    assert window.study.desk.chart.bars[0].average == 0.7
    window.close()
    assert "One key was fixed." not in words(launch(bank))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "\0\0",
        json.dumps({"scale": 7, "scheme": "pink", "recent": [[1], 2], "geometry": "é"}),
    ],
)
def test_damaged_settings_are_only_reset(launch, bank, tmp_path, text):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.json").write_text(text)
    assert launch(bank, "Ada").study.desk.page.is_open
    assert theme().scale == 1


@pytest.mark.parametrize("opening", ["Ctrl+L", "Ctrl+Shift+E"])
def test_the_keys_for_text_size_and_quitting_work_in_the_other_windows(window, opening):
    press(window, opening)
    other = window.findChild(QMainWindow)
    press(other, "Ctrl+=")
    assert theme().scale > 1
    press(other, "Ctrl+0")
    assert theme().scale == 1
    press(other, "Ctrl+Q")
    assert not window.isVisible()


def test_the_file_choosers_arrows_take_the_colour_of_text(window):
    press(window, "Ctrl+O")
    up = front(window).findChild(QToolButton, "toParentButton")
    assert (up.text(), up.icon().isNull()) == ("↑", True)


def test_an_unexpected_error_is_logged_and_shown_and_practice_goes_on(
    window, tmp_path, monkeypatch
):
    for module in sys, threading:
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    report_crashes(tmp_path / "data")
    answer(window)
    window.study.desk.page.moving_on.connect(lambda: 1 / 0)
    press(window, "Return")
    assert "Something went wrong" in words(window)
    assert "ZeroDivisionError" in (tmp_path / "data" / LOG_NAME).read_text()
    press(window, "Return", "1")
    assert window.practice.answer_count == 2
