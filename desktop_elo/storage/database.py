"""One SQLite file of ours: recognising it, transactions, and errors in plain words."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sqlalchemy import Connection, StaticPool, Table, create_engine, insert
from sqlalchemy.exc import DBAPIError

from desktop_elo.disk.files import DISK_FULL, READ_ONLY, reading, replacing, saving
from desktop_elo.domain.errors import BadFileError, BadRequestError, EloError, SaveError

if TYPE_CHECKING:
    from sqlmodel import SQLModel

Access = Literal["read", "snapshot", "write", "create"]
"""A snapshot is a private copy, so the file may vanish or be replaced while it is in use."""

_WAIT_FOR_LOCK_SECONDS = 10
_HEADER_BYTES = 100
_KEPT_JOURNAL_BYTES = 1 << 20


class DamagedFileError(BadFileError):
    """The file is ours, or should be, but SQLite cannot make sense of it."""


@dataclass(frozen=True)
class FileKind:
    name: str
    application_id: int
    version: int
    tables: Callable[[], Iterable[Table]]
    remedy: str
    """What to do when such a file is damaged."""
    migrations: Sequence[Callable[[Connection], object]] = ()
    """The first takes version 1 to version 2, and so on up to `version`."""
    instead: str = ""
    """What to do with a file that is no database at all, if not the `remedy`."""
    keeps_journal: bool = False
    """Reusing the journal while the file is open makes a commit many times quicker."""


def table_of(model: "type[SQLModel]") -> Table:
    """For SQLAlchemy Core, which moves rows many times faster than objects do."""
    return model.metadata.tables[str(model.__tablename__)]


def tables_of(*models: "type[SQLModel]") -> list[Table]:
    return list(map(table_of, models))


def insert_rows(
    connection: Connection,
    table: "Table | type[SQLModel]",
    rows: list[tuple[Any, ...]],
    *,
    on_conflict: Literal["ABORT", "IGNORE", "REPLACE"] = "ABORT",
) -> int:
    """Inserts tuples in the order of the table's columns, and says how many went in."""
    if not rows:
        return 0
    statement = _INSERTS.get((table, on_conflict))
    if statement is None:
        compiled = insert(table).prefix_with(f"OR {on_conflict}").compile(connection)
        statement = _INSERTS[table, on_conflict] = str(compiled)
    return connection.exec_driver_sql(statement, rows).rowcount


_INSERTS: dict[tuple[object, str], str] = {}


