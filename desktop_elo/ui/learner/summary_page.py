"""After a round of practice: what moved, what to do next, and the mistakes to read again."""

from functools import cache, partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_elo.domain.records import Answer
from desktop_elo.domain.wording import counted
from desktop_elo.markup import gist
from desktop_elo.practice.practice import Practice
from desktop_elo.practice.summary import Summary
from desktop_elo.practice.timeline import as_answered
from desktop_elo.ui.jobs import in_turns
from desktop_elo.ui.layouts import Flow, Part, column, page, panel, row
from desktop_elo.ui.learner.review import Answered, Review
from desktop_elo.ui.mastery_chart.bars import Bar
from desktop_elo.ui.row_table import Column
from desktop_elo.ui.theme import theme
from desktop_elo.ui.tiles import TileButton, Tiles
from desktop_elo.ui.widgets import announce, button, label, starts_at

_MOST_MOVES = 12


def minutes_text(seconds: float) -> str:
    return counted(round(seconds / 60), "minute") if seconds >= 45 else "under a minute"


class SummaryPage(QWidget):
    going_on = Signal()
    leaving = Signal()
    mode_chosen = Signal(str, list)

    def __init__(self, practice: Practice, summary: Summary, *, leave: str) -> None:
        super().__init__()
        self._practice, self.summary = practice, summary
        title = "Today’s goal is reached" if practice.today().is_reached else "That’s a round done"
        line = (
            f"{summary.right:,} of {summary.answers:,} right, in {minutes_text(summary.seconds)}."
        )
        self.go_on = button("Keep practising", self.going_on.emit, "primary")
        self.leave = button(leave, self.leaving.emit)
        top = column(label(title, "display"), label(line, "muted"), spacing=0)
        cards = Tiles([self._moved(), self._next()], least_width=380, most_columns=2)
        parts: list[Part] = [top, Flow(self.go_on, self.leave), cards]
        if summary.mistakes:
            heading = label(f"{counted(len(summary.mistakes), 'mistake')} to read again", "heading")
            parts.append(mistakes := column(heading))
            in_turns(self, lambda: mistakes.addWidget(self._mistakes()))
        self.setLayout(page(*parts, width=1200))
        starts_at(self, self.go_on)
        announce(self, f"{title}. {line}")

    def _moved(self) -> QWidget:
        target, lines = self._practice.info.target, column(spacing=4)
        bars = [Bar(name, c.after, target, c.before) for name, c in self.summary.moved.items()]
        half = _MOST_MOVES // 2
        for bar in bars if len(bars) <= _MOST_MOVES else bars[:half] + bars[-half:]:
            gain = bar.gain or 0
            change = label(bar.change, "good" if gain > 0 else "bad" if gain else "small")
            change.setFixedWidth(theme().px(36))
            lines.addLayout(row(change, label(bar.movement)))
        if len(bars) > _MOST_MOVES:
            lines.addWidget(label(f"and {len(bars) - _MOST_MOVES} more in between", "muted"))
        return panel(column(label("What moved", "heading"), lines, None, margin=(16, 12)), "card")

    def _next(self) -> QWidget:
        mastery, target = self._practice.mastery(), self._practice.info.target
        steps: list[tuple[str, str, str, list[str]]] = []
        if mistakes := len(self._practice.mistakes()):
            steps.append(("Retry your mistakes", counted(mistakes, "question"), "mistakes", []))
        for name in self.summary.next_concepts:
            bar = Bar(name, mastery[name], target)
            about = f"{bar.figure}. {bar.status}" if bar.mastery.answers else bar.status
            steps.append((f"Practise {name}", about, "concepts", [name]))
        choices: list[QWidget] = [
            TileButton(
                f"{title}. {about}",
                (label(title), label(about, "small")),
                partial(self.mode_chosen.emit, mode, concepts),
            )
            for title, about, mode, concepts in steps
        ]
        if not choices:
            choices.append(label("Every concept is mastered. Try a mock exam to see if it holds."))
        parts = label("What to do next", "heading"), *choices, None
        return panel(column(*parts, margin=(16, 12)), "card")

    def _mistakes(self) -> Review:
        bank = self._practice.bank

        @cache  # A long round has many, so each is read only when it comes into view.
        def read(answer: Answer) -> Answered:
            return *as_answered(bank, answer), answer.chosen

        columns = [Column("Question", lambda own: gist(read(own)[0].stem, read(own)[0].format))]
        self.review = Review("Mistakes", bank, columns, read)
        self.review.setMinimumHeight(theme().px(160) + 280)
        self.review.show_rows(self.summary.mistakes)
        return self.review
