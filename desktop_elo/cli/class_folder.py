"""`desktop-elo class-folder`"""

from pathlib import Path
from typing import Annotated

import typer

from desktop_elo.classroom.class_folders import make_folder
from desktop_elo.cli.common import AsJson, print_json
from desktop_elo.formats.roster import read_roster


def command(
    bank: Annotated[Path, typer.Argument(metavar="BANK", help="The bank.")],
    roster: Annotated[
        Path, typer.Option(metavar="FILE", help="A sheet with a name column, and perhaps an id.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="On a shared drive or a stick.")
    ],
    title: Annotated[str, typer.Option(help="The class's name. By default, the folder's.")] = "",
    as_json: AsJson = False,
) -> None:
    """Make the folder that a lab's pupils open, or update it and keep everyone's work."""
    made = make_folder(bank, read_roster(roster), output, title)
    pupils = [person.with_id for person in made.folder.roster]
    if as_json:
        print_json({"class": made.folder.id, "pupils": pupils, "remarks": made.remarks})
        return
    print(f"Class folder {'updated' if made.again else 'made'}: {output}. Pupils: {len(pupils):,}.")
    for remark in made.remarks:
        print(f"  {remark}")
