"""How a long job tells of its progress, is stopped, and leaves the window its turns."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

OnProgress = Callable[[str, float], None]
"""Takes what is being done and the share finished, 0 to 1. Raises CancelledError to stop."""

_MANY_OBJECTS, _FREED_AT_ONCE = 50_000, 200


def unwatched(step: str, share: float) -> None:
    """The OnProgress of a job that nobody is watching."""


def part_of(on_progress: OnProgress, start: float, end: float) -> OnProgress:
    """For one stage of a job, which counts its own share from 0 to 1."""
    return lambda step, share: on_progress(step, start + (end - start) * share)


@contextmanager
def in_bulk() -> Iterator[None]:
    """Pauses the cycle collector, which is a third of the work: our data holds no cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if gc.get_count()[0] > _MANY_OBJECTS:
                # Together these make them old, which spares a walk that would stall every window.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def take_apart(things: list[Any]) -> None:
    """Empties the list, and frees what it alone held a little at a time.

    Python frees a large structure in one go, during which no other thread runs.
    """
    if len(things) > _FREED_AT_ONCE:
        while things:
            del things[-_FREED_AT_ONCE:]
    unshared = object()
    while things:
        thing = things.pop()
        if sys.getrefcount(thing) == sys.getrefcount(unshared):
            parts = gc.get_referents(thing)
            del thing
            take_apart(parts)
