import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QWidget
from shiboken6 import isValid

from desktop_elo.authoring.library import own_banks
from desktop_elo.storage.bank import Bank
from desktop_elo.ui.authoring.editor_window import open_editor
from desktop_elo.ui.authoring.export_dialog import export_bank
from tests.authoring.banks import CAPITAL, DESERT, OCEAN, PNG, RIVER, ROWS, SUM, write_sheet
from tests.ui.authoring.choosing import choose, click_row, rows_of
from tests.ui.driving import choose_file, click, front, has_dialog, press, settle, type_text, words


@pytest.fixture
def window(home, course):
    """The editor, on the question about the river."""
    asked = course.find(RIVER)
    window = open_editor(home, course.bank, data_dir=course.folder, question_id=asked.id)
    window.resize(1024, 600)
    settle()
    return front(window)


def listed(window):
    return [text for (text,) in rows_of(window.listing.table)]


def test_a_first_question_is_written_and_practised_by_keyboard_alone(home, tmp_path):
    window, heard = open_editor(home, None, data_dir=tmp_path), []
    window.changed.connect(heard.append)
    window.practise.connect(heard.append)
    settle()
    type_text(window, "Is it?")
    press(window, "Tab", "Tab", "Y", "Tab", "Tab", "Tab", "N", wait=False)
    press(window, "Ctrl+S")
    assert "no option is marked as right" in words(window)
    press(window, "Shift+Tab", "Space", wait=False)
    press(window, "Ctrl+S")
    (line,) = window.editor.index.lines.values()
    options = window.editor.entry(line.id).question.options
    assert [(o.text, o.correct) for o in options] == [("y", False), ("n", True)]
    press(window, "F5")
    assert heard == own_banks(tmp_path) * 2


def test_the_editor_can_be_closed_while_it_reads_the_bank(window, course):
    window.load(course.bank)
    assert window.close()
    settle()
    assert not isValid(window)


def test_enter_goes_on_to_the_next_option_and_shift_enter_breaks_a_line(window):
    options = window.pane.form.options
    before = [option.text for option in options.options]
    options.rows[-2].text.setFocus()
    press(window, "Return", "Return", "Return", "A", "Shift+Return", "B", wait=False)
    assert [option.text for option in options.options] == [*before, "a\nb"]
    window.pane.discard()


def test_a_key_is_fixed_with_one_tick_and_undone_with_one_click(window, course):
    nile = course.pick(RIVER, "Nile")
    window.pane.form.options.rows[1].right.click()
    settle()
    assert [b.option.correct for b in window.pane.preview.view.buttons] == [False, True, False]
    assert window.pane.meaning.correction.isChecked()
    click(window, "Save")
    assert course.grade(nile) is False
    click(window, "Undo")
    assert course.grade(nile) is True
    assert window.pane.form.options.rows[0].right.isChecked()


def test_the_author_can_call_an_edit_a_change_of_meaning(window, course):
    nile = course.pick(RIVER, "Nile")
    window.pane.form.options.rows[1].right.click()
    settle()
    window.pane.meaning.new_meaning.click()
    press(window, "Ctrl+S")
    assert course.grade(nile) is True


def test_unsaved_changes_are_never_lost_without_asking(window, course):
    type_text(window, "Say: ")
    click_row(window.listing.table, 0)
    click(window, "Keep editing")
    assert window.listing.current == course.find(RIVER).id
    press(window, "Ctrl+F")
    type_text(window, "Atacama")
    assert (listed(window), window.pane.is_dirty) == ([DESERT.stem], True)
    press(window, "Ctrl+W")
    press(window, "Return")
    assert not isValid(window)
    assert f"Say: {RIVER.stem}" in course.stems()


def test_discarding_goes_on_to_the_question_that_was_clicked(window, course):
    type_text(window, "x")
    click_row(window.listing.table, 2)
    click(window, "Discard")
    assert (window.pane.original.stem, window.listing.table.row) == (SUM.stem, 2)
    assert course.stems() == [row.stem for row in ROWS]


def test_looking_at_a_question_changes_none_of_its_characters(home, course):
    odd = OCEAN.but(stem="A\u00a0b\u2028c\td <b>", concepts="x")
    course.load([*ROWS, odd])
    window = open_editor(home, course.bank, data_dir=course.folder, question_id=course.find(odd).id)
    settle()
    assert window.pane.form.question == course.find(odd)


def test_options_are_moved_removed_and_added_with_their_ids(window, course):
    nile, congo, _ = course.find(RIVER).options
    options = window.pane.form.options
    options.rows[0].down.trigger()
    options.rows[2].remove.trigger()
    click(window, options.add)
    type_text(window, "Po")
    press(window, "Ctrl+S")
    assert course.find(RIVER).options[:2] == (congo, nile)
    assert course.find(RIVER).options[2].text == "Po"


