"""Looking at the chosen photo, captioning it, and finding others like a picture."""

import itertools
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from photobrowser.photos.names import is_video_name
from photobrowser.ui.shell import desktop
from photobrowser.ui.shell.actions.playing import Player, video_in_hand
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.viewing import Viewing
from photobrowser.ui.tasks.images import as_pixels
from photobrowser.ui.tasks.pixels import save_png
from photobrowser.ui.viewer.sequence import PhotoSequence
from photobrowser.ui.views.view import View

if TYPE_CHECKING:
    from photobrowser.ui.viewer.viewer import Viewer


class PhotoActions:
    def __init__(self, browser: Browser) -> None:
        self.viewing = Viewing(browser)
        self._browser = browser
        self._pages = browser.pages
        self._player = Player(browser)
        self._pasted = TemporaryDirectory(prefix="photobrowser-", ignore_cleanup_errors=True)
        self._paste_numbers = itertools.count(1)
        for grid in self._pages.grids:
            grid.opened.connect(self.open_viewer)
        browser.details.photo.preview.clicked.connect(lambda: self.viewing.open(browser.details.path))
        self.viewing.play_wanted.connect(self.play)
        browser.search.box.picture_pasted.connect(self.paste)

    @property
    def viewer(self) -> "Viewer | None":
        """While it is open."""
        return self.viewing.viewer

    def close(self) -> None:
        self._pasted.cleanup()

    def open_viewer(self) -> None:
        """At the photo where the keyboard is, or at the file of its stack that the details panel shows."""
        browser = self._browser
        if self.viewer or browser.result is None:
            return
        rows = browser.result.snapshot.catalogue.rows
        shown = browser.details.path
        current = self._pages.grid.current
        is_elsewhere = self._pages.ticks.is_ticking and rows.get(shown or "") != rows.get(current or "")
        self.viewing.open((current or shown) if is_elsewhere else (shown or current))

    def view_files(self, paths: Sequence[str], start: int = 0) -> None:
        """Exactly these files of the library, beginning with the one at this position."""
        if paths:
            self.viewing.open(paths[start], list(paths))

    def toggle_viewer(self) -> None:
        if self.viewer:
            self.viewer.close()
        else:
            self.open_viewer()

    def toggle_full_screen(self) -> None:
        self.open_viewer()
        if self.viewer:
            self.viewing.set_full_screen(not self.viewer.is_full_screen)

    def start_slideshow(self) -> None:
        self.open_viewer()
        if self.viewer:
            self.viewing.set_full_screen(True)
            self.viewer.set_slideshow(True)

    def play(self) -> None:
        if self.viewer:
            self.viewer.set_slideshow(False)
        if path := video_in_hand(self._browser):
            moment = self._browser.details.photo.moment
            self._player.play(path, moment.second if moment else 0)

    def find_similar(self) -> None:
        self._browser.navigator.go(View(like=self._browser.details.path))

    def choose_file_to_find_like(self) -> None:
        if name := QFileDialog.getOpenFileName(self._browser, "Find photos like this picture or video")[0]:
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
        self._browser.status.flash(f"Looking at the {'video' if is_video_name(file.name) else 'picture'}…")
        self._browser.navigator.go_like(lambda: file)

    def edit_caption(self) -> None:
        """With one photo ticked and the keyboard on another, it is the latter's, in the viewer."""
        grid = self._pages.grid
        has_one_tick = grid.ticks.is_ticking and len(grid.selected) == 1
        if has_one_tick and not self.viewer and grid.current and grid.current not in grid.selected:
            self.viewing.open(grid.current)
        if self.viewer:
            self.viewing.edit_caption()
            return
        details = self._browser.details
        self._browser.panels.show_details()
        box = details.editor if details.path else details.several.addition
        box.setFocus()

    def next_uncaptioned(self) -> None:
        browser = self._browser
        browser.details.editor.commit()
        grid = self._pages.grid
        unsaved = {each.target.path for each in browser.saver.unsaved}
        if viewer := self.viewer:
            sequence = viewer.at.sequence
            position = _next_uncaptioned(sequence, viewer.at.position, unsaved)
        elif grid.arrangement:
            sequence = PhotoSequence(grid.arrangement.catalogue, grid.arrangement.rows)
            position = _next_uncaptioned(sequence, grid.arrangement.position_of(grid.current), unsaved)
        else:
            return
        if position is None:
            browser.status.flash("No other photo here lacks a caption")
            return
        if viewer:
            viewer.go(position)
        elif self._pages.ticks.is_ticking:  # selecting it would throw the ticks away
            self.viewing.open(sequence.path(position))
        else:
            grid.choose(position)
        self.edit_caption()

    def _find_like_image(self, image: QImage) -> None:
        file = Path(self._pasted.name, f"pasted picture {next(self._paste_numbers)}.png")
        pixels = as_pixels(image)

        def written() -> Path:
            save_png(pixels, str(file))
            return file

        self._browser.status.flash("Looking at the picture…")
        self._browser.navigator.go_like(written)


def _next_uncaptioned(sequence: PhotoSequence, current: int | None, unsaved: Collection[str]) -> int | None:
    uncaptioned = np.flatnonzero(~np.append(sequence.catalogue.is_captioned, True)[sequence.rows])
    passed = 0 if current is None else np.searchsorted(uncaptioned, current, "right")
    onwards: list[int] = np.roll(uncaptioned, -passed).tolist()
    return next((each for each in onwards if each != current and sequence.path(each) not in unsaved), None)
