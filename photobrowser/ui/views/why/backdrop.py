"""Painting what lies behind the photos: the two sides, the corners, and the light that falls on them."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen, QRadialGradient

from photobrowser.phrases import counted
from photobrowser.ui.views.why.corners import Corner
from photobrowser.ui.views.why.layout import AXIS_WIDTH, LINE, PADDING, has_one_line
from photobrowser.ui.views.why.wording import NAMES, Wording
from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.drawing import bold

# In pixels:
AXIS_OFFSET = AXIS_WIDTH // 2  # from the corners
ARROW_HEAD = 5
RADIUS = 12  # of a corner's panel
GLOW_REACH = 0.9  # of the mean of width and height
# The opacity of a corner's colour, right under the lamp and far from it:
BRIGHTEST = 0.42
FAINTEST = 0.05
_COLOURS = {
    Corner.LANE: "picture",
    Corner.PICTURE: "picture",
    Corner.BOTH: "both",
    Corner.CAPTION: "caption",
}
_INKS = {
    Corner.LANE: "ink",
    Corner.PICTURE: "picture_ink",
    Corner.NEITHER: "muted",
    Corner.BOTH: "both_ink",
    Corner.CAPTION: "caption_ink",
}


def paint_corners(painter: QPainter, panels: Mapping[Corner, QRect], plane: QRect, lamp: QPointF) -> None:
    for corner, panel in panels.items():
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(panel), RADIUS, RADIUS)
        if corner is Corner.NEITHER:
            painter.fillPath(outline, theme.colour("panel"))
            continue
        glow = QRadialGradient(lamp, GLOW_REACH * (plane.width() + plane.height()) / 2)
        for distance in (0, 0.25, 0.5, 0.75, 1):
            light = QColor(theme.colour(_COLOURS[corner]))
            light.setAlphaF(FAINTEST + (BRIGHTEST - FAINTEST) * (1 - distance) ** 2)
            glow.setColorAt(distance, light)
        painter.fillPath(outline, glow)
        if corner is Corner.LANE:
            painter.strokePath(outline, QPen(theme.colour("border"), 1, Qt.PenStyle.DashLine))


def paint_name(painter: QPainter, panel: QRect, corner: Corner, total: int, shown: int) -> None:
    """`total` photos belong in the corner."""
    name = NAMES[corner]
    line = QRect(panel.x() + PADDING + 2, panel.y() + PADDING - 2, panel.width() - 2 * PADDING - 4, LINE)
    plain = painter.font()
    painter.setFont(bold(plain))
    rest = line.adjusted(_write(painter, line, [name.title], _INKS[corner]) + PADDING, 0, 0, 0)
    painter.setFont(plain)
    counts = []
    if not total and panel.height() > 5 * LINE:
        _write(painter, panel.adjusted(0, LINE, 0, 0), ["Nothing"], "muted", Qt.AlignmentFlag.AlignHCenter)
    elif not total:
        counts = ["nothing", "0"]
    elif corner is Corner.NEITHER:
        pass  # it has all the rest of the library
    elif not shown:
        counts = [counted(total, "match", "matches"), f"{total:,}"]
    elif shown < total:
        counts = [f"{shown} of {total:,}", f"+{total - shown:,}"]
    if counts:
        taken = _write(painter, rest, [*counts, ""], "muted", Qt.AlignmentFlag.AlignRight)
        rest.setRight(rest.right() - taken - PADDING)
    _write(painter, rest if has_one_line(panel.width()) else line.translated(0, LINE), name.notes, "muted")


def paint_sides(painter: QPainter, plane: QRect, wording: Wording) -> None:
    painter.save()
    painter.translate(plane.left() - AXIS_OFFSET, plane.bottom() + AXIS_OFFSET)
    painter.setFont(bold(painter.font()))
    _paint_side(painter, plane.width() + AXIS_OFFSET, wording.described, "caption")
    painter.rotate(-90)
    _paint_side(painter, plane.height() + AXIS_OFFSET, wording.looks, "picture")
    painter.restore()


def _paint_side(painter: QPainter, length: int, names: Sequence[str], colour: str) -> None:
    """An arrow along the x axis, with its name before its head."""
    end = length - 6 * ARROW_HEAD
    line = QRect(PADDING, -LINE // 2, end - PADDING, LINE)
    taken = _write(painter, line, names, f"{colour}_ink", Qt.AlignmentFlag.AlignRight)
    painter.setPen(QPen(theme.colour("border"), 1))
    painter.drawLine(0, 0, max(end - taken - PADDING, 0), 0)
    painter.setPen(QPen(theme.colour(f"{colour}_ink"), 1.5, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(end + PADDING, 0, length, 0)
    for y in (-ARROW_HEAD, ARROW_HEAD):
        painter.drawLine(length - ARROW_HEAD, y, length, 0)


def _write(
    painter: QPainter,
    line: QRect,
    choices: Sequence[str],
    ink: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Writes the first that fits, and gives its width."""
    metrics = QFontMetrics(painter.font())
    text = next(
        (each for each in choices if metrics.horizontalAdvance(each) <= line.width()),
        metrics.elidedText(choices[-1], Qt.TextElideMode.ElideRight, line.width()),
    )
    painter.setPen(theme.colour(ink))
    painter.drawText(line, align | Qt.AlignmentFlag.AlignVCenter, text)
    return metrics.horizontalAdvance(text)
