"""Cyrillic letters typed for the Latin ones that they look like.

It matters because В is the third letter of its own alphabet, and B the second.
"""

import re
from collections.abc import Sequence

_LATIN = str.maketrans("АВСЕавсе", "ABCEabce")
_LETTERS = re.compile(r"\W*+(?:[a-hа-ес](?:\W++|$))+|[A-HА-ЕС]+")


def means_latin(labels: Sequence[str]) -> bool:
    """Whether these labels and keys have look-alikes, in what is plainly the Latin alphabet."""
    if all(map(str.isascii, labels)):
        return False
    letters = set("".join(filter(_is_letters, labels)).lower())
    has_look_alikes = not letters.isdisjoint("авсе")
    return has_look_alikes and letters.isdisjoint("бгд") and not letters.isdisjoint("abcdс")


def as_latin(key: str) -> str:
    return key.translate(_LATIN) if not key.isascii() and _is_letters(key) else key


def _is_letters(text: str) -> bool:
    return len(text) < 20 and bool(_LETTERS.fullmatch(text) or _LETTERS.fullmatch(text.lower()))
