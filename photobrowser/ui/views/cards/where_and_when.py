"""The cards of a library's places, and of its trips."""

from collections.abc import Sequence

from photobrowser.learning.arrays import Doubles
from photobrowser.search import trips
from photobrowser.search.facets import place
from photobrowser.search.facets.facet import Choice
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import Trip, covers
from photobrowser.ui.views import counts, titles
from photobrowser.ui.views.cards.card import Card, CardGroup
from photobrowser.ui.views.view import View


def of_places(snapshot: Snapshot) -> Sequence[CardGroup]:
    """Those with most photos first."""
    return snapshot.until_edited("cards of places", lambda: _of_places(snapshot))


def of_trips(snapshot: Snapshot) -> Sequence[CardGroup]:
    """The newest first."""
    cards = tuple(_trip_card(snapshot, trip) for trip in trips.of_library(snapshot))
    return [CardGroup("", cards)] if cards else []


def _of_places(snapshot: Snapshot) -> list[CardGroup]:
    countries = place.countries(snapshot)
    if not countries:
        return []
    merits = trips.cover_merits(snapshot)
    country_cards = tuple(
        _place_card(snapshot, each, ", ".join(city.name for city in each.cities[: titles.MAX_TOWNS]), merits)
        for each in countries
    )
    city_cards = [
        _place_card(snapshot, city, "" if country.name == place.UNKNOWN_COUNTRY else country.name, merits)
        for country in countries
        for city in country.cities
    ]
    city_cards.sort(key=lambda card: -card.count)
    groups = [
        CardGroup("Countries", country_cards),
        CardGroup("Cities and towns", tuple(city_cards), is_small=True),
    ]
    return [group for group in groups if group.cards]


def _place_card(snapshot: Snapshot, listed: place.ListedPlace, note: str, merits: Doubles) -> Card:
    view = View(chosen=Choice(place.FACET, listed.id))
    shown = covers.choose(listed.rows, merits)
    contents = counts.of_rows(snapshot, listed.rows)
    return Card(view, listed.name, note, len(listed.rows), contents, tuple(shown.tolist()))


def _trip_card(snapshot: Snapshot, trip: Trip) -> Card:
    note = titles.about_trip(snapshot, trip)
    contents = counts.of_rows(snapshot, trip.rows)
    return Card(View.of_trip(trip), trip.label, note, len(trip.rows), contents, tuple(trip.covers.tolist()))
