"""The way in to practice, for scripts and windows alike."""

import time
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path

from desktop_elo.disk.places import AnyPath, data_folder
from desktop_elo.domain.bank import BANK_SUFFIX
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.history import Profile
from desktop_elo.domain.roster import Enrolled
from desktop_elo.formats.class_folder import class_folder_at
from desktop_elo.formats.kinds import kind_of
from desktop_elo.practice.learners import Clock, Learners
from desktop_elo.practice.practice import Practice
from desktop_elo.practice.ratings import WORTH_CACHING
from desktop_elo.rating.models import model_named
from desktop_elo.storage.bank import Bank


def open_practice(
    path: AnyPath,
    learner: str | Profile | Enrolled,
    data_dir: AnyPath | None = None,
    model: str | None = None,
    mode: str = "recommended",
    seed: int | None = None,
    clock: Clock = time.time,
    *,
    concepts: Collection[str] = (),
) -> Practice:
    """Opens a bank for a learner, who is added if new, or a class folder for one of its pupils.

    Use it in a `with` block.
    """
    if model is not None:
        model_named(model)
    path, data = Path(path), data_folder(data_dir)
    with ExitStack() as opened:
        if class_folder_at(path):
            from desktop_elo.practice.signing_in import sign_in  # Late: only a lab needs it.

            bank, learners, profile, delivery = sign_in(path, learner, data, clock, opened)
        else:
            bank, delivery = opened.enter_context(_open_bank(path)), None
            learners = opened.enter_context(Learners(data, clock))
            profile = _profile(learners, learner)
        practice = Practice(bank, learners, profile, model=model, seed=seed)
        practice.delivery = delivery
        practice.set_mode(mode, concepts)
        if delivery is None:  # A pupil's cache would be cleared with the seat.
            practice.ratings.save_cache(least=WORTH_CACHING)  # The app may never get to close.
            opened.callback(practice.ratings.save_cache)
        practice.closing.push(opened.pop_all())
    return practice


def _profile(learners: Learners, who: str | Profile | Enrolled) -> Profile:
    known = learners.with_id(who.id) if isinstance(who, Profile) else None
    return known or learners.named(who if isinstance(who, str) else who.name)


def _open_bank(path: Path) -> Bank:
    try:
        return Bank.open(path, "snapshot")
    except BadFileError:
        if advice := _what_it_is(path):
            raise BadFileError(f"“{path.name}” is {advice}") from None
        raise


def _what_it_is(path: Path) -> str:
    kind, _ = kind_of(path)
    if kind == "folder":
        return "a folder, but not a class folder. Choose a bank, or the folder the teacher made."
    if kind == "progress":
        return "a progress file, not a bank. Open its bank, then give it to import_progress()."
    if kind == "bank":
        return ""
    return (
        "not a bank. If it is a question file, open it in the app, or make a bank of it with: "
        f'desktop-elo import "{path.name}" -o "{path.stem}{BANK_SUFFIX}"'
    )
