"""One question: what is wrong with it, who chose which option, its curve, and learners' notes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_elo.analysis.question_stats import letters
from desktop_elo.classroom.findings import findings, percent
from desktop_elo.classroom.results import Results
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.wording import counted, signed
from desktop_elo.storage.bank import Bank
from desktop_elo.ui.classroom.charts import CURVE_KEY, draw_curve, draw_share
from desktop_elo.ui.classroom.fix_key_dialog import FixKeyDialog
from desktop_elo.ui.classroom.parts import Chart
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.document import Images
from desktop_elo.ui.layouts import column, panel, row, scrolling
from desktop_elo.ui.rich_text import RichText
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, button, label, set_role

_BAR_WIDTH, _MOST_NOTES = 86, 30


def _images(path: Path) -> Images:
    def image(name: str) -> bytes | None:
        try:
            with Bank.open(path) as bank:
                return bank.image(name)
        except BadFileError:
            return None  # It is drawn as a missing picture.

    return image


class _OptionRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.letter, self.text = label(wrap=False), RichText(14)
        self.letter.setFixedWidth(theme().px(44))
        self.bars = Chart(20, _BAR_WIDTH), Chart(20, _BAR_WIDTH)
        layout = row(self.letter, column(None, self.text, None, spacing=0), *self.bars, spacing=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_shares(self, letter: str, shares: list[float], *, is_key: bool) -> None:
        self.letter.setText(f"{letter} key" if is_key else letter)
        set_role(self.letter, "good" if is_key else "muted")
        for half, bar, share in zip(("weaker", "stronger"), self.bars, shares, strict=False):
            draw = partial(draw_share, share=share, is_key=is_key)
            bar.show_chart(draw, f"Chosen by {share:.0%} of the {half} half")
        for bar in self.bars:
            bar.setVisible(bool(shares))


class QuestionDetail(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.number: int | None = None
        self._title, self.stem = Elided(role="muted"), RichText(15)
        self.fix = button("Fix the key…", self._fix)
        self.finding = label()
        self._finding = panel(column(self.finding, margin=(12, 8)))
        self.figures, self.notes, self._unknown = label(), label(), label(role="small")
        self._halves = [
            label(f"{half} half", "small", wrap=False) for half in ("Weaker", "Stronger")
        ]
        self._options, self._rows = column(spacing=6), list[_OptionRow]()
        self._curve = Chart(190)
        self._notes = panel(
            column(label("Learners’ notes", "heading"), self.notes, margin=12), "warn"
        )
        self._curve_with_key = panel(column(self._curve, label(CURVE_KEY, "small"), spacing=10))
        self._content = panel(
            column(
                row(self._title, None, self.fix),
                self._finding,
                self.stem,
                column(
                    row(None, *self._halves, spacing=6), self._options, self._unknown, spacing=2
                ),
                self._notes,
                self.figures,
                self._curve_with_key,
                spacing=10,
            )
        )
        self._nothing = label("No question fits the search and the filter.", "muted")
        self._scroll = scrolling(column(self._nothing, self._content, None, margin=12))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setAccessibleName("About this question")
        self.setLayout(column(self._scroll))
        theme().changed.connect(self._measure)
        self._measure()

    def _measure(self) -> None:
        for half in self._halves:
            half.setFixedWidth(theme().px(_BAR_WIDTH))
        for option in self._rows:
            option.letter.setFixedWidth(theme().px(44))

    def show_question(self, number: int | None) -> None:
        if number != self.number:
            self._scroll.verticalScrollBar().setValue(0)
        self.number = number
        self._nothing.setVisible(number is None)
        self._content.setVisible(number is not None)
        if number is None:
            return
        results = self._session.results
        question, stats = results.syllabus.questions[number], results.stats
        self._title.setText(f"{question.id} · {'; '.join(question.concepts)}")
        images = _images(results.syllabus.path)
        self.stem.show_text(question.stem, question.format, images)
        found = findings(results, number)
        self.finding.setText("\n".join(f"{each.title}. {each.text}" for each in found))
        self._finding.setVisible(bool(found))
        set_role(self._finding, "bad" if any(each.is_serious for each in found) else "info")
        set_role(self.fix, "primary" if stats.suggested[number] else "")
        self._show_options(results, number, images)
        self.figures.setText(_figures(results, number))
        points = "; ".join(f"{point.right:.0%}" for point in stats.points(number))
        draw = partial(draw_curve, stats=stats, question=number)
        self._curve.show_chart(draw, f"Share right, from weaker to stronger learners: {points}")
        self._curve_with_key.setVisible(stats.judged(number))
        self.notes.setText(_notes(results, number))
        self._notes.setVisible(question.id in results.remarks)

    def _show_options(self, results: Results, number: int, images: Images) -> None:
        question, shares = results.syllabus.questions[number], results.stats.shares(number)
        count = len(question.options)
        while len(self._rows) <= count:
            self._rows.append(_OptionRow())
            self._options.addWidget(self._rows[-1])
        for at, (option, shown) in enumerate(zip(question.options, self._rows, strict=False)):
            shown.text.show_text(option.text, question.format, images)
            own = [] if shares is None else shares[:, at].tolist()
            shown.show_shares(letters(1 << at), own, is_key=option.correct)
        if shares is not None and shares[:, -1].any():
            self._rows[count].text.show_text("I don’t know")
            self._rows[count].show_shares("", shares[:, -1].tolist(), is_key=False)
            count += 1
        for at, shown in enumerate(self._rows):
            shown.setVisible(at < count)
        for half in self._halves:
            half.setVisible(shares is not None)
        self._unknown.setText("These results do not say which options were chosen.")
        self._unknown.setVisible(shares is None and int(results.stats.attempts[number]) > 1)

    def _fix(self) -> None:
        if self.number is not None:
            FixKeyDialog(self._session, self.number).open()


def _figures(results: Results, number: int) -> str:
    stats, answers = results.stats, int(results.question_answers[number])
    if not answers:
        return "Nobody has answered it yet."
    if not stats.attempts[number]:
        return f"{counted(answers, 'answer')}, and no first attempt without a hint."
    text = (
        f"{counted(answers, 'answer')}. Of {counted(int(stats.attempts[number]), 'first attempt')}"
        f", {percent(stats.share_right[number])} were right."
    )
    if stats.judged(number):
        text += (
            f"\nDifficulty {signed(stats.difficulty[number])}: at 0 the class’s average learner "
            f"knows it half the time.\nDiscrimination {signed(stats.discrimination[number])}: "
            "about 1 is usual, and 0 tells nobody apart."
        )
    return text


def _notes(results: Results, number: int) -> str:
    question = results.syllabus.questions[number]
    remarks, revision = results.remarks.get(question.id, []), question.revision
    lines = [
        f"{learner} finds it {note.problem}"
        + " (before your last change)" * (note.revision != revision)
        + (f": {note.text[:2000]}" if note.text else ".")
        for learner, note in remarks[:_MOST_NOTES]
    ]
    more = len(remarks) - len(lines)
    return "\n".join(lines + [f"And {more:,} more, in the report’s workbook."] * (more > 0))
