"""Everything that a learner can do with one open bank, and the tabs that move between it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from desktop_elo.practice.practice import Practice
from desktop_elo.ui.layouts import NARROW, column, panel, row
from desktop_elo.ui.learner.practice_screen import PracticeScreen
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import button, take_focus

if TYPE_CHECKING:
    from desktop_elo.practice.exam import Exam, Result
    from desktop_elo.ui.learner.exam_page import ExamPage

TABS = "Practise", "Mastery", "Mock exam", "Plan", "Progress"
_WHEN_NARROW = {"Mock exam": "Exam"}


class Study(QWidget):
    """Its other pages are imported, and made anew, each time that they are shown."""

    leaving = Signal()
    changed = Signal()

    def __init__(self, parent: QWidget, practice: Practice, *, leave: str) -> None:
        # Parents come first here, as Qt restyles every widget in whatever is given a new one.
        super().__init__(parent)
        self.practice, self._leave = practice, leave
        self.desk = PracticeScreen(self, practice)
        self.page: QWidget = self.desk
        self.tab = "Practise"
        self.exam: Exam | None = None
        self._exam_page: ExamPage | None = None
        self._result: Result | None = None
        self.tabs = {name: button(name, partial(self.show_tab, name), "tab") for name in TABS}
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self.tab_bar = panel(row(*self.tabs.values(), spacing=0))
        self._pages = column(self.desk)
        self.setLayout(self._pages)
        self.desk.finished.connect(self.finish)
        self.desk.changed.connect(self.changed)
        self.desk.mode_set.connect(partial(self._show, "Practise", self.desk))
        theme().changed.connect(self._fit)

    def begin(self, question_id: str | None = None) -> None:
        if exam := self.practice.resume_exam():
            self._sit(exam)
            return
        if question_id in self.practice.catalogue.question_numbers:
            self.desk.page.show_card(self.practice.ask(question_id or ""))
        self.show_tab("Practise")

    def stop(self) -> None:
        self.desk.page.stop()
        if self._exam_page:
            self._exam_page.stop()

    def show_tab(self, name: str) -> None:
        if self.exam or (name == self.tab == "Mock exam"):
            self._show(self.tab, self.page)
        elif name == "Mock exam" and self._result:
            self._review(self._result)
        elif name == "Mock exam":
            self._set_up_exam()
        elif name == "Plan":
            from desktop_elo.ui.learner.plan_page import PlanPage

            self._show(name, plan := PlanPage(self.practice))
            plan.mode_chosen.connect(self.desk.set_mode)
        elif name == "Progress":
            from desktop_elo.ui.progress.page import ProgressPage

            self._show(name, ProgressPage(self.practice))
        else:
            self._show(name, self.desk)
            self.desk.page.carry_on()

    def focus_chart(self) -> None:
        self.show_tab("Mastery")
        self.desk.refresh()
        take_focus(self.desk.chart)

    def _show(self, tab: str, page: QWidget) -> None:
        old, self.tab, self.page = self.page, tab, page
        if page is not old:
            self.setFocus()  # Or hiding the old page would pass the focus to some other control.
            old.hide()
            if old is not self.desk:
                old.deleteLater()
            if page is not self.desk:
                self._pages.addWidget(page)
            page.show()
        self._fit()
        take_focus(self.desk.page if page is self.desk else page)
        self.changed.emit()

    def _fit(self) -> None:
        is_narrow = self.width() < theme().px(NARROW)
        if self.tab == "Mastery" and not is_narrow:
            self.tab = "Practise"
        self.desk.page.setVisible(self.tab != "Mastery")
        self.desk.side.setVisible(self.tab == "Mastery" or not is_narrow)
        self.tabs["Mastery"].setVisible(is_narrow)
        for name, tab in self.tabs.items():
            tab.setText(_WHEN_NARROW.get(name, name) if is_narrow else name)
            tab.setChecked(name == self.tab)
            tab.setEnabled(self.exam is None or name == self.tab)

    def resizeEvent(self, event: QEvent) -> None:
        self._fit()

    def finish(self) -> None:
        """Shows the summary of the round or, with nothing to sum up, leaves."""
        if self.exam or not self.practice.round.answers:
            self.leaving.emit()
            return
        from desktop_elo.ui.learner.summary_page import SummaryPage

        self.desk.summed_up()
        summary = SummaryPage(self.practice, self.practice.summary(), leave=self._leave)
        summary.going_on.connect(partial(self.show_tab, "Practise"))
        summary.leaving.connect(self.leaving)
        summary.mode_chosen.connect(self.desk.set_mode)
        self._show("", summary)

    def _set_up_exam(self) -> None:
        from desktop_elo.ui.learner.exam_setup import ExamSetup

        self._end_exam(None)
        self._show("Mock exam", setup := ExamSetup(self.practice))
        setup.started.connect(self._sit)

    def _sit(self, exam: "Exam") -> None:
        from desktop_elo.ui.learner.exam_page import ExamPage

        self.desk.page.stop()
        self.exam, page = exam, ExamPage(exam, self.practice.bank)
        self._exam_page = page
        page.submitted.connect(self._review)
        page.discarded.connect(self._set_up_exam)
        self._show("Mock exam", page)

    def submit_exam(self) -> None:
        if self._exam_page:
            self._exam_page.ask_to_submit()

    def _end_exam(self, result: "Result | None") -> None:
        self._result = result
        self.exam = self._exam_page = None

    def _review(self, result: "Result") -> None:
        from desktop_elo.ui.learner.exam_review import ExamReview

        self._end_exam(result)
        self._show("Mock exam", review := ExamReview(self.practice, result))
        review.mode_chosen.connect(self.desk.set_mode)
        review.again.connect(self._set_up_exam)
