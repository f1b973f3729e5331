"""People's own collections, and short queries with the photos that are relevant to each."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from photobrowser.learning.arrays import Flags

COLLECTIONS = "japan", "everyday"
ABSENT = "absent"  # the kind of a query for something that no photo shows
NONSENSE = "nonsense"


@dataclass(frozen=True)
class Photo:
    file: Path
    collection: str
    english: str  # the owner's caption
    japanese: str  # and the same in Japanese, where there is one

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def is_for_tuning(self) -> bool:
        """The even-numbered photos are. Results are reported on the others."""
        return int(self.name[1:]) % 2 == 0


@dataclass(frozen=True)
class ShortQuery:
    kind: str
    text: str
    relevant: frozenset[str]  # the photos' names
    unsure: frozenset[str]  # those that count neither way

    def judged(self, paths: Sequence[str]) -> tuple[Flags, Flags]:
        """Which of these photos are relevant, and which are irrelevant."""
        names = [Path(path).stem for path in paths]
        relevant = np.array([name in self.relevant for name in names])
        return relevant, ~relevant & np.array([name not in self.unsure for name in names])


def photos(data: Path) -> list[Photo]:
    return [
        Photo(data / each / "images" / row["file"], each, row["english"], row.get("japanese", ""))
        for each in COLLECTIONS
        for row in _rows(data / each / "photos.tsv")
    ]


def short_queries(table: Path) -> list[ShortQuery]:
    return [
        ShortQuery(
            row["kind"], row["query"], frozenset(row["relevant"].split()), frozenset(row["unsure"].split())
        )
        for row in _rows(table)
    ]


def _rows(table: Path) -> Iterator[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
