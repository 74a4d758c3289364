"""The main window: the welcome screen, a class's sign-in list, or one open bank."""

import gc
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from desktop_elo.ui.dialogs import fit_to_screen
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.layouts import column, panel
from desktop_elo.ui.shell.courier import Courier
from desktop_elo.ui.shell.header import Header
from desktop_elo.ui.shell.menus import Menus
from desktop_elo.ui.shell.opener import Opener
from desktop_elo.ui.shell.profiles import Profiles
from desktop_elo.ui.shell.settings import Settings
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import label, local_paths, take_focus

if TYPE_CHECKING:
    from desktop_elo.practice.practice import Practice
    from desktop_elo.ui.learner.study import Study

APP_NAME = "Desktop Elo"


class MainWindow(QMainWindow):
    def __init__(
        self,
        data_dir: Path,
        *,
        learner: str | None = None,
        clock: Callable[[], float] = time.time,
        seed: int | None = None,
    ) -> None:
        self.study: Study | None = None
        self.is_stale = False
        """Whether an editor has changed what is on screen: the open bank, or the list of banks."""
        self.is_at_rest = False
        """Whether the welcome or the sign-in screen is showing."""
        super().__init__()
        self.data_dir, self.clock, self.seed = data_dir, clock, seed
        self.settings = Settings(data_dir)
        theme().apply(self.settings.scheme, self.settings.scale / 100)
        self.class_folder: Path | None = None
        self._banner: QWidget | None = None
        self.header, self.page = Header(), QWidget()
        self._body = column(self.header, self.page, spacing=0)
        self._body.setStretch(1, 1)
        self._whole = panel(self._body)
        self.setCentralWidget(self._whole)
        self.profiles, self.opener = Profiles(self, learner), Opener(self)
        self.menus, self.courier = Menus(self), Courier(self)
        self.header.back.clicked.connect(self.go_back)
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 420)
        if not self.restoreGeometry(QByteArray.fromBase64(self.settings.geometry.encode())):
            fit_to_screen(self, 1180, 720)

    def begin(self, path: Path | None = None) -> None:
        self.courier.start()
        if path is None:
            self.show_welcome()
            self.courier.look()
        else:
            waiting = label("Opening…", "muted")
            waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.page.setLayout(column(waiting))
            self.opener.open_paths([path])

    @property
    def practice(self) -> "Practice | None":
        return self.study.practice if self.study else None

    def show_page(self, page: QWidget, title: str = APP_NAME) -> None:
        old, self.page = self.page, page
        self.setFocus()
        self._body.replaceWidget(old, page)
        old.hide()
        old.deleteLater()
        page.show()
        take_focus(page)
        self.is_at_rest = self.study is None
        self.header.title.setText(title)
        self.header.back.setVisible(self.study is not None)
        self.header.learner.setVisible(bool(self.study or not self.class_folder))
        self.header.show_leaving("Sign out" if self.class_folder else "Banks")
        self.setWindowTitle(APP_NAME if title == APP_NAME else f"{title} – {APP_NAME}")
        self.profiles.show_name()
        self.menus.refresh()
        if not gc.isenabled():
            gc.freeze()  # What starting made stays for good, so no collection need look at it.
            gc.enable()

    def show_welcome(self) -> None:
        from desktop_elo.ui.shell.welcome import Welcome

        self.class_folder = None
        welcome = Welcome(self.data_dir, self.settings.recent, self.profiles.name)
        welcome.sample_chosen.connect(self.opener.open_sample)
        welcome.path_chosen.connect(self.opener.open_recent)
        welcome.browse.connect(self.opener.browse)
        welcome.browse_class.connect(self.opener.browse_class_folder)
        welcome.new_bank.connect(self.menus.teaching.new_bank)
        self.show_page(welcome)
        self.profiles.serve(welcome)

    def show_sign_in(self, folder: Path) -> None:
        from desktop_elo.ui.lab.sign_in import SignInPage

        self.class_folder, page = folder, SignInPage(folder, self.data_dir)
        page.chosen.connect(partial(self.opener.sign_in, folder))
        self.courier.start()
        self.show_page(page)

    def show_practice(self, practice: "Practice", question_id: str | None = None) -> None:
        from desktop_elo.ui.learner.study import Study

        self._drop_study()
        leave = "Sign out" if self.class_folder else "All banks"
        study = self.study = Study(self._whole, practice, leave=leave)
        study.leaving.connect(self.leave)
        study.changed.connect(self.menus.refresh)
        study.desk.page.heading.edit.clicked.connect(self.menus.teaching.edit_question)
        study.desk.page.heading.edit.setVisible(self.menus.teaching.is_own_bank())
        study.desk.page.heading.chance.setVisible(self.settings.show_chance)
        self.header.tabs.addWidget(study.tab_bar)
        if practice.delivery:
            from desktop_elo.ui.lab.banner import DeliveryBanner

            self._banner = DeliveryBanner(practice.delivery)
            self.header.notices.addWidget(self._banner)
        study.desk.noticed.connect(self.header.notify)
        self.is_stale = False
        self.show_page(study, practice.info.title)
        study.begin(question_id)

    def _drop_study(self) -> None:
        if self.study:
            self.study.stop()
            self.study.setEnabled(False)
            self.study.tab_bar.hide()
            self.study.destroyed.connect(self.study.tab_bar.deleteLater)
        if self._banner:
            self._banner.deleteLater()
        self.study = self._banner = None

    def change_practice(self, title: str, work: Callable[["Practice"], object]) -> None:
        """For work that replays the history: the screens wait, and start again after it."""
        if self.study:
            practice = self.study.practice
            self.study.stop()
            self.opener.run(
                title,
                lambda _: work(practice),
                lambda _: self.show_practice(practice),
                always=lambda: self.show_practice(practice),
            )

    def release(self, then: Callable[[], object]) -> None:
        """Closes the open bank, once all that a pupil did is safe, and goes on."""
        practice = self.practice
        if practice is None:
            then()
            return

        def close() -> None:
            self._drop_study()
            Job(self, "Closing the bank", lambda _: practice.close(), lambda _: then())

        if practice.delivery:
            from desktop_elo.ui.lab.leaving import leave

            leave(self, practice, close)
        else:
            close()

    def go_back(self) -> None:
        if self.class_folder:
            self.leave()  # No summary: the pupil walks off, and the next would practise as them.
        elif self.study:
            self.study.finish()

    def leave(self) -> None:
        folder = self.class_folder
        if self.study:
            self.header.clear_notices()
        self.release(partial(self.show_sign_in, folder) if folder else self.show_welcome)

    def catch_up(self) -> None:
        if self.is_stale and self.isVisible():
            self.is_stale = False
            if self.study:
                self.opener.reopen()
            elif not self.class_folder:
                self.show_welcome()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.catch_up()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_paths(local_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        practice = self.practice
        if not all(other.close() for other in self.findChildren(QMainWindow) if other.isVisible()):
            event.ignore()  # An editor is asking about unsaved work.
            return
        if practice and practice.delivery:
            event.ignore()
            self.release(self.close)
            return
        self.settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.settings.save()
        self._drop_study()
        self.hide()
        if practice:
            practice.close()
