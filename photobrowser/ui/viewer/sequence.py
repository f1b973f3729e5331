"""The photos that the viewer steps through, and keeping its place as they change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.videos import Frame
from photobrowser.ui.grid.videos import ShownVideo, ShownVideos


@dataclass(frozen=True)
class PhotoSequence:
    """A position is a photo's number here, and a row its number in the catalogue."""

    catalogue: Catalogue
    rows: Integers  # -1 for a file that the catalogue lacks
    files: Mapping[int, str] = field(default_factory=dict)  # by position, where it need not be a cover
    videos: ShownVideos | None = None

    @classmethod
    def of_files(cls, catalogue: Catalogue, paths: Sequence[str], videos: ShownVideos | None = None) -> Self:
        rows = np.array([catalogue.rows.get(path, -1) for path in paths], int)
        return cls(catalogue, rows, dict(enumerate(paths)), videos)

    def __len__(self) -> int:
        return len(self.rows)

    def path(self, position: int) -> str:
        return self.files.get(position) or self.catalogue.paths[self.rows[position]]

    def video(self, path: str) -> ShownVideo | None:
        return self.videos.of_file(self.catalogue, path) if self.videos else None

    def frame(self, path: str) -> Frame | None:
        """The one that stands for a video, unless that is its poster."""
        return video.matching_frame if (video := self.video(path)) else None

    def position_of(self, path: str) -> int | None:
        """Of this very file, or else of its stack."""
        for position, file in self.files.items():
            if file == path:
                return position
        if path not in self.catalogue.rows:
            return None
        found = np.flatnonzero(self.rows == self.catalogue.rows[path])
        return next((position for position in found.tolist() if position not in self.files), None)

    def with_file(self, position: int, path: str) -> "PhotoSequence":
        files = {at + (at >= position): file for at, file in self.files.items()} | {position: path}
        rows = np.insert(self.rows, position, self.catalogue.rows.get(path, -1))
        return replace(self, rows=rows, files=files)

    def gap_left_by(self, earlier: "PhotoSequence", position: int) -> int:
        """Where a photo of an earlier sequence would be: before the next one that is still here."""
        is_here = np.zeros(len(self.catalogue) + 1, bool)  # the spare one is for files without a row
        is_here[self.rows] = True
        is_here[-1] = False
        files = set(self.files.values())
        for later in range(position + 1, len(earlier)):
            path = earlier.path(later)
            may_be_here = path in files or is_here[self.catalogue.rows.get(path, -1)]
            if may_be_here and (found := self.position_of(path)) is not None:
                return found
        return len(self)
