"""The first screen: who is practising, and which bank."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from desktop_elo.authoring.library import own_banks, samples
from desktop_elo.disk.places import samples_folder
from desktop_elo.domain.history import MAX_NAME_LENGTH, Profile, told_apart
from desktop_elo.domain.wording import counted
from desktop_elo.ui.layouts import Flow, clear, column, page, panel, row
from desktop_elo.ui.shell.settings import Recent
from desktop_elo.ui.theme import app_icon, theme
from desktop_elo.ui.tiles import TileButton, Tiles
from desktop_elo.ui.widgets import Elided, button, label, literal, set_role, starts_at, tooltip

_MOST_CHIPS, _MOST_RECENT = 6, 6
_UNFINISHED = "Mock exam under way"


class Welcome(QWidget):
    sample_chosen = Signal(object)
    path_chosen = Signal(Path)
    learner_chosen = Signal(object)
    new_learner = Signal()
    browse = Signal()
    browse_class = Signal()
    new_bank = Signal()

    def __init__(self, data_dir: Path, recent: Sequence[Recent], name: str) -> None:
        super().__init__()
        self._data_dir = data_dir
        self.name = QLineEdit(placeholderText="Your name", maxLength=MAX_NAME_LENGTH)
        self.name.setAccessibleName("Your name")
        self.name.setMinimumWidth(theme().px(240))
        self._learners = Flow(spacing=6)
        self._who = row(label("Who is practising?", "heading", wrap=False), spacing=14)
        self._who.addLayout(self._learners, 1)
        self._learners.addWidget(self.name)
        self._offer_class()
        self.samples = [
            TileButton(
                f"{sample.title}, a sample bank",
                (
                    label(sample.title, "heading"),
                    label(sample.description, "muted"),
                    label(counted(sample.question_count, "model-written question"), "small"),
                ),
                partial(self.sample_chosen.emit, sample),
            )
            for sample in sorted(samples(), key=lambda sample: -sample.question_count)
        ]
        self._listed: list[tuple[str, TileButton, Elided]] = []
        self.recent = [self._recent_tile(entry) for entry in self._banks(recent)]
        parts: list[QWidget | QLayout] = [self._greeting(), self._who]
        for title, tiles in ("Your banks", self.recent), ("Sample banks", self.samples):
            if tiles:
                grid = Tiles(tiles, least_width=250, most_columns=3)
                parts.append(column(label(title, "heading"), grid))
        self.setLayout(page(*parts, self._own_questions(), spacing=14))
        self.name.returnPressed.connect(self.samples[0].setFocus)
        if name:
            self.show_learners([Profile("", name, frozenset())], "")
        starts_at(self, (self.recent or self.samples)[0] if name else self.name)

    def _greeting(self) -> QLayout:
        mark = label()
        mark.setPixmap(app_icon().pixmap(56, 56))
        words = column(
            label("Practise what you don’t know yet", "display"),
            label("Each answer shows where you stand. Everything stays on this computer.", "muted"),
            spacing=0,
        )
        greeting = row(mark, words, spacing=16)
        greeting.setStretch(1, 1)
        return greeting

    def _banks(self, recent: Sequence[Recent]) -> list[Recent]:
        """Those kept by the app are always listed, as nobody would know where to look for them."""
        kept = {str(p): Recent(str(p), p.stem, "") for p in own_banks(self._data_dir)}
        known = {e.path: e for n, e in enumerate(recent) if n < _MOST_RECENT or e.path in kept}
        return [*known.values(), *(entry for path, entry in kept.items() if path not in known)]

    def _recent_tile(self, entry: Recent) -> TileButton:
        path = Path(entry.path)
        places = {
            samples_folder(self._data_dir): "Sample bank",
            self._data_dir / "banks": "Your questions",
        }
        about = places.get(path.parent) or (path.name if entry.bank else "Class folder")
        name = entry.title if path.parent in places else entry.name
        parts = Elided(name, "heading"), Elided(about, "small")
        tile = TileButton(f"{name}, {about}", parts, partial(self.path_chosen.emit, path))
        tile.setToolTip(tooltip(f"{entry.title}\n{path}"))
        self._listed.append((entry.bank, tile, parts[1]))
        return tile

    def _offer_class(self) -> None:
        """On a freshly wiped PC, a pupil would otherwise type a name and practise unseen."""
        self._learners.addWidget(button("Sign in to a class…", self.browse_class.emit, "quiet"))

    def show_exams(self, banks: Collection[str]) -> None:
        for bank, tile, about in self._listed:
            if bank in banks:
                about.setText(f"{_UNFINISHED} · {about.text()}")
                set_role(about, "warn")
                tile.setAccessibleName(f"{tile.accessibleName()}. {_UNFINISHED}")

    def _own_questions(self) -> QWidget:
        self.open_button = button("Open…", self.browse.emit, "primary")
        words = column(
            label("Bring your own questions", "heading"),
            label(
                "Drop a spreadsheet, a Moodle, GIFT or QTI file, a bank, a progress file or a "
                "class folder anywhere on this window.",
                "muted",
            ),
            spacing=2,
        )
        actions = self.open_button, button("New bank", self.new_bank.emit)
        layout = row(words, *actions, margin=(16, 12))
        layout.setStretch(0, 1)
        return panel(layout, "info")

    def show_learners(self, profiles: Sequence[Profile], current: str) -> None:
        """With nobody yet, the field for a name stays."""
        if not profiles or self.name.text():
            return
        self._learners.removeWidget(self.name)
        self.name.hide()
        clear(self._learners)
        names = dict(zip(profiles, told_apart(profiles), strict=True))
        for profile in sorted(profiles, key=lambda profile: profile.id != current)[:_MOST_CHIPS]:
            name = literal(names[profile])
            if profile.id == current:
                self._learners.addWidget(label(f"✓ {names[profile]}", "chosen", wrap=False))
            else:
                self._learners.addWidget(button(name, partial(self.learner_chosen.emit, profile)))
        self._learners.addWidget(button("Someone else…", self.new_learner.emit, "quiet"))
        self._offer_class()
