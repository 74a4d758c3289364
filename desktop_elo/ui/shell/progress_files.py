"""File > Export Progress and Import Progress."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_elo.domain.wording import counted
from desktop_elo.formats.progress import PROGRESS_SUFFIX, read_progress
from desktop_elo.practice.handing_in import Arrival, import_any
from desktop_elo.practice.learners import Learners
from desktop_elo.ui.dialogs import Action, ask, choose_destination, choose_files
from desktop_elo.ui.widgets import literal

if TYPE_CHECKING:
    from desktop_elo.domain.history import Profile
    from desktop_elo.practice.practice import Practice
    from desktop_elo.ui.shell.window import MainWindow


def export_progress(window: "MainWindow") -> None:
    practice = window.practice
    if practice is None:
        return

    def export(path: Path) -> None:
        answers = counted(practice.answer_count, "answer")
        done = f"Saved “{path.name}”, with {answers}. Hand it in, or import it on another computer."
        window.opener.run(
            "Exporting progress",
            lambda _: practice.export_progress(path),
            lambda _: window.header.notify(done),
        )

    name = f"{practice.profile.name} - {practice.info.title}"
    choose_destination(window, "Export progress", name, {PROGRESS_SUFFIX: "Progress file"}, export)


def choose_progress(window: "MainWindow") -> None:
    filters = f"Progress files (*{PROGRESS_SUFFIX});;All files (*)"
    choose_files(
        window, "Import progress", filters, lambda p: import_progress(window, p[0]), several=False
    )


def import_progress(window: "MainWindow", path: Path) -> None:
    def merge(practice: "Practice") -> None:
        added = practice.import_progress(path)
        text = f"Imported {counted(added, 'answer')}." if added else "The file has no new answers."
        window.header.noticed.emit(text)

    if window.class_folder and window.study:
        window.change_practice("Importing progress", merge)
    else:
        window.profiles.run(
            "Importing progress",
            lambda learners: import_any(learners, read_progress(path)),
            partial(_arrived, window),
        )


def _arrived(window: "MainWindow", arrival: Arrival) -> None:
    profiles, owner = window.profiles, arrival.owner
    mine = next((profile for profile in profiles.known if profiles.id in profile.ids), None)
    if mine is None or mine.ids & owner.ids:
        _carry_on(window, arrival, owner)
        return

    def join(learners: Learners) -> "Profile":
        return learners.join(mine, owner)

    choices: dict[str, Action] = {
        literal(f"Practise as {owner.name[:24]}"): partial(_carry_on, window, arrival, owner),
        "Join the two": lambda: profiles.run("Joining", join, partial(_carry_on, window, arrival)),
    }
    is_namesake = mine.name.casefold() == owner.name.casefold()
    ask(
        window,
        "Is this the same person?",
        f"The file holds {counted(arrival.answers, 'answer')} by {owner.name}. You are practising "
        f"as {mine.name}, which is a separate profile.\n\nIf both are you, join them: all the "
        f"answers then count together, as {mine.name}. The menu under your name can undo that.",
        choices if is_namesake else dict(reversed(choices.items())),
        cancel="Keep apart",
    )


def _carry_on(window: "MainWindow", arrival: Arrival, learner: "Profile") -> None:
    """Goes to the file's bank, if this computer knows where it is."""
    about = f"{counted(arrival.answers, 'answer')} on “{arrival.bank_title}”"
    text = f"Imported {about}." if arrival.is_news else f"The file’s {about} were here already."
    is_open = window.practice is not None and window.practice.info.id == arrival.bank
    open_bank = None if is_open else window.opener.known_bank(arrival.bank)
    window.profiles.switch(learner, open_bank)
    window.header.notify(text if is_open or open_bank else f"{text} Open that bank to carry on.")
