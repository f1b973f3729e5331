"""A library as a whole, whichever view is open."""

from collections import defaultdict
from dataclasses import dataclass

from photobrowser.errors import Failure
from photobrowser.library import OpenLibrary
from photobrowser.search import topics
from photobrowser.search.catalogue import Catalogue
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


@dataclass(frozen=True)
class TopicShare:
    topic: Topic
    share: float = 0  # of a photo's words; 0 for a topic that is only related


def read_overview(library: OpenLibrary, snapshot: Snapshot) -> Overview:
    by_number = {topic.number: topic for topic in library.topics(snapshot)}
    failures, warnings = library.problems()
    return Overview(snapshot, by_number, _folder_counts(snapshot.catalogue), failures, warnings)


def topics_of(overview: Overview, path: str) -> list[TopicShare]:
    """A photo's main topics, but for hidden ones."""
    row = overview.snapshot.catalogue.rows.get(path)
    main = [] if row is None else topics.main_topics(overview.snapshot, row)
    return [
        TopicShare(overview.topics[number], share) for number, share in main if _is_shown(overview, number)
    ]


def related_topics(overview: Overview, topic: Topic) -> list[TopicShare]:
    numbers = topics.related(overview.snapshot, topic.number)
    return [TopicShare(overview.topics[number]) for number in numbers if _is_shown(overview, number)]


def _is_shown(overview: Overview, number: int) -> bool:
    return number in overview.topics and not overview.topics[number].is_hidden


def _folder_counts(catalogue: Catalogue) -> dict[str, int]:
    below: dict[str, list[int]] = defaultdict(list)
    for folder, rows in catalogue.folders.items():
        while folder:
            below[folder] += rows
            folder = folder.rpartition("/")[0]
    return {folder: len(set(rows)) for folder, rows in below.items()}
