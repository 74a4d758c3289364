"""The form in which one question is written."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QWidget

from desktop_elo.authoring.images import as_markdown, image_link, read_image
from desktop_elo.domain.errors import EloError
from desktop_elo.domain.question import Difficulty, Option, Question, TextFormat
from desktop_elo.ui.authoring.fields import IMAGE_SUFFIXES, ConceptsField, TextField
from desktop_elo.ui.authoring.options_form import OptionsForm
from desktop_elo.ui.authoring.parts import Choice, captioned
from desktop_elo.ui.dialogs import choose_files, show_error
from desktop_elo.ui.layouts import Flow, column, row
from desktop_elo.ui.widgets import button, label

Picking = Literal["one", "any", "all"]

BLANK = Question("", (Option(""),) * 4)
_DIFFICULTIES: dict[Difficulty | None, str] = {
    None: "Not given",
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
}
_PICKING: dict[Picking, str] = {
    "one": "One option is right",
    "any": "Pick one; several are accepted",
    "all": "Tick all that apply",
}
_FORMATS: dict[TextFormat, str] = {"plain": "Plain text", "markdown": "Markdown", "html": "HTML"}


class QuestionForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.images: dict[str, bytes] = {}
        """Those that were pasted, and may not be in the bank yet."""
        self._id = ""
        self._fields: list[TextField] = []
        self.stem = TextField("Question", "Formulas go between dollar signs: $x^2$", lines=3)
        self._last_field = self.stem
        self.picking = Choice("How it is answered", _PICKING, self._pick_by, letters=20)
        self.options = OptionsForm()
        self.concepts = ConceptsField("Concepts")
        self.explanation = TextField("Explanation", "Shown after the answer", lines=2)
        self.hint = TextField("Hint", "Shown if the learner asks for it")
        self.difficulty = Choice("Difficulty", _DIFFICULTIES, letters=7)
        self.format = Choice("Written as", _FORMATS, letters=8)
        self.shuffle = QCheckBox("Shuffle the options")
        picture = button("Add an image…", self.choose_image, "quiet")
        self.setLayout(
            column(
                captioned(self.stem),
                column(label("Options: tick what is right", "small"), self.options, spacing=3),
                Flow(self.picking, self.shuffle),
                *map(captioned, (self.concepts, self.explanation, self.hint)),
                Flow(captioned(self.difficulty), captioned(self.format)),
                row(picture, None),
                None,
                spacing=10,
            )
        )
        self.setTabOrder(self.stem, self.options.add)
        for field in self.stem, self.explanation, self.hint:
            self._adopt(field)
        self.options.field_made.connect(self._adopt)
        for signal in (
            self.options.edited,
            self.concepts.textEdited,
            self.concepts.editingFinished,
            self.difficulty.activated,
            self.format.activated,
            self.shuffle.clicked,
        ):
            signal.connect(self.edited)

    def _adopt(self, field: TextField) -> None:
        self._fields.append(field)
        field.textChanged.connect(self.edited)
        field.image_given.connect(partial(self._insert_image, field))
        field.focused.connect(partial(self._note_focus, field))

    def _note_focus(self, field: TextField) -> None:
        self._last_field = field

    @property
    def question(self) -> Question:
        """An option that was left blank is no part of it."""
        options = [o for o in self.options.options if o.text.strip() or o.correct or o.feedback]
        return Question(
            self.stem.text,
            tuple(options),
            self.concepts.names,
            "multiple" if self.picking.value == "all" else "single",
            self.format.value,
            self.explanation.text,
            self.hint.text,
            self.difficulty.value,
            self.shuffle.isChecked(),
            self._id,
        )

    def show_question(self, question: Question) -> None:
        self.blockSignals(True)
        self._id, self._last_field = question.id, self.stem
        self.stem.show_text(question.stem)
        self.options.show_options(question.options)
        several = sum(option.correct for option in question.options) > 1
        self.picking.show_value(
            "all" if question.kind == "multiple" else "any" if several else "one"
        )
        self.options.only_one = self.picking.value == "one"
        self.concepts.show_names(question.concepts)
        self.explanation.show_text(question.explanation)
        self.hint.show_text(question.hint)
        self.difficulty.show_value(question.difficulty)
        self.format.show_value(question.format)
        self.shuffle.setChecked(question.shuffle)
        self.blockSignals(False)

    def _pick_by(self, picking: Picking) -> None:
        self.options.only_one = picking == "one"
        if self.options.only_one:
            self.options.keep_one_tick()
        self.edited.emit()

    def choose_image(self) -> None:
        field = self._last_field if self._last_field.isVisible() else self.stem
        filters = f"Images ({' '.join('*' + suffix for suffix in IMAGE_SUFFIXES)})"

        def insert(paths: list[Path]) -> None:
            self._insert_image(field, paths[0])

        choose_files(self, "Add an image", filters, insert, several=False)

    def _insert_image(self, field: TextField, image: bytes | Path) -> None:
        try:
            name, data = read_image(image)
        except EloError as error:
            show_error(self, error, "The image was not added")
            return
        self.images[name] = data
        if self.format.value == "plain":
            self._switch_to_markdown()
        if field.textCursor().atEnd() and field.toPlainText()[-1:].strip():
            # Below the text, not glued to its last word.
            field.insertPlainText("<br>" if self.format.value == "html" else "\n\n")
        field.insertPlainText(image_link(name, self.format.value))
        field.setFocus()

    def _switch_to_markdown(self) -> None:
        """Plain text cannot show an image."""
        self.format.show_value("markdown")
        for field in self._fields:
            if (markdown := as_markdown(field.text)) != field.text:
                lead = field.textCursor()
                lead.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
                before = as_markdown(lead.selectedText().replace("\u2029", "\n"))
                field.show_text(markdown)
                cursor = field.textCursor()
                cursor.movePosition(QTextCursor.MoveOperation.End)
                if markdown.startswith(before):
                    cursor.setPosition(len(before.encode("utf-16-le")) // 2)
                field.setTextCursor(cursor)
