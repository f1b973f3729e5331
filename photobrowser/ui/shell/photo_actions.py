"""What can be done with the photos and topics of an open library."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QDrag, QImage, QPixmap
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMenu

from photobrowser.errors import Failure
from photobrowser.jobs import Cancelled, Control, Progress
from photobrowser.phrases import counted
from photobrowser.search.topics import Topic
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.shell import sharing
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.tasks.queues import Lane
from photobrowser.ui.views.view import View
from photobrowser.ui.views.viewer import Viewer


class PhotoActions(QObject):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._browser = browser
        self._library = browser.library
        self._pages = browser.pages
        self.lane = Lane(self)
        self._copying: list[Control] = []
        self._pasted = TemporaryDirectory(prefix="photobrowser-")
        self._pastes = 0
        self.viewer: Viewer | None = None
        self.lane.failed.connect(partial(browser.banners.say, "action"))
        for grid in self._pages.grids:
            grid.opened.connect(self.view)
            grid.dragged.connect(self._drag)
        browser.details.preview.clicked.connect(self.view)
        browser.search.box.picture_pasted.connect(self.paste)
        browser.sidebar.menu_requested.connect(self._view_menu)
        self._pages.cards.menu_requested.connect(self._topic_menu)
        pencil = self._pages.topic_menu
        pencil.clicked.connect(
            lambda: self._view_menu(browser.view, pencil.mapToGlobal(pencil.rect().bottomLeft()))
        )

    def close(self) -> None:
        if self.viewer:
            self.viewer.close()
        for control in self._copying:
            control.cancel()
        self.lane.close()
        self._pasted.cleanup()

    def view(self, *, as_slideshow: bool = False) -> None:
        grid = self._pages.grid
        browser = self._browser
        if grid.arrangement is None or self.viewer:
            return
        arrangement = grid.arrangement
        path = browser.details.path or grid.current
        if path in arrangement.catalogue.rows and arrangement.position_of(path) is None:
            arrangement = Arrangement(arrangement.catalogue, np.array([arrangement.catalogue.rows[path]]))
        if len(arrangement.rows):
            self.viewer = Viewer(
                self._library, browser.previews, arrangement, arrangement.position_of(path) or 0, browser
            )
            self.viewer.closed.connect(self._viewer_closed)
            self.viewer.showFullScreen()
            self.viewer.activateWindow()
            self.viewer.setFocus()
            if as_slideshow:
                self.viewer.toggle_slideshow()

    def find_similar(self) -> None:
        self._browser.go(View(like=self._browser.details.path))

    def find_like_file(self) -> None:
        if file := QFileDialog.getOpenFileName(self._browser, "Find photos like this picture")[0]:
            self._find_like(Path(file))

    def paste(self) -> None:
        self.find_like(QApplication.clipboard().mimeData())

    def find_like(self, data: QMimeData) -> None:
        """A picture that was dropped or pasted."""
        if files := sharing.files_in(data):
            self._find_like(files[0])
        elif data.hasImage():
            self._pastes += 1
            file = Path(self._pasted.name, f"pasted picture {self._pastes}.png")
            QImage(data.imageData()).save(str(file), quality=100)
            self._find_like(file)

    def edit_caption(self) -> None:
        details = self._browser.details
        self._browser.side.show()
        (details.editor if details.path else details.addition).setFocus()

    def next_uncaptioned(self) -> None:
        grid = self._pages.grid
        browser = self._browser
        browser.details.editor.commit()
        if (arrangement := grid.arrangement) is None:
            return None
        at = arrangement.position_of(grid.current)
        positions = np.flatnonzero(~arrangement.catalogue.is_captioned[arrangement.rows])
        for position in np.roll(
            positions, -np.searchsorted(positions, -1 if at is None else at, "right")
        ).tolist():
            if position != at and not browser.captioning.unsaved_at(arrangement.path(position)):
                grid.choose(position)
                return self.edit_caption()
        return browser.status.flash("No other photo here lacks a caption")

    def copy(self) -> None:
        files = self._chosen_files()
        data = sharing.as_mime(files)
        if len(files) == 1 and not self._browser.details.preview.image.isNull():
            data.setImageData(self._browser.details.preview.image)  # for programs that take no files
        QApplication.clipboard().setMimeData(data)
        self._browser.status.flash(f"{counted(len(files), 'photo')} copied")

    def show_in_file_manager(self) -> None:
        file = self._chosen_files()[0]
        if not file.exists() or not sharing.show_in_file_manager(file):
            cause = "no file manager answered" if file.exists() else "it is not there now"
            self._browser.banners.say("action", f"{file} cannot be shown: {cause}.")

    def copy_to_folder(self) -> None:
        """The selected photos, or else all the good matches."""
        arrangement = self._pages.grid.arrangement
        browser = self._browser
        matches = arrangement.paths(slice(arrangement.matches)) if arrangement else []
        files = self._chosen_files() or [self._library.folder / path for path in matches]
        folder = files and QFileDialog.getExistingDirectory(
            browser, f"Copy {counted(len(files), 'photo')} to"
        )
        if not folder:
            return
        self._copying.append(control := Control())

        def report(progress: Progress) -> None:
            self.lane.post(
                partial(browser.status.flash, f"{progress.stage}: {progress.done:,} of {progress.total:,}")
            )

        def copy() -> list[Failure] | None:
            with suppress(Cancelled):
                return sharing.copy_into(Path(folder), files, report, control)
            return None

        def done(failed: list[Failure] | None) -> None:
            text = (
                "Copying was stopped."
                if failed is None
                else f"{counted(len(files) - len(failed), 'photo')} copied to {folder}."
            )
            if failed:
                text += f" {len(failed):,} could not be, first {failed[0].path}: {failed[0].reason}."
            browser.banners.say("action", text)

        browser.banners.say(
            "action", f"Copying {counted(len(files), 'photo')} to {folder}…", {"Stop": control.cancel}
        )
        self.lane.queue(copy, done)

    def export_captions(self) -> None:
        self._browser.details.editor.commit()
        self._browser.captioning.finish()
        start = str(Path.home() / f"{self._library.folder.name} captions.csv")
        if name := QFileDialog.getSaveFileName(self._browser, "Export captions", start, "CSV (*.csv)")[0]:
            file = Path(name if name.lower().endswith(".csv") else f"{name}.csv")
            was_asked = file == Path(name)  # by the dialog, whether to overwrite it
            self.lane.queue(
                lambda: self._library.export_captions(file, overwrite=was_asked),
                lambda count: self._browser.banners.say(
                    "action", f"{counted(count, 'caption')} written to {file}."
                ),
            )

    def rename_topic(self, topic: Topic) -> None:
        prompt = "A name for this topic. Leave it empty to show its words."
        name, is_given = QInputDialog.getText(self._browser, "Rename topic", prompt, text=topic.label)
        if is_given:
            self._choose_for_topic(topic, name, topic.is_hidden)

    def _choose_for_topic(self, topic: Topic, name: str, is_hidden: bool) -> None:
        self.lane.queue(
            lambda: self._library.choose_for_topic(topic, name, is_hidden),
            lambda _: self._browser.refresh(),
            lambda message: self._browser.banners.say(
                "action",
                f"“{name or topic.label}” was not saved. {message}",
                {"Try again": partial(self._choose_for_topic, topic, name, is_hidden)},
            ),
        )

    def _topic_menu(self, topic: Topic, at: QPoint) -> None:
        toggle = partial(
            self._choose_for_topic, topic, topic.choice.name if topic.choice else "", not topic.is_hidden
        )
        self._menu(
            at,
            {
                "Rename…": partial(self.rename_topic, topic),
                "Show again" if topic.is_hidden else "Hide": toggle,
            },
        )

    def _view_menu(self, view: View, at: QPoint) -> None:
        browser = self._browser

        def remove() -> None:
            browser.preferences.forget(browser.own("saved"), view.text)
            browser.refresh()

        if browser.result and view.topic in browser.result.overview.topics:
            self._topic_menu(browser.result.overview.topics[view.topic], at)
        elif view.text:
            self._menu(at, {"Remove saved search": remove})

    def _menu(self, at: QPoint, choices: dict[str, Callable[[], None]]) -> None:
        menu = QMenu(self._browser)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, action in choices.items():
            menu.addAction(text, action)
        menu.popup(at)

    def _find_like(self, file: Path) -> None:
        self._browser.status.flash("Looking at the picture…")
        self._browser.go(View(like=self._library.path_of(str(file)) or str(file)))

    def _chosen_files(self) -> list[Path]:
        path = self._browser.details.path
        return [self._library.folder / each for each in ([path] if path else self._pages.grid.selection())]

    def _drag(self) -> None:
        drag = QDrag(self._pages.grid)
        drag.setMimeData(sharing.as_mime(self._chosen_files()))
        if self._browser.details.path and not (image := self._browser.details.preview.image).isNull():
            drag.setPixmap(QPixmap.fromImage(image.scaled(96, 96, Qt.AspectRatioMode.KeepAspectRatio)))
        drag.exec(Qt.DropAction.CopyAction)  # never a move: the photo stays where it is

    def _viewer_closed(self, path: str) -> None:
        self.viewer = None
        self._browser.select(path)
        self._browser.activateWindow()
        self._pages.focus()
