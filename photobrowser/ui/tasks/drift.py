"""Whether a library has changed enough for work that concerns all of it to be done again."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from photobrowser.search.snapshot import Snapshot
from photobrowser.store import changes

MIN_SHARE = 0.01  # of the photos; chosen


class Drift:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._basis: Hashable = None
        self._number = 0  # of the last change that the work has seen

    @contextmanager
    def if_outdated(self, snapshot: Snapshot, *basis: Hashable) -> Iterator[bool]:
        """Any change of `basis` counts too. The work is taken as done unless the block raises."""
        version = snapshot.version
        now = version.identity, version.engine, version.has_text, basis
        with snapshot.transaction() as db:
            number = changes.latest(db)
            changed = changes.since(db, self._number) if now == self._basis else None
        is_outdated = changed is None or len(changed) > MIN_SHARE * len(snapshot)
        yield is_outdated
        if is_outdated:
            self._basis = now
            self._number = number
