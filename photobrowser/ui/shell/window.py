"""The main window: the welcome page, an upgrade, or one open library."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType

import platformdirs
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow

from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary, sample
from photobrowser.phrases import counted
from photobrowser.ui.grid import dragging
from photobrowser.ui.shell import desktop, engine_offer
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.extra_offers import include_videos_if_new
from photobrowser.ui.shell.last_visit import LastVisit
from photobrowser.ui.shell.menus import Menus
from photobrowser.ui.shell.messages import Messages
from photobrowser.ui.shell.preferences import (
    GEOMETRY,
    LAST_VISIT,
    OPEN_FOLDER,
    RECENT_FOLDERS,
    THEME,
    Preferences,
)
from photobrowser.ui.shell.upgrade import Upgrade
from photobrowser.ui.shell.welcome import Welcome
from photobrowser.ui.shell.workspace import Workspace
from photobrowser.ui.tasks.head_start import HeadStart
from photobrowser.ui.tasks.scheduler import Scheduler, TaskKind
from photobrowser.ui.widgets import focus, icons, theme
from photobrowser.ui.widgets.popups import ask
from photobrowser.ui.widgets.text import readable

MAX_RECENT_FOLDERS = 10
MIN_SIZE = 680, 480
RESCAN_DELAY = 1000  # milliseconds in which an indexed library gets on screen, with the cores to itself
_OPEN_FIRST = "Open a folder first. A picture or video dropped here then finds those like it."


class Window(QMainWindow):
    def __init__(self, scheduler: Scheduler, head_start: HeadStart | None = None) -> None:
        """Whoever made the scheduler closes it, after the window."""
        super().__init__()
        self.scheduler = scheduler
        self._head_start = head_start
        self.preferences = Preferences(scheduler.queue(TaskKind.WRITER))
        self.workspace: Workspace | None = None
        self.upgrade: Upgrade | None = None
        self._last_visit: LastVisit | None = None
        self.messages = Messages(self)
        # Not the writer, as a drive that hangs must not hold up captions.
        self._folders = scheduler.queue(TaskKind.INTERACTIVE)
        self._after_leaving: Callable[[], None] | None = None
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.menus = Menus(self)
        self.setWindowIcon(icons.logo())
        self.setAcceptDrops(True)
        self.setMinimumSize(*MIN_SIZE)  # or the panels would keep it too wide for them to fold
        self.resize(1280, 800)
        focus.ring_dialogs(self)
        self.restoreGeometry(QByteArray.fromBase64(self.preferences.get(GEOMETRY).encode()))
        self._welcome()

    @property
    def browser(self) -> Browser | None:
        return self.workspace.browser if self.workspace else None

    def open_at_launch(self, folder: Path | None) -> None:
        """This folder, or else the one last open. It blocks, so that the welcome page does not flash by."""
        if name := folder or self.preferences.get(OPEN_FOLDER):
            self.open_folder(Path(name))
            self._folders.finish()

    def open_folder(self, folder: Path) -> None:
        self._open(lambda: folder)

    def open_sample(self) -> None:
        self._open(sample.copied)

    def choose_folder(self) -> None:
        self._head_start = self._head_start or HeadStart()
        start = platformdirs.user_pictures_dir()
        if folder := QFileDialog.getExistingDirectory(self, "Choose a folder of photos", start):
            self.open_folder(Path(folder))
        else:
            self._end_head_start()

    def close_folder(self) -> None:
        def closed() -> None:
            self.preferences.put(OPEN_FOLDER, "")
            self._welcome()

        self._leave_then(closed)

    def forget_library(self) -> None:
        assert self.browser
        text = (
            f"The index and thumbnails of {self.browser.library.folder} will be deleted. Your photos and "
            "sidecars stay, and your captions, marks and albums are kept in files."
        )
        if ask(self, "Forget this library?", text, "Forget"):
            self._leave_then(partial(self._forget, self.browser))

    def set_theme(self, scheme: str) -> None:
        self.preferences.put(THEME, scheme)
        self._apply_theme()

    def shut_down(self) -> None:
        """Once the event loop has ended. If the screen has gone, as at logging out, no close event came."""
        self._end_work(can_ask=False)
        self.preferences.finish()

    def report(
        self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        """The hook for errors that nothing caught. The window goes on."""
        if self.browser and not isinstance(error, PhotobrowserError):
            self.browser.details.commit()
        self.messages.show_error(error)

    def setVisible(self, is_visible: bool) -> None:
        """The style sheet comes last, as Qt goes through it again whenever a widget gets another parent."""
        if is_visible:
            self._apply_theme()
        super().setVisible(is_visible)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Qt also calls this when the widget that has the keyboard is hidden or switched off."""
        here = self.focusWidget()
        if here and not (here.isVisible() and here.isEnabled()) and self.browser:
            self.browser.panels.focus_photos()
            return self.focusWidget() is not here
        return focus.step(self, 1 if is_forward else -1)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and desktop.holds_picture(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the sender would delete its file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if dragging.holds_photos(event.mimeData()):  # a part of the window has passed on one of our own drags
            event.ignore()
            return
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if files := desktop.files_in(event.mimeData()):
            self._folders.latest(files[0].is_dir, partial(self._dropped, files[0]))
        elif self.workspace:
            self.workspace.photo_actions.find_like(event.mimeData())
        else:
            self._say(_OPEN_FIRST)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.browser and event.button() in (Qt.MouseButton.BackButton, Qt.MouseButton.ForwardButton):
            self.browser.step(-1 if event.button() == Qt.MouseButton.BackButton else 1)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._end_work(can_ask=True))
        self.preferences.put(GEOMETRY, bytes(self.saveGeometry().toBase64().data()).decode())
        self.preferences.finish()

    def _end_work(self, *, can_ask: bool) -> bool:
        """Leave the library, and open no other. False where the user would rather stay."""
        self._after_leaving = None
        self._folders.drop()
        if not self._leave(can_ask=can_ask):
            return False
        self._folders.close()
        self._end_head_start()
        return True

    def _dropped(self, file: Path, is_folder: bool) -> None:
        if is_folder:
            self.open_folder(file)
        elif self.workspace:
            self.workspace.photo_actions.find_like_file(file)
        else:
            self._say(_OPEN_FIRST)

    def _open(self, folder: Callable[[], Path]) -> None:
        def find() -> Callable[[], None]:
            """Gives what the window is to do next."""
            try:
                path = folder()
                sample.update(path)
                directory = OpenLibrary.directory_of(path, create=True)
                if OpenLibrary.needs_upgrade(directory):
                    return partial(self._upgrade, directory)
                library = OpenLibrary(directory)
                self._prepare(library)
                return partial(self._show, library)
            except OSError as error:
                raise PhotobrowserError(f"The folder cannot be opened: {error}") from error

        self._folders.latest(find, self._leave_then, self._say)

    def _prepare(self, library: OpenLibrary) -> None:
        """In the background, so that the first run finds the settings that it should have."""
        include_videos_if_new(library)
        engine_offer.apply_answer(library, self.preferences)

    def _upgrade(self, directory: Path) -> None:
        def finished(library: OpenLibrary) -> None:
            self.upgrade = None
            self._show(library)

        def failed(message: str) -> None:
            self.upgrade = None
            self._welcome(message)

        self.upgrade = Upgrade(directory, self._prepare, self.scheduler.queue(TaskKind.BULK))
        self.upgrade.finished.connect(finished)
        self.upgrade.failed.connect(failed)
        self.setCentralWidget(self.upgrade)
        self.setWindowTitle("photobrowser")
        self.menus.update()
        self.upgrade.start()

    def _show(self, library: OpenLibrary) -> None:
        self.workspace = Workspace(library, self.preferences, self.scheduler)
        browser = self.workspace.browser
        browser.changed.connect(self._changed)
        self.workspace.photo_actions.viewing.full_screen_changed.connect(self._apply_theme)
        browser.panels.changed.connect(self.menus.update)
        saver = browser.saver
        for signal in (browser.indexer.stopped, saver.changed, saver.saved, saver.failed):
            signal.connect(lambda *_: self.menus.update())
        for grid in browser.pages.grids:
            grid.menu_requested.connect(self.menus.context.popup)
        browser.pages.bar.offer(self.menus.bar_actions, self.menus.context)
        self.setCentralWidget(browser)
        browser.search.box.setFocus()
        self._last_visit = LastVisit(browser)
        if library.is_indexed:
            self._end_head_start()
            browser.indexer.request_soon(RESCAN_DELAY)
        else:
            started = self._head_start or HeadStart()
            self._head_start = None
            browser.thumbnails.decode_with(started.decoder)
            browser.indexer.take_over(started.indexer, started.watcher)
        self._changed()

    def _end_head_start(self) -> None:
        if self._head_start:
            self._head_start.close()
        self._head_start = None

    def _leave_then(self, action: Callable[[], None]) -> None:
        """Leave the open library once its captions are saved. Only the action last asked for follows."""

        def leave() -> None:
            following = self._after_leaving
            self._after_leaving = None
            if following and self._leave():
                following()

        self._after_leaving = action
        if self.browser:
            self.browser.details.commit()
            self.browser.saver.when_saved(leave)
        else:
            leave()

    def _leave(self, *, can_ask: bool = True) -> bool:
        """Close the open library, unless that would lose a caption and the user would rather not."""
        if self.upgrade:
            self.upgrade.stop()
            self.upgrade = None
        if (workspace := self.workspace) is None:
            return True
        if can_ask and not workspace.sharing_actions.exports.may_close():
            return False
        workspace.browser.details.commit()
        workspace.browser.saver.finish()
        if unsaved := workspace.browser.saver.unsaved:
            lines = [f"{each.target.path}\t{each.text}" for each in unsaved]
            if not can_ask:
                logging.getLogger(__name__).error("Captions that could not be saved:\n%s", "\n".join(lines))
            elif not self._may_close_unsaved(lines):
                return False
        workspace.photo_actions.viewing.shut_down()  # which leaves the grid at the photo last viewed
        if self._last_visit:
            self._last_visit.close()
        workspace.close()
        self.workspace = None
        return True

    def _may_close_unsaved(self, lines: list[str]) -> bool:
        QApplication.clipboard().setText(readable("\n".join(lines)))
        text = f"{counted(len(lines), 'caption')} could not be saved. The text is on the clipboard now."
        return ask(self, "Close without saving?", text, "Close anyway", "Stay")

    def _forget(self, closed: Browser) -> None:
        def forget() -> str:
            closed.tasks.join()  # one that is still running may have the files open
            kept = closed.library.forget()
            return (
                f"The library is forgotten. What you typed is in {kept}"
                if kept
                else "The library is forgotten."
            )

        self.preferences.forget(RECENT_FOLDERS, str(closed.library.folder))
        self.preferences.put(OPEN_FOLDER, "")
        self.preferences.put(LAST_VISIT.of(closed.library), {})
        closed.searches.clear()
        self._welcome()
        self._folders.add(forget, self._say, self._say)

    def _say(self, message: str) -> None:
        if self.browser:
            self.browser.say(message)
        elif self.upgrade:
            self.upgrade.message.setText(message)
        else:
            self._welcome(message)

    def _welcome(self, message: str = "") -> None:
        welcome = Welcome(self.preferences.get(RECENT_FOLDERS), message)
        welcome.folder_wanted.connect(self.choose_folder)
        welcome.sample_wanted.connect(self.open_sample)
        welcome.folder_chosen.connect(self.open_folder)
        self.setCentralWidget(welcome)
        self.setWindowTitle("photobrowser")
        self.menus.update()

    def _changed(self) -> None:
        self.menus.update()
        if self.browser is None:
            return
        folder = self.browser.library.folder
        title = self.browser.result.state.title if self.browser.result else folder.name
        self.setWindowTitle(readable(f"{title} – photobrowser"))
        if self.preferences.get(OPEN_FOLDER) != str(folder):
            self.preferences.remember(RECENT_FOLDERS, str(folder), MAX_RECENT_FOLDERS)
            self.preferences.put(OPEN_FOLDER, str(folder))

    def _apply_theme(self) -> None:
        """The viewer's full screen is black, and light bars on it would glare."""
        viewer = self.workspace.photo_actions.viewer if self.workspace else None
        theme.apply("dark" if viewer and viewer.is_full_screen else self.preferences.get(THEME))
