"""Exporting a bank, with a look beforehand at what the format cannot hold."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from desktop_elo.authoring.exporting import Exported, export_questions, trial_export
from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.domain.errors import EloError
from desktop_elo.domain.wording import counted
from desktop_elo.formats.questions.writing import WRITERS
from desktop_elo.ui.authoring.hand_out import hand_out
from desktop_elo.ui.dialogs import Dialog, choose_destination, show_error, tell
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.layouts import column, panel
from desktop_elo.ui.theme import theme
from desktop_elo.ui.widgets import announce, label, set_role

_GOOD_FOR = {
    ".csv": "any spreadsheet",
    ".xlsx": "editing as a workbook",
    ".xml": "Moodle, with images",
    ".gift": "Moodle, as plain text",
    ".json": "scripts, or a full copy",
}
_WHOLE_BANK = (
    "The whole bank in one file, with nobody’s answers. Learners who open a later copy keep "
    "their progress."
)


def export_bank(parent: QWidget, bank: Path) -> "ExportDialog":
    dialog = ExportDialog(parent, bank)
    dialog.open()
    return dialog


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, bank: Path) -> None:
        self._owner, self._bank = parent, bank
        self._trial: Job[Exported] | None = None
        self._suffix = next(iter(WRITERS))
        self.formats = {
            suffix: QRadioButton(f"{name}: for {_GOOD_FOR.get(suffix, suffix)}")
            for suffix, (name, _) in WRITERS.items()
        }
        self.formats[BANK_SUFFIX] = QRadioButton("Bank: for handing out to learners")
        self.verdict = label()
        self._verdict_box = panel(column(self.verdict, None, margin=12), "info")
        self._verdict_box.setMinimumHeight(theme().px(110))
        choices = column(*self.formats.values(), spacing=2)
        super().__init__(parent, "Export the questions", choices, self._verdict_box, width=520)
        self.add_button("Cancel")
        self.go = self.add_button("Export…", self._choose_place, "primary")
        for suffix, radio in self.formats.items():
            radio.toggled.connect(partial(self._try, suffix))
        self.formats[self._suffix].setChecked(True)
        self.formats[self._suffix].setFocus()
        self.finished.connect(self._stop_trial)

    def _stop_trial(self) -> None:
        if self._trial:
            self._trial.cancel()

    def _try(self, suffix: str, is_chosen: bool) -> None:
        if not is_chosen:
            return
        self._stop_trial()
        self._suffix = suffix
        if suffix == BANK_SUFFIX:
            self._judge(_WHOLE_BANK, "good")
        else:
            self._judge("Looking at what this format can hold…", "info")
            work = partial(trial_export, self._bank, suffix)
            self._trial = Job(self, None, work, self._tried, self._failed)

    def _tried(self, trial: Exported) -> None:
        questions = counted(trial.questions, "question")
        if trial.losses:
            self._judge(f"{questions}. {_losses(trial)}", "warn")
        else:
            self._judge(f"{questions}. This format holds them in full.", "good")

    def _failed(self, error: EloError) -> None:
        self._judge(str(error), "bad")

    def _judge(self, text: str, role: str) -> None:
        self.verdict.setText(text)
        set_role(self._verdict_box, role)
        announce(self, text)

    def _choose_place(self) -> None:
        if self._suffix == BANK_SUFFIX:
            hand_out(self._owner, self._bank, self._bank.stem)
            return
        kinds = {self._suffix: WRITERS[self._suffix][0]}
        write = partial(_write, self._owner, self._bank)
        choose_destination(self._owner, "Export the questions", self._bank.stem, kinds, write)


def _write(owner: QWidget, bank: Path, path: Path) -> None:
    def done(exported: Exported) -> None:
        text = f"“{path.name}” has {counted(exported.questions, 'question')}."
        tell(owner, "Exported", f"{text} {_losses(exported)}" if exported.losses else text)

    def failed(error: EloError) -> None:
        show_error(owner, error, "Nothing was exported")

    Job(owner, "Exporting", partial(export_questions, bank, path), done, failed)


def _losses(exported: Exported) -> str:
    return "\n• ".join(["What this format cannot hold:", *exported.losses])
