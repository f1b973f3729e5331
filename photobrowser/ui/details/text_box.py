"""Plain text that looks like a label, can be selected, and has some of its words marked."""

import math

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from photobrowser.library.picture_text import MarkedText
from photobrowser.ui.widgets.text import readable

# The same in both themes and on a photo.
HIGHLIGHT = "#ffd60a"
INK_ON_HIGHLIGHT = "#1b1d22"
MAX_HIGHLIGHTS = 500  # Qt goes through all of them for each row that it paints


class TextBox(QTextEdit):
    """It is as tall as its text."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self._shown: MarkedText | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTextEdit { background: transparent; }")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_text(self, words: MarkedText) -> None:
        """What the user has selected stays for as long as the text is the same."""
        before, self._shown = self._shown, words
        if before is None or before.text != words.text:
            self.setPlainText(readable(words.text))
            self._fit()
        self.setExtraSelections([self._mark(words.text, *span) for span in words.spans[:MAX_HIGHLIGHTS]])

    def blank(self) -> None:
        """It keeps its height."""
        self._shown = None
        self.setExtraSelections([])
        self.clear()

    def event(self, event: QEvent) -> bool:
        # Qt leaves these keys to the window unless the text can be edited, and there they are for photos.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_copy = event.matches(QKeySequence.StandardKey.Copy) and self.textCursor().hasSelection()
            if is_copy or event.matches(QKeySequence.StandardKey.SelectAll):
                event.accept()
                return True
        return super().event(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Without the fonts and colours that Qt would add."""
        data = QMimeData()
        data.setText(self.textCursor().selection().toPlainText())
        return data

    def _mark(self, text: str, start: int, end: int) -> QTextEdit.ExtraSelection:
        cursor = QTextCursor(self.document())
        cursor.setPosition(_units(text[:start]))
        cursor.setPosition(_units(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        colours = QTextCharFormat()
        colours.setBackground(QColor(HIGHLIGHT))
        colours.setForeground(QColor(INK_ON_HIGHLIGHT))
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format = colours
        return mark

    def _fit(self) -> None:
        if self._shown is not None:
            self.setFixedHeight(math.ceil(self.document().size().height()))


def _units(text: str) -> int:
    """Qt counts in UTF-16, where an emoji or a rare Chinese character is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
