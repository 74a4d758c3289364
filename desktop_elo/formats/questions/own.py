"""Our own layout as JSON, which loses nothing, and as TOML, which is pleasant to write."""

import json
import re
from itertools import islice
from typing import Any

from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.question import IMAGE_SCHEME, Option, Question
from desktop_elo.formats.questions.collector import Collector
from desktop_elo.formats.questions.export import Export
from desktop_elo.formats.questions.images import from_data_uri, to_data_uri
from desktop_elo.formats.questions.outcome import UnusableError
from desktop_elo.formats.questions.source import Source

VERSION = 1

_JSON = re.compile(r'\{\s*"|\[\s*\{\s*"|\{\s*\}\s*\Z|\[\s*\]\s*\Z')
_TOML = re.compile(r"^[ \t]*+\[\[ *questions *\]\]", re.MULTILINE)


def is_json(source: Source) -> bool:
    return bool(_JSON.match(source.head))


def is_toml(source: Source) -> bool:
    return "[[" in source.text and bool(_TOML.search(source.text))


def read(source: Source, found: Collector) -> None:
    from pydantic import ValidationError

    from desktop_elo.formats.questions.own_shape import BankShape, QuestionShape, first_fault

    try:
        bank = BankShape.model_validate(_document(source))
    except ValidationError as error:
        raise BadFileError(
            f"“{source.name}” is not in Desktop Elo's layout for questions: {first_fault(error)}. "
            "Export a bank as JSON to see the layout, or use a spreadsheet."
        ) from error
    found.bank_id, found.title, found.description = bank.id or None, bank.title, bank.description

    def find_image(link: str) -> bytes | None:
        image = bank.images.get(link.removeprefix(IMAGE_SCHEME))
        if image is None:
            return source.linked(link)
        return from_data_uri(image) if image.startswith("data:") else image.encode()

    found.find_image = find_image
    for number, entry in enumerate(found.used_up(bank.questions), 1):
        place = f"question {number}"
        with found.trying(place):
            try:
                shape = QuestionShape.model_validate(entry)
            except ValidationError as error:
                raise UnusableError(first_fault(error)) from error
            for part in (shape, *shape.options):
                for name in part.model_extra or ():
                    found.note(place, f"the field “{name}” is not known, and was not read")
            ids = {option.id for option in shape.options}
            has_ids = len(ids - {""}) == len(shape.options)
            options = [
                Option(o.text, o.correct, o.feedback, o.pinned, o.id if has_ids else "")
                for o in shape.options
            ]
            found.add(
                place,
                shape.text,
                options,
                categories=tuple(shape.concepts),
                kind=shape.kind
                or ("multiple" if sum(o.correct for o in options) > 1 else "single"),
                format=shape.format or bank.format,
                explanation=shape.explanation or "",
                hint=shape.hint or "",
                difficulty=shape.difficulty,
                shuffle=shape.shuffle,
                id=shape.id,
            )


def _document(source: Source) -> object:
    import tomllib

    language = "JSON" if is_json(source) else "TOML"
    try:
        document = (_from_json if language == "JSON" else tomllib.loads)(source.text)
        if language == "JSON" and re.search(r"\\u[dD][89a-fA-F]", source.text):
            json.dumps(document, ensure_ascii=False).encode()  # Half a character cannot be stored.
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise BadFileError(
            f"“{source.name}” is not valid {language}: {cause}. Correct it, or export it again."
        ) from error
    if not isinstance(document, dict):
        return {"questions": document}
    version = document.get("desktop_elo_questions")
    if isinstance(version, int) and version > VERSION:
        raise BadFileError(
            f"“{source.name}” was written by a newer Desktop Elo. Update the app to read it."
        )
    return document


def _from_json(text: str) -> object:
    # Each call of the hook lets the window's thread run.
    return json.loads(text, object_hook=lambda fields: fields)


def write(export: Export) -> bytes:
    document = {
        "desktop_elo_questions": VERSION,
        "id": export.bank_id,
        "title": export.title,
        "description": export.description,
        "questions": [_as_json(question) for question in export.each()],
        "images": {name: to_data_uri(name, data) for name, data in export.images.items()},
    }
    pieces = json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(document)
    # Joining millions of pieces in one call would stall the window.
    parts = iter(lambda: "".join(islice(pieces, 10_000)).encode(errors="replace"), b"")
    return b"".join([*parts, b"\n"])


def _as_json(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "text": question.stem,
        "format": question.format,
        "kind": question.kind,
        "concepts": question.concepts,
        "options": [option._asdict() for option in question.options],
        "explanation": question.explanation,
        "hint": question.hint,
        "difficulty": question.difficulty,
        "shuffle": question.shuffle,
    }
