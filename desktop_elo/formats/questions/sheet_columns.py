"""A sheet's cells by the role of their column. Working a column at a time is what makes it fast."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

from desktop_elo.formats.questions.collector import Collector, Names
from desktop_elo.formats.questions.options import Role
from desktop_elo.formats.questions.outcome import Column, Sheet
from desktop_elo.formats.questions.sheet_cells import split_names
from desktop_elo.formats.questions.sheet_headers import heading_of
from desktop_elo.formats.questions.sheet_layout import find_layout
from desktop_elo.formats.questions.sheet_table import MAX_COLUMNS
from desktop_elo.formats.questions.sheet_writer import FIELDS
from desktop_elo.formats.tables import Table, column_name, unguarded

T = TypeVar("T")


class Columns:
    """Every list that it gives has an entry for each of `rows`."""

    def __init__(self, table: Table, found: Collector) -> None:
        self.layout = find_layout(table.rows, found.options)
        self.ours = set(FIELDS) <= set(self.layout.header)
        self.is_text = not table.name
        start = self.layout.start
        self.numbers = [n for n, row in enumerate(table.rows[start:], start + 1) if any(row)]
        self.rows = [table.rows[number - 1] for number in self.numbers]
        self._table, self._found = table, found
        self._spellings: dict[str, str] = {}
        self._blank = [""] * len(self.rows)
        columns = islice(zip_longest(*self.rows, fillvalue=""), MAX_COLUMNS)
        self._columns = list(map(self._cleaned, columns))
        self._columns += [self._blank] * (len(self.layout.roles) - len(self._columns))
        self._spread_merged_labels()

    def _cleaned(self, column: Sequence[str]) -> list[str]:
        texts = list(map(str.strip, column))
        if self.is_text and "\0'" in "\0".join(["", *texts]):
            # In someone else's sheet, '+' with both its quotes is what the author wrote.
            return [unguarded(t).strip() if self.ours or t.count("'") % 2 else t for t in texts]
        return texts

    def _spread_merged_labels(self) -> None:
        """A topic or a passage merged over several rows belongs to each of them."""
        shared = self.layout.columns("concepts", "tags", "difficulty", "passage")
        for (top, column), (bottom, _) in self._table.merged:
            if column in shared and top >= self.layout.start:
                first, end = (bisect_left(self.numbers, row + 1) for row in (top, bottom + 1))
                cells = self._columns[column]
                cells[first:end] = cells[first : first + 1] * (end - first)

    def one(self, role: Role) -> list[str]:
        numbers = self.layout.columns(role)
        return self._columns[numbers[0]] if numbers else self._blank

    def several(self, role: Role) -> Sequence[Sequence[str]]:
        return self._side_by_side(self.layout.columns(role))

    def per_option(self, role: Role) -> Sequence[Sequence[str]]:
        return self._side_by_side(self.layout.per_option(role))

    def _side_by_side(self, numbers: Sequence[int | None]) -> Sequence[Sequence[str]]:
        columns = [self._blank if number is None else self._columns[number] for number in numbers]
        return list(zip(*columns, strict=True)) if columns else [()] * len(self.rows)

    def meanings(self, role: Role, meaning: Callable[[str], T | None]) -> list[T | None]:
        column = self.one(role)
        known = {cell: meaning(cell) for cell in set(column)}
        if unknown := {cell for cell, value in known.items() if cell and value is None}:
            note = f"a value in the {role} column is not one we know, and was not read"
            for number, cell in zip(self.numbers, column, strict=True):
                if cell in unknown:
                    self._found.note(f"row {number}", note)
        return list(map(known.__getitem__, column))

    def labels(self, role: Role) -> list[Names]:
        rows = self.several(role)
        uses = Counter(rows)
        at_commas = role == "tags" and not any(";" in cell for row in uses for cell in row)
        names = {
            row: tuple([name for cell in row for name in split_names(cell, at_commas=at_commas)])
            for row in uses
        }
        if not self.ours:
            spelt = self._usual_spellings(chain.from_iterable(map(names.__getitem__, rows)))
            names = {row: tuple(map(spelt.__getitem__, own)) for row, own in names.items()}
        return list(map(names.__getitem__, rows))

    def _usual_spellings(self, names: Iterable[str]) -> dict[str, str]:
        """Not the first of each, or sorting the rows would rename a concept."""
        uses, spelt = Counter(names), {}
        for name in sorted(uses, key=lambda name: (-uses[name], name)):
            neat = " ".join(unicodedata.normalize("NFC", name).split())
            spelt[name] = self._spellings.setdefault(neat.casefold(), neat)
        return spelt

    def describe(self, *, is_usable: bool) -> None:
        """Tells what each column was taken for, and what was not read."""
        layout, found = self.layout, self._found
        described = []
        for number, column in enumerate(self._columns):
            role = layout.roles[number] if number < len(layout.roles) else "ignored"
            samples = tuple(cell[:200] for cell in islice(filter(None, column), 3))
            described.append(Column(column_name(number), layout.heading(number), role, samples))
        found.sheets.append(Sheet(self._table.name, layout.start * bool(layout.header), described))
        if not is_usable:
            return
        if layout.inferred:
            roles = ", ".join(f"{c.letter} {c.role}" for c in described if c.role != "ignored")
            start = f", from row {layout.start + 1} on," if layout.start else ""
            found.note("", f"no header was recognised, so the columns{start} were read as {roles}")
        unused = [
            f"{column.letter} “{column.header[:30]}”" if column.header else column.letter
            for column in described
            if column.role == "ignored" and column.samples
            if heading_of(column.header) not in ("timer", "number")
            if column.header or column.samples != ("1", "2", "3")[: len(column.samples)]
        ]
        if unused:
            found.note("", f"these columns were not read: {', '.join(unused)}")
