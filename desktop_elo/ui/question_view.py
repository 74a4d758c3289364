"""A question with its options, as a learner sees it. Previews and reviews use it too."""

from collections.abc import Collection, Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from desktop_elo.domain.question import Option, Question
from desktop_elo.domain.shuffling import keeps_order
from desktop_elo.markup import render
from desktop_elo.ui.document import Images, no_images
from desktop_elo.ui.layouts import column, panel
from desktop_elo.ui.option_button import OptionButton
from desktop_elo.ui.rich_text import RichText
from desktop_elo.ui.widgets import label

_DIGITS = 9


class QuestionView(QWidget):
    """Put it in `layouts.scrolling`; it is as tall as its question."""

    picked = Signal(str)
    """The id of an option that was clicked while the question was open."""

    def __init__(self) -> None:
        super().__init__()
        self.question = Question("", ())
        self.buttons: list[OptionButton] = []
        self._images: Images = no_images
        self.lettered = False
        self._spare: list[OptionButton] = []
        self.stem, self.hint, self.explanation = RichText(17), RichText(14), RichText()
        self._instruction = label("Tick all that apply.", "muted")
        self._options = column(spacing=7)
        self.hint_box = panel(
            column(label("Hint", "warn"), self.hint, spacing=2, margin=12), "warn"
        )
        self.explanation_box = panel(
            column(label("Explanation", "heading"), self.explanation, spacing=4, margin=14), "card"
        )
        parts = self.stem, self._instruction, self.hint_box, self._options, self.explanation_box
        self._parts = column(*parts, spacing=14)
        self.setLayout(self._parts)
        for part in self._instruction, self.hint_box, self.explanation_box:
            part.hide()

    def take_spare_height(self) -> None:
        """The explanation then opens into room that is there, and nothing else is repainted."""
        self._parts.addStretch(1)

    def show_question(
        self,
        question: Question,
        images: Images = no_images,
        options: Sequence[Option] | None = None,
        *,
        ticking: bool | None = None,
    ) -> None:
        """`options` is their order on screen. When `ticking`, a click only marks an option."""
        self.question, self._images = question, images
        shown = question.options if options is None else options
        mirrored = render(question.stem, question.format).right_to_left
        self.stem.show_text(question.stem, question.format, images)
        while len(self._spare) < len(shown):
            added = OptionButton()
            added.clicked.connect(partial(self._clicked, added))
            self._options.addWidget(added)
            self._spare.append(added)
        self.buttons = self._spare[: len(shown)]
        # Options that say "A and C" need their letters, and digits run out at nine.
        lettered = len(shown) > _DIGITS or (len(shown) > 2 and keeps_order(question))
        for number, (widget, option) in enumerate(zip(self.buttons, shown, strict=True)):
            badge = ascii_uppercase[number % 26] if lettered else str(number + 1)
            widget.setCheckable(question.kind == "multiple" if ticking is None else ticking)
            widget.show_option(option, question, images, badge=badge, mirrored=mirrored)
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lettered = lettered
        for number, widget in enumerate(self._spare):
            widget.setVisible(number < len(shown))
        is_said = "all that apply" in question.stem
        self._instruction.setVisible(question.kind == "multiple" and not is_said)
        self.hint_box.hide()
        self.explanation_box.hide()

    def _clicked(self, widget: OptionButton, checked: bool = False) -> None:
        if widget.verdict == "open":
            self.picked.emit(widget.option.id)

    @property
    def ticked(self) -> list[str]:
        return [widget.option.id for widget in self.buttons if widget.isChecked()]

    def tick(self, option_ids: Collection[str]) -> None:
        for widget in self.buttons:
            widget.setChecked(widget.option.id in option_ids)

    def show_hint(self) -> None:
        self._fill(self.hint, self.hint_box, self.question.hint)

    def reveal(self, chosen: Collection[str] | None = None) -> None:
        """Marks the key and what was chosen. With None it is a preview, and shows everything."""
        several = self.question.kind == "multiple"
        has_right = any(w.option.correct and w.option.id in (chosen or ()) for w in self.buttons)
        for widget in self.buttons:
            is_right = widget.option.correct
            if chosen is None:
                note = "Right" if is_right and self.lettered else ""  # A letter gets no tick.
                widget.reveal("right" if is_right else "other", note, with_feedback=True)
            elif widget.option.id in chosen:
                note = "Your answer: right" if is_right else "Your answer: wrong"
                if several:
                    note = "Ticked: right" if is_right else "Ticked, but wrong"
                widget.reveal("right" if is_right else "wrong", note, with_feedback=True)
            elif is_right:
                note = "Also accepted" if has_right else "The right answer"
                widget.reveal(
                    "missed", "Right, but not ticked" if several else note, with_feedback=True
                )
            else:
                widget.reveal("other", "", with_feedback=False)
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if chosen is None:
            self.show_hint()
        self._fill(self.explanation, self.explanation_box, self.question.explanation)

    def spoken_key(self) -> str:
        """What `reveal` showed, for a screen reader."""
        parts = [w.accessibleName() for w in self.buttons if w.verdict != "other"]
        if self.question.explanation.strip():
            parts.append(self.explanation.accessibleName())
        return ". ".join(parts)

    def preview(self, question: Question, images: Images = no_images) -> None:
        """The whole question in the author's order: key, feedback, hint and explanation."""
        self.show_question(question, images)
        self.reveal()

    def _fill(self, view: RichText, box: QWidget, text: str) -> None:
        if text.strip():
            view.show_text(text, self.question.format, self._images)
            box.show()

    def get_ready(self) -> None:
        """Lays out the hidden explanation, so that revealing it is quick."""
        self.explanation.show_text(self.question.explanation, self.question.format, self._images)
