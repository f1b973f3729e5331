"""The part of the status line that shows the reading of text, beside a library that is ready for use."""

import time

from PySide6.QtWidgets import QProgressBar, QWidget

from photobrowser.jobs import Pace, Progress
from photobrowser.ui.shell.download_status import BAR_WIDTH
from photobrowser.ui.tasks.text_pass import TextPass
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import row
from photobrowser.ui.widgets.text import tip


class TextStatus(QWidget):
    def __init__(self, text_pass: TextPass) -> None:
        super().__init__()
        self._pass = text_pass
        self._pace = Pace()
        self._shown: tuple[Progress, bool] | None = None
        self.text = Label(role="muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(BAR_WIDTH)
        self.bar.setAccessibleName("Progress of reading text")
        self.pause = button("Pause", self._toggle, "quiet")
        self.setLayout(row(self.bar, self.text, self.pause, spacing=12))
        self.hide()

    def show_count(self, photos: int) -> None:
        """It is of all these photos, so a pass that resumes does not begin again at 0."""
        unread = self._pass.left + self._pass.offline
        total = max(photos, unread)
        count = Progress("Reading text", total - unread, total, work_left=self._pass.work_left)
        is_paused = self._pass.is_paused
        if (count, is_paused) == self._shown:  # the time left would grow with each look at the clock
            return
        self._shown = count, is_paused
        self.bar.setRange(0, max(total, 1))
        self.bar.setValue(count.done)
        self.pause.setText("Resume" if is_paused else "Pause")
        self.pause.setAccessibleName(f"{self.pause.text()} reading text")
        if is_paused:
            self._pace.restart()
            self.text.setText(f"Reading text is paused at {count.done:,} of {total:,}")
        else:
            self.text.setText(self._pace.describe(count, time.monotonic()))
        self.text.setToolTip(tip(f"{self.text.text()}\nWhat has been read can be searched already."))

    def restart_clock(self) -> None:
        """After a wait that says nothing of the pace."""
        self._pace.restart()

    def _toggle(self) -> None:
        if self._pass.is_paused:
            self._pass.resume()
        else:
            self._pass.pause()
