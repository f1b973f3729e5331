"""A library's topics as people see them: those that were found, with all that the user made of them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, zip_longest

import numpy as np

from photobrowser.annotations import topic_matching
from photobrowser.annotations.topic_matching import Found, Sought, plain
from photobrowser.learning.arrays import Floats, Integers, distinct
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import parts as topic_parts
from photobrowser.search.topics.parts import TopicPart

MAX_MERGED_WORDS = 10  # chosen


@dataclass(frozen=True, eq=False)
class Topic:
    number: int  # negative for one that the last fit did not find
    label: str  # its name, which no other topic has
    words: Sequence[str]
    rows: Integers  # the cover first. One of the user's own may have none left.
    taken_out: Integers  # by the user, also where the last fit would not have them in it
    parts: Sequence[TopicPart]  # several once merged; the first gives the name
    catalogue: Catalogue

    @property
    def is_hidden(self) -> bool:
        choice = self.parts[0].choice
        return bool(choice and choice.is_hidden)

    @property
    def is_listed(self) -> bool:
        """The others are only among all topics, where they can be brought back or removed."""
        return not self.is_hidden and len(self.rows) > 0

    @property
    def is_found(self) -> bool:
        """Otherwise the user made it, or it is kept from an earlier fit."""
        return self.parts[0].found is not None


def of_library(snapshot: Snapshot) -> list[Topic]:
    """The user's own first. They are the same objects until the index or the typed data changes."""
    return snapshot.until_edited("topics as edited", lambda: _topics(snapshot))


def successor(topic: Topic, others: Iterable[Topic]) -> int | None:
    """The number of the topic that this one has become, after an edit or another fit."""
    others = list(others)
    first = topic.parts[0]
    parts = [(other.number, part) for other in others for part in other.parts]
    for number, part in parts:
        if first.choice and part.choice and first.choice.id == part.choice.id:
            return number
    if not first.found:
        return None
    for number, part in parts:
        if part.found and part.found.name == first.found.name:
            return number
    if not others:
        return None
    rows_now = others[0].catalogue.rows
    paths = (topic.catalogue.paths[row] for row in topic.rows.tolist())
    rows = [row for path in paths if (row := rows_now.get(path)) is not None]
    sought = Sought(0, (), np.array(rows, np.int64))
    matched = topic_matching.match([sought], [Found(each.number, "", (), each.rows) for each in others])
    return matched[0].number if matched else None


def _topics(snapshot: Snapshot) -> list[Topic]:
    groups = sorted(topic_parts.groups(snapshot), key=lambda parts: _number(parts[0]))
    topics = []
    for parts, label in zip(groups, _labels([parts[0] for parts in groups]), strict=True):
        rows = _rows(parts)
        marked = np.array([row for part in parts for row in part.taken_out.values()], np.int64)
        taken_out = distinct(marked[~np.isin(marked, rows)]) if len(marked) else marked
        topics.append(
            Topic(_number(parts[0]), label, _words(parts), rows, taken_out, parts, snapshot.catalogue)
        )
    return topics


def _number(part: TopicPart) -> int:
    if part.found:
        return part.found.number
    assert part.choice
    return -part.choice.id


def _labels(firsts: Sequence[TopicPart]) -> list[str]:
    """A fit may come up with a name that the user gave. The user's stands, and the other gets a number."""
    wanted = [part.given_name or part.found_name for part in firsts]
    reserved = {plain(name) for name in wanted}
    taken: set[str] = set()
    labels = list(wanted)
    for at in sorted(range(len(firsts)), key=lambda at: _claim(firsts[at])):
        if plain(wanted[at]) in taken:
            numbered = (f"{wanted[at]} {number}" for number in count(2))
            labels[at] = next(name for name in numbered if plain(name) not in reserved | taken)
        taken.add(plain(labels[at]))
    return labels


def _claim(part: TopicPart) -> tuple[bool, float]:
    """Of parts with one name, the least by this keeps it. A fit reorders the topics, but not the choices."""
    return not part.given_name, part.choice.id if part.choice else math.inf


def _rows(parts: Sequence[TopicPart]) -> Integers:
    """Each part is spread over the whole, so the first screen shows them all.

    The whole has the first part's name, so what was taken out of that does not come back with another.
    """
    if len(parts) == 1:
        return parts[0].rows
    depths = np.concatenate([_depths(part) for part in parts])
    rows = np.concatenate([part.rows for part in parts])[np.argsort(depths, kind="stable")]
    return distinct(rows[~np.isin(rows, list(parts[0].taken_out.values()))])


def _depths(part: TopicPart) -> Floats:
    """How far down the part each row is, from 0 to 1. Taking one out moves no other."""
    return np.flatnonzero(np.isin(part.all_rows, part.rows)) / max(len(part.all_rows), 1)


def _words(parts: Sequence[TopicPart]) -> Sequence[str]:
    if len(parts) == 1:
        return parts[0].words
    in_turn = chain.from_iterable(zip_longest(*(part.words for part in parts)))
    return [word for word in dict.fromkeys(in_turn) if word][:MAX_MERGED_WORDS]
