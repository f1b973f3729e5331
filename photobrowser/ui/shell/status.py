"""The line at the bottom: progress, pause, what could not be read, and the size of the tiles."""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSlider, QWidget

from photobrowser.jobs import Pace, Progress, Stage
from photobrowser.phrases import counted
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import videos_of
from photobrowser.ui.grid.layout import MAX_TILE_SIDE, MIN_TILE_SIDE
from photobrowser.ui.shell import extra_wording
from photobrowser.ui.shell.download_status import DownloadStatus, of_engine
from photobrowser.ui.shell.overall_progress import Backlog, OverallProgress, backlog_of
from photobrowser.ui.shell.problems_dialog import ProblemsDialog
from photobrowser.ui.shell.text_status import TextStatus
from photobrowser.ui.tasks.indexer import PASSES, Indexer
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views import counts
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import row
from photobrowser.ui.widgets.text import tip

FLASH_TIMEOUT = 6000  # milliseconds for which a passing message stays
QUIET_TIME = 4000  # milliseconds for which a run without photos to analyse goes unmentioned
MIN_COUNTED_SHARE = 0.001  # of the photos; a pass over fewer is not counted within that time
TILE_SIDE_STEP = 30  # pixels
ROOMY_WIDTH = 1100  # pixels


class Status(QWidget):
    def __init__(self, indexer: Indexer, tile_side: int, tasks: TaskGroup) -> None:
        super().__init__()
        self._indexer = indexer
        self._counting = tasks.queue(TaskKind.INTERACTIVE)
        self._counted: Snapshot | None = None
        self._is_backlog_due = False  # that snapshot's has not been asked for
        self._overall = OverallProgress()
        self._is_counted = False  # whether the count is on show
        self._is_lengthy = False  # whether the present run has outlasted its quiet time
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_TIME)
        self._quiet.timeout.connect(self._end_quiet)
        self._pace = Pace()
        self._download_pace = Pace("MB")
        self._result: ViewResult | None = None
        self._has_tiles = True
        self.text = Label(role="muted")
        # It takes the room that is left, so that a message or a download is not cut for it.
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.flashed = Label()
        self.bar = QProgressBar(textVisible=False)
        self.pause = button(
            "Pause", lambda: indexer.restart() if indexer.is_paused else indexer.pause(), "quiet"
        )
        self.download = DownloadStatus(indexer.downloader)
        self.reading = TextStatus(indexer.text)
        self.problems = button("", self._list_problems, "quiet", "warning")
        self.tile_side = QSlider(Qt.Orientation.Horizontal)
        self.tile_side.setRange(MIN_TILE_SIDE, MAX_TILE_SIDE)
        self.tile_side.setSingleStep(TILE_SIDE_STEP)
        self.tile_side.setValue(tile_side)
        self.tile_side.setObjectName("size")
        self.tile_side.setAccessibleName("Thumbnail size")
        self.tile_side.setToolTip("Thumbnail size")
        self._flash = QTimer(self, singleShot=True, interval=FLASH_TIMEOUT)
        self._flash.timeout.connect(self._end_flash)
        for widget in (self.bar, self.tile_side):
            widget.setFixedWidth(110)
        self.bar.setAccessibleName("Progress")
        line = row(
            self.pause,  # first, where the count's changing width does not move it
            self.bar,
            self.text,
            self.flashed,
            self.download,
            self.reading,
            self.problems,
            self.tile_side,
            spacing=12,
            margins=(16, 1, 16, 0),
        )
        line.setStretchFactor(self.text, 1)
        self.setLayout(line)
        self.setObjectName("status")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedHeight(theme.scaled(34))
        self.problems.hide()
        indexer.progressed.connect(self._show_state)
        indexer.stopped.connect(self._stopped)
        indexer.downloader.changed.connect(self._show_state)
        indexer.text.changed.connect(self._show_state)

    def flash(self, text: str) -> None:
        self.flashed.setText(text)
        self._flash.start()
        self._fit()

    def set_has_tiles(self, has_tiles: bool) -> None:
        """Whether the grid is on show, which is all that the size of the tiles changes."""
        self._has_tiles = has_tiles
        self._fit()

    def show_result(self, result: ViewResult) -> None:
        if result.library.snapshot is not self._counted:
            self._counted = result.library.snapshot
            self._is_backlog_due = True
        self._result = result
        state = result.state
        parts = []
        if state.failures:
            parts.append(f"{counted(len(state.failures), 'file')} could not be read")
        if state.warnings:
            parts.append(counted(len(state.warnings), "warning"))
        self.problems.setAccessibleName(", ".join(parts))
        self.problems.setToolTip(self.problems.accessibleName())
        self.problems.setVisible(bool(parts))
        self._show_state()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._indexer.text.left:
            self._show_state()
        else:
            self._fit()

    @property
    def _is_narrow(self) -> bool:
        return self.width() < theme.scaled(ROOMY_WIDTH)

    def _end_flash(self) -> None:
        self.flashed.clear()
        self._fit()

    def _ask_for_backlog(self, progress: Progress | None) -> None:
        """Counting goes through the whole index, which a few new photos in a large one are not worth."""
        if self._counted is None or not self._is_backlog_due:
            return
        is_worth_it = self._is_counted or self._overall.left > 0
        if progress and progress.stage in PASSES:
            is_worth_it |= self._is_lengthy or progress.total >= MIN_COUNTED_SHARE * len(self._counted)
        if is_worth_it:
            self._is_backlog_due = False
            self._counting.latest(partial(backlog_of, self._counted), self._count)

    def _count(self, backlog: Backlog) -> None:
        if not (self._overall.left or self._is_counted):
            self._overall = OverallProgress()  # all was done, so this is new work
        self._overall = self._overall.after(backlog)
        self._show_state()

    def _stopped(self) -> None:
        if self._indexer.is_paused:
            self._show_state()
        else:  # the next run may follow without a gap
            QTimer.singleShot(0, self, self._show_state)

    def _end_quiet(self) -> None:
        self._is_lengthy = True
        self._show_state()

    def _show_state(self) -> None:
        progress = self._indexer.progress
        is_paused = self._indexer.is_paused
        self._follow(progress)
        self._ask_for_backlog(progress)
        is_busy = self._is_counted or self._is_lengthy or self._indexer.downloader.progress is not None
        self.pause.setVisible(is_busy or is_paused)
        self.pause.setText("Resume" if is_paused else "Pause")
        self.pause.setAccessibleName(f"{self.pause.text()} indexing")
        self.bar.setVisible(self._is_counted)
        self.bar.setRange(0, max(self._overall.total, 1))
        self.bar.setValue(int(self._overall.done))
        self.text.setText(self._count_text(progress) if self._is_counted else self._text_at_rest())
        self.text.setToolTip(tip("\n".join([self.text.text(), progress.stage if progress else ""]).strip()))
        self.reading.pause.setHidden(is_busy)  # the other one pauses both
        if self._is_counted or is_paused:
            self.reading.restart_clock()
        if self._counted is not None and self._indexer.text.left:
            self.reading.show_count(extra_wording.count_photos(self._counted))
        self._fit()

    def _fit(self) -> None:
        """Where room is short, progress takes that of what can be had in other ways."""
        is_narrow = self._is_narrow
        is_downloading = self._indexer.downloader.progress is not None
        is_taken = is_narrow and (is_downloading or bool(self.flashed.text()))
        has_room = not (self._is_counted or self._indexer.is_paused or is_taken)
        is_reading = has_room and self._counted is not None and self._indexer.text.left > 0
        self.reading.setVisible(is_reading)
        self.reading.bar.setHidden(is_narrow)
        is_crowded = is_downloading or (is_narrow and (is_reading or self._is_counted))
        self.problems.setText("" if is_crowded else self.problems.accessibleName())
        self.tile_side.setVisible(self._has_tiles and not is_downloading)

    def _follow(self, progress: Progress | None) -> None:
        if progress is None:
            self._quiet.stop()
            self._pace.restart()
            self._download_pace.restart()
            self._is_lengthy = False
            self._is_counted = self._is_counted and self._indexer.is_paused and self._overall.left > 0
            return
        if progress.stage == Stage.DOWNLOADING or not (self._counted and len(self._counted)):
            self._is_lengthy = self._counted is not None  # the user waits for the first photos
        if not self._is_lengthy and not self._quiet.isActive():
            self._quiet.start()
        if self._overall.left and progress.stage in PASSES:
            self._is_counted = True
        elif self._is_counted and not self._overall.left:  # a full count says nothing of the stages after it
            self._is_counted = False
            self._is_lengthy = True

    def _count_text(self, progress: Progress | None) -> str:
        has_videos = self._counted is not None and videos_of(self._counted).is_video.any()
        stage = f"{Stage.ANALYSING} and videos" if has_videos else Stage.ANALYSING
        count = Progress(stage, int(self._overall.done), self._overall.total)
        if progress is None:
            return f"Indexing is paused at {count.done:,} of {self._all_counted()}"
        text = self._pace.describe(count, time.monotonic())
        return text if progress.stage in PASSES else f"{text} · {self._activity(progress)}"  # why it stands

    def _all_counted(self) -> str:
        if self._counted is not None and len(self._counted) == self._overall.total:
            return counts.total_of_rows(self._counted)
        return counted(self._overall.total, "photo")

    def _text_at_rest(self) -> str:
        parts = []
        if self._indexer.is_paused:
            parts.append("Indexing is paused")
        if self._indexer.is_offline:
            parts.append("Offline")
        elif offline := self._indexer.offline_folders:
            parts.append(f"Offline: {', '.join(each.name for each in offline)}")
        activity = self._indexer.progress if self._is_lengthy else None
        if self._result:
            snapshot = self._result.library.snapshot
            parts.append(counts.of_rows(snapshot))
            if not (activity or (self._is_narrow and self._indexer.text.left)):
                parts.append(f"{np.count_nonzero(snapshot.catalogue.is_captioned):,} with a caption")
                parts.append(f"{self._result.state.engine} engine")
        if activity:
            parts.append(self._activity(activity))
        return " · ".join(parts)

    def _list_problems(self) -> None:
        assert self._result
        ProblemsDialog(self._result.state, self).open()

    def _activity(self, progress: Progress) -> str:
        """Without the stage's own count, which would start again with the next. A download's is of MB."""
        worded = of_engine("search", progress)  # a run prepares whichever it needs
        if progress.stage == Stage.DOWNLOADING:
            return self._download_pace.describe(worded, time.monotonic())
        self._download_pace.restart()
        return f"{worded.stage}…"
