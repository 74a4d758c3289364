"""Correcting a question's key, and who that affects."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from desktop_elo.analysis.question_stats import UNKNOWN, key_bits, with_key
from desktop_elo.classroom.results import Learner, Results
from desktop_elo.domain.errors import BadRequestError
from desktop_elo.domain.question import Question
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import editing


@dataclass(frozen=True)
class Affected:
    learner: Learner
    gained: int
    """Answers that were marked wrong, and will be right."""
    lost: int


@dataclass(frozen=True)
class KeyFix:
    before: Question
    after: Question
    affected: list[Affected]
    untouched: int
    """Answers that stay as they are: their option is unknown, or the question meant otherwise."""


def plan_fix(results: Results, question: int, key: int) -> KeyFix:
    """`key` has a bit for each option that is to be right. Changes nothing."""
    before = results.syllabus.questions[question]
    after = with_key(before, key)
    if not key_bits(after):
        raise BadRequestError("Tick at least one option as right.")
    own = np.flatnonzero(results.rows["question"] == question)
    rows = results.rows[own]
    known = rows["current"] & (rows["response"] != UNKNOWN)
    rows, owner = rows[known], results.owner[own[known]]
    responses, case = np.unique(rows["response"], return_inverse=True)
    chosen = (with_key(before, bits).key.right for bits in responses.tolist())
    right = np.array([bool(after.key.grade(ids)) for ids in chosen], np.bool_)[case]
    gained, lost = (
        np.bincount(owner[changed], minlength=len(results.learners))
        for changed in (right & ~rows["correct"], ~right & rows["correct"])
    )
    affected = [
        Affected(results.learners[number], int(gained[number]), int(lost[number]))
        for number in np.flatnonzero(gained + lost)
    ]
    return KeyFix(before, after, affected, int((~known).sum()))


def change_key(path: Path, before: Question, after: Question) -> None:
    """As a correction, so that every old answer is regraded."""
    with Bank.open(path, "write") as bank, editing(bank) as edit:
        entries = bank.entries([before.id])
        if [entry.question for entry in entries] != [before]:
            raise BadRequestError(
                "This question has just been edited elsewhere. Look at it again, then fix its key."
            )
        edit.change_all([entries[0].edited(after)])
