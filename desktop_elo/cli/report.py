"""`desktop-elo report`"""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from desktop_elo.analysis.question_stats import letters
from desktop_elo.classroom.classes import passing_class
from desktop_elo.classroom.exporting import check_folder, export_report, with_pseudonyms
from desktop_elo.classroom.findings import summary, verdict, weakest
from desktop_elo.classroom.people import one_line
from desktop_elo.classroom.results import Results
from desktop_elo.cli.common import AsJson, print_json, progress_bar
from desktop_elo.domain.errors import BadRequestError
from desktop_elo.domain.work import OnProgress, part_of
from desktop_elo.formats.roster import read_roster

BankArgument = Annotated[Path, typer.Argument(metavar="BANK", help="Your copy of the bank.")]
ResultsArgument = Annotated[
    list[Path],
    typer.Argument(
        metavar="RESULTS", help="Progress files, answer logs, zips, folders or class folders."
    ),
]
ModelOption = Annotated[str | None, typer.Option(metavar="NAME", help="By default, the bank's.")]


def command(
    bank: BankArgument,
    paths: ResultsArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the report.")
    ],
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A sheet of names, to see who is missing.")
    ] = None,
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Put no name or id in the report's files.")
    ] = False,
    model: ModelOption = None,
    as_of: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help="Let mastery fade up to “now”, or to a time such as 2027-03-01T09:00. "
            "By default each learner is rated as of their last answer.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Grade a class's results against the bank, and write CSV files, a workbook and a PDF."""
    check_folder(output)
    people, moment = roster and read_roster(roster), _moment(as_of) if as_of else None
    with progress_bar() as on_progress:
        with passing_class(bank, paths, part_of(on_progress, 0, 0.35), model) as (classroom, _):
            if people:
                classroom.set_roster(people)
            results = classroom.results(part_of(on_progress, 0.35, 0.65), moment)
        shown = with_pseudonyms(results) if pseudonyms else results
        export_report(shown, output, _write_pdf, part_of(on_progress, 0.65, 1))
    if as_json:
        print_json(_as_json(results))
    else:
        _tell(results, output)


def _moment(text: str) -> float:
    try:
        return (datetime.now() if text == "now" else datetime.fromisoformat(text)).timestamp()
    except ValueError:
        raise BadRequestError(
            f"“{text}” is not a time. Write “now”, or a time such as 2027-03-01T09:00."
        ) from None


def _write_pdf(results: Results, path: Path, on_progress: OnProgress) -> None:
    from desktop_elo.ui.classroom.report_pdf import start_without_screen, write_pdf

    start_without_screen()
    write_pdf(results, path, on_progress)


def counts(results: Results) -> dict[str, object]:
    return {
        "learners": len(results.learners),
        "answers": results.answers,
        "rejected": [rejection._asdict() for rejection in results.rejected],
    }


def _as_json(results: Results) -> dict[str, object]:
    ids, stats = results.syllabus.catalogue.question_ids, results.stats
    return counts(results) | {
        "not_counted": sum(one.marks.ungraded for one in results.learners if one.marks),
        "missing": [learner.name for learner in results.missing],
        "quiet": [learner.name for learner in results.learners if learner.status == "quiet"],
        "suspect_keys": [
            {"question_id": ids[number], "suggested": letters(stats.suggested[number])}
            for number in results.suspects
        ],
        "notices": [
            {"problem": notice.problem, "concerns": notice.subject, "details": notice.text}
            for notice in results.notices
            if notice.learners
        ],
    }


def tell_notices(results: Results) -> None:
    for notice in results.notices:
        print(f"  {notice.problem}: {one_line(notice.subject, 300)}. {one_line(notice.text, 600)}")


def _tell(results: Results, output: Path) -> None:
    print(f"Report written to {output}: {summary(results)}.")
    if gaps := weakest(results):
        print(f"  Weakest: {gaps}")
    for number in results.suspects:
        print(f"  Question {results.syllabus.questions[number].id}: {verdict(results, number)}")
    if results.missing:
        print(f"  Missing: {'; '.join(learner.name for learner in results.missing)}")
    tell_notices(results)
