"""Reading a bank file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Select, func, select, true

from desktop_elo.disk.files import reading
from desktop_elo.domain.bank import BankInfo, Entry
from desktop_elo.domain.calibration import Calibration
from desktop_elo.domain.catalogue import Catalogue
from desktop_elo.domain.codec import shape
from desktop_elo.domain.errors import BadRequestError, EloError
from desktop_elo.domain.grading import Keys
from desktop_elo.domain.question import Key, Question
from desktop_elo.storage.bank_catalogue import unpacked
from desktop_elo.storage.bank_snapshot import QUICK_TO_COPY, LateSnapshot
from desktop_elo.storage.bank_tables import (
    BANK,
    CalibrationRow,
    EarlierRow,
    ImageRow,
    InfoRow,
    QuestionRow,
    Source,
    SourceRow,
    as_json,
    entry_of,
    options_of,
)
from desktop_elo.storage.database import Access, Database, table_of

QUESTIONS, EARLIER, IMAGES = table_of(QuestionRow), table_of(EarlierRow), table_of(ImageRow)
CALIBRATIONS, SOURCES = table_of(CalibrationRow), table_of(SourceRow)
_ROWS_AT_ONCE = 1000


def among(column: ColumnElement[Any], values: Collection[str] | None) -> ColumnElement[bool]:
    """`column IN values` for any number of values, or no condition for None."""
    if values is None:
        return true()
    return column.in_(select(func.json_each(as_json(list(values))).table_valued("value")))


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

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        """SQLite does not notice damage inside a value, but parsing the value does."""
        try:
            with self.database.reading() as connection:
                yield connection
        except EloError:
            raise
        except (ValueError, TypeError) as error:
            raise self.database.damaged("some of its content cannot be read") from error

    def _value(self, query: Select[Any]) -> Any:
        with self._reading() as connection:
            return connection.scalar(query)

    @contextmanager
    def _row(self, query: str, *values: str) -> Iterator[Any]:
        """Plain SQL, for what practice waits on: compiling a query costs more than running it."""
        with self._reading() as connection:
            yield connection.exec_driver_sql(query, values).first()

    def info(self) -> BankInfo:
        with self._row("SELECT body FROM info") as row:
            return shape(BankInfo).validate_json(row[0])

    def catalogue(self) -> Catalogue:
        with self._row("SELECT * FROM catalogue") as row:
            return unpacked(row)

    def entries(self, question_ids: Collection[str] | None = None) -> list[Entry]:
        """In the author's order, retired ones too."""
        query = select(QUESTIONS).where(among(QUESTIONS.c.id, question_ids))
        with self._reading() as connection:
            rows = connection.execute(query.order_by(QUESTIONS.c.position))
            return [entry_of(row) for part in rows.partitions(_ROWS_AT_ONCE) for row in part]

    def questions(self) -> list[Question]:
        """Those still in use, in the author's order."""
        return [entry.question for entry in self.entries() if not entry.retired]

    def question(self, question_id: str, revision: str | None = None) -> Question:
        """As it is now or, given a revision that the bank has kept, as it was then."""
        with self._row("SELECT * FROM question WHERE id = ?", question_id) as row:
            if revision is not None:
                query = select(EARLIER.c.body).filter_by(question_id=question_id, revision=revision)
                if body := self._value(query):
                    return shape(Question).validate_json(body)
            if row is not None:
                return entry_of(row).question
        raise BadRequestError(f"This bank has no question with the id “{question_id}”.")

    def earlier(self, question_ids: Collection[str]) -> dict[str, list[Question]]:
        """The revisions that these questions had before their current one."""
        query = select(EARLIER).where(among(EARLIER.c.question_id, question_ids))
        revisions: dict[str, list[Question]] = {}
        with self._reading() as connection:
            for row in connection.execute(query.order_by(*EARLIER.primary_key)):
                revisions.setdefault(row.question_id, []).append(
                    shape(Question).validate_json(row.body)
                )
        return revisions

    def sources(self) -> list[Source]:
        with self._reading() as connection:
            bodies = connection.scalars(select(SOURCES.c.body).order_by(SOURCES.c.id))
            return list(map(shape(Source).validate_json, bodies))

    def question_count(self) -> int:
        """Of those still in use."""
        return int(self._value(select(func.count()).where(~QUESTIONS.c.retired)))

    def keys(self, question_ids: Collection[str] | None = None) -> Keys:
        c = QUESTIONS.c
        current = select(c.id, c.kind, c.options).where(among(c.id, question_ids))
        earlier = select(EARLIER).where(among(EARLIER.c.question_id, question_ids))
        with self._reading() as connection:
            return Keys(
                {
                    question_id: Key.of(kind, options_of(options))
                    for question_id, kind, options in connection.execute(current)
                },
                {
                    (row.question_id, row.revision): shape(Question).validate_json(row.body).key
                    for row in connection.execute(earlier)
                },
            )

    def image(self, name: str) -> bytes | None:
        data: bytes | None = self._value(select(IMAGES.c.data).filter_by(name=name))
        return data

    def image_names(self) -> list[str]:
        with self._reading() as connection:
            return list(connection.scalars(select(IMAGES.c.name)))

    def calibration(self, model: str) -> Calibration | None:
        with self._row("SELECT body FROM calibration WHERE model = ?", model) as row:
            return None if row is None else shape(Calibration).validate_json(row[0])

    def calibrations(self) -> list[Calibration]:
        with self._reading() as connection:
            bodies = connection.scalars(select(CALIBRATIONS.c.body).order_by(CALIBRATIONS.c.model))
            return list(map(shape(Calibration).validate_json, bodies))

    def content_hash(self) -> str:
        """Tells apart two copies that were edited separately to the same revision number."""
        digest = blake2b(digest_size=8)
        with self._reading() as connection:
            for table in table_of(InfoRow), QUESTIONS, EARLIER, CALIBRATIONS:
                for row in connection.execute(select(table).order_by(*table.primary_key)):
                    digest.update(as_json(tuple(row)).encode())
        return digest.hexdigest()
