"""What a grid shows: an outcome arranged for one position of the slider. It runs at each step of a drag."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.search.catalogue import Catalogue
from photobrowser.search.query import spoken
from photobrowser.search.sentences import Found
from photobrowser.ui.outcomes import Outcome

MAX_SIMILAR = 300  # likeness has no cut-off, so the rest wait behind the same button as weaker matches


@dataclass(frozen=True)
class Listing:
    catalogue: Catalogue
    rows: Integers
    sections: Sequence[tuple[str, int]] = (("", 0),)  # each heading, and the place of its first photo
    matches: int = 0
    footer: str = ""  # a button after the last photo
    found: Found | None = None  # with `mixed` and `blend`, for the bars
    mixed: Floats | None = None
    blend: float = 0
    is_by_date: bool = False

    def path(self, place: int) -> str:
        return self.catalogue.paths[self.rows[place]]

    def place_of(self, path: str | None) -> int | None:
        found = np.flatnonzero(self.rows == self.catalogue.rows.get(path or "", -1))
        return int(found[0]) if len(found) else None

    def paths(self, places: slice = slice(None)) -> list[str]:
        return [self.catalogue.paths[row] for row in self.rows[places].tolist()]


def arrange(outcome: Outcome, blend: float) -> Listing:
    catalogue, place, found = outcome.snapshot.catalogue, outcome.place, outcome.found
    rows, weaker, mixed = outcome.scope, outcome.scope[:0], None
    if found:
        ranking = found.scores.rank(blend)
        matches = ranking.matches if found.scores.has_cut_off else min(ranking.matches, MAX_SIMILAR)
        rows, weaker, mixed = ranking.rows[:matches], ranking.rows[matches : ranking.allowed], ranking.mixed
    is_best_first = place.order == "best" and (outcome.is_ranked or place.topic is not None)
    sections = [("", 0)]
    if place.order == "name" and outcome.name_ranks is not None:
        rows = rows[np.argsort(outcome.name_ranks[rows])]
    elif not is_best_first and len(rows):
        rows = np.sort(rows)[:: -1 if place.order == "oldest" else 1]
        months = catalogue.days[rows].astype("S7")
        starts = [0, *(np.flatnonzero(months[1:] != months[:-1]) + 1).tolist()]
        sections = [(spoken(months[start].decode()), start) for start in starts]
    matches, footer = len(rows), ""
    if len(weaker) and place.shows_weaker:
        sections = [*sections[: None if matches else 0], ("Weaker matches", matches)]
        rows = np.concatenate([rows, weaker])
    elif len(weaker):
        footer = "Show weaker matches"
    is_by_date = not is_best_first and place.order != "name"
    return Listing(
        catalogue,
        rows,
        sections,
        matches,
        footer,
        found if outcome.is_ranked else None,
        mixed,
        blend,
        is_by_date,
    )


def best(outcome: Outcome, blend: float, most: int = 60) -> Listing:
    """The top of the ranking, whatever the cut-off."""
    assert outcome.found
    ranking = outcome.found.scores.rank(blend)
    rows = ranking.rows[: min(most, ranking.allowed)]
    return Listing(
        outcome.snapshot.catalogue,
        rows,
        matches=len(rows),
        found=outcome.found,
        mixed=ranking.mixed,
        blend=blend,
    )
