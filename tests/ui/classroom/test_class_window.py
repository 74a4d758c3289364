import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QApplication, QHeaderView, QScrollBar, QWidget
from shiboken6 import isValid

from desktop_elo.authoring.library import samples
from desktop_elo.classroom.class_folders import make_folder
from desktop_elo.classroom.fixing import plan_fix
from desktop_elo.domain.roster import Enrolled
from desktop_elo.storage.bank import Bank
from desktop_elo.ui.classroom.charts import heat
from desktop_elo.ui.colours import AA_CONTRAST, DARK, LIGHT, contrast
from desktop_elo.ui.theme import theme
from tests.lab import eventually, needs_leases
from tests.studying import make_bank, practise, question
from tests.teaching import Course, tally
from tests.ui.driving import (
    choose_file,
    click,
    drop,
    front,
    press,
    settle,
    tab_to,
    type_text,
    words,
)

PAGES = "Overview", "Heat map", "Learners", "Questions", "Activity", "To check"


def menu(window, text):
    menus = [action.menu() for action in window.menuBar().actions()]
    menus += [action.menu() for each in menus for action in each.actions() if action.menu()]
    actions = (action for each in menus for action in each.actions())
    next(action for action in actions if text in action.text().replace("&", "")).trigger()
    settle()


def test_dropped_files_make_a_class_that_is_there_next_time(teach, course):
    window = teach(course.bank)
    assert "Drop your learners’ files here" in words(window)
    (course.inbox / "<b>essay.txt").write_text("words")
    drop(window, course.hand_in("Ada"), course.inbox)
    assert "Read 1 file. 1 could not be read" in words(window)
    press(window, "Ctrl+6")
    assert "“<b>essay.txt”" in words(window)
    click(window, "Dismiss")
    assert "Nothing to check" in words(window)
    assert teach(course.bank, course.hand_in("Ben")) is window
    window.close()
    assert "2 learners · 4 answers" in words(teach(course.bank))


def test_a_wrong_key_is_found_fixed_and_published_by_keyboard_alone(teach, course):
    window = teach(course.bank, course.simulate())
    assert "simulated learners" in words(window)
    tab_to(window, "1 suspect key")
    press(window, "Return")
    assert "the key is C, not A" in words(window)
    tab_to(window, "Fix the key")
    press(window, "Return")
    assert [box.isChecked() for box in front(window).boxes] == [False, False, True, False]
    assert len(front(window).table.rows) > 10
    press(window, "Return")
    assert window.session.results.suspects == []
    press(window, "Ctrl+P")
    assert "it predicts better" in words(window)
    press(window, "Return")
    choose_file(window, new := course.root / "new.elobank")
    assert "Revision 3 is published" in words(window)
    assert not window.message.text()
    with Bank.open(new) as bank:
        assert bank.content_hash() == window.session.results.syllabus.content_hash
        assert bank.info().news.startswith("The key of 1 question was corrected")


def test_an_empty_class_offers_a_copy_of_the_bank_to_hand_out(teach, course):
    window = teach(course.bank)
    click(window, "Save a copy to hand out…")
    choose_file(window, copy := course.root / "for them.elobank")
    with Bank.open(copy) as bank:
        assert bank.content_hash() == window.session.results.syllabus.content_hash


def test_the_demo_starts_at_its_wrong_key_whatever_the_last_class_showed(teach, course):
    window = teach(course.bank, course.hand_in("Ada"))
    press(window, "Ctrl+4")
    window.page.search.setText("nothing has this")
    menu(window, "Try a Demo Class")
    assert "Suspect key. The answers are" in words(window)


def test_the_heat_map_rounds_as_the_learners_own_chart_does(teach, course):
    window = teach(course.bank, course.hand_in("Ada"))
    press(window, "Ctrl+2")
    cells = window.page.grid.cells
    cells.levels[:] = window.session.results.syllabus.info.target - 0.001
    assert "79% after" in cells.index(0, 0).data()


def test_a_learners_note_shows_with_its_question(teach, course):
    with course.practice("Ada") as practice:
        practice.report("q5", "unclear", "<i>Which</i> angle?")
        window = teach(course.bank, course.export(practice))
    click(window, "1 reported question")
    assert "Ada finds it unclear: <i>Which</i> angle?" in words(window)
    assert "Too few answers" in words(window)
    assert "The line is the fitted chance" not in words(window)


