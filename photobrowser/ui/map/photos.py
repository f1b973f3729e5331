"""The photos on the map. They are clustered and named in the background, as far as can be foreseen."""

from dataclasses import dataclass, field

from photobrowser.learning.arrays import Doubles, Flags, Integers
from photobrowser.phrases import photos_and_videos
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.places import Addresses
from photobrowser.ui.map import labels
from photobrowser.ui.map.clusters import Cluster, ClusterTree
from photobrowser.ui.map.projection import WORLD_SIDE, Size, Viewport

# All chosen by eye:
CLOSE_ZOOM = 10.0  # for a single spot: its town, with the coast and the next towns
MAX_FRAMING_ZOOM = 14.0
FRAMING_MARGIN = 80  # pixels
AHEAD = 120  # pixels around the part in sight, so that most frames of a drag need no new markers


@dataclass(frozen=True)
class MapPhotos:
    catalogue: Catalogue
    addresses: Addresses
    tree: ClusterTree
    is_video: Flags | None = None  # by row
    _names: dict[Cluster, str] = field(default_factory=dict)

    def name(self, cluster: Cluster) -> str:
        """The narrowest place that all its photos share."""
        if cluster not in self._names:
            shared = labels.shared_place(self.addresses, self.tree.rows[cluster.members])
            self._names[cluster] = shared[0] if shared else ""
        return self._names[cluster]

    def description(self, cluster: Cluster) -> str:
        return labels.description(self.addresses, self.tree.rows[cluster.members])

    def counted(self, rows: Integers) -> str:
        return photos_and_videos(len(rows), 0 if self.is_video is None else int(self.is_video[rows].sum()))

    def framing(self, size: Size) -> Viewport | None:
        root = self.tree.root
        if root is None:
            return None
        is_one_spot = not root.halves(WORLD_SIDE * 2**MAX_FRAMING_ZOOM)
        max_zoom = CLOSE_ZOOM if is_one_spot else MAX_FRAMING_ZOOM
        return Viewport.framing(root.bounds, size, FRAMING_MARGIN, max_zoom)

    def prepare(self, viewport: Viewport) -> None:
        """Makes the cuts and finds the names that it will need. Any thread may."""
        for marker in self.tree.markers(widened(viewport)):
            self.name(marker.cluster)


def clustered(
    catalogue: Catalogue,
    rows: Integers,
    positions: Doubles,
    addresses: Addresses,
    is_video: Flags | None,
    viewport: Viewport,
    fit: bool,
) -> MapPhotos:
    photos = MapPhotos(catalogue, addresses, ClusterTree(rows, positions), is_video)
    photos.prepare((photos.framing(viewport.size) if fit else None) or viewport)
    return photos


def widened(viewport: Viewport) -> Viewport:
    width, height, ratio = viewport.size
    return Viewport(viewport.x, viewport.y, viewport.zoom, Size(width + 2 * AHEAD, height + 2 * AHEAD, ratio))
