"""The bank editor."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from desktop_elo.authoring import operations
from desktop_elo.authoring.editor import Editor
from desktop_elo.authoring.index import Line
from desktop_elo.authoring.operations import Operation
from desktop_elo.domain.errors import CancelledError, EloError
from desktop_elo.domain.question import Question
from desktop_elo.domain.work import OnProgress
from desktop_elo.formats.questions.reading import EXTENSIONS
from desktop_elo.ui.authoring.check_page import CheckPage
from desktop_elo.ui.authoring.editor_dialogs import ConceptsDialog, SettingsDialog, TagDialog
from desktop_elo.ui.authoring.editor_frame import EditorFrame
from desktop_elo.ui.authoring.export_dialog import export_bank
from desktop_elo.ui.authoring.import_dialog import import_files
from desktop_elo.ui.authoring.question_form import BLANK
from desktop_elo.ui.authoring.question_list import QuestionList
from desktop_elo.ui.authoring.question_pane import QuestionPane
from desktop_elo.ui.dialogs import Action, ask, choose_files, fit_to_screen, show_error
from desktop_elo.ui.jobs import Job, busy, in_turns
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import announce

T = TypeVar("T")

_MESSAGE_MS = 8000


def open_editor(
    parent: QWidget | None, bank: Path | None, *, data_dir: Path, question_id: str | None = None
) -> "EditorWindow":
    """None as the bank starts a new one."""
    window = EditorWindow(parent, data_dir)
    in_turns(window, window.arrange, partial(window.begin, bank, question_id))
    return window


class EditorWindow(EditorFrame):
    changed = Signal(Path)
    """After each saved edit. For a sample this is its copy."""
    practise = Signal(Path)

    def __init__(self, parent: QWidget | None, data_dir: Path) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.editor = Editor(None, data_dir)
        self._is_working = self._is_saving = False
        self.listing, self.checks = QuestionList(), CheckPage(lambda: self.editor)
        self.pane = QuestionPane(lambda name: self.editor.image(name), self._save)
        fit_to_screen(self, theme().px(1280), theme().px(800))

    def arrange(self) -> None:
        handlers: dict[str, Action] = {
            name: partial(self._settled, handler)
            for name, handler in {
                "import": self._import,
                "export": lambda: self.editor.path and export_bank(self, self.editor.path),
                "concepts": lambda: ConceptsDialog(self, self.editor, self._do).open(),
                "settings": lambda: SettingsDialog(self, self.editor.info, self._do).open(),
                "practise": self._practise,
                "undo": lambda: self._retrace("Undone", self.editor.undo_name, self.editor.undo),
                "redo": lambda: self._retrace("Redone", self.editor.redo_name, self.editor.redo),
                "new": self._new,
                "duplicate": self._duplicate,
                "tag": self._tag,
                "retire": self._retire,
            }.items()
        }
        handlers |= {"save": self._save, "close": self.close, "find": self._find}
        handlers |= {"check": self._check, "image": self.pane.form.choose_image}
        self.lay_out(handlers, self.listing, self.checks, self.pane)
        delete = QShortcut(QKeySequence("Del"), self.listing.table)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self.commands["retire"].trigger)
        self.listing.picked.connect(self._go_to)
        self.listing.narrowed.connect(self._follow_list)
        self.listing.table.activated.connect(self.pane.start_typing)
        self.listing.table.selectionModel().selectionChanged.connect(self._offer_commands)
        self.checks.picked.connect(self._go_to)
        self.pane.edited.connect(self._offer_commands)
        self.tabs.currentChanged.connect(self._turned_to)

    def begin(self, bank: Path | None, question_id: str | None) -> None:
        self._refresh(None)
        self.pane.start_typing()
        self.show()
        if bank:
            self.load(bank, question_id)

    def load(self, bank: Path, question_id: str | None = None) -> None:
        def loaded(editor: Editor) -> None:
            self.editor = editor
            self._refresh(question_id if question_id in editor.index.lines else None, seek=True)
            (self.pane.form.stem if question_id else self.listing.search).setFocus()

        def give_up(error: EloError | None) -> None:
            if error:
                show_error(self.parentWidget(), error, "The bank cannot be edited")
            self.close()

        data_dir = self.editor.data_dir
        self._work("Opening the bank", lambda watch: Editor(bank, data_dir, watch), loaded, give_up)

    def _work(
        self,
        title: str,
        work: Callable[[OnProgress], T],
        done: Callable[[T], object],
        stopped: Callable[[EloError | None], object],
        owner: QWidget | None = None,
        *,
        saves: bool = False,
    ) -> None:
        """One job at a time. `stopped` gets None if the user cancelled it."""

        def run(on_progress: OnProgress) -> Action:
            try:
                return partial(done, work(on_progress))
            except (EloError, CancelledError) as error:
                return partial(stopped, error if isinstance(error, EloError) else None)
            finally:
                self._is_working = self._is_saving = False

        if not self._is_working:
            self._is_working, self._is_saving = True, saves
            Job(owner or self, title, run, lambda deliver: deliver())

    def _change(
        self,
        work: Callable[[OnProgress], list[str]],
        done: Callable[[list[str]], object],
        owner: QWidget | None = None,
    ) -> None:
        before = self.editor.info

        def saved(ids: list[str]) -> None:
            if self.editor.path and self.editor.info != before:
                self.changed.emit(self.editor.path)
            done(ids)

        def stopped(error: EloError | None) -> None:
            if self.editor.info != before and not self.pane.is_dirty:
                self._refresh(self.pane.original.id)
            if error:
                show_error(owner or self, error, "Nothing was changed")

        self._work("Saving", work, saved, stopped, owner, saves=True)

    def _do(
        self, operation: Operation, then: Action = lambda: None, owner: QWidget | None = None
    ) -> None:
        def done(ids: list[str]) -> None:
            self._refresh(self.pane.original.id)
            self._say(f"Done: {self.editor.undo_name}." if ids else "Saved.")
            then()

        self._change(partial(self.editor.do, operation), done, owner)

    def _save(self, then: Action = lambda: None) -> None:
        def done(ids: list[str]) -> None:
            saved = self.pane.original.id or ids[0]
            self._refresh(saved, seek=not self.pane.original.id, stay=True)
            self._say("Saved.")
            then()

        try:
            operation = self.pane.operation()
        except EloError as error:
            self.listing.mark(self.pane.original.id)
            self.pane.complain(str(error))
        else:
            self._change(partial(self.editor.do, operation), done)

    def _retrace(self, verb: str, name: str | None, go: Callable[[OnProgress], list[str]]) -> None:
        def done(ids: list[str]) -> None:
            is_shown = len(ids) == 1 and not self.editor.index.lines[ids[0]].retired
            self._refresh(ids[0] if is_shown else self.pane.original.id, seek=is_shown)
            self._say(f"{verb}: {name}.")

        self._change(go, done)

    def _settled(self, then: Action) -> None:
        """Goes on once the question in the form is saved, or its changes given up."""
        if not self.pane.is_dirty:
            then()
            return

        def discard() -> None:
            self.pane.discard()
            QTimer.singleShot(0, self, then)

        choices: dict[str, Action] = {"Discard changes": discard, "Save": partial(self._save, then)}
        text = "It has changes that are not saved yet."
        dialog = ask(self, "Save this question?", text, choices, cancel="Keep editing")
        dialog.rejected.connect(lambda: self.listing.mark(self.pane.original.id))

    def _refresh(self, current: str | None, *, seek: bool = False, stay: bool = False) -> None:
        """Shows the bank as it now is.

        If the filters hide `current`, they give way with `seek`, the form keeps it with `stay`,
        and otherwise its neighbour takes its place.
        """
        editor = self.editor
        self.show_title(editor.info.title, is_sample=editor.is_sample)
        self.pane.form.concepts.suggest(editor.index.concept_names())
        self.listing.show_index(editor.index, current)
        if current and seek:
            self.listing.bring_into_view(current)
        self._show(current if stay else self.listing.current)
        if self.checks.isVisible():
            self.checks.check(quietly=True)

    def _show(self, question_id: str | None) -> None:
        if self.listing.current != question_id:
            self.listing.mark(question_id)
        if question_id is None:
            self.pane.show_question(BLANK, "New question")
            return
        try:
            entry = self.editor.entry(question_id)
        except EloError as error:
            show_error(self, error)
        else:
            source = f" from {entry.source}" if entry.source else ""
            kind = "Retired question" if entry.retired else "Question"
            self.pane.show_question(entry.question, f"{kind}{source}")

    def _go_to(self, question_id: str) -> None:
        if question_id != self.pane.original.id:
            self._settled(partial(self._show, question_id))

    def _follow_list(self) -> None:
        if self.pane.is_dirty:
            self.listing.mark(self.pane.original.id)
        elif self.listing.current:
            self._go_to(self.listing.current)

    def _targets(self) -> list[Line]:
        """The selected questions, or else the one in the form."""
        shown = self.editor.index.lines.get(self.pane.original.id)
        return self.listing.selected or ([shown] if shown else [])

    def _offer_commands(self) -> None:
        editor, targets, is_dirty = self.editor, self._targets(), self.pane.is_dirty
        for name, is_possible in {
            "save": is_dirty,
            "undo": editor.undo_name,
            "redo": editor.redo_name,
            "duplicate": self.pane.original.id,
            "tag": targets,
            "retire": targets,
            **dict.fromkeys(("practise", "export", "concepts"), editor.index.in_use),
        }.items():
            self.commands[name].setEnabled(bool(is_possible))
        self.commands["undo"].setText(f"&Undo {editor.undo_name or ''}".strip())
        self.commands["redo"].setText(f"&Redo {editor.redo_name or ''}".strip())
        verb = "Restore" if targets and all(line.retired for line in targets) else "Retire"
        self.commands["retire"].setText(f"&{verb}")
        self.retire_button.setText(verb)
        self.setWindowModified(is_dirty)

    def _say(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)
        announce(self, text)

    def _start(self, question: Question, heading: str, *, unsaved: bool = False) -> None:
        self.listing.mark(None)
        self.pane.show_question(question, heading, unsaved=unsaved)
        self.pane.start_typing()

    def _new(self) -> None:
        # The next question is likely to be on the same subject.
        self._start(replace(BLANK, concepts=self.pane.original.concepts), "New question")

    def _duplicate(self) -> None:
        self._start(replace(self.pane.original, id=""), "A copy, not saved yet", unsaved=True)

    def _tag(self) -> None:
        TagDialog(self, self._targets(), self.editor.index.concept_names(), self._do).open()

    def _retire(self) -> None:
        targets = self._targets()
        is_in_use = not all(line.retired for line in targets)
        self._do(operations.retire([line.id for line in targets], retired=is_in_use))

    def _find(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.listing.search.setFocus()
        self.listing.search.selectAll()

    def _check(self) -> None:
        if self.checks.isVisible():
            self.checks.check()
        self.tabs.setCurrentWidget(self.checks)
        self.checks.table.setFocus()

    def _turned_to(self, tab: int) -> None:
        if self.tabs.widget(tab) is self.checks:
            self.checks.check()

    def _import(self) -> None:
        def imported(bank: Path) -> None:
            self.changed.emit(bank)
            self.load(bank)

        def chosen(files: list[Path]) -> None:
            folder, into = self.editor.data_dir, self.editor.path
            import_files(
                self, files, data_dir=folder, into=into, done=imported, always_preview=True
            )

        patterns = " ".join(f"*{suffix}" for suffix in EXTENSIONS)
        choose_files(
            self, "Import questions", f"Question files ({patterns});;All files (*)", chosen
        )

    def _practise(self) -> None:
        self.close()  # It would cover the window that owns it.
        self.practise.emit(self.editor.path)

    def changeEvent(self, event: QEvent) -> None:
        """On coming back to the window, shows what an import or another editor did meanwhile."""
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back and self.editor.path and not (busy() or self.pane.is_dirty):
            with suppress(EloError):  # The next edit will say what is wrong with the file.
                if self.editor.is_stale():
                    self.load(self.editor.path, self.pane.original.id)
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not (self._is_saving or self.pane.is_dirty))
        if self.pane.is_dirty and not self._is_working:
            self._settled(self.close)
