"""Categories and tags, as Moodle XML and GIFT both write them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from desktop_elo.domain.question import Difficulty, Question
from desktop_elo.formats.questions.collector import Names
from desktop_elo.formats.questions.sheet_cells import difficulty_of

_NO_TOPIC = re.compile(
    r"\$\w+\$|top|(Default for|Défaut pour|Por defecto en|Standard für|Default per|Padrão para) .*"
)
_DIFFICULTY = "difficulty:"


@lru_cache(maxsize=1024)
def category_of(path: str) -> Names:
    """The innermost category of a path, in which a doubled slash is part of a name."""
    names = [name.replace("//", "/").strip() for name in re.findall(r"(?://|[^/])++", path)]
    return tuple(name for name in names if name and not _NO_TOPIC.fullmatch(name))[-1:]


def category_path(question: Question) -> str:
    """The first concept, unless a path cannot spell it. The tags hold them all."""
    path = "$course$/top/" + " ".join("".join(question.concepts[:1]).replace("/", "//").split())
    return path if category_of(path) == question.concepts[:1] else "$course$/top"


def tags_of(question: Question) -> list[str]:
    return [
        *question.concepts,
        *([_DIFFICULTY + question.difficulty] if question.difficulty else []),
    ]


def split_tags(tags: Iterable[str]) -> tuple[Names, Difficulty | None]:
    """The tags that may be concepts, and the difficulty that one of them gives."""
    names, difficulty = [], None
    for tag in map(str.strip, tags):
        if tag.lower().startswith(_DIFFICULTY) and (
            level := difficulty_of(tag[len(_DIFFICULTY) :])
        ):
            difficulty = level
        else:
            names.append(tag)
    return tuple(names), difficulty
