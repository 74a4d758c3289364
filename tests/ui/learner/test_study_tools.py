import csv
import random
from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QListWidget,
    QScrollArea,
    QWidget,
)

from desktop_elo.ui.theme import theme
from tests.studying import DAY, practise
from tests.ui.driving import (
    answer,
    choose_file,
    choose_menu,
    click,
    front,
    press,
    settle,
    tab_to,
    type_text,
    words,
)


def test_an_exam_hides_the_chance_and_chart_and_resumes_after_a_restart(window, launch, bank):
    press(window, "Ctrl+2", "Return")
    answer(window)
    press(window, "Right", "2", "0", "Right", "F")
    answer(window, right=False)
    press(window, "Ctrl+1", "Ctrl+4")
    assert "Question 3 of 20" in words(window)
    assert "chance" not in words(window)
    assert "Wrong" not in words(window)
    assert not window.study.desk.chart.isVisible()
    window.close()
    window = launch(bank)
    assert "Question 3 of 20  ⚑" in words(window)
    assert len(window.study.page.area.view.ticked) == 1
    press(window, "Ctrl+Return")
    assert "Not answered: 18 questions. Flagged: 1." in words(window)
    press(window, "Return")
    assert "5%: 1 of 20 right" in words(window)
    assert "Predicted before you began" in words(window)
    assert window.practice.answer_count == 2
    press(window, "Ctrl+3", "Ctrl+2")
    click(window, "Another exam")
    assert "4 Mar: 5%, 1 of 20 right" in words(window)


def test_the_welcome_screen_shows_an_unfinished_exam_to_its_learner_alone(window):
    press(window, "Ctrl+2", "Return", "Ctrl+W")
    assert "Mock exam under way" in words(window)
    assert "Mock exam under way" in window.page.recent[0].accessibleName()
    click(window, "Someone else")
    type_text(window, "Grace")
    press(window, "Return")
    assert "under way" not in words(window)
    click(window, "Ada")
    assert "under way" in words(window)
    press(window, "Return", "Ctrl+Return", "Return", "Ctrl+W")
    assert (window.study, "under way" in words(window)) == (None, False)


def test_an_exam_submits_itself_when_the_time_is_up(window, clock):
    press(window, "Ctrl+2")
    click(window, "Time limit")
    window.study.page.minutes.setValue(1)
    click(window, "Start the exam")
    answer(window)
    press(window, "Ctrl+Return")
    clock.now += 61
    window.study.page.tick()
    settle()
    assert "1 of 20 right" in words(window)
    assert "The time ran out" in words(window)


def test_scrolling_the_plan_leaves_the_goal_alone(window):
    press(window, "Ctrl+3")
    place = window.study.page.exam_date.mapTo(window, QPoint(30, 10))
    QTest.wheelEvent(window.windowHandle(), place, QPoint(0, -120))
    settle()
    assert window.practice.goal is None


def test_a_goal_that_is_passed_reads_as_reached(window):
    window.practice.set_goal(per_day=2)
    practise(window.practice, 3)
    press(window, "Ctrl+3")
    assert "Today’s goal is reached, with 3 answers." in words(window)


def test_a_concept_is_ticked_by_a_click_anywhere_on_its_row(window):
    press(window, "Ctrl+Shift+C")
    listing = front(window).findChild(QListWidget)
    for row, across in (0, 200), (1, 14), (2, 200), (2, 14):
        place = QPoint(across, listing.visualItemRect(listing.item(row)).center().y())
        QTest.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, pos=place)
    click(window, "Practise")
    assert set(window.practice.chosen_concepts) == set(list(window.practice.mastery())[:2])


def test_the_verdict_on_predictions_counts_answers_too_few_for_a_dot(window):
    practise(window.practice, 23)
    press(window, "Ctrl+4", "Right", "Right", "Right")
    assert sum(dot.answers for dot in window.study.page.views[3].timeline.predictions()) < 23
    assert "Over 23 answers" in words(window)


def test_the_history_is_searched_and_shows_the_question_as_it_was_answered(window):
    asked = window.study.desk.page.card
    answer(window, right=False)
    practise(window.practice, 6)
    press(window, "Ctrl+4", "Right", "Right", "Tab")
    type_text(window, asked.text)
    review = window.study.page.views[2].review
    assert review.table.rows[-1].answer.question == asked.question_id
    click(window, "Wrong only")
    assert [own.option for own in review.view.buttons] == list(asked.options)
    assert "Your answer: wrong" in words(window)


@pytest.mark.parametrize("tab", [0, 1, 3])
def test_a_chart_is_saved_as_a_picture(window, tmp_path, tab):
    practise(window.practice, 12)
    press(window, "Ctrl+4", *["Right"] * tab)
    click(window, "Save as a picture")
    choose_file(window, tmp_path / "chart.png")
    picture = QImage(tmp_path / "chart.png")
    inks = {
        picture.pixelColor(x, y).name()
        for x in range(0, picture.width(), 5)
        for y in range(0, picture.height(), 5)
    }
    assert theme().colours.accent in inks


