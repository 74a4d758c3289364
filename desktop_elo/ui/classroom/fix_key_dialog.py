"""Choosing the right key for a question, with a view of whose marks that changes."""

from PySide6.QtWidgets import QCheckBox, QGridLayout

from desktop_elo.analysis.question_stats import key_bits, letters
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.classroom.findings import stem_of
from desktop_elo.classroom.fixing import KeyFix, plan_fix
from desktop_elo.domain.wording import counted
from desktop_elo.markup import gist
from desktop_elo.ui.classroom.parts import Table
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.dialogs import Dialog
from desktop_elo.ui.row_table import Column
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import Elided, label

_COLUMNS = (
    Column("Learner", lambda one: one.learner.name),
    Column("Become right", lambda one: str(one.gained or ""), 110, lambda one: one.gained),
    Column("Become wrong", lambda one: str(one.lost or ""), 116, lambda one: one.lost),
)


class FixKeyDialog(Dialog):
    def __init__(self, session: Session, number: int) -> None:
        results = session.results
        question, options = results.syllabus.questions[number], QGridLayout()
        options.setVerticalSpacing(0)
        options.setColumnStretch(1, 1)
        key, boxes = key_bits(question), []
        for at, option in enumerate(question.options):
            text = gist(option.text, question.format)[:300]
            box = QCheckBox(letters(1 << at) + " (the key now)" * option.correct)
            box.setAccessibleName(f"{box.text()}: {text}")
            box.setChecked(bool((results.stats.suggested[number] or key) >> at & 1))
            box.toggled.connect(self._preview)
            boxes.append(box)
            options.addWidget(box, at, 0)
            options.addWidget(Elided(text), at, 1)
        rule = "Tick every option that is to be accepted."
        if question.kind == "multiple":
            rule = "Tick the options that a learner must tick."
        effect, table = label(" \n "), Table("Who is affected", _COLUMNS, lambda a: a.learner.id)
        table.setFixedHeight(theme().px(150))
        stem = label(stem_of(results, number), "muted")
        super().__init__(
            session.window, "Fix the key", stem, label(rule), options, effect, table, width=600
        )
        self._session, self._results, self._number, self._key = session, results, number, key
        self.boxes, self.effect, self.table = boxes, effect, table
        self._fix: KeyFix | None = None
        self.add_button("Cancel")
        self.confirm = self.add_button("Fix and regrade", lambda: None, "primary")
        self.accepted.connect(self._apply)
        self._preview()

    def _preview(self) -> None:
        key = sum(box.isChecked() << at for at, box in enumerate(self.boxes))
        fix = plan_fix(self._results, self._number, key) if key not in (0, self._key) else None
        self._fix = fix
        self.confirm.setEnabled(fix is not None)
        self.table.show_rows(fix.affected if fix else [])
        if fix is None:
            self.effect.setText("This is the key as it is." if key else "Tick at least one option.")
            return
        gained, lost = sum(a.gained for a in fix.affected), sum(a.lost for a in fix.affected)
        text = (
            f"This affects {counted(len(fix.affected), 'learner')}: "
            f"{counted(gained, 'answer becomes', 'answers become')} right, and {lost:,} wrong."
        )
        if not fix.affected:
            text = "No answer so far changes its mark."
        if fix.untouched:
            text += (
                f" {fix.untouched:,} cannot be regraded: the chosen option is unknown, or the "
                "question meant something else then."
            )
        self.effect.setText(text)

    def _apply(self) -> None:
        session, fix = self._session, self._fix
        assert fix

        def change(classroom: Classroom) -> None:
            session.prepare_to_edit(classroom)
            classroom.fix_key(fix)

        told = "The key is fixed, and everyone is regraded. Publish, so that learners get it too."
        session.act("Regrading", change, lambda: session.said.emit(told))
