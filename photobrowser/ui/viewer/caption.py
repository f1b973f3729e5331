"""The caption under the photo. A click on it edits it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QAbstractButton

from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.text import readable, tip, unmarked

MAX_LINES = 5
MAX_LINE_WIDTH = 760  # pixels; longer lines are hard to read
MAX_CHARACTERS = 1500  # more than those lines hold
MARGIN = 8
INVITATION = "Add a caption"


class Caption(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.is_on_black = False
        self.invites = True  # where there is no caption
        self.lines: list[str] = []  # as they are shown
        self._caption = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.setToolTip(tip("Edit the caption (F2)"))
        self.show_caption("")

    def show_caption(self, caption: str) -> None:
        self._caption = readable(" ".join(caption[:MAX_CHARACTERS].split()))
        self.setText(unmarked(self._caption))
        self.setAccessibleName(f"{self._caption}. Edit the caption" if self._caption else INVITATION)
        self.update()

    def height_of(self, lines: int) -> int:
        return lines * self.fontMetrics().lineSpacing() + 2 * MARGIN

    def wrap(self, width: int, max_height: int) -> int:
        """Returns the height that it needs. What has no room ends in an ellipsis."""
        metrics = self.fontMetrics()
        room = min(width - 4 * MARGIN, MAX_LINE_WIDTH)
        allowed = min(max((max_height - 2 * MARGIN) // metrics.lineSpacing(), 1), MAX_LINES)
        layout = QTextLayout(self._caption, self.font())
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        starts: list[int] = []
        while len(starts) < allowed and (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            starts.append(2 * line.textStart())  # Qt counts in UTF-16, and these are its bytes
        layout.endLayout()
        units = self._caption.encode("utf-16-le")
        ends = [*starts[1:], len(units)]
        lines = [units[a:b].decode("utf-16-le").strip() for a, b in zip(starts, ends, strict=True)]
        self.lines = [*lines[:-1], metrics.elidedText(lines[-1], Qt.TextElideMode.ElideRight, room)]
        self.update()
        return self.height_of(len(self.lines))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black") if self.is_on_black else theme.colour("ground"))
            painter.setPen(theme.colour("ink" if self._caption else "muted"))
            height = self.fontMetrics().lineSpacing()
            for number, line in enumerate(self.lines):
                area = QRect(0, MARGIN + number * height, self.width(), height)
                text = line or (INVITATION if self.invites else "")
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
