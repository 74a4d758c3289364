"""`desktop-elo export`"""

from pathlib import Path
from typing import Annotated

import typer

from desktop_elo.cli.common import AsJson, print_json, progress_bar
from desktop_elo.domain.work import in_bulk


@in_bulk()  # Loading the database libraries is bulk work too, and --help needs none of them.
def command(
    bank: Annotated[Path, typer.Argument(metavar="BANK", help="The bank.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="A .csv, .xlsx, .xml, .gift or .json."),
    ],
    as_json: AsJson = False,
) -> None:
    """Write a bank's questions in the format that the file's extension names."""
    from desktop_elo.authoring.exporting import export_questions

    with progress_bar() as on_progress:
        exported = export_questions(bank, output, on_progress)
    if as_json:
        print_json({"exported": exported.questions, "losses": exported.losses})
        return
    print(f"Questions written to {output}: {exported.questions:,}.")
    for loss in exported.losses:
        print(f"  {loss}")
