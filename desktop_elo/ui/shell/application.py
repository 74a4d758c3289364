"""The running program, as the desktop sees it."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from desktop_elo.ui.theme import app_icon


class Application(QApplication):
    file_opened = Signal(Path)
    """macOS sends a double-clicked file this way, and not on the command line."""

    def __init__(self) -> None:
        # `setStyle` would have PySide build all of QStyle, which delays the window.
        super().__init__([*sys.argv[:1], "-style", "Fusion"])
        self.setApplicationName("Desktop Elo")
        self.setDesktopFileName("desktop-elo")
        self.setWindowIcon(app_icon())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)
