"""Messages and questions that float over the photos, and wait without blocking or moving anything."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QScrollArea, QWidget

from photobrowser.phrases import counted
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.chips import Chips
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, holding, row
from photobrowser.ui.widgets.text import readable, shortened, tip

MAX_CHARACTERS = 900  # more would cover the photos
LINE_CHARACTERS = 80  # of average width, in a banner that has the room
MARGINS = 14, 8, 8, 8
Choices = Mapping[str, Callable[[], object]]


class _Meter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._count = Label(role="muted")
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(row(self._bar, self._count))
        self.hide()

    def show_count(self, done: int, total: int) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._count.setText(f"{done:,} of {total:,}")
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{total:,} of {total:,} "))
        self.show()


class Banners(QScrollArea):
    """One for each subject. It is in no layout: `float_in` says where it may be."""

    changed = Signal()  # see `texts`
    placed = Signal(int)  # the height that they cover

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.texts: dict[str, str] = {}
        self._banners: dict[str, QWidget] = {}
        self._meters: dict[str, _Meter] = {}
        self._room = QRect()
        self._folded = button("", partial(self._fold, False), "pill", "warning")
        self._column = column(self._folded, spacing=6)
        self._content = holding(self._column)
        self.setWidget(self._content)
        self._content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setObjectName("banners")
        self.setAccessibleName("Messages")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._fold(False)

    def say(self, subject: str, text: str, choices: Choices | None = None) -> None:
        """Any choice also dismisses it."""
        if self.texts.get(subject) == text:
            return
        self.dismiss(subject)
        self.texts[subject] = text
        self._banners[subject] = self._banner(subject, text, choices or {"Close": lambda: None})
        self._column.addWidget(self._banners[subject])
        self._fold(False)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, readable(text[:MAX_CHARACTERS])))
        self.changed.emit()

    def dismiss(self, subject: str) -> None:
        if banner := self._banners.pop(subject, None):
            del self.texts[subject], self._meters[subject]
            banner.hide()
            banner.deleteLater()
            self._fold(not self._folded.isHidden())
            self.changed.emit()

    def show_progress(self, subject: str, done: int, total: int) -> None:
        """Under that banner's text, if it is still there."""
        if subject in self._banners:
            self._meters[subject].show_count(done, total)

    def float_in(self, room: QRect) -> None:
        """They stand at the foot of this part of the parent."""
        self._room = room
        self._place()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().viewportEvent(event)

    def _banner(self, subject: str, text: str, choices: Choices) -> QWidget:
        label = Label(shortened(text, MAX_CHARACTERS), wraps=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        label.setToolTip(tip(text) if len(text) > MAX_CHARACTERS else "")
        buttons = [button(name, partial(self._choose, subject, action)) for name, action in choices.items()]
        self._meters[subject] = _Meter()
        said = column(label, self._meters[subject], spacing=4)
        if list(choices) in (["Close"], ["Stop"]):
            line = row(said, *buttons, spacing=12, margins=MARGINS)
        else:
            answers = Chips(buttons)
            fold = button("", partial(self._fold, True), "quiet", "expanded", "Put the messages aside")
            line = row(column(said, answers, margins=(0, 4, 0, 4)), column(fold, None), margins=MARGINS)
        line.setStretch(0, 1)
        return holding(line, "toast")

    def _fold(self, is_folded: bool) -> None:
        """A question can wait for long, so it can be put aside unanswered."""
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._folded.setText(counted(len(self._banners), "message"))
        self._folded.setAccessibleName(f"Show {self._folded.text()}")
        self._folded.setVisible(is_folded)
        if is_folded and had_focus:
            self._folded.setFocus()
        for banner in self._banners.values():
            banner.setHidden(is_folded)
        self.setVisible(bool(self._banners))
        self._place()

    def _place(self) -> None:
        room = self._room
        if self._folded.isHidden():
            width = min(LINE_CHARACTERS * self.fontMetrics().averageCharWidth(), room.width())
            height = min(self._content.heightForWidth(width), room.height())
            # A bar that came by itself would narrow the text, and so make itself needed.
            policies = Qt.ScrollBarPolicy
            is_cut = height == room.height()
            self.setVerticalScrollBarPolicy(
                policies.ScrollBarAsNeeded if is_cut else policies.ScrollBarAlwaysOff
            )
        else:
            width = self._folded.sizeHint().width()
            height = self._folded.sizeHint().height()
        self.setGeometry(room.center().x() - width // 2, room.bottom() + 1 - height, width, height)
        self.raise_()
        self.placed.emit(height if self._banners else 0)

    def _choose(self, subject: str, action: Callable[[], object]) -> None:
        self.dismiss(subject)
        action()
