"""Looking at the chosen photo, captioning it, and finding others like a picture."""

import itertools
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.shell import desktop
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.images import as_pixels
from photobrowser.ui.tasks.pixels import save_png
from photobrowser.ui.views.view import View
from photobrowser.ui.views.viewer import Viewer


class PhotoActions:
    def __init__(self, browser: Browser) -> None:
        self.viewer: Viewer | None = None
        self._browser = browser
        self._pages = browser.pages
        self._pasted = TemporaryDirectory(prefix="photobrowser-", ignore_cleanup_errors=True)
        self._paste_numbers = itertools.count(1)
        for grid in self._pages.grids:
            grid.opened.connect(self.open_viewer)
        browser.details.photo.preview.clicked.connect(self.open_viewer)
        browser.search.box.picture_pasted.connect(self.paste)

    def close(self) -> None:
        if self.viewer:
            self.viewer.close()
        self._pasted.cleanup()

    def open_viewer(self, *, as_slideshow: bool = False) -> None:
        browser = self._browser
        arrangement = self._pages.grid.arrangement
        if arrangement is None or self.viewer:
            return
        catalogue = arrangement.catalogue
        path = browser.details.path or self._pages.grid.current
        if path in catalogue.rows and arrangement.position_of(path) is None:
            arrangement = Arrangement(catalogue, np.array([catalogue.rows[path]]))
        if not len(arrangement.rows):
            return
        position = arrangement.position_of(path) or 0
        self.viewer = Viewer(browser.library, browser.previews, arrangement, position, browser)
        self.viewer.closed.connect(self._viewer_closed)
        self.viewer.showFullScreen()
        self.viewer.activateWindow()
        self.viewer.setFocus()
        if as_slideshow:
            self.viewer.toggle_slideshow()

    def find_similar(self) -> None:
        self._browser.navigator.go(View(like=self._browser.details.path))

    def choose_file_to_find_like(self) -> None:
        if name := QFileDialog.getOpenFileName(self._browser, "Find photos like this picture")[0]:
            self.find_like_file(Path(name))

    def paste(self) -> None:
        self.find_like(QApplication.clipboard().mimeData())

    def find_like(self, data: QMimeData) -> None:
        """A picture that was dropped or pasted."""
        if files := desktop.files_in(data):
            self.find_like_file(files[0])
        elif data.hasImage() and not (image := QImage(data.imageData())).isNull():
            self._find_like_image(image)

    def find_like_file(self, file: Path) -> None:
        self._browser.status.flash("Looking at the picture…")
        self._browser.navigator.go_like(lambda: file)

    def edit_caption(self) -> None:
        details = self._browser.details
        self._browser.panels.show_details()
        box = details.editor if details.path else details.several.addition
        box.setFocus()

    def next_uncaptioned(self) -> None:
        browser = self._browser
        grid = self._pages.grid
        browser.details.editor.commit()
        if (arrangement := grid.arrangement) is None:
            return
        current = arrangement.position_of(grid.current)
        uncaptioned = np.flatnonzero(~arrangement.catalogue.is_captioned[arrangement.rows])
        passed = 0 if current is None else np.searchsorted(uncaptioned, current, "right")
        unsaved = {each.target.path for each in browser.captioning.unsaved}
        for position in np.roll(uncaptioned, -passed).tolist():
            if position != current and arrangement.path(position) not in unsaved:
                grid.choose(position)
                self.edit_caption()
                return
        browser.status.flash("No other photo here lacks a caption")

    def _find_like_image(self, image: QImage) -> None:
        file = Path(self._pasted.name, f"pasted picture {next(self._paste_numbers)}.png")
        pixels = as_pixels(image)

        def written() -> Path:
            save_png(pixels, str(file))
            return file

        self._browser.status.flash("Looking at the picture…")
        self._browser.navigator.go_like(written)

    def _viewer_closed(self, path: str) -> None:
        self.viewer = None
        self._browser.select(path)
        self._browser.activateWindow()
        self._pages.focus()
