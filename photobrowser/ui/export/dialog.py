"""Asking how and where to export."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDialog,
    QGridLayout,
    QLayout,
    QRadioButton,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from photobrowser.library.export.photos import ExportOptions
from photobrowser.phrases import photos_and_videos
from photobrowser.ui.export import wording
from photobrowser.ui.export.choices import MAX_SIDE, MIN_SIDE
from photobrowser.ui.export.destination import DestinationFields
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import unmarked

WIDTH = 520  # pixels
HEADING_WIDTH = 84
SIZES = {"Full size": None, "Large": 4096, "Medium": 2048, "Small": 1024}  # pixels on the longer side
OTHER_SIDE = 3000  # offered until the user has typed one
ABOUT_JPEGS = "Upright and in sRGB, with caption, date, keywords and rating. Small photos are not enlarged."
ABOUT_ORIGINALS = (
    "Exact copies, which still say where they were taken. What you typed and rated travels in the sidecars."
)


class Scope(NamedTuple):
    """A set of photos to choose."""

    wording: str
    photos: int
    offline: int  # of those
    videos: int = 0  # of those
    has_live_photos: bool = False

    @property
    def has_only_videos(self) -> bool:
        return 0 < self.videos == self.photos


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        scopes: Sequence[Scope],
        options: ExportOptions,
        proposal: tuple[Path, str],
        library_folders: Sequence[Path],
        lookups: TaskQueue,
    ) -> None:
        super().__init__(parent)
        self._offered = scopes
        self._heading = Label(role="title")
        self._scopes = self._group([each.wording for each in scopes], 0)
        self._formats = self._group(["JPEG", "Originals"], int(options.as_originals))
        self._format_row = holding(_form([("Format", row(*self._formats.buttons(), None, spacing=14))]))
        self._size = QComboBox()
        self._size.setAccessibleName("Size")
        for name, side in SIZES.items():
            self._size.addItem(f"{name}, {side} pixels" if side else name)
        self._size.addItem("Other")
        self._size.setCurrentIndex([*SIZES.values(), options.longest].index(options.longest))
        self._side = QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE, singleStep=100)
        self._side.setValue(options.longest or OTHER_SIDE)
        self._unit = Label("on the longer side", "muted")
        self._side.setAccessibleName("Pixels on the longer side")
        self._side.setSuffix(" pixels")
        self._without_position = _checked(
            QCheckBox("Leave out where they were taken"), not options.keeps_position
        )
        self._about_videos = Label(wraps=True)
        self._with_companions = _checked(QCheckBox(), options.with_companions)
        self._numbered = _checked(QCheckBox("Number the files in the order shown"), options.is_numbered)
        self._pages = QStackedWidget()
        self.destination = DestinationFields(self, *proposal, library_folders, lookups)
        self.export = button("Export", self.accept, "primary")
        self.export.setDefault(True)
        self._lay_out()

        self._scopes.idToggled.connect(self._show_choices)
        self._formats.idToggled.connect(self._show_choices)
        self._size.currentIndexChanged.connect(self._show_choices)
        self._without_position.toggled.connect(self._show_choices)
        self.destination.checked.connect(self.export.setEnabled)
        self.finished.connect(lambda _: lookups.drop())
        self._show_choices()
        self.destination.check()
        self.destination.name.setFocus()
        self.destination.name.selectAll()

    @property
    def scope(self) -> int:
        return self._scopes.checkedId()

    @property
    def options(self) -> ExportOptions:
        """Videos alone are originals, as no choice for JPEG files would apply."""
        has_only_videos = self._offered[self.scope].has_only_videos
        return replace(self.choices, as_originals=True) if has_only_videos else self.choices

    @property
    def choices(self) -> ExportOptions:
        """As the user has set them, to be offered again."""
        return ExportOptions(
            as_originals=self._formats.checkedId() == 1,
            is_numbered=self._numbered.isChecked(),
            longest=[*SIZES.values(), self._side.value()][self._size.currentIndex()],
            keeps_position=not self._without_position.isChecked(),
            with_companions=self._with_companions.isChecked(),
        )

    def _group(self, names: Sequence[str], checked: int) -> QButtonGroup:
        group = QButtonGroup(self)
        for number, name in enumerate(names):
            group.addButton(_checked(QRadioButton(unmarked(name)), number == checked), number)
        return group

    def _lay_out(self) -> None:
        sizes = row(self._size, self._side, self._unit, None)
        jpegs = _form(
            [("", Label(ABOUT_JPEGS, "muted", wraps=True)), ("Size", sizes), ("", self._without_position)]
        )
        if any(each.videos for each in self._offered):
            self._about_videos.setFixedHeight(2 * self._about_videos.fontMetrics().lineSpacing())
            self._about_videos.setAlignment(Qt.AlignmentFlag.AlignTop)
            jpegs.addWidget(self._about_videos, jpegs.rowCount(), 1)
        originals = _form([("", Label(ABOUT_ORIGINALS, "muted", wraps=True)), ("", self._with_companions)])
        for page in (jpegs, originals):
            page.setRowStretch(0, 1)  # the last check box stays in its place
            self._pages.addWidget(holding(page))
        destination = self.destination
        destination.note.setFixedHeight(2 * destination.note.fontMetrics().lineSpacing())  # so nothing jumps
        destination.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        where = _form(
            [
                ("Folder name", destination.name),
                ("Save in", row(destination.path, destination.choose)),
                ("", destination.note),
            ]
        )
        how = column(self._format_row, self._pages, _form([("", self._numbered)]), spacing=10)
        if len(self._offered) > 1:
            how.insertLayout(0, _form([("Photos", row(*self._scopes.buttons(), None, spacing=14))]))
        buttons = row(None, button("Cancel", self.reject), self.export)
        self.setLayout(column(self._heading, how, where, buttons, spacing=16, margins=(24, 20, 24, 20)))
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(WIDTH)

    def _show_choices(self) -> None:
        scope = self._offered[self.scope]
        aside = f" ({scope.offline:,} offline)" if scope.offline else ""
        self._heading.setText(f"Export {photos_and_videos(scope.photos, scope.videos)}{aside}")
        self._numbered.setEnabled(scope.photos > 1)
        self._about_videos.setText(wording.about_videos(scope.videos, not self._without_position.isChecked()))
        live = ", Live Photos’ videos" if scope.has_live_photos else ""
        raw = "" if scope.has_only_videos else f"RAW files{live} and "
        self._with_companions.setText(f"With their {raw}XMP sidecars")
        self._format_row.setHidden(scope.has_only_videos)
        self._pages.setCurrentIndex(int(self.options.as_originals))
        self._side.setVisible(self._size.currentIndex() == len(SIZES))
        self._unit.setVisible(self._size.currentIndex() > 0)


def _checked(choice: QAbstractButton, is_checked: bool) -> QAbstractButton:
    choice.setChecked(is_checked)
    return choice


def _form(rows: Sequence[tuple[str, QWidget | QLayout]]) -> QGridLayout:
    """Several of these line up, as their headings are equally wide."""
    grid = QGridLayout()
    grid.setSpacing(10)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setColumnStretch(1, 1)
    for number, (heading, content) in enumerate(rows):
        label = Label(heading, "muted")
        label.setFixedWidth(theme.scaled(HEADING_WIDTH))
        grid.addWidget(label, number, 0)
        grid.addLayout(content if isinstance(content, QLayout) else row(content), number, 1)
    return grid
