"""The everyday words that ship, and the themes that they belong to. models/vocabulary.md explains them."""

import csv
from dataclasses import dataclass
from functools import cache

from photobrowser import locations


@dataclass(frozen=True)
class Theme:
    name: str
    wider: str  # the name of the theme that it is part of, if any
    appeal: float  # how much people like to browse it, from 1 to 3
    words: tuple[int, ...]  # positions in `words()`. A wider theme has those of its parts too.


@cache
def words() -> list[str]:
    return [word for row in _rows() for word in row["words"].split(", ")]


@cache
def themes() -> list[Theme]:
    positions = {word: position for position, word in enumerate(words())}
    wider = {row["theme"]: row["wider theme"] for row in _rows()}
    names = dict.fromkeys(row[column] for column in ("theme", "wider theme") for row in _rows())
    found = []
    for name in filter(None, names):
        rows = [row for row in _rows() if name in (row["theme"], row["wider theme"])]
        own = tuple(positions[word] for row in rows for word in row["words"].split(", "))
        appeal = sum(int(row["appeal"]) for row in rows) / len(rows)
        found.append(Theme(name, wider.get(name, ""), appeal, own))
    return found


@cache
def _rows() -> list[dict[str, str]]:
    with locations.shipped("models/vocabulary.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
