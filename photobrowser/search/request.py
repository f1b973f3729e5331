"""One search, as the API and the window both ask for it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from photobrowser.jobs import Control
from photobrowser.learning.arrays import Integers
from photobrowser.search import filters, refinements, sentences, similar
from photobrowser.search.facets import album, hidden, times_of_year
from photobrowser.search.facets.facet import Choice
from photobrowser.search.in_pictures import lookup
from photobrowser.search.in_pictures.filtering import with_words_read
from photobrowser.search.in_pictures.scoring import for_words_read
from photobrowser.search.marks import Album
from photobrowser.search.places import addresses
from photobrowser.search.query import Query, finished, parse
from photobrowser.search.ranking import adjusting, pacing, runners_up
from photobrowser.search.references import Reference, References
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.sentences import Found
from photobrowser.search.sides import matching
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.video_words import with_video_filter
from photobrowser.search.where import by_time
from photobrowser.search.where.interpreting import Interpretation, interpret, with_whole_names
from photobrowser.search.where.known import Level
from photobrowser.search.where.scoring import for_places
from photobrowser.search.written import spelling
from photobrowser.system import heap


@dataclass(frozen=True)
class SearchRequest:
    text: str = ""
    like: str | None = None  # the reference: a photo of the library, or any picture file
    chosen: tuple[Choice, ...] = ()  # filters from outside the text, which must all hold

    @property
    def is_search(self) -> bool:
        """Otherwise it only browses the library, or what was chosen."""
        return bool(finished(self.text).strip()) or self.like is not None

    @property
    def is_for_hidden(self) -> bool:
        """Then it must be answered from the snapshot of the hidden photos."""
        typed = any(each.facet is hidden.FACET and not each.is_negated for each in self.query.filters)
        return typed or hidden.CHOICE in self.chosen

    @cached_property
    def query(self) -> Query:
        return parse(self.text)


@dataclass(frozen=True)
class SearchResult:
    """All the slow work is done. `found.scores.rank(blend)` orders it for any position of the slider."""

    request: SearchRequest
    snapshot: Snapshot
    scope: Integers  # the rows that were chosen, in the first choice's order; with none chosen, all
    found: Found
    reference: Reference | None
    inferred: list[str]  # the words that stand in for the reference's caption
    meant: Interpretation
    searched_for: str | None = None  # the whole query with its spelling corrected, where it was

    @property
    def is_ranked(self) -> bool:
        """By a sentence or a reference photo, not by filters alone."""
        return bool(self.reference or self.query.sentence)

    @property
    def query(self) -> Query:
        """As it was searched for: with its spelling corrected, and a filter for each place that narrows."""
        return self.meant.query

    def in_order(self, rows: Integers) -> Integers:
        """Where nothing ranks the matches and they are of one album, they stand in its order."""
        ordering = self.ordering_album
        if ordering is None:
            return rows
        return np.concatenate([ordering.ordered(rows), rows[~np.isin(rows, ordering.rows)]])

    @cached_property
    def ordering_album(self) -> Album | None:
        asked = [
            each.value for each in self.query.filters if each.facet is album.FACET and not each.is_negated
        ]
        found = [each for name in asked for each in album.called(self.snapshot, name)]
        return found[0] if len(found) == 1 and not self.is_ranked else None

    def place_taken(self, row: int) -> str:
        """The place or trip that was searched for, if this photo is of it: "in Norway" or "near Odda"."""
        address = addresses(self.snapshot).of(row)
        id = int(addresses(self.snapshot).ids[row])
        asked = [place for each in self.meant.mentions for place in each.places]
        found = [place for place in asked if id in place.address_ids]
        if address and found:
            place = max(found, key=lambda each: each.level)
            return f"{'near' if address.is_near and place.level == Level.CITY else 'in'} {place.name}"
        trips = [trip for each in self.meant.mentions for trip in each.trips if row in trip.rows]
        if trips:
            return f"on the trip {trips[0].label}"
        if address:
            return ""
        for place in sorted(asked, key=lambda each: -each.level):
            if by_time.probably_in(self.snapshot, [place])[row]:
                return f"probably {'near' if place.is_near else 'in'} {place.name}, by its time"
        return ""

    def time_taken(self, row: int) -> str:
        """The season or feast that was searched for, if this photo was taken then."""
        time = None if self.reference else adjusting.time_named(self.query.sentence)
        return time.name if time and times_of_year.taken_in(self.snapshot, time)[row] else ""

    def season_left_out(self) -> str | None:
        """The season that was searched for, unless all that were taken in it are matches."""
        if self.reference:
            return None
        return adjusting.season_left_out(self.snapshot, self.query.sentence, self.found.scores.allowed)

    def refinements(self, control: Control | None = None) -> list[str]:
        """Filters to type after the query. Each leaves some of the matches at the default blend."""
        if self.reference or not self.request.is_search:
            return []
        typed = parse(self.searched_for) if self.searched_for else self.request.query
        typed = with_whole_names(self.snapshot, typed)
        matches = np.flatnonzero(matching(self.found.scores, DEFAULT_BLEND))
        return refinements.of(self.snapshot, typed, matches, control or Control())


def answer(
    snapshot: Snapshot, request: SearchRequest, references: References, control: Control | None = None
) -> SearchResult:
    """Call it within `Snapshots.reading`, so that all of it sees one revision of the index."""
    control = control or Control()
    searched_for = spelling.corrected(snapshot, request.query) if request.query.sentence else None
    typed = with_video_filter(snapshot, parse(searched_for) if searched_for else request.query)
    meant = with_words_read(snapshot, interpret(snapshot, typed, has_reference=request.like is not None))
    query = meant.query
    reference = None if request.like is None else references.resolve(snapshot, request.like)
    scope = _scope(snapshot, request.chosen)
    allowed = filters.allowed(snapshot, query.filters)
    if request.chosen:
        allowed &= snapshot.catalogue.with_rows([scope])
    likeness = similar.like(snapshot, reference, allowed) if reference else None
    is_filtered = bool(query.filters or request.chosen)
    found = sentences.search(snapshot, query, likeness, allowed if is_filtered else None, control)
    control.check()
    if reference is None:
        found = adjusting.for_names(snapshot, adjusting.for_parts_of_words(found))
        found = adjusting.for_time_of_year(snapshot, query.sentence, found)
        found = for_places(snapshot, meant, found)
        found = for_words_read(snapshot, query, found)
        found = replace(found, scores=runners_up.chosen_by_both(found.scores))
    control.check()
    found = replace(found, scores=pacing.paced(found.scores))
    inferred = likeness.inferred if likeness else []
    return SearchResult(request, snapshot, scope, found, reference, inferred, meant, searched_for)


def warm_up(snapshot: Snapshot) -> None:
    """Load what the first search will need."""
    if len(snapshot):
        # It has enough words for all of a sentence's evidence to be weighed.
        sentences.search(snapshot, interpret(snapshot, parse("a sunny day with friends on the beach")).query)
        spelling.warm_up(snapshot)
        lookup.warm_up(snapshot)
        heap.give_back()


def _scope(snapshot: Snapshot, chosen: tuple[Choice, ...]) -> Integers:
    if not chosen:
        return np.arange(len(snapshot))
    rows = chosen[0].rows(snapshot)
    for each in chosen[1:]:
        rows = rows[np.isin(rows, each.rows(snapshot))]
    return rows
