"""Keeping the selection with its pictures when their files are renamed."""

from collections.abc import Collection, Iterable, Set

import numpy as np

from photobrowser.search.catalogue import Catalogue
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.grid import path_sets
from photobrowser.ui.grid.path_sets import ManyPaths


class SelectionFollower:
    """A renamed file has no picture id until it is analysed. Its picture is looked for until then."""

    def __init__(self) -> None:
        self._missing: dict[int, str] = {}  # selected pictures that no file shows, with their last names

    def forget(self) -> None:
        """The user has selected something else."""
        self._missing = {}

    def follow_set(
        self, selected: Set[str], before: Snapshot, now: Snapshot
    ) -> tuple[Set[str], dict[str, str]]:
        """Their names now, and what `follow` says of those that may have changed."""
        steady: Set[str] = set()
        if isinstance(selected, ManyPaths):
            rows = path_sets.by_row(now.catalogue, selected).rows
            sources = path_sets.rows_of_covers(before.catalogue, now.catalogue.covers[rows])
            is_same = np.append(before.catalogue.pictures, -1)[sources] == now.catalogue.pictures[rows]
            steady = path_sets.of_rows(now.catalogue, rows[is_same])
        names = self.follow(selected - steady, before, now)
        return steady | set(names.values()), names

    def follow(self, selected: Iterable[str], before: Snapshot, now: Snapshot) -> dict[str, str]:
        """From the last name of each selected photo to its name now, without those that are missing."""
        if before.version.identity != now.version.identity:  # a rebuilt index numbers its pictures anew
            self.forget()
            return {path: path for path in selected}
        catalogue = now.catalogue
        names = {}
        for path in selected:
            picture = picture_of(before.catalogue, path)
            if picture is None or picture == picture_of(catalogue, path) or _is_covered(catalogue, path):
                names[path] = path
            else:
                self._missing[picture] = path
        if not self._missing:
            return names
        found = _paths_of(catalogue, self._missing)
        is_all_analysed = bool(catalogue.pictures.all())
        for picture, path in list(self._missing.items()):
            if picture in found:
                names[path] = found[picture]
                del self._missing[picture]
            elif is_all_analysed and path in catalogue.rows:  # it went nowhere, so it was edited in place
                names[path] = path
                del self._missing[picture]
        return names


def picture_of(catalogue: Catalogue, path: str) -> int | None:
    """None unless the file is analysed and on top of its stack: one under it may hold another picture."""
    row = catalogue.rows.get(path)
    if row is None or catalogue.paths[row] != path:
        return None
    return int(catalogue.pictures[row]) or None


def as_shown(catalogue: Catalogue, paths: Iterable[str]) -> dict[str, int | None]:
    """Each name with the picture that the user sees under it, so that an edit cannot reach another."""
    return {path: picture_of(catalogue, path) for path in paths}


def _is_covered(catalogue: Catalogue, path: str) -> bool:
    return path in catalogue.rows and catalogue.paths[catalogue.rows[path]] != path


def _paths_of(catalogue: Catalogue, pictures: Collection[int]) -> dict[int, str]:
    rows = np.flatnonzero(np.isin(catalogue.pictures, list(pictures)))
    return {int(catalogue.pictures[row]): catalogue.paths[row] for row in rows.tolist()}
