"""One photo over the whole screen, with zoom, pan and a slideshow."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QPushButton, QWidget

from photobrowser.library import OpenLibrary
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.tasks.pixels import MAX_SIDE
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import holding, row

SLIDE_INTERVAL = 4000  # milliseconds
CONTROLS_TIMEOUT = 2500  # milliseconds without a move, after which they hide
MAX_ZOOM = 16.0
DOUBLE_CLICK_ZOOM = 3
KEY_ZOOM = 1.5
WHEEL_ZOOM = 1.002  # for an eighth of a degree, and so 1.27 for a notch
KEY_PAN = 120  # pixels
Key = Qt.Key


class Viewer(QWidget):
    closed = Signal(object)  # the photo last shown

    def __init__(
        self,
        library: OpenLibrary,
        previews: Previews,
        arrangement: Arrangement,
        position: int,
        parent: QWidget,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._library = library
        self._previews = previews
        self._listing = arrangement
        self.position = position
        self.image = QImage()
        self.zoom = 1.0
        self._offset = QPointF()
        self._grabbed = QPointF()
        self._has_full_size = False
        self.slideshow = QTimer(self, interval=SLIDE_INTERVAL)
        self.slideshow.timeout.connect(lambda: self._show((self.position + 1) % len(arrangement.rows)))
        self._idle = QTimer(self, singleShot=True, interval=CONTROLS_TIMEOUT)
        self.text = Label()
        self._position = Label()
        self._play = self._button("play", "Slideshow (S)", self.toggle_slideshow)
        steps = (
            self._button("back", "Previous (←)", lambda: self.step(-1)),
            self._button("forward", "Next (→)", lambda: self.step(1)),
        )
        leave = self._button("close", "Close (Esc)", self.close)
        self._controls = holding(
            row(*steps, self._play, self.text, None, self._position, leave, margins=(6, 4, 6, 4)), "controls"
        )
        self._controls.setParent(self)
        self._idle.timeout.connect(self._hide_controls)
        self.setObjectName("viewer")
        self.setAccessibleName("Photo viewer")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMouseTracking(True)
        self.setGeometry(parent.screen().geometry())
        self._show(position)
        self._show_controls()

    def step(self, by: int) -> None:
        if (position := min(max(self.position + by, 0), len(self._listing.rows) - 1)) != self.position:
            self._show(position)
        if self.slideshow.isActive():
            self.slideshow.start()
        self._show_controls()

    def toggle_slideshow(self) -> None:
        if self.slideshow.isActive():
            self.slideshow.stop()
        else:
            self.slideshow.start()
        self._play.setIcon(icons.icon("pause" if self.slideshow.isActive() else "play", is_white=True))
        self._show_controls()

    def zoom_to(self, zoom: float, around: QPointF | None = None) -> None:
        """1 fits the screen. The point `around` stays where it is."""
        zoom = min(max(zoom, 1), MAX_ZOOM)
        fixed = around - QRectF(self.rect()).center() if around else QPointF()
        self._offset = fixed + (self._offset - fixed) * (zoom / self.zoom)
        self.zoom = zoom
        self._pan(QPointF())
        if zoom > 1 and not self._has_full_size:
            self._has_full_size = True
            self._load(MAX_SIDE)

    def frame(self) -> QRectF:
        """Where the picture is drawn."""
        size = (
            QSizeF(self.image.size()).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
            * self.zoom
        )
        frame = QRectF(QPointF(), size)
        frame.moveCenter(QRectF(self.rect()).center() + self._offset)
        return frame

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        count = len(self._listing.rows)
        pans: dict[int, tuple[int, int]] = {
            Key.Key_Left: (1, 0),
            Key.Key_Right: (-1, 0),
            Key.Key_Up: (0, 1),
            Key.Key_Down: (0, -1),
        }
        steps: dict[int, int] = {
            Key.Key_Left: -1,
            Key.Key_PageUp: -1,
            Key.Key_Home: -count,
            Key.Key_End: count,
        }
        steps |= dict.fromkeys((Key.Key_Right, Key.Key_PageDown, Key.Key_Space), 1)
        zooms: dict[int, float] = {
            Key.Key_Plus: KEY_ZOOM,
            Key.Key_Equal: KEY_ZOOM,
            Key.Key_Minus: 1 / KEY_ZOOM,
            Key.Key_0: 0,
        }
        if key in pans and self.zoom > 1:
            self._pan(QPointF(*pans[key]) * KEY_PAN)
        elif key in steps:
            self.step(steps[key])
        elif key in zooms:
            self.zoom_to(self.zoom * zooms[key])
        elif key == Key.Key_S:
            self.toggle_slideshow()
        elif key in (Key.Key_Escape, Key.Key_Return, Key.Key_Enter, Key.Key_F11):
            self.close()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_to(self.zoom * WHEEL_ZOOM ** event.angleDelta().y(), event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_to(DOUBLE_CLICK_ZOOM if self.zoom == 1 else 1, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._pan(event.position() - self._grabbed)
        self._grabbed = event.position()
        self._show_controls()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, height = min(self.width() - 32, 860), self._controls.sizeHint().height()
        self._controls.setGeometry((self.width() - width) // 2, self.height() - height - 20, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.frame(), self.image)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.slideshow.stop()
        self._previews.drop()
        self.closed.emit(self._listing.path(self.position))

    def _button(self, icon: str, name: str, action: Callable[[], object]) -> QPushButton:
        made = button("", action, name=name)
        made.setIcon(icons.icon(icon, is_white=True))
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return made

    def _show(self, position: int) -> None:
        self.position = position
        self.zoom = 1
        self._offset = QPointF()
        self._has_full_size = False
        path = self._listing.path(position)
        photo = self._library.photo(path)
        self.text.setText(photo.captions[0] if photo and photo.captions else path)
        self.setAccessibleDescription(self.text.text())
        self.setWindowTitle(self.text.text())
        self._position.setText(f"{position + 1:,} of {len(self._listing.rows):,}")
        self._show_image(self._previews.stand_in(self._listing.catalogue, path))
        self._load(round(max(self.width(), self.height()) * self.devicePixelRatioF()))

    def _load(self, side: int) -> None:
        path = self._listing.path(self.position)

        def failed(cause: str) -> None:
            self.text.setText(f"Only the thumbnail of {path} can be shown: {cause}")
            self._show_controls()

        self._previews.load(self._listing.catalogue, path, side, self._show_image, failed)

    def _show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def _pan(self, by: QPointF) -> None:
        frame = self.frame()
        wanted = self._offset + by
        x, y = max(frame.width() - self.width(), 0) / 2, max(frame.height() - self.height(), 0) / 2
        self._offset = QPointF(min(max(wanted.x(), -x), x), min(max(wanted.y(), -y), y))
        self.update()

    def _show_controls(self) -> None:
        self._controls.show()
        self.unsetCursor()
        self._idle.start()

    def _hide_controls(self) -> None:
        if not self._controls.underMouse():
            self._controls.hide()
            self.setCursor(Qt.CursorShape.BlankCursor)
