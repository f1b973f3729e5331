"""A photo's day, place and trip, each with the view that shows the others of it."""

import re
from dataclasses import dataclass

import numpy as np

from photobrowser.library import OpenLibrary
from photobrowser.photos.metadata.description import Position
from photobrowser.places.address import Address
from photobrowser.search import places
from photobrowser.search.catalogue import iso_day
from photobrowser.search.facets import date as date_facet
from photobrowser.search.facets import place as place_facet
from photobrowser.search.facets import trip as trip_facet
from photobrowser.search.facets.facet import Choice, as_typed
from photobrowser.search.snapshot import Snapshot
from photobrowser.ui.views import titles
from photobrowser.ui.views.links import Link
from photobrowser.ui.views.view import View

LINE_CHARACTERS = 30  # what fits across the details panel
WEB_MAP_ZOOM = 16  # a few streets


@dataclass(frozen=True)
class Occasion:
    day: Link | None = None
    place: Link | None = None
    trip: Link | None = None
    position: Position | None = None
    note: str = ""  # says what is unknown


def of(library: OpenLibrary, path: str) -> Occasion:
    """That of the photo's stack, as the grid and the map have it."""
    photo = library.photo(path)
    with library.reading(of_hidden=photo is not None and photo.hidden) as snapshot:
        row = snapshot.catalogue.rows.get(path)
        if photo is None or row is None:
            return Occasion()
        day = _day(snapshot, row, photo.taken or "")
        address = places.addresses(snapshot).of(row) or Address()
        place = _place(address)
        trip = None if snapshot.is_of_hidden else trip_facet.value_of(snapshot, row)
        degrees = places.positions(snapshot)[row]
    position = None if np.isnan(degrees).any() else Position(*degrees.tolist())
    trip_link = Link(trip.text, View(chosen=Choice(trip_facet.FACET, trip.id))) if trip else None
    return Occasion(day, place, trip_link, position, _unknown(bool(day), bool(place or position)))


def spoken_position(position: Position) -> str:
    """To about ten metres."""
    latitude, longitude = position
    return f"{abs(latitude):.4f}° {'NS'[latitude < 0]}, {abs(longitude):.4f}° {'EW'[longitude < 0]}"


def web_map(position: Position) -> str:
    latitude, longitude = (f"{degrees:.6f}" for degrees in position)
    marker = f"mlat={latitude}&mlon={longitude}"
    return f"https://www.openstreetmap.org/?{marker}#map={WEB_MAP_ZOOM}/{latitude}/{longitude}"


def _day(snapshot: Snapshot, row: int, taken: str) -> Link | None:
    catalogue = snapshot.catalogue
    if not catalogue.is_dated[row]:
        return None
    day = iso_day(catalogue.day_numbers[row])
    time = taken[11:16] if taken.startswith(day) else ""
    text = ", ".join(filter(None, [titles.with_weekday(day, is_short=True), time]))
    return Link(text, View(chosen=Choice(date_facet.FACET, day)))


def _place(address: Address) -> Link | None:
    choice = (
        place_facet.choice_of(address, "city")
        or place_facet.choice_of(address, "region")
        or place_facet.choice_of(address, "country")
    )
    if not address.label:
        return None
    view = View(chosen=choice) if choice else View(text=f"place:{as_typed(address.label)}")
    return Link(_on_two_lines(address.label), view)


def _on_two_lines(label: str) -> str:
    """Where one would be cut off, broken at the comma that is nearest to the middle."""
    commas = [match.end() for match in re.finditer(", ", label)]
    if len(label) <= LINE_CHARACTERS or not commas:
        return label
    at = min(commas, key=lambda each: abs(2 * each - len(label)))
    return f"{label[:at].rstrip()}\n{label[at:]}"


def _unknown(has_day: bool, has_place: bool) -> str:
    missing = [name for name, is_known in (("date", has_day), ("place", has_place)) if not is_known]
    return f"No {' or '.join(missing)} is recorded." if missing else ""
