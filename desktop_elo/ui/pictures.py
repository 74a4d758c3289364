"""Formulas and a bank's images as pixels."""

import math
import re
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from desktop_elo.markup.formulas import EM, INK, Drawing
from desktop_elo.ui.colours import legible

MAX_SIDE = 2400
"""No image is kept larger than this many pixels a side."""
_COLOUR = re.compile(r' (?:fill|stroke)="[^"]*"')
_RASTER_FORMATS = {b"png", b"jpeg", b"jpg", b"gif", b"bmp", b"webp", b"tiff"}


def _blank(width: float, height: float, ratio: float, fill: QColor | Qt.GlobalColor) -> QImage:
    ratio = min(ratio, MAX_SIDE / max(width, height, 1))
    size = QSize(max(1, math.ceil(width * ratio)), max(1, math.ceil(height * ratio)))
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(fill)
    return image


@lru_cache(maxsize=256)
def _recoloured(attribute: str, ink: str, paper: str) -> str:
    name, value, _ = attribute.split('"')
    if value == "none":
        return attribute
    colour = QColor(ink if value in (INK, "black") else value)
    return f'{name}"{legible(colour, QColor(paper)).name()}"'


@lru_cache(maxsize=256)
def formula_image(
    drawing: Drawing, size: float, line: tuple[float, float], ink: str, paper: str, ratio: float
) -> QImage:
    """`line` is the ascent and descent of the text around it."""
    from PySide6.QtSvg import QSvgRenderer

    svg = _COLOUR.sub(lambda match: _recoloured(match[0], ink, paper), drawing.svg)
    scale = size / EM
    width, ascent, descent = drawing.width * scale, drawing.ascent * scale, drawing.descent * scale
    # Qt centres a "middle" image in its line; pad it so that the baselines then meet.
    centre = (line[0] - line[1]) / 2
    half = math.ceil(max(ascent - centre, descent + centre, line[1] + centre))
    image = _blank(math.ceil(width) + 2, 2 * half, ratio, Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        place = QRectF(1, half + centre - ascent, width, ascent + descent)
        QSvgRenderer(QByteArray(svg.encode())).render(painter, place)
    return image


@lru_cache(maxsize=8)
def bank_image(data: bytes, ratio: float) -> QImage | None:
    """On white, as its author saw it. None if it is not an image that can be shown."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    if bytes(reader.format().data()) not in _RASTER_FORMATS:
        return _svg_image(data, ratio)
    reader.setAutoTransform(True)
    if max(reader.size().width(), reader.size().height()) > MAX_SIDE:
        fit = reader.size().scaled(MAX_SIDE, MAX_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fit)
    picture = reader.read()
    if picture.isNull():
        return None
    image = _blank(picture.width(), picture.height(), 1, Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, picture)
    return image


def _svg_image(data: bytes, ratio: float) -> QImage | None:
    from lxml import etree
    from PySide6.QtSvg import QSvgRenderer

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        return None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    # QtSvg opens any file that an element links to, so keep only links within the picture.
    for element in list(root.iter("*")):
        for name, value in element.items():
            inward = re.match(r"#|data:image/(png|jpeg|gif);base64,", str(value))
            if str(name).endswith("href") and not inward:
                del element.attrib[name]
                element.tag = "g"
    renderer = QSvgRenderer(QByteArray(etree.tostring(root)))
    size = renderer.defaultSize()
    if not renderer.isValid() or size.isEmpty():
        return None
    image = _blank(size.width(), size.height(), 2 * ratio, Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter, QRectF(0, 0, size.width(), size.height()))
    return image
