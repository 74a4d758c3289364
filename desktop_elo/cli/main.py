"""Finds the command that was asked for, and turns its errors into exit codes."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

from desktop_elo.domain.errors import EloError

# Each module has a `command`: a function, or a Typer group. It loads only when it is run.
COMMANDS = {
    "import": ("import_questions", "Make a bank from question files, or update it"),
    "export": ("export", "Write a bank's questions in another format"),
    "report": ("report", "Turn a class's results into tables and a PDF"),
    "calibrate": ("calibrate", "Measure difficulties, and write a new revision of the bank"),
    "class-folder": ("class_folder", "Make the folder that a lab's pupils practise from"),
    "evaluate": ("evaluate", "Measure how well a learner model predicts an answer log"),
    "irt": ("irt", "Fit an item response model to an answer log"),
    "simulate": ("simulate", "Write a simulated answer log or class"),
}


def run(arguments: Sequence[str]) -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if arguments and arguments[0] in COMMANDS:
            _run_command(*arguments)
        else:
            from desktop_elo.cli.app import run_app

            sys.exit(run_app(arguments, {name: about for name, (_, about) in COMMANDS.items()}))
    except EloError as error:
        sys.exit(f"desktop-elo: {error}")


def _run_command(name: str, *rest: str) -> None:
    import typer

    from desktop_elo.cli.common import new_group

    command = import_module(f"desktop_elo.cli.{COMMANDS[name][0]}").command
    if not isinstance(command, typer.Typer):
        group = new_group()
        group.command()(command)
        command = group
    command(list(rest), prog_name=f"desktop-elo {name}")
