"""The daily goal or exam date, what is left, and the score to expect."""

from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QButtonGroup, QDateEdit, QGridLayout, QRadioButton, QSpinBox, QWidget

from desktop_elo.domain.wording import counted
from desktop_elo.practice.outlook import Score
from desktop_elo.practice.plan import MAX_PER_DAY, Plan, Today
from desktop_elo.practice.practice import Practice
from desktop_elo.ui.dialogs import reported
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.layouts import clear, column, page, panel
from desktop_elo.ui.tiles import Tiles, figure_card
from desktop_elo.ui.widgets import announce, button, label, starts_at

UNCALIBRATED = (
    "This bank is not calibrated: no class’s answers have measured how hard its questions are, "
    "so predictions rest on your answers alone."
)
_USUAL_GOAL, _USUAL_DAYS, _MOST_NAMED = 20, 21, 4


def range_text(score: Score) -> str:
    return f"{100 * score.low:.0f} to {score.high:.0%}"


def _goal_text(today: Today) -> str:
    if today.days_left is not None and today.days_left < 0:
        return "Your exam date has passed. Set a new one, or a daily goal."
    if today.goal is None:
        return "With a goal, the practice screen counts toward it and sums up when you reach it."
    done = f"Today you have answered {today.done:,} of {today.goal:,}."
    if today.is_reached:
        done = f"Today’s goal is reached, with {counted(today.done, 'answer')}."
    if today.days_left is None:
        return done
    when = {0: "today", 1: "tomorrow"}.get(today.days_left, f"in {today.days_left:,} days")
    enough = "is as many as a goal allows" if today.goal == MAX_PER_DAY else "covers what is left"
    return f"Your exam is {when}: {counted(today.goal, 'question')} a day {enough}. {done}"


def _exam_date_field(day: date) -> QDateEdit:
    field = QDateEdit(QDate(day.year, day.month, day.day))
    field.setAccessibleName("Exam date")
    field.setDisplayFormat("d MMM yyyy")
    field.setCalendarPopup(True)
    field.setKeyboardTracking(False)
    for weekday in Qt.DayOfWeek:  # Qt's red for weekends is unreadable in the dark theme.
        field.calendarWidget().setWeekdayTextFormat(weekday, QTextCharFormat())
    return field


class PlanPage(QWidget):
    mode_chosen = Signal(str, list)

    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self._practice, goal, day = practice, practice.goal, practice.today().day
        self.plan: Plan | None = None
        self.no_goal, self.daily = QRadioButton("No goal"), QRadioButton("Questions a day")
        self.by_exam = QRadioButton("An exam on")
        self.per_day = QSpinBox(minimum=1, maximum=MAX_PER_DAY)
        self.per_day.setKeyboardTracking(False)
        self.per_day.setAccessibleName("Questions a day")
        self.per_day.setValue((goal and goal.per_day) or _USUAL_GOAL)
        exam = (goal and goal.exam_date) or day + timedelta(_USUAL_DAYS)
        self.exam_date = _exam_date_field(exam)
        self.status, self._figures = label(), column(spacing=12)
        choices = QGridLayout()
        for place, part in enumerate([self.no_goal, self.daily, self.by_exam]):
            choices.addWidget(part, place, 0)
        choices.addWidget(self.per_day, 1, 1)
        choices.addWidget(self.exam_date, 2, 1)
        choices.setColumnStretch(2, 1)
        setting = column(label("Your goal", "title"), choices, self.status, margin=(16, 14))
        self.setLayout(page(panel(setting, "card"), self._figures))
        self._kinds = self.no_goal, self.daily, self.by_exam
        group = QButtonGroup(self)
        for kind in self._kinds:
            group.addButton(kind)
        current = self._kinds[0 if not goal else 2 if goal.exam_date else int(bool(goal.per_day))]
        current.setChecked(True)
        starts_at(self, current)
        group.buttonClicked.connect(self._save)
        self.per_day.valueChanged.connect(self.daily.click)
        self.exam_date.dateChanged.connect(self.by_exam.click)
        self._refresh()

    def _save(self) -> None:
        day = self.exam_date.date()
        with reported(self):
            self._practice.set_goal(
                per_day=self.per_day.value() if self.daily.isChecked() else None,
                exam_date=date(day.year(), day.month(), day.day())
                if self.by_exam.isChecked()
                else None,
            )
        self._refresh()
        announce(self, self.status.text())

    def _refresh(self) -> None:
        self.status.setText(_goal_text(self._practice.today()))
        Job(self, None, self._practice.planning(), self._show)

    def _show(self, plan: Plan) -> None:
        self.plan = plan
        clear(self._figures)
        named = ", ".join(plan.fading[:_MOST_NAMED]) + ", …" * (len(plan.fading) > _MOST_NAMED)
        fading = f"Slipping below the target unless you return: {named}" if named else ""
        cards = [
            self._score(plan),
            self._card(plan.unseen, "Still unseen", "Questions you have never answered.", "unseen"),
            self._card(
                plan.mistakes, "To put right", "Questions that you last got wrong.", "mistakes"
            ),
            self._card(
                len(plan.fading),
                "Fading",
                fading or "No concept is about to slip below the target.",
                "concepts",
                plan.fading,
            ),
        ]
        self._figures.addWidget(Tiles(cards, least_width=215, most_columns=4))
        if not plan.calibrated:
            self._figures.addWidget(panel(column(label(UNCALIBRATED), margin=12), "warn"))

    def _score(self, plan: Plan) -> QWidget:
        if not self._practice.answer_count:
            about = "Answer a few questions, and an estimate shows here."
            return figure_card("–", "Expected score", about)
        about = (
            f"On {counted(plan.exam_length, 'question')} from this bank today, you would score "
            f"{range_text(plan.score)} four times in five."
        )
        return figure_card(f"{plan.score.expected:.0%}", "Expected score", about)

    def _card(
        self, number: int, title: str, about: str, mode: str, concepts: list[str] | None = None
    ) -> QWidget:
        parts: list[QWidget] = []
        if number:
            go = button("Practise these", partial(self.mode_chosen.emit, mode, concepts or []))
            go.setAccessibleName(f"{title}: {number}. Practise these")
            parts.append(go)
        return figure_card(f"{number:,}", title, about, *parts)
