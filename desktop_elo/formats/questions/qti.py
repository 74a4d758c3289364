"""QTI, as one file or as a package: finds the items and their topics, each once."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.archive import Archive
from desktop_elo.formats.questions import qti1, qti2
from desktop_elo.formats.questions.collector import Collector
from desktop_elo.formats.questions.source import Source
from desktop_elo.formats.questions.xml_tree import Element, parse, text_of

_ROOTS = ("questestinterop", "assessmentItem", "qti-assessment-item")
_ANY_ROOT = re.compile(rf"<(?:\w+:)?(?:{'|'.join(_ROOTS)})[\s>]".encode())
_OTHER_QUESTIONS = re.compile(r"[^/]+\.(?:csv|tsv|xlsx?|ods|gift|txt|zip|imscc)", re.IGNORECASE)
_FILE_BASE = re.compile(r"^(?:\$|%24)[A-Z_-]+(?:\$|%24)/?|^%%\w+%%")
_NO_TOPIC = re.compile(
    r"|main|root.section|section ?\d*|group|unfiled questions|quiz|qti\w*|questions|resources"
    r"|(assessment)?_?(items?|content)",
    re.IGNORECASE,
)
# These count up from the top of each export, or follow the wording: they name no question for long.
_PASSING_ID = re.compile(r"QUE_\d+|text2qti_.*|\D*\d{0,3}")


class _Item(NamedTuple):
    element: Element
    source: Source
    topic: str


def recognises(source: Source) -> bool:
    if source.archive:
        return not source.workbook and any(_members(source.archive))
    return source.xml_root in _ROOTS


def read(source: Source, found: Collector) -> None:
    items = _items(source, found)
    found.format = "QTI 1.2" if any(item.element.tag == "item" for item in items) else "QTI 2"
    seen, by_ident = set(), {item.element.get("ident", ""): item.element for item in items}
    for element, member, topic in found.watched(items):
        is_old = element.tag == "item"
        name = element.get("ident" if is_old else "identifier", "").strip()
        place = f"line {element.sourceline}" if is_old or member is source else ""
        place = ", ".join(filter(None, ["" if member is source else member.name, place]))
        fields = qti1.metadata(element) if is_old else {}
        if is_old:
            # Canvas stores a question in its bank and twice in its quiz, under this one name.
            name = fields.get("assessment_question_identifierref") or name
            parts = element.iterchildren("presentation")
            wording = tuple(text_of(text) for part in parts for text in part.iter("mattext"))
            if name and (name, wording) in seen:
                continue
            seen.add((name, wording))
        with found.trying(place):
            parent = fields.get("parent_stimulus_item_ident")
            passage = by_ident.get(parent) if parent else None
            question = qti1.scored(element, fields, passage) if is_old else qti2.scored(element)
            question.id = "" if _PASSING_ID.fullmatch(name) else name
            question.categories = () if _NO_TOPIC.fullmatch(topic) else (topic,)
            found.find_image = partial(_image, member)
            question.add_to(found, place)
    while items:  # Freeing whole trees at once would stall the window.
        items.pop().element.clear()


def _members(archive: Archive) -> Iterator[tuple[str, bytes | None]]:
    """The name of each QTI file and, if telling its format took all of it, its content."""
    for name in archive.names:
        if name.lower().endswith((".xml", ".qti")):
            try:
                head = archive.start_of(name)
            except BadFileError:
                yield name, None  # To be reported when it is read.
            else:
                if _ANY_ROOT.search(head.replace(b"\0", b"")):
                    yield name, head if len(head) == archive.size(name) else None


def _items(source: Source, found: Collector) -> list[_Item]:
    if source.archive is None:
        return list(_items_in(source, found, ""))
    # Canvas's own copy of a quiz is the full one, so it goes before the Common Cartridge's.
    members = sorted(_members(source.archive), key=lambda m: m[0].endswith("assessment_qti.xml"))
    for name in filter(_OTHER_QUESTIONS.fullmatch, source.archive.names):
        found.note(name, "a file beside the QTI was not read; if it holds questions, unzip it")
    folders = Counter(_folder(name) for name, _ in members)
    items: list[_Item] = []
    for name, data in found.used_up(members):
        folder = _folder(name)
        own = folder.rpartition("/")[2]
        # Many tools give each item a folder, named by its code.
        topic = own if folders[folder] > 1 or " " in own else ""
        try:
            items += _items_in(source.member(name, data), found, topic)
        except BadFileError as error:
            found.skip(name, error)
    return items


def _folder(name: str) -> str:
    return posixpath.normpath(name).rpartition("/")[0]


def _items_in(source: Source, found: Collector, folder: str) -> Iterator[_Item]:
    root = parse(source.text, source.name)
    if root.tag != "questestinterop":
        yield _Item(root, source, folder)
        return
    titles: dict[Element | None, str] = {}
    for group in root.iter("assessment", "objectbank", "section"):
        title = (group.get("title") or qti1.metadata(group).get("bank_title", "")).strip()
        # A section that draws some of its items at random groups variants, not a topic.
        is_draw = group.find("selection_ordering/selection/selection_number") is not None
        own = "" if is_draw or _NO_TOPIC.fullmatch(title) else title
        titles[group] = own or titles.get(group.getparent(), "")
        if group.tag == "assessment":
            found.title = found.title or own
    for item in root.iter("item"):
        yield _Item(item, source, titles.get(item.getparent(), ""))


def _image(member: Source, link: str) -> bytes | None:
    return member.linked(_FILE_BASE.sub("", link))
