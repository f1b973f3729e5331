"""Adding, removing and locating the library's folders."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog, QWidget

from photobrowser.jobs import Control, Report
from photobrowser.library.folders import Folder
from photobrowser.search import folder_tree
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.folders_dialog import FoldersDialog
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views import counts
from photobrowser.ui.views.view import View
from photobrowser.ui.widgets.popups import ask, pop_up_menu


class FolderActions:
    def __init__(self, browser: Browser) -> None:
        self.dialog: FoldersDialog | None = None
        self._browser = browser
        self._library = browser.library
        self._reader = browser.tasks.queue(TaskKind.INTERACTIVE)
        browser.sidebar.menu_requested.connect(self._menu)
        browser.sidebar.folders_wanted.connect(self.show_list)
        browser.navigator.found.connect(lambda *_: self._fill())
        browser.indexer.stopped.connect(self._fill)

    def show_list(self) -> None:
        def closed() -> None:
            self.dialog = None

        self.dialog = dialog = FoldersDialog(self._browser)
        dialog.add_wanted.connect(self.add)
        dialog.remove_wanted.connect(self.remove)
        dialog.locate_wanted.connect(self.locate)
        dialog.finished.connect(closed)
        dialog.open()
        self._fill()

    def add(self) -> None:
        title = "Add a folder of photos to this library"
        if chosen := QFileDialog.getExistingDirectory(self._parent, title, str(self._library.folder.parent)):
            self.add_folder(Path(chosen))

    def add_folder(self, folder: Path) -> None:
        def add(report: Report, control: Control) -> str:
            is_new = self._library.folders.change([folder], [], report, control)
            return f"Added {folder.name}" if is_new else f"{folder.name} is in the library already"

        self._change(add)

    def remove(self, folder: Folder) -> None:
        def remove(report: Report, control: Control) -> str:
            self._library.folders.change([], [folder.path], report, control)
            return f"Removed {folder.name}"

        text = (
            f"Remove {folder.path} from this library? No photo is deleted. Its captions, marks and places in "
            "albums are kept, and come back if you add the folder again."
        )
        if ask(self._parent, "Remove this folder?", text, "Remove"):
            self._browser.details.commit()
            self._browser.saver.when_saved(partial(self._change, remove))
            if (chosen := self._browser.navigator.view.chosen) and chosen.facet is folder_facet.FACET:
                self._browser.navigator.go(View())

    def locate_offline(self) -> None:
        """Among several, the user picks one from the list."""
        offline = self._browser.indexer.offline_folders
        if len(offline) == 1:
            self.locate(offline[0])
        else:
            self.show_list()

    def locate(self, folder: Folder) -> None:
        chosen = QFileDialog.getExistingDirectory(self._parent, f"Where are the photos of {folder.name} now?")

        def locate(report: Report, control: Control) -> str:
            if folder.is_main:
                self._library.locate(Path(chosen))
            else:
                self._library.folders.locate(folder.id, chosen, report, control)
            return f"Located {folder.name}"

        if chosen:
            self._change(locate)
        else:
            self._browser.indexer.restart()  # which finds it offline, and asks again

    @property
    def _parent(self) -> QWidget:
        return self.dialog or self._browser

    def _change(self, change: Callable[[Report, Control], str]) -> None:
        """`change` returns what to tell the user."""

        def changed(outcome: str) -> None:
            self._browser.status.flash(outcome)
            self._browser.changed.emit()
            self._browser.navigator.follow_edit()
            self._fill()

        def refused(message: str) -> None:
            if self.dialog:
                self.dialog.note.setText(message)
            else:
                self._browser.say(message)

        self._browser.indexer.change_folders(change, changed, refused)

    def _fill(self) -> None:
        def read() -> tuple[list[Folder], dict[int, str]]:
            with self._library.reading() as snapshot:
                return self._library.folders.every(), _counts_by_root(snapshot)

        def show(found: tuple[list[Folder], dict[int, str]]) -> None:
            if self.dialog:
                self.dialog.show_folders(*found)

        if self.dialog:
            self._reader.latest(read, show)

    def _menu(self, view: View, at: QPoint) -> None:
        result = self._browser.result
        if result is None or view.chosen is None or view.chosen.facet is not folder_facet.FACET:
            return
        root, rest = folder_tree.of(result.library.snapshot).split(view.chosen.id)

        def show(folders: list[Folder]) -> None:
            choices: list[tuple[str, Callable[[], object]]] = []
            for folder in (each for each in folders if each.id == root and not rest):
                if folder.offline:
                    choices.append(("Locate folder…", partial(self.locate, folder)))
                if not folder.is_main:
                    choices.append(("Remove from library…", partial(self.remove, folder)))
            pop_up_menu(
                self._browser, at, [*choices, ("Add folder…", self.add), ("Folders…", self.show_list)]
            )

        self._reader.latest(self._library.folders.every, show)


def _counts_by_root(snapshot: Snapshot) -> dict[int, str]:
    tree = folder_tree.of(snapshot)
    if not tree.names:
        return dict.fromkeys(tree.prefixes, counts.of_rows(snapshot))
    chosen = {root: Choice(folder_facet.FACET, tree.id_of(root)) for root in tree.names}
    return {root: counts.of_rows(snapshot, choice.rows(snapshot)) for root, choice in chosen.items()}
