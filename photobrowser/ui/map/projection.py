"""Between degrees, the flat world and pixels.

The flat world is Mercator's square: x runs from 0 to 1 eastwards from the date line and then repeats, and y
from 0 to 1 southwards. It ends at 85°, so whatever is nearer to a pole lies on its edge.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photobrowser.learning.arrays import Flags, Floats

WORLD_SIDE = 256  # pixels at zoom 0, as in web maps; each further zoom doubles it
MAX_ZOOM = 18.0  # chosen: a marker then covers about as much ground as a phone's position is off
MAX_LATITUDE = math.degrees(math.atan(math.sinh(math.pi)))
EQUATOR_METRES = 40_075_017
OVERSCROLL = 64  # pixels beyond the world's edge, so that no button hides a marker there for good


class Camera(NamedTuple):
    """The middle of the map, and its zoom."""

    latitude: float = 25.0
    longitude: float = 10.0
    zoom: float = 2.0


class Area(NamedTuple):
    """Its edges are part of it. Where `west` is greater than `east`, it crosses the date line."""

    south: float
    west: float
    north: float
    east: float

    def holds(self, latitudes: Floats, longitudes: Floats) -> Flags:
        join = np.logical_or if self.west > self.east else np.logical_and
        is_between = join(longitudes >= self.west, longitudes <= self.east) | is_pole(latitudes)
        return is_between & (latitudes >= self.south) & (latitudes <= self.north)


class Box(NamedTuple):
    """On the flat world."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> Area:
        south = latitude_at(self.bottom) if self.bottom < 1 else -90.0
        north = latitude_at(self.top) if self.top > 0 else 90.0
        if self.right - self.left >= 1:
            return Area(south, -180.0, north, 180.0)
        return Area(south, longitude_at(self.left), north, longitude_at(self.right))


def is_pole(latitudes: Floats) -> Flags:
    """Every longitude meets there."""
    return np.abs(latitudes) == 90


def flattened(latitudes: Floats, longitudes: Floats) -> Floats:
    """A row of x and a row of y."""
    angles = np.radians(np.clip(latitudes, -MAX_LATITUDE, MAX_LATITUDE))
    return np.array([longitudes / 360 + 0.5, np.clip(0.5 - np.arctanh(np.sin(angles)) / math.tau, 0, 1)])


def point_of(latitude: float, longitude: float) -> tuple[float, float]:
    angle = math.radians(min(max(latitude, -MAX_LATITUDE), MAX_LATITUDE))
    return longitude / 360 + 0.5, 0.5 - math.atanh(math.sin(angle)) / math.tau


def latitude_at(y: float) -> float:
    return math.degrees(math.atan(math.sinh(math.tau * (0.5 - min(max(y, 0), 1)))))


def longitude_at(x: float) -> float:
    return x % 1 * 360 - 180


class Size(NamedTuple):
    width: int
    height: int
    ratio: float = 1.0  # the screen's pixels to one of ours


@dataclass(frozen=True)
class Viewport:
    """The part of the flat world that is in sight. `around` and `of` keep it within the limits."""

    x: float  # of its middle
    y: float
    zoom: float
    size: Size

    @staticmethod
    def around(x: float, y: float, zoom: float, size: Size) -> "Viewport":
        zoom = allowed_zoom(zoom, size)
        nearest = min((size.height / 2 - OVERSCROLL) / Viewport(x, y, zoom, size).scale, 0.5)
        nearest = max(nearest, 0)
        return Viewport(x % 1, min(max(y, nearest), 1 - nearest), zoom, size)

    @staticmethod
    def of(camera: Camera, size: Size) -> "Viewport":
        return Viewport.around(*point_of(camera.latitude, camera.longitude), camera.zoom, size)

    @staticmethod
    def framing(box: Box, size: Size, margin: float, max_zoom: float) -> "Viewport":
        needed = max(
            (box.right - box.left) / max(size.width - 2 * margin, size.width / 2, 1),
            (box.bottom - box.top) / max(size.height - 2 * margin, size.height / 2, 1),
        )
        zoom = min(-math.log2(needed * WORLD_SIDE), max_zoom) if needed else max_zoom
        return Viewport.around((box.left + box.right) / 2, (box.top + box.bottom) / 2, zoom, size)

    @property
    def camera(self) -> Camera:
        return Camera(latitude_at(self.y), longitude_at(self.x), self.zoom)

    @property
    def level(self) -> int:
        """The world is cut into `2 ** level` tiles each way."""
        return int(self.zoom)

    @property
    def tile_side(self) -> int:
        """A whole number of the screen's pixels, so that tiles are sharp and quick to draw at any zoom."""
        return round(WORLD_SIDE * 2 ** (self.zoom % 1) * self.size.ratio)

    @property
    def scale(self) -> float:
        """The world's side in pixels."""
        return (self.tile_side << self.level) / self.size.ratio

    @property
    def metres_per_pixel(self) -> float:
        return EQUATOR_METRES * math.cos(math.radians(latitude_at(self.y))) / self.scale

    def box(self, margin: float = 0) -> Box:
        right = self.size.width + margin
        bottom = self.size.height + margin
        return Box(*self.point_at(-margin, -margin), *self.point_at(right, bottom))

    def point_at(self, across: float, down: float) -> tuple[float, float]:
        scale = self.scale
        return self.x + (across - self.size.width / 2) / scale, self.y + (down - self.size.height / 2) / scale

    def pixel_of(self, x: float, y: float) -> tuple[float, float]:
        """Of the nearest of the world's repeats."""
        east = (x - self.x + 0.5) % 1 - 0.5
        return east * self.scale + self.size.width / 2, (y - self.y) * self.scale + self.size.height / 2

    def moved(self, across: float, down: float) -> "Viewport":
        return Viewport.around(self.x + across / self.scale, self.y + down / self.scale, self.zoom, self.size)

    def zoomed(self, zoom: float, across: float, down: float) -> "Viewport":
        """What is at that pixel stays there."""
        x, y = self.point_at(across, down)
        unmoved = Viewport(self.x, self.y, allowed_zoom(zoom, self.size), self.size)
        new_x, new_y = unmoved.point_at(across, down)
        return Viewport.around(self.x + x - new_x, self.y + y - new_y, zoom, self.size)

    def towards(self, goal: "Viewport", share: float) -> "Viewport":
        """On the way there, a point that both show at the same pixel stays at it."""
        if share >= 1:
            return goal
        zoom = self.zoom + share * (goal.zoom - self.zoom)
        if goal.scale != self.scale:
            scale = Viewport(self.x, self.y, zoom, self.size).scale
            share = (1 / scale - 1 / self.scale) / (1 / goal.scale - 1 / self.scale)
        east = (goal.x - self.x + 0.5) % 1 - 0.5
        return Viewport.around(self.x + share * east, self.y + share * (goal.y - self.y), zoom, goal.size)


def allowed_zoom(zoom: float, size: Size) -> float:
    """No further out than shows the whole world."""
    side = max(min(size.width, size.height), WORLD_SIDE)
    return min(max(zoom, math.log2(side / WORLD_SIDE)), MAX_ZOOM)
