"""An author's text laid out by Qt, with no way to reach a file or the network."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtCore import QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)

from desktop_elo.markup import Page
from desktop_elo.markup.formulas import draw
from desktop_elo.ui.colours import Colours, legible
from desktop_elo.ui.pictures import bank_image, formula_image
from desktop_elo.ui.theme import theme

Images = Callable[[str], bytes | None]
"""Gives a bank's image by its name."""

_IMAGE = re.compile(r'<img src="(formula|picture):(\d+)" alt=(?:"[^"]*"|\'[^\']*\')>')
_FORMULA_SCALE = 1.12  # The formula font has a smaller x-height than interface fonts.


def no_images(name: str) -> None:
    return None


def without_formulas(page: Page) -> Page:
    return replace(page, html=_IMAGE.sub(lambda m: "⋯" if m[1] == "formula" else m[0], page.html))


def _style_sheet(colours: Colours, size: int) -> str:
    mono = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return f"""
        p, ul, ol, blockquote, table {{ margin-top: {size // 2}px; margin-bottom: {size // 2}px }}
        h1, h2, h3 {{ font-size: large }}
        code, pre, tt, kbd, samp {{ font-family: Consolas, Menlo, '{mono}', monospace;
            font-size: {round(size * 0.9)}px }}
        pre {{ white-space: pre-wrap; margin: 0 }}
        table {{ border-collapse: collapse; border-color: {colours.outline}; border-style: solid }}
        th {{ background-color: {colours.raised} }}
        td, th {{ padding: 3px 10px; font-size: {round(size * 0.88)}px }}
        td.code {{ background-color: {colours.raised}; padding: 10px }}
        .keyword {{ color: {colours.accent}; font-weight: 600 }}
        .string {{ color: {colours.good} }}
        .number {{ color: {colours.bad} }}
        .name {{ color: {colours.warn} }}
        .comment {{ color: {colours.muted}; font-style: italic }}
        .missing {{ color: {colours.muted}; font-style: italic }}
    """


class Document(QTextDocument):
    def __init__(self) -> None:
        super().__init__()
        self.setDocumentMargin(0)
        self.setUndoRedoEnabled(False)
        self._images: dict[str, QImage] = {}
        self._sizes: list[tuple[int, QSizeF]] = []
        self._sheet = ""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Always gives an image, because Qt would try the name as a file if it gave none."""
        return self.image(QUrl(name).toString()) or QImage(1, 1, QImage.Format.Format_Alpha8)

    def image(self, name: str) -> QImage | None:
        return self._images.get(name)

    def show_page(
        self, page: Page, images: Images, *, font: QFont, ratio: float, right_to_left: bool
    ) -> None:
        colours = theme().colours
        self.clear()
        self.setTextWidth(-1)
        self._images.clear()
        self._sizes = []
        self.setDefaultFont(font)
        if (sheet := _style_sheet(colours, font.pixelSize())) != self._sheet:
            self._sheet = sheet
            self.setDefaultStyleSheet(sheet)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        is_own = page.right_to_left
        directions = Qt.LayoutDirection
        option.setTextDirection(directions.RightToLeft if is_own else directions.LeftToRight)
        if right_to_left and not is_own:
            option.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.setDefaultTextOption(option)

        def embedded(match: re.Match[str]) -> str:
            if match[1] == "formula":
                return self._formula(page, int(match[2]), font, ratio)
            return self._picture(page, int(match[2]), images, ratio)

        text = _IMAGE.sub(embedded, page.html)
        self.setHtml(f'<div dir="rtl">{text}</div>' if is_own else text)
        if "color" in text:
            self._keep_legible(colours)
        self._sizes = [
            (position, QSizeF(style.toImageFormat().width(), style.toImageFormat().height()))
            for _, position, length, style in (self._fragments() if self._images else ())
            if style.isImageFormat() and length
        ]

    def _embed(self, image: QImage, size: QSizeF, style: str = "") -> str:
        name = f"shown:{len(self._images)}"
        self._images[name] = image
        return f'<img src="{name}" width="{size.width():.0f}" height="{size.height():.0f}" {style}>'

    def _formula(self, page: Page, number: int, font: QFont, ratio: float) -> str:
        formula = page.formulas[number]
        is_alone = page.text == formula.source
        drawing = draw(page.as_drawn(formula))
        if isinstance(drawing, str):
            return f"<code>{html.escape(formula.source)}</code>"
        colours, size = theme().colours, font.pixelSize() * _FORMULA_SCALE
        metrics = QFontMetricsF(font)
        line = metrics.ascent(), metrics.descent()
        image = formula_image(drawing, size, line, colours.text, colours.surface, ratio)
        # Qt makes room for it around a point a quarter of its font's x-height above the baseline.
        # This size puts that point in the middle of the line, where Qt will draw it.
        lifting = round(font.pixelSize() * 2 * (line[0] - line[1]) / max(metrics.xHeight(), 1))
        style = f'style="vertical-align:middle; font-size:{lifting}px"'
        tag = self._embed(image, image.deviceIndependentSize(), style)
        return f'<p align="center">{tag}</p>' if formula.display and not is_alone else tag

    def _picture(self, page: Page, number: int, images: Images, ratio: float) -> str:
        picture = page.pictures[number]
        data = images(picture.name) if picture.name else None
        image = bank_image(data, ratio) if data else None
        if image is None:
            about = f": {html.escape(picture.description)}" if picture.description else ""
            return f'<span class="missing">[image not in this bank{about}]</span>'
        size = image.deviceIndependentSize()
        return self._embed(
            image, size * theme().scale * (picture.width or size.width()) / size.width()
        )

    def _fragments(self) -> Iterator[tuple[QTextBlock, int, int, QTextCharFormat]]:
        block = self.begin()
        while block.isValid():
            for part in block.textFormats():
                style = QTextCharFormat(part.format)  # The original dies with `part`.
                yield block, block.position() + part.start, part.length, style
            block = block.next()

    def _keep_legible(self, colours: Colours) -> None:
        """Authors choose colours for a white page; ours may be dark."""
        cursor = QTextCursor(self)
        for block, position, length, style in list(self._fragments()):
            cursor.setPosition(position)
            layers: list[QTextFormat] = [style, block.blockFormat()]
            if table := cursor.currentTable():
                layers += table.cellAt(cursor).format(), table.format()
            brushes = [layer.background() for layer in layers]
            solid = [
                b.color() for b in brushes if b.isOpaque() and b.style() != Qt.BrushStyle.NoBrush
            ]
            paper = solid[0] if solid else QColor(colours.surface)
            has_ink = style.hasProperty(QTextFormat.Property.ForegroundBrush)
            ink = style.foreground().color() if has_ink else QColor(colours.text)
            if (readable := legible(ink, paper)) != ink:
                change = QTextCharFormat()
                change.setForeground(readable)
                cursor.setPosition(position + length, QTextCursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(change)

    def fit(self, width: int) -> float:
        """Lays out for a width. Returns the scale, at most 1, at which wide tables then fit."""
        if width != self.textWidth():
            for position, natural in self._sizes:
                cursor = QTextCursor(self)
                cursor.setPosition(position)
                cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
                style = cursor.charFormat().toImageFormat()
                size = natural * min(1.0, (width - 2) / max(natural.width(), 1))
                if size.width() != style.width():
                    style.setWidth(size.width())
                    style.setHeight(size.height())
                    cursor.setCharFormat(style)
            self.setTextWidth(width)
        return min(1.0, width / max(self.size().width(), 1))
