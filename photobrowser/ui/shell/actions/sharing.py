"""Photos going out to other programs and folders."""

from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QDrag, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from photobrowser.ui.grid import dragging
from photobrowser.ui.shell import desktop
from photobrowser.ui.shell.actions.exporting import ExportActions
from photobrowser.ui.shell.actions.open_with import OpenWithActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views import counts
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import bold, fill_pill

DRAGGED_SIDE = 96  # pixels of the picture under the pointer
LABEL_PADDING = QSize(32, 14)


class SharingActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._preview = browser.details.photo.preview
        self._lookups = browser.tasks.queue(TaskKind.INTERACTIVE)
        self.exports = ExportActions(browser)
        self.programs = OpenWithActions(browser)
        for grid in browser.pages.grids:
            grid.dragged.connect(self._drag)

    def close(self) -> None:
        self.exports.close()

    def copy(self) -> None:
        files = self._chosen_files()
        data = desktop.as_mime(files)
        if len(files) == 1 and not self._preview.image.isNull():
            data.setImageData(self._preview.image)  # for programs that take no files
        QApplication.clipboard().setMimeData(data)
        self._browser.status.flash(f"{counts.of_paths([file.name for file in files])} copied")

    def show_in_file_manager(self) -> None:
        file = self._chosen_files()[0]

        def show(exists: bool) -> None:
            if not exists:
                self._browser.say(f"{file} cannot be shown: it is not there now.")
            elif not desktop.show_in_file_manager(file):
                self._browser.say(f"{file} cannot be shown: no file manager answered.")

        self._lookups.latest(file.exists, show)  # a network drive can take long to answer

    def _chosen_files(self) -> list[Path]:
        return [self._browser.library.folder / path for path in self._browser.in_hand]

    def _label(self, text: str) -> QPixmap:
        """What goes with the pointer where there is no one picture to show."""
        font, ratio = bold(self._browser.font()), self._browser.devicePixelRatioF()
        pill = QRect(QPoint(), QFontMetrics(font).size(0, text) + LABEL_PADDING)
        label = QPixmap(pill.size() * ratio)
        label.setDevicePixelRatio(ratio)
        label.fill(Qt.GlobalColor.transparent)
        with QPainter(label) as painter:
            fill_pill(painter, pill, theme.colour("ink"))
            painter.setFont(font)
            painter.setPen(theme.colour("ground"))
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
        return label

    def _drag(self) -> None:
        drag = QDrag(self._browser.pages.grid)
        drag.setMimeData(dragging.with_photos(desktop.as_mime(self._chosen_files()), self._browser.in_hand))
        if self._browser.details.path and not self._preview.image.isNull():
            small = self._preview.image.scaled(DRAGGED_SIDE, DRAGGED_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
            drag.setPixmap(QPixmap.fromImage(small))
        else:
            drag.setPixmap(self._label(counts.of_paths(list(self._browser.in_hand))))
        drag.exec(Qt.DropAction.CopyAction)  # never a move: the photo stays where it is
