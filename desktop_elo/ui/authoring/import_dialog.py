"""The import preview: what the files say and what they would change, before any of it is saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from desktop_elo.authoring.homes import unchanged_bank
from desktop_elo.authoring.incoming import NEW_SOURCE
from desktop_elo.authoring.plan import ImportPlan
from desktop_elo.authoring.preview import Attempt, Preview, Wish, preview_import
from desktop_elo.domain.errors import EloError
from desktop_elo.domain.wording import counted
from desktop_elo.domain.work import OnProgress
from desktop_elo.formats.questions.reading import ReadOptions
from desktop_elo.formats.text import ENCODINGS
from desktop_elo.ui.authoring.import_choices import ColumnsPage, ConceptsPage
from desktop_elo.ui.authoring.import_review import ChangesPage, QuestionsPage, SkippedPage
from desktop_elo.ui.authoring.parts import Choice, captioned, line_edit
from desktop_elo.ui.dialogs import fit_to_screen, show_error
from desktop_elo.ui.jobs import Job, in_turns, let_go
from desktop_elo.ui.layouts import Flow, column, panel, row, scrolling
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, announce, button, label

_SCRIPTS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1252": "Western European",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
_ENCODINGS = {name: f"{_SCRIPTS[name]} ({name})" for name in ENCODINGS if name in _SCRIPTS} | {
    "mac_roman": "Western, old Mac (mac_roman)",
    "cp850": "Western, MS-DOS (cp850)",
}


def import_files(
    parent: QWidget,
    files: Sequence[Path],
    *,
    data_dir: Path,
    into: Path | None = None,
    done: Callable[[Path], None],
    always_preview: bool = False,
) -> None:
    """Calls `done` with the bank, unless the user cancels or nothing can be imported."""

    def read(on_progress: OnProgress) -> Path | Preview:
        known = None if always_preview else unchanged_bank(files, data_dir, into)
        return known or preview_import(files, data_dir, into, on_progress)

    def show(found: Path | Preview) -> None:
        if isinstance(found, Path):
            done(found)
        else:
            dialog = ImportDialog(parent, found, done)
            in_turns(dialog, dialog.lay_out, dialog.fill, dialog.open)

    def refuse(error: EloError) -> None:
        show_error(parent, error, "Nothing was imported")

    Job(parent, "Reading questions", read, show, refuse)


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, preview: Preview, done: Callable[[Path], None]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import questions")
        self._owner, self._preview, self._done = parent, preview, done
        self._first = preview.attempts
        self._wishes = [attempt.wish for attempt in preview.attempts]
        self._rereading: Job[Preview] | None = None
        self._heading, self.summary = Elided(role="title"), label(role="muted")
        self.problem = label()
        self._problem_box = panel(column(self.problem, margin=(12, 8)), "bad")
        self.file: Choice[int] = Choice("File", {}, lambda _: self._show_file(), letters=22)
        self.title = line_edit("Name of the new bank")
        self.title.setMinimumWidth(theme().px(240))
        self.version: Choice[str | None] = Choice("Take it as", {}, self._take_as, letters=26)
        self.encoding: Choice[str | None] = Choice("Text encoding", {}, self._recode, letters=20)
        fields = self.file, self.title, self.version, self.encoding
        self._boxes = {field: captioned(field) for field in fields}
        self.questions, self.changes, self.skipped = QuestionsPage(), ChangesPage(), SkippedPage()
        self.columns, self.concepts = ColumnsPage(), ConceptsPage()
        self.columns.wished.connect(self._read_with)
        self.concepts.wished.connect(self._read_with)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("What to look at")
        self.tabs.setMinimumHeight(theme().px(230))
        self.go = button("Import", self._carry_out, "primary")

    def fill(self) -> None:
        self._show(self._preview)
        self.go.setDefault(True)
        self._start_on_what_matters()

    def lay_out(self) -> None:
        top = column(self._heading, self.summary, spacing=2)
        fields = Flow(*self._boxes.values(), spacing=14)
        body = column(top, self._problem_box, fields, self.tabs, spacing=10)
        body.setStretchFactor(self.tabs, 1)
        body.setContentsMargins(20, 16, 20, 0)
        layout = column(scrolling(body), spacing=0)
        self.setLayout(layout)
        # The pages go in last, as Qt restyles a widget whenever an ancestor of it moves.
        for page in self.changes, self.questions, self.skipped, self.columns, self.concepts:
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(page, "")
        layout.addLayout(row(None, button("Cancel", self.reject), self.go, margin=(20, 12)))
        fit_to_screen(self, theme().px(1000), theme().px(700))

    def _start_on_what_matters(self) -> None:
        pages: list[QWidget] = [self.changes, self.questions]
        if not self._preview.plan:
            pages = [self.columns, self.skipped]
        visible = [page for page in pages if self.tabs.isTabVisible(self.tabs.indexOf(page))]
        self.tabs.setCurrentWidget(visible[0] if visible else self.questions)
        (self.go if self._preview.plan else self.tabs).setFocus()

    @property
    def _attempt(self) -> Attempt:
        return self._preview.attempts[self.file.value]

    def _show(self, preview: Preview) -> None:
        self._preview, self._rereading = preview, None
        plan, attempts = preview.plan, preview.attempts
        shown = max(self.file.currentIndex(), 0)
        self.file.offer({n: _file_line(attempt) for n, attempt in enumerate(attempts)})
        self.file.show_value(shown)
        self._boxes[self.file].setVisible(len(attempts) > 1)
        self._boxes[self.title].setVisible(bool(plan and plan.is_new))
        if plan and not self.title.isModified():
            self.title.setText(plan.info.title)
        name = f"“{attempts[0].path.name}”" if len(attempts) == 1 else f"{len(attempts):,} files"
        updating = plan and not plan.is_new and f" into “{plan.info.title}”"
        self._heading.setText(f"Import {name}{updating or ''}")
        self.summary.setText(_summary(preview))
        announce(self, self.summary.text())
        self.go.setEnabled(plan is not None)
        self.go.setText(_verb(plan))
        self._show_file()

    def _show_file(self) -> None:
        attempt, first = self._attempt, self._first[self.file.value].file
        plan, file = self._preview.plan_of(attempt), attempt.file
        self.problem.setText(attempt.problem)
        self._problem_box.setVisible(bool(attempt.problem))
        found = first and first.encoding
        self.encoding.offer(dict([(None, f"Detected: {found}"), *_ENCODINGS.items()]))
        self.encoding.show_value(attempt.options.encoding)
        self._boxes[self.encoding].setVisible(bool(found))
        self._offer_versions(attempt)
        is_update = bool(plan and self._preview.plan and not self._preview.plan.is_new)
        self.questions.show_file(plan, self._image)
        self.changes.show_file(plan if is_update else None, self._image)
        self.skipped.show_file(file)
        sheets, labels = (file.sheets, file.labels) if file else ([], [])
        if sheets:
            names = [sheet.name for sheet in (first.sheets if first else sheets)]
            self.columns.show_sheets(sheets, names, attempt.options)
        self.concepts.show_labels(labels, attempt.options)
        skipped = len(file.skipped) if file else 0
        left = f"Skipped ({skipped:,})" if skipped else f"Notes ({self.skipped.table.count:,})"
        for page, title, has_content in (
            (self.changes, f"Changes ({self.changes.table.count:,})", is_update),
            (self.questions, f"Questions ({self.questions.table.count:,})", True),
            (self.skipped, left, self.skipped.table.count),
            (self.columns, "Columns", sheets),
            (self.concepts, "Concepts", labels),
        ):
            self.tabs.setTabText(self.tabs.indexOf(page), title)
            if self.tabs.isTabVisible(self.tabs.indexOf(page)) != bool(has_content):
                self.tabs.setTabVisible(self.tabs.indexOf(page), bool(has_content))

    def _image(self, name: str) -> bytes | None:
        return self._preview.image(name)

    def _offer_versions(self, attempt: Attempt) -> None:
        preview = self._preview
        plan, wished = preview.plan_of(attempt), attempt.wish.replaces
        sources = preview.plan.sources if preview.plan else []
        relation = plan.relation if plan and wished is None else "whatever it seems to be"
        choices: dict[str | None, str] = {None: relation[0].upper() + relation[1:]}
        choices[NEW_SOURCE] = "New questions" if preview.into else "A separate, new bank"
        if preview.into:
            choices |= {source.id: f"A replacement for “{source.name}”" for source in sources}
        self.version.offer(choices)
        self.version.show_value(wished)
        self._boxes[self.version].setVisible(bool(sources) or wished is not None)

    def _take_as(self, replaces: str | None) -> None:
        self._wish(replace(self._wishes[self.file.value], replaces=replaces))

    def _recode(self, encoding: str | None) -> None:
        options = self._wishes[self.file.value].options or self._attempt.options
        self._read_with(replace(options, encoding=encoding))

    def _read_with(self, options: ReadOptions) -> None:
        self._wish(replace(self._wishes[self.file.value], options=options))

    def _wish(self, wish: Wish) -> None:
        self._wishes[self.file.value] = wish
        if self._rereading:
            self._rereading.cancel()
        self.go.setEnabled(False)
        self.summary.setText("Reading again…")
        wishes = list(self._wishes)
        self._rereading = Job(
            self,
            None,
            lambda watch: self._preview.adjusted(wishes, watch),
            self._show,
            self._failed,
        )

    def _carry_out(self) -> None:
        title, meanings = self.title.text(), self.changes.new_meaning
        Job(
            self,
            "Importing",
            lambda on_progress: self._preview.carry_out(title, meanings, on_progress),
            self._imported,
            self._failed,
        )

    def _failed(self, error: EloError) -> None:
        self._wishes = [attempt.wish for attempt in self._preview.attempts]
        self._show(self._preview)
        show_error(self, error, "Nothing was imported")

    def _imported(self, plan: ImportPlan) -> None:
        let_go(self._owner, plan)
        self.accept()
        self._done(plan.bank)

    def done(self, result: int) -> None:
        if self._rereading:
            self._rereading.cancel()
        super().done(result)
        # Python may not collect a closed dialog for a long while, and a large file is much memory.
        let_go(self._owner, self._preview, self._first)
        self._preview, self._first = replace(self._preview, attempts=[], plan=None), []
        self.questions.show_file(None, self._image)
        self.changes.show_file(None, self._image)


def _file_line(attempt: Attempt) -> str:
    file = attempt.incoming and attempt.incoming.file
    skipped = f", {len(file.skipped):,} skipped" if file and file.skipped else ""
    count = counted(len(file.questions), "question") if file else "cannot be imported"
    return f"{attempt.path.name}: {count}{skipped}"


def _summary(preview: Preview) -> str:
    plan, files = preview.plan, [attempt.file for attempt in preview.attempts if attempt.file]
    if plan is None:
        return "There is nothing to import yet."
    formats = ", ".join(dict.fromkeys(file.format for file in files))
    found = f"{counted(plan.imported, 'question')} in {counted(plan.concept_count, 'concept')}"
    sentences = [f"{formats}: {found if plan.is_new else plan.summary()}."]
    if skipped := sum(len(file.skipped) for file in files):
        sentences.append(f"{skipped:,} skipped.")
    if failed := [f"“{a.path.name}”" for a in preview.attempts if a.problem]:
        more = f" and {len(failed) - 3:,} more" if len(failed) > 3 else ""
        sentences.append(f"Left out, as unusable: {', '.join(failed[:3])}{more}.")
    return " ".join(sentences)


def _verb(plan: ImportPlan | None) -> str:
    if plan is None:
        return "Import"
    return f"Import {counted(plan.imported, 'question')}" if plan.is_new else "Update the bank"
