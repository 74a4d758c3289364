"""The editor's list of questions, with its search and filters."""

from operator import attrgetter, indexOf

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_elo.authoring.index import Filter, Index, Line, Status
from desktop_elo.domain.question import Difficulty
from desktop_elo.domain.wording import counted
from desktop_elo.markup import gist
from desktop_elo.ui.authoring.parts import Choice, line_edit
from desktop_elo.ui.authoring.table import Table
from desktop_elo.ui.layouts import column, row
from desktop_elo.ui.widgets import Elided

_VIEWS: dict[tuple[Status, Difficulty | None], str] = {
    ("in use", None): "In use",
    ("in use", "easy"): "Easy",
    ("in use", "medium"): "Medium",
    ("in use", "hard"): "Hard",
    ("retired", None): "Retired",
    ("all", None): "In use or retired",
}


class QuestionList(QWidget):
    picked = Signal(str)
    """The id of the question that the user has moved to."""
    narrowed = Signal()
    """The user has changed the search or a filter."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._index = Index()
        self._is_filling = False
        self.search = line_edit("Search the questions", "Search…")
        self.search.setClearButtonEnabled(True)
        self.concept: Choice[str | None] = Choice("Show a concept", {None: ""}, letters=10)
        self.view = Choice("Show questions that are", _VIEWS, letters=5)
        self.table = Table("Questions", {"Question": 0}, several=True)
        self.table.horizontalHeader().hide()
        self.count = Elided(role="small")
        filters = row(self.concept, self.view, spacing=6)
        filters.setStretch(0, 1)
        self.setLayout(column(self.search, filters, self.table, self.count, spacing=6))
        for signal in self.search.textChanged, self.concept.activated, self.view.activated:
            signal.connect(self._narrow)
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.moved.connect(self._moved)
        self.table.selectionModel().selectionChanged.connect(self._tell_count)

    @property
    def current(self) -> str | None:
        return self.lines[self.table.row].id if self.table.row >= 0 else None

    @property
    def selected(self) -> list[Line]:
        return [self.lines[number] for number in self.table.rows]

    def show_index(self, index: Index, current: str | None) -> None:
        """Stays on `current` if it is still listed, and else near where it was."""
        self._index, concept = index, self.concept.value
        names = {name: f"{name} ({index.concepts[name]:,})" for name in index.concept_names()}
        self.concept.offer(dict([(None, "All concepts"), *names.items()]))
        self.concept.show_value(concept)
        self._fill(current, max(self.table.row, 0))

    def bring_into_view(self, question_id: str) -> None:
        """Widens the search and the filters if they hide it."""
        if all(line.id != question_id for line in self.lines):
            self._widen("all" if self._index.lines[question_id].retired else "in use")
            self._fill(question_id, 0)
        else:
            self.mark(question_id)

    def mark(self, question_id: str | None) -> None:
        """Makes it the current row, or makes none current, without telling of it."""
        self._is_filling = True
        self.table.go_to(self._row_of(question_id, -1))
        self._is_filling = False

    def _widen(self, status: Status) -> None:
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        self.concept.show_value(None)
        self.view.show_value((status, None))

    def _row_of(self, question_id: str | None, otherwise: int) -> int:
        try:
            return indexOf(map(attrgetter("id"), self.lines if question_id else ()), question_id)
        except ValueError:
            return otherwise

    def _narrow(self) -> None:
        self._fill(self.current, 0)
        self.narrowed.emit()

    def _fill(self, current: str | None, otherwise: int) -> None:
        wanted = Filter(self.search.text(), self.concept.value, *self.view.value)
        lines = self.lines = self._index.find(wanted)

        def cells(number: int) -> list[str]:
            line = lines[number]
            return ["Retired: " * line.retired + gist(line.stem, line.format)]

        self.table.empty_text = (
            "No question matches." if self._index.lines else "Your questions will be listed here."
        )
        self._is_filling = True
        self.table.fill(len(lines), cells, row=self._row_of(current, otherwise))
        self._is_filling = False
        self._tell_count()

    def _moved(self) -> None:
        if not self._is_filling and self.current:
            self.picked.emit(self.current)

    def _tell_count(self) -> None:
        selected = len(self.table.rows)
        several = f", {selected:,} selected" if selected > 1 else ""
        self.count.setText(counted(len(self.lines), "question") + several)
