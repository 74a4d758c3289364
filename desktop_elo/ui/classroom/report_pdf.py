"""The printed report. It is drawn on any thread, and needs no screen."""

import math
import sys
import time
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QFont, QGuiApplication, QPageLayout, QPageSize, QPainter, QPdfWriter

from desktop_elo.analysis.question_stats import MIN_ATTEMPTS, letters
from desktop_elo.classroom import findings as words
from desktop_elo.classroom.findings import percent
from desktop_elo.classroom.results import Learner, Results
from desktop_elo.classroom.sheets import by_name
from desktop_elo.disk.files import write_bytes
from desktop_elo.domain.wording import counted, signed
from desktop_elo.domain.work import OnProgress
from desktop_elo.markup import gist
from desktop_elo.ui.classroom import charts
from desktop_elo.ui.classroom.ink import CENTRE, LEFT, RIGHT
from desktop_elo.ui.classroom.paper import ROW, SMALL, Field, Paper
from desktop_elo.ui.colours import LIGHT
from desktop_elo.ui.mastery_chart.bars import points

MOST_CONCEPTS, MOST_LEARNERS, MOST_LINES, MOST_IN_FULL = 120, 120, 40, 9
"""A report is for reading. The workbook has every row."""
_MAP_COLUMNS, _MAP_NAMES, _MAP_HEADER, _MAP_ROW = 22, 150, 130, 15
_CURVE_WIDTH, _CURVE_HEIGHT = 270, 140


@cache
def start_without_screen() -> object:
    """Fonts need an application, which must then be kept."""
    platform = "windows" if sys.platform == "win32" else "offscreen"  # Which has no fonts there.
    return QGuiApplication.instance() or QGuiApplication(["desktop-elo", "-platform", platform])


def write_pdf(results: Results, path: Path, on_progress: OnProgress) -> None:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    is_us = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_us else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(16, 16, 16, 12), QPageLayout.Unit.Millimeter)
    writer.setResolution(96)
    title = " · ".join(filter(None, [results.syllabus.info.title, results.info.name]))
    writer.setTitle(title)
    writer.setCreator("Desktop Elo")
    with QPainter(writer) as painter:
        font = painter.font()
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setFeature(QFont.Tag("liga"), 0)  # Or a search for “Sofia” would not find her.
        painter.setFont(font)
        paper = Paper(writer, painter, "Simulated learners · " * results.is_simulated + title)
        paper.write(title[:200], 24, bold=True)
        parts = _opening, _activity, _gaps, _questions, _learners, _heat_map, _notices
        for done, part in enumerate(parts):
            on_progress("Drawing the report", done / len(parts))
            part(paper, results)
    write_bytes(path, bytes(file.data().data()))


def _some(shown: int, total: int, which: str) -> str:
    return f" These are the {shown:,} {which} of {total:,}; the workbook has all." * (total > shown)


def _names(learners: list[Learner]) -> str:
    more = len(learners) - MOST_LINES
    listed = "; ".join(learner.name for learner in by_name(learners)[:MOST_LINES])
    return listed + f"; and {more:,} more" * (more > 0)


def _opening(paper: Paper, results: Results) -> None:
    syllabus = results.syllabus
    state = "calibrated" if syllabus.calibration else "not calibrated"
    paper.write(
        f"{words.summary(results)} · revision {syllabus.info.revision}, {state} · model "
        f"{syllabus.model} · written {words.when(time.time())}",
        colour=LIGHT.muted,
    )
    paper.write(words.as_of(results), colour=LIGHT.muted)
    if results.is_simulated:
        paper.write(words.SIMULATED, colour=LIGHT.warn, bold=True)
    paper.heading("At a glance")
    suspects = [syllabus.questions[number].id[:40] for number in results.suspects]
    quiet = [learner for learner in results.learners if learner.status == "quiet"]
    lines = {
        "Weakest concepts": words.weakest(results) or "nothing has been practised yet",
        "Questions with a suspect key": ", ".join(suspects[:MOST_LINES]) or "none",
        "Missing": _names(results.missing),
        "Gone quiet": _names(quiet),
        "To check": counted(len(results.notices), "matter") + ", on the last page"
        if results.notices
        else "",
    }
    for title, text in lines.items():
        if text:
            paper.write(f"{title}: {text}.")


def _activity(paper: Paper, results: Results) -> None:
    if results.activity.starts:
        paper.heading("Activity", words.activity_in_words(results.activity), followed_by=150)
        charts.draw_activity(paper.ink, paper.take(150), results.activity)


def _gaps(paper: Paper, results: Results) -> None:
    gaps, target = results.gaps[:MOST_CONCEPTS], results.syllabus.info.target
    some = _some(len(gaps), len(results.gaps), "weakest")
    paper.heading("Concepts, weakest first", f"{words.SPREAD_KEY} {words.HELP_RULE}{some}")
    fields = [Field("Concept"), Field("Mastery, 0 to 100%", 190), Field("Mean", 50, RIGHT)]
    fields += [Field(title, 70, RIGHT) for title in ("Learners", "Mastered", "Need help")]
    paper.table(
        fields,
        (
            [
                gap.name,
                partial(charts.draw_spread, paper.ink, gap=gap, target=target),
                percent(gap.mean),
                *(f"{count:,}" for count in (gap.learners, gap.mastered, len(gap.struggling))),
            ]
            for gap in gaps
        ),
    )


