"""Choosing the concepts to practise."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from desktop_elo.domain.errors import BadRequestError
from desktop_elo.practice.practice import Practice
from desktop_elo.ui.dialogs import Dialog
from desktop_elo.ui.layouts import Flow
from desktop_elo.ui.mastery_chart.bars import Bar
from desktop_elo.ui.plain_table import Index
from desktop_elo.ui.widgets import button

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class _WholeRowTicks(QStyledItemDelegate):
    """Qt would take a click on the little box alone."""

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease):
            return super().editorEvent(event, model, option, index)
        role = Qt.ItemDataRole.CheckStateRole
        state = _CLEAR if Qt.CheckState(index.data(role)) == _TICKED else _TICKED
        is_click = event.button() == Qt.MouseButton.LeftButton
        return is_click and model.setData(index, state.value, role)


def pick_concepts(parent: QWidget, practice: Practice, done: Callable[[list[str]], None]) -> Dialog:
    search = QLineEdit(placeholderText="Find a concept", clearButtonEnabled=True)
    search.setAccessibleName("Find a concept")
    listing = QListWidget()
    listing.setAccessibleName("Concepts. Space ticks one.")
    listing.setMinimumHeight(250)
    listing.setWordWrap(True)
    listing.setItemDelegate(_WholeRowTicks(listing))
    items: dict[str, QListWidgetItem] = {}
    for name, mastery in practice.mastery().items():
        figure = Bar(name, mastery, practice.info.target).figure
        item = items[name] = QListWidgetItem(f"{name}  ·  {figure}", listing)
        item.setCheckState(_TICKED if name in practice.chosen_concepts else _CLEAR)

    def narrow(text: str) -> None:
        for name, item in items.items():
            item.setHidden(text.strip().casefold() not in name.casefold())

    def set_shown(state: Qt.CheckState) -> None:
        for item in items.values():
            if not item.isHidden():
                item.setCheckState(state)

    def start() -> None:
        chosen = [name for name, item in items.items() if item.checkState() == _TICKED]
        shown = [name for name, item in items.items() if not item.isHidden()]
        chosen = chosen or (shown if len(shown) == 1 else [])
        if not chosen:
            raise BadRequestError("Tick at least one concept.")
        done(chosen)

    search.textChanged.connect(narrow)
    every = button("Tick all shown", lambda: set_shown(_TICKED), "quiet")
    none = button("Clear", lambda: set_shown(_CLEAR), "quiet")
    dialog = Dialog(parent, "Choose concepts", search, listing, Flow(every, none), width=520)
    dialog.add_button("Cancel")
    dialog.add_button("Practise", start, "primary")
    search.setFocus()
    dialog.open()
    return dialog
