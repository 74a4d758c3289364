"""Which answers say something about a question."""

import numpy as np

from desktop_elo.domain.catalogue import AnswerLog, Bools


def first_attempts(log: AnswerLog) -> Bools:
    """Later attempts test memory of the feedback, which is wrong too if the key is."""
    pairs = log.learner * (log.question.max(initial=0) + 1) + log.question
    if np.diff(np.sort(pairs)).all():  # As in a test. This is the quicker sort.
        return np.ones(len(log), np.bool_)
    first = np.zeros(len(log), np.bool_)
    first[np.unique(pairs, return_index=True)[1]] = True
    return first
