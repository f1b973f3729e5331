"""Saving edits, in order and off the window's thread, with one undo for all of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from photobrowser.annotations.corrections import Correction
from photobrowser.annotations.targets import Target
from photobrowser.annotations.waiting import WaitingCaption
from photobrowser.library import OpenLibrary
from photobrowser.phrases import counted
from photobrowser.ui.tasks.queues import Call, ignore
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit

Tell = Callable[["Edit", str], None]  # announces an edit, and what was done in a few words


@dataclass(frozen=True, eq=False)
class Unsaved:
    target: Target
    text: str


class _Step(QUndoCommand):
    """The stack moves over a step only once the library has, so a failed undo leaves both as they were."""

    def __init__(self, name: str, edit: int, tell: Tell) -> None:
        super().__init__(name)
        self.tell = tell
        self.edit = edit  # undoing this one is the step's next undo, or its next redo


class EditSaver(QObject):
    """Each change begins once the one before it is saved, as only then is it known what would undo that."""

    changed = Signal()  # what can be undone or redone
    saved = Signal(object, str)  # the edit, and what was done in a few words
    corrected = Signal(str)  # the same for answers to guesses, which need no sidecar and no indexing
    collections_changed = Signal(str)  # and for topics
    marked = Signal(object, str)  # as `saved`, for marks and albums
    failed = Signal(str)

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, parent: QObject) -> None:
        super().__init__(parent)
        self.unsaved: list[Unsaved] = []  # typed and not on the disk yet; kept while saving fails
        self.steps = QUndoStack(self)
        self._typed = library.typed
        self._queue = tasks.queue(TaskKind.WRITER)

    @property
    def can_undo(self) -> bool:
        return self.steps.canUndo() or self._queue.is_busy

    @property
    def can_redo(self) -> bool:
        return self.steps.canRedo() or self._queue.is_busy

    def save(self, target: Target, text: str) -> None:
        caption = Unsaved(target, text)
        self.unsaved = [each for each in self.unsaved if not each.target.is_same_photo(target)]
        self.unsaved.append(caption)

        def stored() -> None:
            self.unsaved = [each for each in self.unsaved if each is not caption]

        self._change("caption", "saved", partial(self._typed.save_captions, {target: text}), done=stored)

    def add_words(self, shown: Mapping[str, int | None], words: str, failed: Call) -> None:
        self._change("adding words", "saved", partial(self._typed.add_words, shown, words), failed=failed)

    def attach(self, caption: WaitingCaption, target: Target) -> None:
        self._change("attaching", "attached", partial(self._typed.attach, caption, target), captions=1)

    def discard(self, captions: Sequence[WaitingCaption]) -> None:
        self._change("discarding", "discarded", partial(self._typed.discard, captions))

    def correct(self, shown: Mapping[str, int | None], word: str, is_yes: bool) -> None:
        name = "“Yes”" if is_yes else "“Not this”"
        self._correct(name, "saved", partial(self._typed.correct, shown, word, is_yes))

    def take_back(self, corrections: Sequence[Correction]) -> None:
        self._correct("taking back", "taken back", partial(self._typed.take_back, corrections))

    def change_collections(
        self, name: str, outcome: str, work: Callable[[], "Edit"], done: Call = ignore
    ) -> None:
        """Of topics or trips. `name` follows "Undo" in the menu."""
        self._save_step(
            name, outcome, work, lambda _, said: self.collections_changed.emit(said), done, outcome
        )

    def change_marks(
        self, name: str, outcome: str, work: Callable[[], "Edit"], done: Call = ignore, unchanged: str = ""
    ) -> None:
        """`name` follows "Undo" in the menu. `unchanged` is said where all was so already."""
        self._save_step(name, outcome, work, self.marked.emit, done, unchanged or "Nothing to change")

    def retry(self) -> None:
        """One by one, so that one that is refused does not hold up the others."""
        pending = self.unsaved
        self.unsaved = []
        for each in pending:
            self.save(each.target, each.text)

    def unsaved_for(self, target: Target | None) -> str | None:
        return next(
            (each.text for each in self.unsaved if target and each.target.is_same_photo(target)), None
        )

    def undo(self) -> None:
        self.when_saved(lambda: self._reverse(self.steps.index() - 1, self.steps.undo, "Undone"))

    def redo(self) -> None:
        self.when_saved(lambda: self._reverse(self.steps.index(), self.steps.redo, "Redone"))

    def forget_steps(self) -> None:
        """After a restore, which may have lost some of them."""
        self.when_saved(self.steps.clear)
        self.when_saved(self.changed.emit)

    def when_saved(self, call: Call) -> None:
        """Have this called once every change so far is saved, or has failed."""
        self._queue.when_idle(call)

    def finish(self) -> None:
        """Block until then. A save can wait for a lock, so this is only for closing the window."""
        self._queue.finish()

    def _change(
        self,
        name: str,
        verb: str,
        work: Callable[[], "Edit"],
        *,
        captions: int | None = None,
        done: Call = ignore,
        failed: Call = ignore,
    ) -> None:
        """`name` follows "Undo" in the menu. Without `captions`, there is one for each photo changed."""

        def saved(edit: "Edit") -> None:
            done()
            if edit.photos:
                self.steps.push(_Step(name, edit.id, self.saved.emit))
            self.saved.emit(edit, f"{counted(captions or edit.photos, 'caption')} {verb}")

        self.when_saved(partial(self._run, work, saved, failed))

    def _save_step(
        self, name: str, outcome: str, work: Callable[[], "Edit"], announce: Tell, done: Call, unchanged: str
    ) -> None:
        def tell(edit: "Edit", said: str) -> None:
            announce(edit, said)
            self.changed.emit()

        def saved(edit: "Edit") -> None:
            done()
            if not edit.is_empty:
                self.steps.push(_Step(name, edit.id, tell))
            tell(edit, unchanged if edit.is_empty else outcome)

        self.when_saved(partial(self._run, work, saved, ignore))

    def _correct(self, name: str, verb: str, work: Callable[[], "Edit"]) -> None:
        def tell(_: "Edit", outcome: str) -> None:
            self.corrected.emit(outcome)
            self.changed.emit()

        def saved(edit: "Edit") -> None:
            if edit.photos:
                self.steps.push(_Step(name, edit.id, tell))
            tell(edit, f"{counted(edit.photos, 'answer')} {verb}")

        self.when_saved(partial(self._run, work, saved, ignore))

    def _reverse(self, index: int, move: Call, outcome: str) -> None:
        if not 0 <= index < self.steps.count():
            return
        step = self.steps.command(index)
        assert isinstance(step, _Step)

        def saved(edit: "Edit") -> None:
            step.edit = edit.id
            move()
            step.tell(edit, f"{outcome}: {step.text()}")

        self._run(partial(self._typed.undo, step.edit), saved, ignore)

    def _run(self, work: Callable[[], "Edit"], saved: Callable[["Edit"], None], failed: Call) -> None:
        def refused(message: str) -> None:
            failed()
            self.failed.emit(message)

        self._queue.add(work, saved, refused)
        self.changed.emit()
