"""What a class's first attempts say about each question."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Literal, NamedTuple

import numpy as np

from desktop_elo.analysis.abilities import LEVELS, fit_abilities
from desktop_elo.analysis.attempts import first_attempts
from desktop_elo.analysis.curves import count_by_level, fit_curves
from desktop_elo.analysis.wrong_key import DONT_KNOW, SUSPECT_ODDS, weigh_keys
from desktop_elo.domain.catalogue import AnswerLog, Bools, Catalogue, Floats, Ints
from desktop_elo.domain.question import Question
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.rating.logistic import chance_correct, logistic

Flag = Literal["suspect-key", "degenerate", "too-easy", "too-hard", "unused-option"]

UNKNOWN = -1
"""The response of an answer whose options were not recorded, or have since been removed."""
MIN_ATTEMPTS = 15
SURE_OF_FALLING = 0.9
EASY, HARD = 0.95, 0.15
"""The chance that the class's average learner is right, and that they know without guessing."""
STILL_EASY, STILL_HARD = 0.9, 0.25
"""The same, a standard error nearer the middle: fifteen right in a row may be luck."""
UNUSED_SHARE, FAIR_PICKS = 0.01, 4
_POINTS, _ANSWERS_PER_POINT = 6, 8


class Point(NamedTuple):
    ability: float
    right: float
    answers: int


