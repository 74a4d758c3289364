"""Building a learner store again, from all that is left of it."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from sqlalchemy import select

from desktop_elo.disk.files import replacing, saving, write_bytes
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.history import History
from desktop_elo.domain.records import Answer, Record, Sitting
from desktop_elo.domain.work import in_bulk
from desktop_elo.storage.database import insert_rows
from desktop_elo.storage.record_store import DRAFT, Filed, RecordStore
from desktop_elo.storage.salvage import records_in

SET_ASIDE = "damaged"


@in_bulk()
def restore(
    path: Path, backups: Sequence[Path], recent: Sequence[Filed], elsewhere: Iterable[Record]
) -> Path | None:
    """Replaces the store at once, and gives where its old bytes are kept, if it had any.

    Where two sources have one record the first is believed, so the damaged file comes last.
    """
    with saving(path):
        damaged = path.read_bytes() if path.exists() else b""
        found = [r for backup in backups for r in _records_of(backup)]
    aside = _set_aside(path, damaged) if damaged else None
    with replacing(path) as draft:
        with RecordStore(draft) as store, store.database.writing() as connection:
            store.add_filed(recent)
            known = [*store.everything(), *elsewhere, *found, *records_in(damaged)]
            _file_by_owner(store, _whole(known))
            insert_rows(connection, DRAFT, _drafts_of(backups[0]) if backups else [])
        # SQLite would play the old file's journal into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    return aside


def _file_by_owner(store: RecordStore, records: Sequence[Record]) -> None:
    """A sitting that was moved goes to its new owner, as it did when it first came."""
    history = History(record for record in records if not isinstance(record, Answer))
    for profile in history.profiles:
        sittings = (r for r in history.records_of(profile) if isinstance(r, Sitting))
        if moved := {sitting.id for sitting in sittings if sitting.learner not in profile.ids}:
            store.add([record for record in records if record.sitting in moved], profile)
    store.add(records)


def _set_aside(path: Path, data: bytes) -> Path:
    # Named by content: another attempt makes no second copy, and other damage overwrites nothing.
    name = f"{path.stem}-{hashlib.sha256(data).hexdigest()[:10]}{path.suffix}"
    aside = path.parent / SET_ASIDE / name
    with saving(aside):
        aside.parent.mkdir(exist_ok=True)
    write_bytes(aside, data)
    return aside


def _records_of(backup: Path) -> list[Record]:
    try:
        with RecordStore(backup) as store:
            return store.everything()
    except BadFileError:
        return records_in(backup.read_bytes())


def _drafts_of(backup: Path) -> list[tuple[object, ...]]:
    try:
        with RecordStore(backup) as store, store.database.reading() as connection:
            return list(map(tuple, connection.execute(select(DRAFT))))
    except BadFileError:
        return []


def _whole(records: Sequence[Record]) -> list[Record]:
    """Each once, though damage may have altered a copy's id, and none whose sitting is lost."""
    unique: dict[tuple[str, int], Record] = {}
    for record in records:
        if not isinstance(record, Sitting) or record.id == record.sitting:
            unique.setdefault((record.sitting, record.place), record)
    sittings = {r.id for r in unique.values() if isinstance(r, Sitting)}
    return [record for record in unique.values() if record.sitting in sittings]
