"""Which bank of the data folder a question file belongs in, when the user has named none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from desktop_elo.authoring.importing import plan_import
from desktop_elo.authoring.incoming import NEW_SOURCE, Incoming, digest_of, place_of
from desktop_elo.authoring.library import new_bank_path, own_banks
from desktop_elo.authoring.names import are_versions
from desktop_elo.authoring.plan import ImportPlan
from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.work import OnProgress, unwatched
from desktop_elo.storage.bank import Bank
from desktop_elo.storage.bank_rows import Source


def _sources(banks: Sequence[Path]) -> Iterator[tuple[Path, list[Source]]]:
    for path in banks:
        # One damaged bank must not keep every other file from opening.
        with suppress(BadFileError), Bank.open(path) as bank:
            yield path, bank.sources()


def known_sources(data_dir: Path) -> list[Source]:
    return [source for _, sources in _sources(own_banks(data_dir)) for source in sources]


def unchanged_bank(paths: Sequence[Path], data_dir: Path, into: Path | None = None) -> Path | None:
    """The bank that already has these files just as they are, if there is one."""
    try:
        digests = set(map(digest_of, paths))
    except BadFileError:
        return None  # Reading the files will say which one is at fault, and why.
    for bank, sources in list(_sources([into] if into else own_banks(data_dir))):
        if digests <= {source.digest for source in sources}:
            return bank
    return None


def plan_at_home(
    incoming: Sequence[Incoming], data_dir: Path, on_progress: OnProgress = unwatched
) -> ImportPlan:
    """An update of the bank that was made from earlier versions of the files, or a new bank."""
    sought = [one for one in incoming if one.replaces != NEW_SOURCE]
    banks = sorted(_sources(own_banks(data_dir)), key=lambda bank: -_hint(sought, bank[1]))
    for bank, _ in banks if sought else ():
        with suppress(BadFileError):
            plan = plan_import(incoming, bank, on_progress)
            if any(file.updates or file.is_export for file in plan.files):
                return plan
    first = incoming[0]
    title = first.file.title if len(incoming) == 1 else first.path.resolve().parent.name
    plan = plan_import(incoming, new_bank_path(title, data_dir), on_progress)
    return replace(plan, info=replace(plan.info, title=title or first.file.title))


def _hint(incoming: Sequence[Incoming], sources: Sequence[Source]) -> int:
    """Higher for a bank that is worth comparing first."""
    return sum(
        2 * (source.place == place_of(one.path)) + are_versions(source.name, one.file.name)
        for one in incoming
        for source in sources
    )
