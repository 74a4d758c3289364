"""The tables of a bank file."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlmodel import Field, SQLModel

from desktop_elo.storage.bank_rows import as_json
from desktop_elo.storage.database import table_of, tables_of


class InfoRow(SQLModel, table=True):
    __tablename__ = "info"

    one: int = Field(primary_key=True)
    body: str


class QuestionRow(SQLModel, table=True):
    """The catalogue's columns come first, so that reading them skips the text."""

    __tablename__ = "question"

    position: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    concepts: str
    guess: float
    difficulty: str
    retired: bool
    kind: str
    options: str
    stem: str
    format: str
    explanation: str
    hint: str
    shuffle: bool
    source: str
    source_id: str
    imported: str
    meaning: int
    """Revisions of one meaning share a key. A change of meaning takes a new number."""


class CatalogueRow(SQLModel, table=True):
    """Made from the questions whenever they change."""

    __tablename__ = "catalogue"

    one: int = Field(primary_key=True)
    question_ids: str
    concept_names: str
    tags: bytes
    facts: bytes


class EarlierRow(SQLModel, table=True):
    __tablename__ = "earlier_revision"

    question_id: str = Field(primary_key=True)
    revision: str = Field(primary_key=True)
    meaning: int
    body: str
    """The question as it was asked, with the key as it has since been corrected."""


class ImageRow(SQLModel, table=True):
    __tablename__ = "image"

    name: str = Field(primary_key=True)
    data: bytes


class CalibrationRow(SQLModel, table=True):
    __tablename__ = "calibration"

    model: str = Field(primary_key=True)
    body: str


class SourceRow(SQLModel, table=True):
    __tablename__ = "source"

    id: str = Field(primary_key=True)
    body: str


TABLES = tables_of(
    InfoRow, QuestionRow, CatalogueRow, EarlierRow, ImageRow, CalibrationRow, SourceRow
)
QUESTIONS, EARLIER = table_of(QuestionRow), table_of(EarlierRow)


def among(column: ColumnElement[Any], values: Collection[str]) -> ColumnElement[bool]:
    """`column IN values`, for any number of values."""
    return column.in_(select(func.json_each(as_json(list(values))).table_valued("value")))