class Database:
    """May be used from any thread; transactions take turns."""

    def __init__(self, path: Path, kind: FileKind, access: Access, *, shown: Path | None = None):
        """`shown` is the name for messages, where `path` is only a draft of it."""
        self.path, self._kind, self._shown = path, kind, shown or path
        self._lock = threading.RLock()
        self.edition = ""
        """Differs after any change to the file: SQLite counts its commits in the header."""
        self._open(access)

    def _open(self, access: Access) -> None:
        path, self._is_closed = self.path, False
        if access == "create":
            with saving(self._shown):
                path.parent.mkdir(parents=True, exist_ok=True)
        else:
            with reading(path), path.open("rb") as file:
                self.edition = f"{file.read(_HEADER_BYTES).hex()} {path.stat().st_mtime_ns}"
        with self._explained(writing=access == "create"):
            self._sqlite = _connect(path)
        try:
            with self._explained(writing=access == "create"):
                self._start(access)
        except BaseException:
            self._sqlite.close()
            raise

    def _start(self, access: Access) -> None:
        self._sqlite.execute("PRAGMA trusted_schema = OFF")
        self._sqlite.execute("PRAGMA synchronous = FULL")
        self._sqlite.execute("PRAGMA secure_delete = ON")
        is_new = access == "create" and self._is_blank()
        if not is_new:
            self._refuse_strangers()
        is_old = not is_new and self._pragma("user_version") < self._kind.version
        if access == "snapshot" or (is_old and access == "read"):
            with closing(self._sqlite) as original:
                self._sqlite = sqlite3.connect("", isolation_level=None, check_same_thread=False)
                self._sqlite.execute("PRAGMA trusted_schema = OFF")
                original.backup(self._sqlite)
        elif self._kind.keeps_journal:
            self._sqlite.execute("PRAGMA journal_mode = PERSIST")
            self._sqlite.execute(f"PRAGMA journal_size_limit = {_KEPT_JOURNAL_BYTES}")
        engine = create_engine("sqlite://", creator=lambda: self._sqlite, poolclass=StaticPool)
        self._connection = engine.connect()
        if is_new:
            with self.writing() as connection:
                for table in self._kind.tables():
                    # Another copy of the app may have got there first.
                    table.create(connection, checkfirst=True)
                connection.exec_driver_sql(f"PRAGMA application_id = {self._kind.application_id}")
                connection.exec_driver_sql(f"PRAGMA user_version = {self._kind.version}")
        reads_only = access in ("read", "snapshot")
        if is_old:
            self._migrate(back_up=not reads_only)
        if reads_only:
            self._sqlite.execute("PRAGMA query_only = ON")

    def _migrate(self, *, back_up: bool) -> None:
        """A reader migrates its private copy, and leaves the file as it is."""
        if back_up:
            name = f"{self.path.name}.v{self._pragma('user_version')}.backup"
            with replacing(self.path.with_name(name)) as draft:
                self.copy_to(draft)
        with self.writing() as connection:
            # Read again, as another copy of the app may have got there first.
            for step in self._kind.migrations[self._pragma("user_version") - 1 :]:
                step(connection)
            connection.exec_driver_sql(f"PRAGMA user_version = {self._kind.version}")

    def _pragma(self, name: str) -> int:
        return int(self._sqlite.execute(f"PRAGMA {name}").fetchone()[0])

    def _is_blank(self) -> bool:
        return self._pragma("page_count") == 0

    def _refuse_strangers(self) -> None:
        if self._pragma("application_id") != self._kind.application_id:
            raise BadFileError(
                f"“{self._shown.name}” is a database, but not a Desktop Elo {self._kind.name}. "
                "It was left as it is. Choose another file."
            )
        if (version := self._pragma("user_version")) > self._kind.version:
            raise BadFileError(
                f"“{self._shown.name}” was made by a newer Desktop Elo ({self._kind.name} format "
                f"{version}; this one reads {self._kind.version}). Update the app to open it."
            )
        if version < 1:
            raise self.damaged("it has no format version")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN", writing=False) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is on disk when the block ends, or none of it."""
        with self._transaction("BEGIN IMMEDIATE", writing=True) as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str, *, writing: bool) -> Iterator[Connection]:
        with self._lock, self._explained(writing=writing):
            if self._is_closed:
                raise BadRequestError(f"The {self._kind.name} has been closed. Open it again.")
            if self._sqlite.in_transaction:
                yield self._connection
                return
            try:
                with self._connection.begin():
                    self._sqlite.execute(begin)
                    yield self._connection
            finally:
                # A commit that fails leaves SQLite's transaction open.
                self._sqlite.rollback()

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while another program writes."""
        with self._lock, self._explained(writing=True), closing(sqlite3.connect(path)) as copy:
            self._sqlite.backup(copy)

    def scrub(self) -> None:
        """Leaves no byte of what was deleted, in the file or in its journal."""
        with self._lock, self._explained(writing=True):
            self._sqlite.execute("PRAGMA journal_size_limit = 0")
            self._sqlite.execute("VACUUM")
            self._sqlite.execute(f"PRAGMA journal_size_limit = {_KEPT_JOURNAL_BYTES}")

    def mend(self) -> bool:
        """Repairs the damage that was just met, if this kind of file can be, and says so."""
        return False

    def damaged(self, cause: object) -> DamagedFileError:
        name, kind = self._shown.name, self._kind
        return DamagedFileError(f"The {kind.name} “{name}” is damaged ({cause}). {kind.remedy}")

    @contextmanager
    def _explained(self, *, writing: bool) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as garbled:  # SQLite quotes a garbled schema in its message.
            raise self.damaged("some of its content cannot be read") from garbled
        except (DBAPIError, sqlite3.Error) as wrapped:
            error = wrapped.orig if isinstance(wrapped, DBAPIError) else wrapped
            if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
                raise
            raise self._explain(error, writing=writing) from wrapped

    def _explain(self, error: BaseException | None, *, writing: bool) -> EloError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return DamagedFileError(
                    f"“{self._shown.name}” is not a Desktop Elo {self._kind.name}, or its "
                    f"beginning is damaged. {self._kind.instead or self._kind.remedy}"
                )
            case sqlite3.SQLITE_FULL:
                advice = DISK_FULL
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                advice = "another program is using it. Close that program and try again."
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                advice = READ_ONLY
            case sqlite3.SQLITE_IOERR:
                advice = "its drive is full, failing or unplugged. Check the drive and try again."
            case _:
                return self.damaged(error)
        if writing:
            return SaveError(f"“{self._shown}” could not be saved: {advice}")
        return BadFileError(f"“{self._shown}” could not be read: {advice}")

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._kind.keeps_journal:
                with suppress(sqlite3.Error, UnicodeDecodeError):
                    self._sqlite.execute("PRAGMA journal_mode = DELETE")
            self._connection.close()
            self._sqlite.close()


def _connect(path: Path) -> sqlite3.Connection:
    # Readers do not ask for mode=ro: it could not roll back what a crashed writer left. SQLite
    # falls back to read-only by itself where the medium is.
    return sqlite3.connect(
        path, timeout=_WAIT_FOR_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
