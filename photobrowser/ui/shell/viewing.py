"""The viewer within a window: opening and closing it, and keeping it with the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.viewer.cursor import Cursor
from photobrowser.ui.viewer.full_screen import FullScreen
from photobrowser.ui.viewer.sequence import PhotoSequence
from photobrowser.ui.views.following import SelectionFollower
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View

if TYPE_CHECKING:
    from photobrowser.ui.shell.viewer_details import ViewerDetails
    from photobrowser.ui.viewer.viewer import Viewer


@dataclass(frozen=True)
class _Visit:
    view: View
    files: Sequence[str] | None  # None for the grid's photos
    path: str


class Viewing(QObject):
    """While the viewer is open, the details panel and `Browser.in_hand` have its photo.

    The grid's selection is left alone meanwhile, but for the ticks that the user sets.
    """

    closed = Signal(str)  # the file last viewed
    export_wanted = Signal()
    play_wanted = Signal()
    full_screen_changed = Signal()

    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._browser = browser
        self._details = browser.details
        self._viewer: Viewer | None = None  # made at its first use
        self._panel: ViewerDetails | None = None
        self._full_screen: FullScreen | None = None
        self._view = View()
        self._files: Sequence[str] | None = None
        self._left: _Visit | None = None  # for another view, from which Back returns to it
        self._follower = SelectionFollower()
        browser.navigator.arrived.connect(self._arrived)
        browser.navigator.found.connect(self._found)
        browser.search.slider.valueChanged.connect(lambda: self._follow())
        browser.viewer_dismissed.connect(self.close)

    @property
    def viewer(self) -> "Viewer | None":
        """While it is open."""
        return self._viewer if self._browser.is_viewing else None

    def open(self, path: str | None, files: Sequence[str] | None = None) -> None:
        """At this file, among the given ones or else among the grid's photos."""
        browser = self._browser
        if browser.result is None:
            return
        self.close()
        self._files = files
        sequence = self._listed()
        if path and path in sequence.catalogue.rows and sequence.position_of(path) is None:
            self._files = [path]  # as a reference photo is
            sequence = self._listed()
        if not len(sequence):
            return
        at = Cursor(sequence, sequence.position_of(path or "") or 0)
        if path in sequence.catalogue.stack_of(at.path):
            at.path = path
        self._details.commit()
        self._view = browser.view
        self._viewer = viewer = self._viewer or self._make_viewer(at)
        viewer.at = at
        self._follow_folders()
        viewer.toolbar.tick.setVisible(self._files is None)
        browser.is_viewing = True
        browser.status.tile_side.hide()
        browser.panels.show_instead(viewer)
        viewer.setFocus()
        viewer.show_cursor()
        assert self._panel
        self._panel.begin()
        self._moved()

    def close(self) -> None:
        if self.viewer:
            self.viewer.close()

    def shut_down(self) -> None:
        if self._full_screen:
            self._full_screen.end_at_once()
        self.close()
        if self._viewer:
            self._viewer.pictures.close()

    def set_full_screen(self, is_on: bool) -> None:
        if self.viewer and self._full_screen:
            self._full_screen.switch(is_on)

    def edit_caption(self) -> None:
        if self.viewer and self._panel:
            self._panel.edit_caption()

    def _make_viewer(self, at: Cursor) -> "Viewer":
        from photobrowser.ui.shell.viewer_details import ViewerDetails  # late, so as not to slow the launch
        from photobrowser.ui.viewer.viewer import Viewer

        browser = self._browser
        details = self._details
        viewer = Viewer(
            browser.library, browser.tasks, browser.previews, browser.thumbnails, details.marks, at
        )
        viewer.moved.connect(self._moved)
        viewer.closed.connect(self._closed)
        viewer.tick_wanted.connect(self._tick)
        viewer.full_screen_wanted.connect(self.set_full_screen)
        viewer.menu_requested.connect(browser.pages.main.menu_requested)
        viewer.toolbar.export.clicked.connect(self.export_wanted)
        viewer.play_wanted.connect(self.play_wanted)
        browser.indexer.stopped.connect(self._follow_folders)
        browser.changed.connect(self._show_state)
        viewer.slideshow.timeout.connect(self._next_slide)
        browser.saver.changed.connect(viewer.show_bars)
        self._panel = ViewerDetails(browser, viewer)
        details.editor.left.connect(self._follow)  # after the panel's, which gives the keyboard back
        self._full_screen = FullScreen(browser, [browser.status])
        self._full_screen.changed.connect(self._full_screen_changed)
        return viewer

    def _listed(self) -> PhotoSequence:
        browser = self._browser
        assert browser.result
        catalogue = browser.result.snapshot.catalogue
        arrangement = browser.pages.grid.arrangement
        has_grid = browser.view.is_searchable or browser.view.mode == "topics of photo"
        if self._files is None and arrangement and has_grid:
            return PhotoSequence(arrangement.catalogue, arrangement.rows, videos=arrangement.videos)
        files = [path for path in self._files or () if path in catalogue.rows]
        return PhotoSequence.of_files(catalogue, files, browser.result.videos)

    def _moved(self) -> None:
        assert self._panel
        self._follower.forget()
        self._panel.show_photo(is_same=False)

    def _next_slide(self) -> None:
        """No photo goes from under a caption that is being typed, a menu or a dialog."""
        is_asked = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if (viewer := self.viewer) and not (is_asked or self._details.editor.is_open):
            viewer.go((viewer.at.position + 1) % len(viewer.at.sequence))

    def _show_state(self) -> None:
        if (viewer := self.viewer) and (result := self._browser.result):
            ticks = self._browser.pages.ticks
            ticked = ticks.paths if ticks.is_ticking and self._files is None else set()
            viewer.strip.show_marks(ticked, result.marks)
            viewer.toolbar.show_tick(viewer.at.sequence.path(viewer.at.position) in ticked, len(ticked))

    def _follow_folders(self) -> None:
        """A drive may have gone, or be back."""
        assert self._viewer
        self._viewer.offline_folders = [each.path for each in self._browser.indexer.offline_folders]
        self._viewer.pictures.try_again()

    def _full_screen_changed(self, is_on: bool) -> None:
        assert self._viewer
        self._viewer.set_full_screen(is_on)
        self._browser.panels.set_bare(is_on)
        self.full_screen_changed.emit()
        self._browser.changed.emit()

    def _tick(self, path: str) -> None:
        grid = self._browser.pages.grid
        assert self.viewer
        if (
            self._files is None
            and grid.arrangement
            and (position := grid.arrangement.position_of(path)) is not None
        ):
            grid.toggle(position)
            self.viewer.show_bars()

    def _arrived(self) -> None:
        if viewer := self.viewer:
            is_elsewhere = self._browser.view != self._view
            self._left = _Visit(self._view, self._files, viewer.at.path) if is_elsewhere else None
            viewer.close()

    def _found(self, result: ViewResult, before: ViewResult | None) -> None:
        left = self._left
        if self.viewer and before:
            path = self.viewer.at.path
            if before.snapshot is not result.snapshot:
                path = self._follower.follow([path], before.snapshot, result.snapshot).get(path, path)
            self._follow(path)
        elif left and left.view == result.view:
            self._left = None
            if self._browser.navigator.has_stepped and left.path in result.snapshot.catalogue.rows:
                self.open(left.path, left.files)

    def _follow(self, renamed: str | None = None) -> None:
        """The results have changed. The viewer stays with a caption that is being typed."""
        if (viewer := self.viewer) is None or self._panel is None:
            return
        at = viewer.at
        path = renamed or at.path
        is_editing = self._details.editor.is_open
        if is_editing:
            self._browser.show_viewed(path, is_same=True)
            path = self._details.path or path
        if self._files is not None and path != at.path:
            self._files = [path if each == at.path else each for each in self._files]
        listed = self._listed()
        if not at.follow(listed, path, gives_way=not is_editing and self._is_sent_away(path, listed)):
            viewer.close()
            return
        if not is_editing:
            at.go_to_returned()
        if at.path != path:
            self._follower.forget()
        viewer.show_cursor()
        self._panel.show_photo(is_same=at.path == path)

    def _is_sent_away(self, path: str, listed: PhotoSequence) -> bool:
        """Whether a photo that is no longer listed was hidden, or taken out of the open album or topic.

        Any other stays until the next step: it may be a favourite again at the next key, or be half renamed.
        """
        if path in listed.catalogue.rows:
            return self._view.album is not None or self._view.topic is not None
        return self._browser.library.photo(path) is not None

    def _closed(self) -> None:
        assert self._viewer
        assert self._panel
        browser = self._browser
        at = self._viewer.at
        self._details.commit()
        self.set_full_screen(False)
        browser.is_viewing = False
        browser.panels.show_instead(None)
        browser.status.tile_side.show()
        browser.pages.focus()
        if self._files is None and (path := at.nearest_listed):
            browser.pages.grid.shows_focus |= browser.pages.ticks.is_ticking  # as nothing else marks it
            browser.select(path)
        elif self._files is None and not browser.pages.ticks.is_ticking:
            browser.pages.grid.select(set())
        self._panel.end()
        self.closed.emit(at.path)
