"""The widget that shows an author's text."""

import math

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPixmap,
)
from PySide6.QtWidgets import QLabel, QMenu

from desktop_elo.domain.question import TextFormat
from desktop_elo.markup import render
from desktop_elo.ui.dialogs import Dialog
from desktop_elo.ui.document import Document, Images, no_images, without_formulas
from desktop_elo.ui.jobs import Job
from desktop_elo.ui.layouts import grows_down
from desktop_elo.ui.theme import theme

_LARGE_PICTURE = 300


class RichText(QLabel):
    """As tall as its text needs. It is a QLabel so that screen readers take it for text."""

    laid_out = Signal()

    def __init__(self, size: float = 15, *, muted: bool = False) -> None:
        super().__init__()
        self._size, self._muted = size, muted
        self._content: tuple[str, TextFormat, Images, bool] = "", "plain", no_images, False
        self._ratio = self.devicePixelRatioF()
        self._heights: dict[int, int] = {}
        self._drawing: Job[None] | None = None
        # A busy thread would make laying out and painting the words several times slower.
        self._after_paint = QTimer(self, singleShot=True, interval=0)
        self._after_paint.timeout.connect(self._draw_formulas)
        self.document = Document()
        grows_down(self)
        theme().changed.connect(self._lay_out)

    def show_text(
        self,
        text: str,
        text_format: TextFormat = "plain",
        images: Images = no_images,
        *,
        right_to_left: bool = False,
    ) -> None:
        """`right_to_left` lines up text of either direction with a question that is."""
        content = text, text_format, images, right_to_left
        if content != self._content or "image:" in text:  # An image may have been added since.
            self._content = content
            self._lay_out()

    def _lay_out(self, *, is_drawn: bool = False) -> None:
        text, text_format, images, right_to_left = self._content
        page = render(text, text_format)
        self._after_paint.stop()
        if self._drawing:
            self._drawing.cancel()
            self._drawing = None
        if not (is_drawn or page.is_quick):
            # The words show at once, and the formulas a moment later.
            page = without_formulas(page)
            self._after_paint.start()
        font, ratio = theme().font(self._size), self.devicePixelRatioF()
        self._ratio = ratio
        self.document.show_page(page, images, font=font, ratio=ratio, right_to_left=right_to_left)
        self.setAccessibleName(page.text)
        self._heights.clear()
        self.updateGeometry()
        self.update()
        self.laid_out.emit()

    def _draw_formulas(self) -> None:
        work = render(*self._content[:2]).draw_formulas
        self._drawing = Job(self, None, work, lambda _: self._lay_out(is_drawn=True))

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            document = self.document
            # Qt tries several widths. Down to that of the longest line, the lines stay as they are.
            is_alike = width <= document.textWidth() and document.idealWidth() + 1 < width
            scale = 1 if is_alike else document.fit(max(width, 20))
            self._heights[width] = math.ceil(document.size().height() * scale)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        """As wide as it is: for any other width, Qt would have the text laid out again."""
        return QSize(self.width(), theme().px(self._size))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, theme().px(self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ratio != self.devicePixelRatioF():  # It has moved to another screen.
            self._lay_out()
        colours = theme().colours
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(
            QPalette.ColorRole.Text, QColor(colours.muted if self._muted else colours.text)
        )
        context.palette = palette
        scale = self.document.fit(max(self.width(), 20))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            self.document.documentLayout().draw(painter, context)

    def _picture_at(self, point: QPointF) -> QImage | None:
        name = self.document.documentLayout().imageAt(point / self.document.fit(self.width()))
        image = self.document.image(name)
        return image if image and image.width() > _LARGE_PICTURE else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        image = self._picture_at(event.position())
        if image is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        room = self.screen().availableSize() - QSize(80, 200)
        keep, smooth = (
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap.fromImage(
            image.scaled((room * ratio).boundedTo(image.size() * 2), keep, smooth)
        )
        pixmap.setDevicePixelRatio(ratio)
        view = QLabel(pixmap=pixmap)
        width = round((pixmap.deviceIndependentSize().width() + 50) / theme().scale)
        dialog = Dialog(self, "A closer look", view, width=width)
        dialog.add_button("Close", role="primary")
        dialog.open()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        text, text_format = self._content[:2]
        copied = render(text, text_format).text if text_format == "html" else text
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy Text", lambda: QGuiApplication.clipboard().setText(copied))
        menu.popup(event.globalPos())
