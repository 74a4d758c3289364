"""The look of every window: light or dark, at the chosen text size."""

import re
from dataclasses import asdict
from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from desktop_elo.disk.places import shipped
from desktop_elo.ui.colours import DARK, LIGHT, Colours

Scheme = Literal["system", "light", "dark"]

BASE_FONT = 14
_ROLES = {
    "Window": "window",
    "WindowText": "text",
    "Base": "surface",
    "AlternateBase": "window",
    "Text": "text",
    "PlaceholderText": "muted",
    "Button": "surface",
    "ButtonText": "text",
    "Highlight": "accent",
    "HighlightedText": "on_accent",
    "Accent": "accent",
    "Link": "accent",
    "ToolTipBase": "surface",
    "ToolTipText": "text",
    "Mid": "border",
    "Dark": "outline",
}


class Theme(QObject):
    """Widgets that paint themselves read `colours` and `px`, and repaint on `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scheme: Scheme = "system"
        self.scale = 1.0
        self.colours: Colours = LIGHT
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def _follow_system(self) -> None:
        if self.scheme == "system":
            self.apply()

    def apply(self, scheme: Scheme | None = None, scale: float | None = None) -> None:
        self.scheme, self.scale = scheme or self.scheme, scale or self.scale
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self.scheme == "system" else self.scheme == "dark"
        self.colours = DARK if dark else LIGHT
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(self._palette())
        application.setFont(self.font())
        sheet = Template(shipped("resources", "themes", "app.qss").read_text(encoding="utf-8"))
        icons = shipped("resources", "icons").as_posix()
        text = sheet.substitute(
            asdict(self.colours), icons=icons, shade="dark" if dark else "light"
        )
        # "tx" is our unit for lengths that grow with the text.
        application.setStyleSheet(re.sub(r"(\d+)tx\b", lambda m: f"{self.px(int(m[1]))}px", text))
        self.changed.emit()

    def px(self, length: float) -> int:
        """A length that grows with the text."""
        return round(length * self.scale)

    def font(self, size: float = BASE_FONT, *, bold: bool = False) -> QFont:
        font = QApplication.font()
        font.setPixelSize(self.px(size))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def _palette(self) -> QPalette:
        palette = QPalette(QColor(self.colours.surface), QColor(self.colours.window))
        for role, name in _ROLES.items():
            palette.setColor(QPalette.ColorRole[role], QColor(getattr(self.colours, name)))
        for role in "WindowText", "Text", "ButtonText":
            disabled = QColor(self.colours.outline)
            palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], disabled)
        return palette


@cache
def theme() -> Theme:
    return Theme()


@cache
def icon(name: str, colour: str) -> QIcon:
    """One of resources/icons, drawn in a colour of the theme."""
    from PySide6.QtSvg import QSvgRenderer

    svg = shipped("resources", "icons", f"{name}.svg").read_bytes()
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.replace(b"currentColor", colour.encode()))).render(painter)
    return QIcon(pixmap)


def app_icon() -> QIcon:
    return QIcon(str(shipped("resources", "icons", "desktop-elo.png")))
