"""Our dataclasses as JSON. Records are the same in a store and in a progress file."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter

from desktop_elo.domain.records import Record

Value = TypeVar("Value")
TaggedRecord = Annotated[Record, Field(discriminator="type")]
FINITE = ConfigDict(allow_inf_nan=False)

RECORDS = TypeAdapter(list[TaggedRecord], config=FINITE)

_AT_ONCE = 1000
"""No other thread runs during one call into pydantic, and this many take about 10 ms."""


def shape(kind: type[Value]) -> TypeAdapter[Value]:
    """Built when first needed: each takes milliseconds, and a launch needs few of them."""
    return _built(kind)  # type: ignore[arg-type]


@cache
def _built(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def from_bodies(bodies: Sequence[str]) -> list[Record]:
    records: list[Record] = []
    for start in range(0, len(bodies), _AT_ONCE):
        records += RECORDS.validate_json(f"[{','.join(bodies[start : start + _AT_ONCE])}]")
    return records


def joined_json(records: list[Record]) -> bytes:
    """With commas between them, and no brackets."""
    starts = range(0, len(records), _AT_ONCE)
    return b",".join([RECORDS.dump_json(records[at : at + _AT_ONCE])[1:-1] for at in starts])
