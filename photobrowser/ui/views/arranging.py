"""What a grid shows: a result arranged for one position of the slider. It runs at each step of a drag."""

import numpy as np

from photobrowser.search.facets.date import spoken
from photobrowser.ui.grid.arrangement import NO_HEADINGS, Arrangement, Section
from photobrowser.ui.views.result import ViewResult

MAX_SIMILAR = 300  # likeness has no cut-off, so the rest wait behind the same button as weaker matches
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
        matches = ranking.matches if found.scores.has_cut_off else min(ranking.matches, MAX_SIMILAR)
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
        if not matches:
            sections = []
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


def best(result: ViewResult, blend: float) -> Arrangement:
    """The top of the ranking, whatever the cut-off."""
    assert result.found
    ranking = result.found.scores.rank(blend)
    rows = ranking.rows[: min(MAX_COMPARED, ranking.allowed)]
    return Arrangement(
        result.snapshot.catalogue,
        rows,
        matches=len(rows),
        found=result.found,
        mixed=ranking.mixed,
        blend=blend,
    )
