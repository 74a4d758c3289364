"""What all commands share."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer

from desktop_elo.domain.work import OnProgress, unwatched

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def new_group() -> typer.Typer:
    """With plain help: Rich's tables break a list of choices in mid-word."""
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False))


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """Shows a job's progress if someone is watching the terminal."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda step, share: bar.update(task, description=step, completed=share)
