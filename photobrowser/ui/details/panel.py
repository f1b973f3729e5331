"""The panel beside the grid: one photo, a selection of several, or else the library."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from photobrowser.library import OpenLibrary
from photobrowser.ui.details.answers import Answers
from photobrowser.ui.details.marks import MarksInHand
from photobrowser.ui.details.photo import PhotoDetails
from photobrowser.ui.details.selection import SelectionDetails
from photobrowser.ui.details.summary import Summary
from photobrowser.ui.tasks.previews import Previews
from photobrowser.ui.tasks.saving import EditSaver
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.layouts import column, holding


class Details(QScrollArea):
    def __init__(self, library: OpenLibrary, tasks: TaskGroup, saver: EditSaver, previews: Previews) -> None:
        super().__init__()
        self.answers = Answers(library, tasks, saver)
        self.marks = MarksInHand(self)
        self.photo = PhotoDetails(library, tasks, saver, previews, self.marks)
        self.several = SelectionDetails(saver, self.marks)
        self.editor = self.photo.editor
        self.summary = Summary()
        self._selection: Collection[str] = []
        self.setWidget(
            holding(column(self.answers, self.photo, self.several, self.summary, None, margins=(14,) * 4))
        )
        for part in (self.photo, self.several):
            part.hide()  # the first result can take seconds, and what was typed meanwhile would have no photo
        self.setObjectName("panel")
        self.setAccessibleName("Details")
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def path(self) -> str | None:
        """The file shown, which may lie under the cover of its stack."""
        return self.photo.path

    def commit(self) -> None:
        """Hand over whatever is typed."""
        self.editor.commit()
        self.several.commit()

    def show_selection(self, result: ViewResult, selection: Collection[str], *, is_same: bool) -> None:
        """`is_same` where the user has chosen nothing else, though files may have been renamed or gone."""
        catalogue = result.snapshot.catalogue
        self.answers.show_selection(result, selection)
        if is_same and self.several.must_stay(catalogue, selection):
            return
        path = None
        if len(selection) == 1:
            path = self.path if selection == self._selection else next(iter(selection))
        self._selection = selection
        self.several.show_selection(catalogue, selection)
        if len(selection) > 1:
            self.several.albums.show_albums(result, selection)
        if is_same and self.path and self.editor.is_open:
            self.photo.follow(result, path)
        else:
            self.photo.show_file(result, path)
        self.summary.show_overview(result.library)
        self.summary.setVisible(self.path is None and len(selection) <= 1)
