"""The viewer's parts, laid out for the window or for the whole screen."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from photobrowser.library.looking import Size
from photobrowser.ui.details.marks import MarksInHand
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.viewer.caption import Caption
from photobrowser.ui.viewer.filmstrip import Filmstrip
from photobrowser.ui.viewer.overlays import ARROW_SIDE, Arrow, Note
from photobrowser.ui.viewer.stage import Stage
from photobrowser.ui.viewer.toolbar import Toolbar
from photobrowser.ui.widgets import theme

IDLE_TIMEOUT = 2500  # milliseconds without a move of the mouse, after which what floats over the photo hides
MAX_CAPTION_SHARE = 0.2  # of the height
ARROW_MARGIN = 14
MIN_SIZE = 360, 280


class Sheet(QWidget):
    """On the whole screen the bars float over the photo, so that it does not move as they come and go."""

    resized = Signal()

    def __init__(self, thumbnails: Thumbnails, marks: MarksInHand) -> None:
        super().__init__()
        self.is_full_screen = False
        self.stage = Stage()
        self.caption = Caption()
        self.note = Note()
        self.strip = Filmstrip(thumbnails)
        self.toolbar = Toolbar(self.stage, marks)
        for part in (self.stage, self.caption, self.note, self.strip, self.toolbar):
            part.setParent(self)
        self.previous = Arrow("back", "Previous photo", "Left", self)
        self.next = Arrow("forward", "Next photo", "Right", self)
        self.note.hide()
        self.idle = QTimer(self, singleShot=True, interval=IDLE_TIMEOUT)
        self.idle.timeout.connect(self._rest)
        self._shows_bars = False  # on the whole screen
        self._shows_arrows = False
        for each in (self, self.stage, self.caption):
            each.setMouseTracking(True)
        self.setFocusProxy(self.stage)
        self.setAccessibleName("Photo viewer")
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    @property
    def room(self) -> Size:
        """The most that a photo can have, which is with a caption of one line."""
        bars = 0 if self.is_full_screen else self.toolbar.height() + self.strip.height()
        return self.stage.in_device_pixels(self.size() - QSize(0, bars + self.caption.height_of(1)))

    def set_full_screen(self, is_on: bool) -> None:
        self.is_full_screen = self.caption.is_on_black = is_on
        self.stage.ground = QColor("black") if is_on else theme.colour("ground")
        self.toolbar.show_full_screen(is_on)
        self.show_bars()
        self.resized.emit()

    def show_bars(self) -> None:
        """For a moment, as they say what a key has done."""
        self._shows_bars = True
        self.idle.start()
        self.lay_out()

    def lay_out(self) -> None:
        width, height = self.width(), self.height()
        has_bars = self._shows_bars or not self.is_full_screen
        self.caption.invites = has_bars
        caption = self.caption.wrap(width, int(MAX_CAPTION_SHARE * height))
        top = self.toolbar.height() if has_bars else 0
        bottom = height - caption - (self.strip.height() if has_bars else 0)
        free = QRect(0, top, width, bottom - top)
        self.stage.setGeometry(QRect(0, 0, width, height - caption) if self.is_full_screen else free)
        self.toolbar.setGeometry(0, top - self.toolbar.height(), width, self.toolbar.height())
        self.caption.setGeometry(0, bottom, width, caption)
        self.strip.setGeometry(0, bottom + caption, width, self.strip.height())
        self.note.stand_in(free)
        middle = (height - ARROW_SIDE) // 2  # whatever the caption, so that the next click finds them
        self.previous.move(ARROW_MARGIN, middle)
        self.next.move(width - ARROW_MARGIN - ARROW_SIDE, middle)
        self.previous.setVisible(self._shows_arrows and self.strip.position > 0)
        self.next.setVisible(self._shows_arrows and self.strip.position + 1 < len(self.strip.sequence or ()))
        if has_bars:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.BlankCursor)

    def minimumSizeHint(self) -> QSize:
        return QSize(*MIN_SIZE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()
        self.resized.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._shows_arrows and self._shows_bars:
            self.idle.start()
        else:
            self._shows_arrows = True
            self.show_bars()

    def _focus_moved(self, _: QWidget | None, widget: QWidget | None) -> None:
        """The toolbar only moves out of sight, so that Tab still reaches it."""
        if widget and self.toolbar.isAncestorOf(widget):
            self.show_bars()

    def _rest(self) -> None:
        floating = self.toolbar, self.strip, self.previous, self.next
        is_used = self.toolbar.isAncestorOf(self.window().focusWidget()) or QApplication.activePopupWidget()
        if is_used or any(each.underMouse() for each in floating):
            self.idle.start()
        else:
            self._shows_bars = self._shows_arrows = False
            self.lay_out()
