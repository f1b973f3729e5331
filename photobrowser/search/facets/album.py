"""`album:book`: the photos of an album, by its name or by words of it."""

import numpy as np

from photobrowser.annotations.albums import comparable
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.facets.facet import Choice, Facet, Value, spaced
from photobrowser.search.marks import Album, marks_of
from photobrowser.search.snapshot import Snapshot


def choice(id: int) -> Choice:
    return Choice(FACET, str(id))


def called(snapshot: Snapshot, name: str) -> list[Album]:
    """By the very name, else by all of its words, else by some."""
    albums = marks_of(snapshot).albums
    return (
        [album for album in albums if comparable(album.name) == comparable(name)]
        or [album for album in albums if spaced(name) == spaced(album.name)]
        or [album for album in albums if spaced(name) in spaced(album.name)]
    )


def _rows(snapshot: Snapshot, name: str) -> Flags:
    return snapshot.catalogue.with_rows(album.rows for album in called(snapshot, name))


def _chosen_rows(snapshot: Snapshot, id: str) -> Integers:
    album = marks_of(snapshot).album(int(id))
    return album.rows if album else np.zeros(0, np.int64)


def _chosen_label(snapshot: Snapshot, id: str) -> str:
    album = marks_of(snapshot).album(int(id))
    return FACET.label(album.name) if album else "in an album that is gone"


FACET: Facet = Facet(
    key="album",
    rows=_rows,
    values=lambda snapshot: [
        Value(str(each.id), each.name, len(each.rows)) for each in marks_of(snapshot).albums
    ],
    label=lambda name: f"in album {name}",
    heading="Albums",
    noun="album",
    chosen_rows=_chosen_rows,
    chosen_label=_chosen_label,
)
