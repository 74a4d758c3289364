"""A new revision of a bank, calibrated on a class. Nothing about any one learner goes into it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from desktop_elo.analysis.calibration import calibrate
from desktop_elo.analysis.held_out import Gain, measure_gain
from desktop_elo.classroom.compiling import rate
from desktop_elo.classroom.marking import as_log
from desktop_elo.classroom.results import Results
from desktop_elo.classroom.simulating import SIMULATED
from desktop_elo.disk.files import saving
from desktop_elo.domain.bank import BankInfo
from desktop_elo.domain.calibration import Calibration
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.wording import counted
from desktop_elo.domain.work import OnProgress, part_of, unwatched
from desktop_elo.rating.models import MODELS
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import BankEdit, copying, editing

LEAST_FOR_AVERAGE = 5
"""Learners. The average of fewer would let them work out each other's mastery."""


@dataclass(frozen=True, eq=False)
class Publication:
    results: Results
    calibrations: dict[str, Calibration]
    """For every model, so that a learner who switches keeps the benefit."""
    gain: Gain | None
    class_average: dict[str, float]
    corrected: list[tuple[str, str]]
    """Question ids and revisions whose corrected keys are news to the learners."""

    @property
    def calibration(self) -> Calibration | None:
        """None if the bank is to keep the difficulties that it has."""
        return self.calibrations.get(self.results.syllabus.model)

    @property
    def news(self) -> str:
        """What learners are told."""
        told = []
        if fixed := len({question for question, _ in self.corrected}):
            told.append(
                f"The key of {counted(fixed, 'question')} was corrected, and earlier answers have "
                "been marked again."
            )
        if fitted := self.calibration:
            simulated = {one.id.startswith(SIMULATED) for one in self.results.learners}
            whose = counted(fitted.learners, "simulated learner" if all(simulated) else "learner")
            whose += " (some of them simulated)" * (len(simulated) > 1)
            told.append(
                f"Difficulties now come from {counted(fitted.answers, 'answer')} by "
                f"{whose}, so your mastery may have moved."
            )
            told += ["Your chart shows the class’s average."] * bool(self.class_average)
        return " ".join(told) or self.results.syllabus.info.news

    @property
    def cautions(self) -> list[str]:
        results, fitted, cautions = self.results, self.calibration, []
        if suspects := len(results.suspects):
            cautions.append(f"The key of {counted(suspects, 'question')} is still suspect.")
        if fitted is None:
            return cautions
        if not self.class_average:
            cautions.append(
                f"No class average is included: a concept needs {LEAST_FOR_AVERAGE} learners, so "
                "that nobody’s own figure can be worked out."
            )
        if fitted.learners < LEAST_FOR_AVERAGE:
            cautions.append(
                f"Difficulties from {counted(fitted.learners, 'learner')} are rough, and hint at "
                "which questions they got wrong. Wait for more, or publish without calibrating."
            )
        earlier = results.syllabus.calibration
        if earlier and earlier.answers > fitted.answers:
            cautions.append(
                f"This replaces a calibration from more answers ({earlier.answers:,}). To keep "
                "what those taught, add their results to this class too."
            )
        if results.is_simulated:
            cautions.append("Simulated learners say nothing about how hard a question really is.")
        return cautions


def as_it_is(results: Results) -> Publication:
    """With its corrections and edits, but no new calibration."""
    syllabus, rows, told = results.syllabus, results.rows, set(results.info.announced)
    regraded = np.unique(rows["question"][rows["rekeyed"]])
    ids = {syllabus.catalogue.question_ids[number] for number in regraded}
    corrected = [p for p in syllabus.old.rekeyed if p[0] in ids and " ".join(p) not in told]
    return Publication(results, {}, None, syllabus.info.class_average, sorted(corrected))


def calibrated(results: Results, on_progress: OnProgress = unwatched) -> Publication:
    syllabus, rows, owner = results.syllabus, results.rows, results.owner
    log = as_log(rows[rows["current"]], owner[rows["current"]])
    calibrations = {}
    for done, model in enumerate(MODELS):
        step = part_of(on_progress, 0.6 * done / len(MODELS), 0.6 * (done + 1) / len(MODELS))
        calibrations[model] = calibrate(syllabus.catalogue, log, model=model, on_progress=step)
    gain = measure_gain(syllabus.catalogue, log, syllabus.model, part_of(on_progress, 0.6, 0.95))

    standing = rate(
        syllabus,
        as_log(rows[rows["counted"]], owner[rows["counted"]]),
        len(results.learners),
        calibrations[syllabus.model],
        None,
        part_of(on_progress, 0.95, 1),
    )
    average = {}
    for concept in syllabus.concepts:
        levels = standing.level[standing.answers[:, concept] > 0, concept]
        if len(levels) >= LEAST_FOR_AVERAGE:
            average[syllabus.catalogue.concept_names[concept]] = round(float(levels.mean()), 2)
    return replace(as_it_is(results), calibrations=calibrations, gain=gain, class_average=average)


def check_destination(bank: Path, path: Path) -> None:
    """A slip of the hand must overwrite neither another bank nor a file of results."""
    with saving(path):
        if not path.is_file() or not path.stat().st_size:
            return
    with Bank.open(bank) as own:
        own_id = own.info().id
    with suppress(BadFileError), Bank.open(path) as other:
        if other.info().id == own_id:
            return
    raise BadRequestError(
        f"“{path.name}” exists, and is not a revision of this bank. Choose another name."
    )


def publish(publication: Publication, path: Path) -> BankInfo:
    """Writes the new revision to `path`, which may be the bank's own."""
    syllabus = publication.results.syllabus
    in_place = path.exists() and path.samefile(syllabus.path)
    with Bank.open(syllabus.path, "write" if in_place else "read") as bank:
        if bank.content_hash() != syllabus.content_hash:
            raise BadRequestError("The bank was edited meanwhile. Calibrate it again.")
        with editing(bank) if in_place else copying(bank, path) as edit:
            _fill(edit, publication)
    return edit.info


def _fill(edit: BankEdit, publication: Publication) -> None:
    """Publishing the same thing again, to another place, is no further revision."""
    info = replace(edit.info, class_average=publication.class_average, news=publication.news)
    new = [c for c in publication.calibrations.values() if edit.bank.calibration(c.model) != c]
    if new or info != edit.info:
        edit.info = info
    for calibration in new:
        edit.set_calibration(calibration)
