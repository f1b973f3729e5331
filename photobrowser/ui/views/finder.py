"""All the slow work behind a view, done once off the window's thread. The slider only arranges it again."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemmas
from photobrowser.library import OpenLibrary
from photobrowser.search import query, sentences, similar
from photobrowser.search.similar import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.views.overview import Overview, TopicShare, read_overview, related_topics, topics_of
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.workers import Worker

MAX_RELATED = 5  # words or topics; about one line of chips
MAX_COLUMNS = 3  # that fit side by side
PLOTTED = 60  # photos from the top of the ranking, at each of
PLOTTED_BLENDS = (0, 0.25, 0.5, 0.75, 1)
MAX_KEPT_REFERENCES = 4


class Finder:
    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self._worker = Worker()
        self._overview: Overview | None = None
        # A file from outside takes a second to analyse, and is asked for again with every key typed.
        self._analysed = lru_cache(MAX_KEPT_REFERENCES)(
            lambda path, *_: library.reference(library.snapshot(), path, self._worker)
        )

    def close(self) -> None:
        self._worker.close()

    def overview(self, *, anew: bool = False) -> Overview:
        snapshot = self._library.snapshot()
        if anew or self._overview is None or self._overview.snapshot is not snapshot:
            self._overview = read_overview(self._library, snapshot)
        return self._overview

    def find(self, view: View, *, anew: bool = False) -> ViewResult:
        overview = self.overview(anew=anew)
        snapshot = overview.snapshot
        result = ViewResult(view, overview, np.arange(len(snapshot)))
        if view.folder is not None:
            result = replace(result, scope=np.flatnonzero(snapshot.catalogue.under(view.folder)))
        if topic := result.topic:
            result = replace(result, scope=topic.rows, topics=related_topics(overview, topic)[:MAX_RELATED])
        elif view.topic is not None:  # it has gone
            result = replace(result, scope=result.scope[:0])
        if view.mode == "topics of photo":
            return replace(result, topics=_side_by_side(overview, view.like or ""))
        if view.order == "name":
            names = [path.rpartition("/")[2].casefold() for path in snapshot.catalogue.paths]
            result = replace(result, name_ranks=np.argsort(sorted(range(len(names)), key=names.__getitem__)))
        return self._searched(result) if view.is_search and len(snapshot) else result

    def warm_up(self) -> None:
        """Load what the first search will need."""
        if len(snapshot := self._library.snapshot()):
            sentences.search(snapshot, query.parse("a day outside"))

    def _outside(self, snapshot: Snapshot, path: str) -> Reference:
        changed = None
        with suppress(OSError):  # analysing it will name the cause
            changed = (self._library.folder / path).stat().st_ctime_ns
        return self._analysed(path, changed, snapshot.engine)

    def _searched(self, result: ViewResult) -> ViewResult:
        view = result.view
        snapshot = result.snapshot
        parsed = query.parse(view.text)
        reference = None
        likeness = None
        if view.like:
            row = snapshot.catalogue.rows.get(view.like)
            reference = None if row is None else similar.in_library(snapshot, row, view.like)
            reference = reference or replace(self._outside(snapshot, view.like), row=row)
            likeness = similar.like(snapshot, reference)
        found = sentences.search(snapshot, parsed, likeness.scores if likeness else None)
        within = np.zeros(len(snapshot), bool)
        within[result.scope] = True
        scores = replace(found.scores, allowed=found.scores.allowed & within)
        return replace(
            result,
            query=parsed,
            found=replace(found, scores=scores),
            plotted=np.unique(np.concatenate([scores.best(blend, PLOTTED) for blend in PLOTTED_BLENDS])),
            reference=reference,
            inferred=likeness.inferred if likeness else [],
            refinements=snapshot.model.words.related(lemmas(parsed.sentence, ENGLISH), MAX_RELATED),
        )


def _side_by_side(overview: Overview, path: str) -> list[TopicShare]:
    """A photo's topics, filled up with those related to its main one."""
    own = topics_of(overview, path)
    if not own:
        return []
    taken = {each.topic for each in own}
    others = [each for each in related_topics(overview, own[0].topic) if each.topic not in taken]
    return (own + others)[:MAX_COLUMNS]
