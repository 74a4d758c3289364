"""The menu bar, its shortcuts, and which of its entries apply at the moment."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from desktop_elo.ui.dialogs import ask
from desktop_elo.ui.shell.settings import SCALES, SCHEMES
from desktop_elo.ui.shell.teaching import Teaching
from desktop_elo.ui.theme import Scheme, theme
from desktop_elo.ui.widgets import literal

if TYPE_CHECKING:
    from desktop_elo.ui.learner.study import Study
    from desktop_elo.ui.shell.window import MainWindow


def _in_every_window(*actions: QAction) -> None:
    """The editor and the Class window lie over the main one, and hide its menus."""
    for action in actions:
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)


class Menus:
    """An entry names what it needs: any of the states that `_states` lists."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self.teaching = window, Teaching(window)
        self._needs: dict[QAction, str] = {}
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._practice(bar.addMenu("&Practice"))
        self._view(bar.addMenu("&View"))
        self._teach = bar.addMenu("&Teach")
        self._add(self._teach, "&Class…", self.teaching.open_class, "Ctrl+L", "own computer")
        self._add(self._teach, "Make a Class &Folder…", self.teaching.make_class_folder)
        helping = bar.addMenu("&Help")
        self._add(helping, "Desktop Elo &Help", self._late("help", "show_help"), "F1")
        about = self._add(helping, "&About Desktop Elo", self._late("help", "show_about"))
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self.refresh()

    def _add(
        self, menu: QMenu, text: str, act: Callable[[], object], keys: str = "", needs: str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: act())
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        action.setAutoRepeat(False)
        if needs:
            self._needs[action] = needs
        return action

    def _late(self, module: str, function: str) -> Callable[[], object]:
        """A function of the window, from a module that need not load at the start."""
        return lambda: getattr(import_module(f"{__package__}.{module}"), function)(self._window)

    def _on_study(self, act: Callable[["Study"], object]) -> Callable[[], object]:
        return lambda: self._window.study and act(self._window.study)

    def _file(self, menu: QMenu) -> None:
        window, teaching, add = self._window, self.teaching, partial(self._add, menu)
        add("&Open…", window.opener.browse, "Ctrl+O")
        self._recent = menu.addMenu("Open &Recent")
        self._recent.aboutToShow.connect(self._list_recent)
        add("Open a Class &Folder…", window.opener.browse_class_folder)
        menu.addSeparator()
        add("&Export Progress…", self._late("progress_files", "export_progress"), "Ctrl+E", "bank")
        add(
            "&Import Progress…",
            self._late("progress_files", "choose_progress"),
            "Ctrl+I",
            "learner",
        )
        menu.addSeparator()
        add("&New Bank…", teaching.new_bank, "Ctrl+N", "own computer")
        add("Edit &Bank…", teaching.edit_bank, "Ctrl+Shift+E", "author")
        add("Import Q&uestions…", teaching.import_questions, "", "own computer")
        add("Export Que&stions…", teaching.export_questions, "", "author")
        menu.addSeparator()
        add("Switch &Learner…", window.header.learner.showMenu, "Ctrl+U", "learner")
        self._close = add("&Close Bank", self._close_bank, "Ctrl+W", "closable")
        leave = add("&Quit", QApplication.closeAllWindows, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        _in_every_window(leave)

    def _close_bank(self) -> None:
        (self._window.go_back if self._window.study else self._window.show_welcome)()

    def _list_recent(self) -> None:
        self._recent.clear()
        for entry in self._window.settings.recent:
            open_it = partial(self._window.opener.open_recent, Path(entry.path))
            self._add(self._recent, literal(entry.name[:80]), open_it)
        if self._recent.isEmpty():
            self._recent.addAction("Nothing yet").setEnabled(False)

    def _practice(self, menu: QMenu) -> None:
        def add(text: str, act: Callable[["Study"], object], keys: str, needs: str) -> None:
            self._add(menu, text, self._on_study(act), keys, needs)

        def choose(mode: str, study: "Study") -> None:
            study.desk.choose_mode(mode)

        add("&Recommended", partial(choose, "recommended"), "Ctrl+R", "free")
        add("Chosen &Concepts…", partial(choose, "concepts"), "Ctrl+Shift+C", "free")
        add("&Mistakes", partial(choose, "mistakes"), "Ctrl+Shift+M", "free")
        add("&Bookmarks", partial(choose, "bookmarks"), "Ctrl+Shift+B", "free")
        add("&Unseen Questions", partial(choose, "unseen"), "", "free")
        menu.addSeparator()
        add("&Skip", lambda study: study.desk.page.next_question(), "Ctrl+K", "open question")
        add("&Hint", lambda study: study.desk.page.show_hint(), "Ctrl+T", "hint")
        add("Boo&kmark", lambda study: study.desk.toggle_bookmark(), "Ctrl+D", "question")
        add("&Why This Question?", lambda study: study.desk.explain(), "Ctrl+Y", "question")
        add("Re&port This Question…", lambda study: study.desk.report(), "", "question")
        add("&Edit This Question…", lambda _: self.teaching.edit_question(), "F2", "own question")
        menu.addSeparator()
        add("&Finish and Sum Up", lambda study: study.finish(), "Ctrl+.", "free")
        add("Submit the E&xam…", lambda study: study.submit_exam(), "Ctrl+Return", "exam")
        menu.addSeparator()
        add("Start This Bank &Afresh…", lambda _: self._start_afresh(), "", "free")
        add("Bring Back Ear&lier Answers", lambda _: self._bring_back(), "", "fresh start")

    def _start_afresh(self) -> None:
        change = partial(self._window.change_practice, "Starting afresh")
        ask(
            self._window,
            "Start this bank afresh?",
            "Every concept goes back to “not practised yet”. Your old answers are kept: "
            "Practice > Bring Back Earlier Answers makes them count again.",
            {"Start afresh": lambda: change(lambda practice: practice.start_afresh())},
            danger=True,
        )

    def _bring_back(self) -> None:
        self._window.change_practice("Bringing back answers", lambda own: own.undo_fresh_start())

    def _view(self, menu: QMenu) -> None:
        settings = self._window.settings
        for number, text in enumerate(("&Practise", "Mock &Exam", "Pl&an", "P&rogress"), 1):
            tab = text.replace("&", "").capitalize()
            show = self._on_study(partial(lambda name, study: study.show_tab(name), tab))
            self._add(menu, text, show, f"Ctrl+{number}", "free")
        chart = self._on_study(lambda study: study.focus_chart())
        self._add(menu, "&Mastery Chart", chart, "Ctrl+5", "free")
        menu.addSeparator()
        chance = self._add(menu, "Show the Predicted &Chance", self._toggle_chance)
        chance.setCheckable(True)
        chance.setChecked(settings.show_chance)
        menu.addSeparator()
        _in_every_window(
            self._add(menu, "&Larger Text", partial(self._resize_text, 1), "Ctrl++ Ctrl+="),
            self._add(menu, "&Smaller Text", partial(self._resize_text, -1), "Ctrl+-"),
            self._add(menu, "&Usual Text Size", partial(self._resize_text, 0), "Ctrl+0"),
        )
        themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
        for scheme, name in SCHEMES.items():
            action = group.addAction(self._add(themes, name, partial(self._set_scheme, scheme)))
            action.setCheckable(True)
            action.setChecked(scheme == settings.scheme)

    def _toggle_chance(self) -> None:
        settings = self._window.settings
        settings.show_chance = not settings.show_chance
        settings.save()
        if study := self._window.study:
            study.desk.page.heading.chance.setVisible(settings.show_chance)

    def _resize_text(self, step: int) -> None:
        settings = self._window.settings
        place = min(max(SCALES.index(settings.scale) + step, 0), len(SCALES) - 1)
        settings.scale = SCALES[place] if step else 100
        settings.save()
        theme().apply(scale=settings.scale / 100)

    def _set_scheme(self, scheme: Scheme) -> None:
        self._window.settings.scheme = scheme
        self._window.settings.save()
        theme().apply(scheme)

    def _states(self) -> dict[str, object]:
        window, study = self._window, self._window.study
        page = study.desk.page if study and study.page is study.desk else None
        card, is_private = page and page.card, window.class_folder is None
        return {
            "own computer": is_private,
            "author": is_private and not (study and study.exam),
            "learner": is_private or study,
            "closable": study or not is_private,
            "bank": study,
            "free": study and not study.exam,
            "exam": study and study.exam,
            "fresh start": study and not study.exam and study.practice.has_fresh_start,
            "question": card,
            "own question": card and self.teaching.is_own_bank(),
            "open question": page and page.is_open,
            "hint": page and page.is_open and page.view.question.hint,
        }

    def refresh(self) -> None:
        states = self._states()
        for action, need in self._needs.items():
            action.setEnabled(bool(states[need]))
            if need in ("own computer", "author"):
                action.setVisible(bool(states["own computer"]))
        self._teach.menuAction().setVisible(bool(states["own computer"]))
        leave = "&Sign Out" if self._window.study else "&Close Class Folder"
        self._close.setText("&Close Bank" if states["own computer"] else leave)
