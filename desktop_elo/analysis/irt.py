"""Rasch, 2PL and 3PL by marginal maximum likelihood (Bock and Aitkin 1981). See docs/irt.md.

Inside, a question is an intercept k, a slope a and a floor c: P = c + (1 - c)·σ(k + a·z), with z
standard normal. In the Rasch model all share one slope, which is the spread of ability.
"""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from desktop_elo.analysis.attempts import first_attempts
from desktop_elo.analysis.irt_responses import arrange, cells_of
from desktop_elo.analysis.irt_search import Step, climb
from desktop_elo.domain.catalogue import AnswerLog, Bools, Catalogue, Floats, Ints
from desktop_elo.domain.errors import BadRequestError
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.rating.logistic import logistic

IrtModel = Literal["rasch", "2pl", "3pl"]

ENOUGH_ANSWERS, ENOUGH_OF_EACH = 200, 5
"""With this many answers, and this many both right and wrong, a question needs no prior."""

INTERCEPT, SLOPE, FLOOR = range(3)
_PRIOR_SPREAD = np.array([[2.0], [0.7], [0.05]])
_LOWEST, _HIGHEST = np.array([[[-20.0], [-8.0], [0.0]], [[20.0], [8.0], [0.6]]])
_LONGEST_MOVE = np.array([[2.0], [1.0], [0.1]])
_TOLERANCE = 1e-7
"""Per question: the gain in log-likelihood that is not worth another step."""
_FEWEST_NODES, _MOST_NODES, _WIDEST_ABILITY = 41, 161, 5.0
_MOST_CELLS = 4_000_000
"""Of a table with a column per node, where there is a choice."""


@dataclass(frozen=True, eq=False)
class IrtFit:
    """P = c + (1 - c)·σ(a(θ - b)). Each array has an entry per question."""

    a: Floats
    b: Floats
    c: Floats
    answers: Ints
    """First attempts."""
    right: Ints
    variance: float
    """Of θ: fitted in the Rasch model, and otherwise 1."""
    log_likelihood: float
    converged: bool

    @cached_property
    def degenerate(self) -> Bools:
        """Stronger learners do worse on these."""
        return self.a < 0

    @cached_property
    def shrunk(self) -> Bools:
        """Too little is known of these to fit them without a prior."""
        return _prior_weight(self.answers, self.right) > 0


def fit_irt(
    catalogue: Catalogue, log: AnswerLog, model: IrtModel, on_progress: OnProgress = unwatched
) -> IrtFit:
    """From each learner's first attempt at each question."""
    if not len(log):
        raise BadRequestError("There are no answers to fit. Collect some first.")
    em = _Em(log.take(first_attempts(log)), catalogue.guess, model)
    best, converged = climb(
        em.step,
        em.start.ravel(),
        tolerance=_TOLERANCE * len(em.answers),
        on_share=partial(on_progress, "Fitting"),
    )
    point = best.point.reshape(-1, len(em.answers))
    a, variance = point[SLOPE], 1.0
    if model == "rasch":
        a, variance = np.ones_like(a), float(a[0] ** 2)
    b = np.divide(-point[INTERCEPT], a, out=np.zeros_like(a), where=a != 0)
    c = point[FLOOR] if model == "3pl" else np.zeros_like(a)
    log_likelihood = best.height + em.penalty(point)
    return IrtFit(a, b, c, em.answers, em.right, variance, log_likelihood, converged)


def _prior_weight(answers: Ints, right: Ints) -> Floats:
    rarer = np.minimum(right, answers - right)
    return np.asarray(1 - np.minimum(answers / ENOUGH_ANSWERS, rarer / ENOUGH_OF_EACH).clip(max=1))


def _nodes(first: AnswerLog, questions: int) -> Floats:
    """The abilities to integrate over. Long histories pin ability down, and need finer steps."""
    lengths = np.bincount(first.learner)
    wanted = 3 * float(np.sqrt(lengths @ lengths / len(first)))
    count = max(min(wanted, _MOST_NODES, _MOST_CELLS / max(questions, len(lengths))), _FEWEST_NODES)
    return np.linspace(-_WIDEST_ABILITY, _WIDEST_ABILITY, int(count))