def test_a_fresh_start_is_confirmed_and_can_be_taken_back(window):
    answer(window)
    choose_menu(window, "Afresh")
    press(window, "Return")
    assert window.practice.answer_count == 1
    choose_menu(window, "Afresh")
    click(window, "Start afresh")
    assert window.practice.answer_count == 0
    choose_menu(window, "Bring Back")
    assert (window.practice.answer_count, window.study.desk.page.is_open) == (1, True)


def faults_on_screen(window):
    """Controls without a name, and anything that is cut off at the side."""
    top, faults = front(window), []
    for widget in filter(QWidget.isVisible, top.findChildren(QWidget)):
        is_part = widget.parentWidget().focusProxy() is widget or widget.objectName().startswith(
            "qt_"
        )
        if widget.focusPolicy().value & 1 and not (is_part or widget.focusProxy()):
            name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            faults += [] if name else [f"unnamed {widget}"]
        if isinstance(widget, QScrollArea) and widget.horizontalScrollBar().maximum():
            faults.append(f"too wide: {widget.widget().findChildren(QWidget)[:3]}")
        is_own = not isinstance(widget.parentWidget(), QAbstractScrollArea)
        if isinstance(widget, QAbstractButton) and widget.text() and is_own:
            needed = widget.fontMetrics().horizontalAdvance(widget.text())
            faults += [f"clipped {widget.text()}"] * (needed > widget.width())
    return faults + [f"grown to {window.size()}"] * (window.size().toTuple() != (1024, 600))


@pytest.mark.parametrize("larger", [0, 5])
def test_every_screen_fits_1024_by_600_and_names_its_controls(window, larger):
    press(window, *["Ctrl++"] * larger)
    assert theme().scale == (2 if larger else 1)
    empty = ["Ctrl+3", "Ctrl+4", "Ctrl+1"]
    practice = ["0", "Ctrl+Y", "Escape", "Ctrl+5", "Ctrl+Shift+C", "Escape", "Ctrl+.", "Ctrl+3"]
    progress = ["Ctrl+4", "Right", "Right", "Right", "F1", "Escape"]
    exam = ["Ctrl+2", "Return", "1", "Ctrl+Return", "Return", "Ctrl+W"]
    for key in *empty, *practice, *progress, *exam:
        press(window, key)
        assert (key, faults_on_screen(window)) == (key, [])
    assert window.study is None


def test_three_weeks_from_a_spreadsheet_to_a_mock_exam_by_keyboard_alone(launch, clock, tmp_path):
    sheet, rng = tmp_path / "revision.csv", random.Random(4)
    with sheet.open("w", newline="") as file:
        rows = [
            [f"What is {n} × 7?", n * 7, n * 7 + 1, n * 7 - 3, n * 8, "A", f"Table {n % 16}"]
            for n in range(10, 810)
        ]
        csv.writer(file).writerows([["question", "A", "B", "C", "D", "answer", "concepts"], *rows])
    window = launch()
    type_text(window, "Ada")
    press(window, "Ctrl+O")
    choose_file(window, sheet)
    press(window, "Return", "Ctrl+3", "Down", "Down")
    assert window.practice.goal.exam_date == window.practice.today().day + timedelta(21)
    assert "55 questions a day" in words(window)
    assert "not calibrated" in words(window)
    for day in range(21):
        if day % 7 == 6:
            window.close()
            window = launch()
            press(window, "Return")
        press(window, "Ctrl+1")
        for _ in range(window.practice.today().goal):
            assert window.study.page is window.study.desk
            clock.now += 20
            answer(window, right=rng.random() < 0.75 + day / 100, wait=False)
            press(window, "Return", wait=False)
        settle()
        assert "Today’s goal is reached" in words(window)
        clock.now += DAY - 20 * window.practice.today().done
    press(window, "Ctrl+3")
    assert "Your exam is today" in words(window)
    assert window.study.page.plan.unseen < 10
    assert sum(own.mastered for own in window.practice.mastery().values()) >= 12
    before = window.practice.answer_count
    press(window, "Ctrl+2")
    tab_to(window, window.study.page.length)
    type_text(window, "30")
    tab_to(window, "Start the exam")
    press(window, "Return")
    for number in range(30):
        answer(window, right=number >= 3, wait=False)
        press(window, "Return", wait=False)
    press(window, "Return")
    assert "90%: 27 of 30 right" in words(window)
    assert window.practice.answer_count == before + 30
    press(window, "Ctrl+4", "Right")
    assert "on 21 of the last 21 days" in words(window)
