"""What the window shows while a library of an earlier format is upgraded."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from photobrowser.jobs import Cancelled, Control, Pace, Progress, Stage
from photobrowser.library import OpenLibrary
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row

_ABOUT = (
    "This library was made by an earlier version. It is upgraded once, and no photo is analysed again. "
    "If you close the window, it starts again next time."
)


class Upgrade(QWidget):
    finished = Signal(object)  # the library
    failed = Signal(str)

    def __init__(self, directory: Path, prepare: Callable[[OpenLibrary], None], queue: TaskQueue) -> None:
        super().__init__()
        self._directory = directory
        self._prepare = prepare
        self._queue = queue
        self._control = Control()
        self._pace = Pace()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._progress = Label(role="muted", wraps=True)
        self.message = Label(role="strong", wraps=True)
        title = Label("Getting your library ready", "title")
        about = Label(_ABOUT, wraps=True)
        for label in (title, about, self._progress, self.message):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = holding(column(title, about, self._bar, self._progress, self.message, spacing=16))
        middle.setFixedWidth(460)
        self.setLayout(column(None, row(None, middle, None), None))
        self._show_progress(Progress(Stage.UPGRADING))

    def start(self) -> None:
        directory = self._directory
        prepare = self._prepare
        control = self._control
        queue = self._queue

        def report(progress: Progress) -> None:
            control.check()  # each step is one transaction, so one that is stopped has not happened
            queue.post(lambda: self._show_progress(progress))

        def upgrade() -> OpenLibrary | None:
            try:
                library = OpenLibrary(directory, report, control)
            except Cancelled:
                return None
            prepare(library)
            return library

        queue.latest(upgrade, self.finished.emit, self.failed.emit)

    def stop(self) -> None:
        """Without waiting. Nothing is signalled after this."""
        self._queue.close()
        self._control.cancel()

    def _show_progress(self, progress: Progress) -> None:
        self._bar.setRange(0, progress.total)
        self._bar.setValue(progress.done)
        self._progress.setText(self._pace.describe(progress, time.monotonic()))
