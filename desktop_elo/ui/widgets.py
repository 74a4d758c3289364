"""Small parts that every screen is made of. Their `role` picks a rule of the style sheet."""

import html
import math
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
    QWidget,
)

from desktop_elo.ui.theme import icon, theme

LabelRole = Literal[
    "", "display", "title", "heading", "muted", "small", "good", "bad", "warn", "chosen"
]
ButtonRole = Literal["", "primary", "quiet", "danger", "chip", "tab"]


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def label(text: str = "", role: LabelRole = "", *, wrap: bool = True) -> QLabel:
    """Never takes its text for HTML, which could name a local file."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    set_role(widget, role)
    return widget


def tooltip(text: str) -> str:
    """Text for a tooltip, which cannot be told not to guess at HTML."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>"


def literal(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say this now."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """Enter presses it when it has the focus, as Space does. A click leaves the focus alone."""

    _pressed_at = -math.inf

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            if not event.isAutoRepeat():
                self.click()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Counts only if the first click was here too, and not on what this button replaced."""
        if (
            event.timestamp() - self._pressed_at
            <= QGuiApplication.styleHints().mouseDoubleClickInterval()
        ):
            super().mouseDoubleClickEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.timestamp()
        super().mousePressEvent(event)


def button(
    text: str, on_click: Callable[[], object] | None = None, role: ButtonRole = ""
) -> Button:
    widget = Button(text)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    set_role(widget, role)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


class IconButton(Button):
    def __init__(self, picture: str, name: str) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        set_role(self, "quiet")
        self.set_meaning(picture, name)
        theme().changed.connect(self._colour)

    def set_meaning(self, picture: str, name: str) -> None:
        if name != self.accessibleName():
            self._picture = picture
            self.setAccessibleName(name)
            self.setToolTip(name)
            self._colour()

    def _colour(self) -> None:
        self.setIcon(icon(self._picture, theme().colours.accent))
        self.setIconSize(QSize(theme().px(19), theme().px(19)))


class Elided(QLabel):
    """One line of users' text, cut short if there is no room."""

    def __init__(self, text: str = "", role: LabelRole = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(40, self.sizeHint().width()), self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip(self.text()) if self.sizeHint().width() > self.width() else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, int(self.alignment()), text)


def starts_at(page: QWidget, control: QWidget) -> None:
    """Unlike a focus proxy, this does not make Tab pass over the controls before it."""
    page.setProperty("first", control)


def take_focus(page: QWidget) -> None:
    (page.property("first") or page).setFocus()
