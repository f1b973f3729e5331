"""What can be said about the words that a search has found in pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.search import filters
from photobrowser.search.facets import text
from photobrowser.search.facets.facet import as_typed
from photobrowser.search.in_pictures import asking, filtering, lookup, marking
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.query import MAX_CHARACTERS, MAX_FILTERS, parse
from photobrowser.search.request import SearchResult
from photobrowser.search.scores import DEFAULT_BLEND

MAX_WORDS = 4  # of a search that is offered again as `text:`


@dataclass(frozen=True)
class TextSearch:
    query: str
    count: int  # of its matches


@dataclass(frozen=True)
class WordsRead:
    fits: Mapping[str, lookup.Fits] = field(default_factory=dict)  # of each word that some picture has
    for_all: TextSearch | None = None  # where some of the pictures that have the words are no matches

    def whole(self, row: int) -> list[str]:
        return self._with_fit(row, Fit.WHOLE)

    def nearly(self, row: int) -> list[str]:
        """Only as part of a longer word, or with a letter misread."""
        return self._with_fit(row, Fit.NEAR) + self._with_fit(row, Fit.INSIDE)

    def among(self, rows: Integers) -> int:
        """How many of them have any of the words."""
        return int(np.count_nonzero(np.any([each[rows] for each in self.fits.values()], axis=0)))

    def _with_fit(self, row: int, fit: Fit) -> list[str]:
        """A word is left out where a phrase that holds it was read too."""
        whole = {typed.casefold() for typed, each in self.fits.items() if each[row] == Fit.WHOLE}

        def is_in_a_phrase(word: str) -> bool:
            return any(word in other for other in whole - {word})

        found = [typed for typed, each in self.fits.items() if each[row] == fit]
        return [typed for typed in found if not is_in_a_phrase(typed.casefold())]


def words_read(result: SearchResult) -> WordsRead:
    if not lookup.has_text(result.snapshot):
        return WordsRead()
    found: dict[str, lookup.Fits] = {}
    for typed, least in marking.sought(result.query):
        fits = lookup.fits(result.snapshot, typed)
        if (is_fit := fits >= least.value).any():
            found[typed] = np.maximum(fits * is_fit, found.get(typed, 0))
    return WordsRead(found, None if result.reference else _for_all(result))


def _for_all(result: SearchResult) -> TextSearch | None:
    snapshot = result.snapshot
    query = result.query
    period = filtering.left_out(snapshot, query)
    sought = [filtering.typed(query, period)] if period else list(asking.asked_by(query.sentence).words)
    kept = [filtering.typed(query, each) for each in query.filters if each is not period]
    # A filter that is made of plain words may mean something else without its sentence.
    if not 0 < len(sought) <= MAX_WORDS or not all(":" in each for each in kept):
        return None
    scores = result.found.scores
    is_left_out = ~scores.allowed if period else scores.allowed & (scores.mix(DEFAULT_BLEND) <= 0)
    is_left_out &= np.all([lookup.has_whole(snapshot, each) for each in sought], axis=0)
    offered = " ".join([*(f"{text.FACET.key}:{as_typed(each)}" for each in sought), *kept])
    if not is_left_out.any() or len(offered) > MAX_CHARACTERS or len(sought) + len(kept) > MAX_FILTERS:
        return None
    matches = filters.allowed(snapshot, parse(offered).filters)[result.scope]
    if not (matches & is_left_out[result.scope]).any():
        return None
    return TextSearch(offered, int(np.count_nonzero(matches)))
