"""What lies on the map at one zoom: markers, the names under them, and the labels that they leave free."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Flags, Floats
from photobrowser.ui.map.clusters import Cluster, Marker
from photobrowser.ui.map.labels import Label, LabelIndex, LabelKind
from photobrowser.ui.map.photos import MapPhotos, widened
from photobrowser.ui.map.projection import Viewport

# In pixels, all chosen by eye:
MARKER_SIDE = 54
LABEL_HEIGHT = 16
NAME_DROP = (MARKER_SIDE + LABEL_HEIGHT) // 2 + 3  # from a marker's middle to that of its name
MAX_ENLARGEMENT = 2.0  # of a scene while the map zooms in

Measure = Callable[[str, LabelKind], float]  # the width of a label


@dataclass(frozen=True)
class Scene:
    viewport: Viewport  # in whose pixels the others are
    markers: list[Marker]
    labels: list[Label]

    def placement(self, viewport: Viewport) -> tuple[float, float, float]:
        """A factor, and what to add across and down, to get from its pixels to those of that viewport."""
        own = self.viewport
        factor = viewport.scale / own.scale
        across, down = viewport.pixel_of(own.x, own.y)
        return factor, across - factor * own.size.width / 2, down - factor * own.size.height / 2

    def serves(self, viewport: Viewport, *, is_zooming: bool) -> bool:
        """It is never made smaller, since its markers would then overlap."""
        factor, left, top = self.placement(viewport)
        return (
            1 <= factor <= (MAX_ENLARGEMENT if is_zooming else 1)
            and max(left, top) <= 0
            and left + factor * self.viewport.size.width >= viewport.size.width
            and top + factor * self.viewport.size.height >= viewport.size.height
        )


def compose(
    viewport: Viewport, photos: MapPhotos | None, index: LabelIndex | None, measure: Measure
) -> Scene:
    viewport = widened(viewport)
    markers = photos.tree.markers(viewport) if photos else []
    taken = np.array([(each.across, each.down, MARKER_SIDE, MARKER_SIDE) for each in markers]).reshape(-1, 4)
    fixed = _clear_of(index.in_sight(viewport) if index else [], taken, measure)
    names = _names(markers, photos, {label.text for label in fixed}) if photos else []
    names = _clear_of(names, taken, measure)
    rects = _rects(names, measure)
    unrivalled = np.flatnonzero(~np.tril(_overlaps(rects, rects), -1).any(axis=1))  # by an earlier one
    names = [names[index] for index in unrivalled]
    return Scene(viewport, markers, _clear_of(fixed, rects[unrivalled], measure) + names)


def _names(markers: list[Marker], photos: MapPhotos, shown: set[str]) -> list[Label]:
    """Each place is named once, under its largest cluster."""
    found = []
    bearers: dict[str, Cluster] = {}
    for cluster, across, down in sorted(markers, key=lambda each: -len(each.cluster.members)):
        name = photos.name(cluster)
        if name and name not in shown and bearers.setdefault(name, cluster) is cluster:
            found.append(Label(name, LabelKind.OWN_PLACE, across, down, NAME_DROP))
    return found


def _clear_of(candidates: list[Label], taken: Floats, measure: Measure) -> list[Label]:
    is_covered = _overlaps(_rects(candidates, measure), taken).any(axis=1)
    return [candidates[index] for index in np.flatnonzero(~is_covered).tolist()]


def _rects(placed: Sequence[Label], measure: Measure) -> Floats:
    """The middle, width and height of each."""
    rects = [
        (across, down + drop, measure(text, kind), LABEL_HEIGHT) for text, kind, across, down, drop in placed
    ]
    return np.array(rects).reshape(-1, 4)


def _overlaps(rects: Floats, others: Floats) -> Flags:
    x, y, width, height = rects.T[:, :, np.newaxis]
    return (2 * abs(x - others[:, 0]) < width + others[:, 2]) & (
        2 * abs(y - others[:, 1]) < height + others[:, 3]
    )
