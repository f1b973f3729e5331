"""A library's settings."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QListWidget,
    QRadioButton,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from photobrowser import locations
from photobrowser.extras import TEXT, VIDEOS, Extra
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.phrases import byte_count
from photobrowser.store.settings import MAX_TOPICS, root_holding
from photobrowser.system.files import real_path
from photobrowser.ui.shell import extra_wording
from photobrowser.ui.shell.engine_wording import BENEFIT, cost_of_best
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import readable

FORGET = 2  # a result beside accepted and rejected
_ABOUT_SIDECARS = (
    "digiKam, darktable and Immich read them. Photos are never changed. "
    "Where one exists, digiKam and darktable pass over the photo’s own keywords and rating."
)


class SettingsDialog(QDialog):
    def __init__(
        self, library: OpenLibrary, photos: int, topics: int, is_best_later: bool, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._folder = library.folder
        self._before = library.settings
        chosen = self._before
        self.engines = {name: QRadioButton(name.capitalize()) for name in engines.names()}
        for name, choice in self.engines.items():
            choice.setChecked(name == chosen.engine)
        self.best_later = QCheckBox(f"Use the {engines.BEST.name} engine for folders that are opened later")
        self.best_later.setChecked(is_best_later)
        self.automatic = QCheckBox("As many as suit the library")
        self.topic_count = QSpinBox(minimum=2, maximum=MAX_TOPICS, value=chosen.topic_count or topics)
        self.topic_count.setPrefix("At most ")
        self.topic_count.setAccessibleName("Greatest number of topics")
        self.automatic.toggled.connect(self.topic_count.setDisabled)
        self.automatic.setChecked(chosen.topic_count is None)
        self.sidecars = QCheckBox("Also write captions and ratings to XMP sidecars")
        self.sidecars.setChecked(bool(chosen.sidecars))
        self.videos = _switch("Include videos", chosen.videos, VIDEOS)
        self.text = _switch("Read the text in pictures", chosen.text, TEXT)
        self._about_text = Label(extra_wording.about_text(photos), "muted", wraps=True)
        self._excluded = list(chosen.excluded)
        self.excluded = QListWidget()
        self.refusal = Label(wraps=True)
        self.excluded.setAccessibleName("Excluded folders")
        self.excluded.setFixedHeight(72)
        self.excluded.addItems([readable(each) for each in self._excluded])
        self.refusal.hide()
        self.disk = Label("Measuring…\n", "muted", wraps=True)  # as high as what will stand there
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        advice = (
            f"{engines.BEST.name.capitalize()} {BENEFIT}. {cost_of_best(photos)} Going back loses nothing."
        )
        folders = row(
            self.excluded,
            column(button("Exclude…", self._exclude), button("Include again", self._include), None),
        )
        searching = {
            "Engine": (
                row(*self.engines.values(), None, spacing=20),
                Label(advice, "muted", wraps=True),
                self.best_later,
            ),
            "Videos": (self.videos, Label(extra_wording.about_videos(), "muted", wraps=True)),
            "Text": (self.text, self._about_text),
        }
        keeping = {
            "Topics": (row(self.automatic, self.topic_count, None, spacing=20),),
            "Captions": (self.sidecars, Label(_ABOUT_SIDECARS, "muted", wraps=True)),
            "Excluded folders": (folders, self.refusal),
            "Disk": (self.disk,),
        }
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Pages of the settings")
        self.tabs.addTab(_page(searching), "Search")
        self.tabs.addTab(_page(keeping), "Library")
        last = row(button("Forget this library…", lambda: self.done(FORGET)), None, buttons)
        self.setLayout(column(self.tabs, last, spacing=12, margins=(20, 10, 20, 16)))
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.scaled(600))
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def show_unread(self, pictures: int) -> None:
        """Until they are counted, all photos are taken for unread."""
        self._about_text.setText(extra_wording.about_text(pictures))

    def changes(self) -> dict[str, Any]:
        checked = (name for name, choice in self.engines.items() if choice.isChecked())
        now: dict[str, Any] = {
            "engine": next(checked, self._before.engine),
            "topic_count": None if self.automatic.isChecked() else self.topic_count.value(),
            "excluded": tuple(self._excluded),
        }
        for name, box in (("sidecars", self.sidecars), ("videos", self.videos), ("text", self.text)):
            if box.isChecked() != bool(getattr(self._before, name)):  # otherwise it is still to be asked
                now[name] = box.isChecked()
        return {name: value for name, value in now.items() if value != getattr(self._before, name)}

    def _exclude(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Leave this folder out", str(self._folder)):
            chosen = real_path(name)
            roots = self._before.roots
            root = root_holding(roots, chosen)
            if root is None or chosen == Path(root.folder):
                self.refusal.say(f"Choose a folder inside {' or '.join(each.folder for each in roots)}.")
                return
            self.refusal.say("")
            if (folder := root.name_of(chosen)) not in self._excluded:
                self._excluded.append(folder)
                self.excluded.addItem(readable(folder))

    def _include(self) -> None:
        if (at := self.excluded.currentRow()) >= 0:
            self.excluded.takeItem(at)
            del self._excluded[at]


def _page(sections: Mapping[str, Sequence[QWidget | QLayout]]) -> QWidget:
    parts = [column(Label(title, "strong"), *items, spacing=5) for title, items in sections.items()]
    return holding(column(*parts, None, spacing=12, margins=(0, 14, 0, 0)))


def _switch(text: str, is_on: bool | None, extra: Extra) -> QCheckBox:
    """Without its extra it can still be turned off."""
    box = QCheckBox(text)
    box.setChecked(bool(is_on))
    box.setEnabled(bool(is_on) or extra.is_installed)
    return box


def describe_disk_use(library: OpenLibrary) -> str:
    """It walks through folders, so it is for the background."""
    networks = 0
    for file in locations.cache().rglob("*"):
        with suppress(OSError):  # a download renames its file as it ends
            networks += file.stat().st_size if file.is_file() else 0
    return (
        f"This library takes {byte_count(library.bytes_used())} in {library.directory}. "
        f"The search engines, which all libraries share, take {byte_count(networks)}."
    )
