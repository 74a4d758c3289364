"""One learner: their chart as they see it, their answers, and their sittings."""

import time
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QTabWidget, QWidget

from desktop_elo.analysis.question_stats import UNKNOWN, letters
from desktop_elo.classroom.activity import believed
from desktop_elo.classroom.findings import QUIET_RULE, percent, stem_of, when
from desktop_elo.classroom.results import Learner
from desktop_elo.domain.records import Sitting
from desktop_elo.domain.wording import NONE, counted
from desktop_elo.practice.cards import masteries
from desktop_elo.ui.classroom.identity_dialogs import ask_to_join, ask_to_move, undo
from desktop_elo.ui.classroom.parts import Table, number_key
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.layouts import clear, column, panel, row, scrolling
from desktop_elo.ui.mastery_chart.panel import MasteryChart
from desktop_elo.ui.row_table import Column
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, button, label

_NEEDS_NAMED = 4


class _Visit(NamedTuple):
    sitting: Sitting
    time: float
    answers: int
    right: int


_SITTINGS = (
    Column("Began", lambda visit: when(visit.time), key=lambda visit: number_key(visit.time)),
    Column("Answers", lambda visit: f"{visit.answers:,}", 80, lambda visit: visit.answers),
    Column("Right", lambda visit: f"{visit.right:,}", 70, lambda visit: visit.right),
)


class _Tabs(QTabWidget):
    def hasHeightForWidth(self) -> bool:
        """Or the view would scroll to give the chart its preferred height."""
        return False


class LearnerView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.learner: Learner | None = None
        self._name, self.about = Elided(role="title"), label(role="muted")
        self.join = button("Join with…", self._join)
        self.join.setToolTip("Make one person of two profiles")
        self.leave_out = button("Leave out", self._leave_out, "quiet")
        self.leave_out.setToolTip("For your own trial answers, or someone who has left")
        self._corrections = column(spacing=2)
        self.chart = MasteryChart()
        self._rows: np.ndarray = np.empty(0)
        columns = (
            Column("Question", self._question, key=lambda at: self._rows["question"][at]),
            Column("Chose", self._chosen, 84),
            Column("Result", self._result, 84),
            Column("When", lambda at: when(self._times[at]), 146, lambda at: at),
        )
        self._times = np.empty(0)
        self.history = Table("Answers, newest first", columns, lambda at: (self._name.text(), at))
        self.history.opened.connect(self._open_question)
        self.sittings = Table("Sittings, newest first", _SITTINGS, lambda visit: visit.sitting.id)
        self.move_button = button("Move to another learner…", self._move)
        advice = Elided("Wrong name?", "muted")
        self.tabs = _Tabs()
        self.tabs.tabBar().setAccessibleName("About this learner")
        self.tabs.addTab(self.chart, "Mastery")
        self.tabs.addTab(self.history, "Answers")
        self.tabs.addTab(
            panel(column(self.sittings, row(advice, None, self.move_button))), "Sittings"
        )
        self.tabs.setMinimumHeight(theme().px(210))
        self.tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.tabs.currentChanged.connect(self._fill_tab)
        heading = row(self._name, None, self.leave_out, self.join)
        content = column(
            heading, self.about, self._corrections, self.tabs, None, spacing=4, margin=12
        )
        content.setStretchFactor(self.tabs, 1000)
        self.setLayout(column(scrolling(content)))

    def show_learner(self, learner: Learner | None) -> None:
        self.learner = learner
        self._name.setText(learner.name if learner else "")
        self.about.setText(_about(learner) if learner else "Nobody fits the search and the filter.")
        for action in self.join, self.leave_out:
            action.setVisible(learner is not None)
        self.tabs.setVisible(bool(learner and len(learner.rows)))
        clear(self._corrections)
        for correction in self._session.results.corrections:
            if learner and learner.id in correction.learners:
                take_back = button("Undo", partial(undo, self._session, correction), "quiet")
                take_back.setAccessibleName(f"Undo: {correction.text}")
                line = row(label(correction.text, "small"), take_back)
                line.setStretch(0, 1)
                self._corrections.addLayout(line)
        self._fill_tab()

    def _fill_tab(self) -> None:
        learner, results = self.learner, self._session.results
        if learner is None or learner.marks is None:
            return
        now, rows, shown = time.time(), learner.rows, self.tabs.currentWidget()
        if shown is self.chart:
            self.chart.show_mastery(
                masteries(results.standing_of(learner), results.syllabus.catalogue),
                target=results.syllabus.info.target,
                class_average={gap.name: gap.mean for gap in results.gaps if gap.learners},
            )
            if self.chart.plot:
                self.chart.plot.setAccessibleName("Mastery chart. Up and Down read a concept.")
        elif shown is self.history:
            self._rows, self._times = rows, believed(rows["time"], now)
            self.history.show_rows(range(len(rows) - 1, -1, -1))
        else:
            sittings = learner.marks.sittings
            times = believed(np.array([sitting.time for sitting in sittings]), now).tolist()
            answers, right = (
                np.bincount(own, minlength=len(sittings)).tolist()
                for own in (rows["sitting"], rows["sitting"][rows["correct"]])
            )
            visits = map(_Visit, sittings, times, answers, right)
            self.sittings.show_rows([visit for visit in visits if visit.answers][::-1])

    def _open_question(self, at: int) -> None:
        self._session.question_wanted.emit(int(self._rows["question"][at]))

    def _question(self, at: int) -> str:
        return stem_of(self._session.results, self._rows["question"][at])

    def _chosen(self, at: int) -> str:
        bits = self._rows["response"][at]
        return NONE if bits == UNKNOWN else letters(bits) or "Don’t know"

    def _result(self, at: int) -> str:
        mark = self._rows[at]
        result = "✓ Right" if mark["correct"] else "✗ Wrong"
        return result + ", hinted" * bool(mark["hinted"]) + ", set aside" * (not mark["counted"])

    def _join(self) -> None:
        if self.learner:
            ask_to_join(self._session, self.learner)

    def _leave_out(self) -> None:
        session, learner = self._session, self.learner
        assert learner
        told = f"{learner.name} is left out. Class > Bring Back Those Left Out undoes that."
        session.act(
            "Leaving out", lambda own: own.leave_out(learner.id), lambda: session.said.emit(told)
        )

    def _move(self) -> None:
        if self.learner and (visit := self.sittings.current):
            ask_to_move(self._session, self.learner, visit.sitting, visit.answers)


def _about(learner: Learner) -> str:
    if learner.marks is None:
        return (
            "On the roster, but nothing has come in. If their work is here under another name, "
            "join the two."
        )
    lines = [
        counted(learner.answers, "answer")
        + f", {percent(learner.share_right)} right." * bool(learner.answers)
    ]
    if set_aside := len(learner.rows) - learner.answers:
        lines.append(f"They started afresh, which set aside {set_aside:,} more.")
    if learner.status == "quiet":
        lines.append(f"Last active {when(learner.last_active)}. {QUIET_RULE}")
    if learner.needs:
        more = len(learner.needs) - _NEEDS_NAMED
        named = "; ".join(learner.needs[:_NEEDS_NAMED]) + f"; and {more:,} more" * (more > 0)
        lines.append(f"Needs help with: {named}.")
    return " ".join(lines)