def test_the_heat_map_sorts_by_a_concept_and_opens_a_learner(teach, course):
    for name, picks in ("Ada", "AA"), ("Ben", "AB"), ("Cy", "A"):
        course.hand_in(name, picks)
    window = teach(course.bank, course.inbox)
    press(window, "Ctrl+2")
    grid = window.page.grid
    for expected in ["Ben", "Ada", "Cy"], ["Ada", "Ben", "Cy"]:
        grid.horizontalHeader().sectionClicked.emit(grid.cells.titles.index("Fractions"))
        assert [learner.name for learner in grid.cells.learners] == expected
    assert grid.cells.index(2, 2).data() == "Cy, Fractions: not practised yet"
    tab_to(window, grid)
    press(window, "Down", "Return")
    view = window.page.view
    assert [bar.mastery.answers for bar in view.chart.bars] == [1, 1, 0]
    view.tabs.setCurrentWidget(view.history)
    newest = [view.history.model().index(0, column).data() for column in range(3)]
    assert (view.learner.name, newest) == ("Ben", ["Question 1?", "B", "✗ Wrong"])


def test_two_profiles_are_joined_from_their_notice_and_parted_again(teach, course):
    window = teach(course.bank, *(course.hand_in(name) for name in ("Ann", "Sam", "Sam")))
    press(window, "Ctrl+6")
    click(window, "Join…")
    press(window, "Return")
    assert tally(window.session.results) == {"Ann": (2, 1), "Sam": (4, 2)}
    click(window, "Undo")
    assert len(window.session.results.learners) == 3


def test_a_learner_can_be_left_out_and_brought_back(teach, course):
    window = teach(course.bank, course.hand_in("Ada"), course.hand_in("Ben", "A"))
    press(window, "Ctrl+3")
    click(window, "Leave out")
    results = window.session.results
    assert (tally(results), results.stats.attempts.sum()) == ({"Ben": (1, 1)}, 1)
    menu(window, "Bring Back")
    assert list(tally(window.session.results)) == ["Ada", "Ben"]


def test_a_roster_and_a_report_with_pseudonyms(teach, course):
    (roster := course.root / "roster.csv").write_text("name\nAda\nBen\n")
    window = teach(course.bank, course.hand_in("Ada"))
    menu(window, "Roster")
    choose_file(window, roster)
    click(window, "1 missing")
    assert [learner.name for learner in window.page.table.rows] == ["Ben"]
    press(window, "Ctrl+E")
    tab_to(window, "Use pseudonyms")
    press(window, "Space", "Return")
    choose_file(window, course.inbox)
    assert "The report is ready" in words(window)
    (table,) = course.inbox.glob("My class report with pseudonyms*/learners.csv")
    assert table.read_text(encoding="utf-8").splitlines()[1].startswith("Learner ")


def test_classes_are_kept_apart_and_one_can_be_deleted(teach, course):
    window = teach(course.bank, course.hand_in("Ada"))
    press(window, "Ctrl+N")
    type_text(window, "Evening & night")
    press(window, "Return")
    drop(window, course.hand_in("Ben"))
    assert list(tally(window.session.results)) == ["Ben"]
    menu(window, "My class")
    menu(window, "Delete")
    click(window, "Delete")
    assert (window.session.results.info.name, len(window.does.kept)) == ("Evening & night", 1)


def test_fixing_a_samples_key_changes_only_the_classs_copy(teach, tmp_path):
    bank = make_bank(tmp_path / "sample.elobank", id=samples()[0].id)
    before, session = bank.read_bytes(), teach(bank).session
    session.prepare_to_edit(session.classroom)
    session.classroom.fix_key(plan_fix(session.results, 0, 0b10))
    assert (bank.read_bytes(), session.classroom.results().syllabus.info.revision) == (before, 2)


def test_a_file_that_is_no_bank_is_explained_and_opens_no_class(teach, course):
    assert not isValid(teach(course.hand_in("Ada")))
    assert "not a Desktop Elo question bank" in words(None)


