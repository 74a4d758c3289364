"""Mastery over time, activity by day, and how the predicted chances came true."""

from datetime import date

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QComboBox, QWidget

from desktop_elo.domain.wording import counted
from desktop_elo.practice.timeline import Timeline
from desktop_elo.ui.dates import day_text, moment
from desktop_elo.ui.layouts import Flow, column, panel, scrolling
from desktop_elo.ui.mastery_chart.bars import points
from desktop_elo.ui.plain_plot import PERCENT, PlainPlot, dashed, whole_ticks
from desktop_elo.ui.saving_pictures import save_picture
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import button, label

_MOST_DOTS, _MOST_TICKS, _MOST_POINTS = 80, 7, 600
_SPANS = {"Last 3 weeks": 21, "Last 3 months": 91, "Last year": 365}


class _Chart(QWidget):
    """A plot under a sentence that says the same in words."""

    def __init__(self, title: str, timeline: Timeline, *controls: QWidget) -> None:
        super().__init__()
        self.timeline, self.plot, self.caption = timeline, PlainPlot(), label()
        content = column(self.caption, self.plot, margin=(14, 10))
        content.setStretch(1, 1)
        self.card = panel(content, "card")
        self.save = button(
            "Save as a picture…", lambda: save_picture(self, title, lambda: self.card)
        )
        layout = column(Flow(*controls, self.save), self.card, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(column(scrolling(layout)))
        theme().changed.connect(self.draw)

    def start(self, caption: str, across: str, up: str) -> None:
        self.caption.setText(caption)
        self.plot.start(caption, across, up)

    def ticks_that_fit(self) -> int:
        return max(round(_MOST_TICKS / theme().scale), 2)

    def draw(self) -> None:
        raise NotImplementedError


class MasteryOverTime(_Chart):
    def __init__(self, timeline: Timeline, target: float) -> None:
        self.concept, self._target = QComboBox(), target
        self.concept.setAccessibleName("Concept")
        self.concept.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.concept.setMinimumContentsLength(26)
        self.concept.addItems(sorted(timeline.practised, key=str.casefold))
        self.concept.setCurrentText(timeline.practised[0])
        super().__init__("Mastery over time", timeline, self.concept)
        self.concept.currentIndexChanged.connect(self.draw)
        self.draw()

    def draw(self) -> None:
        name, colours, target = self.concept.currentText(), theme().colours, self._target
        rows, levels = self.timeline.levels(name)
        first, last = points(levels[0], target), points(levels[-1], target)
        story = f"{last}% after 1 answer"
        if len(rows) > 1:
            story = f"from {first}% after the first answer to {last}% after {len(rows):,}"
        self.start(f"{name}: {story}.", "Your answers on this concept, in order", "Mastery")
        self.plot.rule(target, f"Target {target:.0%}", 0)
        x = np.unique(np.linspace(0, len(rows) - 1, _MOST_POINTS).round().astype(int))
        self.plot.plot(x, levels[x], pen=pg.mkPen(colours.accent, width=2), antialias=True)
        if len(rows) <= _MOST_DOTS:
            right = self.timeline.log.correct[rows]
            for own, symbol, ink in (right, "o", colours.good), (~right, "x", colours.bad):
                style = {"symbol": symbol, "brush": ink, "size": theme().px(11), "antialias": True}
                self.plot.addItem(pg.ScatterPlotItem(x[own], levels[own], pen=None, **style))
            self.caption.setText(f"{self.caption.text()}   ●\u00a0right   ✖\u00a0wrong")
        marks = np.unique(np.linspace(0, len(rows) - 1, self.ticks_that_fit()).round().astype(int))
        days = [day_text(moment(time)) for time in self.timeline.log.time[rows[marks]].tolist()]
        ticks = [(marks[n], day) for n, day in enumerate(days) if not n or day != days[n - 1]]
        self.plot.span((0, max(len(rows) - 1, 1)), (0, 1), ticks, PERCENT)


class Activity(_Chart):
    def __init__(self, timeline: Timeline, today: date, goal: int | None) -> None:
        self.period, self._today, self._goal = QComboBox(), today, goal
        self.period.setAccessibleName("Period")
        self.period.addItems(list(_SPANS))
        super().__init__("Activity", timeline, self.period)
        self.period.currentIndexChanged.connect(self.draw)
        self.draw()

    def draw(self) -> None:
        colours, count = theme().colours, _SPANS[self.period.currentText()]
        days, right, wrong = self.timeline.activity(self._today, count)
        total, x = right + wrong, np.arange(count)
        self.start(
            f"{counted(total.sum(), 'answer')} on {np.count_nonzero(total)} of the last {count} "
            f"days, {right.sum():,} of them right. The filled part of a bar is right answers.",
            "",
            "Answers",
        )
        for heights, fill in (total, colours.surface), (right, colours.accent):
            shown = heights > 0
            if shown.any():
                style = {"width": 0.7, "brush": fill, "pen": colours.accent}
                self.plot.addItem(pg.BarGraphItem(x=x[shown], height=heights[shown], **style))
        if self._goal:
            self.plot.rule(self._goal, f"Today’s goal: {self._goal}", -0.5)
        top = 1.15 * max(total.max(), self._goal or 0, 4)
        ticks = [(n, day_text(days[n])) for n in x[:: -(count // self.ticks_that_fit())]]
        self.plot.span((-0.6, count - 0.4), (0, top), ticks, whole_ticks(0, top))


class Predictions(_Chart):
    def __init__(self, timeline: Timeline) -> None:
        super().__init__("Predictions", timeline)
        self.draw()

    def draw(self) -> None:
        colours, bins = theme().colours, self.timeline.predictions()
        predicted, actual, answers = np.array(bins).reshape(-1, 3).T
        caption = "There are too few answers yet to judge the predicted chances."
        if bins:
            log, chance = self.timeline.log, self.timeline.trace.probability
            unaided = ~log.hinted  # Also those too few for a dot of their own.
            caption = (
                f"Over {counted(int(unaided.sum()), 'answer')} without a hint, the predicted "
                f"chance averaged {chance[unaided].mean():.0%} and you got "
                f"{log.correct[unaided].mean():.0%} right. A dot on the line is a prediction "
                "that came true; a larger dot stands for more answers."
            )
        self.start(caption, "Predicted chance", "Share right")
        self.plot.plot([0, 1], [0, 1], pen=dashed(colours.muted), antialias=True)
        if bins:
            sizes = theme().scale * (8 + 16 * np.sqrt(answers / answers.max()))
            style = {"brush": colours.accent, "pen": colours.surface, "antialias": True}
            self.plot.addItem(pg.ScatterPlotItem(predicted, actual, size=sizes, **style))
        self.plot.write("Better than predicted", 0, 1, (0, 0), colours.muted)
        self.plot.write("Worse than predicted", 1, 0, (1, 1), colours.muted)
        self.plot.span((0, 1), (0, 1), PERCENT, PERCENT)
