"""The part of the dialog that says where an export goes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from photobrowser.library.export import destinations
from photobrowser.library.export.destinations import Destination
from photobrowser.photos.export.naming import portable
from photobrowser.system.files import with_home
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.text import readable, shortened

MAX_NOTE_CHARACTERS = 130  # two lines
IN_LIBRARY = "This is inside your library, so the exported files will show up among your photos."
HAS_FILES = "This folder has files already. None of them will be replaced."
NOT_ABSOLUTE = "Give the whole path of a folder, or choose one."


class DestinationFields(QObject):
    """A folder, and the name of one inside it, which may be left empty."""

    checked = Signal(bool)  # whether an export can go there

    def __init__(
        self, dialog: QWidget, parent: Path, name: str, library_folders: Sequence[Path], lookups: TaskQueue
    ) -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._library_folders = library_folders
        self._lookups = lookups
        self._chosen = parent
        self.name = QLineEdit(name, placeholderText="No folder of its own")
        self.name.setAccessibleName("Folder name")
        self.path = QLineEdit(_shown(parent))
        self.path.setAccessibleName("Save in")
        self.choose = button("Choose…", self._choose, name="Choose another folder")
        self.note = Label(role="muted", wraps=True)
        for box in (self.name, self.path):
            box.textChanged.connect(self.check)

    @property
    def parent_folder(self) -> Path:
        text = self.path.text()
        if text == _shown(self._chosen):  # the box cannot hold a name that is not UTF-8
            return self._chosen
        return Path(with_home(readable(text).strip()))

    @property
    def folder(self) -> Path:
        return self.parent_folder / portable(self.name.text())

    def check(self) -> None:
        if self.parent_folder.is_absolute():
            self.checked.emit(True)  # so that Return need not wait. The export looks at the folder again.
            self._lookups.latest(
                partial(destinations.look_at, self.folder, self._library_folders), self._show
            )
        else:
            self._lookups.drop()
            self._show(Destination(NOT_ABSOLUTE))

    def _show(self, found: Destination) -> None:
        warning = found.problem or (IN_LIBRARY if found.is_in_library else "")
        self.note.setText(shortened(warning or (HAS_FILES if found.has_files else ""), MAX_NOTE_CHARACTERS))
        self.note.setProperty("role", "caption" if warning else "muted")
        self.note.style().polish(self.note)
        self.checked.emit(not found.problem)

    def _choose(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._dialog, "Save in", str(self.parent_folder)):
            self._chosen = Path(name)
            self.path.setText(_shown(self._chosen))


def _shown(folder: Path) -> str:
    return readable(str(folder))