def test_a_lesson_is_followed_live_with_a_move_and_a_new_revision(teach, lab, qtbot):
    window = teach(lab.bank, lab.path)
    session = window.session
    assert (session.results.info.name, len(session.results.missing)) == ("9B", 3)
    with lab.sign_in("Ada") as practice:
        practise(practice, 3)
        qtbot.waitUntil(lambda: session.results.answers == 3, timeout=60_000)
        lab.revise(description="Now with more angles")
        menu(window, "Without Calibrating")
        click(window, "Publish to the class folder")
        click(window, "OK")
        practise(practice, 1)
    assert lab.folder.revisions()[-1].number == 2
    qtbot.waitUntil(lambda: session.results.answers == 4, timeout=60_000)
    press(window, "Ctrl+3")
    window.page.view.tabs.setCurrentIndex(2)
    click(window, "Move to another learner")
    press(window, "Return")
    assert "Choose a learner from the list" in words(window)
    type_text(window, "cy")
    press(window, "Return")
    qtbot.waitUntil(lambda: bool(lab.folder.corrections()), timeout=60_000)
    assert lab.lesson("Cy", 0) == 4
    shutil.rmtree(lab.path)
    qtbot.waitUntil(lambda: "cannot be reached" in window.live.text.text(), timeout=60_000)
    assert tally(session.results)["Cy"] == (4, 4)
    menu(window, "Without Calibrating")
    assert "will not get this" in words(window)


def test_a_first_class_takes_its_folders_name_and_offers_its_roster_again(teach, lab):
    window = teach(lab.bank)
    drop(window, lab.path)
    assert [kept.info.name for kept in window.does.kept] == ["9B"]
    menu(window, "Make a Class Folder")
    assert (front(window).name.text(), front(window).pupils.toPlainText()) == ("9B", "Ada\nBen\nCy")


def test_a_class_folder_is_not_mixed_with_handed_in_files_without_asking(teach, course):
    window = teach(course.bank, course.hand_in("Ada"))
    share = course.root / "share"
    for title, asked in ("9C", "Is this another class?"), ("9D", "Are these one class?"):
        make_folder(course.bank, [Enrolled(f"Pupil of {title}")], share / title)
        drop(window, share)
        assert asked in words(window)
        press(window, "Escape")
    assert window.session.results.missing == []


def test_the_folder_of_another_roster_is_not_merged_without_asking(teach, lab):
    other = make_folder(lab.bank, [Enrolled("Xan")], lab.root / "9C").folder
    window = teach(lab.bank, lab.path)
    drop(window, shutil.copytree(lab.path, lab.root / "stick"))
    assert len(window.live.followers) == 2
    drop(window, other.path)
    click(window, "Open as its own class")
    results = window.session.results
    assert (results.info.name, [one.name for one in results.missing]) == ("9C", ["Xan"])


@needs_leases
def test_the_window_opens_works_and_closes_while_its_folder_hangs(teach, lab):
    lab.lesson("Ada", 2)
    first = teach(lab.bank, lab.path)
    eventually(lambda: first.live.followers[0].state() == "live")
    first.close()
    settle()
    with lab.hanging():
        window = teach(lab.bank)
        press(window, "Ctrl+3")
        assert (window.page.view.learner.answers, window.live.text.text()) == (
            2,
            "Looking for “9B”…",
        )
        assert window.close()


def test_at_double_text_size_every_page_fits_and_every_control_has_a_name(teach, course):
    (course.inbox / "bad").write_text("?")
    window = teach(course.bank, course.hand_in("Ada " * 24, "ABCD" * 9), course.inbox)
    theme().apply("dark", 2.0)
    for title in PAGES:
        window.go(title)
        settle()
        assert window.size().toTuple() == (1024, 600)
        for widget in window.page.findChildren(QWidget):
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                text = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert (
                    text or widget.accessibleName() or isinstance(widget, QHeaderView | QScrollBar)
                )
                assert widget.mapTo(window, widget.rect().topRight()).x() < 1024
    press(window, "Ctrl+4")
    tab_to(window, window.page.table)
    press(window, "Return")
    assert (window.page.detail.isVisible(), window.page.table.isVisible()) == (True, False)
    press(window, "Return")
    assert QApplication.focusWidget() is window.page.table


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_figures_can_be_read_on_every_colour_of_the_heat_map(colours):
    ratios = [contrast(QColor(colours.text), heat(level / 20, colours)) for level in range(21)]
    assert min(ratios) >= AA_CONTRAST


def test_a_learners_chart_that_does_not_fit_can_be_scrolled(teach, tmp_path):
    course = Course(tmp_path, [question(number, f"Concept {number}") for number in range(15)])
    window = teach(course.bank, course.hand_in("Ada", "AB" * 7))
    press(window, "Ctrl+3")
    bars = window.page.view.chart.findChildren(QScrollBar)
    assert [bar.width() > 0 for bar in bars if bar.isVisible()] == [True]
