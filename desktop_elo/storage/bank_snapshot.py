"""A private copy of a large bank, taken while its first question is already on screen."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from desktop_elo.domain.errors import EloError
from desktop_elo.storage.bank_rows import BANK
from desktop_elo.storage.database import Database

QUICK_TO_COPY = 2_000_000
"""Bytes, which take about 4 ms."""


class LateSnapshot(Database):
    """Reads the file itself until the copy is ready, and then lets go of it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, BANK, "read")
        self._turn = threading.RLock()
        self._copy: Database | None = None
        self._copier = threading.Thread(target=self._take_copy, daemon=True)
        self._copier.start()

    def _take_copy(self) -> None:
        # If the file has gone or been replaced meanwhile, the open one is the best there is.
        with suppress(EloError):
            copy = Database(self.path, BANK, "snapshot")
            if copy.edition != self.edition:
                copy.close()
                return
            with self._turn:
                self._copy = copy
                super().close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._turn, Database.reading(self._copy or self) as connection:
            yield connection

    def wait(self) -> None:
        """Until the copy is made, or has been given up."""
        self._copier.join()

    def copy_to(self, path: Path) -> None:
        with self._turn:
            Database.copy_to(self._copy or self, path)

    def close(self) -> None:
        self.wait()
        Database.close(self._copy or self)
