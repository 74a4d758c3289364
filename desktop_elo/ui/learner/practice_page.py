"""Asking one question after another: the left side of the practice screen."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from desktop_elo.markup import prepare
from desktop_elo.practice.cards import Card, Change, Feedback
from desktop_elo.practice.practice import Practice
from desktop_elo.ui.dialogs import reported
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.layouts import Flow, column, laid_out_once, panel, row
from desktop_elo.ui.learner.card_heading import CardHeading
from desktop_elo.ui.learner.question_area import QuestionArea, digit_of
from desktop_elo.ui.learner.verdict import Verdict
from desktop_elo.ui.widgets import announce, button, is_enter, label

_AFTER_PAINT_MS = 25
_RUN_OUT = {
    "mistakes": ("No mistakes left", "Every question that you missed has been put right."),
    "bookmarks": ("No bookmarks yet", "Bookmark a question while you practise, and it shows here."),
    "unseen": ("Nothing unseen", "You have answered every question of this bank at least once."),
}


class PracticePage(QWidget):
    settled = Signal()
    """Just after a question or its feedback has been painted. Slower views follow on this."""
    moving_on = Signal()
    """The learner has read the feedback."""
    mode_chosen = Signal(str)

    def __init__(self, parent: QWidget, practice: Practice) -> None:
        super().__init__(parent)
        self._practice = practice
        self._pages = QStackedLayout(self)
        self._pages.addWidget(asking := QWidget())
        self.card: Card | None = None
        self.feedback: Feedback | None = None
        self.last_changes: dict[str, Change] = {}
        self.heading, self.area, self.verdict = CardHeading(), QuestionArea(), Verdict()
        self.view = self.area.view
        self.view.picked.connect(self._picked)
        self.dont_know = button("I don’t know", lambda: self._answer([]))
        self.skip = button("Skip", self.next_question, "quiet")
        self.hint = button("Hint", self.show_hint, "quiet")
        self.submit = button("Submit", self._submit, "primary")
        self.verdict.next.clicked.connect(self.moving_on)
        for widget, key in (self.dont_know, "0"), (self.skip, "S"), (self.hint, "H"):
            widget.setToolTip(f"Key: {key}")
        choices = row(Flow(self.dont_know, self.skip, self.hint), self.submit)
        choices.setStretch(0, 1)
        # The two share one place, so that an answer does not resize the question above them.
        self._footer = QStackedLayout()
        self._footer.addWidget(panel(column(None, choices, None, spacing=0)))
        self._footer.addWidget(self.verdict)
        self.area.put_above(self.heading)
        # In a panel of its own, because a stack repaints all of its parent when it turns.
        layout = column(self.area, panel(self._footer), spacing=8)
        layout.setStretch(0, 1)
        asking.setLayout(layout)
        self._run_out: QWidget | None = None
        self._settling = QTimer(self, singleShot=True, interval=_AFTER_PAINT_MS)
        self._settling.timeout.connect(self._settle)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Question")

    @property
    def is_open(self) -> bool:
        """Whether a question waits for its answer."""
        return self.card is not None and self.feedback is None

    def carry_on(self) -> None:
        """On coming back from another page: the same question if there is one."""
        if self.card is None:
            self.next_question()
        else:
            self._settling.start()

    def next_question(self) -> None:
        self.show_card(self._practice.next_question())

    def show_card(self, card: Card | None) -> None:
        self.card, self.feedback = card, None
        self.setFocus()
        self._settling.start()
        if card is None:
            self._show_run_out()
            return
        self._pages.setCurrentIndex(0)
        with laid_out_once(self):
            self._fill(card)

    def _fill(self, card: Card) -> None:
        self.heading.show_card(card)
        self.heading.show_bookmark(self._practice.is_bookmarked(card.question_id))
        self.area.show_question(card.question, self._practice.bank.image, card.options)
        self.verdict.clear()
        self.hint.setVisible(bool(card.question.hint))
        self.hint.setEnabled(True)
        self.submit.setVisible(card.kind == "multiple")
        self.submit.setEnabled(False)
        self._footer.setCurrentIndex(0)

    def _show_run_out(self) -> None:
        title, text = _RUN_OUT.get(self._practice.mode, ("Nothing to ask", "Choose another mode."))
        back = button(
            "Back to recommended", lambda: self.mode_chosen.emit("recommended"), "primary"
        )
        words = label(title, "title"), label(text, "muted")
        for line in words:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if self._run_out:
            self._run_out.deleteLater()
        self._run_out = panel(column(None, *words, row(None, back, None), None, spacing=14))
        self._pages.addWidget(self._run_out)
        self._pages.setCurrentWidget(self._run_out)
        back.setFocus()
        announce(self, f"{title}. {text}")

    def show_hint(self) -> None:
        if self.is_open and self._practice.hint():
            self.setFocus()
            self.hint.setEnabled(False)
            self.area.show_hint()

    def _picked(self, option: str) -> None:
        if self.view.question.kind == "single":
            self._answer([option])
        else:
            self.submit.setEnabled(bool(self.view.ticked))

    def _submit(self) -> None:
        if self.view.ticked:
            self._answer(self.view.ticked)

    def _answer(self, chosen: list[str]) -> None:
        if not self.is_open:
            return
        with reported(self, "Your answer was not saved"):
            self.feedback = self._practice.answer(chosen)
        if self.feedback is None:
            return
        self.last_changes = self.feedback.changes
        self.setFocus()
        with laid_out_once(self):
            self.area.reveal(chosen)
            self._footer.setCurrentIndex(1)
            self.verdict.show_feedback(self.feedback, self._practice.info.target)
        announce(self, f"{self.verdict.accessibleName()} {self.view.spoken_key()}")
        self._settling.start()

    def stop(self) -> None:
        """Drops the question, for an exam or before the practice closes."""
        self._settling.stop()
        self.card = self.feedback = None
        self.last_changes = {}

    def _settle(self) -> None:
        """Uses the time in which the learner reads to get the next step ready."""
        coming = self._practice.upcoming() if self.feedback else None
        if self.card and (work := prepare(coming or self.view.question)):
            Job(self, None, lambda _: work())
        elif self.is_open:
            self.view.get_ready()
        self.settled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.card is None:
            event.ignore()
        elif self.area.take_key(event, is_open=self.is_open) or event.isAutoRepeat():
            return
        elif self.feedback and (is_enter(event) or event.key() == Qt.Key.Key_Space):
            self.moving_on.emit()
        elif self.is_open and is_enter(event):
            self._submit()
        elif self.is_open and digit_of(event) == 0:
            self._answer([])
        elif self.is_open and event.text().upper() == "S":
            self.next_question()
        elif event.text().upper() == "H":
            self.show_hint()
        else:
            event.ignore()
