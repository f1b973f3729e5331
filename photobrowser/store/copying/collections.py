"""Another library's albums, changes to topics and names of trips."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from photobrowser.store.copying import edits, rows
from photobrowser.store.copying.rows import Row
from photobrowser.store.typed import marks
from photobrowser.store.typed.database import Typed

ALBUM = "album"
_STATE = "name", "is_hidden", "details"


@dataclass(frozen=True)
class _Step:
    """A row of `earlier_collections`. Its moment and its number within that edit are the same in a copy."""

    moment: int
    number: int
    row: Row


def copy(source: Typed, db: Typed, edit: int) -> dict[int, int]:
    """Returns the library's id for each of the source's. Albums of one name become one."""
    theirs = rows.select(source, "SELECT * FROM collections ORDER BY id")
    their_steps, our_steps = _steps(source), _steps(db)
    known = {(step.moment, step.number): id for id, steps in our_steps.items() for step in steps}
    ids = {}
    changed = []
    for row in theirs:
        steps = their_steps.get(row["id"], [])
        new = [step for step in steps if (step.moment, step.number) not in known]
        copied = next((known[step.moment, step.number] for step in steps if step not in new), None)
        ours = copied or _twin(db, row, has_history=bool(steps))
        if ours is None:
            ours = rows.insert(db, "collections", row | {"merged_into": None})
            changed.append(row)
            if not steps:  # format 1 kept none. By this it is known again, however it is changed here.
                state = {name: row[name] for name in (*_STATE, "is_removed")}
                rows.insert(db, "earlier_collections", state | {"edit": edit, "collection": ours})
        elif copied and new and not row["is_removed"]:  # deleting it there does not delete it here
            is_newer = new[-1].moment > max(step.moment for step in our_steps[ours])
            if is_newer and _twin(db, row, has_history=True) in (None, ours):
                changed.append(row)
        ids[row["id"]] = ours
    for row in changed:
        rows.update(db, "collections", ids[row["id"]], row | {"merged_into": ids.get(row["merged_into"])})
    every = (step for steps in their_steps.values() for step in steps)
    lacking = (step for step in every if (step.moment, step.number) not in known)
    for step in sorted(lacking, key=lambda step: step.row["id"]):
        renumbered = {name: ids.get(step.row[name]) for name in ("collection", "merged_into")}
        rows.insert(db, "earlier_collections", step.row | renumbered | {"edit": step.moment})
    return ids


def _steps(db: Typed) -> dict[int, list[_Step]]:
    """By collection, oldest first."""
    moments = edits.moments(db)
    counts: Counter[int] = Counter()
    found: dict[int, list[_Step]] = {}
    for row in rows.select(db, "SELECT * FROM earlier_collections ORDER BY id"):
        counts[row["edit"]] += 1
        found.setdefault(row["collection"], []).append(_Step(moments[row["edit"]], counts[row["edit"]], row))
    return found


def _twin(db: Typed, row: Row, *, has_history: bool) -> int | None:
    """An album of its name, or a collection that is or was exactly like one without a history."""
    if row["kind"] == ALBUM:
        albums = marks.albums(db).items()  # their names are stored with tidy spacing
        namesakes = (id for id, name in albums if name.casefold() == row["name"].casefold())
        return None if row["is_removed"] else next(namesakes, None)
    return None if has_history else next(_like(db, row), None)


def _like(db: Typed, row: Row) -> Iterator[int]:
    condition = f"({', '.join(_STATE)}) = (?1, ?2, ?3)"
    sql = f"""SELECT id FROM collections WHERE kind = ?4
        AND ({condition} OR id IN (SELECT collection FROM earlier_collections WHERE {condition}))"""
    return (id for (id,) in db.execute(sql, [*(row[name] for name in _STATE), row["kind"]]).fetchall())
