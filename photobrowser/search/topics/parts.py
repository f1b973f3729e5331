"""The parts that topics consist of: what was found paired with what the user chose, by a snapshot's rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from photobrowser.annotations import topic_matching
from photobrowser.annotations.targets import Target
from photobrowser.annotations.topic_matching import Found, Sought
from photobrowser.learning.arrays import Integers, distinct
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import named_topics, photos, topics
from photobrowser.store.database import Database
from photobrowser.store.pictures import ids_by_key
from photobrowser.store.typed.collections import UserCollection
from photobrowser.store.typed.topic_choices import Mark


@dataclass(frozen=True, eq=False)
class TopicPart:
    """A topic that the last fit found, one that the user made or changed, or one that is both."""

    found: Found | None
    choice: UserCollection | None
    all_rows: Integers  # with those that were taken out
    taken_out: Mapping[int, int] = field(default_factory=dict)  # rows, by anchor

    @cached_property
    def rows(self) -> Integers:
        if not self.taken_out:
            return self.all_rows
        return self.all_rows[~np.isin(self.all_rows, list(self.taken_out.values()))]

    @property
    def given_name(self) -> str:
        return self.choice.name if self.choice else ""

    @property
    def found_name(self) -> str:
        """Empty for a topic that the user made."""
        if self.found:
            return self.found.name
        return self.choice.origin.name if self.choice and self.choice.origin else ""

    @property
    def words(self) -> Sequence[str]:
        if self.found:
            return self.found.words
        assert self.choice
        if self.choice.origin:
            return self.choice.origin.words
        return [self.choice.query] if self.choice.query else []


def groups(snapshot: Snapshot) -> list[list[TopicPart]]:
    """The parts of each topic. The first is the one that the others were merged into."""
    found = snapshot.loaded("found topics", lambda db: _found(snapshot, db))
    stored = snapshot.typed.topic_choices()
    marks = defaultdict(list)
    for mark in stored.marks:
        marks[mark.choice].append(mark)
    # A choice that no longer says anything must not take a topic from one that does.
    chosen = [group for group in _merged(stored.topics) if _outlasts_fits(group, marks) or group[0].is_hidden]
    own_rows = {each.id: _own_rows(snapshot, each, marks[each.id]) for group in chosen for each in group}
    matched = topic_matching.match([each for group in chosen for each in _sought(group, own_rows)], found)

    def part(choice: UserCollection) -> TopicPart:
        topic = matched.get(choice.id)
        taken_out = _rows_of_marks(snapshot, [each for each in marks[choice.id] if not each.is_in])
        return TopicPart(topic, choice, topic.rows if topic else own_rows[choice.id], taken_out)

    kept = [group for group in chosen if group[0].id in matched or _outlasts_fits(group, marks)]
    untouched = [[TopicPart(each, None, each.rows)] for each in found if each not in matched.values()]
    return [[part(each) for each in group] for group in kept] + untouched


def _found(snapshot: Snapshot, db: Database) -> list[Found]:
    pictures = snapshot.catalogue.pictures

    def make() -> list[Found]:
        row_of_picture = _row_of_picture(pictures, np.arange(len(pictures)))
        found = []
        for number, each in enumerate(named_topics.load(db)):
            rows = row_of_picture.take(each.pictures, mode="clip")
            found.append(Found(number, each.name, each.words, rows[rows >= 0]))
        return [each for each in found if len(each.rows)]

    return snapshot.kept("found topics", (topics.stamps(db), pictures), make)


def _row_of_picture(pictures: Integers, rows: Integers) -> Integers:
    """By picture id; -1 for one without a row. The last entry stands for all higher ids."""
    found = np.full(pictures.max(initial=0) + 2, -1)
    found[pictures] = rows
    found[0] = -1
    return found


def _merged(choices: Sequence[UserCollection]) -> list[list[UserCollection]]:
    """Two windows can undo out of turn. A choice stands alone if what it was merged into no longer does."""
    heads = {each.id: [each] for each in choices if each.merged_into is None}
    alone = []
    for each in choices:
        if each.merged_into in heads:
            heads[each.merged_into].append(each)
        elif each.merged_into is not None:
            alone.append([each])
    return [*heads.values(), *alone]


def _outlasts_fits(group: Sequence[UserCollection], marks: Mapping[int, Sequence[Mark]]) -> bool:
    """Whether the user has named, made or merged it, or taken photos out. Merely hiding it is not enough."""
    return len(group) > 1 or bool(group[0].name or marks.get(group[0].id))


def _sought(group: Sequence[UserCollection], own_rows: Mapping[int, Integers]) -> list[Sought]:
    """A made topic is as the user made it, and is not sought."""
    sought = [Sought.of(each, own_rows[each.id]) for each in group if each.origin]
    if len(sought) > 1:  # a later fit may find as one what the user merged
        sought.append(Sought(sought[0].id, (), np.unique(np.concatenate([each.rows for each in sought]))))
    return sought


def _own_rows(snapshot: Snapshot, choice: UserCollection, marks: Sequence[Mark]) -> Integers:
    if choice.origin:
        return distinct(_rows_of_origin(snapshot, choice.id, choice.origin.keys))
    rows = _rows_of_marks(snapshot, [each for each in marks if each.is_in])
    return distinct(np.array(list(rows.values()), np.int64))


def _rows_of_origin(snapshot: Snapshot, choice: int, keys: Sequence[str]) -> Integers:
    """A picture's id keeps its key, so only the keys whose pictures have no row are looked up again."""
    catalogue = snapshot.catalogue
    files = catalogue.rows.photos
    by_photo = catalogue.columns.picture
    row_of_picture = snapshot.remembered(
        "rows of pictures", lambda: _row_of_picture(by_photo[files], catalogue.row_of_photo[files])
    )
    pictures = snapshot.kept(("pictures of origin", choice), [keys], lambda: np.zeros(len(keys), np.int64))
    if lacking := np.flatnonzero(row_of_picture.take(pictures, mode="clip") < 0).tolist():
        with snapshot.transaction() as db:
            known = ids_by_key(db, [keys[at] for at in lacking])
        pictures[lacking] = [known.get(keys[at], 0) for at in lacking]
    rows = row_of_picture.take(pictures, mode="clip")
    return rows[rows >= 0]


def _rows_of_marks(snapshot: Snapshot, marks: Sequence[Mark]) -> dict[int, int]:
    """By anchor. The key finds a moved photo at once, and only one that is not analysed needs its name."""
    by_key = _rows_of_keys(snapshot, [each.key for each in marks if each.key])
    rows = {}
    for mark in marks:
        row = by_key.get(mark.key or "")
        if row is None and mark.path in snapshot.catalogue.rows:
            with snapshot.transaction() as db:
                record = photos.record(db, mark.path)
            if record and Target(mark.path, mark.key, mark.stamp).is_same_photo(record):
                row = snapshot.catalogue.rows[mark.path]
        if row is not None:
            rows[mark.anchor] = row
    return rows


def _rows_of_keys(snapshot: Snapshot, keys: Sequence[str]) -> dict[str, int]:
    """Any file of a stack stands for the stack."""
    if not keys:
        return {}
    with snapshot.transaction() as db:
        holders = photos.ids_with_keys(db, keys)
    row_of_photo = snapshot.catalogue.row_of_photo
    rows = ((key, int(row_of_photo[photo])) for key, photo in holders if photo < len(row_of_photo))
    return {key: row for key, row in rows if row >= 0}
