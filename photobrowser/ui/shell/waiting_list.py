"""The captions and marks that wait for their photo. It opens under the grid, where one can be selected."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QWidget

from photobrowser.annotations.targets import Target
from photobrowser.annotations.waiting import WaitingCaption
from photobrowser.library import OpenLibrary
from photobrowser.phrases import counted, dotted, quoted
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.pixels import Pixels
from photobrowser.ui.tasks.saving import EditSaver
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views.waiting import WaitingItem, WaitingPage, read_items
from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, refill, row
from photobrowser.ui.widgets.text import shortened, tip

PAGE = 30  # captions listed at first, and with each "Show more"; a whole folder's can wait
MAX_CHARACTERS = 240  # the tooltip has more
PICTURE_SIDE = 64
MAX_HEIGHT = 250  # pixels, which leaves the grid room
_ABOUT = "Each returns to its photo by itself if that comes back. Attaching one replaces what a photo has."


class WaitingList(QWidget):
    failed = Signal(str)
    attaching = Signal()  # what is being typed is to be saved first, or it would overwrite the attached

    def __init__(self, library: OpenLibrary, tasks: TaskGroup, saver: EditSaver) -> None:
        super().__init__()
        self.rows: list[QWidget] = []
        self._library = library
        self._saver = saver
        self._queue = tasks.queue(TaskKind.INTERACTIVE)
        self._captions: Sequence[WaitingCaption] = ()
        self._items: list[WaitingItem] = []
        self._limit = PAGE
        self._selected: Target | None = None
        self._attach_buttons: list[QPushButton] = []
        self._title = Label(role="strong")
        self._about = Label(_ABOUT, "muted", wraps=True)
        self._discard_all = button("Discard all", lambda: saver.discard(self._captions), "quiet")
        # A second click would find its caption gone, or the next one in its place.
        self._double_clicks = DoubleClickFilter(self)
        self._discard_all.installEventFilter(self._double_clicks)
        self._more = button("Show more", self._show_more, "quiet")
        self._list = column(spacing=12)
        self._content = holding(column(self._list, row(self._more, None), None, margins=(0, 0, 6, 0)))
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setObjectName("panel")
        self._scroll.setWidget(self._content)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        close = button("", self.hide, "quiet", "close", "Close the waiting captions")
        heading = column(row(self._title, None, self._discard_all, close), self._about, spacing=0)
        frame = holding(column(heading, self._scroll, spacing=10, margins=(12, 6, 6, 10)), "banner")
        self.setLayout(column(frame, margins=(16, 8, 16, 8)))
        self._content.installEventFilter(self)
        saver.marked.connect(self._reload)
        self.hide()

    def open(self) -> None:
        self._limit = PAGE
        self.show()
        self._load()

    def show_captions(self, captions: Sequence[WaitingCaption]) -> None:
        self._captions = captions
        self._reload()

    def _reload(self) -> None:
        if not self.isHidden():
            self._load()

    def set_selected(self, target: Target | None) -> None:
        self._selected = target
        for each in self._attach_buttons:
            each.setEnabled(target is not None)
            each.setToolTip("" if target else "Select one photo above first")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return False

    def _show_more(self) -> None:
        self._limit += PAGE
        self._load()

    def _load(self) -> None:
        side = round(PICTURE_SIDE * self.devicePixelRatioF())
        read = partial(read_items, self._library, self._captions, self._limit, side)
        self._queue.latest(read, self._show_items, self.failed.emit)

    def _show_items(self, page: WaitingPage) -> None:
        items, count = page.items, page.captions + page.only_marks
        self._title.setText(_title(page))
        self._about.setVisible(count > 0)
        self._scroll.setVisible(count > 0)
        self._discard_all.setVisible(page.captions > 1)
        self._more.setVisible(count > len(items))
        if items != self._items:  # new buttons would take the keyboard from the old
            self._items = items
            self._attach_buttons = []
            self.rows = [self._row(item) for item in items]
            refill(self._list, self.rows)
            for each in self.rows:
                each.show()  # Qt would wait a turn, in which the list would flicker
            self.set_selected(self._selected)

    def _fit(self) -> None:
        needed = self._content.heightForWidth(self._scroll.width())
        self._scroll.setFixedHeight(min(max(needed, PICTURE_SIDE), MAX_HEIGHT))

    def _row(self, item: WaitingItem) -> QWidget:
        caption, marks = item.caption, _marks_in_words(item.caption)
        said = caption.text or marks
        text = Label(shortened(said, MAX_CHARACTERS), wraps=True)
        text.setToolTip(tip(said))
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        name = Label(f"Last seen as {caption.path}", "muted")
        name.setToolTip(tip(caption.path))
        self._attach_buttons.append(
            button("Attach to selected photo", lambda: self._attach(caption, self._selected))
        )
        buttons = [self._attach_buttons[-1], button("Discard", partial(self._discard, caption))]
        if item.newcomer:
            name.setText(f"Last seen as {caption.path}, which is now another picture")
            attach = partial(self._attach, caption, item.newcomer)
            buttons.insert(0, button("Attach to the new picture", attach))
        for each in buttons:
            each.installEventFilter(self._double_clicks)
        choices = Chips(buttons)
        line = row(column(self._picture(item.picture, "The photo that it was typed for"), None), spacing=12)
        labels = [text, Label(marks, "muted"), name] if caption.text and marks else [text, name]
        line.addLayout(column(column(*labels, spacing=1), choices, None, spacing=5), 1)
        if item.newcomer:
            line.addLayout(column(self._picture(item.newcomer_picture, "The new picture"), None))
        return holding(line)

    def _attach(self, caption: WaitingCaption, target: Target | None) -> None:
        if target and caption.text:
            self.attaching.emit()
            self._saver.attach(caption, target)
        elif target:
            attach = partial(self._library.typed.attach, caption, target)
            self._saver.change_marks("attaching", "Marks attached", attach)

    def _discard(self, caption: WaitingCaption) -> None:
        if caption.text:
            self._saver.discard([caption])
        else:
            discard = partial(self._library.typed.discard, [caption])
            self._saver.change_marks("discarding", "Marks discarded", discard)

    def _picture(self, pixels: Pixels | None, name: str) -> QLabel:
        if pixels is None:
            pixmap = icons.icon("photos").pixmap(PICTURE_SIDE // 2)
        else:
            pixmap = QPixmap.fromImage(as_image(pixels))
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        label = QLabel()
        label.setPixmap(pixmap)
        label.setFixedSize(PICTURE_SIDE, PICTURE_SIDE)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        label.setAccessibleName(name)
        label.setToolTip(name)
        return label


def _title(page: WaitingPage) -> str:
    captions, marks = (
        counted(page.captions, "caption"),
        f"marks of {counted(page.only_marks, 'missing photo')}",
    )
    if page.captions and page.only_marks:
        return f"{captions} and the {marks} wait"
    if page.captions:
        return f"{captions} {'waits for its' if page.captions == 1 else 'wait for their'} photo"
    return f"The {marks} wait" if page.only_marks else "No caption waits for its photo"


def _marks_in_words(caption: WaitingCaption) -> str:
    marks = [
        counted(caption.stars, "star") if caption.stars else "",
        "Favourite" if caption.is_favourite else "",
        f"In {quoted(caption.albums)}" if caption.albums else "",
    ]
    return dotted(*marks)
