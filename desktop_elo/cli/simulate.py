"""`desktop-elo simulate`"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from desktop_elo.analysis.synthetic import Design, Simulation, simulate_log
from desktop_elo.cli import simulate_class
from desktop_elo.cli.common import AsJson, new_group, print_json
from desktop_elo.domain.errors import BadRequestError
from desktop_elo.formats.answer_log import LogFile, write_log

command = new_group()
command.command("class")(simulate_class.command)


@command.callback()
def simulate() -> None:
    """Make answers from simulated learners."""


@command.command("log")
def log_command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .csv or .csv.gz.")
    ],
    learners: Annotated[int, typer.Option(help="How many learners.")] = Design.learners,
    questions: Annotated[int, typer.Option(help="Each has 1 to 3 concepts.")] = Design.questions,
    concepts: Annotated[int, typer.Option(help="The paper's L.")] = Design.concepts,
    answers: Annotated[int, typer.Option(help="Rows of the log.")] = Design.answers,
    sigma: Annotated[
        float, typer.Option(help="How much one learner's ability differs between concepts.")
    ] = Design.sigma,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same file.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Write an answer log in the synthetic design of the M-Elo paper."""
    if not output.name.lower().endswith((".csv", ".csv.gz")):
        raise BadRequestError(f"A log is a CSV file. End “{output.name}” in .csv or .csv.gz.")
    design = Design(
        learners=learners, questions=questions, concepts=concepts, answers=answers, sigma=sigma
    )
    write_log(output, _as_file(simulate_log(design, seed=seed), output.name))
    if as_json:
        print_json({**vars(design), "seed": seed})
    else:
        print(f"Simulated answers written to {output}: {answers:,}.")


def _as_file(simulation: Simulation, name: str) -> LogFile:
    catalogue, log = simulation.catalogue, simulation.log
    concepts = [
        tuple(catalogue.concept_names[concept] for concept in catalogue.concepts_of(question))
        for question in range(len(catalogue.question_ids))
    ]
    unknown = np.zeros(len(log), np.intp)
    return LogFile(
        name,
        [f"simulated-{number + 1}" for number in range(len(simulation.ability))],
        catalogue.question_ids,
        concepts,
        log.learner,
        log.question,
        log.correct,
        log.time,
        options=unknown,
        choice=unknown,
    )
