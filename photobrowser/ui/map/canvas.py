"""Painting the map."""

import time

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from photobrowser.ui.map import colours, overlays
from photobrowser.ui.map.backdrop import Backdrop
from photobrowser.ui.map.clusters import Cluster
from photobrowser.ui.map.motion import Motion
from photobrowser.ui.map.photos import MapPhotos, widened
from photobrowser.ui.map.projection import Size, Viewport
from photobrowser.ui.map.scene import LABEL_HEIGHT, MARKER_SIDE, Scene, compose
from photobrowser.ui.map.sprites import PICTURE_SIDE, SPRITE_SIDE, Sprites
from photobrowser.ui.tasks.queues import TaskQueue
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme

NEW_MARKERS_TIME = 0.003  # seconds of a frame, chosen; the markers beyond stay blank until the next
REACH = MARKER_SIDE / 2 + 3  # pixels from a marker's middle, within which the pointer is on it


class MapCanvas(QWidget):
    def __init__(self, thumbnails: Thumbnails, tile_queue: TaskQueue) -> None:
        super().__init__()
        self.motion = Motion(self.map_size, self)
        self.backdrop = Backdrop(tile_queue, self)
        self.photos: MapPhotos | None = None
        self.mark: tuple[float, float] | None = None  # on the flat world
        self.pointed: Cluster | None = None
        self.band: QRectF | None = None
        self._thumbnails = thumbnails
        self._scene: Scene | None = None
        self._scene_has_labels = False
        self._sprites: Sprites | None = None
        self._markers: dict[Cluster, QPixmap] = {}  # of the scene, until more thumbnails come
        self._time_left = 0.0  # in this frame, for making markers
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.motion.moved.connect(self.update)
        self.backdrop.changed.connect(self.update)
        thumbnails.loaded.connect(self._thumbnails_came)

    @property
    def map_size(self) -> Size:
        return Size(self.width(), self.height(), self.devicePixelRatioF())

    def show_photos(self, photos: MapPhotos) -> None:
        self.photos = photos
        self.pointed = self._scene = None
        self.update()

    def markers(self) -> list[tuple[Cluster, QPointF]]:
        """Those in sight, and some just beyond."""
        scene = self._current_scene()
        factor, left, top = scene.placement(self.motion.now)
        return [(cluster, QPointF(x * factor + left, y * factor + top)) for cluster, x, y in scene.markers]

    def cluster_at(self, point: QPointF) -> Cluster | None:
        for cluster, middle in self.markers():
            if abs(middle.x() - point.x()) <= REACH and abs(middle.y() - point.y()) <= REACH:
                return cluster
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.motion.goal.size != self.map_size:  # also when the window comes to another screen
            self.motion.jump(Viewport.of(self.motion.goal.camera, self.map_size))
        viewport = self.motion.now
        sprites = self._current_sprites()
        self.backdrop.prepare(self.motion.goal, sprites.colours)
        scene = self._current_scene()
        with QPainter(self) as painter:
            self.backdrop.paint(painter, viewport, sprites.colours)
            if self.mark:
                overlays.paint_halo(painter, QPointF(*viewport.pixel_of(*self.mark)))
            self._paint_scene(painter, scene, viewport, sprites)
            if self.mark:
                overlays.paint_dot(painter, QPointF(*viewport.pixel_of(*self.mark)), sprites.colours)
            overlays.paint_scale_and_credit(painter, viewport, sprites)
            if self.band is not None:
                overlays.paint_band(painter, self.band)

    def _paint_scene(self, painter: QPainter, scene: Scene, viewport: Viewport, sprites: Sprites) -> None:
        factor, left, top = scene.placement(viewport)
        width, height, _ = viewport.size
        for text, kind, across, down, drop in scene.labels:
            label_width = sprites.width(text, kind)
            x = across * factor + left - label_width / 2
            y = down * factor + top + drop - LABEL_HEIGHT / 2
            if -label_width < x < width and -LABEL_HEIGHT < y < height:
                painter.drawPixmap(QPointF(x, y), sprites.label(text, kind))
        self._time_left = NEW_MARKERS_TIME
        for cluster, across, down in scene.markers:
            x = across * factor + left - SPRITE_SIDE / 2
            y = down * factor + top - SPRITE_SIDE / 2
            if -SPRITE_SIDE < x < width and -SPRITE_SIDE < y < height:
                painter.drawPixmap(QPointF(x, y), self._marker(cluster, sprites))

    def _marker(self, cluster: Cluster, sprites: Sprites) -> QPixmap:
        is_pointed = cluster is self.pointed
        if not is_pointed and cluster in self._markers:
            return self._markers[cluster]
        assert self.photos
        row = self.photos.tree.cover(cluster)
        found = self._thumbnails.get(self.photos.catalogue, row, round(PICTURE_SIDE * sprites.ratio))
        if found is None:
            return sprites.blank_marker
        look = (found.image, len(cluster.members), is_pointed)
        if self._time_left <= 0 and not sprites.has_marker(*look):
            self.update()
            return sprites.blank_marker
        began = time.perf_counter()
        sprite = sprites.marker(*look)
        self._time_left -= time.perf_counter() - began
        if not is_pointed:
            self._markers[cluster] = sprite
        return sprite

    def _thumbnails_came(self) -> None:
        self._markers.clear()
        self.update()

    def _current_sprites(self) -> Sprites:
        wanted = (
            colours.DARK if theme.colour("ground").lightnessF() < 0.5 else colours.LIGHT,
            self.devicePixelRatioF(),
        )
        if not self._sprites or (self._sprites.colours, self._sprites.ratio) != wanted:
            self._sprites = Sprites(self.font(), *wanted)
            self._scene = None
        return self._sprites

    def _current_scene(self) -> Scene:
        """While the map zooms, markers keep to the scene of the wider view and move with the ground."""
        sprites = self._current_sprites()
        motion = self.motion
        labels = self.backdrop.labels
        scene = self._scene if self._scene_has_labels or not labels else None
        if scene and scene.serves(motion.now, is_zooming=motion.is_zooming):
            return scene
        is_goal_enough = motion.is_zooming and Scene(widened(motion.goal), [], []).serves(
            motion.now, is_zooming=True
        )
        self._scene = compose(
            motion.goal if is_goal_enough else motion.now, self.photos, labels, sprites.width
        )
        self._scene_has_labels = labels is not None
        self._markers.clear()
        return self._scene
