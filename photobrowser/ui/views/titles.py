"""What stands above the photos of one folder, day, place, trip, album or person."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.phrases import WEEKDAY_NAMES, capitalised, counted, dotted
from photobrowser.search import places, trips
from photobrowser.search.catalogue import Catalogue, iso_day
from photobrowser.search.facets import album, date, favourite, hidden, on_this_day, paperwork, place, trip
from photobrowser.search.facets.facet import Choice
from photobrowser.search.overview import Overview
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import Trip
from photobrowser.search.trips.labels import span_of_days

MAX_TOWNS = 5  # that are named for a trip


@dataclass(frozen=True)
class Title:
    text: str
    second_line: str = ""


def of(overview: Overview, chosen: Choice | None) -> Title:
    snapshot = overview.snapshot
    if chosen is None:
        return Title("All photos")
    if chosen.facet is trip.FACET:
        found = trips.with_id(snapshot, chosen.id)
        return Title(found.label, about_trip(snapshot, found)) if found else Title("Trips")
    if chosen.facet is album.FACET:
        opened = overview.marks.album(int(chosen.id))
        return Title(opened.name, days_of(snapshot.catalogue, opened.rows)) if opened else Title("Albums")
    if chosen == favourite.CHOICE:
        return Title("Favourites")
    if chosen == paperwork.CHOICE:
        counts = {"screenshot": overview.screenshot_count, "document": overview.document_count}
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        return Title("Screenshots and documents", " · ".join(parts) if len(parts) > 1 else "")
    if chosen == hidden.CHOICE:
        return Title(
            "Hidden", "These are left out of every other view and search. Their files are untouched."
        )
    if chosen.facet is on_this_day.FACET:
        return Title("On this day", f"{date.spoken(chosen.id).rpartition(' ')[0]} in earlier years")
    if chosen.facet is date.FACET:
        return Title(with_weekday(chosen.id) if chosen.id.count("-") == 2 else date.spoken(chosen.id))
    if chosen.facet is place.FACET:
        name, *wider = place.names_of(snapshot, chosen.id)
        return Title(name, ", ".join(wider))
    if chosen.facet.heading:
        listed = overview.lists[chosen.facet]
        return Title(next((value.text for value in listed if value.id == chosen.id), chosen.facet.heading))
    label = chosen.label(snapshot)
    return Title(capitalised(label))


def with_weekday(day: str, *, is_short: bool = False) -> str:
    weekday = WEEKDAY_NAMES[datetime.date.fromisoformat(day).weekday()]
    return f"{weekday[:3] if is_short else weekday} {date.spoken(day)}"


def days_of(catalogue: Catalogue, rows: Integers | Sequence[int]) -> str:
    """When the photos were taken: the days, or only the years if they differ. Empty if none has a date."""
    every = np.asarray(rows, int)
    dated = every[catalogue.is_dated[every]]
    if not len(dated):
        return ""
    ends = dated.max(), dated.min()  # the catalogue has the newest first
    first, last = (datetime.date.fromisoformat(iso_day(catalogue.day_numbers[row])) for row in ends)
    return span_of_days(first, last) if first.year == last.year else f"{first.year}–{last.year}"


def about_trip(snapshot: Snapshot, found: Trip) -> str:
    """Its dates, and the towns with most of its photos unless its name says those."""
    days = span_of_days(*map(datetime.date.fromisoformat, (found.first, found.last)))
    towns = [town for town in _towns(snapshot, found.rows) if town not in found.label]
    return dotted("" if days in found.label else days, ", ".join(towns))


def _towns(snapshot: Snapshot, rows: Integers) -> list[str]:
    addresses = places.addresses(snapshot)
    ids, counts = np.unique(addresses.ids[rows], return_counts=True)
    towns = (addresses.by_id[id].city.text for id in ids[np.argsort(-counts, kind="stable")].tolist() if id)
    return list(dict.fromkeys(filter(None, towns)))[:MAX_TOWNS]
