"""Turns of phrase that windows, commands and reports share."""

from math import isnan
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from datetime import datetime

NONE = "–"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def signed(value: float) -> str:
    if isnan(value):
        return NONE
    return f"{value:+.1f}".replace("-", "−") if round(value, 1) else "0.0"


def time_text(time: "datetime") -> str:
    return f"{time.day} {time:%b %Y, %H:%M}"
