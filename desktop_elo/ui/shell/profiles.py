"""Who is practising, and adding, switching, renaming and deleting learners."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop_elo.domain.wording import counted
from desktop_elo.ui.dialogs import ask, ask_text, choose_folder
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.shell.loading import load_libraries
from desktop_elo.ui.widgets import literal

if TYPE_CHECKING:
    from desktop_elo.domain.history import Profile
    from desktop_elo.practice.learners import Learners
    from desktop_elo.practice.practice import Practice
    from desktop_elo.ui.shell.welcome import Welcome
    from desktop_elo.ui.shell.window import MainWindow


class Profiles:
    """The window knows a name from the start. The store, slow to load, is asked on a thread."""

    def __init__(self, window: "MainWindow", named: str | None) -> None:
        self._window, self._named = window, named
        self.name = window.settings.learner_name if named is None else named
        self.id = window.settings.learner_id if named is None else ""
        self.known: list[Profile] = []
        window.header.learner_menu.aboutToShow.connect(self._fill_menu)
        self.show_name()

    def take_named(self) -> str | None:
        """The name on the command line, for signing in to a class once."""
        named, self._named = self._named, None
        if named:
            self.name, self.id = (
                self._window.settings.learner_name,
                self._window.settings.learner_id,
            )
        return named

    def show_name(self) -> None:
        window = self._window
        name = "" if window.class_folder else self.name
        window.header.show_name(window.practice.profile.name if window.practice else name)

    def _with_store(self, work: Callable[["Learners"], Any]) -> Any:
        from desktop_elo.practice.learners import Learners

        with Learners(self._window.data_dir, self._window.clock) as learners:
            result = work(learners)
            self.known = learners.profiles()
            for notice in learners.notices:
                self._window.header.noticed.emit(notice)
            return result

    def run(
        self, title: str, work: Callable[["Learners"], Any], done: Callable[[Any], object]
    ) -> None:
        self._window.opener.run(title, lambda _: self._with_store(work), done)

    def _current(self, learners: "Learners") -> "Profile":
        return (self.id and learners.with_id(self.id)) or learners.named(self.name)

    def open_for_current(self, open_as: Callable[["Profile"], "Practice"]) -> "Practice":
        """Slow: call it in a job. A learner is added when they first open a bank."""
        from desktop_elo.domain.history import Profile

        practice = open_as(Profile(self.id, self.name, frozenset([self.id])))
        self.known = practice.learners.profiles()
        return practice

    def use(self, profile: "Profile") -> None:
        settings = self._window.settings
        self.id, self.name = settings.learner_id, settings.learner_name = profile.id, profile.name
        self._named = None
        self.show_name()

    def serve(self, welcome: "Welcome") -> None:
        welcome.learner_chosen.connect(self.switch)
        welcome.new_learner.connect(self.add)
        welcome.name.textChanged.connect(self._typed)

        def exams(learners: "Learners") -> set[str]:
            profile = learners.with_id(self.id)
            return learners.store.banks_with_drafts(profile.ids if profile else ())

        def load(_: object) -> object:
            load_libraries()
            return self._with_store(exams)

        def show(with_exams: Any) -> None:
            welcome.show_exams(with_exams)
            import_module("desktop_elo.ui.learner.study")  # Now, and not with the first click.
            if self.id or not self.name:  # Or else a name has been given that is not yet added.
                welcome.show_learners(self.known, self.id)

        Job(welcome, None, load, show)

    def _typed(self, text: str) -> None:
        self.id, self.name = "", text.strip()
        self.show_name()

    def when_known(self, then: Callable[[], object]) -> None:
        """Asks for a name first, if there is none."""
        from desktop_elo.domain.history import tidy_name

        def take(text: str) -> None:
            self.id, self.name = "", tidy_name(text)
            then()

        if self.name:
            then()
        else:
            prompt = "Your name is all that a profile needs. It stays on this computer."
            ask_text(self._window, "What is your name?", prompt, take)

    def switch(self, profile: "Profile", open_bank: Callable[[], object] | None = None) -> None:
        """The open bank closes first, so that no answer can go to the wrong learner."""
        window = self._window
        then = open_bank or (window.opener.open_again if window.study else window.show_welcome)

        def go_on() -> None:
            self.use(profile)
            window.settings.save()
            then()

        window.header.clear_notices()
        window.release(go_on)

    def undo_join(self) -> None:
        self.run("Parting the profiles", lambda own: own.undo_join(self._current(own)), self.switch)

    def _ask_name(
        self, title: str, text: str, work: Callable[["Learners", str], "Profile"]
    ) -> None:
        from desktop_elo.domain.history import tidy_name

        def take(typed: str) -> None:
            name = tidy_name(typed)
            self.run(title, lambda learners: work(learners, name), self.switch)

        ask_text(self._window, title, "Name", take, text=text)

    def add(self) -> None:
        self._ask_name("Who is practising?", "", lambda learners, name: learners.named(name))

    def rename(self) -> None:
        self._ask_name(
            "Rename this learner",
            self.name,
            lambda learners, name: learners.rename(self._current(learners), name),
        )

    def delete(self) -> None:
        ask(
            self._window,
            f"Delete {self.name}?",
            "All of this learner’s answers, bookmarks and goals, on every bank, are removed from "
            "this computer and from its backups. That cannot be undone. An export keeps a "
            "progress file for each bank, from which they can be brought back.",
            {"Export first…": self._export_first, "Delete": self._delete},
            danger=True,
        )

    def _export_first(self) -> None:
        from desktop_elo.practice.handing_in import export_everything

        window = self._window
        titles = {entry.bank: entry.title for entry in window.settings.recent}

        def exported(files: list[Path]) -> None:
            text = f"{counted(len(files), 'progress file')} saved. Delete {self.name} now?"
            ask(window, "Exported", text, {"Delete": self._delete}, cancel="Keep", danger=True)

        def export(folder: Path) -> None:
            self.run(
                "Exporting progress",
                lambda learners: export_everything(
                    learners, self._current(learners), folder, titles
                ),
                exported,
            )

        choose_folder(window, "Choose a folder for the progress files", export)

    def _delete(self) -> None:
        window = self._window

        def deleted(_: object) -> None:
            settings = window.settings
            self.id = self.name = settings.learner_id = settings.learner_name = ""
            settings.save()
            window.show_welcome()

        def delete(learners: "Learners") -> None:
            learners.delete(self._current(learners))

        window.release(lambda: self.run("Deleting the learner", delete, deleted))

    def _fill_menu(self) -> None:
        window, menu = self._window, self._window.header.learner_menu
        menu.clear()
        if window.class_folder:
            menu.addAction("Sign Out", window.leave)
            return
        from desktop_elo.domain.history import told_apart

        for profile, name in zip(self.known, told_apart(self.known), strict=True):
            action = menu.addAction(literal(name), partial(self.switch, profile))
            action.setCheckable(True)
            action.setChecked(self.id in profile.ids)
        menu.addAction("&New Learner…", self.add)
        menu.addSeparator()
        if any(self.id in profile.ids and len(profile.ids) > 1 for profile in self.known):
            menu.addAction("&Undo the Last Join", self.undo_join)
        for text, change in ("&Rename…", self.rename), ("&Delete…", self.delete):
            menu.addAction(text, change).setEnabled(bool(self.id))
