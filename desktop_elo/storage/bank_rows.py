"""What marks a bank file, and how a question and its source sit in its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Table

from desktop_elo.domain.bank import Entry
from desktop_elo.domain.codec import shape
from desktop_elo.domain.question import Option, Question, guessing_chance
from desktop_elo.storage.database import FileKind


@dataclass(frozen=True)
class Source:
    """What a bank remembers of a question file, to know its next version."""

    id: str
    """Its first name, made unique. Entries refer to this."""
    name: str
    place: str = ""
    """A hash of its path: a bank is handed out, and must not tell of its author's folders."""
    digest: str = ""
    topic: str = ""
    """The concept that its untagged questions were given."""
    options: str = ""
    """How the user had it read, as JSON; empty if all was left to the reader."""
    headers: str = ""
    """A hash of the column headers that those options were chosen for."""
    skipped: tuple[tuple[str, str], ...] = ()
    """Place and reason of the rows that never were questions of the bank."""
    absent: tuple[str, ...] = ()
    """Ids of the questions that it once had and no longer has."""


def _tables() -> Iterable[Table]:
    from desktop_elo.storage.bank_tables import TABLES  # Late: only a new bank needs them.

    return TABLES


BANK = FileKind(
    "question bank",
    application_id=int.from_bytes(b"EloB"),
    version=1,
    tables=_tables,
    remedy="Get a new copy of the bank; your answers are stored apart from it and are safe.",
    instead="A file of questions must be imported first. For a damaged bank, get a new copy.",
)

_Options = tuple[tuple[str, bool, str, bool, str], ...]


def as_json(value: object) -> str:
    return to_json(value).decode()


_concepts_json = lru_cache(maxsize=4096)(as_json)


def row_of(entry: Entry, position: int, meaning: int = 0) -> tuple[Any, ...]:
    """Has no None and no bool, which sqlite3 takes several times as long to bind."""
    question = entry.question
    right = sum([option.correct for option in question.options])
    return (
        position,
        question.id,
        _concepts_json(question.concepts),
        guessing_chance(question.kind, options=len(question.options), right=right),
        question.difficulty or "",
        int(entry.retired),
        question.kind,
        shape(_Options).serializer.to_json(question.options).decode(),
        question.stem,
        question.format,
        question.explanation,
        question.hint,
        int(question.shuffle),
        entry.source,
        entry.source_id,
        as_json(entry.imported) if entry.imported else "",
        meaning,
    )


def options_of(column: str) -> tuple[Option, ...]:
    return tuple(map(Option._make, from_json(column)))


def entry_of(row: Sequence[Any]) -> Entry:
    (_, id_, concepts, _, difficulty, retired, kind, options, stem, format_) = row[:10]
    (explanation, hint, shuffle, source, source_id, imported, _) = row[10:]
    question = Question(
        stem,
        options_of(options),
        tuple(from_json(concepts)),
        kind,
        format_,
        explanation,
        hint,
        difficulty or None,
        bool(shuffle),
        id_,
    )
    original = shape(Question).validate_json(imported) if imported else None
    return Entry(question, bool(retired), source, source_id, original)
