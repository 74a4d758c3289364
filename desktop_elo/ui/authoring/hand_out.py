"""Saving a copy of a bank for learners: the author's own is in a folder that they never see."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.domain.errors import EloError
from desktop_elo.domain.work import OnProgress
from desktop_elo.ui.dialogs import choose_destination, show_error, tell
from desktop_elo.ui.jobs import Job


def hand_out(owner: QWidget, bank: Path, name: str) -> None:
    def save(path: Path) -> None:
        def work(on_progress: OnProgress) -> None:
            from desktop_elo.classroom.classroom import save_copy
            from desktop_elo.classroom.publishing import check_destination

            check_destination(bank, path)
            save_copy(bank, path)

        def done(_: None) -> None:
            told = f"Hand out “{path}”. Learners open it with File > Open."
            tell(owner, "The bank is ready", told)

        def failed(error: EloError) -> None:
            show_error(owner, error, "Nothing was saved")

        Job(owner, "Saving a copy", work, done, failed)

    choose_destination(owner, "Save a copy to hand out", name, {BANK_SUFFIX: "Question bank"}, save)
