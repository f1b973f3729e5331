"""The line at the bottom: progress, pause, what could not be read, and the size of the tiles."""

import time
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QProgressBar, QSlider, QWidget

from photobrowser.errors import Failure
from photobrowser.jobs import Pace, Progress
from photobrowser.phrases import counted
from photobrowser.ui.tasks.indexer import Indexer
from photobrowser.ui.views.overview import Overview
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row
from photobrowser.ui.widgets.text import readable

SMALLEST_TILE = 90
LARGEST_TILE = 330


class Status(QWidget):
    def __init__(self, indexer: Indexer, tile_side: int) -> None:
        super().__init__()
        self._indexer = indexer
        self._pace = Pace()
        self._overview: Overview | None = None
        self.text = Label(role="muted")
        self.flashed = Label()
        self._bar = QProgressBar(textVisible=False)
        self.pause = button(
            "Pause", lambda: indexer.restart() if indexer.is_paused else indexer.pause(), "quiet"
        )
        self.problems = button("", self._list_problems, "quiet", "warning")
        self.tile_side = QSlider(Qt.Orientation.Horizontal)
        self.tile_side.setRange(SMALLEST_TILE, LARGEST_TILE)
        self.tile_side.setSingleStep(30)
        self.tile_side.setValue(tile_side)
        self.tile_side.setObjectName("size")
        self.tile_side.setAccessibleName("Thumbnail size")
        self.tile_side.setToolTip("Thumbnail size")
        self._flash = QTimer(self, singleShot=True, interval=6000)
        self._flash.timeout.connect(self.flashed.clear)
        for widget in (self._bar, self.tile_side):
            widget.setFixedWidth(110)
        self._bar.setAccessibleName("Progress")
        self.setLayout(
            row(
                self._bar,
                self.text,
                self.pause,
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

    def flash(self, text: str) -> None:
        self.flashed.setText(text)
        self._flash.start()

    def show_overview(self, overview: Overview) -> None:
        self._overview = overview
        failed = len(overview.failures)
        warned = len(overview.warnings)
        parts = [f"{counted(failed, 'file')} could not be read"] * bool(failed) + [
            counted(warned, "warning")
        ] * bool(warned)
        self.problems.setText(", ".join(parts))
        self.problems.setAccessibleName(self.problems.text())
        self.problems.setVisible(bool(parts))
        self._show_state()

    def _show_state(self) -> None:
        progress = self._indexer.progress or Progress("")
        is_paused = self._indexer.is_paused
        self._bar.setVisible(bool(progress.total))
        self._bar.setRange(0, max(progress.total, 1))
        self._bar.setValue(progress.done)
        self.pause.setVisible(bool(progress.stage) or is_paused)
        self.pause.setText("Resume" if is_paused else "Pause")
        self.pause.setAccessibleName(f"{self.pause.text()} indexing")
        if progress.stage:
            return self.text.setText(self._pace.describe(progress, time.monotonic()))
        self._pace.restart()
        parts = ["Indexing is paused"] * is_paused + ["Offline"] * self._indexer.is_offline
        if self._overview:
            snapshot = self._overview.snapshot
            captioned = int(snapshot.catalogue.is_captioned.sum())
            parts += [
                counted(len(snapshot), "photo"),
                f"{captioned:,} with a caption",
                f"{snapshot.engine} engine",
            ]
        return self.text.setText(" · ".join(parts))

    def _list_problems(self) -> None:
        assert self._overview
        sections = {"Could not be read": self._overview.failures, "Warnings": self._overview.warnings}
        text = QPlainTextEdit(
            "\n\n".join(_listed(title, found) for title, found in sections.items() if found), readOnly=True
        )
        text.setAccessibleName("Problems")
        dialog = QDialog(self)
        dialog.setWindowTitle("Problems")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(dialog.reject)
        note = Label("Each is tried again at every scan. Everything else is indexed.", "muted", wraps=True)
        dialog.setLayout(column(note, text, buttons, margins=(16,) * 4))
        dialog.resize(640, 400)
        dialog.open()


def _listed(title: str, found: Sequence[Failure]) -> str:
    return readable("\n".join([title, *(f"  • {each.path}: {each.reason}" for each in found)]))
