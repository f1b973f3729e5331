"""The picture at the top of the details panel."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photobrowser.ui.widgets import theme

HEIGHT = 200


class Preview(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._scaled = QImage()
        self.setFixedHeight(HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Preview")

    def show_image(self, image: QImage) -> None:
        self.image = image
        self._scaled = QImage()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                return painter.fillRect(self.rect(), theme.colour("hover"))
            size = (
                self.image.size()
                .scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                .expandedTo(QSize(1, 1))
            )
            if self._scaled.size() != (pixels := size * self.devicePixelRatioF()):
                self._scaled = self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
            return painter.drawImage(QRectF(left, top, size.width(), size.height()), self._scaled)
