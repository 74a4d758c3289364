"""Reading a bank file. The queries are plain SQL, so that practice need not load SQLModel."""

from collections.abc import Callable, Collection
from hashlib import blake2b
from operator import itemgetter
from pathlib import Path
from typing import Any, Self, TypeVar

from desktop_elo.disk.files import reading
from desktop_elo.domain.bank import BankInfo, Entry
from desktop_elo.domain.calibration import Calibration
from desktop_elo.domain.catalogue import Catalogue
from desktop_elo.domain.codec import shape
from desktop_elo.domain.errors import BadRequestError, EloError
from desktop_elo.domain.grading import Keys
from desktop_elo.domain.question import Key, Question
from desktop_elo.storage.bank_catalogue import unpacked
from desktop_elo.storage.bank_rows import BANK, Source, as_json, entry_of, options_of
from desktop_elo.storage.bank_snapshot import QUICK_TO_COPY, LateSnapshot
from desktop_elo.storage.database import Access, Database

Value = TypeVar("Value")
_ROWS_AT_ONCE = 1000


def _body_as(kind: type[Value]) -> Callable[[Any], Value]:
    return lambda row: shape(kind).validate_json(row.body)


def _among(column: str, values: Collection[str] | None) -> tuple[str, ...]:
    """A condition for any number of values, or for all if None, and then its parameters."""
    if values is None:
        return ("true",)
    return f"{column} IN (SELECT value FROM json_each(?))", as_json(list(values))


class Bank:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.path = database.path

    @classmethod
    def open(cls, path: Path, access: Access = "read") -> Self:
        with reading(path) as size:
            is_slow = access == "snapshot" and size > QUICK_TO_COPY
        return cls(LateSnapshot(path) if is_slow else Database(path, BANK, access))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def _all(self, read: Callable[[Any], Value], query: str, *values: str) -> list[Value]:
        """Each row, as `read` takes it. SQLite misses damage inside a value, but that does not."""
        try:
            with self.database.reading() as connection:
                parts = connection.exec_driver_sql(query, values).partitions(_ROWS_AT_ONCE)
                return [read(row) for part in parts for row in part]
        except EloError:
            raise
        except (ValueError, TypeError) as error:
            raise self._unreadable() from error

    def _one(self, read: Callable[[Any], Value], query: str) -> Value:
        if rows := self._all(read, query):
            return rows[0]
        raise self._unreadable()

    def _unreadable(self) -> EloError:
        return self.database.damaged("some of its content cannot be read")

    def info(self) -> BankInfo:
        return self._one(_body_as(BankInfo), "SELECT body FROM info")

    def catalogue(self) -> Catalogue:
        return self._one(unpacked, "SELECT * FROM catalogue")

    def entries(self, question_ids: Collection[str] | None = None) -> list[Entry]:
        """In the author's order, retired ones too."""
        wanted, *ids = _among("id", question_ids)
        return self._all(entry_of, f"SELECT * FROM question WHERE {wanted} ORDER BY position", *ids)

    def questions(self) -> list[Question]:
        """Those still in use, in the author's order."""
        return [entry.question for entry in self.entries() if not entry.retired]

    def question(self, question_id: str, revision: str | None = None) -> Question:
        """As it is now or, given a revision that the bank has kept, as it was then."""
        if revision is not None:
            query = "SELECT body FROM earlier_revision WHERE question_id = ? AND revision = ?"
            if kept := self._all(_body_as(Question), query, question_id, revision):
                return kept[0]
        if found := self._all(entry_of, "SELECT * FROM question WHERE id = ?", question_id):
            return found[0].question
        raise BadRequestError(f"This bank has no question with the id “{question_id}”.")

    def _revisions(self, question_ids: Collection[str] | None) -> list[tuple[str, str, Question]]:
        wanted, *ids = _among("question_id", question_ids)
        query = f"SELECT * FROM earlier_revision WHERE {wanted} ORDER BY question_id, revision"
        return self._all(
            lambda row: (row.question_id, row.revision, _body_as(Question)(row)), query, *ids
        )

    def earlier(self, question_ids: Collection[str]) -> dict[str, list[Question]]:
        """The revisions that these questions had before their current one."""
        revisions: dict[str, list[Question]] = {}
        for question_id, _, question in self._revisions(question_ids):
            revisions.setdefault(question_id, []).append(question)
        return revisions

    def sources(self) -> list[Source]:
        return self._all(_body_as(Source), "SELECT body FROM source ORDER BY id")

    def question_count(self) -> int:
        """Of those still in use."""
        return self._one(lambda row: int(row[0]), "SELECT count(*) FROM question WHERE NOT retired")

    def keys(self, question_ids: Collection[str] | None = None) -> Keys:
        wanted, *ids = _among("id", question_ids)
        query = f"SELECT id, kind, options FROM question WHERE {wanted}"
        with self.database.reading():
            now = self._all(lambda row: (row[0], Key.of(row[1], options_of(row[2]))), query, *ids)
            earlier = self._revisions(question_ids)
        return Keys(dict(now), {(id_, revision): old.key for id_, revision, old in earlier})

    def image(self, name: str) -> bytes | None:
        found = self._all(itemgetter(0), "SELECT data FROM image WHERE name = ?", name)
        return found[0] if found else None

    def image_names(self) -> list[str]:
        return self._all(itemgetter(0), "SELECT name FROM image")

    def calibration(self, model: str) -> Calibration | None:
        query = "SELECT body FROM calibration WHERE model = ?"
        return next(iter(self._all(_body_as(Calibration), query, model)), None)

    def calibrations(self) -> list[Calibration]:
        return self._all(_body_as(Calibration), "SELECT body FROM calibration ORDER BY model")

    def content_hash(self) -> str:
        """Tells apart two copies that were edited separately to the same revision number."""
        digest = blake2b(digest_size=8)
        with self.database.reading():
            for table in "info", "question", "earlier_revision", "calibration":
                query = f"SELECT * FROM {table} ORDER BY 1, 2"
                self._all(lambda row: digest.update(as_json(tuple(row)).encode()), query)
        return digest.hexdigest()
