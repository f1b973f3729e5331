"""Land, water and borders, as tiles that are drawn in the background and kept for a while."""

from collections import OrderedDict
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from photobrowser.ui.map import tiles
from photobrowser.ui.map.colours import Colours
from photobrowser.ui.map.labels import LabelIndex
from photobrowser.ui.map.projection import WORLD_SIDE, Viewport
from photobrowser.ui.map.raster import Rasteriser, TileKey
from photobrowser.ui.map.tiles import TileRequest
from photobrowser.ui.tasks.images import as_image
from photobrowser.ui.tasks.pixels import Pixels
from photobrowser.ui.tasks.queues import TaskQueue

# All chosen:
MAX_KEPT_BYTES = 48_000_000  # unless those in sight take more
MIN_TILE_BYTES = 20_000  # what a tile of one colour counts as, so that those do not pile up
AHEAD = 160  # pixels around the part in sight that are drawn before they are needed
WIDER = 2  # zooms out; that view is drawn roughly, to stand in during a quick zoom or drag
BATCH = 3  # tiles that share one repaint
FIRST_GRID_LEVEL = 13  # from here on the ground is mostly bare, and lines show that it moves
WORLD = TileKey(0, 0, 0)  # always kept, as the last one to stand in for a missing tile
WORLD_TILE_SIDE = 1024


class _Tile(NamedTuple):
    request: TileRequest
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
        self._needed: dict[TileKey, TileRequest] = {}  # the most urgent first
        self._needed_for: object = None

    def prepare(self, viewport: Viewport, colours: Colours) -> None:
        """Have the tiles drawn that this viewport needs. `changed` says when some have come."""
        if colours != self._colours:
            self._colours = colours
            self._kept.clear()
            self._bytes = 0
        if not self._has_started:
            self._has_started = True
            self._queue.latest(tiles.load, self._loaded, self.failed.emit)
        wish = (tiles.spans(viewport, AHEAD), viewport.level, viewport.tile_side, colours)
        if wish == self._needed_for:
            return
        self._needed_for = wish
        ratio = viewport.size.ratio
        self._needed = {WORLD: TileRequest(WORLD, WORLD_TILE_SIDE, ratio, colours)}
        for margin in (0, AHEAD):
            for _, _, key in tiles.covering(viewport, margin):
                self._needed[key] = TileRequest(key, viewport.tile_side, ratio, colours)
        if viewport.level > WIDER:
            for _, _, key in tiles.covering(replace(viewport, zoom=viewport.zoom - WIDER), 0):
                kept = self._kept.get(key)
                self._needed[key] = kept.request if kept else TileRequest(key, WORLD_SIDE, 1, colours)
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
        for column, row, key in tiles.covering(viewport, 0):
            rect = QRectF(left + column * side, top + row * side, side, side)
            if key in self._kept:
                self._kept.move_to_end(key)
                _paint_tile(painter, rect, self._kept[key])
            else:
                self._paint_stand_in(painter, rect, key, colours)
        if viewport.level >= FIRST_GRID_LEVEL:
            _paint_grid(
                painter, QRectF(left % side, top % side, width, height), side / 2, QColor(colours.grid)
            )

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
                partial(tiles.draw, self._rasteriser, missing[:BATCH]), self._keep, self.failed.emit
            )

    def _keep(self, drawn: list[tuple[TileRequest, Pixels]]) -> None:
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


def _paint_tile(painter: QPainter, rect: QRectF, tile: _Tile) -> None:
    if tile.colour is None:
        painter.drawImage(rect, tile.image)
    else:
        painter.fillRect(rect, tile.colour)


def _paint_grid(painter: QPainter, rect: QRectF, step: float, colour: QColor) -> None:
    """Lines run through the rectangle's corner, and cover its size."""
    for number in range(-2, int(max(rect.width(), rect.height()) / step) + 1):
        painter.fillRect(QRectF(rect.x() + number * step, 0, 1, rect.height()), colour)
        painter.fillRect(QRectF(0, rect.y() + number * step, rect.width(), 1), colour)
