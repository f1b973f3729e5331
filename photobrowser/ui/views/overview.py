"""A library as a whole, whichever view is open."""

from dataclasses import dataclass

from photobrowser.errors import Failure
from photobrowser.search import topics
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic


@dataclass(frozen=True)
class Overview:
    """What the sidebar and the status line show of a library."""

    snapshot: Snapshot
    topics: dict[int, Topic]
    folders: dict[str, int]  # how many photos lie in and below each
    failures: list[Failure]
    warnings: list[Failure]


def topics_of(overview: Overview, path: str) -> list[tuple[Topic, float]]:
    row = overview.snapshot.catalogue.rows.get(path)
    main = [] if row is None else topics.main_topics(overview.snapshot, row)
    return [
        (overview.topics[n], share)
        for n, share in main
        if n in overview.topics and not overview.topics[n].is_hidden
    ]
