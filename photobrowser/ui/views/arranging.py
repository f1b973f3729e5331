"""What a grid shows: a result arranged for one position of the slider. It runs at each step of a drag."""

import numpy as np

from photobrowser.search.facets.date import spoken
from photobrowser.search.scores import Ranking, Scores
from photobrowser.ui.grid.arrangement import NO_HEADINGS, Arrangement, Section
from photobrowser.ui.views.result import ViewResult

# These were chosen, not fitted.
MAX_SIMILAR = 300  # in a large library thousands can be alike; the rest wait with the weaker matches
NEAREST = 12  # photos that are shown when nothing fits
MAX_COMPARED = 60  # photos in each column of a comparison


def arrange(result: ViewResult, blend: float) -> Arrangement:
    catalogue = result.snapshot.catalogue
    view = result.view
    found = result.found
    rows = result.scope
    weaker = result.scope[:0]
    mixed = None
    if found:
        ranking = found.scores.rank(blend)
        matches = _matches(found.scores, ranking)
        if not matches:
            return _nearest(result, ranking, blend)
        rows = ranking.rows[:matches]
        weaker = ranking.rows[matches : ranking.allowed]
        mixed = ranking.mixed
    is_best_first = view.order == "best" and (result.is_ranked or view.topic is not None)
    sections: list[Section] = list(NO_HEADINGS)
    if view.order == "name" and result.name_ranks is not None:
        rows = rows[np.argsort(result.name_ranks[rows])]
    elif not is_best_first and len(rows):
        rows = np.sort(rows)  # the catalogue has the newest first
        if view.order == "oldest":
            rows = rows[::-1]
        months = catalogue.days[rows].astype("S7")  # such as 2019-07
        starts = [0, *(np.flatnonzero(months[1:] != months[:-1]) + 1).tolist()]
        sections = [Section(spoken(months[start].decode()), start) for start in starts]
    matches = len(rows)
    footer = ""
    if len(weaker) and view.shows_weaker:
        sections.append(Section("Weaker matches", matches))
        rows = np.concatenate([rows, weaker])
    elif len(weaker):
        footer = "Show weaker matches"
    is_by_date = not is_best_first and view.order != "name"
    return Arrangement(
        catalogue,
        rows,
        sections=sections,
        matches=matches,
        footer=footer,
        found=found if result.is_ranked else None,
        mixed=mixed,
        blend=blend,
        is_by_date=is_by_date,
    )


def is_alike(one: Arrangement, other: Arrangement) -> bool:
    """For two arrangements of one catalogue."""
    return one.matches == other.matches and np.array_equal(one.rows, other.rows)


def _matches(scores: Scores, ranking: Ranking) -> int:
    """The API gives similar photos without a cut-off."""
    if scores.has_cut_off:
        return ranking.matches
    return min(int(np.count_nonzero(ranking.mixed > 0)), MAX_SIMILAR)


def _nearest(result: ViewResult, ranking: Ranking, blend: float) -> Arrangement:
    """None of them is a match. A query of mere punctuation has no photo nearer than another."""
    assert result.search
    asks = result.is_ranked or result.search.request.query.filters
    rows = ranking.rows[: ranking.allowed if asks else 0]
    shown = rows if result.view.shows_weaker else rows[:NEAREST]
    return Arrangement(
        result.snapshot.catalogue,
        shown,
        footer="Show more" if len(shown) < len(rows) else "",
        found=result.found if result.is_ranked else None,
        mixed=ranking.mixed,
        blend=blend,
    )


def best(result: ViewResult, blend: float) -> Arrangement:
    """The top of the ranking, whatever the cut-off."""
    assert result.found
    ranking = result.found.scores.rank(blend)
    rows = ranking.rows[: min(MAX_COMPARED, ranking.allowed)]
    return Arrangement(
        result.snapshot.catalogue,
        rows,
        matches=min(len(rows), _matches(result.found.scores, ranking)),
        found=result.found,
        mixed=ranking.mixed,
        blend=blend,
    )
