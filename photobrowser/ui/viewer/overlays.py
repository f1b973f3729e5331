"""What floats over the photo: the arrows to its neighbours, and a note on what is wrong with it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.text import tip

ARROW_SIDE = 40
ARROW_INSET = 10  # around its icon
NOTE_PADDING = 12, 6, 12, 6
SHADE = QColor(0, 0, 0, 130)
DEEP_SHADE = QColor(0, 0, 0, 200)


class Arrow(QAbstractButton):
    """It is for the mouse, as the keyboard has arrows of its own."""

    def __init__(self, icon: str, name: str, key: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setIcon(icons.icon(icon, is_white=True))
        self.setAccessibleName(name)
        self.setToolTip(tip(f"{name} ({key})"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedSize(ARROW_SIDE, ARROW_SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _shade(painter, self.rect(), DEEP_SHADE if self.underMouse() else SHADE, ARROW_SIDE / 2)
            self.icon().paint(
                painter, self.rect().adjusted(ARROW_INSET, ARROW_INSET, -ARROW_INSET, -ARROW_INSET)
            )


class Note(Label):
    def __init__(self) -> None:
        super().__init__(wraps=True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setContentsMargins(*NOTE_PADDING)
        self.setStyleSheet("color: white")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def stand_in(self, area: QRect) -> None:
        """In the middle of its top, as banners stand at its foot."""
        margin = NOTE_PADDING[0]
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 3 * margin, area.width() - 2 * margin)
        height = self.heightForWidth(width)
        self.setGeometry(area.center().x() - width // 2, area.top() + margin, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _shade(painter, self.rect(), DEEP_SHADE, 8)
        super().paintEvent(event)


def _shade(painter: QPainter, rect: QRect, colour: QColor, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)
