"""The photos that a command acts on, each with the id of the picture that is seen under its name."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from photobrowser.search.catalogue import Catalogue
from photobrowser.ui.grid.path_sets import ManyPaths
from photobrowser.ui.views.following import picture_of


@dataclass(frozen=True, eq=False)
class ManyInHand(Mapping[str, int | None]):
    """Whoever goes through them looks each up, so the window's thread need not."""

    catalogue: Catalogue
    paths: ManyPaths
    in_order: Sequence[str]

    def __len__(self) -> int:
        return len(self.paths)

    def __iter__(self) -> Iterator[str]:
        return iter(self.in_order)

    def __getitem__(self, path: str) -> int | None:
        if path not in self.paths:
            raise KeyError(path)
        return picture_of(self.catalogue, path)


def as_set(paths: Collection[str]) -> Set[str]:
    return paths.paths if isinstance(paths, ManyInHand) else set(paths)
