"""Saving what is typed, in order and off the window's thread, with undo."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from photobrowser.library import OpenLibrary
from photobrowser.store.typed import Target
from photobrowser.ui.tasks.queues import Call, ignore
from photobrowser.ui.tasks.scheduler import Pool, TaskGroup

if TYPE_CHECKING:
    from photobrowser.indexing.edits import Edit

Captions = Mapping[Target, str]


@dataclass(frozen=True)
class _Saved:
    captions: Captions
    edit: "Edit"


class Captioning(QObject):
    """Each change begins once the one before it is saved, as only then is it known what would undo that."""

    saved = Signal(object)  # the edit
    failed = Signal(str)

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.unsaved: dict[Target, str] = {}  # typed and not on the disk yet; kept while saving fails
        self.undoable: list[Captions] = []
        self.redoable: list[Captions] = []
        self._library = library
        self._queue = tasks.queue(Pool.WRITER)

    def save(self, captions: Captions) -> None:
        self.unsaved |= captions
        self.when_saved(partial(self._change, lambda: captions, ignore))

    def add_words(self, paths: list[str], words: str, failed: Call) -> None:
        self.when_saved(partial(self._change, lambda: self._library.with_words_added(paths, words), failed))

    def retry(self) -> None:
        for target, text in list(self.unsaved.items()):  # one that is refused must not hold up the others
            self.save({target: text})

    def unsaved_at(self, path: str | None) -> str | None:
        return next((text for target, text in self.unsaved.items() if target.path == path), None)

    def undo(self) -> None:
        self.when_saved(partial(self._step, self.undoable, self.redoable))

    def redo(self) -> None:
        self.when_saved(partial(self._step, self.redoable, self.undoable))

    def when_saved(self, call: Call) -> None:
        """Have this called once every change so far is saved, or has failed."""
        self._queue.when_idle(call)

    def finish(self) -> None:
        """Block until then. A save can wait for a lock, so this is only for closing the window."""
        self._queue.finish()

    def _change(self, captions: Callable[[], Captions], failed: Call) -> None:
        self.redoable.clear()
        self._save(captions, self.undoable, failed)

    def _step(self, source: list[Captions], opposite: list[Captions]) -> None:
        if source:
            captions = source.pop()
            self._save(lambda: captions, opposite, lambda: source.append(captions))

    def _save(self, captions: Callable[[], Captions], steps: list[Captions], failed: Call) -> None:
        """What takes it back goes on `steps`."""

        def work() -> _Saved:
            texts = captions()
            return _Saved(texts, self._library.save_captions(texts))

        def done(saved: _Saved) -> None:
            self.unsaved = {
                target: text for target, text in self.unsaved.items() if saved.captions.get(target) != text
            }
            if saved.edit.undo:
                steps.append(saved.edit.undo)
            self.saved.emit(saved.edit)

        def refused(message: str) -> None:
            failed()
            self.failed.emit(message)

        self._queue.add(work, done, refused)
