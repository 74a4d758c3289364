"""Small parts that the author's windows share."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QRadioButton, QSplitter, QWidget

from desktop_elo.domain.question import Question
from desktop_elo.markup import gist
from desktop_elo.ui.layouts import Flow, column, panel
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import label

T = TypeVar("T")


def stem_line(question: Question) -> str:
    return gist(question.stem, question.format)


class Choice(QComboBox, Generic[T]):
    """A drop-down list of values. `picked` hears only of the user's own choices."""

    def __init__(
        self,
        name: str,
        choices: Mapping[T, str],
        picked: Callable[[T], object] = lambda _: None,
        *,
        letters: int = 14,
    ) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(20)
        self.offer(choices)
        self.activated.connect(lambda number: picked(self._values[number]))

    def offer(self, choices: Mapping[T, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def show_value(self, value: T) -> None:
        """The first is shown in place of one that is not on offer."""
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(70), self.sizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, theme().px(480)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a form must not change what it says.


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


def captioned(field: QWidget) -> QWidget:
    """The field below its accessible name."""
    caption = label(field.accessibleName(), "small", wrap=False)
    return panel(column(caption, field, spacing=3))


def side_by_side(*shares: tuple[QWidget, int], within: QSplitter | None = None) -> QSplitter:
    """Qt restyles a widget whenever it or an ancestor moves, so large ones go `within` last."""
    splitter = within or QSplitter()
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(12)
    for widget, _ in shares:
        splitter.addWidget(widget)
    splitter.setSizes([1000 * share for _, share in shares])
    return splitter


class MeaningChoice(QWidget):
    """What an edit does to the answers that learners have already given."""

    picked = Signal(bool)
    """True for a change of meaning."""

    def __init__(self) -> None:
        super().__init__()
        self.correction = QRadioButton("Correction")
        self.new_meaning = QRadioButton("Change of meaning")
        self._effect = label(role="small")
        self.setLayout(column(Flow(self.correction, self.new_meaning), self._effect, spacing=2))
        for radio in self.correction, self.new_meaning:
            radio.clicked.connect(self._clicked)

    def _clicked(self) -> None:
        self.show_value(self.new_meaning.isChecked())
        self.picked.emit(self.new_meaning.isChecked())

    def show_value(self, new_meaning: bool) -> None:
        radio = self.new_meaning if new_meaning else self.correction
        radio.setChecked(True)
        self._effect.setText(
            "Earlier answers keep the marks that they had."
            if new_meaning
            else "Earlier answers are marked again by this key."
        )
        radio.setAccessibleDescription(self._effect.text())
