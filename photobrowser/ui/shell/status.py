"""The line at the bottom: progress, pause, what could not be read, and the size of the tiles."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QSlider, QWidget

from photobrowser.jobs import Pace
from photobrowser.networks import engines
from photobrowser.phrases import counted
from photobrowser.ui.grid.layout import MAX_TILE_SIDE, MIN_TILE_SIDE
from photobrowser.ui.shell.download_status import DownloadStatus
from photobrowser.ui.shell.problems_dialog import ProblemsDialog
from photobrowser.ui.tasks.indexer import Indexer
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import row

FLASH_TIMEOUT = 6000  # milliseconds for which a passing message stays
TILE_SIDE_STEP = 30  # pixels


class Status(QWidget):
    def __init__(self, indexer: Indexer, tile_side: int) -> None:
        super().__init__()
        self._indexer = indexer
        self._pace = Pace()
        self._result: ViewResult | None = None
        self.text = Label(role="muted")
        self.flashed = Label()
        self._bar = QProgressBar(textVisible=False)
        self.pause = button(
            "Pause", lambda: indexer.restart() if indexer.is_paused else indexer.pause(), "quiet"
        )
        self.download = DownloadStatus(indexer.downloader)
        self.problems = button("", self._list_problems, "quiet", "warning")
        self.tile_side = QSlider(Qt.Orientation.Horizontal)
        self.tile_side.setRange(MIN_TILE_SIDE, MAX_TILE_SIDE)
        self.tile_side.setSingleStep(TILE_SIDE_STEP)
        self.tile_side.setValue(tile_side)
        self.tile_side.setObjectName("size")
        self.tile_side.setAccessibleName("Thumbnail size")
        self.tile_side.setToolTip("Thumbnail size")
        self._flash = QTimer(self, singleShot=True, interval=FLASH_TIMEOUT)
        self._flash.timeout.connect(self.flashed.clear)
        for widget in (self._bar, self.tile_side):
            widget.setFixedWidth(110)
        self._bar.setAccessibleName("Progress")
        self.setLayout(
            row(
                self._bar,
                self.text,
                self.pause,
                self.download,
                None,
                self.flashed,
                self.problems,
                self.tile_side,
                spacing=12,
                margins=(16, 1, 16, 0),
            )
        )
        self.setObjectName("status")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedHeight(34)
        self.problems.hide()
        indexer.progressed.connect(self._show_state)
        indexer.stopped.connect(self._show_state)
        indexer.downloader.changed.connect(self._show_state)

    def flash(self, text: str) -> None:
        self.flashed.setText(text)
        self._flash.start()

    def show_result(self, result: ViewResult) -> None:
        self._result = result
        state = result.state
        parts = []
        if state.failures:
            parts.append(f"{counted(len(state.failures), 'file')} could not be read")
        if state.warnings:
            parts.append(counted(len(state.warnings), "warning"))
        self.problems.setText(", ".join(parts))
        self.problems.setAccessibleName(self.problems.text())
        self.problems.setVisible(bool(parts))
        self._show_state()

    def _show_state(self) -> None:
        progress = self._indexer.progress
        is_paused = self._indexer.is_paused
        self.pause.setVisible(bool(progress or self._indexer.downloader.progress or is_paused))
        self.pause.setText("Resume" if is_paused else "Pause")
        self.pause.setAccessibleName(f"{self.pause.text()} indexing")
        self._bar.setVisible(progress is not None and progress.total > 0)
        if progress:
            self._bar.setRange(0, max(progress.total, 1))
            self._bar.setValue(progress.done)
            self.text.setText(self._pace.describe(progress, time.monotonic()))
        else:
            self._pace.restart()
            self.text.setText(self._text_at_rest())

    def _text_at_rest(self) -> str:
        parts = []
        if self._indexer.is_paused:
            parts.append("Indexing is paused")
        if self._indexer.is_offline:
            parts.append("Offline")
        if self._result:
            snapshot = self._result.library.snapshot
            parts.append(counted(len(snapshot), "photo"))
            parts.append(f"{int(snapshot.catalogue.is_captioned.sum()):,} with a caption")
            parts.append(f"{engines.best_ready(engines.named(snapshot.engine)).name} engine")
        return " · ".join(parts)

    def _list_problems(self) -> None:
        assert self._result
        ProblemsDialog(self._result.state, self).open()
