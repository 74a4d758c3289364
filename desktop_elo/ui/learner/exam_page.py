"""Sitting a mock exam: no feedback, no chance and no chart until it is submitted."""

import math
from contextlib import suppress

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView, QListWidget, QWidget

from desktop_elo.domain.errors import EloError
from desktop_elo.domain.wording import counted
from desktop_elo.practice.exam import Exam
from desktop_elo.storage.bank import Bank
from desktop_elo.ui.dialogs import Dialog, ask, reported
from desktop_elo.ui.layouts import Flow, column, panel, row
from desktop_elo.ui.learner.question_area import QuestionArea, digit_of
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import announce, button, is_enter, label

_SAVE_EVERY = 10
_MAP_FROM, _CELL = 760, 72


class ExamPage(QWidget):
    submitted = Signal(object)
    discarded = Signal()

    def __init__(self, exam: Exam, bank: Bank) -> None:
        super().__init__()
        self.exam, self._bank, self._ticks = exam, bank, 0
        self.area = QuestionArea()
        self.area.view.picked.connect(self._picked)
        self.title, self.clock = (
            label(role="heading", wrap=False),
            label(role="heading", wrap=False),
        )
        self.map = QListWidget()
        self.map.setFlow(QListView.Flow.LeftToRight)
        self.map.setWrapping(True)
        self.map.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.map.setUniformItemSizes(True)
        self.map.setAccessibleName("Questions of the exam")
        self.map.setResizeMode(QListView.ResizeMode.Adjust)
        self.map.addItems([""] * len(exam.items))
        self.map.currentRowChanged.connect(self.go_to)
        self.map.itemClicked.connect(lambda: self.setFocus())
        self._count = label(role="muted")
        self.previous = button("‹ Back", lambda: self.go_to(exam.place - 1))
        self.next = button("Next ›", self._next, "primary")
        self.flag = button("Flag", self._toggle_flag, "quiet")
        self.flag.setToolTip("Mark this question to come back to. Key: F")
        self.submit = button("Submit…", self.ask_to_submit)
        discard = button("Discard…", self._ask_to_discard, "quiet")
        moves = row(Flow(self.previous, self.next, self.flag), Flow(discard, self.submit))
        moves.setStretch(0, 1)
        main = column(row(self.title, None, self.clock), self.area, moves, spacing=10)
        main.setStretch(1, 1)
        self._legend = label("● answered   ⚑ flagged", "small")
        self._side = panel(column(self._count, self.map, self._legend))
        layout = row(main, self._side, spacing=20, margin=(18, 12))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self.tick)
        self._timer.start()
        self._show()

    def _mark(self, place: int) -> None:
        item, entry = self.exam.items[place], self.map.item(place)
        entry.setText(f"{'●' if item.chosen else '○'} {place + 1}{' ⚑' * item.flagged}")
        entry.setSizeHint(QSize(theme().px(_CELL), theme().px(34)))
        state = ("answered" if item.chosen else "not answered") + ", flagged" * item.flagged
        entry.setData(Qt.ItemDataRole.AccessibleTextRole, f"Question {place + 1}, {state}")

    def go_to(self, place: int) -> None:
        if 0 <= place < len(self.exam.items) and place != self.exam.place:
            with reported(self):
                self.exam.go_to(place)
            self._show()

    def _show(self) -> None:
        question, options = self.exam.question(self.exam.place)
        if not self.map.hasFocus():
            self.setFocus()
        self.area.show_question(question, self._bank.image, options, ticking=True)
        self.map.setCurrentRow(self.exam.place)
        self.previous.setEnabled(self.exam.place > 0)
        self.next.setText("Finish…" if self.exam.place == len(self.exam.items) - 1 else "Next ›")
        self._show_state()
        self._show_clock()

    def _show_state(self) -> None:
        items, place = self.exam.items, self.exam.place
        self.area.view.tick(items[place].chosen)
        for number in range(len(items)):
            self._mark(number)
        self.title.setText(f"Question {place + 1} of {len(items)}{'  ⚑' * items[place].flagged}")
        self.flag.setText("Unflag" if items[place].flagged else "Flag")
        self._count.setText(f"{sum(bool(item.chosen) for item in items)} of {len(items)} answered")

    def _show_clock(self) -> None:
        left = self.exam.seconds_left()
        minutes, seconds = divmod(math.ceil(self.exam.seconds_used() if left is None else left), 60)
        self.clock.setText(f"{minutes}:{seconds:02}{'' if left is None else ' left'}")

    def tick(self) -> None:
        self._show_clock()
        self._ticks += 1
        if self.exam.seconds_left() == 0:
            for dialog in self.findChildren(Dialog):
                dialog.reject()
            self._submit()
        elif self._ticks % _SAVE_EVERY == 0:
            with suppress(EloError):  # Only the time used is at stake; a choice would say so.
                self.exam.save()

    def stop(self) -> None:
        self._timer.stop()
        with suppress(EloError):
            self.exam.save()

    def _picked(self, option: str) -> None:
        ticked = self.area.view.ticked
        if self.area.view.question.kind == "single":
            ticked = [option]
        self._choose(ticked)

    def _choose(self, chosen: list[str]) -> None:
        with reported(self, "Your choice was not saved"):
            self.exam.choose(self.exam.place, chosen)
        self._show_state()
        numbers = [str(n) for n, own in enumerate(self.area.view.buttons, 1) if own.isChecked()]
        announce(self, f"Chosen: {', '.join(numbers) or 'nothing'}")

    def _toggle_flag(self) -> None:
        with reported(self):
            self.exam.flag(self.exam.place, not self.exam.items[self.exam.place].flagged)
        self._show_state()

    def _next(self) -> None:
        if self.exam.place == len(self.exam.items) - 1:
            self.ask_to_submit()
        else:
            self.go_to(self.exam.place + 1)

    def ask_to_submit(self) -> None:
        blank = sum(not item.chosen for item in self.exam.items)
        flagged = sum(item.flagged for item in self.exam.items)
        lines = [f"Not answered: {counted(blank, 'question')}." if blank else "All are answered."]
        lines += [f"Flagged: {flagged}."] * bool(flagged)
        lines.append("After this you cannot change your choices.")
        ask(self, "Submit the exam?", " ".join(lines), {"Submit": self._submit}, cancel="Go back")

    def _submit(self) -> None:
        self._timer.stop()
        with reported(self, "The exam was not submitted"):
            self.submitted.emit(self.exam.submit())
            return
        if self.exam.seconds_left() != 0:
            self._timer.start()

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            self.exam.discard()
            self._timer.stop()
            self.discarded.emit()

        text = "Your choices are thrown away, and none of them counts."
        ask(self, "Discard this exam?", text, {"Discard": discard}, danger=True)

    def resizeEvent(self, event: QEvent) -> None:
        is_wide = self.width() >= theme().px(_MAP_FROM)
        self._side.setFixedWidth(theme().px(_CELL) * (3 if is_wide else 1) + 34)
        for words in self._count, self._legend:
            words.setVisible(is_wide)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.area.take_key(event, is_open=True) or event.isAutoRepeat():
            return
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.go_to(self.exam.place + (1 if key == Qt.Key.Key_Right else -1))
        elif is_enter(event):
            self._next()
        elif digit_of(event) == 0 or key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._choose([])
        elif event.text().upper() == "F":
            self._toggle_flag()
        else:
            event.ignore()
