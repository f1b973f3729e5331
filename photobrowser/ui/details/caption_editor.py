"""The box in which a caption is typed."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from photobrowser.annotations.targets import Target
from photobrowser.library.typed_data import with_words

MIN_LINES = 2
MAX_LINES = 7  # then it scrolls
PADDING = 22  # pixels of border and margin, above and below together
ENDING_KEYS = (
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
    Qt.Key.Key_Escape,
)  # each saves, and goes back to the photos


class CaptionEditor(QPlainTextEdit):
    """Whatever is typed is handed over before the box shows anything else."""

    edited = Signal(object, str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._target: Target | None = None
        self._stored = ""
        self._has_moved = False  # and what is stored has yet to show under the new name
        self.setAccessibleName("Caption")
        self.setPlaceholderText("Add a caption")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    @property
    def is_changed(self) -> bool:
        return self.toPlainText().split() != self._stored.split()

    @property
    def is_open(self) -> bool:
        """Whether it has the keyboard, or gets it back when the user returns from another program."""
        return self.window().focusWidget() is self

    def follow(self, target: Target) -> None:
        """The same picture has another name."""
        self._target = target
        self._has_moved = True

    def show_caption(self, target: Target | None, caption: str) -> None:
        if target and self._target and self._target.is_same_photo(target):
            self._target = target
            if caption.split() == self._stored.split():
                self._has_moved = False
                return
            if self.is_changed or (self._has_moved and self.is_open):
                return
        self.commit()
        self._has_moved = False
        self._target = target
        self._stored = caption
        self.setPlainText(caption)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def commit(self) -> None:
        if self._target and self.is_changed:
            self._stored = self.toPlainText()
            self.document().clearUndoRedoStacks()
            self.edited.emit(self._target, self._stored)

    def add_words(self, words: str) -> None:
        self.replace_text(with_words(self.toPlainText().strip(), words))

    def replace_text(self, text: str) -> None:
        """As if typed."""
        self.selectAll()
        self.insertPlainText(text)
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        # With no typing to take back, undo and redo are the window's, which take back whole captions.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            document = self.document()
            if (event.matches(QKeySequence.StandardKey.Undo) and not document.isUndoAvailable()) or (
                event.matches(QKeySequence.StandardKey.Redo) and not document.isRedoAvailable()
            ):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENDING_KEYS:
            self.commit()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
        super().focusOutEvent(event)

    def _fit(self) -> None:
        lines = min(max(self.document().size().height(), MIN_LINES), MAX_LINES)
        self.setFixedHeight(round(lines * self.fontMetrics().lineSpacing()) + PADDING)
