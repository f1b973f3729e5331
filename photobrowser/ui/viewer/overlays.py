"""What floats over the photo: the arrows to its neighbours, the play button, and a note on a problem."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from photobrowser.ui.widgets import icons, theme
from photobrowser.ui.widgets.buttons import DoubleClickFilter
from photobrowser.ui.widgets.drawing import fill_pill, fill_rounded
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.text import tip

ARROW_SIDE = 40
ARROW_INSET = 10  # around its icon
PLAY_SIDE = 68
PLAY_ICON = 28
LIVE_HEIGHT = 30
LIVE_ICON = 16
LIVE_MARGIN = 12  # to the corner of the photo
LIVE = "Live"
NOTE_PADDING = 12, 6, 12, 6
SHADE = QColor(0, 0, 0, 130)
DEEP_SHADE = QColor(0, 0, 0, 200)
RIM = QColor(255, 255, 255, 90)  # so that the play button shows on a dark picture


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
            fill_pill(painter, self.rect(), DEEP_SHADE if self.underMouse() else SHADE)
            self.icon().paint(
                painter, self.rect().adjusted(ARROW_INSET, ARROW_INSET, -ARROW_INSET, -ARROW_INSET)
            )


class PlayButton(QAbstractButton):
    """A disc in the middle of a video. A Live Photo is to be looked at, so it has a label in its corner."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.is_live = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.installEventFilter(DoubleClickFilter(self))
        self.hide()

    def set_live(self, is_live: bool) -> None:
        self.is_live = is_live
        name, key = ("Play the Live Photo", "P") if is_live else ("Play the video", "Return")
        self.setAccessibleName(name)
        self.setToolTip(tip(f"{name} ({key})"))
        if is_live:
            height = theme.scaled(LIVE_HEIGHT)
            self.resize(height + self.fontMetrics().horizontalAdvance(LIVE) + LIVE_MARGIN, height)
        else:
            self.resize(PLAY_SIDE, PLAY_SIDE)

    def stand_on(self, picture: QRect) -> None:
        if self.is_live:
            self.move(picture.x() + LIVE_MARGIN, picture.y() + LIVE_MARGIN)
        else:
            self.move(picture.center() - self.rect().center())

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self.height()
        side = LIVE_ICON if self.is_live else PLAY_ICON
        icon = QRect((height - side) // 2 + 1, (height - side) // 2, side, side)
        with QPainter(self) as painter:
            fill_pill(painter, self.rect(), DEEP_SHADE if self.underMouse() else SHADE)
            icons.icon("live photo" if self.is_live else "play on", is_white=True).paint(painter, icon)
            if self.is_live:
                painter.setPen(Qt.GlobalColor.white)
                painter.drawText(self.rect().adjusted(height, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, LIVE)
            pen = QPen(theme.colour("focus"), 3) if self.hasFocus() else QPen(RIM, 1)
            inset = pen.widthF() / 2
            painter.setPen(pen)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            radius = height / 2 - inset
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), radius, radius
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
            fill_rounded(painter, self.rect(), DEEP_SHADE, 8)
        super().paintEvent(event)
