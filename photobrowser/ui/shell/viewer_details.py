"""The details panel beside the viewer. It follows the viewed photo, and captions are typed in it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QImage, QKeyEvent

from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.viewer_words import mark_words
from photobrowser.ui.viewer.viewer import Viewer


class ViewerDetails(QObject):
    def __init__(self, browser: Browser, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._browser = browser
        self._viewer = viewer
        self._details = details = browser.details
        self._has_opened_panel = False  # only for a caption
        toolbar = viewer.toolbar
        viewer.caption.clicked.connect(self.edit_caption)
        viewer.pictures.changed.connect(self._lend_picture)
        viewer.frames.valueChanged.connect(self._follow_frame)
        toolbar.details.clicked.connect(browser.panels.toggle_details)
        toolbar.shows_marks.connect(lambda is_on: details.photo.marks.setHidden(is_on and browser.is_viewing))
        browser.panels.changed.connect(self._show_panel_state)
        details.editor.textChanged.connect(self._show_caption)
        details.editor.left.connect(self._leave_editor)
        details.marks.hiding_wanted.connect(self._leave_editor)
        details.photo.file.file_chosen.connect(self._file_chosen)
        when_and_where = details.photo.when_and_where
        when_and_where.changed.connect(lambda: toolbar.show_occasion(when_and_where.occasion))
        mark_words(browser, viewer)
        browser.installEventFilter(self)

    def begin(self) -> None:
        self._browser.previews.pause()
        self._details.photo.preview.hide()
        self._show_panel_state()

    def end(self) -> None:
        self._fold_panel()
        if self._viewer.frames.has_moved:  # the panel is to have the frame that the grid has
            self._details.photo.preview.show_image(QImage())
            self._details.photo.choose_frame(None)
        self._viewer.frames.show_video(None)
        self._details.photo.preview.show()
        self._details.photo.marks.show()
        self._browser.show_selection()
        self._browser.previews.resume()

    def show_photo(self, *, is_same: bool) -> None:
        self._browser.show_viewed(self._viewer.at.path, is_same=is_same)
        self._show_caption()
        self._lend_picture()

    def edit_caption(self) -> None:
        """The panel is open for that long."""
        if self._details.path:
            self._viewer.set_slideshow(False)
            self._has_opened_panel |= not self._browser.panels.shows_details
            self._browser.panels.show_details()
            self._details.editor.setFocus()
            self._details.ensureWidgetVisible(self._details.editor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc in the panel or in a banner gives the keyboard back to the photo."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.KeyPress and self._browser.is_viewing:
            self._viewer.setFocus()
        return False

    def _file_chosen(self, path: str) -> None:
        if self._browser.is_viewing:
            self._viewer.show_file(path)

    def _follow_frame(self) -> None:
        self._lend_picture()
        self._details.photo.choose_frame(self._viewer.frames.frame)

    def _lend_picture(self) -> None:
        """Copying puts the panel's picture on the clipboard."""
        if self._browser.is_viewing and self._viewer.at.path == self._details.path:
            self._details.photo.preview.show_image(self._viewer.stage.image)

    def _show_caption(self) -> None:
        if self._browser.is_viewing:
            self._viewer.caption.show_caption(self._details.editor.toPlainText())
            self._viewer.lay_out()

    def _show_panel_state(self) -> None:
        self._has_opened_panel &= self._browser.panels.shows_details
        self._viewer.toolbar.show_details(self._browser.panels.shows_details)

    def _leave_editor(self) -> None:
        if self._browser.is_viewing and self._details.editor.is_open:
            self._details.commit()
            self._viewer.setFocus()
            self._fold_panel()

    def _fold_panel(self) -> None:
        if self._has_opened_panel:
            self._browser.panels.toggle_details()
