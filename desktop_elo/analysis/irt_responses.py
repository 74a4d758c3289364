"""Who answered what, in the form that makes the two sums of an E-step cheapest.

A cell is a question and a result: with Q questions, cell q is a wrong answer to q, and cell Q + q
a right one. A row is a learner, or all those who answered alike.
"""

from typing import Protocol

import numpy as np

from desktop_elo.domain.catalogue import AnswerLog, Floats, Ints
from desktop_elo.rating.runs import stable_order

_DENSE_ENOUGH = 0.2
"""The share of learner-question pairs answered, above which a matrix product is the quicker."""
_BLOCK = 2048
"""Rows of a table gathered at a time, so that they stay in the processor's cache."""
_SIZES_PER_DOUBLING = 4


class Responses(Protocol):
    learners: Floats
    """Per row: how many it stands for."""

    def by_row(self, of_cells: Floats) -> Floats:
        """The sum over each row's cells."""

    def by_cell(self, of_rows: Floats) -> Floats:
        """The sum over the rows that have each cell."""


def arrange(first: AnswerLog, questions: int) -> Responses:
    learners = int(first.learner.max()) + 1
    if len(first) >= _DENSE_ENOUGH * learners * questions:
        return _Patterns(first, learners, questions)
    return _Lists(first, learners, questions)


def cells_of(log: AnswerLog, questions: int) -> Ints:
    return log.question + questions * log.correct


class _Patterns:
    """For a test, where most learners answer most questions."""

    def __init__(self, first: AnswerLog, learners: int, questions: int) -> None:
        table = np.zeros((learners, 2 * questions), np.bool_)
        table[first.learner, cells_of(first, questions)] = True
        table = table[np.lexsort(np.packbits(table, axis=1).T)]
        is_new = np.concatenate(([True], (table[1:] != table[:-1]).any(axis=1)))
        self._table = table[is_new].astype(np.float64)
        self.learners: Floats = np.bincount(is_new.cumsum() - 1).astype(np.float64)

    def by_row(self, of_cells: Floats) -> Floats:
        return self._table @ of_cells

    def by_cell(self, of_rows: Floats) -> Floats:
        return self._table.T @ of_rows


class _Lists:
    """For practice, where each learner meets a few of the questions. It costs by the answer."""

    def __init__(self, first: AnswerLog, learners: int, questions: int) -> None:
        cells = cells_of(first, questions)
        self.learners: Floats = np.ones(learners)
        self.by_row = _Sums(first.learner, cells, learners).of
        self.by_cell = _Sums(cells, first.learner, 2 * questions).of


class _Sums:
    """A sparse matrix of ones, to multiply tables by.

    Groups of about one size are padded to a rectangle, which NumPy sums several times faster than
    it does ragged runs.
    """

    def __init__(self, group: Ints, member: Ints, groups: int) -> None:
        self._groups = groups
        self._blocks: list[tuple[Ints, Ints, Floats]] = []
        members, sizes = member[stable_order(group)], np.bincount(group, minlength=groups)
        starts, filled = sizes.cumsum() - sizes, sizes.nonzero()[0]
        kinds = np.ceil(_SIZES_PER_DOUBLING * np.log2(sizes[filled]))
        for kind in np.unique(kinds):
            alike = filled[kinds == kind]
            places = np.arange(sizes[alike].max())
            at_once = _BLOCK // len(places) + 1
            for block in np.split(alike, range(at_once, len(alike), at_once)):
                real = places < sizes[block, None]
                gathered = members[starts[block, None] + places * real]
                self._blocks.append((block, gathered, real[:, None].astype(np.float64)))

    def of(self, table: Floats) -> Floats:
        sums = np.zeros((self._groups, table.shape[1]))
        for groups, members, real in self._blocks:
            sums[groups] = (real @ table.take(members, axis=0))[:, 0]
        return sums
