"""Telling which of another library's anchors follow a photo that has an anchor here too."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from photobrowser.store.copying import rows
from photobrowser.store.copying.rows import Row
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.root_map import RootMap
from photobrowser.system.files import without_links


@dataclass(frozen=True)
class AnchorHistory:
    """An anchor with its annotations, oldest first.

    Each of those also has its edit's `moment`, and as `state` its row of `rating_states` or None.
    """

    row: Row
    file: Path
    folder: Path  # of its root
    annotations: Sequence[Row]

    @property
    def picture(self) -> str | None:
        return self.row["key"] or self.row["stamp"]

    @cached_property
    def is_gone(self) -> bool:
        """A photo on a drive that is not connected does not count as gone."""
        return bool(self.row["is_waiting"]) or (not os.path.lexists(self.file) and os.path.isdir(self.folder))


def every(db: Typed, root_map: RootMap, moments: Mapping[int | None, int]) -> list[AnchorHistory]:
    """All of a library's anchors. Those that wait come last."""
    typed: dict[int, list[Row]] = {}
    states = {row["annotation"]: row for row in rows.select(db, "SELECT * FROM rating_states")}
    for row in rows.select(db, "SELECT * FROM annotations ORDER BY id"):
        beside = {"moment": moments[row["edit"]], "state": states.get(row["id"])}
        typed.setdefault(row["anchor"], []).append(row | beside)
    return [
        AnchorHistory(row, file, folder, typed.get(row["id"], []))
        for row in rows.select(db, "SELECT * FROM anchors ORDER BY is_waiting, id")
        if (file := root_map.file(row["root"], row["path"])) and (folder := root_map.file(row["root"], b""))
    ]


def pair(theirs: Sequence[AnchorHistory], ours: Sequence[AnchorHistory]) -> dict[int, AnchorHistory]:
    """Our anchor for each of theirs that has one, by their id.

    Two identical files that are both there each keep their own anchor.
    """
    paired: dict[int, AnchorHistory] = {}
    taken: set[int] = set()

    def match(
        signs: Callable[[AnchorHistory], Iterable[Hashable]],
        fits: Callable[[AnchorHistory, AnchorHistory], bool] | None = None,
    ) -> None:
        free: dict[Hashable, list[AnchorHistory]] = {}
        for anchor in ours:
            for sign in signs(anchor):
                free.setdefault(sign, []).append(anchor)
        for anchor in (each for each in theirs if each.row["id"] not in paired):
            alike = (each for sign in signs(anchor) for each in free.get(sign, ()))
            for each in alike:
                if each.row["id"] not in taken and (fits is None or fits(anchor, each)):
                    paired[anchor.row["id"]] = each
                    taken.add(each.row["id"])
                    break

    match(lambda anchor: [(anchor.file, anchor.picture)])
    match(_signs_of_a_copy)
    match(lambda anchor: [anchor.picture] if anchor.picture else [], _is_one_photo)
    return paired


def _signs_of_a_copy(anchor: AnchorHistory) -> list[Hashable]:
    """One that was copied before shares an edit, though its photo may have been moved or retouched since."""
    made = [(row["moment"], row["kind"], row["value"]) for row in anchor.annotations if row["moment"]]
    return [(each, sign) for sign in (anchor.picture, anchor.file) if sign for each in made]


def _is_one_photo(one: AnchorHistory, other: AnchorHistory) -> bool:
    """Whether two anchors of one picture follow one file: it has moved, or a link leads to it."""
    return one.is_gone or other.is_gone or without_links(one.file) == without_links(other.file)
