"""The instructor's window: a class's results, and what can be done about them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QTabBar, QWidget

from desktop_elo.classroom.findings import SIMULATED, summary
from desktop_elo.ui.classroom.actions import Actions
from desktop_elo.ui.classroom.activity_page import ActivityPage
from desktop_elo.ui.classroom.heat_map import HeatMap
from desktop_elo.ui.classroom.learners_page import LearnersPage
from desktop_elo.ui.classroom.live import LiveBar
from desktop_elo.ui.classroom.menus import Menus
from desktop_elo.ui.classroom.notices_page import NoticesPage
from desktop_elo.ui.classroom.overview import Overview
from desktop_elo.ui.classroom.parts import ListPage, Page
from desktop_elo.ui.classroom.questions_page import QuestionsPage
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.classroom.start_page import StartPage
from desktop_elo.ui.dialogs import fit_to_screen
from desktop_elo.ui.jobs import in_turns
from desktop_elo.ui.layouts import column, panel, row
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, announce, button, local_paths, set_role

_DEMO = "A demo with simulated learners, on a copy of your bank. One key was made wrong: find it."
_ROOM_FOR_HEADING = 800


def open_class(
    parent: QWidget | None, bank: Path, *, data_dir: Path, results: Sequence[Path] = ()
) -> "ClassWindow":
    """Shows the bank's latest class, with `results` added. A bank has one window at a time."""
    others = parent.findChildren(ClassWindow) if parent else []
    window = next((other for other in others if other.bank == bank and other.isVisible()), None)
    if window is None:
        window = ClassWindow(parent, bank, data_dir)
        window.show()
    window.raise_()
    window.activateWindow()
    if results or not window.session.is_open:
        window.does.begin(results)
    return window


