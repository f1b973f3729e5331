"""All the slow work behind a view, done once off the window's thread. The slider only arranges it again."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from photobrowser.jobs import Control
from photobrowser.library import OpenLibrary
from photobrowser.search import completion, places, request, trips
from photobrowser.search.completion import Completion
from photobrowser.search.in_pictures.explaining import words_read
from photobrowser.search.name_order import name_ranks
from photobrowser.search.overview import Overview, TopicShare, overview_of
from photobrowser.search.request import SearchResult
from photobrowser.search.shapes import shapes
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import scoring as topic_scores
from photobrowser.search.videos import videos_of
from photobrowser.ui.tasks.drift import Drift
from photobrowser.ui.views import titles
from photobrowser.ui.views.cards import albums, where_and_when
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.views.state import LibraryState, read_state
from photobrowser.ui.views.view import View
from photobrowser.workers import Worker


class Finder:
    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self._worker = Worker()
        self._references = library.references(self._worker)
        self._known: tuple[Overview, LibraryState] | None = None
        self._is_outdated = False
        self._warmed = Drift()

    def close(self) -> None:
        self._worker.close()

    def outdate(self) -> None:
        """Typed data can change without the index, so the next view reads it again."""
        self._is_outdated = True

    def find(self, view: View, control: Control | None = None) -> ViewResult:
        asked = view.request
        with self._library.reading(asked.query.sentence, of_hidden=asked.is_for_hidden) as snapshot:
            library, state = self._whole_library(snapshot)
            overview = overview_of(snapshot) if snapshot.is_of_hidden else library
            shapes(snapshot)  # so that the window's thread finds these two loaded
            videos_of(snapshot)
            scope = view.chosen.rows(snapshot) if view.chosen else np.arange(len(snapshot))
            title = titles.of(overview, view.chosen)
            result = _with_whereabouts(
                ViewResult(view, overview, library, state, scope, _topics(overview, view), title)
            )
            if view.mode == "topics of photo":
                return result
            if view.mode == "albums":
                return replace(result, cards=albums.of_albums(library))
            if view.mode == "duplicates":
                return replace(result, duplicates=self._library.duplicates.groups(snapshot))
            if view.order == "name":
                result = replace(result, name_ranks=name_ranks(snapshot))
            if view.is_search and len(snapshot):
                result = _with_search(result, request.answer(snapshot, asked, self._references, control))
            elif result.topic:
                result = replace(result, in_topic=topic_scores.of_topic(snapshot, result.topic))
            if result.found:  # each goes through all rows, which the window's thread is spared
                _ = result.corners if view.mode == "why" else result.sides
            return result

    def complete(self, text: str) -> list[Completion]:
        with self._library.reading() as snapshot:
            return completion.complete(snapshot, text)

    def count_next(self, completions: list[Completion], view: View, blend: float) -> list[Completion]:
        text = next(each.text for each in completions if each.count is None)
        with self._library.reading(of_hidden=replace(view.request, text=text).is_for_hidden) as snapshot:
            return completion.count_next(snapshot, completions, view.request, self._references, blend)

    def warm_up(self) -> None:
        """After a few changes the next search has little to load, so it is left to that."""
        # A search's products are small, and after each the threads of BLAS would spin on the other cores.
        threadpool_limits(1, "blas")
        with self._library.reading() as snapshot, self._warmed.if_outdated(snapshot) as is_outdated:
            if is_outdated:
                request.warm_up(snapshot)

    def _whole_library(self, snapshot: Snapshot) -> tuple[Overview, LibraryState]:
        if snapshot.is_of_hidden:
            with self._library.reading() as ordinary:
                return self._whole_library(ordinary)
        known = self._known
        if known is None or self._is_outdated or not known[0].is_of(snapshot):
            self._is_outdated = False
            self._known = None  # so that a failure is not followed by what is outdated
            known = self._known = overview_of(snapshot), read_state(self._library)
        return known


def _topics(overview: Overview, view: View) -> list[TopicShare]:
    if view.mode == "topics of photo":
        return overview.side_by_side(view.like or "")
    if view.topic is None:
        return []
    return [TopicShare(topic, 0) for topic in overview.related_topics(view.topic)]


def _with_whereabouts(result: ViewResult) -> ViewResult:
    view = result.view
    snapshot = result.snapshot
    if view.mode == "map":
        places.positions(snapshot)  # loaded here, so that the window's thread only looks them up
    if view.mode == "places":
        return replace(result, cards=where_and_when.of_places(snapshot))
    if view.mode == "trips":
        return replace(result, cards=where_and_when.of_trips(snapshot), trips=trips.of_library(snapshot))
    if view.chosen and view.is_of_trip:
        return replace(result, trips=trips.of_library(snapshot), trip=trips.with_id(snapshot, view.chosen.id))
    return result


def _with_search(result: ViewResult, search: SearchResult) -> ViewResult:
    return replace(
        result,
        search=search,
        chosen_labels=[each.label(search.snapshot) for each in search.request.chosen],
        words_read=words_read(search),
    )
