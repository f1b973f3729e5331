"""Which photos share a marker.

The world is cut in two again and again, each time through a gap between the photos, until the parts would be
too small for a marker each. So markers cannot overlap, a town is not torn apart by some grid's line, a box
holds exactly one cluster, and nothing depends on the part in sight. A cut is made when it is first needed.
"""

import math
import threading
from typing import NamedTuple

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.ui.map.projection import Area, Box, Viewport, flattened, is_pole

# All chosen by eye:
PITCH = 76  # pixels; the side of the square that each marker has to itself
MAX_SPREAD = 2.0  # pitches; a wider cluster is cut even if its halves' middles are close
SAMPLE = 24  # photos, at least, among which the gap is sought
_CUTTING = threading.Lock()  # a cut may be needed while it is being made in the background


class Cluster:
    __slots__ = ("_halves", "_min_scale", "_points", "bounds", "members", "room", "x", "y")

    def __init__(self, members: Integers, points: Floats, room: Box) -> None:
        self.members = members  # indexes into the tree's rows, best first
        self.room = room  # no other cluster's photo or marker is in it
        self._points = points
        if len(members) > SAMPLE:
            self.bounds = Box(*points.min(axis=1).tolist(), *points.max(axis=1).tolist())
            self.x, self.y = (points.sum(axis=1) / len(members)).tolist()
        else:  # most are small, and numpy is slow to start
            xs, ys = points.tolist()
            self.bounds = Box(min(xs), min(ys), max(xs), max(ys))
            self.x = sum(xs) / len(xs)
            self.y = sum(ys) / len(ys)
        spread = max(self.bounds.right - self.bounds.left, self.bounds.bottom - self.bounds.top)
        self._min_scale = PITCH / spread if spread else math.inf  # for halves; rises once they are known
        self._halves: tuple[Cluster, ...] = ()

    def halves(self, scale: float) -> tuple["Cluster", ...]:
        """Empty where it has one marker at this scale."""
        if scale >= self._min_scale and not self._halves:
            with _CUTTING:
                if not self._halves:
                    self._cut()
        return self._halves if scale >= self._min_scale else ()

    def _cut(self) -> None:
        bounds = self.bounds
        axis = int(bounds.bottom - bounds.top > bounds.right - bounds.left)
        low = bounds[axis]
        high = bounds[axis + 2]
        values = self._points[axis]
        cut = _gap(values[:: max(len(values) // SAMPLE, 1)].tolist(), low, high)
        is_before = values < cut
        before = self._part(is_before.nonzero()[0], axis + 2, cut)
        after = self._part((~is_before).nonzero()[0], axis, cut)
        apart = max(abs(after.x - before.x), abs(after.y - before.y), (high - low) / MAX_SPREAD)
        self._min_scale = PITCH / min(apart, cut - self.room[axis], self.room[axis + 2] - cut)
        self._halves = (before, after)
        self._points = np.empty((2, 0))  # the halves have them now

    def _part(self, chosen: Integers, edge: int, cut: float) -> "Cluster":
        room = list(self.room)
        room[edge] = cut
        return Cluster(self.members.take(chosen), self._points.take(chosen, axis=1), Box(*room))


def _gap(values: list[float], low: float, high: float) -> float:
    """The middle of the widest gap in the middle half, so that neither part is a sliver."""
    start = low + (high - low) / 4
    end = high - (high - low) / 4
    edges = [start, *sorted(value for value in values if start < value < end), end]
    widest = max(range(len(edges) - 1), key=lambda index: edges[index + 1] - edges[index])
    return (edges[widest] + edges[widest + 1]) / 2


class Marker(NamedTuple):
    cluster: Cluster
    across: float  # the pixel of its middle
    down: float


class ClusterTree:
    def __init__(self, rows: Integers, positions: Floats) -> None:
        """`rows` are best first, and `positions` are those of the whole catalogue."""
        latitudes, longitudes = positions.take(rows, axis=0).T
        has_position = np.isfinite(latitudes) & np.isfinite(longitudes)
        self.rows = rows[has_position]
        self._latitudes = latitudes[has_position]
        self._longitudes = longitudes[has_position]
        self._longitudes[is_pole(self._latitudes)] = 0
        self.root: Cluster | None = None
        if not len(self.rows):
            return
        # The world is opened where the photos leave the widest gap, which need not be at the date line.
        ordered = np.sort(self._longitudes)
        gaps = np.diff(ordered, prepend=ordered[-1] - 360)
        widest = gaps.argmax()
        self._is_past_date_line = self._longitudes < ordered[widest]
        points = flattened(self._latitudes, self._longitudes + 360 * self._is_past_date_line)
        left = float(ordered[widest] - gaps[widest] / 2) / 360 + 0.5
        self.root = Cluster(np.arange(len(self.rows)), points, Box(left, 0, left + 1, 1))

    def markers(self, viewport: Viewport) -> list[Marker]:
        """Those in sight, and some just beyond."""
        if not self.root:
            return []
        found = []
        scale = viewport.scale
        inset = PITCH / 2 / scale
        sight = viewport.box(PITCH)
        first = math.ceil(sight.left - self.root.bounds.right)
        for repeat in range(first, math.floor(sight.right - self.root.bounds.left) + 1):
            west = sight.left - repeat
            east = sight.right - repeat
            waiting = [self.root]
            while waiting:
                cluster = waiting.pop()
                left, top, right, bottom = cluster.bounds
                if right < west or left > east or bottom < sight.top or top > sight.bottom:
                    continue
                if halves := cluster.halves(scale):
                    waiting += halves
                    continue
                left, top, right, bottom = cluster.room
                x = min(max(cluster.x, left + inset), right - inset)
                y = min(max(cluster.y, top + inset), bottom - inset)
                found.append(Marker(cluster, (x - west) * scale - PITCH, (y - sight.top) * scale - PITCH))
        return found

    def cover(self, cluster: Cluster) -> int:
        return int(self.rows[cluster.members[0]])

    def area(self, cluster: Cluster) -> Area:
        """The smallest that holds its photos. It holds no other of the tree's."""
        latitudes = self._latitudes[cluster.members]
        longitudes = self._longitudes[cluster.members]
        is_past = self._is_past_date_line[cluster.members]
        crosses = is_past.any() and not is_past.all()
        west = (longitudes[~is_past] if crosses else longitudes).min()
        east = (longitudes[is_past] if crosses else longitudes).max()
        return Area(float(latitudes.min()), float(west), float(latitudes.max()), float(east))

    def rows_in(self, area: Area) -> Integers:
        return self.rows[area.holds(self._latitudes, self._longitudes)]
