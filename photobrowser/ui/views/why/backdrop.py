"""Painting what lies behind the photos: the two sides, the corners, and the slider's lamp on its rail."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen, QRadialGradient

from photobrowser.phrases import counted
from photobrowser.ui.views.why.corners import Corner
from photobrowser.ui.views.why.layout import LINE, NAME_HEIGHT, PADDING, name_lines
from photobrowser.ui.views.why.wording import Wording
from photobrowser.ui.widgets import theme

# In pixels:
MARGINS = QMargins(36, 24, 30, 32)  # around the corners, for the sides' names and the rail
RAIL_OFFSET = 12  # from the corners
AXIS_OFFSET = 16
ARROW_HEAD = 5
RADIUS = 10  # of a corner's panel
LAMP_RADIUS = 9
GLOW_REACH = 0.85  # of the mean of width and height
GLOW_OPACITY = 0.45
_INKS = {Corner.PICTURE: "picture_ink", Corner.CAPTION: "caption_ink", Corner.NEITHER: "muted"}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def lamp_at(area: QRect, blend: float) -> QPointF:
    """The rail is the slider, bent: it passes the corners of the picture, of both, and of the caption."""
    rail = QRectF(area).adjusted(RADIUS, -RAIL_OFFSET, RAIL_OFFSET, -RADIUS)
    x = rail.left() + rail.width() * min(2 * blend, 1)
    y = rail.top() + rail.height() * max(2 * blend - 1, 0)
    return QPointF(x, y)


def blend_at(area: QRect, point: QPointF) -> float:
    """Of the nearest point on the rail."""
    start = lamp_at(area, 0)
    end = lamp_at(area, 1)
    if point.y() - start.y() < end.x() - point.x():
        return max((point.x() - start.x()) / max(end.x() - start.x(), 1), 0) / 2
    return min(1 + (point.y() - start.y()) / max(end.y() - start.y(), 1), 2) / 2


def paint_corners(painter: QPainter, panels: Mapping[Corner, QRect], area: QRect, blend: float) -> None:
    glow = QRadialGradient(lamp_at(area, blend), GLOW_REACH * (area.width() + area.height()) / 2)
    for distance in (0, 0.25, 0.5, 0.75, 1):
        light = _light(blend)
        light.setAlphaF(GLOW_OPACITY * (1 - distance) ** 1.5)
        glow.setColorAt(distance, light)
    for corner, panel in panels.items():
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(panel), RADIUS, RADIUS)
        if corner.column:
            painter.fillPath(outline, theme.colour("panel"))
        painter.fillPath(outline, glow)
        if not corner.column:
            painter.strokePath(outline, QPen(theme.colour("border"), 1, Qt.PenStyle.DashLine))


def paint_name(
    painter: QPainter, panel: QRect, corner: Corner, wording: Wording, total: int, shown: int
) -> None:
    """`total` photos belong in the corner."""
    name = wording.corners[corner]
    line = QRect(panel.x() + PADDING + 2, panel.y() + PADDING - 2, panel.width() - 2 * PADDING - 2, LINE)
    plain = painter.font()
    painter.setFont(_bold(plain))
    ink = "muted" if corner.is_miss else _INKS.get(corner, "ink")
    is_one_line = name_lines(panel.width()) == 1
    taken = _write(painter, line, name.titles, ink)
    painter.setFont(plain)
    rest = line.adjusted(taken + PADDING, 0, 0, 0)
    if is_one_line:
        rest.setLeft(rest.left() + _write(painter, rest, name.notes, "muted") + PADDING)
    else:
        _write(painter, line.translated(0, LINE), name.notes, "muted")
    if not total and panel.height() > NAME_HEIGHT + 2 * LINE:
        _write(painter, panel.adjusted(0, LINE, 0, 0), ("No photo",), "muted", Qt.AlignmentFlag.AlignHCenter)
    elif not total:
        _write(painter, rest, ("no photo", "0", ""), "muted", Qt.AlignmentFlag.AlignRight)
    elif more := total - shown:
        counts = (f"+{more:,} more", f"+{more:,}") if shown else (counted(more, "photo"), f"{more:,}")
        _write(painter, rest, (*counts, ""), "muted", Qt.AlignmentFlag.AlignRight)


def paint_sides(painter: QPainter, area: QRect, captioned_left: int, wording: Wording) -> None:
    """The caption's side begins after the lane of photos that have none."""
    painter.save()
    painter.translate(captioned_left, area.bottom() + AXIS_OFFSET)
    _paint_side(painter, area.right() - captioned_left, wording.described, "caption")
    painter.restore()
    painter.save()
    painter.translate(area.left() - AXIS_OFFSET, area.bottom())
    painter.rotate(-90)
    _paint_side(painter, area.height(), wording.looks, "picture")
    painter.restore()


def paint_rail(painter: QPainter, area: QRect, blend: float) -> None:
    for name, end, weight in (("picture", 0, 1 - blend), ("caption", 1, blend)):
        painter.setPen(QPen(theme.colour(name), 2 + 3 * weight, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(lamp_at(area, end), lamp_at(area, 0.5))
    painter.setPen(QPen(theme.colour("muted"), 1.5))
    painter.setBrush(theme.colour("ground"))
    painter.drawEllipse(lamp_at(area, blend), LAMP_RADIUS, LAMP_RADIUS)


def _light(blend: float) -> QColor:
    """By way of a third colour, as blue and orange mix to grey."""
    middle = theme.colour("both")
    end = theme.colour("picture" if blend < 0.5 else "caption")
    share = abs(2 * blend - 1)
    return QColor.fromRgbF(
        middle.redF() + share * (end.redF() - middle.redF()),
        middle.greenF() + share * (end.greenF() - middle.greenF()),
        middle.blueF() + share * (end.blueF() - middle.blueF()),
    )


def _paint_side(painter: QPainter, length: int, names: Sequence[str], colour: str) -> None:
    """An arrow along the x axis, with its name before its head."""
    painter.setFont(_bold(painter.font()))
    end = length - 6 * ARROW_HEAD
    line = QRect(0, -LINE // 2, end, LINE)
    taken = _write(painter, line, names, f"{colour}_ink", Qt.AlignmentFlag.AlignRight)
    painter.setPen(QPen(theme.colour(colour), 1.5, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(0, 0, max(end - taken - PADDING, 0), 0)
    painter.drawLine(end + PADDING, 0, length, 0)
    for y in (-ARROW_HEAD, ARROW_HEAD):
        painter.drawLine(length - ARROW_HEAD, y, length, 0)


def _write(
    painter: QPainter, line: QRect, choices: Sequence[str], ink: str, align: Qt.AlignmentFlag = _LEFT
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


def _bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)
    return bold
