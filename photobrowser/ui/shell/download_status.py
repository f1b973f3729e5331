"""The part of the status line that shows a later engine's download, beside the progress of indexing."""

import time
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from photobrowser.jobs import Pace, Progress, Stage
from photobrowser.ui.tasks.downloader import Downloader
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import row

BAR_WIDTH = 70  # pixels


class DownloadStatus(QWidget):
    cancelled = Signal()

    def __init__(self, downloader: Downloader) -> None:
        super().__init__()
        self._downloader = downloader
        self._pace = Pace("MB")
        self.text = Label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(BAR_WIDTH)
        self._bar.setAccessibleName("Progress of the download")
        cancel = button("Cancel", self.cancelled.emit, "quiet", name="Cancel the download")
        self.setLayout(row(self._bar, self.text, cancel, spacing=12))
        self.hide()
        downloader.changed.connect(self._show_state)

    def _show_state(self) -> None:
        engine = self._downloader.engine
        progress = self._downloader.progress
        self.setVisible(progress is not None)
        if engine is None or progress is None:
            self._pace.restart()
            return
        self._bar.setVisible(progress.total > 0)
        self._bar.setRange(0, max(progress.total, 1))
        self._bar.setValue(progress.done)
        self.text.setText(self._pace.describe(of_engine(engine.name, progress), time.monotonic()))


def of_engine(name: str, progress: Progress) -> Progress:
    """The stages speak of networks, which the window calls by their engine."""
    if progress.stage == Stage.DOWNLOADING:
        return replace(progress, stage=f"Downloading the {name} engine")
    if progress.stage == Stage.PREPARING:
        return replace(progress, stage=f"Preparing the {name} engine")
    return progress