def test_a_pasted_image_is_shown_below_and_saved_and_the_text_looks_as_before(window, course):
    window.pane.form.stem.setPlainText("2*3*4")
    press(window, "End", wait=False)
    QGuiApplication.clipboard().setImage(QImage.fromData(PNG))
    press(window, "Ctrl+V", "Ctrl+S")
    QGuiApplication.clipboard().clear()
    (name,) = window.pane.form.images
    assert course.questions()[1].stem == f"2\\*3\\*4\n\n![](image:{name})"
    assert QImage.fromData(window.editor.image(name)).width() == 1
    assert window.pane.preview.view.stem.document.image("shown:0")


def test_many_questions_are_tagged_retired_and_restored_at_once(window, course):
    click_row(window.listing.table, 3, Qt.KeyboardModifier.ShiftModifier)
    press(window, "Ctrl+T")
    type_text(window, "Hot")
    click(window, "Tag")
    choose(window.listing.concept, "Hot (3)")
    window.listing.table.setFocus()
    press(window, "Ctrl+A", "Delete")
    assert course.stems() == listed(window) == [CAPITAL.stem]
    choose(window.listing.view, "Retired")
    press(window, "Ctrl+A")
    click(window, "Restore")
    assert len(course.stems()) == 4


def test_a_duplicate_is_saved_as_another_question_and_the_check_finds_it(window, course):
    press(window, "Ctrl+D", "Ctrl+S", "F7")
    assert rows_of(window.checks.table)[0] == ("Duplicate question", RIVER.stem)
    click_row(window.checks.table, 0)
    click(window, "next")
    window.commands["retire"].trigger()
    settle()
    assert [entry.retired for entry in course.entries()] == [False] * 4 + [True]
    assert rows_of(window.checks.table)[0][0] == "Few questions"


def test_concepts_are_merged_and_settings_changed(window, course):
    press(window, "Ctrl+R")
    dialog = front(window)
    click_row(dialog.table, 1, Qt.KeyboardModifier.ControlModifier)
    dialog.name.setText("Land")
    click(window, "Merge 2 concepts")
    assert rows_of(dialog.table)[0] == ("Land", "2")
    press(window, "Escape", "Ctrl+,", "Delete", "Return")
    assert "needs a title" in words(window)
    type_text(window, "<b>Atlas")
    press(window, "Return")
    assert window.heading.text() == window.editor.info.title == "<b>Atlas"


def test_questions_imported_here_or_elsewhere_appear_in_the_list(home, window, course):
    press(window, "Ctrl+I")
    choose_file(window, write_sheet(course.folder / "more.csv", [OCEAN]))
    press(window, "Return")
    assert listed(window)[-1] == OCEAN.stem
    front(home)
    course.load(ROWS[1:])
    front(window)
    settle()
    assert CAPITAL.stem not in listed(window)


def test_a_save_that_fails_keeps_what_was_typed(window, course):
    type_text(window, "x")
    course.bank.unlink()
    press(window, "Ctrl+S")
    assert "does not exist" in words(window)
    press(window, "Return")
    assert window.pane.form.question.stem == f"x{RIVER.stem}"


def test_a_damaged_bank_is_refused_and_leaves_no_editor(home, course):
    course.bank.write_bytes(b"ruined" * 50)
    window = open_editor(home, course.bank, data_dir=course.folder)
    settle()
    assert "not a Desktop Elo question bank" in words(home)
    assert not isValid(window)


def test_tab_reaches_every_control_and_each_has_a_name(window):
    controls = {
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    } - {window.tabs}
    reached = set()
    for _ in range(len(controls) + 2):
        press(window, "Tab", wait=False)
        reached.add(QApplication.focusWidget())
    assert controls <= reached
    assert all(
        w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in controls
    )


def test_export_saves_the_bank_itself_to_hand_out_but_over_no_other_file(home, course):
    (other := course.folder / "other.elobank").write_text("precious")
    for path, told in (course.folder / "copy.elobank", "Hand out"), (other, "Choose another name"):
        dialog = export_bank(home, course.bank)
        dialog.formats[".elobank"].click()
        settle()
        assert "The whole bank" in words(home)
        click(home, dialog.go)
        front(home).setOption(QFileDialog.Option.DontConfirmOverwrite)
        choose_file(home, path)
        assert told in words(home)
        press(home, "Return")
    with Bank.open(course.bank) as own, Bank.open(course.folder / "copy.elobank") as copy:
        assert (copy.info(), copy.questions()) == (own.info(), own.questions())
    assert other.read_text() == "precious"


def test_export_tells_beforehand_and_afterwards_what_the_format_cannot_hold(home, window, course):
    window.pane.form.hint.setPlainText("Egypt")
    press(window, "Ctrl+S", "Ctrl+W")
    dialog = export_bank(home, course.bank)
    settle()
    assert "4 questions. This format holds them in full." in words(home)
    dialog.formats[".gift"].click()
    settle()
    assert "no hints (1 question)" in words(home)
    click(home, dialog.go)
    choose_file(home, course.folder / "out.gift")
    assert "no hints (1 question)" in words(home)
    press(home, "Return")
    assert not has_dialog()
    assert "Cairo" in (course.folder / "out.gift").read_text(encoding="utf-8")
