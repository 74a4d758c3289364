"""Changing a bank file, so that old answers can still be graded."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, bindparam, select

from desktop_elo.disk.files import replacing
from desktop_elo.domain.bank import BankInfo, Entry
from desktop_elo.domain.calibration import Calibration
from desktop_elo.domain.codec import shape
from desktop_elo.domain.question import Option, Question, option_id
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_catalogue import LISTED, LISTING, packed
from desktop_elo.storage.bank_rows import BANK, Source, as_json, entry_of, row_of
from desktop_elo.storage.bank_tables import (
    EARLIER,
    QUESTIONS,
    CalibrationRow,
    CatalogueRow,
    EarlierRow,
    ImageRow,
    InfoRow,
    QuestionRow,
    SourceRow,
    among,
)
from desktop_elo.storage.database import Database, insert_rows

_Revisions = dict[str, tuple[int, Question]]
"""A question's earlier revisions, each with the number of its meaning."""


class BankEdit:
    """One transaction on a bank. If it changes anything, it is one new revision."""

    def __init__(self, bank: Bank, connection: Connection, info: BankInfo) -> None:
        self.bank = bank
        self.info = info
        """Assign to this to change the bank's title or settings."""
        self._connection = connection
        self._before = info
        self._changed = False
        self._relist = False
        self._listing: list[Sequence[Any]] | None = None
        """While every question of the bank was added by this edit, what the catalogue needs."""

    def add(self, entries: Iterable[Entry]) -> None:
        """The questions and their options must have ids."""
        last = self._connection.exec_driver_sql("SELECT max(position) FROM question").scalar()
        rows = list(map(row_of, entries, count((last or 0) + 1)))
        if insert_rows(self._connection, QuestionRow, rows):
            self._changed = self._relist = True
            self._listing = [] if last is None else self._listing
            if self._listing is not None:
                self._listing += [row[LISTED] for row in rows]

    def change_all(
        self, entries: Sequence[Entry], *, new_meanings: Collection[str] = ()
    ) -> list[Entry]:
        """Replaces the entries of the same question ids. New options get ids, as returned.

        A correction regrades old answers. An id in `new_meanings` leaves them the key they had.
        """
        ids = [entry.question.id for entry in entries]
        new_meanings = set(new_meanings)
        query = select(QUESTIONS).where(among(QUESTIONS.c.id, ids))
        current = {row.id: row for row in self._connection.execute(query)}
        earlier = among(EARLIER.c.question_id, ids)
        kept: defaultdict[str, _Revisions] = defaultdict(dict)
        for row in self._connection.execute(select(EARLIER).where(earlier)):
            kept[row.question_id][row.revision] = (
                row.meaning,
                shape(Question).validate_json(row.body),
            )
        stored, rows, other_questions = [], [], set()
        for id_, entry in zip(ids, entries, strict=True):
            row = current[id_]
            before, meaning = entry_of(row), row.meaning
            if _asks_otherwise(before.question, entry.question):
                kept[id_][before.question.revision] = meaning, before.question
                question, meaning = _supersede(
                    kept[id_], entry.question, meaning, id_ in new_meanings
                )
                entry = replace(entry, question=question)
            if entry != before:
                rows.append(row_of(entry, row.position, meaning))
                self._relist |= rows[-1][LISTED] != row[LISTED]
            if meaning != row.meaning:
                other_questions.add(id_)
            stored.append(entry)
        if rows:
            insert_rows(self._connection, QuestionRow, rows, on_conflict="REPLACE")
            self._connection.execute(EARLIER.delete().where(earlier))
            revisions = [
                (id_, revision, number, as_json(question))
                for id_, of_question in kept.items()
                for revision, (number, question) in of_question.items()
            ]
            insert_rows(self._connection, EarlierRow, revisions)
            self._changed, self._listing = True, None
        for old in self.bank.calibrations() if other_questions else ():
            # What was learnt about a question says nothing about one that means something else.
            valid = {q: values for q, values in old.questions.items() if q not in other_questions}
            self.set_calibration(replace(old, questions=valid))
        return stored

    def reorder(self, question_ids: Sequence[str]) -> None:
        """Puts these questions in this order, within the places that they hold."""
        c = QUESTIONS.c
        query = select(c.id, c.position).where(among(c.id, question_ids)).order_by(c.position)
        places = self._connection.execute(query).all()
        # Positions are unique, so those that move step aside to the negative numbers first.
        moves = [
            {"moved": wanted, "aside": -position}
            for wanted, (holder, position) in zip(question_ids, places, strict=True)
            if wanted != holder
        ]
        if moves:
            aside = QUESTIONS.update().where(c.id == bindparam("moved"))
            self._connection.execute(aside.values(position=bindparam("aside")), moves)
            back = QUESTIONS.update().where(c.position < 0).values(position=-c.position)
            self._connection.execute(back)
            self._changed, self._relist, self._listing = True, True, None

    def set_source(self, source: Source) -> None:
        """No learner sees this, so it alone makes no new revision."""
        rows = [(source.id, as_json(source))]
        insert_rows(self._connection, SourceRow, rows, on_conflict="REPLACE")

    def add_images(self, images: Mapping[str, bytes]) -> None:
        rows = list(images.items())
        self._changed |= bool(insert_rows(self._connection, ImageRow, rows, on_conflict="IGNORE"))

    def set_calibration(self, calibration: Calibration) -> None:
        rows = [(calibration.model, as_json(calibration))]
        insert_rows(self._connection, CalibrationRow, rows, on_conflict="REPLACE")
        self._changed = True

    def _finish(self) -> None:
        if self._relist:
            row = packed(self._listing or self._connection.exec_driver_sql(LISTING).all())
            insert_rows(self._connection, CatalogueRow, [row], on_conflict="REPLACE")
        if self._changed or self.info != self._before:
            # By identity, as two revisions running may well have the same news.
            news = "" if self.info.news is self._before.news else self.info.news
            self.info = replace(self.info, revision=self._before.revision + 1, news=news)
            insert_rows(self._connection, InfoRow, [(1, as_json(self.info))], on_conflict="REPLACE")


