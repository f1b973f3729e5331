"""The slider between picture and caption."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider

from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.ui.widgets import theme

STEPS = 100
RADIUS = 9  # of the knob, in pixels
RESTING_RADIUS = 5  # while the slider is switched off


class BlendSlider(QSlider):
    """It jumps to where it is pressed, and back to the middle at a double click."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, STEPS)
        self.setSingleStep(STEPS // 20)
        self.setPageStep(STEPS // 4)
        self.set_blend(DEFAULT_BLEND)
        self.setAccessibleName("Blend, from picture to caption")
        self.setMinimumSize(80, 2 * RADIUS + 6)
        self.setMaximumWidth(340)

    @property
    def blend(self) -> float:
        return self.value() / STEPS

    def set_blend(self, blend: float) -> None:
        self.setValue(round(blend * STEPS))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.set_blend((event.position().x() - self._x(0)) / (self._x(1) - self._x(0)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.set_blend(DEFAULT_BLEND)

    def paintEvent(self, event: QPaintEvent) -> None:
        y = self.height() / 2
        at = self._x(self.blend)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # Each half of the track swells as its side counts for more.
            for name, end, weight in (("picture", 0, 1 - self.blend), ("caption", 1, self.blend)):
                ink = theme.colour(name if self.isEnabled() else "line")
                painter.setPen(
                    QPen(ink, 2 + 6 * weight if self.isEnabled() else 3, c=Qt.PenCapStyle.RoundCap)
                )
                painter.drawLine(QPointF(self._x(end), y), QPointF(self._x(0.5), y))
            if not self.isEnabled():
                rim = "border"
            elif self.hasFocus():
                rim = "ink"
            else:
                rim = "muted"
            painter.setPen(QPen(theme.colour(rim), 2.5 if self.hasFocus() else 1.5))
            painter.setBrush(theme.colour("ground"))
            radius = RADIUS if self.isEnabled() else RESTING_RADIUS
            painter.drawEllipse(QPointF(at, y), radius, radius)

    def _x(self, blend: float) -> float:
        return RADIUS + 2 + blend * (self.width() - 2 * RADIUS - 4)
