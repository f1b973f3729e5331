"""How far a library's analysis has come."""

from collections.abc import Sequence

from photobrowser.store import catching_up, changes
from photobrowser.store.catching_up import CaughtUp
from photobrowser.store.database import Database


def untried(db: Database, makers: Sequence[str], state: CaughtUp | None = None) -> int:
    """How many analyses the stacks lack, of one by each of these. One that failed is not waited for.

    `state` is an earlier one than is stored, which may know more.
    """
    count = 0
    state = state or catching_up.load(db)
    for maker in makers:
        sql = f"""SELECT count(*) FROM photos WHERE {changes.photo_in("id", _all_tried_at(db, maker, state))}
            AND failure IS NULL AND cover IS NULL
            AND NOT EXISTS (SELECT 1 FROM analyses WHERE picture = photos.picture AND maker = ?)"""
        count += db.execute(sql, (maker,)).fetchone()[0]
    return count


def _all_tried_at(db: Database, maker: str, state: CaughtUp | None) -> int | None:
    """A number of the log of changes at which no stack lacked this analysis, if one is known."""
    if state is None or state.has_left_out or not changes.are_known(db, state.change):
        return None
    return state.change if maker in state.makers else None
