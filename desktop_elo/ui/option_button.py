"""One option of a question: its key, its text, and afterwards its verdict."""

from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout

from desktop_elo.domain.question import Option, Question
from desktop_elo.ui.document import Images, no_images
from desktop_elo.ui.layouts import column, grows_down
from desktop_elo.ui.rich_text import RichText
from desktop_elo.ui.theme import icon, theme
from desktop_elo.ui.widgets import label, set_role

Verdict = Literal["open", "right", "wrong", "missed", "other"]

_BADGE, _PADDING = 26, 10


class OptionButton(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.option = Option("")
        self.verdict: Verdict = "open"
        self._badge, self._square = "", False
        self._question = Question("", ())
        self._images: Images = no_images
        self._note = label(wrap=False)
        self._text, self._feedback = RichText(), RichText(14, muted=True)
        self._line = column(self._text, self._note, spacing=3)
        self._line.setStretch(0, 1)
        self._box = column(self._line, self._feedback, spacing=3)
        for part in self._text, self._note, self._feedback:
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(self._box)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        grows_down(self)
        theme().changed.connect(self._pad)
        self._text.laid_out.connect(self._place_note)  # Formulas may be drawn after the answer.

    def show_option(
        self, option: Option, question: Question, images: Images, *, badge: str, mirrored: bool
    ) -> None:
        self.option, self._question, self._images, self._badge = option, question, images, badge
        self._square = question.kind == "multiple"
        self.verdict = "open"
        self.setChecked(False)
        directions = Qt.LayoutDirection
        self.setLayoutDirection(directions.RightToLeft if mirrored else directions.LeftToRight)
        self._note.hide()
        self._text.show_text(option.text, question.format, images, right_to_left=mirrored)
        self._feedback.hide()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(f"{badge}: {self._text.accessibleName()}")
        self._pad()

    def reveal(self, verdict: Verdict, note: str, *, with_feedback: bool) -> None:
        """`note` says in words what the colour says."""
        look = self._colours()
        self.verdict = verdict
        self.unsetCursor()
        if note:
            self._show_note(note)
        if with_feedback and self.option.feedback:
            text, mirrored = self.option.feedback, self.isRightToLeft()
            self._feedback.show_text(
                text, self._question.format, self._images, right_to_left=mirrored
            )
            self._feedback.show()
        if self._colours() != look:
            self.update()

    def _show_note(self, note: str) -> None:
        sides = Qt.AlignmentFlag
        self._note.setText(note)
        side = sides.AlignRight if self.isRightToLeft() else sides.AlignLeft
        self._note.setAlignment(side | sides.AlignVCenter)
        set_role(self._note, "bad" if self.verdict == "wrong" else "good")
        self._note.show()
        self._place_note()
        self.setAccessibleName(f"{self.accessibleName()}. {note}")

    def _place_note(self) -> None:
        """Beside the text if there is room, so that the options stay where they were."""
        if self._note.isHidden():
            return
        margins, document = self._box.contentsMargins(), self._text.document
        width = max(self.width() - margins.left() - margins.right(), 20)
        document.fit(width)
        fits = self._note.sizeHint().width() <= width - document.idealWidth() - 2 * _PADDING
        ways = QBoxLayout.Direction
        if (way := ways.LeftToRight if fits else ways.TopToBottom) != self._line.direction():
            self._line.setDirection(way)
            self._line.setSpacing(_PADDING if fits else 3)

    def _pad(self) -> None:
        near, far = theme().px(_BADGE) + 2 * _PADDING + 2, _PADDING + 2
        left, right = (far, near) if self.isRightToLeft() else (near, far)
        down = _PADDING + theme().px(2)
        self._box.setContentsMargins(left, down, right, down)
        self._place_note()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._place_note()

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()

    def nextCheckState(self) -> None:
        if self.verdict == "open":
            super().nextCheckState()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair may land on a question that was not there at the first."""
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # Qt would move the focus on an arrow, and might tick as it goes.

    def _colours(self) -> tuple[str, str, str | None]:
        """Of the background, the border and, if it is filled, the badge."""
        c = theme().colours
        if self.verdict == "right":
            return c.good_soft, c.good, c.good
        if self.verdict == "wrong":
            return c.bad_soft, c.bad, c.bad
        if self.verdict == "missed":
            return c.surface, c.good, c.good
        if self.verdict == "open" and (self.isChecked() or self.isDown()):
            return c.accent_soft, c.accent, c.accent
        is_lit = self.verdict == "open" and self.underMouse()
        return c.surface, c.accent if is_lit else c.border, None

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, side = theme().colours, theme().px(_BADGE)
        background, border, filled = self._colours()
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        place = self.rect().adjusted(_PADDING + 1, _PADDING, 0, 0)
        place.setSize(QSize(side, side))
        if self.isRightToLeft():
            place.moveRight(self.rect().right() - place.left())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(background))
            painter.setPen(
                QPen(QColor(colours.text), 2) if self.hasFocus() else QPen(QColor(border), 1.4)
            )
            painter.drawRoundedRect(frame, 9, 9)
            painter.setBrush(QColor(filled or colours.surface))
            painter.setPen(QPen(QColor(filled or colours.outline), 1.2))
            radius = side / 5 if self._square else side / 2
            painter.drawRoundedRect(QRectF(place), radius, radius)
            is_ticked = self.verdict == "open" and self._square and self.isChecked()
            if is_ticked or (self.verdict != "open" and filled and self._badge.isdigit()):
                mark = icon("cross" if self.verdict == "wrong" else "tick", colours.on_accent)
                mark.paint(
                    painter, place.adjusted(side // 6, side // 6, -side // 6 + 1, -side // 6 + 1)
                )
            else:
                painter.setFont(theme().font(13, bold=True))
                painter.setPen(QColor(colours.on_accent if filled else colours.muted))
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, self._badge)