class _Em:
    """A point has a row for each of INTERCEPT, SLOPE and, in 3PL, FLOOR; a column per question."""

    def __init__(self, first: AnswerLog, guess: Floats, model: IrtModel) -> None:
        count, rows = len(guess), 3 if model == "3pl" else 2
        self._model, self._responses = model, arrange(first, count)
        self._powers = _nodes(first, count) ** np.arange(3)[:, None]
        density = np.exp(-self._powers[2] / 2)
        self._log_weights = np.log(density / density.sum())
        wrong, self.right = np.bincount(cells_of(first, count), minlength=2 * count).reshape(2, -1)
        self.answers = wrong + self.right
        self._lowest, self._highest = _LOWEST[:rows], _HIGHEST[:rows]
        self._longest = _LONGEST_MOVE[:rows]
        # The spread of ability flattens the share of right answers by about this factor.
        intercepts = 1.2 * np.log((self.right + 0.5) / (wrong + 0.5))
        self.start: Floats = np.array([intercepts, np.ones(count), guess][:rows])
        # A prior about 0 would make an easy bank's learners look able, to explain its answers.
        self._centre = self.start.copy()
        self._centre[INTERCEPT] = intercepts @ self.answers / len(first)
        self._precision = _prior_weight(self.answers, self.right) / _PRIOR_SPREAD[:rows] ** 2
        if model == "rasch":
            # The slope that all share takes one prior, the weakest.
            self._precision[SLOPE] = self._precision[SLOPE].min() / count

    def penalty(self, point: Floats) -> float:
        return float((self._precision * (point - self._centre) ** 2).sum() / 2)

    def step(self, flat: Floats) -> Step:
        """An E-step, then one step of Fisher scoring as the M-step."""
        point = self._bounded(flat.reshape(self._centre.shape))
        knows = logistic(point[:FLOOR].T @ self._powers[:2])
        floor = point[FLOOR, :, None] if self._model == "3pl" else None
        chance = knows if floor is None else floor + (1 - floor) * knows
        log_likelihood, right, total = self._expect(chance)
        score, information = _derivatives(self._powers, knows, chance, floor, right, total)
        score -= self._precision * (point - self._centre)
        diagonal = np.einsum("iiq->iq", information)
        diagonal += self._precision + 1e-9
        scale = np.sqrt(diagonal)
        if self._model == "rasch":
            move = _shared_slope_move(score, information)
            move = self._bounded(point + move / max(np.abs(move / self._longest).max(), 1)) - point
        else:
            move = _move_within(self._lowest - point, self._highest - point, score, information)
            move /= np.maximum(np.abs(move / self._longest).max(axis=0), 1)
        height = log_likelihood - self.penalty(point)
        promise = float(np.square(scale * move).sum())
        return Step(point.ravel(), height, move.ravel(), scale.ravel(), promise)

    def _bounded(self, point: Floats) -> Floats:
        return np.asarray(np.minimum(np.maximum(point, self._lowest), self._highest))

    def _expect(self, chance: Floats) -> tuple[float, Floats, Floats]:
        """The log-likelihood, and the right and all answers expected per question and node."""
        belief = self._responses.by_row(np.log(np.concatenate((1 - chance, chance))))
        belief += self._log_weights
        peak = belief.max(axis=1)
        # Far below the peak a weight is as good as 0, and exp is slow to say so.
        belief = np.exp(np.maximum(belief - peak[:, None], -200))
        mass, learners = belief.sum(axis=1), self._responses.learners
        belief *= (learners / mass)[:, None]
        wrong, right = self._responses.by_cell(belief).reshape(2, *chance.shape)
        return float(learners @ (peak + np.log(mass))), right, wrong + right


def _derivatives(
    powers: Floats,
    knows: Floats,
    chance: Floats,
    floor: Floats | None,
    right: Floats,
    total: Floats,
) -> tuple[Floats, Floats]:
    """The score, and the information matrix, with the questions on the last axis.

    `powers` has the nodes to the powers 0, 1 and 2.
    """
    expected = total * chance
    surprise, spread = right - expected, expected * (1 - chance)
    if floor is None:
        return powers[:2] @ surprise.T, (powers @ spread.T)[[[0, 1], [1, 2]]]
    # The slopes of P's logit, in the margin and in the floor.
    by_margin, by_floor = knows / chance, 1 / ((1 - floor) * chance)
    score = np.vstack((powers[:2] @ (surprise * by_margin).T, (surprise * by_floor).sum(axis=1)))
    moments = np.vstack(
        (
            powers @ (spread * by_margin**2).T,
            powers[:2] @ (spread * by_margin * by_floor).T,
            (spread * by_floor**2).sum(axis=1),
        )
    )
    return score, moments[[[0, 1, 3], [1, 2, 4], [3, 4, 5]]]


def _move_within(least: Floats, most: Floats, score: Floats, information: Floats) -> Floats:
    """Newton's step for each question. What would pass a bound stops there, and the rest adapt."""
    system, wanted = information.transpose(2, 0, 1).copy(), score.T.copy()
    move = np.linalg.solve(system, wanted[..., None])[..., 0]
    # One at a time, the floor first: holding it often brings the others back within their bounds.
    for row in reversed(range(len(score))):
        past = ((move[:, row] < least[row]) | (move[:, row] > most[row])).nonzero()[0]
        if len(past):
            system[past, row] = np.arange(len(score)) == row
            wanted[past, row] = move[past, row].clip(least[row, past], most[row, past])
            move[past] = np.linalg.solve(system[past], wanted[past, :, None])[..., 0]
    return np.asarray(move.T.clip(least, most))


def _shared_slope_move(score: Floats, information: Floats) -> Floats:
    """Newton's step for all the intercepts and one slope, by eliminating the intercepts."""
    (own, both), (_, shared) = information
    lean = both / own
    move = np.empty_like(score)
    move[SLOPE] = (score[SLOPE] - lean * score[INTERCEPT]).sum() / (shared - lean * both).sum()
    move[INTERCEPT] = score[INTERCEPT] / own - lean * move[SLOPE]
    return move
