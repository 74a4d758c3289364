"""Making a class folder, and publishing a new revision of its bank."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop_elo.classroom.people import loose_name
from desktop_elo.disk.files import saving
from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.history import name_key
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.roster import Enrolled, carried_over
from desktop_elo.formats.class_folder import (
    ClassFolder,
    Manifest,
    NewerFolderError,
    class_folder_at,
)
from desktop_elo.storage.bank import Bank

MAX_PUPILS = 20_000


@dataclass(frozen=True)
class Made:
    folder: ClassFolder
    again: bool
    remarks: list[str]
    """What the teacher may not expect."""


def make_folder(bank_path: Path, roster: Sequence[Enrolled], path: Path, title: str = "") -> Made:
    """Where `path` is a class folder already, everyone's work in it is kept."""
    if not 0 < len(roster) <= MAX_PUPILS:
        raise BadRequestError(
            f"A class folder is for 1 to {MAX_PUPILS:,} pupils. Check the roster."
        )
    old = _existing(path)
    with Bank.open(bank_path, "snapshot") as bank, ExitStack() as undo:
        info = bank.info()
        if not bank.question_count():
            raise BadFileError(f"“{bank_path.name}” has no questions. Add or import some first.")
        if old:
            _check_same_bank(old, bank)
        # Not random, so that sticks made one by one from the same bank and roster are one class.
        # With the names, as many a school numbers each class from 1.
        everyone = sorted(fingerprint(name_key(person.name), person.id) for person in roster)
        path = old.path if old else path.absolute()
        roster, former = _enrolled(old, roster) if old else (list(roster), [])
        manifest = Manifest(
            id=old.id if old else fingerprint(info.id, *everyone),
            title=title.strip() or (old.title if old else path.resolve().name) or info.title,
            bank=info.id,
            bank_title=info.title,
            roster=roster,
            former=former,
        )
        folder = ClassFolder(path, manifest)
        with saving(path):
            if not path.is_dir():
                path.mkdir(parents=True)
                undo.callback(shutil.rmtree, path, ignore_errors=True)
        is_newest = _add(folder, bank)
        folder.write_manifest()
        undo.pop_all()
    remarks = _left_out(old, folder) if old else []
    if not is_newest:
        remarks.append("The folder has a newer revision of this bank, which pupils still get.")
    return Made(folder, again=old is not None, remarks=remarks)


def leavers(bank_path: Path, roster: Sequence[Enrolled], path: Path) -> list[Enrolled]:
    """Those whom `make_folder` would take off the roster of a class folder that is at `path`."""
    old = _existing(path)
    if old is None:
        return []
    with Bank.open(bank_path) as bank:
        _check_same_bank(old, bank)
    former = set(_enrolled(old, roster)[1])
    return [person for person in old.roster if person in former]


def publish_to(folder: ClassFolder, bank_path: Path) -> None:
    """Pupils get it when they next sign in. Those who have the old one open are not disturbed."""
    with Bank.open(bank_path, "snapshot") as bank:
        _check_same_bank(folder, bank)
        if any(revision.number > bank.info().revision for revision in folder.revisions()):
            raise BadRequestError(
                f"“{folder.path.name}” already has a newer revision than “{bank_path.name}”. "
                "Make your changes in the newest copy of the bank, and publish that."
            )
        _add(folder, bank)


def _existing(path: Path) -> ClassFolder | None:
    if class_folder_at(path) is None:
        return None
    try:
        return ClassFolder.open(path)
    except NewerFolderError:
        raise
    except BadFileError:
        try:
            return ClassFolder.open(path, spare=True)
        except BadFileError:
            raise BadFileError(
                f"“{path}” has a class.json that is damaged or not Desktop Elo’s. It was left as "
                "it is. Copy that file from another copy of the folder, or choose a new folder."
            ) from None


def _enrolled(old: ClassFolder, new: Sequence[Enrolled]) -> tuple[list[Enrolled], list[Enrolled]]:
    """The folder's next roster, and its former pupils."""
    _check_same_ids(old.manifest, new)
    known = [*old.roster, *old.manifest.former]
    roster = carried_over(known, new, old.id)
    staying = {person.learner_id(old.id) for person in roster}
    return roster, [person for person in known if person.learner_id(old.id) not in staying]


def _check_same_ids(old: Manifest, new: Sequence[Enrolled]) -> None:
    """Work follows an id, so a new name beside one must be a correction, and not someone else."""
    before, after = ({(p.id, name_key(p.name)): p for p in each} for each in (old.roster, new))
    gone, come = before.keys() - after, after.keys() - before
    renumbered = {name for _, name in gone} & {name for _, name in come}
    left = {person.id: person for person in old.former}
    owners = left | {person.id: person for person in old.roster}
    strangers, most = 0, max(min(len(old.roster), len(new)) / 2, 1)
    for person in new:
        owner = owners.get(person.id, person) if person.id else person
        keys = {name_key(owner.name), name_key(person.name)}
        if len(keys) == 1:
            continue
        strangers += set(loose_name(owner.name).split()).isdisjoint(loose_name(person.name).split())
        if person.id in left or keys & renumbered or strangers > most:
            raise BadRequestError(
                f"The id “{person.id}” was {owner.name}’s, whose work {person.name} would get. "
                "Give everyone the id that they had and newcomers new ones, or leave the ids out. "
                "If this is another class, choose a new folder."
            )


def _check_same_bank(folder: ClassFolder, bank: Bank) -> None:
    if bank.info().id != folder.bank:
        raise BadRequestError(
            f"“{folder.path.name}” is the class folder of another bank, "
            f"“{folder.manifest.bank_title}”. Choose a new folder for “{bank.path.name}”."
        )


def _add(folder: ClassFolder, bank: Bank) -> bool:
    """Says whether it is now the newest."""
    with saving(folder.path), TemporaryDirectory() as scratch:
        copy = Path(scratch, "bank")
        bank.database.copy_to(copy)
        return folder.add_bank(copy, bank.info().revision) == folder.revisions()[-1]


def _left_out(old: ClassFolder, new: ClassFolder) -> list[str]:
    return [
        f"{person.with_id} is no longer on the roster. Their work stays in the folder."
        for person in new.manifest.former
        if person in old.roster and old.progress_files([person.learner_id(old.id)])
    ]
