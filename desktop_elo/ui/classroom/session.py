"""The class that a window shows, and the jobs that change it."""

import time
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop_elo.authoring.library import is_sample
from desktop_elo.classroom.classroom import Classroom
from desktop_elo.classroom.findings import stem_of
from desktop_elo.classroom.results import Results
from desktop_elo.domain.errors import EloError
from desktop_elo.domain.work import OnProgress, in_bulk, part_of
from desktop_elo.formats.class_folder import class_folder_at
from desktop_elo.markup import prepare
from desktop_elo.ui.jobs import Job, let_go

Outcome = TypeVar("Outcome")

_ROWS_IN_VIEW = 25


class Session(QObject):
    """Pages read `results`, which never changes but is replaced whole."""

    changed = Signal()
    said = Signal(str)
    """A line for the instructor, about what has just happened."""
    learner_wanted = Signal(str)
    question_wanted = Signal(int)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self._shown: tuple[Classroom, Results] | None = None
        self.as_of_now = self._is_closed = False
        self._jobs: set[Job[Any]] = set()
        self._quiet: Job[Any] | None = None

    @property
    def is_open(self) -> bool:
        return self._shown is not None

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    @property
    def classroom(self) -> Classroom:
        assert self._shown
        return self._shown[0]

    @property
    def results(self) -> Results:
        assert self._shown
        return self._shown[1]

    def compile(self, classroom: Classroom, on_progress: OnProgress) -> Results:
        results = classroom.results(on_progress, time.time() if self.as_of_now else None)
        _warm_up(results)
        return results

    def show(self, classroom: Classroom, results: Results) -> None:
        if self._shown:
            let_go(self.window, self.results)
        self._shown = classroom, results
        self.changed.emit()

    def run(
        self,
        title: str | None,
        work: Callable[[OnProgress], Outcome],
        done: Callable[[Outcome], object],
        failed: Callable[[EloError], object] | None = None,
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        """Work without a title is quiet, and gives way to whatever the instructor asks for."""
        if self._quiet:
            self._quiet.cancel()
            self._jobs.discard(self._quiet)

        def finish(outcome: Outcome) -> None:
            self._jobs.discard(job)
            if not self._is_closed:
                done(outcome)

        def stop() -> None:
            self._jobs.discard(job)
            stopped()

        job = Job(self.window, title, in_bulk()(work), finish, failed, stopped=stop)
        self._jobs.add(job)
        self._quiet = None if title else job

    def act(
        self,
        title: str,
        change: Callable[[Classroom], object],
        done: Callable[[], object] = lambda: None,
    ) -> None:
        """Makes a quick change, then shows the class as it has become."""
        classroom = self.classroom

        def work(on_progress: OnProgress) -> Results:
            change(classroom)
            return self.compile(classroom, part_of(on_progress, 0.02, 1))

        def finish(results: Results) -> None:
            self.show(classroom, results)
            done()

        # The change may have been made before the job stopped, and the window must not hide that.
        self.run(title, work, finish, stopped=self.refresh)

    def refresh(self) -> None:
        if not self._is_closed:
            self.catch_up(lambda *_: True)

    def catch_up(self, has_news: Callable[[Classroom, OnProgress], bool]) -> None:
        """In the background."""
        classroom = self.classroom

        def work(on_progress: OnProgress) -> Results | None:
            return (
                self.compile(classroom, on_progress) if has_news(classroom, on_progress) else None
            )

        self.run(
            None,
            work,
            lambda results: self.show(classroom, results) if results else None,
            lambda error: self.said.emit(str(error)),
        )

    def prepare_to_edit(self, classroom: Classroom) -> None:
        """A sample, and a class folder's file, must stay as they are: the class gets a copy."""
        if is_sample(self.results.syllabus.info.id) or class_folder_at(classroom.bank):
            classroom.keep_own_bank()

    def close(self) -> None:
        self._is_closed = True
        for job in self._jobs:
            job.cancel()


def _warm_up(results: Results) -> None:
    """Loads here what would hold the window up when a page is first shown."""
    if results.learners:
        import_module("desktop_elo.ui.mastery_chart.plot")
        first = (results.worrying + results.questions)[:_ROWS_IN_VIEW]
        for number in first:
            stem_of(results, number)
        if first and (render := prepare(results.syllabus.questions[first[0]])):
            render()
