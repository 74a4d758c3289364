"""Who is who: the profiles that were handed in, beside the rosters."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from desktop_elo.classroom.logs import LOGGED
from desktop_elo.domain.history import MAX_NAME_LENGTH, Profile, name_key
from desktop_elo.domain.question import fingerprint
from desktop_elo.domain.roster import Enrolled
from desktop_elo.storage.class_tables import Roster


@dataclass(frozen=True)
class Person:
    id: str
    """A learner id: a profile's, or the one that a roster gives someone who has none."""
    name: str
    """Unique in the class."""
    bare_name: str
    school_id: str = ""
    is_enrolled: bool = False
    has_place: bool = False
    """Whether one place on a roster is theirs, and nobody else's."""


def loose_name(name: str) -> str:
    """Equal for “Lovelace, Ada” and “ada lovelace”, and with or without accents."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name_key(name)))
    return " ".join(sorted(re.split(r"[\s,._-]+", plain))).strip() or plain


def one_line(name: str, longest: int = MAX_NAME_LENGTH) -> str:
    """Text from a file that anyone may have edited."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name).split())[:longest]


def identify(
    names: Mapping[Profile, str], rosters: Collection[Roster]
) -> tuple[dict[Profile, Person], list[Person]]:
    """The person behind each profile, and those on a roster who have no profile."""
    sure: dict[Profile, Enrolled] = {}
    likely: dict[Profile, Enrolled] = {}
    absent: dict[str, Enrolled] = {}
    present: set[tuple[str, str]] = set()
    for roster in rosters:
        seats = {person.learner_id(roster.folder): person for person in roster.people}
        by_id, by_name = _match(names, seats)
        for found, matches in (sure, by_id), (likely, by_name):
            for profile, seat in matches.items():
                found.setdefault(profile, seats[seat])
                present.update([_alike(seats[seat]), (seat, "")])
        absent = seats | absent
    missing: dict[tuple[str, str], tuple[str, Enrolled]] = {}
    for seat, person in absent.items():
        if present.isdisjoint([_alike(person), (seat, "")]):
            missing.setdefault(_alike(person), (seat, person))

    # Of two who match one name on the roster, neither can be given its id.
    claims = Counter((likely | sure).values())
    people = []
    for profile, name in names.items():
        own = sure.get(profile) or likely.get(profile)
        if own and (profile in sure or claims[own] == 1):
            people.append(_placed(profile.id, own))
        else:
            shown = one_line(name) or "Unnamed"
            people.append(Person(profile.id, shown, shown, is_enrolled=own is not None))
    people += [_placed(seat, person) for seat, person in missing.values()]
    people = told_apart(people)
    return dict(zip(names, people, strict=False)), people[len(names) :]


def _placed(learner: str, place: Enrolled) -> Person:
    return Person(learner, place.name, place.name, place.id, is_enrolled=True, has_place=True)


def _alike(person: Enrolled) -> tuple[str, str]:
    return name_key(person.name), f"#{person.id}"


def _match(
    names: Mapping[Profile, str], seats: Mapping[str, Enrolled]
) -> tuple[dict[Profile, str], dict[Profile, str]]:
    """Each profile's seat: those known by an id, and those known only by a name."""
    ids = {LOGGED + p.id: seat for seat, p in seats.items() if p.id} | {s: s for s in seats}
    exact, loose = (_unique(seats.items(), key) for key in (name_key, loose_name))
    by_id, by_name = {}, {}
    for profile, name in names.items():
        if own := [ids[one] for one in (profile.id, *sorted(profile.ids)) if one in ids]:
            by_id[profile] = own[0]
        elif seat := exact.get(name_key(name)) or loose.get(loose_name(name)):
            by_name[profile] = seat
    return by_id, by_name


def _unique(seats: Iterable[tuple[str, Enrolled]], key: Callable[[str], str]) -> dict[str, str]:
    """Seats by name, without the names that several share."""
    found = defaultdict[str, list[str]](list)
    for seat, person in seats:
        found[key(person.name)].append(seat)
    return {name: own[0] for name, own in found.items() if len(own) == 1}


def told_apart(people: list[Person]) -> list[Person]:
    """Namesakes get their school's id or, failing that, a tag that is the same every week."""
    tags: list[Callable[[Person], str]] = [
        lambda person: person.school_id or fingerprint(person.id)[:4],
        lambda person: fingerprint(person.id),
    ]
    for tag in tags:
        counts = Counter(name_key(person.name) for person in people)
        people = [
            replace(p, name=f"{p.bare_name} ({tag(p)})") if counts[name_key(p.name)] > 1 else p
            for p in people
        ]
    return people


def in_name_order(name: str) -> list[str]:
    """So that “Learner 9” comes before “Learner 10”, and Émile among the Es."""
    plain = unicodedata.normalize("NFKD", name.casefold())
    return [re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), plain), name]
