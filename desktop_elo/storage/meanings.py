"""How a bank's old revisions stand to the questions as they are now."""

from typing import NamedTuple

from sqlalchemy import select

from desktop_elo.domain.codec import shape
from desktop_elo.domain.question import Question
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_tables import EARLIER, QUESTIONS


class OldRevisions(NamedTuple):
    """Each is a set of pairs of question id and revision."""

    other_meanings: frozenset[tuple[str, str]]
    """They asked something else than the question does now."""
    rekeyed: frozenset[tuple[str, str]]
    """Their key has since been corrected."""


def old_revisions(bank: Bank) -> OldRevisions:
    query = select(EARLIER, QUESTIONS.c.meaning.label("current")).join(
        QUESTIONS, QUESTIONS.c.id == EARLIER.c.question_id
    )
    with bank.database.reading() as connection:
        rows = {(row.question_id, row.revision): row for row in connection.execute(query)}
    return OldRevisions(
        frozenset(pair for pair, row in rows.items() if row.meaning != row.current),
        # A revision is a hash that covers the key, so a corrected body no longer has its own.
        frozenset(
            pair
            for pair, row in rows.items()
            if shape(Question).validate_json(row.body).revision != row.revision
        ),
    )
