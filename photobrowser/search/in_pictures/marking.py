"""Which stretches of a picture's text a query has found."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from photobrowser.language.letters import Stretch, letters_of, sources
from photobrowser.search import word_filters
from photobrowser.search.facets import text
from photobrowser.search.in_pictures import asking, finding
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.query import Query


def stretches(query: Query, lines: Sequence[str]) -> list[Stretch]:
    """In order, and none overlaps another. For a search, give its `SearchResult.query`."""
    letters = letters_of(lines)
    found: set[int] = set()
    for typed, least in sought(query):
        ranges = finding.find(letters, typed)
        fitting = ranges.fits >= least
        for start, end in zip(ranges.starts[fitting].tolist(), ranges.ends[fitting].tolist(), strict=True):
            found.update(range(start, end))
    origins = sources(lines) if found else []
    joined = []
    for (is_found, line), run in groupby(range(len(origins)), lambda at: (at in found, origins[at].line)):
        if is_found:
            at = list(run)
            joined.append(Stretch(line, origins[at[0]].start, origins[at[-1]].end))
    return joined


def sought(query: Query) -> Iterator[tuple[str, Fit]]:
    """All that the query looks for in pictures, each with how well it must fit."""
    if query.sentence:
        asked = asking.asked_by(query.sentence)
        for word in asked.words if asked.is_explicit else (*asked.words, *asked.surfaces):
            yield from ((form, Fit.NEAR) for form in asking.forms(word))
        if asked.words:
            yield asked.phrase, Fit.WHOLE
    for each in query.filters:
        if each.is_negated:
            continue
        if each.facet is text.FACET:
            yield each.value, Fit.INSIDE
        elif each.facet is word_filters.WITH:
            yield each.value, Fit.WHOLE
        else:
            yield from ((spelling, Fit.WHOLE) for spelling in each.or_read)
