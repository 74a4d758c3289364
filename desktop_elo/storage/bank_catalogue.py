"""A bank's catalogue packed into one row, so that opening a bank reads no question."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, get_args

import numpy as np
from pydantic_core import from_json

from desktop_elo.domain.catalogue import LABELLED_DIFFICULTY, Catalogue
from desktop_elo.domain.question import Difficulty
from desktop_elo.storage.bank_rows import as_json

LISTED = slice(1, 6)
"""The columns of a question's row that the catalogue is made from."""
LISTING = "SELECT id, concepts, guess, difficulty, retired FROM question ORDER BY position"

_LABELS = ("", *get_args(Difficulty))
_TAG = np.dtype("<u4")
_FACTS = np.dtype([("tags", "<u4"), ("guess", "<f8"), ("label", "u1"), ("retired", "u1")])


def packed(listing: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
    """A CatalogueRow. Concepts are numbered as they first appear."""
    ids, concepts, guess, labels, retired = zip(*listing, strict=True) if listing else [()] * 5
    numbers: dict[str, int] = {}
    numbered = {
        names: [numbers.setdefault(name, len(numbers)) for name in from_json(names)]
        for names in dict.fromkeys(concepts)
    }
    tags = list(map(numbered.__getitem__, concepts))
    facts = np.empty(len(ids), _FACTS)
    facts["tags"], facts["guess"] = list(map(len, tags)), guess
    facts["label"], facts["retired"] = list(map(_LABELS.index, labels)), retired
    flat = np.fromiter(chain.from_iterable(tags), _TAG)
    return 1, as_json(ids), as_json(list(numbers)), flat.tobytes(), facts.tobytes()


def unpacked(row: Sequence[Any]) -> Catalogue:
    """Raises ValueError if the parts do not fit together."""
    ids, names = from_json(row[1], cache_strings=False), from_json(row[2])
    tags, facts = np.frombuffer(row[3], _TAG).astype(np.intp), np.frombuffer(row[4], _FACTS)
    starts = np.zeros(len(facts) + 1, np.intp)
    np.cumsum(facts["tags"], out=starts[1:])
    if (len(ids), starts[-1], len(names)) != (len(facts), len(tags), tags.max(initial=-1) + 1):
        raise ValueError("the catalogue's parts disagree")
    logits = np.array([LABELLED_DIFFICULTY.get(label, np.nan) for label in _LABELS])
    label = logits.take(facts["label"], mode="wrap")
    return Catalogue(ids, names, tags, starts, facts["guess"].copy(), label, facts["retired"] == 0)
