"""The teacher makes a class folder from a bank and a list of names."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from desktop_elo.classroom.class_folders import Made, leavers, make_folder
from desktop_elo.disk.files import safe_file_name
from desktop_elo.domain.roster import Enrolled
from desktop_elo.domain.wording import counted
from desktop_elo.formats.class_folder import class_folder_at
from desktop_elo.formats.roster import as_typed, read_roster, typed_roster
from desktop_elo.ui.dialogs import Action, Dialog, ask, choose_files, choose_folder, reported, tell
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.lab.waiting import abandonable
from desktop_elo.ui.layouts import column, row
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import button, label

_ROSTERS = "Rosters (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"
_NAMED = 5


def make_class_folder(
    parent: QWidget, bank: Path, *, done: Callable[[Path], None] | None = None
) -> "MakeFolderDialog":
    dialog = MakeFolderDialog(parent, bank, done)
    dialog.open()
    return dialog


class MakeFolderDialog(Dialog):
    def __init__(self, parent: QWidget, bank: Path, done: Callable[[Path], None] | None) -> None:
        self.name = QLineEdit()
        self.name.setAccessibleName("Class name")
        self.name.setPlaceholderText("For example, 9B Biology")
        self.pupils = QPlainTextEdit()
        self.pupils.setAccessibleName("Pupils, one name a line")
        self.pupils.setPlaceholderText("Type or paste one name a line")
        self.pupils.setTabChangesFocus(True)
        self.pupils.setFixedHeight(min(theme().px(150), 170))
        self._count = label("Pupils", "heading", wrap=False)
        self.from_file = button("Read a roster file…", self._choose_roster, "quiet")
        super().__init__(
            parent,
            "Make a class folder",
            column(label("Class name", "heading"), self.name, spacing=4),
            column(row(self._count, None, self.from_file), self.pupils, spacing=2),
            label(
                "Next, choose a shared drive or a stick, or an existing class folder to update it "
                "and keep everyone’s work. Pupils can read the keys and each other’s files in it: "
                "this is for practice, not for secure tests.",
                "small",
            ),
            width=520,
        )
        self._parent, self._bank, self._done = parent, bank, done
        self.pupils.textChanged.connect(self._count_pupils)
        self.add_button("Cancel")
        self.go = self.add_button("Choose where…", role="primary")
        self.go.clicked.disconnect()
        self.go.clicked.connect(self._choose_place)
        self.name.setFocus()

    def start_from(self, name: str, roster: Sequence[Enrolled]) -> None:
        self.name.setText(name)
        self.pupils.setPlainText(as_typed(roster))

    def _count_pupils(self) -> None:
        lines = sum(bool(line.strip()) for line in self.pupils.toPlainText().splitlines())
        self._count.setText(counted(lines, "pupil") if lines else "Pupils")

    def _choose_roster(self) -> None:
        def read(paths: list[Path]) -> None:
            work = abandonable(paths[0].name, lambda: as_typed(read_roster(paths[0])))
            Job(self, "Reading the roster", work, self.pupils.setPlainText)

        choose_files(self, "Choose a roster", _ROSTERS, read, several=False)

    def _choose_place(self) -> None:
        with reported(self, "Check the names"):
            roster = typed_roster(self.pupils.toPlainText())
            choose_folder(self, "Choose where", lambda place: self._look(roster, place))

    def _look(self, roster: list[Enrolled], place: Path) -> None:
        name = safe_file_name(self.name.text().strip() or f"{self._bank.stem} class")

        def work() -> tuple[Path, list[Enrolled]]:
            path = place if class_folder_at(place) or place.name == name else place / name
            return path, leavers(self._bank, roster, path)

        job = abandonable("Looking at the folder", work)
        Job(self, "Making the class folder", job, lambda found: self._confirm(roster, *found))

    def _confirm(self, roster: list[Enrolled], path: Path, leaving: list[Enrolled]) -> None:
        """The teacher may have typed only the newcomers, or a second class under the same name."""
        if not leaving:
            self._make(roster, path)
            return
        names = "; ".join(person.with_id for person in leaving[:_NAMED])
        text = (
            f"“{path.name}” has {counted(len(leaving), 'pupil')} whom your list lacks: {names}"
            f"{'; …' if len(leaving) > _NAMED else '.'}\n\nWhoever is removed cannot sign in, but "
            "their work stays. If this is another class, cancel and give it another name."
        )
        choices: dict[str, Action] = {
            "Remove them": partial(self._make, roster, path),
            "Keep them too": partial(self._make, [*leaving, *roster], path),
        }
        ask(self, "There is a class here already", text, choices)

    def _make(self, roster: list[Enrolled], path: Path) -> None:
        work = partial(make_folder, self._bank, roster, path, self.name.text())
        job = abandonable("Copying the questions", work)
        Job(self, "Making the class folder", job, self._made)

    def _made(self, made: Made) -> None:
        folder, done = made.folder, self._done
        self.accept()
        text = (
            f"“{folder.path}” is ready for {counted(len(folder.roster), 'pupil')}. On each PC, "
            "pupils choose “Sign in to a class”, open this folder and pick their names."
        )
        if not done:
            text += "\n\nTo follow their work, choose Teach > Class, and add this folder there."
        title = "The class folder was updated" if made.again else "The class folder is ready"
        message = tell(self._parent, title, "\n\n".join([text, *made.remarks]))
        if done:
            message.finished.connect(lambda: done(folder.path))
