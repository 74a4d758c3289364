"""The Class window's menu bar. Everything that the window can do is in it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from desktop_elo.classroom.classes import Kept
from desktop_elo.ui.classroom.actions import Actions
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.widgets import literal


def _add(menu: QMenu, text: str, act: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: act())
    action.setShortcut(QKeySequence(keys))
    return action


class Menus:
    def __init__(
        self,
        bar: QMenuBar,
        session: Session,
        does: Actions,
        pages: Mapping[str, Callable[[], object]],
    ) -> None:
        self._bar, self._session, self._does = bar, session, does
        self._listed: list[Kept] = []
        file, self.adding = bar.addMenu("&File"), QMenu(bar)
        _add(self.adding, "Add &Files…", does.choose_files, "Ctrl+O")
        _add(self.adding, "Add a Fol&der or Class Folder…", does.choose_folder, "Ctrl+Shift+O")
        _add(self.adding, "Set the &Roster…", does.choose_roster)
        file.addActions(self.adding.actions())
        file.addSeparator()
        self._outgoing = (
            _add(file, "&Export a Report…", does.export, "Ctrl+E"),
            _add(file, "Calibrate and &Publish…", does.publish, "Ctrl+P"),
        )
        _add(file, "Publish &Without Calibrating…", partial(does.publish, calibrating=False))
        self._real = [
            _add(file, "&Save a Copy to Hand Out…", does.hand_out),
            _add(file, "&Make a Class Folder…", does.make_folder),
        ]
        file.addSeparator()
        _add(file, "&Close", session.window.close, "Ctrl+W")

        classes = bar.addMenu("&Class")
        self._others = classes.addMenu("&Switch To")
        _add(classes, "&New Class…", does.new_class, "Ctrl+N")
        self._real.append(_add(classes, "&Rename…", does.rename))
        _add(classes, "&Delete…", does.delete)
        classes.addSeparator()
        self._back = _add(classes, "&Bring Back Those Left Out", does.bring_back)
        _add(classes, "Try a Demo &Class", does.demo)

        view = bar.addMenu("&View")
        for number, (title, show) in enumerate(pages.items(), 1):
            _add(view, title.title(), show, f"Ctrl+{number}")
        view.addSeparator()
        _add(view, "Let Mastery &Fade up to Now", does.toggle_fading).setCheckable(True)
        self._enable(False)
        session.changed.connect(self._refresh)

    def _enable(self, is_open: bool) -> None:
        for menu in self._bar.actions():
            menu.setEnabled(is_open)

    def _refresh(self) -> None:
        results = self._session.results
        self._enable(True)
        for action in self._outgoing:
            action.setEnabled(results.answers > 0)
        for action in self._real:
            action.setEnabled(not results.info.simulated)
        self._back.setEnabled(bool(results.info.left_out))
        others = [kept for kept in self._does.kept if kept.info.id != results.info.id]
        if others != self._listed:
            self._listed = others
            self._others.clear()
            for kept in others:
                _add(self._others, literal(kept.info.name), partial(self._does.switch, kept))
        self._others.setEnabled(bool(others))
