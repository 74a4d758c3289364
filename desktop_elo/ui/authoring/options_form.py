"""The options of the question that is being edited."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QWidget

from desktop_elo.domain.question import MAX_OPTIONS, MIN_OPTIONS, Option
from desktop_elo.ui.authoring.fields import TextField
from desktop_elo.ui.layouts import column, panel, row
from desktop_elo.ui.widgets import button, is_enter, label


class _OptionField(TextField):
    entered = Signal()
    """Enter ends the option. Shift+Enter breaks its line."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if is_enter(event) and not is_shifted and "```" not in self.text:  # Code has many lines.
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class OptionRow(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.id = ""
        self.right = QCheckBox()
        self.right.setAccessibleName(f"Option {number} is right")
        self.right.setToolTip("Tick if this option is right")
        self.text = _OptionField(f"Option {number}", f"Option {number}")
        self.feedback = TextField(f"Feedback on option {number}", "Shown if this is picked")
        self._feedback_box = panel(row(label("Feedback", "small", wrap=False), self.feedback))
        self._pin_note = label("Keeps its place when the options are shuffled", "small")
        self.more = button("•••", role="quiet")
        self.more.setAccessibleName(f"More for option {number}")
        self.menu = QMenu(self)
        self.menu.addAction("Give &Feedback", self._give_feedback)
        self.pinned = self.menu.addAction("&Keep Its Place")
        self.pinned.setCheckable(True)
        self.pinned.toggled.connect(self._pin_note.setVisible)
        self.menu.addSeparator()
        self.up, self.down, self.remove = map(
            self.menu.addAction, ("Move &Up", "Move &Down", "&Remove")
        )
        self.more.clicked.connect(self._open_menu)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        grid.addWidget(self.right, 0, 0, Qt.AlignmentFlag.AlignVCenter)
        grid.addWidget(self.text, 0, 1)
        grid.addWidget(self.more, 0, 2)
        grid.addWidget(self._feedback_box, 1, 1)
        grid.addWidget(self._pin_note, 2, 1)
        self._pin_note.hide()

    def _open_menu(self) -> None:
        self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _give_feedback(self) -> None:
        self._feedback_box.show()
        self.feedback.setFocus()

    @property
    def option(self) -> Option:
        is_right, is_pinned = self.right.isChecked(), self.pinned.isChecked()
        return Option(self.text.text, is_right, self.feedback.text, is_pinned, self.id)

    def show_option(self, option: Option) -> None:
        self.id = option.id
        self.right.setChecked(option.correct)
        self.text.show_text(option.text)
        self.feedback.show_text(option.feedback)
        self._feedback_box.setVisible(bool(option.feedback))
        self.pinned.setChecked(option.pinned)


class OptionsForm(QWidget):
    edited = Signal()
    field_made = Signal(object)
    """A new TextField."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[OptionRow] = []
        self.only_one = True
        """Whether ticking an option unticks the others."""
        self._made: list[OptionRow] = []
        self._column = column(spacing=5)
        self.add = button("Add an option", self._add, "quiet")
        self.setLayout(column(self._column, row(self.add, None), spacing=2))

    @property
    def options(self) -> list[Option]:
        """Blank ones too."""
        return [one.option for one in self.rows]

    def show_options(self, options: Sequence[Option]) -> None:
        while len(self._made) < len(options):
            self._make_row()
        self.rows = self._made[: len(options)]
        for number, one in enumerate(self._made):
            one.setVisible(number < len(options))
        for number, (one, option) in enumerate(zip(self.rows, options, strict=True)):
            one.show_option(option)
            one.up.setEnabled(number > 0)
            one.down.setEnabled(number + 1 < len(options))
            one.remove.setEnabled(len(options) > MIN_OPTIONS)
        self.add.setEnabled(len(options) < MAX_OPTIONS)

    def _make_row(self) -> None:
        number = len(self._made)
        made = OptionRow(number + 1)
        self._made.append(made)
        self._column.addWidget(made)
        made.right.clicked.connect(partial(self._ticked, number))
        made.text.entered.connect(partial(self._go_on, number))
        made.pinned.triggered.connect(self.edited)
        made.up.triggered.connect(partial(self._move, number, -1))
        made.down.triggered.connect(partial(self._move, number, 1))
        made.remove.triggered.connect(partial(self._remove, number))
        before = self.add.previousInFocusChain()
        if number:
            before = self._made[number - 1].more
        else:
            while before and before.focusPolicy() == Qt.FocusPolicy.NoFocus:
                before = before.previousInFocusChain()
        for widget in made.right, made.text, made.feedback, made.more, self.add:
            if before:
                self.setTabOrder(before, widget)
            before = widget
        for field in made.text, made.feedback:
            self.field_made.emit(field)

    def keep_one_tick(self, kept: int | None = None) -> None:
        """The one given, or else the first."""
        ticked = [n for n, one in enumerate(self.rows) if one.right.isChecked()]
        for number in ticked:
            self.rows[number].right.setChecked(number == (ticked[0] if kept is None else kept))

    def _ticked(self, number: int, checked: bool = False) -> None:
        if self.only_one and self.rows[number].right.isChecked():
            self.keep_one_tick(number)
        self.edited.emit()

    def _rearrange(self, options: Sequence[Option], focus: int) -> None:
        self.show_options(options)
        self.rows[min(focus, len(options) - 1)].text.setFocus()
        self.edited.emit()

    def _add(self) -> None:
        self._rearrange([*self.options, Option("")], len(self.rows))

    def _go_on(self, number: int) -> None:
        if number + 1 < len(self.rows):
            self.rows[number + 1].text.setFocus()
        elif self.rows[number].text.text and self.add.isEnabled():
            self._add()

    def _move(self, number: int, step: int, checked: bool = False) -> None:
        options = self.options
        options.insert(number + step, options.pop(number))
        self._rearrange(options, number + step)

    def _remove(self, number: int, checked: bool = False) -> None:
        self._rearrange([o for n, o in enumerate(self.options) if n != number], number)