def _questions(paper: Paper, results: Results) -> None:
    stats, worrying = results.stats, results.worrying
    judged = sum(map(stats.judged, results.questions))
    caption = (
        f"{judged:,} of {counted(len(results.questions), 'question')} have the {MIN_ATTEMPTS} "
        f"first attempts that judging needs, and {len(worrying):,} have a flag or a learner’s note."
    )
    listed = worrying[:MOST_LINES]
    paper.heading("Questions to look at", caption + _some(len(listed), len(worrying), "gravest"))
    ids = [results.syllabus.questions[number].id for number in listed]
    fields = [Field("Id", paper.width_for(ids, 120)), Field("Question")]
    fields += [Field("Finding", paper.width_for((words.verdict(results, n) for n in listed), 170))]
    fields += [Field(title, 48, RIGHT) for title in ("Tries", "Right", "Diffic.", "Discr.")]
    paper.table(
        fields,
        (
            [
                results.syllabus.questions[number].id,
                words.stem_of(results, number),
                words.verdict(results, number),
                f"{stats.attempts[number]:,}",
                percent(stats.share_right[number]),
                signed(stats.difficulty[number]),
                signed(stats.discrimination[number]),
            ]
            for number in listed
        ),
    )
    serious = (n for n in listed if any(found.is_serious for found in words.findings(results, n)))
    for number in list(serious)[:MOST_IN_FULL]:
        _question(paper, results, number)


def _question(paper: Paper, results: Results, number: int) -> None:
    question, stats, ink = results.syllabus.questions[number], results.stats, paper.ink
    lines = [f"{found.title}. {found.text}" for found in words.findings(results, number)]
    stem = f"{question.id[:40]}. {words.stem_of(results, number)}"
    height = max(_CURVE_HEIGHT, ROW * (len(question.options) + 1))
    paper.space(16)
    paper.keep(height + sum(paper.measure(line, bold=True) + 3 for line in (stem, *lines)) + 6)
    paper.write(stem, bold=True)
    for line in lines:
        paper.write(line, SMALL, LIGHT.bad)
    paper.space(6)
    area = paper.take(height)
    curve = QRectF(area.right() - _CURVE_WIDTH, area.top(), _CURVE_WIDTH, _CURVE_HEIGHT)
    charts.draw_curve(ink, curve, stats, number)
    text_width, shares = curve.left() - 200, stats.shares(number)
    for half, title in enumerate(["Weaker half", "Stronger half"] * (shares is not None)):
        place = QRectF(text_width + 90 * half, area.top(), 86, ROW)
        ink.text(place, title, RIGHT, LIGHT.muted, size=SMALL)
    for at, option in enumerate(question.options):
        top, text = area.top() + ROW * (at + 1), gist(option.text, question.format)
        text = f"{letters(1 << at)}{' (key)' * option.correct}  {text[:200]}"
        ink.text(QRectF(0, top, text_width - 4, ROW), text, size=SMALL, bold=option.correct)
        for half, share in enumerate(() if shares is None else shares[:, at]):
            place = QRectF(text_width + 90 * half, top, 86, ROW)
            charts.draw_share(ink, place, share, is_key=option.correct)


def _weakest(results: Results) -> list[Learner]:
    """By name, but only so many."""
    ranked = sorted(
        results.learners, key=lambda one: (not one.needs, one.mastery if one.answers else 2)
    )
    return by_name(ranked[:MOST_LEARNERS])


def _learners(paper: Paper, results: Results) -> None:
    listed = _weakest(results)
    if not listed:
        return
    some = _some(len(listed), len(results.learners), "weakest")
    paper.heading("Learners", f"Mastery is the mean over the concepts practised.{some}")
    fields = [Field(title, 62, RIGHT) for title in ("Answers", "Right", "Mastery")]
    paper.table(
        [
            Field("Learner", paper.width_for((one.name for one in listed), 190)),
            *fields,
            Field("Needs help with"),
        ],
        (
            [
                one.name,
                f"{one.answers:,}",
                percent(one.share_right),
                percent(one.mastery),
                "; ".join(one.needs[:12]),
            ]
            for one in listed
        ),
    )


def _heat_map(paper: Paper, results: Results) -> None:
    practised = [gap for gap in results.gaps if gap.learners]
    gaps, ink = practised[:_MAP_COLUMNS], paper.ink
    if not gaps:
        return
    some = _some(len(gaps), len(practised), "weakest concepts")
    paper.heading("Mastery in percent", charts.HEAT_KEY + some, followed_by=_MAP_HEADER + 150)
    width = min((paper.width - _MAP_NAMES) / len(gaps), 44)

    def header() -> None:
        area = paper.take(_MAP_HEADER)
        for column, gap in enumerate(gaps):
            ink.painter.save()
            ink.painter.translate(_MAP_NAMES + column * width, area.bottom() - 4)
            ink.painter.rotate(-90)
            ink.text(QRectF(0, 0, _MAP_HEADER - 6, width), gap.name, LEFT, size=10)
            ink.painter.restore()

    for number, learner in enumerate(_weakest(results)):
        if paper.keep(_MAP_ROW) or not number:
            header()
        top = paper.take(_MAP_ROW).top()
        ink.text(QRectF(0, top, _MAP_NAMES - 6, _MAP_ROW), learner.name, size=10)
        for column, gap in enumerate(gaps):
            level = results.levels[learner.number, gap.concept]
            if not math.isnan(level):
                cell = QRectF(_MAP_NAMES + column * width, top, width - 1, _MAP_ROW - 1)
                ink.box(cell, charts.heat(level, LIGHT))
                ink.text(cell, str(points(level, results.syllabus.info.target)), CENTRE, size=10)


def _notices(paper: Paper, results: Results) -> None:
    listed = results.notices[:MOST_LINES]
    if listed:
        paper.heading("To check", _some(len(listed), len(results.notices), "first").strip())
    for notice in listed:
        paper.keep(3 * ROW)
        paper.write(f"{notice.problem}: {notice.subject[:200]}", SMALL, bold=True)
        paper.write(notice.text[:600], SMALL)
        paper.space(4)
