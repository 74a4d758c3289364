"""Rotating backups of a learner store. Each is a learner store itself."""

import time
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

from sqlalchemy import func, select

from desktop_elo.disk.files import replacing, saving
from desktop_elo.storage.database import DamagedFileError, insert_rows
from desktop_elo.storage.record_store import DRAFT, RECORD, ROWID, Filed, RecordStore

KEPT = 4
_DAY = 24 * 3600
_ROWS_AT_ONCE = 500
"""Few enough that an answer never waits long for the store."""


class Backups:
    """The first is kept up to date. The others are copies of it, made a day or more apart."""

    def __init__(self, folder: Path) -> None:
        self._slots = [folder / f"learners.{age}.backup" for age in range(KEPT)]

    def files(self) -> list[Path]:
        """Newest first."""
        return [file for file in self._slots if file.is_file()]

    def update(self, store: RecordStore) -> bool:
        """Says whether the older copies were rotated."""
        try:
            return self._update(store)
        except DamagedFileError:
            if not store.database.mend():  # Then it is the backup that is damaged.
                with saving(self._slots[0]):
                    self._slots[0].unlink()
            return self._update(store)

    def _update(self, store: RecordStore) -> bool:
        with RecordStore(self._slots[0]) as backup:
            _top_up(backup, store)
            return self._rotate(backup)

    def _rotate(self, latest: RecordStore) -> bool:
        copies = self._slots[1:]
        with saving(copies[0]):
            # Either way round, so that a clock that was once ahead does not stop the rotation.
            if copies[0].exists() and abs(time.time() - copies[0].stat().st_mtime) < _DAY:
                return False
        with replacing(copies[0]) as draft:
            latest.database.copy_to(draft)
            for newer, older in reversed(list(pairwise(copies))):
                if newer.exists():
                    newer.replace(older)
        return True

    def erase(self, learners: Collection[str]) -> None:
        for file in self.files():
            try:
                with RecordStore(file) as backup:
                    backup.erase(learners)
            except DamagedFileError:
                with saving(file):
                    file.unlink()


def _top_up(target: RecordStore, source: RecordStore) -> None:
    """Copies the drafts, and the records that `target` lacks, at a cost in proportion to those."""
    with target.database.reading() as connection:
        last = connection.scalar(select(RECORD.c.id).order_by(ROWID.desc()).limit(1))
    with source.database.reading() as connection:
        start = connection.scalar(select(ROWID).where(RECORD.c.id == last)) or 0
        drafts = list(map(tuple, connection.execute(select(DRAFT))))
    size = _size(source)
    _copy(target, source, start)
    if start and _size(target) < size:  # The two are in different orders, as after a restore.
        _copy(target, source)
    with target.database.writing() as connection:
        connection.execute(DRAFT.delete())
        insert_rows(connection, DRAFT, drafts)


def _copy(target: RecordStore, source: RecordStore, after: int = 0) -> None:
    query = select(ROWID, RECORD).order_by(ROWID).limit(_ROWS_AT_ONCE)
    while True:
        with source.database.reading() as connection:
            rows = connection.execute(query.where(after < ROWID)).all()
        if not rows:
            return
        target.add_filed([Filed(*row[1:]) for row in rows])
        after = rows[-1][0]


def _size(store: RecordStore) -> int:
    with store.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(RECORD)) or 0
