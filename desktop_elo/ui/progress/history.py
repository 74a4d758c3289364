"""Every answer, searchable, with its question as it was answered."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from desktop_elo.domain.wording import counted, time_text
from desktop_elo.practice.timeline import Past, Timeline, as_answered
from desktop_elo.storage.bank import Bank
from desktop_elo.ui.dates import moment
from desktop_elo.ui.layouts import column, row, scrolling
from desktop_elo.ui.learner.review import Review, verdict_text
from desktop_elo.ui.row_table import Column
from desktop_elo.ui.widgets import label


def _when(past: Past) -> str:
    return time_text(moment(past.answer.time))


def _result(past: Past) -> str:
    return verdict_text(past.correct, past.answer.chosen) + ", hint" * past.answer.hinted


_COLUMNS = (
    Column("When", _when, 150, key=lambda past: past.number),
    Column("Result", _result, 124),
    Column("Question", lambda past: past.text, key=lambda past: past.rank),
)


class History(QWidget):
    def __init__(self, timeline: Timeline, bank: Bank) -> None:
        super().__init__()
        self._timeline = timeline
        self.search = QLineEdit(placeholderText="Search questions and concepts")
        self.search.setAccessibleName("Search the history")
        self.search.setClearButtonEnabled(True)
        self.wrong_only, self._count = QCheckBox("Wrong only"), label(role="muted", wrap=False)
        self.review = Review(
            "History", bank, _COLUMNS, lambda p: (*as_answered(bank, p.answer), p.answer.chosen)
        )
        layout = column(row(self.search, self.wrong_only, self._count), self.review, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(column(scrolling(layout)))
        self.search.textChanged.connect(self._filter)
        self.wrong_only.toggled.connect(self._filter)
        self._filter()

    def _filter(self) -> None:
        found = self._timeline.search(self.search.text(), wrong_only=self.wrong_only.isChecked())
        self._count.setText(counted(len(found), "answer"))
        self.review.show_rows(found)
