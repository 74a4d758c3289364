"""Where a pupil picks their name."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListView, QSizePolicy, QWidget

from desktop_elo.domain.errors import EloError
from desktop_elo.domain.history import name_key
from desktop_elo.domain.roster import Enrolled
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.lab.waiting import abandonable
from desktop_elo.ui.layouts import column, panel, row
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, announce, button, is_enter, label, set_role

if TYPE_CHECKING:
    from desktop_elo.formats.class_folder import ClassFolder

_RETRY_MS = 2000
_WIDTH, _ROOMY = 520, 380
_LIST_KEYS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown


class SignInPage(QWidget):
    chosen = Signal(object)
    """The pupil, as `open_practice` takes them."""

    def __init__(self, folder: Path, data_dir: Path | None = None) -> None:
        """Given `data_dir`, it also delivers what earlier pupils left behind on this PC."""
        super().__init__()
        self._folder, self._data_dir = folder, data_dir
        self._pupils: list[tuple[str, str, Enrolled]] = []
        self._shown: list[Enrolled] = []
        self.title, self.subtitle = Elided(folder.name, "display"), Elided("", "muted")
        self.search = QLineEdit()
        self.search.setPlaceholderText("Type your name, or pick it below")
        self.search.setAccessibleName("Find your name")
        self.search.textChanged.connect(self._filter)
        self._model = QStringListModel(self)
        self.names = QListView()
        self.names.setAccessibleName("Names in this class")
        self.names.setModel(self._model)
        self.names.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.names.setUniformItemSizes(True)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.names.selectionModel().selectionChanged.connect(self._show_choice)
        self.names.doubleClicked.connect(self._choose)
        self.message = label("Reading the class folder…", "muted")
        self._who = Elided("", "heading")
        self.go = button("Sign in", self._choose, "primary")
        for widget in self.search, self.names:
            widget.installEventFilter(self)
        self._lay_out()
        self._show_choice()
        self._retry = QTimer(self, interval=_RETRY_MS)
        self._retry.timeout.connect(self._load)
        self._load()

    def _lay_out(self) -> None:
        choice = row(self._who, self.go)
        choice.setStretch(0, 1)
        parts = column(self.search, self.message, self.names, choice, spacing=10, margin=16)
        parts.setStretchFactor(self.names, 1)
        content = column(self.title, self.subtitle, panel(parts, "card"), spacing=6)
        content.setStretch(2, 1)
        self._content = panel(content)
        middle = row(None, self._content, None, spacing=0, margin=(24, 16))
        middle.setStretch(1, 1000)
        self.setLayout(middle)
        self.setFocusProxy(self.search)
        theme().changed.connect(self._fit)

    def _fit(self) -> None:
        is_roomy = self.height() >= theme().px(_ROOMY)
        set_role(self.title, "display" if is_roomy else "heading")
        self.subtitle.setVisible(is_roomy)
        self._content.setMaximumSize(theme().px(_WIDTH), theme().px(720))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.search.setFocus()

    def _load(self) -> None:
        self._retry.stop()
        folder, data_dir = self._folder, self._data_dir
        work = abandonable("", lambda: _read(folder, data_dir))
        Job(self, None, work, self._loaded, self._failed)

    def _loaded(self, folder: "ClassFolder") -> None:
        self.title.setText(folder.title)
        self.subtitle.setText(folder.manifest.bank_title)
        namesakes = Counter(name_key(pupil.name) for pupil in folder.roster)
        texts = [p.with_id if namesakes[name_key(p.name)] > 1 else p.name for p in folder.roster]
        entries = zip(map(_plain, texts), texts, folder.roster, strict=True)
        self._pupils = sorted(entries, key=lambda entry: _numbers_padded(entry[0]))
        self._filter()

    def _failed(self, error: EloError) -> None:
        self._say(f"{error} This page keeps trying.", "bad")
        self._retry.start()

    def _say(self, text: str, role: str = "muted") -> None:
        if text and text != self.message.text():
            announce(self, text)
        self.message.setText(text)
        self.message.setVisible(bool(text))
        set_role(self.message, role)

    def _filter(self) -> None:
        if not self._pupils:
            return
        words = _plain(self.search.text()).split()
        found = [entry for entry in self._pupils if all(word in entry[0] for word in words)]
        self._shown = [pupil for _, _, pupil in found]
        self._model.setStringList([text for _, text, _ in found])
        self._say("" if found else "No name matches. Check the spelling, or ask your teacher.")
        # Nobody is picked while several match, so that Enter cannot sign in the wrong pupil.
        if len(found) == 1:
            self.names.setCurrentIndex(self._model.index(0))
        self._show_choice()

    def _picked(self) -> int | None:
        return next((index.row() for index in self.names.selectedIndexes()), None)

    def _show_choice(self) -> None:
        at = self._picked()
        name = "" if at is None else self._model.index(at).data()
        self._who.setText(name or "Who are you?")
        self.go.setEnabled(at is not None)
        self.go.setAccessibleName(f"Sign in as {name}" if name else "Sign in")

    def _choose(self) -> None:
        if (at := self._picked()) is not None:
            self.chosen.emit(self._shown[at])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if is_enter(event):
            if not event.isAutoRepeat():
                self._choose()
        elif event.key() not in _LIST_KEYS:
            return False
        elif self._picked() is None:
            self.names.setCurrentIndex(self._model.index(0))
        elif watched is self.search:
            QApplication.sendEvent(self.names, event)
        else:
            return False
        return True


def _read(path: Path, data_dir: Path | None) -> "ClassFolder":
    from desktop_elo.formats.class_folder import ClassFolder

    folder = ClassFolder.open(path)
    if data_dir:
        from desktop_elo.practice.leftovers import Leftovers

        Leftovers(data_dir, folder).close()
    return folder


def _numbers_padded(text: str) -> str:
    """Sorts “Seat 2” before “Seat 10”."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), text)


def _plain(text: str) -> str:
    """Without case or accents, which a lab's keyboard may lack."""
    letters = unicodedata.normalize("NFKD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
