"""Land, water and borders, as tiles that are drawn in the background and kept for a while."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from photobrowser.places import outlines
from photobrowser.ui.map.colours import Colours
from photobrowser.ui.map.labels import LabelIndex
from photobrowser.ui.map.projection import Viewport
from photobrowser.ui.map.raster import Rasteriser, TileKey, coloured
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.pixels import Pixels
from photobrowser.ui.tasks.queues import TaskQueue

# All chosen:
MAX_KEPT_BYTES = 48_000_000  # unless those in sight take more
MIN_TILE_BYTES = 20_000  # what a tile of one colour counts as, so that those do not pile up
AHEAD = 160  # pixels around the part in sight that are drawn before they are needed
BATCH = 3  # tiles that share one repaint
BORDER_WIDTH = 0.9  # pixels
WORLD = TileKey(0, 0, 0)  # always kept, as the last one to stand in for a missing tile
WORLD_TILE_SIDE = 1024


class _Request(NamedTuple):
    key: TileKey
    side: int
    ratio: float
    colours: Colours


class _Tile(NamedTuple):
    request: _Request
    image: QImage
    colour: QColor | None  # where it has only one


class Backdrop(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, queue: TaskQueue, parent: QObject) -> None:
        super().__init__(parent)
        self.labels: LabelIndex | None = None
        self._queue = queue
        self._rasteriser: Rasteriser | None = None
        self._has_started = False
        self._colours: Colours | None = None
        self._kept: OrderedDict[TileKey, _Tile] = OrderedDict()
        self._bytes = 0
        self._needed: dict[TileKey, _Request] = {}  # the most urgent first
        self._needed_for: object = None

    def prepare(self, viewport: Viewport, colours: Colours) -> None:
        """Have the tiles drawn that this viewport needs. `changed` says when some have come."""
        if colours != self._colours:
            self._colours = colours
            self._kept.clear()
            self._bytes = 0
        if not self._has_started:
            self._has_started = True
            self._queue.latest(_load, self._loaded, self.failed.emit)
        wish = (_spans(viewport, AHEAD), viewport.level, viewport.tile_side, colours)
        if wish == self._needed_for:
            return
        self._needed_for = wish
        ratio = viewport.size.ratio
        self._needed = {WORLD: _Request(WORLD, WORLD_TILE_SIDE, ratio, colours)}
        for margin in (0, AHEAD):
            for _, _, key in _tiles(viewport, margin):
                self._needed[key] = _Request(key, viewport.tile_side, ratio, colours)
        self._go_on()

    def paint(self, painter: QPainter, viewport: Viewport, colours: Colours) -> None:
        """A tile that is missing is made up from those of other levels."""
        width, height, ratio = viewport.size
        side = viewport.tile_side / ratio
        box = viewport.box()
        left = round(-box.left * viewport.scale * ratio) / ratio
        top = round(-box.top * viewport.scale * ratio) / ratio
        bottom = top + viewport.scale
        if top > 0:  # the Arctic Ocean and Antarctica go on beyond the edges
            painter.fillRect(QRectF(0, 0, width, top), QColor(colours.water))
        if bottom < height:
            painter.fillRect(QRectF(0, bottom, width, height - bottom), QColor(colours.land))
        for column, row, key in _tiles(viewport, 0):
            rect = QRectF(left + column * side, top + row * side, side, side)
            if key in self._kept:
                self._kept.move_to_end(key)
                _paint_tile(painter, rect, self._kept[key])
            else:
                self._paint_stand_in(painter, rect, key, colours)

    def _paint_stand_in(self, painter: QPainter, rect: QRectF, key: TileKey, colours: Colours) -> None:
        quarters = [
            (across, down, tile)
            for across in (0, 1)
            for down in (0, 1)
            if (tile := self._kept.get(TileKey(key.level + 1, 2 * key.column + across, 2 * key.row + down)))
        ]
        if len(quarters) < 4:
            self._paint_enlarged(painter, rect, key, colours)
        half = rect.width() / 2
        for across, down, tile in quarters:
            _paint_tile(painter, QRectF(rect.x() + across * half, rect.y() + down * half, half, half), tile)

    def _paint_enlarged(self, painter: QPainter, rect: QRectF, key: TileKey, colours: Colours) -> None:
        for up in range(1, key.level + 1):
            if tile := self._kept.get(TileKey(key.level - up, key.column >> up, key.row >> up)):
                parts = 1 << up
                side = tile.image.width() / parts
                source = QRectF(key.column % parts * side, key.row % parts * side, side, side)
                if side >= 2:
                    painter.drawImage(rect, tile.image, source)
                else:
                    painter.fillRect(rect, tile.image.pixelColor(int(source.x()), int(source.y())))
                return
        painter.fillRect(rect, QColor(colours.water))

    def _loaded(self, loaded: tuple[Rasteriser, LabelIndex]) -> None:
        self._rasteriser, self.labels = loaded
        self._go_on()

    def _go_on(self) -> None:
        if not self._rasteriser or self._queue.is_busy:
            return
        kept = self._kept
        missing = [each for key, each in self._needed.items() if key not in kept or kept[key].request != each]
        if missing:
            self._queue.latest(
                partial(_draw, self._rasteriser, missing[:BATCH]), self._keep, self.failed.emit
            )

    def _keep(self, drawn: list[tuple[_Request, Pixels]]) -> None:
        for request, pixels in drawn:
            if request.colours == self._colours:
                self._forget(request.key)
                image = as_image(pixels)
                colour = image.pixelColor(0, 0) if pixels.width == 1 else None
                self._kept[request.key] = _Tile(request, image, colour)
                self._bytes += max(image.sizeInBytes(), MIN_TILE_BYTES)
        for key in list(self._kept):
            if self._bytes <= MAX_KEPT_BYTES:
                break
            if key not in self._needed:
                self._forget(key)
        self.changed.emit()
        self._go_on()

    def _forget(self, key: TileKey) -> None:
        if tile := self._kept.pop(key, None):
            self._bytes -= max(tile.image.sizeInBytes(), MIN_TILE_BYTES)


def _load() -> tuple[Rasteriser, LabelIndex]:
    read = outlines.read()
    return Rasteriser(read), LabelIndex(read.labels)


def _draw(rasteriser: Rasteriser, requests: list[_Request]) -> list[tuple[_Request, Pixels]]:
    drawn = []
    for request in requests:
        key, side, ratio, colours = request
        shades = rasteriser.draw(key, side, BORDER_WIDTH * ratio)
        drawn.append((request, coloured(shades, colours.water, colours.land, colours.border)))
    return drawn


def _paint_tile(painter: QPainter, rect: QRectF, tile: _Tile) -> None:
    if tile.colour is None:
        painter.drawImage(rect, tile.image)
    else:
        painter.fillRect(rect, tile.colour)


def _spans(viewport: Viewport, margin: float) -> tuple[range, range]:
    count = 1 << viewport.level
    left, top, right, bottom = (edge * count for edge in viewport.box(margin))
    rows = range(max(math.floor(top), 0), min(math.ceil(bottom), count))
    return range(math.floor(left), math.ceil(right)), rows


def _tiles(viewport: Viewport, margin: float) -> Iterator[tuple[int, int, TileKey]]:
    """The column and row of each, which go on beyond the date line, and its key."""
    columns, rows = _spans(viewport, margin)
    level = viewport.level
    return ((column, row, TileKey(level, column % (1 << level), row)) for row in rows for column in columns)
