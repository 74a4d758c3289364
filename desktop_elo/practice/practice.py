"""A learner practising a bank: choosing, asking, answering and rating."""

import random
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

import numpy as np

from desktop_elo.disk.places import AnyPath
from desktop_elo.domain.catalogue import Ints
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.grading import Keys
from desktop_elo.domain.history import Profile
from desktop_elo.domain.question import Option, Question
from desktop_elo.domain.records import Answer, Bookmark, ExamSat, FreshStart, Goal, Note, Undo
from desktop_elo.domain.shuffling import arrange
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.practice.cards import Card, Change, Feedback, Mastery, checked_choice, masteries
from desktop_elo.practice.choosing import REASONS, Chooser, Mode
from desktop_elo.practice.journal import Journal
from desktop_elo.practice.learners import Learners
from desktop_elo.practice.plan import MAX_PER_DAY, Plan, Today, make_plan, today_of
from desktop_elo.practice.ratings import Ratings
from desktop_elo.practice.summary import Round, Summary
from desktop_elo.rating.models import DEFAULT_MODEL
from desktop_elo.rating.tracker import levels_after
from desktop_elo.recommend.recommender import Recommender
from desktop_elo.storage.bank import Bank

if TYPE_CHECKING:
    from desktop_elo.practice.delivery import Delivery
    from desktop_elo.practice.exam import Exam

MAX_NOTE_LENGTH = 2000
_LONGEST_THOUGHT = 3600.0


