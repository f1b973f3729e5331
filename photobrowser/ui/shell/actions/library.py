"""What concerns a library as a whole: its settings, its folders, and exporting its captions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog

from photobrowser.library.picture_text import count_unread
from photobrowser.networks import engines
from photobrowser.phrases import counted
from photobrowser.ui.shell.actions.folders import FolderActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.dialogs import ask_file_to_save
from photobrowser.ui.shell.engine_wording import download_of_best
from photobrowser.ui.shell.preferences import ENGINE
from photobrowser.ui.shell.settings_dialog import FORGET, SettingsDialog, describe_disk_use
from photobrowser.ui.tasks.scheduler import TaskKind


class LibraryActions:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self.folders = FolderActions(browser)
        self._library = browser.library
        self._writer = browser.tasks.queue(TaskKind.WRITER)
        self._exports = browser.tasks.queue(TaskKind.BULK)
        self._counting = browser.tasks.queue(TaskKind.INTERACTIVE)
        self._measuring = browser.tasks.queue(TaskKind.INTERACTIVE)

    def change(self, *, reindex: bool = True, **settings: object) -> None:
        def changed(_: None) -> None:
            if list(settings) == ["engine"]:
                self._browser.indexer.follow_engine()
            elif reindex:
                self._browser.indexer.restart()
            if settings.keys() & {"videos", "text"}:
                self._browser.navigator.refresh()

        self._writer.add(partial(self._library.change, **settings), changed, self._browser.say)

    def show_settings(self, forget: Callable[[], None]) -> None:
        result = self._browser.result
        photos = len(result.snapshot) if result else 0
        topics = len(result.overview.topics) if result else 0
        preferences = self._browser.preferences
        later = preferences.get(ENGINE)
        is_best_later = later == engines.BEST.name if later else not download_of_best()
        dialog = SettingsDialog(self._library, photos, topics, is_best_later, self._browser.window())

        def finished(answer: int) -> None:
            self._measuring.drop()
            self._counting.drop()
            if answer == QDialog.DialogCode.Accepted:
                if dialog.best_later.isChecked() != is_best_later:
                    preferences.put(ENGINE, (engines.DEFAULT if is_best_later else engines.BEST).name)
                    self._browser.navigator.reread()
                if dialog.changes():
                    self.change(**dialog.changes())
            elif answer == FORGET:
                QTimer.singleShot(0, self._browser, forget)  # once the dialog has gone

        dialog.finished.connect(finished)
        dialog.open()
        self._counting.latest(partial(count_unread, self._library), dialog.show_unread)
        self._measuring.latest(
            partial(describe_disk_use, self._library), dialog.disk.setText, dialog.disk.setText
        )

    def export_captions(self) -> None:
        self._export("captions", self._library.export_captions, lambda count: counted(count, "caption"))

    def export_marks(self) -> None:
        self._export("marks", self._library.export_marks, lambda n: f"The marks of {counted(n, 'photo')}")

    def _export(self, what: str, write: Callable[..., int], written: Callable[[int], str]) -> None:
        self._browser.details.editor.commit()
        suggested = f"{self._library.folder.name} {what}.csv"
        if not (chosen := ask_file_to_save(self._browser, f"Export {what}", suggested, "CSV")):
            return
        file, may_overwrite = chosen
        export = partial(write, file, overwrite=may_overwrite)

        def exported(count: int) -> None:
            self._browser.say(f"{written(count)} written to {file}.")

        self._browser.saver.when_saved(lambda: self._exports.add(export, exported, self._browser.say))
