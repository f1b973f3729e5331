"""Saving what is typed, in order and off the window's thread, with undo."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, Signal

from photobrowser.library import OpenLibrary
from photobrowser.store.typed import Target
from photobrowser.ui.tasks.queues import Lane

if TYPE_CHECKING:
    from photobrowser.indexing.edits import Edit

Captions = Mapping[Target, str]


class Captioning(QObject):
    saved = Signal(object)  # the edit
    failed = Signal(str)

    def __init__(self, library: OpenLibrary, parent: QObject) -> None:
        super().__init__(parent)
        self.unsaved: dict[Target, str] = {}  # typed and not on the disk yet; kept while saving fails
        self.undoable: list[Captions] = []
        self.redoable: list[Captions] = []
        self._library = library
        self.lane = Lane(self)

    def save(self, captions: Captions) -> None:
        self.unsaved |= captions
        self.redoable.clear()
        self._save(lambda: captions, self.undoable)

    def add_words(self, paths: list[str], words: str, failed: Callable[[], object]) -> None:
        self.redoable.clear()
        self._save(lambda: self._library.with_words_added(paths, words), self.undoable, failed)

    def retry(self) -> None:
        for target, text in list(self.unsaved.items()):  # one that is refused must not hold up the others
            self.save({target: text})

    def unsaved_at(self, path: str | None) -> str | None:
        return next((text for target, text in self.unsaved.items() if target.path == path), None)

    def undo(self) -> None:
        self._step(self.undoable, self.redoable)

    def redo(self) -> None:
        self._step(self.redoable, self.undoable)

    def finish(self) -> None:
        """Wait for the saves under way."""
        self.lane.wait()
        QCoreApplication.sendPostedEvents(self.lane)

    def _step(self, source: list[Captions], opposite: list[Captions]) -> None:
        self.finish()
        if source:
            captions = source.pop()
            self._save(lambda: captions, opposite, lambda: source.append(captions))

    def _save(
        self,
        captions: Callable[[], Captions],
        steps: list[Captions],
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        def work() -> tuple[Captions, "Edit"]:
            texts = captions()
            return texts, self._library.save_captions(texts)

        def done(result: tuple[Captions, "Edit"]) -> None:
            texts, edit = result
            self.unsaved = {each: text for each, text in self.unsaved.items() if texts.get(each) != text}
            if edit.undo:
                steps.append(edit.undo)
            self.saved.emit(edit)

        def refused(message: str) -> None:
            failed()
            self.failed.emit(message)

        self.lane.queue(work, done, refused)
