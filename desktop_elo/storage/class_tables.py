"""The tables of a class store, and what is kept in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import sqlalchemy  # noqa: F401 - or sqlmodel meets it half loaded by another thread
from sqlmodel import Field, SQLModel

from desktop_elo.domain.records import Record
from desktop_elo.domain.roster import Enrolled
from desktop_elo.storage.database import FileKind, tables_of

CLASS_SUFFIX = ".eloclass"
LOG_ROW = np.dtype(
    [("learner", "<i4"), ("question", "<i4"), ("choice", "<i4"), ("correct", "?"), ("time", "<f8")]
)
BRIEF_ROW = np.dtype([("choice", "<i4"), ("time", "<f8"), ("hinted", "?"), ("after", "<i4")])
"""`after` is how many records of its sitting's outline come before it."""

Choice = tuple[str, str, tuple[str, ...]]
"""A question, its revision, and the options chosen."""


@dataclass(frozen=True)
class Roster:
    folder: str
    """The id of its class folder, from which its learners' ids derive; "" if it has none."""
    people: list[Enrolled]


@dataclass(frozen=True)
class ClassInfo:
    id: str
    """Random, and in no other file, so that pseudonyms can be keyed with it."""
    name: str
    bank: str
    simulated: bool = False
    rosters: dict[str, Roster] = field(default_factory=dict)
    """By the class folder that each came from; "" for one read from a sheet."""
    followed: dict[str, str] = field(default_factory=dict)
    """The ids of class folders, by path."""
    announced: list[str] = field(default_factory=list)
    """The revisions of questions whose corrected keys learners have been told of."""
    left_out: list[str] = field(default_factory=list)
    """Learner ids."""
    dismissed: list[str] = field(default_factory=list)
    """The keys of notices that the instructor has dealt with."""

    @property
    def folders(self) -> set[str]:
        """The ids of the class folders that it has taken a roster from."""
        return {roster.folder for roster in self.rosters.values() if roster.folder}


class StoredSitting(NamedTuple):
    outline: list[Record]
    """Every record but the answers: enough to tell who is who."""
    brief: np.ndarray
    """The answers, as BRIEF_ROW."""
    disputed: bool
    """Two files told different stories of it."""


class LoggedQuestion(NamedTuple):
    """A log numbers its options, so what they were when it was collected is kept with it."""

    id: str
    revision: str
    options: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class StoredLog:
    learners: Sequence[str]
    questions: Sequence[LoggedQuestion]
    rows: np.ndarray
    """Of LOG_ROW."""


class Rejection(NamedTuple):
    file: str
    reason: str


class ClassRow(SQLModel, table=True):
    __tablename__ = "class"

    one: int = Field(primary_key=True)
    body: str


class SittingRow(SQLModel, table=True):
    """A row per sitting, not per record: most of each week's files is sittings already known."""

    __tablename__ = "sitting"

    id: str = Field(primary_key=True)
    digest: str
    disputed: bool
    outline: str
    brief: bytes
    """Of BRIEF_ROW: what grading needs of `answers`, which is then seldom parsed."""
    answers: bytes


class ChoiceRow(SQLModel, table=True):
    """A million answers make few different choices, and each is graded once."""

    __tablename__ = "choice"

    number: int = Field(primary_key=True)
    body: str


class LogRow(SQLModel, table=True):
    __tablename__ = "log"

    digest: str = Field(primary_key=True)
    learners: str
    questions: str
    rows: bytes


class HandInRow(SQLModel, table=True):
    __tablename__ = "hand_in"

    sitting: str = Field(primary_key=True)
    name: str = Field(primary_key=True)


class SeenFileRow(SQLModel, table=True):
    __tablename__ = "seen_file"

    path: str = Field(primary_key=True)
    stamp: str
    rejections: str


CLASS_STORE = FileKind(
    "class store",
    application_id=int.from_bytes(b"EloC"),
    version=1,
    tables=lambda: tables_of(ClassRow, SittingRow, ChoiceRow, LogRow, HandInRow, SeenFileRow),
    remedy="Start a new class, and add the learners’ files to it again.",
)
