"""All the slow work behind a view, done once off the window's thread. The slider only arranges it again."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from photobrowser.language.lemmas import ENGLISH, lemmas
from photobrowser.library import OpenLibrary
from photobrowser.search import query, sentences, similar, topics
from photobrowser.search.similar import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic
from photobrowser.ui.views.overview import Overview, topics_of
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.view import View
from photobrowser.workers import Worker

MAX_RELATED = 5
SIDE_BY_SIDE = 3
PLOTTED = 60  # photos from the top of the ranking, at each of five places of the slider


class Finder:
    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self._worker = Worker()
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

    def find(self, view: View, *, anew: bool = False) -> ViewResult:
        overview = self.overview(anew=anew)
        snapshot = overview.snapshot
        result = ViewResult(view, overview, np.arange(len(snapshot)))
        if view.folder is not None:
            result = replace(result, scope=np.flatnonzero(snapshot.catalogue.under(view.folder)))
        if view.topic is not None:
            group = overview.topics.get(view.topic)
            related = _related(overview, group)[:MAX_RELATED] if group else []
            result = replace(result, scope=group.rows if group else result.scope[:0], topics=related)
        if view.mode == "topics of photo":
            own = topics_of(overview, view.like or "")
            others = (
                [each for each in _related(overview, own[0][0]) if each[0] not in dict(own)] if own else []
            )
            return replace(result, topics=(own + others)[:SIDE_BY_SIDE])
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