@contextmanager
def editing(bank: Bank) -> Iterator[BankEdit]:
    """If the block raises, the bank stays as it was."""
    with bank.database.writing() as connection:
        edit = BankEdit(bank, connection, bank.info())
        yield edit
        edit._finish()


@contextmanager
def creating(path: Path, info: BankInfo) -> Iterator[BankEdit]:
    """A new bank, which appears at `path` only once it is whole."""
    with (
        replacing(path) as draft,
        Bank(Database(draft, BANK, "create", shown=path)) as bank,
        bank.database.writing() as connection,
    ):
        insert_rows(connection, InfoRow, [(1, as_json(info))])
        insert_rows(connection, CatalogueRow, [packed([])])
        with editing(bank) as edit:
            yield edit


@contextmanager
def copying(bank: Bank, path: Path) -> Iterator[BankEdit]:
    """An edited copy of a bank, which appears at `path` only once it is whole."""
    with replacing(path) as draft:
        bank.database.copy_to(draft)
        with (
            closing(Database(draft, BANK, "write", shown=path)) as copy,
            editing(Bank(copy)) as edit,
        ):
            yield edit


def _supersede(
    kept: _Revisions, new: Question, meaning: int, new_meaning: bool
) -> tuple[Question, int]:
    """Brings the earlier revisions in `kept` into line with `new`, and numbers its meaning."""
    new = with_option_ids(new, [question for _, question in kept.values()])
    unused = max(number for number, _ in kept.values()) + 1
    had, _ = kept.pop(new.revision, (meaning, new))
    if new_meaning:  # Going back to a revision of another meaning goes back to that meaning.
        meaning = unused if had == meaning else had
    for revision, (number, question) in kept.items():
        if number == meaning:
            kept[revision] = number, _rekeyed(question, new)
    return new, meaning


def _asks_otherwise(old: Question, new: Question) -> bool:
    # The first test spares the hashing when thousands of questions are only retagged.
    differs = (old.stem, old.kind, old.options) != (new.stem, new.kind, new.options)
    return differs and old.revision != new.revision


def with_option_ids(question: Question, earlier: Iterable[Question] = ()) -> Question:
    """Gives each new option an id that no revision of the question has used."""
    used = {option.id for revision in (*earlier, question) for option in revision.options}
    fresh = (id_ for n in count(1) if (id_ := option_id(question.id, n)) not in used)
    options = tuple(o if o.id else o._replace(id=next(fresh)) for o in question.options)
    return replace(question, options=options)


def _rekeyed(old: Question, new: Question) -> Question:
    """`old` with the key of `new`."""
    now = {option.id: option.correct for option in new.options}
    key_moved = any(now.get(option.id) and not option.correct for option in old.options)

    def is_right(option: Option) -> bool:
        # A right option that was only reworded into a new one stays right for those who chose it.
        return now.get(option.id, option.correct and not key_moved)

    return replace(old, options=tuple(o._replace(correct=is_right(o)) for o in old.options))
