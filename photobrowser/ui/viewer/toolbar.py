"""The bar above the photo: the way back, which photo this is, the zoom, and what can be done with it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from photobrowser.ui.details.marks import MarksInHand, MarksRow
from photobrowser.ui.grid.videos import ShownVideo
from photobrowser.ui.viewer.stage import Stage
from photobrowser.ui.viewer.zoom_control import ZoomControl
from photobrowser.ui.views.occasion import Occasion
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button, show_state
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import tip

HEIGHT = 50
MIN_TITLE_WIDTH = 240  # pixels, for which the least needed controls make way
GROUP_GAP = 10


class Toolbar(QWidget):
    shows_marks = Signal(bool)

    def __init__(self, stage: Stage, marks: MarksInHand) -> None:
        super().__init__()
        self.title = Label(role="strong")
        self.subtitle = Label(role="muted")
        self.back = _button("back", "Back to the photos", "Esc")
        self.stack = _button("stack", "Other files of this photo", "Up, Down")
        self.zoom = ZoomControl(stage)
        self.marks = MarksRow(marks)
        self.tick = _button("tick", "Select this photo", "Space")
        self.export = _button("export", "Export this photo", "Ctrl+E")
        self.slideshow = _button("slideshow", "Slideshow", "S")
        self.details = _button("details", "Details", "Ctrl+I")
        self.full_screen = _button("full screen", "Full screen", "F11")
        self.details.setCheckable(True)
        self.stack.hide()
        self._occasion = Occasion()
        self._name = ""
        self._count = ""
        self._video = ""
        titles = holding(column(None, self.title, self.subtitle, None, spacing=0))
        titles.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.zoom.setContentsMargins(0, 0, GROUP_GAP, 0)
        self.marks.setContentsMargins(0, 0, GROUP_GAP, 0)
        others = self.tick, self.export, self.slideshow, self.details, self.full_screen
        self._row = row(
            self.back, titles, self.stack, self.zoom, self.marks, *others, spacing=2, margins=(8, 0, 8, 1)
        )
        self._row.setStretch(1, 1)
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setAccessibleName("Viewer's toolbar")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFixedHeight(HEIGHT)

    def show_photo(self, path: str, position: int, count: int, files: list[str]) -> None:
        """`files` are those of its stack."""
        self._name = path.rpartition("/")[2]
        self._count = f"{position + 1:,} of {count:,}"
        if len(files) > 1:
            self.stack.setText(f"{files.index(path) + 1}/{len(files)}")
        if self.stack.isHidden() != (len(files) == 1):
            self.stack.setVisible(len(files) > 1)
            self._make_room()
        self._show_titles()

    def show_video(self, video: ShownVideo | None) -> None:
        self._video = f"Video {video.length}".strip() if video else ""
        self._show_titles()

    def show_occasion(self, occasion: Occasion) -> None:
        self._occasion = occasion
        self._show_titles()

    def show_tick(self, is_ticked: bool, selected: int) -> None:
        name = "Take this photo out of the selection" if is_ticked else "Select this photo"
        show_state(self.tick, "tick on" if is_ticked else "tick", name, "Space", is_set=is_ticked)
        self.tick.setText(f"{selected:,}" if selected else "")
        if selected:
            self.tick.setAccessibleName(f"{name}. {selected:,} selected")

    def show_slideshow(self, is_on: bool) -> None:
        show_state(
            self.slideshow, *(("pause", "Stop the slideshow") if is_on else ("slideshow", "Slideshow")), "S"
        )

    def show_full_screen(self, is_on: bool) -> None:
        icon, name = ("fit", "Leave full screen") if is_on else ("full screen", "Full screen")
        show_state(self.full_screen, icon, name, "F11")

    def show_details(self, is_open: bool) -> None:
        self.details.setChecked(is_open)
        self._make_room()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("ground"))

    def _show_titles(self) -> None:
        day = self._occasion.day.text if self._occasion.day else ""
        place = self._occasion.place.text.replace("\n", " ") if self._occasion.place else ""
        self.title.setText(place or day or self._name)
        self.title.setToolTip(tip(self.title.text()))
        # The count comes first, as the end of a line is what a narrow window cuts.
        details = [
            self._count,
            self._video,
            day if place else "",
            "" if self.stack.isHidden() else self._name,
        ]
        self.subtitle.setText(" · ".join(each for each in details if each and each != self.title.text()))

    def _make_room(self) -> None:
        """What goes is still in the menus, and the marks are in the details panel while that is open."""
        optional: list[QWidget] = [self.zoom.slider, self.slideshow, self.export]
        if self.details.isChecked():
            optional.insert(1, self.marks)
        widths = {each: each.sizeHint().width() for each in (*optional, self.marks)}
        widths[self.zoom.slider] = self.zoom.slider.width()
        always = [self.back, self.tick, self.details, self.full_screen]
        always += [] if self.stack.isHidden() else [self.stack]
        needed = sum(widths.values()) + sum(each.sizeHint().width() for each in always)
        lacking = needed + self.zoom.level.width() + 4 * GROUP_GAP + MIN_TITLE_WIDTH - self.width()
        for each in optional:
            each.setVisible(lacking <= 0)
            lacking -= widths[each]
        if self.marks not in optional:
            self.marks.show()
        self.shows_marks.emit(not self.marks.isHidden())


def _button(icon: str, name: str, key: str) -> QPushButton:
    made = button("", role="quiet", icon=icon)
    show_state(made, icon, name, key)
    return made
