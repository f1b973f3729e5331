"""The picture at the top of the details panel."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photobrowser.ui.grid import signs
from photobrowser.ui.grid.videos import ShownVideo
from photobrowser.ui.widgets import theme

HEIGHT = 200


class Preview(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.video: ShownVideo | None = None
        self._scaled = QImage()
        self.setFixedHeight(HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Preview")

    def show_image(self, image: QImage) -> None:
        self.image = image
        self._scaled = QImage()
        self.update()

    def show_video(self, video: ShownVideo | None) -> None:
        """The one that its picture is a frame of, if any."""
        self.video = video
        self.setAccessibleName(f"Preview: {video.spoken}" if video else "Preview")
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.fillRect(self.rect(), theme.colour("hover"))
                return
            size = (
                self.image.size()
                .scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                .expandedTo(QSize(1, 1))
            )
            if self._scaled.size() != (pixels := size * self.devicePixelRatioF()):
                self._scaled = self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
            picture = QRect(left, top, size.width(), size.height())
            painter.drawImage(picture, self._scaled)
            if self.video:
                signs.paint(painter, picture, signs.of_video(self.video, self.video.match))
