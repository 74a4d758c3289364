"""A question that scrolls, and the keys that choose its options."""

import unicodedata
from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea, QScrollBar, QWidget

from desktop_elo.domain.question import Option, Question
from desktop_elo.ui.document import Images
from desktop_elo.ui.layouts import column, scrolling
from desktop_elo.ui.question_view import QuestionView
from desktop_elo.ui.widgets import announce, is_enter

_STEPS = QScrollBar.SliderAction
_SCROLLING: dict[int, QScrollBar.SliderAction] = {
    Qt.Key.Key_Up: _STEPS.SliderSingleStepSub,
    Qt.Key.Key_Down: _STEPS.SliderSingleStepAdd,
    Qt.Key.Key_PageUp: _STEPS.SliderPageStepSub,
    Qt.Key.Key_PageDown: _STEPS.SliderPageStepAdd,
}


def digit_of(event: QKeyEvent) -> int | None:
    """By its text, so that the digits of any keyboard count."""
    return unicodedata.decimal(event.text(), None) if len(event.text()) == 1 else None


class _Scroller(QScrollArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # Up and Down move between options first, which the page decides.


class QuestionArea(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = QuestionView()
        self.view.take_spare_height()
        self._content = column(self.view, spacing=12)
        self._content.setStretch(0, 1)
        self._content.setContentsMargins(0, 0, 4, 0)
        self._scroller = scrolling(self._content, _Scroller())
        self.setLayout(column(self._scroller))
        self._bar = self._scroller.verticalScrollBar()
        self._bar.rangeChanged.connect(self._follow)
        self._bar.actionTriggered.connect(self._let_go)
        self._followed: QWidget | None = None

    def put_above(self, heading: QWidget) -> None:
        self._content.insertWidget(0, heading)

    def show_question(
        self,
        question: Question,
        images: Images,
        options: Sequence[Option],
        *,
        ticking: bool | None = None,
    ) -> None:
        self._followed = None
        self.view.show_question(question, images, options, ticking=ticking)
        self._bar.setValue(0)
        spoken = (part.accessibleName() for part in (self.view.stem, *self.view.buttons))
        announce(self, ". ".join(spoken))

    def show_hint(self) -> None:
        self.view.show_hint()
        self._scroller.ensureWidgetVisible(self.view.hint_box)
        announce(self, self.view.hint.accessibleName())

    def reveal(self, chosen: Collection[str]) -> None:
        """Scrolls toward the explanation, as far as keeps the marked options in view."""
        self.view.reveal(chosen)
        self._followed = next((b for b in self.view.buttons if b.verdict != "other"), None)
        self._follow()

    def _follow(self) -> None:
        if self._followed and (content := self._scroller.widget()):
            self._bar.setValue(self._followed.mapTo(content, QPoint()).y() - 6)

    def _let_go(self) -> None:
        self._followed = None

    def take_key(self, event: QKeyEvent, *, is_open: bool) -> bool:
        """Acts on a key that picks an option, moves between them or scrolls."""
        buttons, key = self.view.buttons, event.key()
        focused = next((n for n, option in enumerate(buttons) if option.hasFocus()), None)
        if is_open and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if key == Qt.Key.Key_Down else -1
            place = min(step, 0) if focused is None else focused + step
            target = buttons[place % len(buttons)]
            target.setFocus(Qt.FocusReason.TabFocusReason)
            self._scroller.ensureWidgetVisible(target, 0, 8)
            return True
        if key in _SCROLLING:
            self._bar.triggerAction(_SCROLLING[key])
            return True
        number = self._number(event)
        if is_enter(event) and self.view.question.kind == "single":
            number = focused
        if not is_open or number is None or not 0 <= number < len(buttons):
            return False
        if not event.isAutoRepeat():
            buttons[number].click()
        return True

    def _number(self, event: QKeyEvent) -> int | None:
        held = Qt.KeyboardModifier
        if event.modifiers() & (held.ControlModifier | held.AltModifier | held.MetaModifier):
            return None
        if self.view.lettered and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z:
            return event.key() - int(Qt.Key.Key_A)
        digit = digit_of(event)
        return digit - 1 if digit else None
