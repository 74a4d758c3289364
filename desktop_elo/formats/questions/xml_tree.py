"""XML as exporters and people write it, parsed so that it cannot reach outside itself."""

import html
import re
from functools import cache
from html.entities import html5
from typing import TYPE_CHECKING, TypeAlias

from desktop_elo.domain.errors import BadFileError
from desktop_elo.formats.text import stretches

if TYPE_CHECKING:
    from lxml.etree import XMLParser, _Element

Element: TypeAlias = "_Element"

MAX_DEPTH = 200

CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""XML has no way to write these."""

ROOT = re.compile(
    r"(?:\s|<\?.*?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+<([\w:.-]+)", re.DOTALL
)
"""All that may come before the outermost element, and that element's name."""

_AMPERSAND = re.compile(
    r"<!\[CDATA\[(?:[^]]++|\](?!\]>))*+"
    r"|&(?!(?:amp|lt|gt|quot|apos|#\d++|#x[0-9a-fA-F]++);)(\w{1,32};)?"
)
_NAMESPACE = re.compile(r"""\sxmlns\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')""")
_MATHML = "http://www.w3.org/1998/Math/MathML"


class MalformedError(BadFileError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"“{name}” is not valid XML: {cause}. Correct it, or export it again.")
        self.cause = cause


def parse(text: str, name: str) -> Element:
    """The root element. Names lose their namespaces, which differ from version to version."""
    from lxml import etree

    opening = ROOT.match(text)
    if opening is None:
        raise MalformedError(name, "it does not start with an element")
    start = opening.start(1) - 1
    if "<!ENTITY" in text[:start]:
        raise BadFileError(
            f"“{name}” defines XML entities, which can reach outside the file, so it was not "
            "read. Remove its <!DOCTYPE> section, or export it again."
        )
    # The parser never sees a document type. Blank lines stand for it, to keep the line numbers.
    end = text.find(">", start) + 1 or len(text)
    tag = _NAMESPACE.sub(lambda spaces: "\n" * spaces[0].count("\n"), text[start:end])
    text = "\n" * text.count("\n", 0, start) + tag + text[end:]
    try:
        try:
            root = _tree(text)
        except (etree.XMLSyntaxError, UnicodeEncodeError):
            text = "".join(CONTROL_CHARACTERS.sub(" ", lines) for lines in stretches(text))
            root = _tree(_AMPERSAND.sub(_mended, text))
    except etree.XMLSyntaxError as error:
        raise MalformedError(name, " ".join(error.msg.split())) from error
    if text.count("</") >= MAX_DEPTH and root.xpath("/*" * (MAX_DEPTH + 1)):
        raise MalformedError(name, f"it is nested more than {MAX_DEPTH} deep")
    if "xmlns" in text:
        for element in root.iter("*"):
            if (full := element.tag).startswith("{"):
                element.tag = full.rpartition("}")[2]
        etree.cleanup_namespaces(root)
    return root


def _tree(text: str) -> Element:
    from lxml import etree

    return etree.fromstring(b"".join(map(str.encode, stretches(text))), _parser())


@cache  # A tree keeps its parser alive, and a package has thousands of trees.
def _parser() -> "XMLParser":
    from lxml import etree

    return etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        huge_tree=True,  # An embedded image is one long text.
        remove_comments=True,
        remove_pis=True,
    )


def _mended(match: re.Match[str]) -> str:
    """HTML's entities, and a bare ampersand, as XML needs them."""
    if match[0].startswith("<"):
        return match[0]
    entity = match[1] or ""
    return html.escape(html5[entity]) if entity in html5 else f"&amp;{entity}"


def first(parent: Element, name: str) -> "Element | None":
    """The first child of that name. `find` takes twice as long, as it reads the name as a path."""
    return next(parent.iterchildren(name), None)


def text_of(element: "Element | None") -> str:
    return "" if element is None else _all_text(element).strip()


def _all_text(element: Element) -> str:
    """In a third of the time that `itertext` takes to start."""
    text = element.text or ""
    for child in element if len(element) else ():
        text += _all_text(child) + (child.tail or "")
    return text


def inner_html(element: Element) -> str:
    text = html.escape(element.text or "", quote=False)
    if len(element):
        from lxml import etree

        for formula in element.iter("math"):
            formula.set("xmlns", _MATHML)
        text += "".join([etree.tostring(part, encoding=str, method="html") for part in element])
    return text.strip()


def replace_with_text(element: Element, text: str = "") -> None:
    """Takes the element out, and leaves what followed it."""
    parent, before = element.getparent(), element.getprevious()
    if parent is None:
        return
    text += element.tail or ""
    if before is None:
        parent.text = (parent.text or "") + text
    else:
        before.tail = (before.tail or "") + text
    parent.remove(element)
    element.tail = None
