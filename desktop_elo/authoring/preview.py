"""An import that the user can look at and adjust before anything is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_elo.authoring.copies import changeable
from desktop_elo.authoring.homes import known_sources, plan_at_home
from desktop_elo.authoring.images import stored_image
from desktop_elo.authoring.importing import apply_import, plan_import, sources_of, with_meanings
from desktop_elo.authoring.incoming import AUTOMATIC, Incoming, read_incoming
from desktop_elo.authoring.plan import FilePlan, ImportPlan
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.formats.questions.reading import (
    NothingUsableError,
    QuestionFile,
    ReadOptions,
    Role,
    Sheet,
)
from desktop_elo.storage.bank_rows import Source

_REPEATABLE: set[Role] = {"ignored", "option", "mark", "feedback", "concepts", "tags"}


@dataclass(frozen=True)
class Wish:
    """How the user wants one file taken. None leaves a matter to the importer."""

    options: ReadOptions | None = None
    replaces: str | None = None
    """As `Incoming.replaces`."""


@dataclass(frozen=True)
class Attempt:
    path: Path
    wish: Wish
    incoming: Incoming | None = None
    file: QuestionFile | None = None
    """Also where it gave no question, if other options might help."""
    problem: str = ""

    @property
    def options(self) -> ReadOptions:
        return self.incoming.options if self.incoming else self.wish.options or AUTOMATIC


@dataclass(frozen=True)
class Preview:
    data_dir: Path
    into: Path | None
    attempts: list[Attempt]
    plan: ImportPlan | None
    """None while no file has a usable question."""

    def plan_of(self, attempt: Attempt) -> FilePlan | None:
        digest = attempt.incoming and attempt.incoming.digest
        files = self.plan.files if self.plan else []
        return next((file for file in files if file.incoming.digest == digest), None)

    def image(self, name: str) -> bytes | None:
        """From the files or, as an earlier version of a question may need, from the bank."""
        for attempt in self.attempts:
            if attempt.file and name in attempt.file.images:
                return attempt.file.images[name]
        return stored_image(self.plan.bank, name) if self.plan else None

    def adjusted(self, wishes: Sequence[Wish], on_progress: OnProgress = unwatched) -> "Preview":
        """Takes a wish for each file, and reads again only those whose options have changed."""
        known = _known(self.data_dir, self.into)
        attempts = [
            replace(attempt, wish=wish)
            if wish.options == attempt.wish.options
            else _attempt(attempt.path, wish, known, on_progress)
            for attempt, wish in zip(self.attempts, wishes, strict=True)
        ]
        return _planned(attempts, self.data_dir, self.into, on_progress)

    def carry_out(
        self, title: str, new_meaning: Mapping[str, bool], on_progress: OnProgress = unwatched
    ) -> ImportPlan:
        """`title` is for a new bank, and `new_meaning` is as `with_meanings` takes it."""
        if self.plan is None:
            raise BadFileError(self.attempts[0].problem)
        plan = with_meanings(self.plan, new_meaning)
        if plan.is_new:
            info = replace(plan.info, title=" ".join(title.split()) or plan.info.title)
            return apply_import(replace(plan, info=info), on_progress)
        if self.into is None:
            return apply_import(plan, on_progress)
        with changeable(plan.bank, self.data_dir) as bank:
            return apply_import(replace(plan, bank=bank), on_progress)


def preview_import(
    paths: Sequence[Path],
    data_dir: Path,
    into: Path | None = None,
    on_progress: OnProgress = unwatched,
) -> Preview:
    """Without `into`, the files go to the bank made from them before, or else to a new one."""
    known = _known(data_dir, into)
    attempts = [_attempt(path, Wish(), known, on_progress) for path in paths]
    if not any(attempt.file for attempt in attempts):
        raise BadFileError("\n\n".join(attempt.problem for attempt in attempts[:5]))
    return _planned(attempts, data_dir, into, on_progress)


def with_role(
    options: ReadOptions, sheets: Sequence[Sheet], column: int, role: Role
) -> ReadOptions:
    """The options with another role for one column of the first sheet."""
    layouts = [[column.role for column in sheet.columns] for sheet in sheets]
    roles = dict(enumerate(layouts[0])) | dict(options.columns or {})
    if role not in _REPEATABLE:
        roles |= {number: "ignored" for number, held in roles.items() if held == role}
    # On a sheet that is laid out otherwise, these roles might give a wrong key.
    alone = any(layout != layouts[0] for layout in layouts)
    sheet = sheets[0].name if alone else options.sheet
    return replace(options, columns=roles | {column: role}, sheet=sheet)


def _known(data_dir: Path, into: Path | None) -> list[Source]:
    return sources_of(into) if into else known_sources(data_dir)


def _attempt(path: Path, wish: Wish, known: Sequence[Source], on_progress: OnProgress) -> Attempt:
    try:
        incoming = read_incoming(path, wish.options, known=known, on_progress=on_progress)
    except BadFileError as error:
        file = error.file if isinstance(error, NothingUsableError) else None
        return Attempt(path, wish, file=file, problem=str(error))
    return Attempt(path, wish, incoming, incoming.file)


def _planned(
    attempts: list[Attempt], data_dir: Path, into: Path | None, on_progress: OnProgress
) -> Preview:
    incoming = [replace(a.incoming, replaces=a.wish.replaces) for a in attempts if a.incoming]
    if not incoming:
        return Preview(data_dir, into, attempts, None)
    if into:
        return Preview(data_dir, into, attempts, plan_import(incoming, into, on_progress))
    return Preview(data_dir, into, attempts, plan_at_home(incoming, data_dir, on_progress))
