"""The main window: the welcome page, or one open library."""

import logging
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMainWindow, QMessageBox

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.phrases import counted
from photobrowser.ui.shell import sharing
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.menus import Menus
from photobrowser.ui.shell.photo_actions import PhotoActions
from photobrowser.ui.shell.preferences import Preferences
from photobrowser.ui.shell.prompts import Prompts
from photobrowser.ui.shell.settings_dialog import FORGET, SettingsDialog
from photobrowser.ui.shell.welcome import Welcome, sample_folder
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.popups import ask
from photobrowser.ui.widgets.text import readable, unmarked

TIPS = """Describe the photo: a dog jumping into a lake
Names, places and file names match what is written.

"exact phrase"  must be written
-word  leaves out
without people  lowers what follows
beach 2019,  July 2021,  before:2015,  after:2020-06
folder:holidays,  has:caption,  no:caption

Drop or paste a picture to find similar ones, then add words."""


def log_file() -> Path:
    return locations.home() / "photobrowser.log"


class Window(QMainWindow):
    prompts: Prompts
    photos: PhotoActions

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.browser: Browser | None = None
        self._message: QMessageBox | None = None
        self._apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.menus = Menus(self)
        self.menus.recent.aboutToShow.connect(self._list_recent)
        self.setWindowIcon(theme.logo())
        self.setAcceptDrops(True)
        self.resize(1280, 800)
        self.restoreGeometry(QByteArray.fromBase64(self.preferences.get("geometry", "").encode()))
        self._welcome()

    @property
    def open(self) -> Browser:
        assert self.browser
        return self.browser

    def open_folder(self, folder: Path) -> None:
        try:
            library = OpenLibrary.of(folder, create=True)
        except PhotobrowserError as error:
            return (
                self.browser.banners.say("action", str(error)) if self.browser else self._welcome(str(error))
            )
        if not self._leave():
            return None
        self.browser = browser = Browser(library, self.preferences)
        self.prompts = Prompts(browser)
        self.photos = PhotoActions(browser)
        browser.changed.connect(self._changed)
        browser.indexer.stopped.connect(self.menus.update)
        for grid in browser.pages.grids:
            grid.menu_requested.connect(self.menus.context.popup)
        self.setCentralWidget(browser)
        browser.search.box.setFocus()
        # A library that is indexed already should be on screen before anything competes for the cores.
        browser.indexer.request_soon(1000 if library.is_indexed else 0)
        return self._changed()

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a folder of photos"):
            self.open_folder(Path(folder))

    def open_sample(self) -> None:
        self.open_folder(sample_folder())

    def close_folder(self) -> None:
        if self._leave():
            self.preferences.put(folder="")
            self._welcome()

    def set_theme(self, scheme: str) -> None:
        self.preferences.put(theme=scheme)
        self._apply_theme()

    def show_settings(self) -> None:
        overview = self.open.result.overview if self.open.result else None
        counts = (len(overview.snapshot), len(overview.topics)) if overview else (0, 0)
        dialog = SettingsDialog(self.open.library, *counts, self)

        def finished(result: int) -> None:
            if result == QDialog.DialogCode.Accepted and dialog.changes():
                self.prompts.change(**dialog.changes())
            elif result == FORGET:
                QTimer.singleShot(0, self, self._forget)

        dialog.finished.connect(finished)
        dialog.open()

    def show_tips(self) -> None:
        self._tell("Search tips", TIPS)

    def report(
        self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        """The hook for errors that nothing caught. The window goes on."""
        if isinstance(error, PhotobrowserError):
            return self._tell("That could not be done", str(error))
        logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, traceback))
        if self.browser:
            self.browser.details.commit()
        return self._tell(
            "Something went wrong",
            f"{kind.__name__}: {str(error)[:300]}\n\n"
            f"Your photos and captions are safe. The details are in {log_file()}",
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and sharing.holds_picture(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the sender would delete its file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        files = sharing.files_in(event.mimeData())
        if files and files[0].is_dir():
            self.open_folder(files[0])
        elif self.browser:
            self.photos.find_like(event.mimeData())
        else:
            self._welcome("Open a folder first. A picture dropped here then finds those like it.")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.browser and event.button() in (Qt.MouseButton.BackButton, Qt.MouseButton.ForwardButton):
            self.browser.step(-1 if event.button() == Qt.MouseButton.BackButton else 1)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._leave())
        self.preferences.put(geometry=bytes(self.saveGeometry().toBase64().data()).decode())

    def _leave(self) -> bool:
        """Close the open library, unless that would lose a caption and the user would rather not."""
        if (browser := self.browser) is None:
            return True
        browser.details.commit()
        browser.captioning.finish()
        if unsaved := browser.captioning.unsaved:
            QApplication.clipboard().setText(
                readable("\n".join(f"{target.path}\t{text}" for target, text in unsaved.items()))
            )
            text = f"{counted(len(unsaved), 'caption')} could not be saved. The text is on the clipboard now."
            if not ask(self, "Close without saving?", text, "Close anyway", "Stay"):
                return False
        self.photos.close()
        self.prompts.lane.close()
        browser.shut_down()
        self.browser = None
        return True

    def _welcome(self, message: str = "") -> None:
        welcome = Welcome(self.preferences.get("folders", []), message)
        welcome.folder_wanted.connect(self.choose_folder)
        welcome.sample_wanted.connect(self.open_sample)
        welcome.folder_chosen.connect(self.open_folder)
        self.setCentralWidget(welcome)
        self.setWindowTitle("photobrowser")
        self.menus.update()

    def _changed(self) -> None:
        self.menus.update()
        if self.browser:
            folder = self.browser.library.folder
            self.setWindowTitle(readable(f"{folder.name} – photobrowser"))
            if self.preferences.get("folder", "") != str(folder):
                self.preferences.remember("folders", str(folder))
                self.preferences.put(folder=str(folder))

    def _forget(self) -> None:
        library = self.open.library
        own = self.open.own
        text = (
            f"The index and thumbnails of {library.folder} will be deleted. Your photos and sidecars stay, "
            "and captions that you typed are kept in a file."
        )
        if ask(self, "Forget this library?", text, "Forget") and self._leave():
            self.preferences.forget("folders", str(library.folder))
            self.preferences.put(folder="", **{own("searches"): [], own("saved"): []})
            self._welcome()
            kept = library.forget()
            self._welcome(
                f"The library is forgotten. Its captions are in {kept}"
                if kept
                else "The library is forgotten."
            )

    def _list_recent(self) -> None:
        self.menus.recent.clear()
        for folder in self.preferences.get("folders", []):
            self.menus.recent.addAction(unmarked(folder), partial(self.open_folder, Path(folder)))

    def _apply_theme(self) -> None:
        theme.apply(self.preferences.get("theme", "system"))

    def _tell(self, title: str, text: str) -> None:
        """One box at a time, as an error in painting would come again and again."""
        if self._message is None or not self._message.isVisible():
            self._message = QMessageBox(QMessageBox.Icon.NoIcon, title, readable(text), parent=self)
            self._message.setTextFormat(Qt.TextFormat.PlainText)
            self._message.open()
