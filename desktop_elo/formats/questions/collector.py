"""Gathers what a reader finds, and holds every format to the same rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import Literal, TypeVar, get_args

from desktop_elo.domain.errors import BadFileError
from desktop_elo.domain.question import IMAGE_SCHEME, Difficulty, Kind, Option, Question, TextFormat
from desktop_elo.domain.work import OnProgress
from desktop_elo.formats.questions.images import from_data_uri, image_name, relink
from desktop_elo.formats.questions.options import ReadOptions
from desktop_elo.formats.questions.outcome import (
    Label,
    QuestionFile,
    Sheet,
    Skipped,
    UnusableError,
)
from desktop_elo.formats.questions.source import Source

T = TypeVar("T")
Names = tuple[str, ...]
_Kind = Literal["category", "tag"]
FindImage = Callable[[str], bytes | None]

_PROGRESS_EVERY = 200
_NOTE_PLACES = 5
_CODE = re.compile(
    r"(?!chap|unit|week|lesson|module|topic|section)[a-z]{2,}(?:[:=] ?[\d.]+)+"
    r"|(?:src|source|author|auteur|autor|status|version|title|titre|bloom|dok|level|niveau)[:=].+"
    r"|(?!chap|unit|week|lesson|module|topic|section)(?-i:[a-z_]{3,})=.+"
    r"|draft|reviewed|approved|todo|imported|.*import.error",
    re.IGNORECASE,
)
"""Tags that say who made a question, or how far along it is, and not what it is about."""


class Collector:
    def __init__(self, source: Source, options: ReadOptions, on_progress: OnProgress) -> None:
        self.options = options
        self.format = ""
        self.title = ""
        self.description = ""
        self.bank_id: str | None = None
        self.sheets: list[Sheet] = []
        self.topic = source.stem.strip() or "General"
        """The concept of questions that have no other."""
        self.within = ""
        """Goes before each place: the sheet, or the file in a zip."""
        self.find_image: FindImage = source.linked
        self.questions: list[Question] = []
        self.skipped: list[Skipped] = []
        self._source = source
        self._on_progress = on_progress
        self._share = 0.0
        self._places: list[str] = []
        self._notes: dict[str, list[str]] = {}
        self._images: dict[str, bytes] = {}
        self._labels: list[tuple[Names, Names]] = []
        self._concepts: dict[tuple[Names, Names], Names] = {}
        self._is_category_used = cache(partial(_counts, options, "category"))
        self._is_tag_used = cache(partial(_counts, options, "tag"))

    def watched(self, items: Sequence[T]) -> Iterator[T]:
        """The items, with progress told and a chance to cancel every so often."""
        for start in range(0, len(items), _PROGRESS_EVERY):
            if not self.within or start:
                self._share = max(self._share, start / len(items))
            self._on_progress(f"Reading {self._source.name}", self._share)
            yield from items[start : start + _PROGRESS_EVERY]

    def used_up(self, items: list[T]) -> Iterator[T]:
        """As `watched`, but it empties the list: freeing them all at once stalls the window."""
        items.reverse()
        return (items.pop() for _ in self.watched(range(len(items))))

    def add(
        self,
        place: str,
        stem: str,
        options: Sequence[Option],
        *,
        categories: Names = (),
        tags: Names = (),
        kind: Kind = "single",
        format: TextFormat = "plain",
        explanation: str = "",
        hint: str = "",
        difficulty: Difficulty | None = None,
        shuffle: bool = True,
        id: str = "",
    ) -> None:
        """Keeps the question, or skips it for its fault."""
        labels = (categories, tags)
        concepts = self._concepts.get(labels)
        if concepts is None:
            concepts = self._concepts[labels] = self._counted(categories, tags)
        question = Question(
            stem,
            tuple(options),
            concepts or (self.topic,),
            kind,
            format,
            explanation,
            hint,
            difficulty,
            shuffle,
            id,
        )
        if fault := question.fault():
            self.skip(place, fault)
            return
        if format != "plain":
            question = with_links(question, lambda link: self._stored(place, link))
        self.questions.append(question)
        self._places.append(self.within + place)
        self._labels.append(labels)

    def skip(self, place: str, reason: object) -> None:
        self.skipped.append(Skipped((self.within + place).removesuffix(", "), str(reason)))

    @contextmanager
    def trying(self, place: str) -> Iterator[None]:
        """One bad question never costs the rest."""
        try:
            yield
        except UnusableError as reason:
            self.skip(place, reason)

    def note(self, place: str, text: str) -> None:
        self._notes.setdefault(text, []).append((self.within + place).removesuffix(", "))

    def finish(self) -> QuestionFile:
        self._drop_shared_ids()
        labels = self._found_labels()
        codes = [f"“{label.name}”" for label in labels if label.is_code and not label.counts]
        if codes and self.options.concepts_from != "categories":
            self.note(
                "",
                f"tags that look like codes, such as {', '.join(codes[:3])}, did not become "
                "concepts. You can choose to keep them",
            )
        return QuestionFile(
            name=self._source.name,
            format=self.format,
            questions=self.questions,
            places=self._places,
            skipped=self.skipped,
            notes=[_note(text, places) for text, places in self._notes.items()],
            images=self._images,
            title=self.title.strip() or self._source.stem,
            description=self.description,
            bank_id=self.bank_id,
            encoding=self._source.encoding,
            sheets=self.sheets,
            labels=labels,
        )

    def _counted(self, categories: Names, tags: Names) -> Names:
        names = filter(self._is_category_used, categories), filter(self._is_tag_used, tags)
        return tuple(dict.fromkeys(chain(*names)))

    def _found_labels(self) -> list[Label]:
        labels = [
            Label(name, kind, count, _counts(self.options, kind, name), _is_code(name, kind))
            for kind, names in zip(get_args(_Kind), zip(*self._labels, strict=True), strict=False)
            for name, count in Counter(chain.from_iterable(map(dict.fromkeys, names))).items()
            if name.strip()
        ]
        return sorted(labels, key=lambda label: -label.count)

    def _drop_shared_ids(self) -> None:
        """None of them keeps it: if the first did, sorting the rows would swap their histories."""
        uses = Counter(question.id for question in self.questions if question.id)
        if uses.total() == len(uses):
            return
        for number, question in enumerate(self.questions):
            if uses[question.id] > 1:
                self.questions[number] = replace(question, id="")
                self.note(self._places[number], "an id that several questions share was not used")

    def _stored(self, place: str, link: str) -> str | None:
        """Takes the image in, and gives its new address."""
        if link.lower().startswith(("http:", "https:", "//")):
            if "codecogs." not in link:  # Those are formulas, and are drawn from the link itself.
                self.note(place, "an image on the web is not fetched, and will not be shown")
            return None
        inline = link.startswith("data:")
        called = "an embedded image" if inline else f"the image “{link.rpartition('/')[2][:80]}”"
        try:
            data = from_data_uri(link) if inline else self.find_image(link)
            if data is None:
                self.note(place, f"{called} is not in the file; zip the two together to import it")
                return None
            name = image_name(data)
        except BadFileError as error:
            self.note(place, f"{called} was left out: {str(error).rstrip('.')}")
            return f"{IMAGE_SCHEME}missing"
        self._images[name] = data
        return IMAGE_SCHEME + name


def _counts(options: ReadOptions, kind: _Kind, name: str) -> bool:
    other = "tags" if kind == "category" else "categories"
    is_wanted = options.keeps(name, is_code=_is_code(name, kind))
    return is_wanted and options.concepts_from != other and bool(name.strip())


def _is_code(name: str, kind: _Kind) -> bool:
    return kind == "tag" and bool(_CODE.fullmatch(name))


def with_links(question: Question, change: Callable[[str], str | None]) -> Question:
    """The question with the address of each of its images changed."""
    texts = texts_of(question)
    together = "".join(texts)
    if "![" not in together and ("<" not in together or "<img" not in together.lower()):
        return question
    return with_texts(question, lambda text: relink(text, question.format, change))


def texts_of(question: Question) -> list[str]:
    texts = [question.stem, question.explanation, question.hint]
    for option in question.options:
        texts += option.text, option.feedback
    return texts


def with_texts(question: Question, change: Callable[[str], str]) -> Question:
    return replace(
        question,
        stem=change(question.stem),
        options=tuple(
            option._replace(text=change(option.text), feedback=change(option.feedback))
            for option in question.options
        ),
        explanation=change(question.explanation),
        hint=change(question.hint),
    )


def _note(text: str, places: list[str]) -> str:
    places = list(dict.fromkeys(filter(None, places)))
    more = f" and {len(places) - _NOTE_PLACES:,} more" if len(places) > _NOTE_PLACES else ""
    where = f" ({'; '.join(places[:_NOTE_PLACES])}{more})" if places else ""
    return f"{text[0].upper()}{text[1:]}{where}."
