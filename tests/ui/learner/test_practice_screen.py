import sqlite3

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_elo.ui.learner.verdict import Verdict
from desktop_elo.ui.theme import theme
from tests.studying import make_bank, question
from tests.ui.driving import (
    answer,
    choose_menu,
    click,
    front,
    has_dialog,
    press,
    settle,
    tab_to,
    type_text,
    words,
)


def page_of(window):
    return window.study.desk.page


def option(window, right=True):
    return next(own for own in page_of(window).view.buttons if own.option.correct == right)


@pytest.fixture
def ticking(launch, tmp_path):
    questions = [question(n, right=(0, 2), kind="multiple", hint="Two.") for n in range(5)]
    return launch(make_bank(tmp_path / "m.elobank", questions), "Ada")


def test_a_question_comes_with_its_concept_chance_and_reason(window):
    concept = page_of(window).card.concepts[0]
    assert page_of(window).heading.chips[0].text() == concept
    assert "a guess gets 25%" in words(window)
    assert f"You have not practised {concept} yet" in words(window)
    assert window.header.learner.text() == "Ada"


def test_a_click_answers_and_the_feedback_says_so_in_words(window):
    asked = page_of(window).card
    click(window, option(window, right=False))
    for text in "Wrong", "Your answer: wrong", "The right answer", asked.question.explanation:
        assert text in words(window)
    assert [bar.name for bar in window.study.desk.chart.bars if bar.before] == [*asked.concepts]
    click(window, "Next")
    assert page_of(window).is_open
    assert page_of(window).card.question_id != asked.question_id


def test_the_keys_answer_skip_and_go_on(window):
    first = page_of(window).card
    press(window, "S")
    assert (page_of(window).card == first, window.practice.answer_count) == (False, 0)
    press(window, "0")
    assert "Not known yet" in words(window)
    press(window, "1", "Space", "Return", "9")
    assert (page_of(window).is_open, window.practice.answer_count) == (True, 1)
    press(window, "Down", "Down", "Return")
    assert page_of(window).feedback.chosen == (page_of(window).card.options[1].id,)


def test_several_options_are_ticked_and_then_submitted(ticking):
    press(ticking, "Return", "1", "1", "H")
    assert page_of(ticking).is_open
    assert not page_of(ticking).submit.isEnabled()
    assert "Two." in words(ticking)
    answer(ticking)
    assert "Right, with a hint" in words(ticking)


@pytest.mark.parametrize("key", [Qt.Key.Key_1, Qt.Key.Key_0, Qt.Key.Key_Return, Qt.Key.Key_Space])
def test_a_held_key_does_one_thing(window, key):
    def hold():
        for _ in range(5):
            repeat = QKeyEvent(
                QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, True
            )
            QApplication.sendEvent(QApplication.focusWidget(), repeat)

    text = chr(key) if key < 128 else "\r"
    press(window, "2")
    hold()
    assert page_of(window).feedback
    press(window, "Return")
    hold()
    assert (page_of(window).is_open, window.practice.answer_count) == (True, 1)


def test_a_double_click_anywhere_never_answers_the_next_question(ticking):
    def double_click(widget):
        place = widget.mapTo(ticking, widget.rect().center())
        QTest.mouseDClick(front(ticking).windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        settle()

    page = page_of(ticking)
    press(ticking, "1")
    double_click(page.submit)
    assert page.feedback
    double_click(page.verdict.next)
    assert page.is_open
    double_click(page.dont_know)
    assert (bool(page.feedback), ticking.practice.answer_count) == (True, 2)


def test_more_than_nine_options_answer_to_their_letters(launch, tmp_path):
    window = launch(make_bank(tmp_path / "l.elobank", [question(1, options=20)]), "Ada")
    press(window, "S")
    assert page_of(window).feedback.chosen == (page_of(window).card.options[18].id,)


def test_clicking_a_bar_practises_its_concept(window):
    plot = window.study.desk.chart.plot
    place = next(QPoint(50, y) for y in range(plot.height()) if plot.row_at(QPoint(50, y)) == 2)
    QTest.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=place)
    for _ in range(5):
        answer(window, wait=False)
        press(window, "Return")
    assert window.practice.mastery()["Angles"].answers == 5
    assert window.study.desk.mode.text() == "Angles"


def test_concepts_are_chosen_by_keyboard(window):
    press(window, "Ctrl+Shift+C", "Return")
    assert "Tick at least one" in words(window)
    type_text(window, "frac")
    tab_to(window, "Tick all shown")
    press(window, "Space")
    tab_to(window, "Practise")
    press(window, "Return")
    assert window.practice.chosen_concepts == ("Fractions",)


def test_a_mode_that_runs_out_says_so_and_offers_the_way_back(window):
    answer(window, right=False)
    press(window, "Ctrl+Shift+M")
    answer(window)
    press(window, "Return")
    assert "No mistakes left" in words(window)
    press(window, "Return")
    assert (window.practice.mode, page_of(window).is_open) == ("recommended", True)


def test_a_bookmark_and_a_report_are_kept(window, tmp_path):
    asked = page_of(window).card.question_id
    press(window, "Ctrl+D")
    choose_menu(window, "Report This Question")
    press(window, "Down", "Tab")
    type_text(window, "Which sum?")
    press(window, "Return")
    (note,) = [r for r in window.practice.journal.read() if r.type == "note"]
    assert (note.question, note.problem, note.text) == (asked, "unclear", "Which sum?")
    assert window.practice.bookmarks() == [asked]


def test_why_gives_the_numbers_as_they_were_when_it_was_asked(window):
    chance = f"{page_of(window).card.probability:.0%}"
    answer(window)
    press(window, "Ctrl+Y")
    assert f"a guess still gets 25%, which makes {chance}" in words(window)
    assert "not practised yet" in words(window)


def test_the_chance_can_be_hidden_for_good(window, launch, bank):
    choose_menu(window, "Show the Predicted Chance")
    assert "Your chance" not in words(window)
    window.close()
    assert "Your chance" not in words(launch(bank))


def test_a_save_that_fails_shows_no_feedback_and_can_be_tried_again(window):
    store = window.practice.learners.store.database
    with store.reading() as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout = 0")
    other = sqlite3.connect(store.path)
    other.execute("BEGIN EXCLUSIVE")
    press(window, "1")
    assert "another program is using it" in words(window)
    assert page_of(window).is_open
    other.close()
    press(window, "Return", "1")
    assert (has_dialog(), window.practice.answer_count) == (False, 1)


def test_reaching_the_goal_sums_up_after_the_feedback_has_been_read(window):
    window.practice.set_goal(per_day=2)
    for right in True, False:
        answer(window, right=right)
        assert "Today’s goal is reached" not in words(window)
        press(window, "Return")
    for text in "Today’s goal is reached", "1 of 2 right", "1 mistake to read again":
        assert text in words(window)
    press(window, "Return")
    answer(window)
    press(window, "Return")
    assert page_of(window).is_open


def test_the_verdicts_mark_grows_with_the_text(window):
    answer(window)
    verdict = window.findChild(Verdict)
    before = verdict.title.x()
    theme().apply(scale=2.0)
    settle()
    assert verdict.title.x() > before
