"""How far the passes have followed the log of changes, and whether the whole library is worth a refit."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from photobrowser.store import changes, photos, properties
from photobrowser.store.database import Database

PROPERTY = "caught up"
# All chosen. Each share is of the library's files.
SMALL_LIBRARY = 2000  # files; a refit takes seconds, so it follows every change
LARGE_SHARE = 0.1  # so many changed photos are refitted at once
REFIT_SHARE = 0.005
MAX_WAITING = 2000  # changed photos. The mapped files of a large library may lag by as many.
MAX_WAIT = 24 * 3600  # seconds, for fewer


@dataclass(frozen=True)
class CaughtUp:
    change: int  # every pass has dealt with the changes up to this number
    refitted: int  # and the passes over the whole library with those up to this one
    waiting_since: float | None  # the Unix time at which a change was first left to them
    newest_picture: int  # the highest id at `change`
    makers: list[str]  # of the analysers that have run on every stack
    methods: list[Any]  # a change in any of these calls for the whole passes
    has_left_out: bool  # some stacks lack an analysis, as they were out of sight or uncovered meanwhile


def load(db: Database) -> CaughtUp | None:
    stored = properties.get(db, PROPERTY)
    is_ours = isinstance(stored, dict) and stored.keys() == {each.name for each in fields(CaughtUp)}
    return CaughtUp(**stored) if is_ours else None


def save(db: Database, state: CaughtUp) -> None:
    if state != load(db):
        properties.put(db, PROPERTY, asdict(state))


def forget(db: Database) -> None:
    """Call it before work that the log does not show. If the run then ends early, the next looks at all."""
    properties.put(db, PROPERTY, None)


def has_little_changed(db: Database, since: int) -> bool:
    """Whether so little of a large library has changed that the passes should look at that alone."""
    changed = changes.since(db, since)
    files = photos.count_files(db)
    return changed is not None and files > SMALL_LIBRARY and len(changed) < LARGE_SHARE * files


def has_followed_files(db: Database) -> bool:
    """Whether the passes have dealt with every file that came, went or changed."""
    state = load(db)
    if state is None or not changes.are_known(db, state.change):
        return False
    return not changes.of_files(db, state.change)[0]


def is_refit_due(db: Database, now: float) -> bool:
    state = load(db)
    if state is None or state.waiting_since is None:
        return False
    changed = changes.since(db, state.refitted)
    enough = min(REFIT_SHARE * photos.count_files(db), MAX_WAITING)
    return changed is None or len(changed) >= enough or now - state.waiting_since > MAX_WAIT
