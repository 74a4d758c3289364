"""`desktop-elo import`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from desktop_elo.cli.common import AsJson, print_json, progress_bar
from desktop_elo.domain.work import in_bulk
from desktop_elo.formats.questions.options import (
    ConceptSource,
    NumericKey,
    ReadOptions,
    parse_columns,
)

if TYPE_CHECKING:
    from desktop_elo.authoring.plan import ImportPlan


@in_bulk()  # Loading the database libraries is bulk work too, and --help needs none of them.
def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Question files.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="BANK", help="The bank to create or update.")
    ],
    columns: Annotated[
        str | None,
        typer.Option(metavar="MAP", help="What columns hold: question=B, options=C:F, answer=G."),
    ] = None,
    header_row: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="The row of the header; 0 if there is none."),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read only this sheet of a workbook.")
    ] = None,
    numeric_key: Annotated[
        NumericKey | None,
        typer.Option(help="Whether an answer of 2 is the second option, the third, or the text 2."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as utf-8 or cp1252.")
    ] = None,
    concepts_from: Annotated[
        ConceptSource | None, typer.Option(help="What becomes a concept; both by default.")
    ] = None,
    leave_out: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A tag or category that is no concept. Repeatable."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A tag that only looks like a code. Repeatable."),
    ] = None,
    replaces: Annotated[
        str | None, typer.Option(metavar="NAME", help="The earlier file that this one updates.")
    ] = None,
    as_new: Annotated[
        bool, typer.Option("--as-new", help="Add the questions, and update no earlier file.")
    ] = False,
    edits: Annotated[
        Literal["correction", "meaning"] | None,
        typer.Option(help="Take every edit as a correction, or as a change of meaning."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Create a bank from question files, or update it in place."""
    from desktop_elo.authoring.importing import import_files
    from desktop_elo.authoring.incoming import AUTOMATIC, NEW_SOURCE

    if replaces and as_new:
        raise typer.BadParameter("Give --replaces or --as-new, not both.")
    options = ReadOptions(
        encoding=encoding,
        columns=parse_columns(columns) if columns else None,
        header_row=header_row,
        sheet=sheet,
        numeric_key=numeric_key,
        concepts_from=concepts_from or "both",
        left_out=frozenset(leave_out or ()),
        kept=tuple(sorted(keep or ())),
    )
    with progress_bar() as on_progress:
        plan = import_files(
            files,
            output,
            options if concepts_from or options != AUTOMATIC else None,
            replaces=NEW_SOURCE if as_new else replaces,
            new_meaning=None if edits is None else edits == "meaning",
            on_progress=on_progress,
        )
    if as_json:
        print_json(_as_json(plan))
    else:
        _tell(plan)


def _as_json(plan: "ImportPlan") -> dict[str, object]:
    def within(name: str) -> str:
        return f"{name}, " if len(plan.files) > 1 else ""

    files = [file.incoming.file for file in plan.files]
    return {
        "imported": plan.imported,
        "skipped": [
            {"where": within(file.name) + skip.where, "reason": skip.reason}
            for file in files
            for skip in file.skipped
        ],
        **plan.tally(),
        "ids": plan.ids(),
        "notes": [within(file.name) + note for file in files for note in file.notes],
        "files": [
            {"name": read.name, "format": read.format, "updates": file.updates}
            for read, file in zip(files, plan.files, strict=True)
        ],
        "bank_id": plan.info.id,
        "revision": plan.info.revision,
    }


def _tell(plan: "ImportPlan") -> None:
    for file in plan.files:
        read = file.incoming.file
        print(f"{read.name} ({read.format}): {file.relation}")
        for skip in read.skipped:
            print(f"  Skipped {skip.where}: {skip.reason}")
        for note in read.notes:
            print(f"  {note}")
        for change in file.changes:
            verb = "Changed in meaning" if change.new_meaning else "Corrected"
            print(f"  {verb}: {change.after.id}")
        for question in file.retired:
            print(f"  No longer present, and retired: {question.id}")
        for question in file.held:
            print(f"  Not found, but kept as it may be a skipped row: {question.id}")
    print(f"{'Created' if plan.is_new else 'Imported into'} {plan.bank}: {plan.summary()}.")
