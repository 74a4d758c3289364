"""A roster: a sheet with a `name` column, and perhaps an `id` column."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from desktop_elo.domain.errors import BadFileError, BadRequestError
from desktop_elo.domain.history import name_key, tidy_name
from desktop_elo.domain.roster import Enrolled
from desktop_elo.formats.questions.sheet_headers import squeeze
from desktop_elo.formats.tables import Table, read_tables, unguarded

_HEADER_ROWS = 50
# Each role's titles, the most telling first.
_TITLES = {
    "name": """name names fullname studentname learnername pupilname displayname learner student
        pupil nombre nom nome naam""",
    "first": "firstname givenname givennames forename first vorname prenom voornaam",
    "last": """lastname surname familyname last nachname familienname apellido apellidos cognome
        achternaam nomdefamille""",
    "id": """id studentid idnumber studentnumber studentno learnerid pupilid sisuserid userid
        matrikelnummer""",
}
# Canvas puts these among the students of its gradebook.
_NOT_PEOPLE = {"points possible", "student, test"}
_RULE = re.compile(r"[-=_`*.~ ]*")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")


def read_roster(path: Path) -> list[Enrolled]:
    """From the first visible sheet that has a column of names."""
    for sheet in sorted(read_tables(path).sheets, key=lambda sheet: sheet.hidden):
        if header := _find_header(sheet):
            rows = sheet.rows
            if not sheet.name and len(rows[header[0]]) == 1:
                # In a plain list, the comma of “Smith, Ben” is part of the name.
                rows = [[", ".join(filter(None, map(str.strip, row)))] for row in rows]
            try:
                return _read_people(rows, *header, "add an “id” column that tells them apart")
            except BadRequestError as error:
                raise BadFileError(f"“{path.name}”, {error}") from None
    raise BadFileError(
        f"“{path.name}” has no column headed “name”. Put “name” above the learners’ names, "
        "and “id” above their ids if they have any."
    )


def typed_roster(text: str) -> list[Enrolled]:
    """One name a line. An id, if there is one, follows a bar: “Ada Lovelace | 17”."""
    rows = [line.rsplit("|", 1) for line in text.splitlines()]
    if rows and _columns(rows[0]).get("name") == 0:
        rows[0] = []  # A heading, pasted along with its column.
    if not text.strip():
        raise BadRequestError("There are no pupils yet. Type their names, or read a roster file.")
    try:
        return _read_people(rows, -1, {"name": 0, "id": 1}, "put an id after each, as in “Ada | 2”")
    except BadRequestError as error:
        raise BadRequestError(f"In the names, {error}") from None


def as_typed(roster: Sequence[Enrolled]) -> str:
    return "\n".join(f"{p.name} | {p.id}" if p.id or "|" in p.name else p.name for p in roster)


def _find_header(sheet: Table) -> tuple[int, dict[str, int]] | None:
    """The row that names the most columns, so that a title such as “Students” does not count."""
    rows = enumerate(map(_columns, sheet.rows[:_HEADER_ROWS]))
    headers = [(at, found) for at, found in rows if "name" in found or "last" in found]
    return max(headers, key=lambda header: len(header[1]), default=None)


def _columns(row: Sequence[str]) -> dict[str, int]:
    words = [squeeze(re.sub(r"\(.*\)", "", cell)) for cell in row]
    found = {}
    for role, titles in _TITLES.items():
        if title := next((title for title in titles.split() if title in words), None):
            found[role] = words.index(title)
    # Beside one part of a name, a bare “Name” is the other part, but “Full name” is not.
    parts = {"first", "last"} - set(found)
    if len(parts) == 1 and "name" in found and not re.fullmatch(".+name", words[found["name"]]):
        found[parts.pop()] = found.pop("name")
    return found


def _read_people(
    rows: Sequence[Sequence[str]], header: int, columns: dict[str, int], to_tell_apart: str
) -> list[Enrolled]:
    people: dict[str, tuple[int, Enrolled]] = {}
    for number, row in enumerate(rows[header + 1 :], header + 2):
        cells = {role: _clean(row[at]) for role, at in columns.items() if at < len(row)}
        name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()
        own_id = re.sub(r"^(\d+)\.0$", r"\1", cells.get("id", ""))
        is_blank = _RULE.fullmatch(name + own_id)
        if is_blank or name_key(name) in _NOT_PEOPLE or _columns(row) == columns:
            continue
        try:
            person = Enrolled(tidy_name(name), own_id)
        except BadRequestError as error:
            raise BadRequestError(f"row {number}: {error}") from None
        earlier, twin = people.setdefault(person.learner_id(""), (number, person))
        if earlier == number or (own_id and twin == person):
            continue
        raise BadRequestError(
            f"rows {earlier} and {number}: both have the id “{own_id}”. Give each their own."
            if own_id
            else f"rows {earlier} and {number}: both are “{person.name}”. If they are two people, "
            f"{to_tell_apart}; if not, remove one."
        )
    if not people:
        raise BadRequestError(f"row {header + 2}: no names follow the heading. Add a row each.")
    return [person for _, person in people.values()]


def _clean(cell: str) -> str:
    return unguarded(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).strip())
