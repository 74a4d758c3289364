"""The instructor's SQLite store of one class. See docs/formats/class-store.md."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import Row, Select, bindparam, select
from sqlmodel import SQLModel

from desktop_elo.domain.codec import RECORDS
from desktop_elo.domain.records import Answer, ExamSat, Record
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.storage.bank_rows import as_json
from desktop_elo.storage.class_tables import (
    BRIEF_ROW,
    CLASS_STORE,
    LOG_ROW,
    Choice,
    ChoiceRow,
    ClassInfo,
    ClassRow,
    HandInRow,
    LoggedQuestion,
    LogRow,
    Rejection,
    SeenFileRow,
    SittingRow,
    StoredLog,
    StoredSitting,
)
from desktop_elo.storage.database import Access, Database, insert_rows

Parsed = TypeVar("Parsed")

_CLASS, _SITTINGS, _CHOICES, _LOGS, _HAND_INS, _FILES = CLASS_STORE.tables()
_INFO, _REJECTIONS = TypeAdapter(ClassInfo), TypeAdapter(list[Rejection])
_NAMES, _QUESTIONS = TypeAdapter(list[str]), TypeAdapter(list[LoggedQuestion])
_ANSWERS, _CHOICE_LIST = TypeAdapter(list[Answer]), TypeAdapter(list[Choice])
_KNOWN_SITTINGS = select(_SITTINGS).where(_SITTINGS.c.id.in_(bindparam("ids", expanding=True)))
_BATCH = 500
"""Rows in one query or one parse, during which no other thread runs."""


class ClassStore:
    """Open it for one piece of work, and close it if that fails: it remembers what it wrote."""

    def __init__(self, path: Path, access: Access = "write") -> None:
        self.database = Database(path, CLASS_STORE, access)
        self._numbers: dict[Choice, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    def info(self) -> ClassInfo:
        rows = self._select(select(_CLASS.c.body))
        return self._parse(_INFO, rows[0].body if rows else "")

    def set_info(self, info: ClassInfo) -> None:
        self._put(ClassRow, [(1, as_json(info))])

    def add(self, records: Iterable[Record]) -> bool:
        """Set union, whatever order files come in. Says whether anything was new."""
        by_sitting = defaultdict[str, list[Record]](list)
        for record in records:
            by_sitting[record.sitting].append(record)
        ids, is_new = list(by_sitting), False
        with self.database.writing() as connection:
            for start in range(0, len(ids), _BATCH):
                batch = ids[start : start + _BATCH]
                known = {row.id: row for row in connection.execute(_KNOWN_SITTINGS, {"ids": batch})}
                choices: list[tuple[int, str]] = []
                merged = [self._merged(by_sitting[id_], known.get(id_), choices) for id_ in batch]
                insert_rows(connection, ChoiceRow, choices)
                rows = [row for row in merged if row]
                is_new |= insert_rows(connection, SittingRow, rows, on_conflict="REPLACE") > 0
        return is_new

    def _merged(
        self, records: list[Record], old: Row[Any] | None, new_choices: list[tuple[int, str]]
    ) -> tuple[Any, ...] | None:
        """A sitting's new row, or None if the old one says it all."""
        own = _Written(records)
        if old and old.digest != own.digest:
            kept = self._parse(RECORDS, old.outline), self._parse(_ANSWERS, old.answers)
            own = _Written(chain(records, *kept))
        disputed = own.disputed or bool(old and old.disputed)
        if old and (old.digest, old.disputed) == (own.digest, disputed):
            return None
        if self._numbers is None:
            self._numbers = {choice: number for number, choice in enumerate(self.choices())}
        brief, after = [], 0
        for record in own.records:
            if not isinstance(record, Answer):
                after += 1
                continue
            choice = record.question, record.revision, record.chosen
            if (number := self._numbers.get(choice)) is None:
                number = self._numbers[choice] = len(self._numbers)
                new_choices.append((number, as_json(choice)))
            brief.append((number, record.time, record.hinted, after))
        packed = np.array(brief, BRIEF_ROW).tobytes(), zlib.compress(own.answers, 1)
        return records[0].sitting, own.digest, disputed, own.outline.decode(), *packed

    def choices(self) -> list[Choice]:
        """By number."""
        query = select(_CHOICES.c.body).order_by(_CHOICES.c.number)
        with self.database.reading() as connection:
            batches = connection.scalars(query).partitions(_BATCH)
            lists = (f"[{','.join(map(str, batch))}]" for batch in batches)
            return [choice for text in lists for choice in self._parse(_CHOICE_LIST, text)]

    def sittings(self, on_progress: OnProgress = unwatched) -> dict[str, StoredSitting]:
        query = select(*_SITTINGS.c["id", "disputed", "outline", "brief"]).order_by("id")
        rows, sittings = self._select(query), {}
        for done, row in enumerate(rows):
            if done % _BATCH == 0:
                on_progress("Reading the class", done / len(rows))
            brief = self._array(row.brief, BRIEF_ROW)
            sittings[row.id] = StoredSitting(self._parse(RECORDS, row.outline), brief, row.disputed)
        self._drop_repeats(sittings)
        return sittings

    def _drop_repeats(self, sittings: dict[str, StoredSitting]) -> None:
        """A mock exam that was submitted on two computers has the same ids in two sittings."""
        exams = [r for own in sittings.values() for r in own.outline if isinstance(r, ExamSat)]
        times, seen = Counter(exam.id for exam in exams), set[str]()
        for id_ in sorted({exam.sitting for exam in exams if times[exam.id] > 1}):
            (row,) = self._select(select(_SITTINGS.c.answers).filter_by(id=id_))
            ids = [answer.id for answer in self._parse(_ANSWERS, row.answers)]
            first = [at for at, answer in enumerate(ids) if answer not in seen]
            sittings[id_] = sittings[id_]._replace(brief=sittings[id_].brief[first])
            seen.update(ids)

    def add_log(self, log: StoredLog) -> bool:
        learners, rows = as_json(log.learners), log.rows.tobytes()
        # Without the revisions, so that collecting a log again after an edit changes nothing.
        digest = _digest(learners.encode(), to_json([q.id for q in log.questions]), rows)
        with self.database.writing() as connection:
            row = digest, learners, as_json(log.questions), rows
            return insert_rows(connection, LogRow, [row], on_conflict="IGNORE") > 0

    def logs(self) -> list[StoredLog]:
        return [
            StoredLog(
                self._parse(_NAMES, row.learners),
                self._parse(_QUESTIONS, row.questions),
                self._array(row.rows, LOG_ROW),
            )
            for row in self._select(select(_LOGS).order_by("digest"))
        ]

    def add_hand_in(self, name: str, sittings: Iterable[str]) -> None:
        self._put(HandInRow, [(sitting, name) for sitting in sittings])

    def hand_ins(self) -> dict[str, list[str]]:
        """By sitting: the names on the files that it came in."""
        names: dict[str, list[str]] = {}
        for row in self._select(select(_HAND_INS).order_by("name")):
            names.setdefault(row.sitting, []).append(row.name)
        return names

    def set_seen(self, path: str, stamp: str, rejections: Sequence[Rejection]) -> None:
        self._put(SeenFileRow, [(path, stamp, as_json(rejections))])

    def stamps(self) -> Mapping[str, str]:
        """By path: each file's size and date when it was last read."""
        return {row.path: row.stamp for row in self._select(select(_FILES))}

    def rejections(self) -> list[Rejection]:
        rows = self._select(select(_FILES).where(_FILES.c.rejections != "[]"))
        return sorted({r for row in rows for r in self._parse(_REJECTIONS, row.rejections)})

    def _select(self, query: Select[Any]) -> Sequence[Row[Any]]:
        with self.database.reading() as connection:
            return [row for part in connection.execute(query).partitions(_BATCH) for row in part]

    def _put(self, model: type[SQLModel], rows: list[tuple[Any, ...]]) -> None:
        with self.database.writing() as connection:
            insert_rows(connection, model, rows, on_conflict="REPLACE")

    def _parse(self, shape: TypeAdapter[Parsed], value: str | bytes) -> Parsed:
        """Bytes are compressed text."""
        try:
            return shape.validate_json(value if isinstance(value, str) else zlib.decompress(value))
        except (ValueError, TypeError, zlib.error) as error:
            raise self.database.damaged("some of its content cannot be read") from error

    def _array(self, data: bytes, kind: np.dtype) -> np.ndarray:
        try:
            return np.frombuffer(data, kind)
        except (ValueError, TypeError) as error:
            raise self.database.damaged("some of its answers cannot be read") from error


class _Written:
    """One sitting's records, each once and in their order, and as JSON."""

    def __init__(self, records: Iterable[Record]) -> None:
        unique: dict[str, Record] = {}
        self.disputed = False
        for record in records:
            other = unique.setdefault(record.id, record)
            if other is not record and other != record:
                # Neither can be shown to be the true one, so the choice need only ignore order.
                unique[record.id], self.disputed = min(record, other, key=to_json), True
        self.records = sorted(unique.values(), key=attrgetter("place", "id"))
        self.outline = to_json([r for r in self.records if not isinstance(r, Answer)])
        self.answers = _ANSWERS.dump_json([r for r in self.records if isinstance(r, Answer)])
        self.digest = _digest(self.outline, self.answers)


def _digest(*parts: bytes) -> str:
    return blake2b(b"".join(parts), digest_size=16).hexdigest()
