"""Preferences on this computer. Nothing in them is a learner's work, so damage just resets them."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from desktop_elo.disk.files import write_bytes
from desktop_elo.domain.errors import SaveError
from desktop_elo.ui.theme import Scheme

SCHEMES: dict[Scheme, str] = {"system": "&Follow the System", "light": "&Light", "dark": "&Dark"}
SCALES = 90, 100, 115, 130, 150, 175, 200
_MOST_RECENT = 20


class Recent(NamedTuple):
    path: str
    title: str
    bank: str
    """Its id; empty for a class folder."""

    @property
    def name(self) -> str:
        """Two classes may use one bank, so a class folder goes by its own name too."""
        return self.title if self.bank else f"{Path(self.path).name or self.path}: {self.title}"


class Settings:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "settings.json"
        self.scheme: Scheme = "system"
        self.scale = 100
        self.show_chance = True
        self.learner_id = self.learner_name = self.geometry = ""
        self.recent: list[Recent] = []
        self.revisions: dict[str, int] = {}
        """The last that each learner was told about, by the ids of learner and bank."""
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            self._take(json.loads(self._path.read_bytes()))

    def _take(self, saved: dict[str, object]) -> None:
        for name, default in self._values().items():
            if type(saved.get(name)) is type(default):
                setattr(self, name, saved[name])
        self.scheme = self.scheme if self.scheme in SCHEMES else "system"
        self.scale = self.scale if self.scale in SCALES else 100
        self.revisions = {key: n for key, n in self.revisions.items() if isinstance(n, int)}
        listed, self.recent = self.recent, []
        self.recent = [
            Recent(str(self._path.parent / path), str(title), str(bank))
            for path, title, bank in listed
        ]

    def _values(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def remember(self, entry: Recent) -> None:
        self.forget(entry.path)
        self.recent = [entry, *self.recent][:_MOST_RECENT]

    def forget(self, path: str) -> None:
        self.recent = [entry for entry in self.recent if entry.path != path]

    def note_revision(self, learner: str, bank: str, revision: int) -> bool:
        """Whether it is later than any that this learner has opened here."""
        is_new = revision > self.revisions.get(key := f"{learner} {bank}", -1)
        if is_new:
            self.revisions = self.revisions | {key: revision}
        return is_new

    def save(self) -> None:
        with suppress(OSError, SaveError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Paths inside the folder are relative, as a stick's drive letter may change.
            inside = f"{self._path.parent}{os.sep}"
            recent = [entry._replace(path=entry.path.removeprefix(inside)) for entry in self.recent]
            write_bytes(self._path, json.dumps(self._values() | {"recent": recent}).encode())
