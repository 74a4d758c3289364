"""Under an answered question: right or wrong, what that moved, and the way on."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop_elo.practice.cards import Feedback
from desktop_elo.ui.layouts import column, row
from desktop_elo.ui.mastery_chart.bars import Bar
from desktop_elo.ui.theme import icon, theme
from desktop_elo.ui.widgets import button, label

_MOST_CHANGES = 4


class Verdict(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._correct = False
        self.title, self.changes = label(role="heading"), label()
        self.next = button("Next", role="primary")
        self.next.setToolTip("Key: Enter or Space")
        self._mark = QWidget()
        layout = row(self._mark, column(self.title, self.changes, spacing=0), self.next, spacing=10)
        layout.setContentsMargins(12, 5, 10, 5)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._size_mark()
        theme().changed.connect(self._size_mark)

    def show_feedback(self, feedback: Feedback, target: float) -> None:
        self._correct = feedback.correct
        if feedback.correct:
            title = "Right, with a hint: it counts as practice" if feedback.hinted else "Right"
        else:
            title = "Wrong" if feedback.chosen else "Not known yet"
        bars = [Bar(name, c.after, target, c.before) for name, c in feedback.changes.items()]
        moves = [bar.movement for bar in bars[:_MOST_CHANGES]]
        if len(bars) > _MOST_CHANGES:
            moves.append(f"and {len(bars) - _MOST_CHANGES} more")
        self.title.setText(title)
        self.changes.setText("  ·  ".join(moves))
        self.setAccessibleName(f"{title}. {'. '.join(moves).replace('→', 'to')}.")

    def clear(self) -> None:
        self.title.setText(" ")
        self.changes.setText(" ")

    def _size_mark(self) -> None:
        self._mark.setFixedWidth(theme().px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme().colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.good_soft if self._correct else colours.bad_soft))
            painter.drawRoundedRect(QRectF(self.rect()), 10, 10)
            mark = icon("tick", colours.good) if self._correct else icon("cross", colours.bad)
            mark.paint(painter, self._mark.geometry())
