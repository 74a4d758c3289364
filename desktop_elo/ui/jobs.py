"""Slow work off the window's thread, with progress and Cancel."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget
from shiboken6 import isValid

from desktop_elo.domain.errors import CancelledError, EloError
from desktop_elo.domain.work import OnProgress, take_apart
from desktop_elo.ui.dialogs import Dialog, show_error
from desktop_elo.ui.widgets import label

Result = TypeVar("Result")

_PATIENCE_MS = 300
_SECONDS_BETWEEN_PAUSES = 0.01
_running: set["Job[Any]"] = set()
# Qt calls Python hundreds of times in one repaint, and each call waits this long for a busy job.
sys.setswitchinterval(0.0001)


class _Relay(QObject):
    ended = Signal(object)

    def __init__(self, deliver: Callable[[object], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self.ended.connect(self._arrived)

    def _arrived(self, outcome: object) -> None:
        self._deliver(outcome)


class Job(Generic[Result]):
    """Runs `work` on a thread, then `done` or `failed` on the window's. `work` touches no widget.

    With a title, a dialog shows its progress if it lasts, and the owner takes no input meanwhile.
    Without one it runs quietly, and its result is dropped once it is cancelled.
    """

    def __init__(
        self,
        owner: QWidget,
        title: str | None,
        work: Callable[[OnProgress], Result],
        done: Callable[[Result], object] = lambda _: None,
        failed: Callable[[EloError], object] | None = None,
        *,
        stopped: Callable[[], object] = lambda: None,
        patience: int = _PATIENCE_MS,
    ) -> None:
        """`stopped` is called if it is cancelled or fails in any way, before the error shows."""
        self._stopped = stopped
        self._owner, self._title, self._work = owner, title, work
        self._done, self._failed = done, failed or (lambda error: show_error(owner, error))
        self._cancelled = False
        self._progress, self._pause_at = ("", 0.0), 0.0
        self._dialog: _ProgressDialog | None = None
        self._relay = _Relay(self._finish)
        self._timer = QTimer(self._relay)
        self._timer.timeout.connect(self._show_progress)
        if title:
            self._timer.start(patience)
            _InputGuard(self._relay, owner.window())
        self._thread = threading.Thread(target=self._run, daemon=True)
        _running.add(self)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled = True

    def _report(self, step: str, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        self._progress = step, share
        if time.monotonic() > self._pause_at:
            # NumPy and lxml let go of the GIL so briefly that the window may never get it.
            time.sleep(0.0001)
            self._pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES

    def _run(self) -> None:
        try:
            outcome: object = (self._work(self._report),)
        except BaseException as error:
            outcome = error
        self._relay.ended.emit(outcome)

    def _show_progress(self) -> None:
        if not isValid(self._owner):
            self.cancel()
            return
        if self._dialog is None:
            self._dialog = _ProgressDialog(self._owner, self._title or "", self.cancel)
            self._dialog.open()
            self._timer.start(80)
        step, share = ("Stopping…", 0.0) if self._cancelled else self._progress
        self._dialog.show_progress(step, share)

    def _finish(self, outcome: object) -> None:
        self._timer.stop()
        for guard in self._relay.findChildren(_InputGuard):
            guard.release()
        self._relay.deleteLater()
        _running.discard(self)
        if not isValid(self._owner):
            return
        if self._dialog:
            self._dialog.accept()
        if not isinstance(outcome, tuple):
            self._stopped()
        if isinstance(outcome, CancelledError) or (self._cancelled and not self._title):
            return
        if isinstance(outcome, tuple):
            self._done(outcome[0])
        elif isinstance(outcome, EloError):
            self._failed(outcome)
        elif isinstance(outcome, BaseException):
            sys.excepthook(type(outcome), outcome, outcome.__traceback__)


def in_turns(window: QWidget, *steps: Callable[[], object], after_ms: int = 0) -> None:
    """Builds a window in steps, with other windows free to paint between them."""

    def take() -> None:
        steps[0]()
        in_turns(window, *steps[1:])

    if steps:
        timer = QTimer(window, singleShot=True, interval=after_ms)
        timer.timeout.connect(take)
        timer.timeout.connect(timer.deleteLater)
        timer.start()


def let_go(window: QWidget, *data: object) -> None:
    """Frees large data, with no widget in it, on a thread. The caller must drop its own hold."""
    held = list(data)

    def when_idle() -> None:
        if busy():  # It would slow whatever the user is waiting for.
            in_turns(window, when_idle, after_ms=_PATIENCE_MS)
        else:
            Job(window, None, lambda _: take_apart(held))

    in_turns(window, when_idle, after_ms=_PATIENCE_MS)


def busy() -> bool:
    """Whether any job has yet to deliver its result."""
    return bool(_running)


def finish_jobs() -> None:
    """Stops every job at its next safe point, and waits. For when the app quits."""
    for job in list(_running):
        job.cancel()
        job._thread.join()


class _InputGuard(QObject):
    """Swallows a window's input until the progress dialog takes over, without greying it."""

    _INPUT = frozenset(
        QEvent.Type[name]
        for name in ("KeyPress", "ShortcutOverride", "MouseButtonPress", "MouseButtonDblClick")
    )

    def __init__(self, parent: QObject, window: QWidget) -> None:
        super().__init__(parent)
        self._handle = window.windowHandle()
        if self._handle:
            self._handle.installEventFilter(self)

    def release(self) -> None:
        if self._handle and isValid(self._handle):
            self._handle.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in self._INPUT:
            event.accept()
            return True
        return False


class _ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, cancel: Callable[[], None]) -> None:
        self._step, self._bar = label(" ", "muted"), QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(title)
        super().__init__(parent, title, self._step, self._bar, width=400)
        self._cancel = cancel
        stop = self.add_button("Cancel")
        stop.clicked.disconnect()
        stop.clicked.connect(self.reject)

    def reject(self) -> None:
        self._cancel()

    def show_progress(self, step: str, share: float) -> None:
        self._step.setText(step or " ")
        self._bar.setMaximum(1000 if share > 0 else 0)
        self._bar.setValue(round(1000 * share))