class Practice:
    """Get one from `open_practice`."""

    def __init__(
        self,
        bank: Bank,
        learners: Learners,
        profile: Profile,
        *,
        model: str | None,
        seed: int | None,
    ) -> None:
        self.bank, self.learners, self.clock = bank, learners, learners.clock
        self.info = bank.info()
        self.catalogue = bank.catalogue()
        if not self.catalogue.active.any():
            raise BadFileError(
                f"The bank “{bank.path.name}” has no questions. Add or import some first."
            )
        self.model = model or self.info.model or DEFAULT_MODEL
        self.journal = Journal(learners, profile, self.info.id)
        self.ratings = Ratings(
            bank, self.catalogue, self.journal, model=self.model, target=self.info.target
        )
        self.random = random.Random(seed)
        rng = np.random.default_rng(self.random.getrandbits(64))
        recommender = Recommender(self.catalogue, target=self.info.target, rng=rng)
        self._chooser = Chooser(self.ratings, self.journal, recommender, self._may_be_left)
        self.card: Card | None = None
        """The question that waits for an answer."""
        self._asked_at, self._hinted = 0.0, set[str]()
        self._ready: dict[int, tuple[Question, tuple[Option, ...]]] = {}
        self.round = Round()
        self._is_closed = False
        self.delivery: Delivery | None = None
        """Carries a pupil's work to their class folder."""
        self.closing = ExitStack()
        """What `close` does, the latest first."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.card, self._is_closed = None, True
        self.closing.close()

    @property
    def profile(self) -> Profile:
        return self.journal.profile

    @property
    def answer_count(self) -> int:
        return self.ratings.answer_count

    @property
    def mode(self) -> Mode:
        return self._chooser.mode

    @property
    def chosen_concepts(self) -> tuple[str, ...]:
        return self._chooser.concepts

    def set_mode(self, mode: str, concepts: Collection[str] = ()) -> None:
        """`concepts` are the names to practise in the mode "concepts"."""
        self._chooser.set_mode(mode, [concepts] if isinstance(concepts, str) else concepts)

    def carry_over(self, earlier: "Practice") -> None:
        """Takes the mode and the round, if they are this learner's and on this bank."""
        if earlier.info.id != self.info.id or earlier.profile.id not in self.profile.ids:
            return
        concepts = [c for c in earlier.chosen_concepts if c in self.catalogue.concept_numbers]
        if concepts or earlier.mode != "concepts":
            self.set_mode(earlier.mode, concepts)
        self.round = earlier.round

    def mistakes(self) -> Ints:
        """The numbers of the questions whose latest answer was wrong."""
        return self._chooser.mistakes()

    def bookmarks(self) -> list[str]:
        return self._chooser.bookmarks()

    def is_bookmarked(self, question_id: str) -> bool:
        marks = (
            r.marked for r in reversed(self.journal.marks(Bookmark)) if r.question == question_id
        )
        return next(marks, False)

    def upcoming(self) -> Question | None:
        """What `next_question` will ask. A window calls it while the feedback is being read."""
        pick = self._chooser.peek(self.clock())
        return None if pick is None else self._arranged(pick.question)[0]

    def _arranged(self, number: int) -> tuple[Question, tuple[Option, ...]]:
        if number not in self._ready:
            question = self.bank.question(self.catalogue.question_ids[number])
            self._ready = {number: (question, arrange(question, self.random))}
        return self._ready[number]

    def next_question(self) -> Card | None:
        """None if the mode has run out. A question left unanswered is skipped: nothing is kept."""
        if self.card:
            self._chooser.skip(self.catalogue.question_numbers[self.card.question_id])
            self.card = None
        pick = self._chooser.take(self.clock())
        if pick is None:
            return None
        reason = REASONS.get(self.mode, pick.reason)
        return self._present(pick.question, reason, self.catalogue.concept_names[pick.concept])

    def ask(self, question_id: str) -> Card:
        number = self.catalogue.question_numbers.get(question_id)
        if number is None:
            raise BadRequestError(f"This bank has no question with the id “{question_id}”.")
        return self._present(number, "You chose this question")

    def _present(self, number: int, reason: str, concept: str | None = None) -> Card:
        if self._is_closed:
            raise BadRequestError("This practice has been closed. Open it again.")
        question, options = self._arranged(number)
        self._asked_at, self._ready = self.clock(), {}
        margin = self.ratings.tracker.margin(number, self._asked_at)
        self.card = Card(question, options, *margin, reason, concept or question.concepts[0])
        return self.card

    def _open_card(self) -> Card:
        if self.card is None:
            raise BadRequestError("No question is waiting. Call next_question() or ask() first.")
        return self.card

    def hint(self) -> str:
        """The question's hint. A right answer after it counts as practice, not as evidence."""
        question = self._open_card().question
        if question.hint:
            self._hinted.add(question.id)  # Remembered across a skip.
        return question.hint

    def answer(self, chosen: Iterable[str]) -> Feedback:
        """Takes option ids; none means "I don't know". If saving fails, it can be tried again."""
        card = self._open_card()
        question, stamp = card.question, self.journal.stamp()
        record = Answer(
            **stamp,
            question=question.id,
            revision=question.revision,
            shown=tuple(option.id for option in card.options),
            chosen=checked_choice(question, chosen),
            hinted=question.id in self._hinted,
            mode=self.mode,
            duration=round(min(max(stamp["time"] - self._asked_at, 0), _LONGEST_THOUGHT), 2),
        )
        before = self._mastery(record.time, question.concepts)
        self.journal.write(record)
        self.card = None
        self._hinted.discard(question.id)
        key = question.key
        self.ratings.add([record], Keys({question.id: key}, {}))
        self._chooser.answered(self.catalogue.question_numbers[question.id])
        after = self._mastery(record.time, question.concepts)
        feedback = Feedback(
            correct=bool(key.grade(record.chosen)),
            chosen=record.chosen,
            right=tuple(option.id for option in card.options if option.correct),
            explanation=question.explanation,
            hinted=record.hinted,
            changes={name: Change(before[name], after[name]) for name in question.concepts},
        )
        self.round.add(record, feedback)
        return feedback

    def mastery(self) -> dict[str, Mastery]:
        """By concept name, in the bank's order, as of now."""
        return self._mastery(self.clock())

    def _mastery(self, now: float, names: Collection[str] | None = None) -> dict[str, Mastery]:
        return masteries(self.ratings.tracker.standing(now), self.catalogue, names)

    def summary(self) -> Summary:
        """Of the answers since the last summary."""
        ended, self.round = self.round, Round()
        return ended.summary(self.mastery())

    def start_exam(self, length: int, minutes: float | None = None) -> "Exam":
        from desktop_elo.practice.exam import Exam

        self.card = None
        return Exam.start(self, length, minutes)

    def resume_exam(self) -> "Exam | None":
        """The mock exam that was started and not yet submitted, if there is one."""
        if self.learners.store.draft(self.info.id, self.profile.ids) is None:
            return None  # As on most launches, which then need not load the exam's code.
        from desktop_elo.practice.exam import Exam

        return Exam.resume(self)

    def exams(self) -> list[ExamSat]:
        """The mock exams that have been submitted, oldest first."""
        return self.journal.marks(ExamSat)

    @property
    def goal(self) -> Goal | None:
        return next(reversed(self.journal.marks(Goal)), None)

    def set_goal(self, *, per_day: int | None = None, exam_date: date | None = None) -> None:
        """Give one of the two, or neither to have no goal."""
        if per_day is not None and exam_date is not None:
            raise BadRequestError("An exam date sets the daily goal, so give only one of them.")
        if per_day is not None and per_day not in range(1, MAX_PER_DAY + 1):
            raise BadRequestError(f"A daily goal is a whole number, 1 to {MAX_PER_DAY:,}.")
        if not isinstance(exam_date, date | None):
            raise BadRequestError("Give the exam date as a datetime.date.")
        day = exam_date and date.fromordinal(exam_date.toordinal())
        self.journal.write(
            Goal(**self.journal.stamp(), per_day=per_day and int(per_day), exam_date=day)
        )

    def today(self) -> Today:
        return today_of(self.goal, self.ratings.log, self.catalogue, self.clock())

    def _may_be_left(self) -> int | None:
        return self.today().may_be_left if (goal := self.goal) and goal.exam_date else None

    def plan(self) -> Plan:
        return self.planning()(unwatched)

    def planning(self) -> Callable[[OnProgress], Plan]:
        """The work of `plan`, as of now, to run on another thread while practice goes on."""
        log, now, days = self.ratings.log, self.clock(), self.today().days_left
        snapshot, calibration = self.ratings.tracker.snapshot(), self.ratings.calibration

        def work(on_progress: OnProgress) -> Plan:
            tracker = self.ratings.tracker_from(snapshot)
            past = levels_after(self.catalogue, log, model=self.model, calibration=calibration)
            return make_plan(tracker, past, now, days_left=days, calibrated=calibration is not None)

        return work

    def bookmark(self, question_id: str, marked: bool = True) -> None:
        question = self.bank.question(question_id)
        self.journal.write(
            Bookmark(**self.journal.stamp(), question=question.id, marked=bool(marked))
        )

    def report(
        self, question_id: str, problem: Literal["wrong", "unclear"], text: str = ""
    ) -> None:
        """A note for the instructor, which travels in the progress file."""
        question = self.bank.question(question_id)
        if problem not in ("wrong", "unclear"):
            raise BadRequestError("A question can be reported as “wrong” or as “unclear”.")
        if len(text) > MAX_NOTE_LENGTH:
            raise BadRequestError(f"A note can have at most {MAX_NOTE_LENGTH:,} characters.")
        stamp, revision = self.journal.stamp(), question.revision
        self.journal.write(
            Note(
                **stamp, question=question.id, revision=revision, problem=problem, text=text.strip()
            )
        )

    def start_afresh(self) -> None:
        """Ratings start again. The old answers are kept: `undo_fresh_start` brings them back."""
        self.journal.write(FreshStart(**self.journal.stamp()))
        self.reload()

    @property
    def has_fresh_start(self) -> bool:
        return bool(self.journal.marks(FreshStart))

    def undo_fresh_start(self) -> None:
        for record in self.journal.marks(FreshStart)[-1:]:
            self.journal.write(Undo(**self.journal.stamp(), target=record.id))
            self.reload()

    def reload(self) -> None:
        """Takes in records that have reached the store some other way."""
        self.journal.reload()
        self.ratings.reload()
        self.round = Round()

    def export_progress(self, file: AnyPath) -> None:
        from desktop_elo.practice import handing_in

        handing_in.export_progress(self.journal, self.bank, Path(file))

    def import_progress(self, file: AnyPath) -> int:
        """Merges this learner's file from elsewhere, and says how many answers that added."""
        from desktop_elo.practice import handing_in

        before = self.answer_count
        handing_in.import_own(self.journal, Path(file))
        self.reload()
        return max(self.answer_count - before, 0)
