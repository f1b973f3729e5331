"""The sharp pictures of the viewed photo and of its neighbours.

Nothing is queued. Each of two workers asks what is most needed whenever it is free, so a photo that a held
key passes costs nothing. One reads the viewed photo, and keeps it decoded for panning. The other reads ahead.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from photobrowser.library import OpenLibrary, open_photo
from photobrowser.library.open_photo import Size
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.pixels import Pixels
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.viewer import reading
from photobrowser.ui.viewer.framing import Framing
from photobrowser.ui.viewer.reading import Crop, File
from photobrowser.workers import Worker


@dataclass(frozen=True)
class Picture:
    crop: Crop
    image: QImage


@dataclass
class _Reader:
    worker: Worker
    queue: TaskQueue
    file: File | None = None  # the one that it is reading


class Pictures(QObject):
    """It holds one picture of the room's size for each file wanted, and one part of the viewed file."""

    changed = Signal()  # what there is of the viewed file

    def __init__(self, library: OpenLibrary, previews: Previews, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.fitted: dict[File, Picture] = {}
        self.part: Picture | None = None
        self.failures: dict[File, str] = {}  # their causes
        self._library = library
        self._viewed = _Reader(previews.worker, previews.queue)
        self._ahead = _Reader(Worker(), tasks.queue(TaskKind.INTERACTIVE))
        self._wanted: Sequence[File] = ()
        self._room: Size = (1, 1)
        self._framing: Framing | None = None
        self._is_held = False  # the viewed file, in full, by its worker

    def want(self, files: Sequence[File], room: Size) -> None:
        """The viewed file, and then the others from the likeliest to be next."""
        if files[:1] != self._wanted[:1]:
            if self._is_held or not files:
                self._viewed.queue.add(partial(open_photo.forget, self._viewed.worker))
            self._is_held = False
            self.part = None
            self._framing = None
            self.failures = {}  # a drive may be back
        self._wanted = files
        self._room = room
        self.fitted = {file: sharp for file, sharp in self.fitted.items() if file in files}
        self._go_on()

    def want_part(self, framing: Framing) -> None:
        self._framing = framing
        self._go_on()

    def try_again(self) -> None:
        self.failures = {}
        self._go_on()

    def rest(self) -> None:
        """Free all the pictures, here and in the workers."""
        self.want((), self._room)
        self._ahead.queue.add(self._ahead.worker.end)

    def close(self) -> None:
        self._wanted = ()
        self._ahead.worker.close()

    def _go_on(self) -> None:
        if not self._wanted:
            return
        viewed = self._wanted[0]
        if self._viewed.file is None:
            if self._lacks(viewed):
                self._read_fitted(self._viewed, viewed)
            elif (framing := self._framing) and self._lacks_part(viewed, framing):
                read = partial(reading.in_sight, self._library, self._viewed.worker, viewed, framing)
                self._is_held = True
                self._start(self._viewed, viewed, read, self._keep_part)
        # Reading ahead waits for the viewed photo, which then has the drive and the cores to itself.
        is_shown = viewed in self.fitted or viewed in self.failures
        files = self._wanted if is_shown else [viewed]  # the other worker may be busy with an earlier one
        if self._ahead.file is None and (file := next(filter(self._lacks, files), None)):
            self._read_fitted(self._ahead, file)

    def _lacks(self, file: File) -> bool:
        if file in self.failures or file in (self._viewed.file, self._ahead.file):
            return False
        sharp = self.fitted.get(file)
        return sharp is None or not sharp.crop.serves(Framing(sharp.crop.photo, self._room))

    def _lacks_part(self, file: File, framing: Framing) -> bool:
        if file in self.failures or file not in self.fitted or framing.zoom is None:
            return False
        return not any(each and each.crop.serves(framing) for each in (self.fitted[file], self.part))

    def _read_fitted(self, reader: _Reader, file: File) -> None:
        read = partial(reading.fitted, self._library, reader.worker, file, self._room)
        self._start(reader, file, read, self._keep_fitted)

    def _keep_fitted(self, file: File, sharp: Picture) -> None:
        self.fitted[file] = sharp

    def _keep_part(self, file: File, sharp: Picture) -> None:
        if file == self._wanted[0]:
            self.part = sharp

    def _start(
        self,
        reader: _Reader,
        file: File,
        read: Callable[[], tuple[Crop, Pixels]],
        keep: Callable[[File, Picture], None],
    ) -> None:
        def done(found: tuple[Crop, Pixels]) -> None:
            part, pixels = found
            if file in self._wanted:
                keep(file, Picture(part, as_image(pixels)))
            ended()

        def failed(cause: str) -> None:
            self.failures[file] = cause
            ended()

        def ended() -> None:
            reader.file = None
            if file in self._wanted[:1]:
                self.changed.emit()
            self._go_on()

        reader.file = file
        reader.queue.add(read, done, failed)
