"""What the figures of a class mean, in the words that the window and the report share."""

import math
from datetime import datetime
from typing import NamedTuple

from desktop_elo.analysis.held_out import Gain
from desktop_elo.analysis.question_stats import MIN_ATTEMPTS, Flag, key_bits, letters
from desktop_elo.classroom.activity import QUIET_DAYS, Activity
from desktop_elo.classroom.gaps import HELP_AFTER, HELP_BELOW
from desktop_elo.classroom.results import Results, Status
from desktop_elo.domain.wording import NONE, counted, time_text
from desktop_elo.markup import gist

TOO_FEW = "Too few answers"
FLAG_TITLES: dict[Flag, str] = {
    "suspect-key": "Suspect key",
    "degenerate": "Degenerate",
    "too-easy": "Too easy",
    "too-hard": "Too hard",
    "unused-option": "Unused option",
}
STATUSES: dict[Status, str] = {
    "active": "Active",
    "quiet": "Gone quiet",
    "no answers": "No answers",
    "missing": "Missing",
}
HELP_RULE = (
    f"Needs help: under {HELP_BELOW:.0%} after {HELP_AFTER} answers, or fewer on a tiny concept."
)
QUIET_RULE = f"No answer in the {QUIET_DAYS} days up to the class’s latest."
SPREAD_KEY = "Dot: the mean. Box: half of the learners. Line: 8 in 10 of them. Dashes: the target."
SIMULATED = "These results include simulated learners, who are not real people."
_LONGEST_STEM, _WEAKEST = 300, 5


class Finding(NamedTuple):
    title: str
    text: str
    is_serious: bool = False


def percent(share: float) -> str:
    return NONE if math.isnan(share) else f"{share:.0%}"


def when(time: float) -> str:
    """Of a time that is believed, in the instructor's own zone."""
    return NONE if math.isnan(time) else time_text(datetime.fromtimestamp(time))


def stem_of(results: Results, question: int) -> str:
    asked = results.syllabus.questions[question]
    text = gist(asked.stem, asked.format)
    return text if len(text) <= _LONGEST_STEM else f"{text[:_LONGEST_STEM]}…"


def weakest(results: Results) -> str:
    """Without the concepts that few have tried, which are out of order, if there are others."""
    gaps = [gap for gap in results.gaps[:_WEAKEST] if gap.learners]
    gaps = [gap for gap in gaps if gap.is_of_class] or gaps
    return "; ".join(f"{gap.name[:80]} ({percent(gap.mean)})" for gap in gaps)


def summary(results: Results) -> str:
    return f"{counted(len(results.learners), 'learner')} · {counted(results.answers, 'answer')}"


def as_of(results: Results) -> str:
    if results.as_of is None:
        return "Each learner’s mastery is as their own screen showed it after their last answer."
    return f"Mastery has faded with time away, up to {when(results.as_of)}."


def activity_in_words(activity: Activity) -> str:
    if not activity.starts:
        return (
            "These results have no dates, or only those of a wrong clock."
            if activity.undated
            else "No answers yet."
        )
    text = f"Answers per {activity.period}. The strongly coloured part of a bar is right answers."
    if activity.undated:
        text += f" Left out: {activity.undated:,} with no date, or one from a wrong clock."
    return text


def verdict(results: Results, question: int) -> str:
    """In a few words, for a table."""
    stats, catalogue = results.stats, results.syllabus.catalogue
    words = [FLAG_TITLES[flag] for flag in stats.flags[question]]
    if stats.suggested[question]:
        words[0] += f": {letters(stats.suggested[question])}?"
    if notes := len(results.remarks.get(catalogue.question_ids[question], ())):
        words.append(counted(notes, "note"))
    if not stats.judged(question):
        words.append("Too few tries")
    return ", ".join(words if catalogue.active[question] else ["Retired", *words])


def findings(results: Results, question: int) -> list[Finding]:
    stats = results.stats
    if not stats.judged(question):
        attempts = counted(int(stats.attempts[question]), "first attempt")
        return [Finding(TOO_FEW, f"It has {attempts}; judging needs {MIN_ATTEMPTS}.")]
    key = letters(key_bits(results.syllabus.questions[question]))
    texts: dict[Flag, str] = {
        "suspect-key": f"The answers are {_odds(stats.key_log_odds[question])} times likelier if "
        f"the key is {letters(stats.suggested[question])}, not {key}. Either the key is wrong, or "
        "the question misleads the stronger learners.",
        "degenerate": "Stronger learners do worse on it than weaker ones. Look for a second right "
        "option, or for misleading wording.",
        "too-easy": "Even the class’s average learner is all but sure to get it right, so it "
        "tells you little.",
        "too-hard": "The class’s average learner would do little better than by guessing. Teach "
        "it again, or reword it.",
        "unused-option": f"Hardly anyone who goes wrong picks {letters(stats.unused[question])}. "
        "A more tempting option would make guessing harder.",
    }
    serious = "suspect-key", "degenerate"
    return [Finding(FLAG_TITLES[f], texts[f], f in serious) for f in stats.flags[question]]


def _odds(log_odds: float) -> str:
    return "over 1,000" if log_odds > math.log(1000) else f"{math.exp(log_odds):.0f}"


def gain_in_words(gain: Gain | None) -> str:
    if gain is None:
        return "With one learner there is nobody else to test the calibration on."
    before, after = gain.before, gain.after
    figures = f"log loss from {before.log_loss:.3f} to {after.log_loss:.3f} (lower is better)"
    if before.auc is not None and after.auc is not None:
        figures = f"AUC goes from {before.auc:.3f} to {after.auc:.3f}, and {figures}"
    how = "better" if after.log_loss < before.log_loss else "no better"
    return (
        f"On {counted(gain.answers, 'answer')} of {counted(gain.learners, 'learner')} that it was "
        f"not fitted on, it predicts {how}"
        f" than an uncalibrated bank: {figures}."
    )
