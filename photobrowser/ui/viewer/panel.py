"""The viewer's parts, laid out for the window or for the whole screen."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from photobrowser.library.open_photo import Size
from photobrowser.photos.names import is_video_name
from photobrowser.ui.details.marks import MarksInHand
from photobrowser.ui.grid.videos import file_to_play
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.viewer.caption import Caption
from photobrowser.ui.viewer.filmstrip import Filmstrip
from photobrowser.ui.viewer.frame_strip import FrameStrip
from photobrowser.ui.viewer.overlays import ARROW_SIDE, Arrow, Note, PlayButton
from photobrowser.ui.viewer.sequence import PhotoSequence
from photobrowser.ui.viewer.stage import Stage
from photobrowser.ui.viewer.toolbar import Toolbar
from photobrowser.ui.widgets import theme

IDLE_TIMEOUT = 2500  # milliseconds without a move of the mouse, after which what floats over the photo hides
MAX_CAPTION_SHARE = 0.2  # of the height
ARROW_MARGIN = 14
MIN_SIZE = 360, 280


class ViewerPanel(QWidget):
    """On the whole screen the bars float over the photo, so that it does not move as they come and go."""

    resized = Signal()
    play_wanted = Signal()

    def __init__(self, thumbnails: Thumbnails, marks: MarksInHand) -> None:
        super().__init__()
        self.is_full_screen = False
        self.stage = Stage()
        self.caption = Caption()
        self.note = Note()
        self.strip = Filmstrip(thumbnails)
        self.frames = FrameStrip(thumbnails)
        self.toolbar = Toolbar(self.stage, marks)
        for part in (self.stage, self.frames, self.caption, self.note, self.strip, self.toolbar):
            part.setParent(self)
        self.previous = Arrow("back", "Previous photo", "Left", self)
        self.next = Arrow("forward", "Next photo", "Right", self)
        self.play_button = PlayButton(self)
        self.play_button.clicked.connect(self.play_wanted)
        self.stage.reframed.connect(self._place_play_button)
        self.frames.sliderPressed.connect(self._place_play_button)
        self.frames.sliderReleased.connect(self._place_play_button)
        self.note.hide()
        self._can_play = False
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

    @property
    def offers_to_play(self) -> bool:
        """Whether Return is to play: on a video, and on a Live Photo only from its button."""
        is_video = self._can_play and not self.play_button.is_live
        return self.play_button.hasFocus() or (is_video and (self.hasFocus() or self.frames.hasFocus()))

    def set_full_screen(self, is_on: bool) -> None:
        self.is_full_screen = self.caption.is_on_black = self.frames.is_on_black = is_on
        self.stage.ground = QColor("black") if is_on else theme.colour("ground")
        self.toolbar.show_full_screen(is_on)
        self.show_bars()
        self.resized.emit()

    def show_video_controls(self, sequence: PhotoSequence, path: str) -> None:
        """Those that this file has: none for a photo, and only the play button for a Live Photo."""
        catalogue = sequence.catalogue
        video = sequence.video(path)
        self.frames.show_video(video, catalogue, catalogue.rows.get(path, -1))
        self.toolbar.show_video(video)
        self.stage.setAccessibleDescription(f"{video.spoken}. Return plays it." if video else "")
        self._can_play = path in catalogue.rows and file_to_play(catalogue, path) is not None
        self.play_button.set_live(not is_video_name(path))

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
        has_frames = has_bars and len(self.frames.frames) > 1
        free = QRect(0, top, width, bottom - top - (self.frames.height() if has_frames else 0))
        self.frames.setGeometry(0, free.bottom() + 1, width, self.frames.height())
        self._show(self.frames, has_frames)
        self.stage.setGeometry(QRect(0, 0, width, height - caption) if self.is_full_screen else free)
        self.toolbar.setGeometry(0, top - self.toolbar.height(), width, self.toolbar.height())
        self.caption.setGeometry(0, bottom, width, caption)
        self.strip.setGeometry(0, bottom + caption, width, self.strip.height())
        self.note.stand_in(free)
        self._place_play_button()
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

    def _place_play_button(self) -> None:
        """It keeps out of the way of zooming, of dragging through the frames, and of a slideshow."""
        framing = self.stage.framing
        ratio = self.devicePixelRatioF()
        picture = QRect(*(round(each / ratio) for each in (*framing.origin, *framing.size)))
        below_toolbar = self.stage.geometry()
        below_toolbar.setTop(max(below_toolbar.top(), self.toolbar.geometry().bottom() + 1))
        picture = picture.translated(self.stage.pos())
        self.play_button.stand_on(picture.intersected(below_toolbar) if self.play_button.is_live else picture)
        is_in_the_way = framing.can_pan or self.frames.isSliderDown()
        has_bars = self._shows_bars or not self.is_full_screen
        self._show(self.play_button, self._can_play and has_bars and not is_in_the_way)

    def _show(self, control: QWidget, is_shown: bool) -> None:
        """Qt would give the keyboard to the next control."""
        if control.hasFocus() and not is_shown:
            self.setFocus()
        control.setVisible(is_shown)

    def _focus_moved(self, _: QWidget | None, widget: QWidget | None) -> None:
        """The toolbar only moves out of sight, so that Tab still reaches it."""
        if widget and self.toolbar.isAncestorOf(widget):
            self.show_bars()

    def _rest(self) -> None:
        floating = self.toolbar, self.strip, self.frames, self.previous, self.next
        is_used = self.toolbar.isAncestorOf(self.window().focusWidget()) or QApplication.activePopupWidget()
        has_keyboard = self.frames.hasFocus() or self.play_button.hasFocus()
        if is_used or has_keyboard or any(each.underMouse() for each in floating):
            self.idle.start()
        else:
            self._shows_bars = self._shows_arrows = False
            self.lay_out()