class ClassWindow(QMainWindow):
    def __init__(self, parent: QWidget | None, bank: Path, data_dir: Path) -> None:
        super().__init__(parent)
        self.bank = bank
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Class")
        self.setAcceptDrops(True)
        self.session = session = Session(self)
        self.live = LiveBar(session)
        self.does = does = Actions(session, bank, data_dir, self.live)
        self._makers: dict[str, Callable[[], Page]] = {
            "Overview": partial(Overview, session, self.go),
            "Heat map": partial(HeatMap, session),
            "Learners": partial(LearnersPage, session),
            "Questions": partial(QuestionsPage, session),
            "Activity": partial(ActivityPage, session),
            "To check": partial(NoticesPage, session),
        }
        self._pages: dict[str, Page] = {}
        self._fresh: set[str] = set()
        self._class_id = ""
        self._menus = Menus(
            self.menuBar(), session, does, {t: partial(self.go, t) for t in self._makers}
        )
        self._lay_out()
        session.changed.connect(self._show_results)
        session.said.connect(self._say)
        session.learner_wanted.connect(partial(self._open, "Learners"))
        session.question_wanted.connect(partial(self._open, "Questions"))
        does.trouble_found.connect(partial(self.go, "To check"))
        theme().changed.connect(self._fit)
        fit_to_screen(self, theme().px(1180), theme().px(760))

    def _lay_out(self) -> None:
        does = self.does
        self._name, self.summary = Elided(role="title"), Elided(role="muted")
        add = button("Add results")
        add.setProperty("menu", True)
        add.setMenu(self._menus.adding)
        self._outgoing = (
            button("Export a report…", does.export),
            button("Calibrate and publish…", does.publish, "primary"),
        )
        titles = column(self._name, self.summary, spacing=0)
        heading = row(titles, add, *self._outgoing, margin=(16, 6))
        heading.setStretch(0, 1)
        self._heading = panel(heading)
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName("Views of the class")
        for title in self._makers:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._show_page)
        self.tabs.tabBarClicked.connect(lambda: self._say(""))
        self.banner, self.message = Elided(), Elided()
        self._banner = panel(row(self.banner, margin=(16, 4)))
        set_role(self._banner, "alert")
        close = button("OK", partial(self._say, ""), "quiet")
        self._message = panel(row(self.message, None, close, margin=(16, 0)))
        set_role(self._message, "notice")
        self._stack, self.start = QStackedLayout(), StartPage(does)
        self._stack.addWidget(self.start)
        top = panel(column(self._heading, row(self.tabs, margin=(4, 0)), spacing=0), "bar")
        body = column(self._stack, margin=(16, 10))
        layout = column(top, self._banner, self.live, self._message, body, spacing=0)
        layout.setStretchFactor(body, 1)
        self._whole = panel(layout)
        self.setCentralWidget(panel(column(self._whole)))
        for part in self._whole, self._banner, self._message:
            part.hide()

    @property
    def page(self) -> QWidget | None:
        return self._stack.currentWidget()

    def go(self, title: str, shown: str = "") -> None:
        """`shown` is one of the page's filters."""
        self.tabs.setCurrentIndex(list(self._makers).index(title))
        if shown and isinstance(self.page, ListPage):
            self.page.show_only(shown)

    def _open(self, title: str, wanted: str | int) -> None:
        self.go(title)
        if isinstance(self.page, ListPage):
            self.page.open(wanted)

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self._message.setVisible(bool(text))
        announce(self, text)

    def _show_results(self) -> None:
        results = self.session.results
        bank = results.syllabus.info
        self.setWindowTitle(f"{results.info.name} – {bank.title}")
        self._name.setText(results.info.name)
        state = "calibrated" if results.syllabus.calibration else "not calibrated"
        self.summary.setText(
            f"{summary(results)} · {bank.title}, revision {bank.revision}, {state}"
        )
        self.banner.setText(_DEMO if results.info.simulated else SIMULATED)
        self._banner.setVisible(results.is_simulated)
        count = len(results.notices)
        self.tabs.setTabText(
            self.tabs.count() - 1, f"To check ({count:,})" if count else "To check"
        )
        for outgoing in self._outgoing:
            outgoing.setEnabled(results.answers > 0)
        self._fresh.clear()
        if results.info.id != self._class_id:
            self._class_id = results.info.id
            self._forget_pages()
            # Ahead of need, as making a page and filling it would be too long for one turn.
            in_turns(self, *(partial(self._make_page, title) for title in self._makers))
        self._show_page()
        self._whole.show()

    def _forget_pages(self) -> None:
        """One class's searches, filters and chosen rows would hide what matters in the next."""
        while self._pages:
            _, page = self._pages.popitem()
            self._stack.removeWidget(page)
            page.deleteLater()

    def _make_page(self, title: str) -> None:
        if title not in self._pages:
            self._pages[title] = self._makers[title]()
            self._stack.addWidget(self._pages[title])

    def _show_page(self) -> None:
        if not self.session.is_open:
            return
        results, title = self.session.results, list(self._makers)[self.tabs.currentIndex()]
        is_empty = not (results.learners or results.missing or results.notices)
        self.tabs.setVisible(not is_empty)
        if is_empty:
            self._stack.setCurrentWidget(self.start)
            return
        self._make_page(title)
        if title not in self._fresh:
            self._fresh.add(title)
            self._pages[title].refresh()
        self._stack.setCurrentWidget(self._pages[title])

    def _fit(self) -> None:
        """With large text the menus stand in for the heading, which would crowd out the rest."""
        self._heading.setVisible(self.width() >= theme().px(_ROOM_FOR_HEADING))

    def minimumSizeHint(self) -> QSize:
        return QSize(640, 420)

    def resizeEvent(self, event: QEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back and self.session.is_open and not self.session.is_busy:
            syllabus = self.session.results.syllabus
            self.session.catch_up(lambda *_: not syllabus.is_current())  # After the editor, say.
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_paths(event.mimeData()) and self.session.is_open:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.does.add(local_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.live.stop()
        self.session.close()
