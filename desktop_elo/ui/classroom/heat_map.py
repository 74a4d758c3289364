"""Every learner's mastery of every concept. Only the cells in view are ever worked out."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableView

from desktop_elo.classroom.gaps import Gap
from desktop_elo.classroom.results import Learner
from desktop_elo.domain.wording import counted
from desktop_elo.ui.classroom.charts import HEAT_KEY, heat
from desktop_elo.ui.classroom.ink import CENTRE
from desktop_elo.ui.classroom.parts import Page, choice, screen_ink, search_field
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.layouts import column, row
from desktop_elo.ui.mastery_chart.bars import NOT_PRACTISED, points
from desktop_elo.ui.plain_table import Index
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, button, is_enter, tooltip

_ROOT, _Role = QModelIndex(), Qt.ItemDataRole
_NAME, _OVERALL = "Sort by name", "All concepts"
_CELL_WIDTH, _WIDEST_CELL, _CELL_HEIGHT, _NAME_WIDTH = 78, 130, 26, 150


class _Cells(QAbstractTableModel):
    """Column 0 is each learner's mean."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.learners: list[Learner] = []
        self.titles: list[str] = []
        self.levels = self.answers = np.empty((0, 0))
        self.target = 1.0

    def figure(self, level: float) -> str:
        """Rounded as on the learner's own chart."""
        return f"{points(level, self.target)}%"

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.learners)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        text = (
            self.titles[section]
            if way == Qt.Orientation.Horizontal
            else self.learners[section].name
        )
        return text if role == _Role.DisplayRole else tooltip(text)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        learner = self.learners[index.row()]
        cell = learner.number, index.column()
        text = f"{learner.name}, {self.titles[cell[1]]}: "
        if math.isnan(level := self.levels[cell]):
            text += NOT_PRACTISED
        else:
            text += f"{self.figure(level)} after {counted(self.answers[cell], 'answer')}"
        return text if role == _Role.DisplayRole else tooltip(text)


class _Heading(QHeaderView):
    """Wraps a concept's name, and never lets a learner's widen the column of names."""

    def __init__(self, way: Qt.Orientation, cells: _Cells) -> None:
        super().__init__(way)
        self._cells, self._is_across = cells, way == Qt.Orientation.Horizontal
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(theme().px(_NAME_WIDTH), round(50 * math.sqrt(theme().scale) + 6))

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        ink, inner = screen_ink(painter), QRectF(area).adjusted(3, 2, -3, -2)
        painter.fillRect(area, QColor(ink.colours.surface))
        if not self._is_across:
            ink.text(inner.adjusted(4, 0, 0, 0), self._cells.learners[section].name, size=13)
            return
        metrics, text = ink.font(11, bold=section == 0), self._cells.titles[section]
        lines, words = list[str](), text[:300].split()
        while words and (len(lines) + 2) * metrics.height() <= inner.height():
            fits = (
                n
                for n in range(len(words), 1, -1)
                if metrics.horizontalAdvance(" ".join(words[:n])) <= inner.width()
            )
            count = next(fits, 1)
            lines.append(" ".join(words[:count]))
            words = words[count:]
        for back, line in enumerate(reversed(lines + [" ".join(words)] * bool(words)), 1):
            inner.setTop(inner.bottom() - metrics.height())
            ink.text(inner, line, CENTRE, size=11, bold=section == 0)
            inner.moveBottom(area.bottom() - 2 - back * metrics.height())


