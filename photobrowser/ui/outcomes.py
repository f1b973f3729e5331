"""All the slow work behind a place, done once off the window's thread. The slider only arranges it again."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from photobrowser.errors import Failure
from photobrowser.language.lemmas import ENGLISH, lemmas
from photobrowser.learning.arrays import Integers
from photobrowser.library import OpenLibrary
from photobrowser.search import query, sentences, similar, topics
from photobrowser.search.query import Query
from photobrowser.search.sentences import Found
from photobrowser.search.similar import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.ui.places import Place
from photobrowser.workers import Worker

MAX_RELATED, SIDE_BY_SIDE = 5, 3
PLOTTED = 60  # photos from the top of the ranking, at each of five places of the slider


@dataclass(frozen=True)
class Overview:
    """What the sidebar and the status line show of a library."""

    snapshot: Snapshot
    topics: dict[int, Topic]
    folders: dict[str, int]  # how many photos lie in and below each
    failures: list[Failure]
    warnings: list[Failure]


@dataclass(frozen=True)
class Outcome:
    place: Place
    overview: Overview
    scope: Integers  # the rows of the topic, folder or library, in its own order
    query: Query | None = None
    found: Found | None = None
    reference: Reference | None = None
    inferred: list[str] = field(default_factory=list)  # the words that stand in for the reference's caption
    refinements: list[str] = field(default_factory=list)
    topics: list[tuple[Topic, float]] = field(default_factory=list)  # a photo's share in each; 0 if related
    name_ranks: Integers | None = None
    plotted: Integers | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.overview.snapshot

    @property
    def is_ranked(self) -> bool:
        """By a sentence or a reference photo, not by filters alone."""
        return self.found is not None and bool(self.reference or (self.query and self.query.sentence))


class Finder:
    def __init__(self, library: OpenLibrary) -> None:
        self._library, self._worker = library, Worker()
        self._overview: Overview | None = None
        # A file from outside takes a second to analyse, and is asked for again with every key typed.
        self._analysed = lru_cache(4)(
            lambda path, *_: library.reference(library.snapshot(), path, self._worker)
        )

    def close(self) -> None:
        self._worker.close()

    def overview(self, *, anew: bool = False) -> Overview:
        snapshot = self._library.snapshot()
        if anew or self._overview is None or self._overview.snapshot is not snapshot:
            below: dict[str, list[int]] = defaultdict(list)
            for folder, rows in snapshot.catalogue.folders.items():
                while folder:
                    below[folder] += rows
                    folder = folder.rpartition("/")[0]
            counts = {folder: len(set(rows)) for folder, rows in below.items()}
            groups = {each.number: each for each in self._library.topics(snapshot)}
            self._overview = Overview(snapshot, groups, counts, *self._library.problems())
        return self._overview

    def find(self, place: Place, *, anew: bool = False) -> Outcome:
        overview = self.overview(anew=anew)
        snapshot = overview.snapshot
        outcome = Outcome(place, overview, np.arange(len(snapshot)))
        if place.folder is not None:
            outcome = replace(outcome, scope=np.flatnonzero(snapshot.catalogue.under(place.folder)))
        if place.topic is not None:
            group = overview.topics.get(place.topic)
            related = _related(overview, group)[:MAX_RELATED] if group else []
            outcome = replace(outcome, scope=group.rows if group else outcome.scope[:0], topics=related)
        if place.view == "topics of photo":
            own = topics_of(overview, place.like or "")
            others = (
                [each for each in _related(overview, own[0][0]) if each[0] not in dict(own)] if own else []
            )
            return replace(outcome, topics=(own + others)[:SIDE_BY_SIDE])
        if place.order == "name":
            names = [path.rpartition("/")[2].casefold() for path in snapshot.catalogue.paths]
            outcome = replace(
                outcome, name_ranks=np.argsort(sorted(range(len(names)), key=names.__getitem__))
            )
        return self._searched(outcome) if place.is_search and len(snapshot) else outcome

    def warm_up(self) -> None:
        """Load what the first search will need."""
        if len(snapshot := self._library.snapshot()):
            sentences.search(snapshot, query.parse("a day outside"))

    def _outside(self, snapshot: Snapshot, path: str) -> Reference:
        changed = None
        with suppress(OSError):  # analysing it will name the cause
            changed = (self._library.folder / path).stat().st_ctime_ns
        return self._analysed(path, changed, snapshot.engine)

    def _searched(self, outcome: Outcome) -> Outcome:
        place, snapshot = outcome.place, outcome.snapshot
        parsed, reference, likeness = query.parse(place.text), None, None
        if place.like:
            row = snapshot.catalogue.rows.get(place.like)
            reference = None if row is None else similar.in_library(snapshot, row, place.like)
            reference = reference or replace(self._outside(snapshot, place.like), row=row)
            likeness = similar.like(snapshot, reference)
        found = sentences.search(snapshot, parsed, likeness.scores if likeness else None)
        within = np.zeros(len(snapshot), bool)
        within[outcome.scope] = True
        scores = replace(found.scores, allowed=found.scores.allowed & within)
        return replace(
            outcome,
            query=parsed,
            found=replace(found, scores=scores),
            plotted=np.unique(
                np.concatenate([scores.best(blend, PLOTTED) for blend in np.linspace(0, 1, 5).tolist()])
            ),
            reference=reference,
            inferred=likeness.inferred if likeness else [],
            refinements=snapshot.model.words.related(lemmas(parsed.sentence, ENGLISH), MAX_RELATED),
        )


def _related(overview: Overview, topic: Topic) -> list[tuple[Topic, float]]:
    others = (overview.topics.get(number) for number in topics.related(overview.snapshot, topic.number))
    return [(each, 0.0) for each in others if each and not each.is_hidden]


def topics_of(overview: Overview, path: str) -> list[tuple[Topic, float]]:
    row = overview.snapshot.catalogue.rows.get(path)
    main = [] if row is None else topics.main_topics(overview.snapshot, row)
    return [
        (overview.topics[n], share)
        for n, share in main
        if n in overview.topics and not overview.topics[n].is_hidden
    ]
