"""The search box, and the slider under it. Its height never changes."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QSizePolicy, QToolButton, QWidget

from photobrowser.phrases import dotted
from photobrowser.search.completion import Completion
from photobrowser.search.query import MAX_CHARACTERS
from photobrowser.ui.shell import desktop
from photobrowser.ui.widgets import icons
from photobrowser.ui.widgets.blend_slider import BlendSlider
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.completer import Completer, Entry
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import tip

TYPING_PAUSE = 220  # milliseconds without a key after which the search runs
MAX_RECENT = 3  # searches that are offered beside the completions
ABOUT_BLEND = "Slide left for photos that look like it, and right for those that are described so."
# In pixels:
MIN_WIDTH = 350
MARGIN = 8
BUTTON = 48  # what one beside the slider takes, but for its text
# In characters of average width:
BLEND_WIDTHS = 34, 48, 64  # of the slider with its two words: the least, what is comfortable, and the most
REASON_WIDTH = 22  # of why it is switched off


class SearchBox(QLineEdit):
    picture_pasted = Signal()
    left = Signal()
    recent_wanted = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and QApplication.activePopupWidget():
            event.ignore()  # the completer then closes its list, and the text stays
        elif event.matches(QKeySequence.StandardKey.Paste) and desktop.holds_picture(
            QApplication.clipboard().mimeData()
        ):
            self.picture_pasted.emit()
        elif event.key() == Qt.Key.Key_Down and self.text():
            self.left.emit()
        elif event.key() == Qt.Key.Key_Down:
            self.recent_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.selectAll()
            self.del_()
        else:
            super().keyPressEvent(event)


class SearchBar(QWidget):
    edited = Signal(str)  # with every key
    typed = Signal(str)  # after a pause
    entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.back = button("", role="quiet", icon="back", name="Back")
        self.forward = button("", role="quiet", icon="forward", name="Forward")
        self.save = button("", role="quiet", icon="saved search", name="Save this search")
        self.save.toggled.connect(
            lambda is_on: self.save.setIcon(icons.icon("saved search on" if is_on else "saved search"))
        )
        self.sidebar = button("", role="quiet", icon="sidebar", name="Sidebar")
        self.details = button("", role="quiet", icon="details", name="Details panel")
        self.compare = button(
            "Compare", role="quiet", icon="compare", name="Compare what picture and caption find"
        )
        self.save.setCheckable(True)
        self.compare.setCheckable(True)
        self.box = SearchBox()
        self.slider = BlendSlider()
        self.why_disabled = Label(role="aside")
        self._recent: Sequence[str] = ()
        self._completer = Completer(self)
        self._unfinished: str | None = None  # the text for which completions are awaited
        self._has_offered = False  # for that text
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE)
        self._pause.timeout.connect(lambda: self.typed.emit(self.box.text()))
        self._set_up_box()
        ends = Label("Picture", "picture"), Label("Caption", "caption")
        for label in ends:
            label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._blend = holding(row(ends[0], self.slider, ends[1]))
        self._below = row(self._blend, self.why_disabled, None, self.compare, spacing=4)
        self._below.insertSpacing(1, MARGIN)
        self._button_texts = {self.compare: self.compare.text()}
        self.setMinimumWidth(MIN_WIDTH)
        above = row(self.sidebar, self.back, self.forward, self.box, self.save, self.details, spacing=2)
        above.insertSpacing(above.indexOf(self.box), 4)
        above.insertSpacing(above.indexOf(self.save), 4)
        self.setLayout(column(above, self._below, spacing=4, margins=(MARGIN, 10, MARGIN, 0)))

    def add_beside_slider(self, *widgets: QPushButton) -> None:
        for widget in widgets:
            self._button_texts[widget] = widget.text()
            self._below.insertWidget(self._below.indexOf(self.compare), widget)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The slider's size goes by the window alone, so that it stays put as buttons come and go."""
        character = self.fontMetrics().averageCharWidth()
        least, comfortable, most = (each * character for each in BLEND_WIDTHS)
        room = self.width() - 2 * MARGIN
        wordy = sum(
            self.fontMetrics().horizontalAdvance(text) + BUTTON for text in self._button_texts.values()
        )
        is_wordy = room - MARGIN - wordy >= comfortable
        beside = wordy if is_wordy else REASON_WIDTH * character + BUTTON
        indent = self.box.x() if room - self.box.x() - beside >= comfortable else MARGIN
        self._below.setContentsMargins(indent, 0, 0, 0)
        width = max(min(room - indent - beside, most), least, self._blend.minimumSizeHint().width())
        self._blend.setFixedSize(width, self._row_height())
        for widget, text in self._button_texts.items():
            widget.setText(text if is_wordy else "")

        self._show_reason()

    def _show_reason(self) -> None:
        """Whole or not at all. The slider's tooltip has it too."""
        room = self.width() - self._below.contentsMargins().left() - self._blend.width() - 3 * MARGIN - BUTTON
        self.why_disabled.setVisible(
            0 < self.why_disabled.sizeHint().width() <= room and not self._blend.isEnabled()
        )

    def _row_height(self) -> int:
        return max(self.compare.sizeHint().height(), self.fontMetrics().height() + 12)

    def show_text(self, text: str, placeholder: str) -> None:
        self._pause.stop()
        self.box.setPlaceholderText(placeholder)
        if text != self.box.text():
            self._unfinished = None
            self._completer.close()
            self.box.setText(text)

    def offer_recent(self, searches: Sequence[str]) -> None:
        self._recent = searches

    def offer_completions(self, text: str, completions: Sequence[Completion]) -> bool:
        """Returns whether they are on show. The same ones may come again, with more of their counts."""
        if text != self._unfinished:
            return False
        found = [Entry(each.text, each.label, _note(each)) for each in completions if each.text != text]
        listed = {name.casefold() for each in found for name in (each.text, each.label)}
        entries = found + [each for each in self._recent_like(text) if each.text.casefold() not in listed]
        if self._has_offered:  # the user may have closed the list since, or be stepping through it
            self._completer.offer(entries)
        elif text == self.box.text() and self.box.hasFocus():
            self._has_offered = True
            self._completer.offer(entries)
            self._completer.complete()
        return bool(found) and self._completer.is_open

    def enable_blend(self, why_not: str) -> None:
        self._blend.setEnabled(not why_not)
        self.compare.setEnabled(not why_not or self.compare.isChecked())
        self.compare.setVisible(self.compare.isEnabled())
        self.why_disabled.setText(why_not)
        self._show_reason()
        self.why_disabled.setToolTip(tip(why_not))
        self._blend.setToolTip(tip(why_not or ABOUT_BLEND))

    def _set_up_box(self) -> None:
        box = self.box
        box.setObjectName("search")
        box.setAccessibleName("Search")
        box.setMaxLength(MAX_CHARACTERS)
        box.setClearButtonEnabled(True)
        for clear in box.findChildren(QToolButton):
            clear.setIcon(icons.icon("close"))
            clear.setAccessibleName("Clear the search")
        box.setAcceptDrops(False)  # a dropped file is for the window
        box.addAction(icons.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._completer.activated.connect(self._enter)
        box.setCompleter(self._completer)
        box.recent_wanted.connect(self._list_recent)
        box.textEdited.connect(self._edited)
        box.returnPressed.connect(self._enter)

    def _edited(self, text: str) -> None:
        self._pause.start()
        self._unfinished = text
        self._has_offered = False
        # Those that still fit stay until the new ones come, or the list would flicker at each key.
        fitting = [each for each in self._completer.entries if _continues(each.text, text)]
        self._completer.offer(fitting if self._completer.is_open and fitting else self._recent_like(text))
        self.edited.emit(text)

    def _recent_like(self, text: str) -> list[Entry]:
        fitting = [each for each in self._recent if _continues(each, text)]
        return [Entry(each, each, "recent") for each in fitting[:MAX_RECENT]]

    def _list_recent(self) -> None:
        self._completer.offer([Entry(each, each) for each in self._recent])
        self._completer.complete()

    def _enter(self) -> None:
        self._pause.stop()
        self._unfinished = None
        self._completer.close()
        self.entered.emit(self.box.text())


def _continues(longer: str, text: str) -> bool:
    return bool(text) and len(longer) > len(text) and longer.casefold().startswith(text.casefold())


def _note(completion: Completion) -> str:
    count = "" if completion.count is None else f"{completion.count:,}"
    return dotted(completion.kind, count)
