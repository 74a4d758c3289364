"""Taking a bank's questions out again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from desktop_elo.disk.files import saving
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.question import Question
from desktop_elo.domain.work import OnProgress, in_bulk, take_apart, unwatched
from desktop_elo.formats.questions.writing import WRITERS, write_questions
from desktop_elo.storage.bank import Bank


class Exported(NamedTuple):
    questions: int
    losses: list[str]
    """What the format could not hold."""


def trial_export(bank: Path, suffix: str, on_progress: OnProgress = unwatched) -> Exported:
    """What an export in this format would give. It keeps no file."""
    with _scratch_file(suffix) as path:
        return export_questions(bank, path, on_progress)


def round_trip(
    questions: Sequence[Question], bank: Bank, file_format: str, on_progress: OnProgress
) -> dict[str, Question]:
    """By id, as they come back from an export in this format. Empty if there is no such export."""
    from desktop_elo.formats.questions.reading import read_questions  # An export needs no reader.

    named = {
        key: suffix for suffix, (name, _) in WRITERS.items() for key in (name, suffix[1:].upper())
    }
    if not questions or file_format not in named:
        return {}
    with _scratch_file(named[file_format]) as path, suppress(BadFileError):
        write_questions(
            path, questions, images=_images(bank), title="", bank_id="", on_progress=on_progress
        )
        return {q.id: q for q in read_questions(path, on_progress=on_progress).questions}
    return {}


@contextmanager
def _scratch_file(suffix: str) -> Iterator[Path]:
    with saving(Path(gettempdir())), TemporaryDirectory() as folder:
        yield Path(folder, f"trial{suffix}")


def _images(bank: Bank) -> dict[str, bytes]:
    return {name: data for name in bank.image_names() if (data := bank.image(name))}


@in_bulk()
def export_questions(bank: Path, path: Path, on_progress: OnProgress = unwatched) -> Exported:
    """Writes the questions in use, in the format that the extension of `path` names."""
    with Bank.open(bank) as opened, opened.database.reading():
        if path.exists() and path.samefile(bank):
            raise BadRequestError(
                f"“{path.name}” is the bank itself, and exporting would overwrite it. "
                "Choose another name."
            )
        info, questions = opened.info(), opened.questions()
        images = _images(opened)
    losses = write_questions(
        path,
        questions,
        images=images,
        title=info.title,
        bank_id=info.id,
        description=info.description,
        on_progress=on_progress,
    )
    exported = Exported(len(questions), losses)
    take_apart(questions)
    return exported
