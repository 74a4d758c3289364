"""The bank's questions as the class answered them, those that need a look first."""

import math
from collections.abc import Callable

from desktop_elo.classroom.findings import percent, stem_of, verdict
from desktop_elo.classroom.results import Results
from desktop_elo.domain.wording import signed
from desktop_elo.ui.classroom.parts import ListPage, Table, number_key
from desktop_elo.ui.classroom.question_detail import QuestionDetail
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.row_table import Column


def _everything(results: Results) -> list[int]:
    return list(dict.fromkeys(results.worrying + results.questions))


_SHOWN: dict[str, Callable[[Results], list[int]]] = {
    "All questions": _everything,
    "To look at": lambda results: results.worrying,
    "Suspect keys": lambda results: results.suspects,
    "With notes": lambda results: [
        number
        for number in results.questions
        if results.syllabus.questions[number].id in results.remarks
    ],
    "Too few answers": lambda results: [
        n for n in results.questions if not results.stats.judged(n)
    ],
}


class QuestionsPage(ListPage):
    def __init__(self, session: Session) -> None:

        def figure(title: str, name: str, text: Callable[[float], str], width: int) -> Column:
            def value(number: int) -> float:
                stats = session.results.stats
                is_known = text is not signed or stats.judged(number)
                return float(getattr(stats, name)[number]) if is_known else math.nan

            return Column(title, lambda n: text(value(n)), width, lambda n: number_key(value(n)))

        columns = (
            Column("Question", lambda n: stem_of(session.results, n), key=lambda n: n),
            Column("Finding", lambda n: verdict(session.results, n), 122),
            figure("Tries", "attempts", "{:,.0f}".format, 54),
            figure("Right", "share_right", percent, 54),
            figure("Diffic.", "difficulty", signed, 56),
            figure("Discr.", "discrimination", signed, 54),
        )
        table = Table("Questions", columns, lambda number: number)
        detail = QuestionDetail(session)
        table.selected.connect(detail.show_question)
        super().__init__(
            session,
            table,
            detail,
            hint="Find words, a concept or an id",
            filters=list(_SHOWN),
            share=54,
        )
        self.detail = detail

    def refresh(self) -> None:
        results = self.session.results
        numbers = _SHOWN[self.shown.currentText()](results)
        for word in self.search.text().casefold().split():
            numbers = [number for number in numbers if word in results.syllabus.searched[number]]
        self.table.show_rows(numbers)
