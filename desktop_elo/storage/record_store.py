"""The SQLite store of learners' records."""

from collections.abc import Callable, Collection, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import (
    Boolean,
    Column,
    Index,
    Integer,
    MetaData,
    Select,
    String,
    Table,
    func,
    literal_column,
    select,
)

from desktop_elo.domain.codec import from_bodies
from desktop_elo.domain.history import Profile
from desktop_elo.domain.records import PROFILE, Answer, Record, Sitting
from desktop_elo.storage.database import DamagedFileError, Database, FileKind, insert_rows

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Store = TypeVar("Store", bound="RecordStore")

# SQLAlchemy's own tables: a launch would wait a tenth of a second for SQLModel to load.
RECORD = Table(
    "record",
    MetaData(),
    Column("id", String, primary_key=True),
    Column("bank", String, nullable=False),
    Column("learner", String, nullable=False),
    Column("is_answer", Boolean, nullable=False),
    Column("body", String, nullable=False),
    Index("record_owner", "bank", "learner", "is_answer"),
)
DRAFT = Table(
    "draft",
    MetaData(),
    Column("bank", String, primary_key=True),
    Column("learner", String, primary_key=True),
    Column("body", String, nullable=False),
)
"""Work that may still change, and so is not yet records: an unfinished mock exam."""

LEARNER_STORE = FileKind(
    "learner store",
    application_id=int.from_bytes(b"EloL"),
    version=1,
    tables=lambda: (RECORD, DRAFT),
    remedy="Try again: it will be restored from its backups.",
    keeps_journal=True,
)

ROWID = literal_column("rowid", Integer)
"""Rises in the order in which records reached this store."""


class Filed(NamedTuple):
    """A row of the records' table."""

    id: str
    bank: str
    learner: str
    is_answer: bool
    body: str


def filed(records: Sequence[Record], holder: Profile | None = None) -> list[Filed]:
    """Their sittings must be among them. A `holder` is given those of anyone else, too."""
    owners = {
        r.id: (r.bank, holder.id if holder and r.learner not in holder.ids else r.learner)
        for r in records
        if isinstance(r, Sitting)
    }
    return [
        Filed(r.id, *owners[r.sitting], isinstance(r, Answer), to_json(r).decode()) for r in records
    ]


def _mending(
    method: Callable[Concatenate[Store, Arguments], Result],
) -> Callable[Concatenate[Store, Arguments], Result]:
    @wraps(method)
    def run(store: Store, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return method(store, *args, **kwargs)
        except DamagedFileError:
            if not store.database.mend():
                raise
        return method(store, *args, **kwargs)

    return run


class RecordStore:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, LEARNER_STORE, "create")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def add(self, records: Sequence[Record], holder: Profile | None = None) -> int:
        """Commits those that are new, and says how many. The arguments are as for `filed`."""
        return self.add_filed(filed(records, holder))

    @_mending
    def add_filed(self, rows: Sequence[Filed]) -> int:
        with self.database.writing() as connection:
            return insert_rows(connection, RECORD, list(rows), on_conflict="IGNORE")

    @_mending
    def atomically(self, work: Callable[[], Result]) -> Result:
        with self.database.writing():
            return work()

    @_mending
    def records(
        self, bank: str = PROFILE, learners: Collection[str] | None = None, *, answers: bool = True
    ) -> list[Record]:
        query = select(RECORD.c.body).filter_by(bank=bank)
        if learners is not None:
            query = query.where(RECORD.c.learner.in_(learners))
        if not answers:
            query = query.filter_by(is_answer=False)
        return self._parsed(query)

    @_mending
    def newest(self, bank: str, learners: Collection[str], count: int) -> list[Record]:
        """The last to have reached this store."""
        own = select(ROWID).where(RECORD.c.bank == bank, RECORD.c.learner.in_(learners))
        last = own.order_by(ROWID.desc()).limit(count).correlate(None)
        return self._parsed(select(RECORD.c.body).where(ROWID.in_(last.select_from(RECORD))))

    @_mending
    def everything(self) -> list[Record]:
        return self._parsed(select(RECORD.c.body))

    def _parsed(self, query: Select[Any]) -> list[Record]:
        with self.database.reading() as connection:
            bodies = connection.scalars(query).all()
        try:
            return from_bodies(bodies)
        except (ValidationError, TypeError) as error:
            raise self.database.damaged("a record cannot be read") from error

    @_mending
    def count(self, bank: str, learners: Collection[str]) -> int:
        """Records are never changed or removed one by one, so an equal count means no news."""
        query = select(func.count()).where(RECORD.c.bank == bank, RECORD.c.learner.in_(learners))
        with self.database.reading() as connection:
            return connection.scalar(query) or 0

    @_mending
    def banks(self, learners: Collection[str]) -> list[str]:
        query = select(RECORD.c.bank).distinct().where(RECORD.c.learner.in_(learners))
        with self.database.reading() as connection:
            return [bank for bank in connection.scalars(query) if bank != PROFILE]

    @_mending
    def draft(self, bank: str, learners: Collection[str]) -> str | None:
        query = select(DRAFT.c.body).filter_by(bank=bank).where(DRAFT.c.learner.in_(learners))
        with self.database.reading() as connection:
            body: str | None = connection.scalar(query)
        return body

    @_mending
    def banks_with_drafts(self, learners: Collection[str]) -> set[str]:
        query = select(DRAFT.c.bank).where(DRAFT.c.learner.in_(learners))
        with self.database.reading() as connection:
            return set(connection.scalars(query))

    @_mending
    def set_draft(self, bank: str, learners: Collection[str], body: str | None) -> None:
        with self.database.writing() as connection:
            old = DRAFT.delete().filter_by(bank=bank).where(DRAFT.c.learner.in_(learners))
            connection.execute(old)
            if body is not None:
                insert_rows(connection, DRAFT, [(bank, min(learners), body)])

    @_mending
    def erase(self, learners: Collection[str]) -> None:
        with self.database.writing() as connection:
            for table in RECORD, DRAFT:
                connection.execute(table.delete().where(table.c.learner.in_(learners)))
        self.database.scrub()
