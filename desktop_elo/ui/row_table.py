"""A read-only, sortable table of any rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from desktop_elo.ui.plain_table import Index, PlainTable
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import is_enter


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[Any], str]
    width: int = 0
    """At the usual text size; 0 takes what is left."""
    key: Callable[[Any], Any] | None = None
    """What to sort by, if not the text."""


class RowTable(PlainTable):
    selected = Signal(object)
    opened = Signal(object)
    """By a double click or Enter."""

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__(name, [column.title for column in columns])
        self._columns, self._given = columns, list[Any]()
        self.rows: list[Any] = []
        """In the order shown."""
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._arrange)
        self.doubleClicked.connect(lambda: self.opened.emit(self.current))
        self._measure()

    @property
    def current(self) -> Any:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def show_rows(self, rows: Sequence[Any]) -> None:
        self._given = list(rows)
        self._arrange()

    def _arrange(self) -> None:
        header, rows = self.horizontalHeader(), self._given
        if 0 <= header.sortIndicatorSection() < len(self._columns):
            by = self._columns[header.sortIndicatorSection()]
            falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows = sorted(rows, key=by.key or (lambda r: by.text(r).casefold()), reverse=falling)
        columns = self._columns
        self._rows.cells = lru_cache(256)(lambda n: [column.text(rows[n]) for column in columns])
        if len(rows) == len(self.rows):  # Keeps the place that the reader has scrolled to.
            self.rows = rows
            self.viewport().update()
            self.selected.emit(self.current)
        else:
            self._rows.beginResetModel()
            self.rows, self._rows.count = rows, len(rows)
            self._rows.endResetModel()

    def _measure(self) -> None:
        super()._measure()
        px = theme().px
        spare = self.viewport().width() - sum(px(column.width) for column in self._columns)
        for number, column in enumerate(self._columns):
            self.setColumnWidth(number, px(column.width) or max(spare, px(150)))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.selected.emit(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            if self.current is not None and not event.isAutoRepeat():
                self.opened.emit(self.current)
        else:
            super().keyPressEvent(event)
