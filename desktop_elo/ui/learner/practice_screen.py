"""The practice screen: the question on the left; the mode, the day and the chart on the right."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QProgressBar, QWidget

from desktop_elo.domain.wording import counted, shortened
from desktop_elo.practice.practice import Practice
from desktop_elo.ui.dialogs import reported
from desktop_elo.ui.layouts import column, panel, row
from desktop_elo.ui.learner.practice_page import PracticePage
from desktop_elo.ui.widgets import Elided, button, literal

if TYPE_CHECKING:
    from desktop_elo.ui.mastery_chart.panel import MasteryChart

MODES = {
    "recommended": "Recommended",
    "concepts": "Chosen concepts",
    "mistakes": "Mistakes",
    "bookmarks": "Bookmarks",
    "unseen": "Unseen questions",
}
_LONGEST_MODE = 22


class PracticeScreen(QWidget):
    finished = Signal()
    """The learner has stopped, or has just reached the day's goal."""
    changed = Signal()
    mode_set = Signal()
    noticed = Signal(str)

    def __init__(self, parent: QWidget, practice: Practice) -> None:
        super().__init__(parent)
        self.practice = practice
        self.page, self._chart_place = PracticePage(self, practice), column(margin=(8, 6))
        self.mode = button(MODES["recommended"])
        self.mode.setProperty("menu", True)
        self.mode.setMenu(modes := QMenu(self))
        modes.aboutToShow.connect(partial(self._fill_modes, modes))
        self.today, self._goal = Elided(role="muted"), QProgressBar(textVisible=False)
        self._goal.setAccessibleName("Today’s goal")
        self._goal.hide()
        finish = button("Finish", self.finished.emit, "quiet")
        finish.setToolTip("Stop for now, and see what moved")
        top = row(
            self.mode, column(None, self.today, self._goal, None, spacing=3), finish, spacing=12
        )
        top.setStretch(1, 1)
        side = column(top, panel(self._chart_place, "card"), spacing=10)
        side.setStretch(1, 1)
        self.side = panel(side)
        layout = row(self.page, self.side, spacing=16, margin=(18, 12))
        for place, (part, share) in enumerate([(self.page, 56), (self.side, 44)]):
            part.setMinimumWidth(200)  # So that the two keep their shares whatever they hold.
            layout.setStretch(place, share)
        self.setLayout(layout)
        self._is_goal_due = self._goal_is_open = False
        self.page.settled.connect(self.refresh)
        self.page.moving_on.connect(self._move_on)
        self.page.mode_chosen.connect(self.set_mode)
        self.page.heading.concept_chosen.connect(self._practise_concept)
        self.page.heading.why.clicked.connect(self.explain)
        self.page.heading.bookmark.clicked.connect(self.toggle_bookmark)
        self.page.heading.report.clicked.connect(self.report)

    @cached_property
    def chart(self) -> "MasteryChart":
        """Made just after the first question shows, which it would otherwise delay."""
        from desktop_elo.ui.mastery_chart.panel import MasteryChart

        chart = MasteryChart()
        chart.chosen.connect(self._practise_concept)
        self._chart_place.addWidget(chart)
        chart.show()
        return chart

    def _fill_modes(self, menu: QMenu) -> None:
        menu.clear()
        counts = {"mistakes": len(self.practice.mistakes())}
        counts["bookmarks"] = len(self.practice.bookmarks())
        for mode, name in MODES.items():
            text = f"{name} ({counts[mode]:,})" if mode in counts else name
            action = menu.addAction(f"{text}…" if mode == "concepts" else text)
            action.setCheckable(True)
            action.setChecked(mode == self.practice.mode)
            action.triggered.connect(partial(self.choose_mode, mode))

    def choose_mode(self, mode: str) -> None:
        """Asks for the concepts first, if the mode needs them."""
        if mode == "concepts":
            from desktop_elo.ui.learner.concept_picker import pick_concepts

            pick_concepts(self, self.practice, partial(self.set_mode, mode))
        else:
            self.set_mode(mode)

    def _practise_concept(self, name: str) -> None:
        self.set_mode("concepts", [name])

    def set_mode(self, mode: str, concepts: list[str] | None = None) -> None:
        self.practice.set_mode(mode, concepts or ())
        self.practice.card = None  # Leaving a question for another mode is not a skip.
        self.page.next_question()
        self.mode_set.emit()

    def _move_on(self) -> None:
        self._show_day()
        if self._is_goal_due:
            self.finished.emit()
        else:
            self.page.next_question()

    def summed_up(self) -> None:
        self._show_day()
        self._is_goal_due = False
        if self.page.feedback:
            self.page.stop()

    def refresh(self) -> None:
        practice, card = self.practice, self.page.card
        concepts, name = practice.chosen_concepts, MODES[practice.mode]
        if concepts:
            name = concepts[0] if len(concepts) == 1 else counted(len(concepts), "concept")
        self.mode.setAccessibleName(f"Mode: {name}")
        self.mode.setText(literal(shortened(name, _LONGEST_MODE)))
        self._show_day()
        self.chart.show_mastery(
            practice.mastery(),
            target=practice.info.target,
            class_average=practice.info.class_average,
            changes=self.page.last_changes,
            current=card.concepts if card else (),
        )
        self.changed.emit()

    def _show_day(self) -> None:
        today = self.practice.today()
        self._is_goal_due |= self._goal_is_open and today.is_reached and bool(self.page.feedback)
        self._goal_is_open = today.goal is not None and not today.is_reached
        self._goal.setVisible(today.goal is not None)
        if today.goal is None:
            self.today.setText(f"{counted(today.done, 'answer')} today")
        else:
            self.today.setText(f"{today.done:,} of {today.goal:,} today{' ✓' * today.is_reached}")
            self._goal.setMaximum(today.goal)
            self._goal.setValue(min(today.done, today.goal))

    def toggle_bookmark(self) -> None:
        if card := self.page.card:
            with reported(self):
                marked = not self.practice.is_bookmarked(card.question_id)
                self.practice.bookmark(card.question_id, marked)
                self.page.heading.show_bookmark(marked)

    def explain(self) -> None:
        from desktop_elo.ui.learner.why_dialog import explain_choice

        if self.page.card:
            explain_choice(self, self.practice, self.page.card, self.page.feedback)

    def report(self) -> None:
        from desktop_elo.ui.learner.report_dialog import report_question

        if self.page.card:
            dialog = report_question(self, self.practice, self.page.card.question_id)
            dialog.accepted.connect(lambda: self.noticed.emit("Your report has been saved."))
