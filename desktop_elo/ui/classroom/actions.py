"""What the instructor can ask of the Class window as a whole."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from desktop_elo.classroom.classes import FIRST_NAME, Classes, Kept, folders_among
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.classroom.collecting import Collected
from desktop_elo.classroom.results import Results
from desktop_elo.domain.errors import BadRequestError, EloError
from desktop_elo.domain.wording import counted
from desktop_elo.domain.work import OnProgress, part_of
from desktop_elo.formats.class_folder import ClassFolder
from desktop_elo.formats.roster import read_roster
from desktop_elo.ui.authoring.hand_out import hand_out
from desktop_elo.ui.classroom import handing_out
from desktop_elo.ui.classroom.live import LiveBar
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.dialogs import (
    Action,
    ask,
    ask_text,
    choose_files,
    choose_folder,
    show_error,
    tell,
)

_RESULTS = "Results (*.eloprogress *.zip *.csv *.tsv *.gz);;All files (*)"
_SHEETS = "Sheets (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"
_LONGEST_NAME, _NAMED = 80, 5

Pick = Callable[[Classes, OnProgress], Classroom]


class _Opened(NamedTuple):
    classroom: Classroom
    results: Results
    collected: Collected | None
    kept: list[Kept]
    unreadable: list[str]


class Actions(QObject):
    trouble_found = Signal()
    """Some of the files that were added could not be read."""

    def __init__(self, session: Session, bank: Path, data_dir: Path, live: LiveBar) -> None:
        super().__init__(session)
        self._session, self._bank, self._data_dir, self._live = session, bank, data_dir, live
        self._window = session.window
        self.kept: list[Kept] = []

    def _open(
        self, title: str, pick: Pick, paths: Sequence[Path] = (), *, goes_on: bool = True
    ) -> None:
        """Shows the class that `pick` gives, with the results in `paths` added to it.

        If that is stopped, the window `goes_on` with the class that it had, or else closes.
        """
        session, was_open = self._session, self._session.is_open and goes_on

        def work(on_progress: OnProgress) -> _Opened:
            classes = Classes(self._bank, self._data_dir)
            classroom, collected = pick(classes, part_of(on_progress, 0, 0.1)), None
            with classroom.all_or_nothing():
                if paths:
                    collected = classroom.add(paths, part_of(on_progress, 0.1, 0.55))
                    classroom.follow(collected.folders)
                step = part_of(on_progress, 0.55 if paths else 0.1, 1)
                results = session.compile(classroom, step)
            kept = classes.listed()
            return _Opened(classroom, results, collected, kept, list(map(str, classes.unreadable)))

        def done(opened: _Opened) -> None:
            self.kept = opened.kept
            session.show(opened.classroom, opened.results)
            session.said.emit(_in_words(opened.collected) if opened.collected else "")
            if opened.collected and opened.collected.rejected and not opened.collected.files:
                self.trouble_found.emit()
            if opened.unreadable and not was_open:
                tell(self._window, "A class could not be opened", opened.unreadable[0])

        def failed(error: EloError) -> None:
            show_error(self._window if was_open else self._window.parentWidget(), error)

        session.run(title, work, done, failed, lambda: was_open or self._window.close())

    def begin(self, paths: Sequence[Path]) -> None:
        """A class folder goes to its own class, and other results to the one in use."""
        current = self._current()

        def pick(classes: Classes, on_progress: OnProgress) -> Classroom:
            own = classes.of_folder(paths, on_progress)
            return (
                current
                if current and (not own or own.path == current.path)
                else own or classes.latest()
            )

        self._open("Adding the results" if paths else "Opening the class", pick, paths)

    def _current(self) -> Classroom | None:
        """Real results are never added to the demo."""
        session = self._session
        return session.classroom if session.is_open and not session.results.info.simulated else None

    def add(self, paths: Sequence[Path]) -> None:
        current, results = self._current(), self._session.results
        info, is_empty = results.info, not (results.learners or results.missing)
        if current is None:
            self.begin(paths)
            return

        def merge(name: str = "") -> None:
            def pick(classes: Classes, on_progress: OnProgress) -> Classroom:
                if name and all(kept.info.name != name for kept in classes.listed()):
                    current.rename(name)
                return current

            self._open("Adding the results", pick, paths)

        def decide(folders: list[ClassFolder]) -> None:
            folder = next((one for one in folders if one.id not in info.folders), None)
            if folder is None:
                merge()
            elif len(folders) > 1:
                titles = "; ".join(f"“{one.title}”" for one in folders[:_NAMED])
                text = (
                    f"These class folders were made with different rosters: {titles}. Once added "
                    f"to “{info.name}”, their results cannot be parted. To keep them apart, "
                    "cancel and add each by itself."
                )
                ask(self._window, "Are these one class?", text, {"Add all": merge}, danger=True)
            elif not is_empty:
                text = (
                    f"“{folder.title}” is a class folder with a roster of its own. Once its "
                    f"results are added to “{info.name}”, they cannot be taken out again."
                )
                choices: dict[str, Action] = {
                    "Add to this class": merge,
                    "Open as its own class": partial(self.begin, paths),
                }
                ask(self._window, "Is this another class?", text, choices)
            elif info.name != FIRST_NAME:
                merge()
            elif any(folder.id in kept.info.folders for kept in self.kept):
                self.begin(paths)
            else:
                merge(folder.title)

        self._session.run("Adding the results", partial(folders_among, paths, info.bank), decide)

    def choose_files(self) -> None:
        choose_files(self._window, "Add results", _RESULTS, self.add)

    def choose_folder(self) -> None:
        choose_folder(self._window, "Add a folder of results", lambda path: self.add([path]))

    def choose_roster(self) -> None:
        def chosen(paths: list[Path]) -> None:
            self.set_roster(paths[0])

        choose_files(self._window, "Choose the roster", _SHEETS, chosen, several=False)

    def set_roster(self, path: Path) -> None:
        session = self._session

        def done() -> None:
            people = counted(len(session.results.info.rosters[""].people), "name")
            session.said.emit(
                f"The roster has {people}. Missing: {len(session.results.missing):,}."
            )

        session.act("Reading the roster", lambda own: own.set_roster(read_roster(path)), done)

    def make_folder(self) -> None:
        from desktop_elo.ui.lab.make_folder_dialog import make_class_folder

        results = self._session.results
        dialog = make_class_folder(
            self._window, results.syllabus.path, done=lambda folder: self.add([folder])
        )
        if rosters := [roster.people for roster in results.info.rosters.values()]:
            dialog.start_from(results.info.name, max(rosters, key=len))

    def hand_out(self) -> None:
        syllabus = self._session.results.syllabus
        hand_out(self._window, syllabus.path, syllabus.info.title)

    def export(self) -> None:
        handing_out.ask_to_export(self._session)

    def publish(self, *, calibrating: bool = True) -> None:
        handing_out.ask_to_publish(self._session, self._live.followers, calibrating=calibrating)

    def demo(self) -> None:
        self._open("Simulating a class", Classes.demo)

    def switch(self, kept: Kept) -> None:
        self._open("Opening the class", lambda classes, _: classes.open(kept))

    def new_class(self) -> None:
        def create(text: str) -> None:
            name = self._checked(text)
            self._open("Starting the class", lambda classes, _: classes.create(name))

        ask_text(self._window, "New class", "What is it called?", create)

    def rename(self) -> None:
        classroom, old = self._session.classroom, self._session.results.info.name

        def change(text: str) -> None:
            name = old if text == old else self._checked(text)

            def renamed(classes: Classes, on_progress: OnProgress) -> Classroom:
                classroom.rename(name)
                return classroom

            self._open("Renaming the class", renamed)

        ask_text(self._window, "Rename the class", "What is it called?", change, text=old)

    def _checked(self, text: str) -> str:
        name = " ".join(text.split())
        if not 0 < len(name) <= _LONGEST_NAME:
            raise BadRequestError(f"Type a name of up to {_LONGEST_NAME} characters.")
        if any(kept.info.name == name for kept in self.kept):
            raise BadRequestError(f"This bank already has a class “{name}”. Choose another name.")
        return name

    def delete(self) -> None:
        classroom, results = self._session.classroom, self._session.results

        def without(classes: Classes, on_progress: OnProgress) -> Classroom:
            classes.delete(classroom)
            return classes.latest()

        def confirm() -> None:
            self._live.stop()
            self._open("Deleting the class", without, goes_on=False)

        text = (
            f"Its {counted(results.answers, 'answer')}, its roster and your joins and moves are "
            "deleted from this computer, for good. The bank, the files that were handed in and "
            "any class folder stay as they are."
        )
        ask(self._window, f"Delete “{results.info.name}”?", text, {"Delete": confirm}, danger=True)

    def bring_back(self) -> None:
        self._session.act("Bringing them back", Classroom.bring_back)

    def toggle_fading(self) -> None:
        self._session.as_of_now = not self._session.as_of_now
        self._session.act("Rating the learners", lambda _: None)


def _in_words(collected: Collected) -> str:
    if collected.folders and not collected.rejected:
        return ""  # The bar that follows them says enough.
    text = f"Read {counted(collected.files, 'file')}"
    text += f", {collected.repeats:,} with nothing new." if collected.repeats else "."
    if collected.rejected:
        text += f" {len(collected.rejected):,} could not be read: see To check."
    return text
