"""One count of a library's photos for all passes, engines and runs. It never falls."""

from dataclasses import dataclass

from photobrowser.search.snapshot import Snapshot
from photobrowser.store import progress


@dataclass(frozen=True)
class Backlog:
    photos: int  # in the library
    left: float  # in photos: one that lacks one of its two analyses counts a half


@dataclass(frozen=True)
class OverallProgress:
    done: float = 0
    total: int = 0
    left: float = 0  # of the backlog that was last seen

    def after(self, backlog: Backlog) -> "OverallProgress":
        """Where more work has come for photos that were counted, the count goes on more slowly."""
        total = max(self.total, backlog.photos)
        done = self.done
        if backlog.left < self.left:
            done += (self.total - done) * (1 - backlog.left / self.left)
        if not backlog.left:
            return OverallProgress(total, total)
        return OverallProgress(max(done, backlog.photos - backlog.left), total, backlog.left)


def backlog_of(snapshot: Snapshot) -> Backlog:
    """The analysers take about as long as each other (see measurements.md), so each has an equal share."""
    makers = [analyser.space.maker for analyser in snapshot.engines[-1].analysers]
    with snapshot.transaction() as db:
        return Backlog(len(snapshot), min(progress.untried(db, makers) / len(makers), len(snapshot)))
