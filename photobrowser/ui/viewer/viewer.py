"""The viewer's page: showing the photo at a cursor, and the keys that step, pan and start the slideshow."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QImage, QKeyEvent, QMouseEvent

from photobrowser.library import OpenLibrary
from photobrowser.library.open_photo import Size
from photobrowser.photos.names import is_video_name
from photobrowser.search.videos import Frame
from photobrowser.ui.details.marks import MarksInHand
from photobrowser.ui.tasks.previews import Previews, picture_id
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.viewer.cursor import Cursor
from photobrowser.ui.viewer.panel import ViewerPanel
from photobrowser.ui.viewer.pictures import Pictures
from photobrowser.ui.viewer.reading import File
from photobrowser.ui.widgets.popups import pop_up_menu
from photobrowser.ui.widgets.text import readable

SLIDE_INTERVAL = 4000  # milliseconds
KEY_PAN = 120  # pixels
NEIGHBOURS = (1, -1, 2)  # that are read ahead, in the direction of the last step
MAX_STACKED_FILES = 50  # in a menu

Key = Qt.Key
_PANS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (1, 0),
    Key.Key_Right: (-1, 0),
    Key.Key_Up: (0, 1),
    Key.Key_Down: (0, -1),
}
_RETURNS = Key.Key_Return, Key.Key_Enter
_STEPS: dict[int, int] = {Key.Key_Left: -1, Key.Key_PageUp: -1, Key.Key_Right: 1, Key.Key_PageDown: 1}


class Viewer(ViewerPanel):
    moved = Signal()  # by the user or the slideshow, to another file
    tick_wanted = Signal(str)
    full_screen_wanted = Signal(bool)
    menu_requested = Signal(QPoint)
    closed = Signal()

    def __init__(
        self,
        library: OpenLibrary,
        tasks: TaskGroup,
        previews: Previews,
        thumbnails: Thumbnails,
        marks: MarksInHand,
        at: Cursor,
    ) -> None:
        super().__init__(thumbnails, marks)
        self.at = at
        self.pictures = Pictures(library, previews, tasks, self)
        self.slideshow = QTimer(self, interval=SLIDE_INTERVAL)
        self.offline_folders: list[Path] = []
        self._library = library
        self._previews = previews
        self._file: File | None = None  # the one on the stage
        self._direction = 1
        self.pictures.changed.connect(self._show_picture)
        self.stage.reframed.connect(lambda: self.pictures.want_part(self.stage.framing))
        self.resized.connect(self._want_pictures)
        self.previous.clicked.connect(lambda: self.step(-1))
        self.next.clicked.connect(lambda: self.step(1))
        self.strip.chosen.connect(self.go)
        self.strip.chosen.connect(lambda _: self.setFocus())
        self.frames.valueChanged.connect(self._show_frame)
        self.strip.tick_wanted.connect(self.tick_wanted)
        toolbar = self.toolbar
        toolbar.back.clicked.connect(self.close)
        toolbar.stack.clicked.connect(self._offer_files)
        toolbar.tick.clicked.connect(lambda: self.tick_wanted.emit(self.at.path))
        toolbar.slideshow.clicked.connect(lambda: self.set_slideshow(not self.slideshow.isActive()))
        toolbar.full_screen.clicked.connect(lambda: self.full_screen_wanted.emit(not self.is_full_screen))

    @property
    def is_sharp(self) -> bool:
        """Whether the stage has all the pixels that are of use at its zoom."""
        at_hand = self.pictures.fitted.get(self._file) if self._file else None, self.pictures.part
        return any(each and each.crop.serves(self.stage.framing) for each in at_hand)

    def show_cursor(self) -> None:
        """After it has moved, or its sequence has changed."""
        at = self.at
        before = self._file
        self.show_video_controls(at.sequence, at.path)
        self._file = self._file_at(at.path, self.frames.other_than_poster)
        self.strip.show_sequence(at.sequence, at.position)
        self.toolbar.show_photo(
            at.path, at.position, len(at.sequence), at.sequence.catalogue.stack_of(at.path)
        )
        kind = "Video" if is_video_name(at.path) else "Photo"
        self.stage.setAccessibleName(readable(f"{kind} {at.position + 1} of {len(at.sequence)}: {at.path}"))
        self._want_pictures()
        self._show_picture(is_new=before is None or before.path != at.path)

    def go(self, position: int) -> None:
        if position != self.at.position:
            self._direction = -1 if position in (self.at.position - 1, len(self.at.sequence) - 1) else 1
            self.at.go(position)
            self._move()

    def step(self, by: int) -> None:
        self.go(min(max(self.at.position + by, 0), len(self.at.sequence) - 1))

    def show_file(self, path: str) -> None:
        """Another of the viewed stack."""
        self.at.path = path
        self._move()

    def set_slideshow(self, is_on: bool) -> None:
        if is_on:
            self.slideshow.start()
        else:
            self.slideshow.stop()
        self.toolbar.show_slideshow(is_on)
        self.show_bars()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            event.ignore()
        elif key in _PANS and self.stage.framing.can_pan:
            self.stage.pan(QPointF(*_PANS[key]) * KEY_PAN)
        elif key in _STEPS:
            # On a busy machine a held key's repeats pile up, and would go on after it is let go.
            if self.stage.is_seen or not event.isAutoRepeat():
                self.step(_STEPS[key])
        elif key in (Key.Key_Home, Key.Key_End):
            self.go(0 if key == Key.Key_Home else len(self.at.sequence) - 1)
        elif key in (Key.Key_Up, Key.Key_Down):
            files = self.at.sequence.catalogue.stack_of(self.at.path)
            self.show_file(
                files[(files.index(self.at.path) + (1 if key == Key.Key_Down else -1)) % len(files)]
            )
        elif not event.isAutoRepeat():
            self._press_once(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.close()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.set_slideshow(False)  # or the menu would act on a later photo
        self.menu_requested.emit(event.globalPos())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.set_slideshow(False)
        self._file = None
        self.pictures.rest()
        self.stage.show_picture(QImage(), (1, 1), None, is_new=True)
        self.strip.sequence = None
        self.closed.emit()

    def _press_once(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Key.Key_Space:
            self.tick_wanted.emit(self.at.path)
        elif key == Key.Key_S:
            self.set_slideshow(not self.slideshow.isActive())
        elif key == Key.Key_Escape and self.is_full_screen:
            self.set_slideshow(False)
            self.full_screen_wanted.emit(False)
        elif key in _RETURNS and self.offers_to_play:
            self.play_wanted.emit()
        elif key == Key.Key_Escape or (key in _RETURNS and self.hasFocus()):
            self.close()
        else:
            event.ignore()

    def _move(self) -> None:
        if self.slideshow.isActive():
            self.slideshow.start()
        self.show_cursor()
        self.moved.emit()

    def _show_frame(self) -> None:
        """Another of the viewed video, at the same zoom."""
        self.set_slideshow(False)
        self._file = self._file_at(self.at.path, self.frames.other_than_poster)
        self._want_pictures()
        self._show_picture(is_other_frame=True)

    def _file_at(self, path: str, frame: Frame | None) -> File:
        """A file that has just left the library keeps the picture that it has."""
        if self._file and self._file.path == path and path not in self.at.sequence.catalogue.rows:
            return self._file
        return File(
            path, picture_id(self.at.sequence.catalogue, path, frame), frame.second if frame else None
        )

    def _want_pictures(self) -> None:
        if self._file is None:
            return
        sequence = self.at.sequence
        positions = [(self.at.position + self._direction * by) % len(sequence) for by in NEIGHBOURS]
        files = [self._file, *(self._file_at(self.at.path, each) for each in self.frames.neighbours())]
        files += [self._file_at(path, sequence.frame(path)) for path in map(sequence.path, positions)]
        self.pictures.want(list(dict.fromkeys(files)), self.room)

    def _show_picture(self, *, is_new: bool = False, is_other_frame: bool = False) -> None:
        if self._file is None:
            return
        if sharp := self.pictures.fitted.get(self._file):
            self.stage.show_picture(sharp.image, sharp.crop.photo, self.pictures.part, is_new=is_new)
        elif is_new or is_other_frame or self.stage.image.isNull():
            self.stage.show_picture(*self._stand_in(self._file.path), None, is_new=is_new)
        self.note.say(self._note_on(self._file))
        self.lay_out()

    def _note_on(self, file: File) -> str:
        name = file.path.rpartition("/")[2]
        if (cause := self.pictures.failures.get(file)) is None:
            return (
                "" if file.path in self.at.sequence.catalogue.rows else f"{name} is not in the library now."
            )
        if any((self._library.folder / file.path).is_relative_to(each) for each in self.offline_folders):
            cause = "its folder is offline"
        if file in self.pictures.fitted or self.stage.image.isNull():
            return f"{name} cannot be read: {cause}."
        return f"Only the thumbnail of {name} can be shown: {cause}."

    def _stand_in(self, path: str) -> tuple[QImage, Size]:
        thumbnail = self._previews.stand_in(self.at.sequence.catalogue, path, self.frames.other_than_poster)
        photo = self._library.photo(path)
        if photo and photo.width and photo.height:
            return thumbnail, (photo.width, photo.height)
        return thumbnail, (max(thumbnail.width(), 1), max(thumbnail.height(), 1))

    def _offer_files(self) -> None:
        files = self.at.sequence.catalogue.stack_of(self.at.path)[:MAX_STACKED_FILES]
        choices = [(file, partial(self.show_file, file)) for file in files]
        self.set_slideshow(False)
        pop_up_menu(self, self.toolbar.stack.mapToGlobal(self.toolbar.stack.rect().bottomLeft()), choices)
