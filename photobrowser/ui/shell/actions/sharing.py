"""Photos going out to other programs and folders."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDrag, QPixmap
from PySide6.QtWidgets import QApplication, QFileDialog

from photobrowser.errors import Failure
from photobrowser.jobs import Cancelled, Control, Progress
from photobrowser.phrases import counted
from photobrowser.ui.grid import dragging
from photobrowser.ui.shell import desktop
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.copying import copy_into
from photobrowser.ui.tasks.scheduler import TaskKind

DRAGGED_SIDE = 96  # pixels of the picture under the pointer


class SharingActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._preview = browser.details.photo.preview
        self._say = partial(browser.banners.say, "action")
        self._copies = browser.tasks.queue(TaskKind.BULK)
        self._lookups = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._controls: list[Control] = []
        for grid in browser.pages.grids:
            grid.dragged.connect(self._drag)

    def close(self) -> None:
        for control in self._controls:
            control.cancel()

    def copy(self) -> None:
        files = self._chosen_files()
        data = desktop.as_mime(files)
        if len(files) == 1 and not self._preview.image.isNull():
            data.setImageData(self._preview.image)  # for programs that take no files
        QApplication.clipboard().setMimeData(data)
        self._browser.status.flash(f"{counted(len(files), 'photo')} copied")

    def show_in_file_manager(self) -> None:
        file = self._chosen_files()[0]

        def show(exists: bool) -> None:
            if not exists:
                self._say(f"{file} cannot be shown: it is not there now.")
            elif not desktop.show_in_file_manager(file):
                self._say(f"{file} cannot be shown: no file manager answered.")

        self._lookups.latest(file.exists, show)  # a network drive can take long to answer

    def copy_to_folder(self) -> None:
        """The selected photos, or else all the good matches."""
        files = self._chosen_files() or self._matching_files()
        if not files:
            self._browser.status.flash("There are no matches to copy. Select the photos that you want.")
            return
        photos = counted(len(files), "photo")
        folder = QFileDialog.getExistingDirectory(self._browser, f"Copy {photos} to")
        if not folder:
            return
        control = Control()
        self._controls.append(control)

        def report(progress: Progress) -> None:
            text = f"{progress.stage}: {progress.done:,} of {progress.total:,}"
            self._copies.post(lambda: self._browser.status.flash(text))

        def copy() -> str:
            with suppress(Cancelled):
                return _copied(len(files), folder, copy_into(Path(folder), files, report, control))
            return "Copying was stopped."

        self._say(f"Copying {photos} to {folder}…", {"Stop": control.cancel})
        self._copies.add(copy, self._say, self._say)

    def _chosen_files(self) -> list[Path]:
        shown = self._browser.details.path
        paths = [shown] if shown else self._browser.pages.grid.selection()
        return [self._browser.library.folder / path for path in paths]

    def _matching_files(self) -> list[Path]:
        pages = self._browser.pages
        arrangement = (pages.main if pages.grid is pages.why else pages.grid).arrangement  # it has them all
        paths = arrangement.paths(slice(arrangement.matches)) if arrangement else []
        return [self._browser.library.folder / path for path in paths]

    def _drag(self) -> None:
        drag = QDrag(self._browser.pages.grid)
        drag.setMimeData(dragging.with_photos(desktop.as_mime(self._chosen_files()), self._browser.in_hand))
        if self._browser.details.path and not self._preview.image.isNull():
            small = self._preview.image.scaled(DRAGGED_SIDE, DRAGGED_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
            drag.setPixmap(QPixmap.fromImage(small))
        drag.exec(Qt.DropAction.CopyAction)  # never a move: the photo stays where it is


def _copied(count: int, folder: str, failures: list[Failure]) -> str:
    text = f"{counted(count - len(failures), 'photo')} copied to {folder}."
    if failures:
        text += f" {len(failures):,} could not be, first {failures[0].path}: {failures[0].reason}."
    return text