@dataclass(frozen=True, eq=False)
class QuestionStats:
    """One entry per question. A figure is NaN where nothing is known."""

    attempts: Ints
    """First attempts without a hint, on which all the rest is based."""
    share_right: Floats
    difficulty: Floats
    """In logits above the class's average learner."""
    discrimination: Floats
    intercept: Floats
    floor: Floats
    flags: list[tuple[Flag, ...]]
    suggested: Ints
    """The likelier key of a suspect question, as a bit per option; else 0."""
    key_log_odds: Floats
    unused: Ints
    """A bit per option that nobody picks."""
    picks: Ints
    """By question, half (weaker, stronger) and option. The last column is "I don't know"."""
    halves: Ints
    """By question and half: the attempts whose options are known."""
    right_by_level: Ints
    total_by_level: Ints

    def judged(self, question: int) -> bool:
        return bool(self.attempts[question] >= MIN_ATTEMPTS)

    def shares(self, question: int) -> Floats | None:
        """`picks` as shares of each half, if the options chosen are known."""
        halves = self.halves[question]
        return self.picks[question] / halves[:, None] if halves.all() else None

    def curve(self, question: int, ability: Floats) -> Floats:
        margin = self.discrimination[question] * ability + self.intercept[question]
        return chance_correct(margin, self.floor[question])

    def points(self, question: int) -> list[Point]:
        """The share right in groups of similar ability and about equal size."""
        total, right = self.total_by_level[question], self.right_by_level[question]
        count = max(int(total.sum()), 1)
        groups = min(max(count // _ANSWERS_PER_POINT, 1), _POINTS)
        group = ((total.cumsum() - total / 2) * groups / count).astype(np.intp)
        sums = (np.bincount(group, values) for values in (total * LEVELS, right, total))
        return [Point(a / n, r / n, int(n)) for a, r, n in zip(*sums, strict=True) if n]


def key_bits(question: Question) -> int:
    return sum(1 << at for at, option in enumerate(question.options) if option.correct)


def with_key(question: Question, bits: int) -> Question:
    options = [o._replace(correct=bool(bits >> at & 1)) for at, o in enumerate(question.options)]
    return replace(question, options=tuple(options))


def letters(bits: int) -> str:
    """Such as "A, C", in the author's order."""
    return ", ".join(letter for at, letter in enumerate(ascii_uppercase) if bits >> at & 1)


def judge_questions(
    catalogue: Catalogue,
    questions: Sequence[Question],
    log: AnswerLog,
    response: Ints,
    on_progress: OnProgress = unwatched,
) -> QuestionStats:
    """`response` has, per answer, a bit for each option chosen, DONT_KNOW or UNKNOWN."""
    used = first_attempts(log) & ~log.hinted
    log, response, count = log.take(used), response[used], len(questions)
    fit = fit_abilities(catalogue, log, on_progress)
    level, known = fit.level, response != UNKNOWN
    total = count_by_level(log.question, level, count)
    right = count_by_level(log.question[log.correct], level[log.correct], count)
    attempts = total.sum(axis=1)
    enough = attempts >= MIN_ATTEMPTS
    curves = fit_curves(right, total, catalogue.guess, enough)

    key = np.array([key_bits(question) for question in questions], np.intp)
    options = np.array([len(question.options) for question in questions], np.intp)
    single = np.array([question.kind == "single" for question in questions], np.bool_)
    rivals = weigh_keys(
        log.question[known],
        # Several accepted options are one response.
        np.where(log.correct, key[log.question], response)[known],
        level[known],
        key=key,
        possible=np.where(single, options - np.bitwise_count(key) + 1, 2**options - 1),
        typical=float(fit.difficulty[attempts > 0].mean()) if len(log) else 0.0,
    )
    picks, halves = _picks(log.question[known], response[known], fit.ability[known], options)
    unused = _unused(picks.sum(axis=1), halves.sum(axis=1), key, options)

    suspect = (halves.sum(axis=1) >= MIN_ATTEMPTS) & (rivals.log_odds >= math.log(SUSPECT_ODDS))
    # With the wrong key, every other figure of a question is wrong too.
    sound = enough & ~suspect
    lead, error = -fit.difficulty, fit.difficulty_error
    easy = chance_correct(lead, catalogue.guess) >= EASY
    easy &= chance_correct(lead - error, catalogue.guess) >= STILL_EASY
    hard = (logistic(lead) <= HARD) & (logistic(lead + error) <= STILL_HARD)
    raised: dict[Flag, Bools] = {
        "suspect-key": suspect,
        "degenerate": curves.falling >= SURE_OF_FALLING,
        "too-easy": sound & easy,
        "too-hard": sound & hard,
        "unused-option": sound & (unused > 0),
    }
    return QuestionStats(
        attempts=attempts,
        share_right=right.sum(axis=1) / np.where(attempts > 0, attempts, np.nan),
        difficulty=np.where(attempts > 0, fit.difficulty, np.nan),
        discrimination=curves.slope,
        intercept=curves.intercept,
        floor=curves.floor,
        flags=[tuple(flag for flag, on in raised.items() if on[q]) for q in range(count)],
        suggested=rivals.response * suspect,
        key_log_odds=rivals.log_odds,
        unused=unused * sound,
        picks=picks,
        halves=halves,
        right_by_level=right,
        total_by_level=total,
    )


def _picks(question: Ints, response: Ints, ability: Floats, options: Ints) -> tuple[Ints, Ints]:
    """Halves are of those who answered that question: a hard one may reach only the strong."""
    count = len(options)
    sizes = np.bincount(question, minlength=count)
    rank = np.empty(len(question), np.intp)
    rank[np.lexsort((ability, question))] = np.arange(len(question))
    stronger = 2 * (rank - (sizes.cumsum() - sizes)[question]) >= sizes[question]
    half = 2 * question + stronger
    chosen = [response >> at & 1 == 1 for at in range(options.max(initial=0))]
    columns = [
        np.bincount(half[rows], minlength=2 * count) for rows in [*chosen, response == DONT_KNOW]
    ]
    picks = np.stack(columns, axis=1).reshape(count, 2, len(columns))
    return picks, np.bincount(half, minlength=2 * count).reshape(count, 2)


def _unused(picks: Ints, attempts: Ints, key: Ints, options: Ints) -> Ints:
    """A distractor is idle only if there were enough wrong picks for it to have had some."""
    place = np.arange(picks.shape[1] - 1)
    distractor = (key[:, None] >> place & 1 == 0) & (place < options[:, None])
    wrong = picks[:, :-1] * distractor
    fair = wrong.sum(axis=1) / np.maximum(distractor.sum(axis=1), 1)
    rare = wrong < np.minimum(UNUSED_SHARE * attempts, fair / FAIR_PICKS)[:, None]
    bits: Ints = (distractor & rare & (fair >= FAIR_PICKS)[:, None]) @ (1 << place)
    return bits