class _Grid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells = _Cells(self)
        self.setHorizontalHeader(_Heading(Qt.Orientation.Horizontal, self.cells))
        self.setVerticalHeader(_Heading(Qt.Orientation.Vertical, self.cells))
        self.setModel(self.cells)
        self.setAccessibleName("Mastery of each learner and concept. Enter opens the learner.")
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        theme().changed.connect(self.measure)

    def measure(self) -> None:
        px, count = theme().px, max(len(self.cells.titles), 1)
        width = (self.width() - px(_NAME_WIDTH) - 24) // count
        self.horizontalHeader().setDefaultSectionSize(
            min(max(width, px(_CELL_WIDTH)), px(_WIDEST_CELL))
        )
        self.verticalHeader().setDefaultSectionSize(px(_CELL_HEIGHT))
        self.updateGeometries()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self.measure()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.doubleClicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QEvent) -> None:
        """In one go: Qt would ask the model seven things about each of several hundred cells."""
        cells, view = self.cells, self.viewport()
        if not cells.learners:
            return
        rows = range(self.rowAt(0), self.rowAt(view.height() - 1) % len(cells.learners) + 1)
        columns = range(self.columnAt(0), self.columnAt(view.width() - 1) % len(cells.titles) + 1)
        width, height = self.columnWidth(0), self.rowHeight(0)
        left, top = self.columnViewportPosition(0), self.rowViewportPosition(0)
        with QPainter(view) as painter:
            ink = screen_ink(painter)
            ink.font(13)
            painter.setPen(QColor(ink.colours.text))
            for number in rows:
                levels = cells.levels[cells.learners[number].number]
                for place in columns:
                    if not math.isnan(level := levels[place]):
                        x, y = left + place * width, top + number * height
                        cell = QRect(x + 1, y + 1, width - 2, height - 2)
                        painter.fillRect(cell, heat(level, ink.colours))
                        painter.drawText(cell, CENTRE, cells.figure(level))
            if self.hasFocus():
                painter.setPen(QPen(QColor(ink.colours.text), 2))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(1, 1, -1, -1))


class HeatMap(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid = _Grid()
        self.grid.doubleClicked.connect(self._open)
        self.grid.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.search = search_field("Find a learner", self._arrange)
        self.order = choice("Sort by", [], self._arrange)
        self.order.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.order.setMinimumContentsLength(20)
        self.reverse = button("Reverse")
        self.reverse.setCheckable(True)
        self.reverse.toggled.connect(self._arrange)
        key = Elided(
            f"{HEAT_KEY} Click a heading to sort, and double-click a cell to open.", "small"
        )
        self.setLayout(column(row(self.search, self.order, self.reverse), self.grid, key))

    def refresh(self) -> None:
        results, cells = self.session.results, self.grid.cells
        # In the bank's order, so that the columns stay put while answers come in.
        gaps: list[Gap] = sorted(results.gaps, key=lambda gap: gap.concept)
        concepts = [gap.concept for gap in gaps]
        overall = np.array([(one.mastery, one.answers) for one in results.learners]).reshape(-1, 2)
        titles = [_OVERALL, *(gap.name for gap in gaps)]
        is_reshaped = titles != cells.titles
        if is_reshaped:
            cells.beginResetModel()
            cells.titles, cells.learners = titles, []
            cells.endResetModel()
        cells.target = results.syllabus.info.target
        cells.levels = np.column_stack([overall[:, 0], results.levels[:, concepts]])
        answers = overall[:, 1].astype(int), results.standing.answers[:, concepts]
        cells.answers = np.column_stack(answers)
        if is_reshaped:
            self.order.blockSignals(True)
            self.order.clear()
            self.order.addItems([_NAME, *(f"Sort by: {title}" for title in titles)])
            self.order.blockSignals(False)
        self._arrange()

    def _sort_by(self, section: int) -> None:
        self.reverse.setChecked(
            self.order.currentIndex() == section + 1 and not self.reverse.isChecked()
        )
        self.order.setCurrentIndex(section + 1)

    def _arrange(self) -> None:
        cells, learners = self.grid.cells, self.session.results.learners
        section, wanted = self.order.currentIndex() - 1, self.search.text().strip().casefold()
        keys = np.arange(len(learners)) if section < 0 else cells.levels[:, section]
        # Those who have not practised it come last either way.
        order = np.argsort(-keys if self.reverse.isChecked() else keys, kind="stable").tolist()
        shown = [learners[number] for number in order if wanted in learners[number].name.casefold()]
        if len(shown) == len(cells.learners):
            cells.learners = shown
            self.grid.viewport().update()
            self.grid.verticalHeader().viewport().update()
        else:
            cells.beginResetModel()
            cells.learners = shown
            cells.endResetModel()
        self.grid.measure()

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.session.learner_wanted.emit(self.grid.cells.learners[index.row()].id)
