"""What a grid shows: a result arranged for one position of the slider. It runs at each step of a drag."""

from dataclasses import replace

import numpy as np

from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.ordering import descending
from photobrowser.search.ranking.pacing import FIRST
from photobrowser.search.scores import DEFAULT_BLEND, Ranking, Scores
from photobrowser.search.shapes import shapes
from photobrowser.search.sides import MAX_SIMILAR
from photobrowser.ui.grid import timeline
from photobrowser.ui.grid.arrangement import NO_HEADINGS, Arrangement, Section
from photobrowser.ui.views.result import ViewResult

NEAREST = 12  # photos that are shown when nothing fits; chosen


def arrange(result: ViewResult, blend: float, has_slid: bool = False) -> Arrangement:
    """Once the user has slid, weaker matches make the photos up to `FIRST`, so that all moves can be seen."""
    catalogue = result.snapshot.catalogue
    view = result.view
    has_slid = has_slid and result.is_ranked
    is_plain_topic = not (result.search or has_slid) and blend == DEFAULT_BLEND and view.mode != "why"
    found = None if is_plain_topic else result.found
    rows = result.scope
    shown_weaker = result.scope[:0]
    weaker = 0
    ranking = None
    if found:
        ranking = found.scores.rank(blend)
        matches = _matches(found.scores, ranking)
        if not matches:
            return _nearest(result, ranking, blend, FIRST if has_slid else NEAREST)
        weaker = ranking.allowed - matches
        wanted = ranking.allowed if view.shows_weaker else max(matches, FIRST if has_slid else 0)
        rows, shown_weaker = np.split(ranking.first(min(wanted, ranking.allowed)), [matches])
    is_best_first = view.order == "best" and (result.is_ranked or view.topic is not None)
    album = result.ordering_album if view.order == "best" else None
    sections: list[Section] = list(NO_HEADINGS)
    day_starts = rows[:0]
    if view.order == "name" and result.name_ranks is not None:
        rows = rows[np.argsort(result.name_ranks[rows])]
    elif album:
        rows = album.ordered(rows)
    elif not is_best_first and len(rows):
        rows = by_date(catalogue, rows, oldest_first=view.date_order == "oldest")
        day_starts = timeline.changes(catalogue.day_numbers[rows])
    matches = len(rows)
    if len(shown_weaker):
        sections.append(Section("Weaker matches" if result.search else "Near this topic", matches))
        rows = np.concatenate([rows, shown_weaker])
    footer = ""
    if result.search and len(shown_weaker) < weaker:
        footer = "Show more" if len(shown_weaker) else "Show weaker matches"
    is_by_date = not (is_best_first or album) and view.order != "name"
    return replace(
        in_order(result, rows),
        sections=sections,
        matches=matches,
        footer=footer,
        found=found if result.is_ranked else None,
        mixed=ranking.mixed if ranking else None,
        is_best_first=is_best_first,
        blend=blend,
        is_by_date=is_by_date,
        day_starts=day_starts,
        is_reorderable=album is not None and album is result.album,
    )


def in_order(result: ViewResult, rows: Integers) -> Arrangement:
    """These rows as they stand, all of them matches."""
    return Arrangement(
        result.snapshot.catalogue,
        rows,
        matches=len(rows),
        shapes=shapes(result.snapshot),
        marks=result.marks,
        videos=result.videos,
    )


def by_date(catalogue: Catalogue, rows: Integers, *, oldest_first: bool) -> Integers:
    """The undated come last either way."""
    is_shown = np.zeros(len(catalogue), bool)
    is_shown[rows] = True
    rows = np.flatnonzero(is_shown)  # in the catalogue's order, without the cost of sorting
    if not oldest_first:
        return rows
    dated = np.searchsorted(rows, np.count_nonzero(catalogue.is_dated))
    return np.concatenate([rows[:dated][::-1], rows[dated:][::-1]])


def is_alike(one: Arrangement, other: Arrangement) -> bool:
    """For two arrangements of one catalogue."""
    return one.matches == other.matches and np.array_equal(one.rows, other.rows)


def _matches(scores: Scores, ranking: Ranking) -> int:
    """The API gives similar photos without a cut-off."""
    if scores.has_cut_off:
        return ranking.matches
    return min(int(np.count_nonzero(ranking.mixed > 0)), MAX_SIMILAR)


def _nearest(result: ViewResult, ranking: Ranking, blend: float, count: int) -> Arrangement:
    """None of them is a match. A query of mere punctuation has no photo nearer than another."""
    asks = result.is_ranked or result.view.request.query.filters
    allowed = ranking.allowed if asks else 0
    shown = ranking.first(allowed if result.view.shows_weaker else min(count, allowed))
    return replace(
        in_order(result, shown),
        matches=0,
        footer="Show more" if len(shown) < allowed else "",
        found=result.found if result.is_ranked else None,
        mixed=ranking.mixed,
        is_best_first=True,
        blend=blend,
    )


def among(result: ViewResult, blend: float, group: Flags) -> Arrangement:
    """The photos of the group, best first."""
    assert result.found
    mixed = result.found.scores.mix(blend)
    rows = np.flatnonzero(group)
    rows = rows[descending(mixed[rows])]
    return replace(in_order(result, rows), found=result.found, mixed=mixed, blend=blend)
