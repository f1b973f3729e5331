"""Hiding duplicates, dismissing a group of them, saving their paths, and looking at one large."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from photobrowser.annotations.duplicates import Tally
from photobrowser.library.duplicates import Keeping
from photobrowser.library.export.files import save_paths
from photobrowser.photos.duplicates.groups import Group, Kind
from photobrowser.phrases import counted
from photobrowser.ui.shell.actions.photos import PhotoActions
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.dialogs import ask_file_to_save
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.duplicates import wording
from photobrowser.ui.views.duplicates.bars import GroupAction
from photobrowser.ui.views.duplicates.layout import Cell
from photobrowser.ui.views.result import ViewResult

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit


class DuplicateActions:
    def __init__(self, browser: Browser, photo_actions: PhotoActions) -> None:
        self._browser = browser
        self._duplicates = browser.library.duplicates
        self._list = browser.pages.duplicates.list
        self._lists = browser.tasks.queue(TaskKind.WRITER)
        browser.pages.duplicates.asked.connect(self._do)
        self._list.opened.connect(lambda group, index: photo_actions.view_files(group.paths, index))
        photo_actions.viewing.closed.connect(self._viewed)
        browser.navigator.found.connect(self._found)

    def _found(self, result: ViewResult, before: ViewResult | None) -> None:
        """The list takes the keyboard on arrival, unless that is stepping through the sidebar."""
        has_arrived = result.duplicates and not (before and before.view == result.view)
        if has_arrived and not self._browser.sidebar.hasFocus():
            self._list.setFocus()

    def _do(self, action: GroupAction, keeping: Sequence[Keeping]) -> None:
        if action == GroupAction.HIDE:
            self._hide(keeping)
        elif action == GroupAction.SAVE:
            self._save(keeping)
        else:
            self._dismiss(keeping[0][0])

    def _hide(self, keeping: Sequence[Keeping]) -> None:
        tallies: list[Tally] = []

        def hide() -> "Edit":
            edit, tally = self._duplicates.hide_rest(keeping)
            tallies.append(tally)
            return edit

        def tell() -> None:
            (tally,) = tallies
            if tally.hidden:
                them = "it" if tally.hidden == 1 else "them"
                self._browser.status.flash(
                    f"{counted(tally.hidden, 'photo')} hidden. Undo brings {them} back"
                )
            if tally.spared:
                self._browser.say(wording.spared(tally))

        def done() -> None:
            QTimer.singleShot(0, self._browser, tell)  # after the outcome, which cannot know the count

        self._browser.saver.change_marks("hiding the rest", "Hidden", hide, done)

    def _dismiss(self, group: Group) -> None:
        work = partial(self._duplicates.dismiss, group, are_different=group.kind != Kind.IDENTICAL)
        name = f"“{GroupAction.DISMISS.text(group.kind)}”"
        self._browser.saver.change_marks(name, "These are not offered as a group again", work)

    def _save(self, keeping: Sequence[Keeping]) -> None:
        title = "Save the paths of the files that are not kept"
        if not (chosen := ask_file_to_save(self._browser, title, "duplicates.txt", "Text")):
            return
        file, may_overwrite = chosen
        folder = self._browser.library.folder

        def save() -> str:
            paths, left_out = self._duplicates.safe_to_delete(folder, keeping)
            save_paths(file, [folder / path for path in paths], overwrite=may_overwrite)
            return wording.saved(len(paths), left_out, file)

        self._lists.add(save, self._browser.say, self._browser.say)

    def _viewed(self, path: str) -> None:
        if self._browser.view.mode == "duplicates" and self._list.groups:
            number = self._list.current.group
            if path in (paths := self._list.groups[number].paths):
                self._list.go_to(Cell(number, paths.index(path)))
