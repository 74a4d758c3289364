"""Follows a class folder during a lesson, on a thread that may hang with the folder's drive."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from desktop_elo.classroom.fetching import Parcel, fetch
from desktop_elo.domain.errors import BadFileError, EloError, SaveError
from desktop_elo.domain.records import Join, Move, Record, Undo
from desktop_elo.formats.class_folder import ClassFolder

State = Literal["looking", "live", "away", "stuck", "read-only"]

EVERY, STUCK_AFTER = 1.0, 10.0
"""Seconds."""


class Follower:
    """Only `poll` touches the folder. All else returns at once."""

    def __init__(self, path: Path, class_id: str, stamps: Mapping[str, str]) -> None:
        self.path, self.class_id = path, class_id
        self._seen = dict(stamps)
        self._versions: dict[str, object] = {}
        self._arrived: dict[str, Parcel] = {}
        self._outline: Sequence[Record] = ()
        self._delivered: frozenset[str] = frozenset()
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._state: State = "looking"
        self._waiting_since: float | None = None

    def state(self, patience: float = STUCK_AFTER) -> State:
        since = self._waiting_since
        return "stuck" if since and time.monotonic() - since > patience else self._state

    def start(self) -> None:
        def follow() -> None:
            while not self._stopped.is_set():
                started = time.monotonic()
                self.poll()
                # A slow share is asked less often, so that the pupils' own saves get through.
                self._stopped.wait(max(EVERY, min(time.monotonic() - started, STUCK_AFTER)))

        threading.Thread(target=follow, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    @property
    def has_news(self) -> bool:
        return bool(self._arrived)

    @contextmanager
    def taking(self) -> Iterator[list[Parcel]]:
        """What has changed. If the block raises, the same is offered again."""
        with self._lock:
            taken = dict(self._arrived)
        yield list(taken.values())
        with self._lock:
            self._arrived = {
                at: new for at, new in self._arrived.items() if taken.get(at) is not new
            }

    def deliver(self, outline: Sequence[Record]) -> None:
        """The moves and joins among these reach the pupils as soon as the folder takes them."""
        self._outline = outline

    def poll(self) -> None:
        self._waiting_since = time.monotonic()
        try:
            folder = ClassFolder.open(self.path)
            if folder.id != self.class_id:
                raise BadFileError("Another class’s stick is in the same drive.")
            self._read(folder)
            self._write(folder)
            self._state = "live"
        except SaveError:
            self._state = "read-only"
        except (EloError, OSError):
            # The next stick in this drive may lack what the last one was given.
            self._state, self._delivered = "away", frozenset()
        finally:
            self._waiting_since = None

    def _read(self, folder: ClassFolder) -> None:
        for parcel in fetch([folder.path], self._seen):
            self._waiting_since, content = time.monotonic(), parcel.content
            if isinstance(content, BadFileError):
                ClassFolder.open(self.path)  # If the whole folder has gone, no file is at fault.
            if not isinstance(content, bytes):
                version = content.manifest if isinstance(content, ClassFolder) else str(content)
                if self._versions.get(parcel.path) == version:
                    continue
                self._versions[parcel.path] = version
            self._seen[parcel.path] = parcel.stamp
            with self._lock:
                self._arrived[parcel.path] = parcel

    def _write(self, folder: ClassFolder) -> None:
        outline = self._outline
        wanted = frozenset(r.id for r in outline if isinstance(r, Join | Move | Undo))
        if wanted != self._delivered:
            folder.add_corrections(outline)
            self._delivered = wanted
