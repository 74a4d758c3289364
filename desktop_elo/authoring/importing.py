"""Importing question files into a bank: read, plan, and then apply the plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from desktop_elo.authoring.bulk import in_batches
from desktop_elo.authoring.incoming import Incoming, read_incoming
from desktop_elo.authoring.plan import FilePlan, ImportPlan
from desktop_elo.authoring.planning import Planner
from desktop_elo.domain.bank import BANK_SUFFIX, BankInfo
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.work import OnProgress, in_bulk, unwatched
from desktop_elo.formats.questions.reading import EXTENSIONS, ReadOptions
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_editing import BankEdit, creating, editing
from desktop_elo.storage.bank_rows import Source


@in_bulk()
def import_files(
    paths: Sequence[Path],
    bank: Path,
    options: ReadOptions | None = None,
    *,
    replaces: str | None = None,
    new_meaning: bool | None = None,
    on_progress: OnProgress = unwatched,
) -> ImportPlan:
    """Creates or updates the bank, with all of the files or none, and says what was done.

    `replaces` names the earlier file that the one given updates, or is NEW_SOURCE.
    `new_meaning` overrules the default for every edited question.
    """
    known = sources_of(bank)
    source_id = replaces and _source_named(replaces, known, len(paths))
    incoming = [
        replace(
            read_incoming(path, options, known=known, on_progress=on_progress), replaces=source_id
        )
        for path in paths
    ]
    plan = plan_import(incoming, bank, on_progress)
    if new_meaning is not None:
        plan = with_meanings(plan, {change.after.id: new_meaning for change in plan.changes})
    return apply_import(plan, on_progress)


def sources_of(bank: Path) -> list[Source]:
    """None for a bank that is yet to be made. A file that is no bank is refused."""
    if not bank.exists():
        if bank.suffix.lower() in EXTENSIONS:
            raise BadRequestError(
                f"“{bank.name}” is the name of a question file, not of a bank. "
                f"End the bank's name in {BANK_SUFFIX}."
            )
        return []
    try:
        with Bank.open(bank) as opened:
            return opened.sources()
    except BadFileError as error:
        raise BadFileError(
            f"Nothing was imported, and “{bank.name}” was left as it is. {error}"
        ) from error


def _source_named(name: str, known: Sequence[Source], files: int) -> str:
    if files > 1:
        raise BadRequestError(f"Only one file can replace “{name}”. Import the others separately.")
    found = [s.id for s in known if s.id == name] or [s.id for s in known if s.name == name]
    if len(found) != 1:
        names = ", ".join(f"“{source.id}”" for source in known) or "no file"
        raise BadRequestError(
            f"“{name}” does not name one of the bank's files. It was made from {names}."
        )
    return found[0]


@in_bulk()
def plan_import(
    incoming: Sequence[Incoming], bank: Path, on_progress: OnProgress = unwatched
) -> ImportPlan:
    """Writes nothing."""
    incoming = list({one.digest: one for one in incoming}.values())
    if not bank.exists():
        files = Planner(None, incoming, on_progress).plan()
        return ImportPlan(bank, _new_info(files, bank), True, files, [])
    with Bank.open(bank) as opened, opened.database.reading():
        return _plan_update(incoming, opened, on_progress)


def _plan_update(incoming: Sequence[Incoming], bank: Bank, on_progress: OnProgress) -> ImportPlan:
    files = Planner(bank, incoming, on_progress).plan()
    return ImportPlan(bank.path, bank.info(), False, files, bank.sources())


def _new_info(files: Sequence[FilePlan], bank: Path) -> BankInfo:
    # The id comes from the content, so that progress made on one computer is at home on another
    # where the same file was opened.
    stems = sorted(question.id + question.stem for file in files for question in file.questions)
    if len(files) > 1:
        return BankInfo(fingerprint(*stems), bank.stem)
    file = files[0].incoming.file
    return BankInfo(file.bank_id or fingerprint(*stems), file.title, file.description)


def with_meanings(plan: ImportPlan, new_meaning: Mapping[str, bool]) -> ImportPlan:
    """The plan with the author's own word on these questions: a new meaning, or a correction."""
    files = [
        replace(
            file,
            changes=[
                replace(change, new_meaning=new_meaning.get(change.after.id, change.new_meaning))
                for change in file.changes
            ],
        )
        for file in plan.files
    ]
    return replace(plan, files=files)


@in_bulk()
def apply_import(plan: ImportPlan, on_progress: OnProgress = unwatched) -> ImportPlan:
    """All of it, or nothing. Returns what was done, which differs if the bank has changed since."""
    if plan.is_new and not plan.bank.exists():
        with creating(plan.bank, plan.info) as edit:
            _write(plan, edit, on_progress)
        return replace(plan, info=edit.info)
    with Bank.open(plan.bank, "write") as bank, editing(bank) as edit:
        if plan.is_new or edit.info != plan.info:
            chosen = {change.after.id: change.new_meaning for change in plan.changes}
            incoming = [file.incoming for file in plan.files]
            plan = with_meanings(_plan_update(incoming, bank, on_progress), chosen)
        _write(plan, edit, on_progress)
        if any(file.added or file.changes or file.retired for file in plan.files):
            edit.info = replace(edit.info, news=plan.summary(unchanged=False).capitalize() + ".")
    return replace(plan, info=edit.info)


def _write(plan: ImportPlan, edit: BankEdit, on_progress: OnProgress) -> None:
    for file in plan.files:
        new_meanings = {change.after.id for change in file.changes if change.new_meaning}
        for entries in in_batches(file.added, "Saving new questions", on_progress):
            edit.add(entries)
        for entries in in_batches(file.rewritten, "Saving the changes", on_progress):
            edit.change_all(entries, new_meanings=new_meanings)
        if len(file.added) < len(file.questions):
            edit.reorder([question.id for question in file.questions])
        edit.add_images(file.incoming.file.images)
        if file.source not in plan.sources and not (file.is_export and file.is_idle):
            edit.set_source(file.source)
    on_progress("Saving the bank", 1)
