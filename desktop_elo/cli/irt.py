"""`desktop-elo irt`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from desktop_elo.analysis.irt import IrtFit, IrtModel, fit_irt
from desktop_elo.cli.common import AsJson, print_json, progress_bar
from desktop_elo.formats.answer_log import combine, read_log

_MOST_NAMED = 20


def command(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="An answer log: CSV, gzipped or not.")],
    model: Annotated[IrtModel, typer.Option(case_sensitive=False, help="What to fit.")] = "2pl",
    as_json: AsJson = False,
) -> None:
    """Fit each question's discrimination (a), difficulty (b) and guessing floor (c)."""
    with progress_bar() as on_progress:
        on_progress("Reading the log", 0)
        file = read_log(log)
        catalogue, (answers,) = combine(file)
        fit = fit_irt(catalogue, answers, model, on_progress)
    if not as_json:
        _print_table(catalogue.question_ids, fit)
        _print_summary(model, len(file.learner_ids), catalogue.question_ids, fit)
        return
    names = "a", "b", "c", "answers", "degenerate", "shrunk"
    rows = zip(catalogue.question_ids, *(getattr(fit, n).tolist() for n in names), strict=True)
    print_json(
        {
            "model": model,
            "learners": len(file.learner_ids),
            "answers": int(fit.answers.sum()),
            "log_likelihood": fit.log_likelihood,
            "variance": fit.variance,
            "converged": fit.converged,
            "items": [dict(zip(("item", *names), row, strict=True)) for row in rows],
        }
    )


def _shown(question_id: str) -> str:
    """A line break or an escape code in an id must not steer the terminal."""
    return question_id if question_id.isprintable() else repr(question_id)


def _print_table(ids: Sequence[str], fit: IrtFit) -> None:
    width = min(max(len("item"), *map(len, ids)), 30)
    print(f"{'item':{width}} {'a':>7} {'b':>8} {'c':>6} {'answers':>8} {'right':>6}")
    for at, question_id in enumerate(ids):
        notes = [note for note in ("degenerate", "shrunk") if getattr(fit, note)[at]]
        print(
            f"{_shown(question_id):{width}} {fit.a[at]:7.3f} {fit.b[at]:8.3f} {fit.c[at]:6.3f} "
            f"{fit.answers[at]:8,} {fit.right[at] / fit.answers[at]:6.0%}",
            *notes,
            sep="  ",
        )


def _print_summary(model: IrtModel, learners: int, ids: Sequence[str], fit: IrtFit) -> None:
    print(f"\nLearners: {learners:,}. First attempts: {fit.answers.sum():,}.")
    print(f"Log-likelihood: {fit.log_likelihood:.3f}.")
    if model == "rasch":
        print(f"Variance of ability: {fit.variance:.3f}.")
    if count := fit.shrunk.sum():
        print(f"Shrunk toward a typical question, for want of answers: {count:,}.")
    if count := fit.degenerate.sum():
        worst = np.argsort(fit.a * np.sqrt(fit.answers))[: min(count, _MOST_NAMED)]
        more = f" and {count - len(worst):,} more" if count > len(worst) else ""
        named = ", ".join(_shown(ids[question]) for question in worst)
        print(f"Degenerate, as stronger learners do worse on them: {named}{more}.")
        print("Check their keys. With few answers, it can also be chance.")
    if not fit.converged:
        print("The fit did not settle. Try a simpler model, or collect more answers.")
