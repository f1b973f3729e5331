"""All that was typed in another library."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from photobrowser.store.copying import anchors, collections, edits, rows
from photobrowser.store.copying.anchors import AnchorHistory
from photobrowser.store.copying.rows import Row
from photobrowser.store.settings import MAIN_ROOT
from photobrowser.store.typed import annotations, root_map, saved_searches
from photobrowser.store.typed.anchors import Owed
from photobrowser.store.typed.annotations import CAPTION, IN_TOPIC, OUT_OF_TOPIC
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.marks import ALBUM_COVER, IN_ALBUM
from photobrowser.store.typed.root_map import RootMap

_OF_A_COLLECTION = IN_TOPIC, OUT_OF_TOPIC, IN_ALBUM, ALBUM_COVER  # the kinds whose subject is its id
_POSITIONS = IN_TOPIC, IN_ALBUM  # the kinds whose value is a position
_OF_THE_SIDECAR = "sidecar_"  # what the names of those columns of an anchor begin with


def copy(source: Typed, their_roots: RootMap, db: Typed, our_roots: RootMap) -> None:
    """In the open transaction. `our_roots` must have a root, in use or not, for each of the source's."""
    edits.copy(source, db)
    ids = collections.copy(source, db, annotations.begin_edit(db))  # a new edit tells readers of a change
    theirs = anchors.every(source, their_roots, edits.moments(source))
    paired = anchors.pair(theirs, anchors.every(db, our_roots, edits.moments(db)))
    offsets = _offsets(source, db, ids)
    for anchor in sorted(theirs, key=lambda each: each.row["id"]):
        if located := our_roots.locate(anchor.file):
            row = anchor.row | {"root": located[0], "path": located[1]}
            typed = [_renumbered(each, ids, offsets) for each in anchor.annotations]
            for state in filter(None, (each["state"] for each in typed)):
                state["photo"] = our_roots.name(their_roots.file(MAIN_ROOT, state["photo"]))
            if ours := paired.get(anchor.row["id"]):
                _merge(db, ours, row, typed, has_moved=ours.is_gone and not anchor.is_gone)
            else:
                _insert(db, rows.insert(db, "anchors", row), typed)
    for table in set(root_map.tables_with_paths(source)) - {"anchors"}:
        _copy_notes(source, their_roots, db, our_roots, table)
    for query in reversed(saved_searches.every(source)):
        saved_searches.add(db, query)


def _offsets(source: Typed, db: Typed, ids: Mapping[int, int]) -> dict[str, int]:
    """By collection, what to add to the source's positions so that its photos come after ours."""
    sql = "SELECT subject, {} FROM annotations WHERE kind IN (?, ?) AND value NOT NULL GROUP BY 1"
    lowest = source.execute(sql.format("min(value)"), _POSITIONS)
    starts = {str(ids.get(int(subject))): position for subject, position in lowest}
    highest = db.execute(sql.format("max(value)"), _POSITIONS)
    return {subject: position + 1 - starts.get(subject, 0) for subject, position in highest}


def _renumbered(row: Row, ids: Mapping[int, int], offsets: Mapping[str, int]) -> Row:
    """An annotation with this library's ids and positions."""
    row = row | {"edit": row["moment"] or None}
    if row["kind"] in _OF_A_COLLECTION:
        row["subject"] = str(ids.get(int(row["subject"]), 0))
    if row["kind"] in _POSITIONS:
        row |= {
            name: row[name] + offsets.get(row["subject"], 0)
            for name in ("value", "replaced")
            if row[name] is not None
        }
    return row


def _merge(db: Typed, ours: AnchorHistory, row: Row, typed: Sequence[Row], *, has_moved: bool) -> None:
    """Both histories become one. Where both have a value, the newer is current."""
    id = ours.row["id"]
    if has_moved:
        rows.update(db, "anchors", id, {n: v for n, v in row.items() if not n.startswith(_OF_THE_SIDECAR)})
    new = _lacking(typed, ours.annotations)
    if not new:
        return
    seen_there = set(map(_identity, typed))
    current = {(each["kind"], each["subject"]): each for each in ours.annotations if each["is_current"]}
    for each in (each for each in new if each["is_current"]):
        standing = current.get((each["kind"], each["subject"]))
        if standing is None or _wins(each, standing, has_seen_it=_identity(standing) in seen_there):
            current[each["kind"], each["subject"]] = each
            if each["kind"] == CAPTION:
                seen = row["sidecar_seen"] or ours.row["sidecar_seen"]
                rows.update(db, "anchors", id, {"sidecar_seen": seen})
    rows.update(db, "anchors", id, {"sidecar_owed": Owed.CAPTION})
    sql = "DELETE FROM rating_states WHERE annotation IN (SELECT id FROM annotations WHERE anchor = ?)"
    db.execute(sql, (id,))
    db.execute("DELETE FROM annotations WHERE anchor = ?", (id,))  # as history is in the order of the ids
    for _, each in heapq.merge(_timed(ours.annotations), _timed(new), key=lambda pair: pair[0]):
        is_current = each is current.get((each["kind"], each["subject"]))
        _insert(db, id, [each | {"is_current": is_current}])


def _wins(theirs: Row, ours: Row, *, has_seen_it: bool) -> bool:
    """Taking something back in one library does not take back what was typed in the other."""
    if theirs["value"] in (None, ""):
        return has_seen_it
    return ours["value"] in (None, "") or bool(theirs["moment"] > ours["moment"])


def _identity(row: Row) -> tuple[object, ...]:
    """What an annotation shares with its copy. Positions differ between the two, so they do not count."""
    value = row["value"] is None if row["kind"] in _POSITIONS else row["value"]
    return row["moment"], row["kind"], row["subject"], value


def _lacking(theirs: Iterable[Row], ours: Iterable[Row]) -> list[Row]:
    there = Counter(map(_identity, ours))
    new = []
    for row in theirs:
        there[_identity(row)] -= 1
        if there[_identity(row)] < 0:
            new.append(row)
    return new


def _timed(history: Sequence[Row]) -> Iterable[tuple[int, Row]]:
    """Each row with its moment. One that belongs to no edit takes that of the row before it."""
    return zip(accumulate((row["moment"] for row in history), max), history, strict=True)


def _insert(db: Typed, anchor: int, typed: Iterable[Row]) -> None:
    for row in typed:
        columns = {name: value for name, value in row.items() if name not in ("moment", "state")}
        annotation = rows.insert(db, "annotations", columns | {"anchor": anchor})
        if row["state"]:
            rows.insert(db, "rating_states", row["state"] | {"annotation": annotation})


def _copy_notes(source: Typed, their_roots: RootMap, db: Typed, our_roots: RootMap, table: str) -> None:
    """Copy the rows that we lack of one of the tables of what was written to sidecars."""
    sql = f"SELECT * FROM {table} ORDER BY rowid"
    there = Counter(tuple(rows.without_id(row).values()) for row in rows.select(db, sql))
    for row in rows.select(source, sql):
        if located := our_roots.locate(their_roots.file(row["root"], row["path"])):
            moved = rows.without_id(row) | {"root": located[0], "path": located[1]}
            there[tuple(moved.values())] -= 1
            if there[tuple(moved.values())] < 0:
                rows.insert(db, table, moved)
