"""Positions for the photos that only have a written place, so that they too are at home or away."""

from contextlib import suppress

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Doubles, Integers
from photobrowser.places.address import Address, Name
from photobrowser.places.table import Names, PlaceTable
from photobrowser.search.places import Addresses
from photobrowser.search.trips import homes, place_names
from photobrowser.search.trips.absences import NEAR_KM
from photobrowser.search.trips.timeline import Timeline


def timeline(rows: Integers, minutes: Integers, positions: Doubles, addresses: Addresses) -> Timeline:
    """Of the `rows`. A city stands for itself, and for a region or a country stands its largest town.

    Such a town can only say that a photo is away. "Germany" may be home or a holiday to someone who lives
    there, and so may the next region.
    """
    ids = addresses.ids
    written = rows[np.isnan(positions[rows, 0]) & (ids[rows] > 0)]
    points = np.full((ids.max(initial=0) + 1, 2), np.nan)
    is_rough = np.zeros(len(points), bool)
    with suppress(PhotobrowserError):  # indexing reports a table that cannot be read
        for id in np.unique(ids[written]).tolist():
            table = place_names.shipped_table()
            towns, is_rough[id] = _towns(table, addresses.by_id[id])
            if len(towns):
                town = towns[table.populations[towns].argmax()]
                points[id] = table.latitudes[town], table.longitudes[town]
    if len(written):
        positions = positions.copy()
        positions[written] = points[ids[written]]
    found = Timeline.of(rows, minutes[rows], positions[rows])
    rough = written[is_rough[ids[written]]]
    if not len(rough):
        return found

    where = homes.whereabouts(found)
    at_home = [addresses.by_id[id] for id in np.unique(ids[found.rows[where.is_home]]).tolist() if id]
    countries = {each.country.text for each in at_home}
    if not countries:  # scans may be too few to show a home
        countries = {addresses.by_id[int(np.bincount(ids[rough]).argmax())].country.text}
    regions = {"", *(each.region.text for each in at_home)}
    abroad = [id for id, each in addresses.by_id.items() if each.country.text not in countries]
    in_other_regions = [id for id, each in addresses.by_id.items() if each.region.text not in regions]
    is_away = np.isin(ids[found.rows], in_other_regions) & (where.from_home > NEAR_KM)
    is_away |= np.isin(ids[found.rows], abroad)
    positions[np.intersect1d(rough, found.rows[~is_away])] = np.nan
    return Timeline.of(rows, minutes[rows], positions[rows])


def _towns(table: PlaceTable, address: Address) -> tuple[Integers, bool]:
    """Those that fit as much of the address as any does, and whether that leaves out its city."""
    countries = table.country_names.find(address.country.text)
    regions = [
        each
        for each in _numbers(table.region_names, address.region)
        if table.country_of_region[each] in countries
    ]
    namesakes = np.array(table.town_names.find(address.city.text), np.int64)
    if len(towns := namesakes[np.isin(table.regions[namesakes], regions)]):
        return towns, False
    in_area = np.isin(table.regions, regions) if regions else np.isin(table.countries, countries)
    return np.flatnonzero(in_area), True


def _numbers(names: Names, name: Name) -> list[int]:
    """Where the user wrote a name that the table lacks, the table's own is the first of the others."""
    return names.find(name.text) or [each for other in name.others[:1] for each in names.find(other)]
