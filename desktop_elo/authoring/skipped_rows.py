"""Which of the questions that a file no longer has may only be rows that could not be read."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence

from desktop_elo.formats.questions.reading import QuestionFile

Places = tuple[tuple[str, str], ...]
"""Skipped rows: where each is, and why."""

_NUMBER = re.compile(r"\d+")


def hold_back(
    file: QuestionFile, known: Places, pairs: Mapping[int, int], missing: set[int], *, gained: bool
) -> tuple[set[int], Places]:
    """The missing entries not to retire, and the skipped rows that stand for no entry.

    A skipped row has no text to compare, so it is known by where it stands. If that does not
    explain a newly skipped row, any of the missing might be it, and all are kept.
    """
    skips = tuple((skip.where, skip.reason) for skip in file.skipped)
    if not (missing and skips):
        return set(), skips
    new = _newly_skipped(skips, known)
    # If the file has gained a question, one row may have been mended as another broke.
    moved = set(skips).difference(known, new) if gained else set()
    suspects = (*new, *sorted(moved))
    stood = dict(zip(suspects, _in_place_of(suspects, file.places, pairs, missing), strict=True))
    held = set().union(*stood.values()) if all(stood[skip] for skip in new) else missing
    holding = {*new, *(skip for skip in moved if stood[skip])}
    return held, tuple(skip for skip in skips if skip not in holding)


def _newly_skipped(skips: Places, known: Places) -> Places:
    """Those that were not skipped last time, allowing for rows that have moved."""
    then = set(known)
    moved = Counter(reason for _, reason in then.difference(skips))
    new = []
    for where, reason in skips:
        if (where, reason) not in then:
            moved[reason] -= 1
            new += [(where, reason)] if moved[reason] < 0 else []
    return tuple(new)


def _in_place_of(
    skips: Places, places: Sequence[str], pairs: Mapping[int, int], missing: set[int]
) -> list[set[int]]:
    """For each skipped row, the missing entries that stood between the same two neighbours."""
    rows = sorted((_in_order(places[new]), old) for new, old in pairs.items())
    last = max([*missing, *pairs.values()], default=-1)
    matched = set(pairs.values())
    found = []
    for place, _ in skips:
        at = bisect(rows, (_in_order(place), 0))
        start = rows[at - 1][1] if at else -1
        end = rows[at][1] if at < len(rows) else last + 1
        between = range(start + 1, end)
        found.append(missing.intersection(between) if matched.isdisjoint(between) else set())
    return found


def _in_order(place: str) -> str:
    return _NUMBER.sub(lambda number: number[0].zfill(9), place)
