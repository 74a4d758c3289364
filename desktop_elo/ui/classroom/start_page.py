"""What a class shows before anything has been handed in."""

from PySide6.QtWidgets import QWidget

from desktop_elo.ui.classroom.actions import Actions
from desktop_elo.ui.layouts import Flow, page
from desktop_elo.ui.tiles import TileButton, Tiles
from desktop_elo.ui.widgets import button, label


class StartPage(QWidget):
    def __init__(self, does: Actions) -> None:
        super().__init__()
        ways = (
            (
                "Add files…",
                "Progress files, answer logs, or the zip from your LMS.",
                does.choose_files,
            ),
            (
                "Add a folder…",
                "A folder of hand-ins, or a class folder to follow live.",
                does.choose_folder,
            ),
            (
                "Make a class folder…",
                "For a lab: pupils sign in on any PC, and their work comes here.",
                does.make_folder,
            ),
            (
                "Try a demo class",
                "Simulated learners on a copy of this bank, to look around.",
                does.demo,
            ),
        )
        self.tiles = [
            TileButton(title, [label(title, "heading"), label(text, "muted")], act)
            for title, text, act in ways
        ]
        advice = (
            "Learners choose File > Export Progress and hand the file in. Add the files as they "
            "come: an answer that is sent twice counts once, and a bad file stops nothing else."
        )
        first = Flow(
            label("Your learners need the bank first.", "muted", wrap=False),
            button("Save a copy to hand out…", does.hand_out, "quiet"),
        )
        self.setLayout(
            page(
                label("Drop your learners’ files here", "display"),
                label(advice, "muted"),
                Tiles(self.tiles, least_width=280, most_columns=2),
                first,
                width=760,
            )
        )
