"""A photo's address, from its position and from what its user wrote."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from photobrowser.language.words import fold
from photobrowser.learning.arrays import Doubles
from photobrowser.places import table as tables
from photobrowser.places.address import Address, Name, WrittenPlace
from photobrowser.places.locating import NO_TOWN, Spot, locate
from photobrowser.places.table import PlaceTable
from photobrowser.places.written import island_of, reconcile

METHOD = 3  # raise it when the same table would give other addresses
MIN_LETTERS = 3  # of another name; "IT" and "NO" would turn ordinary words into places


def version() -> list[int]:
    """Addresses that were made under another one are made again. It does not load the table."""
    return [METHOD, tables.FILE.stat().st_size if tables.FILE.exists() else 0]


class Gazetteer:
    def __init__(self) -> None:
        self._table = tables.load()
        self._known: dict[tuple[Spot, WrittenPlace | None], Address] = {}

    def addresses(self, positions: Doubles, written: Sequence[WrittenPlace | None]) -> list[Address]:
        """For each line of latitude and longitude, which is NaN for none, and each written place."""
        spots = [Spot()] * len(positions)
        rows = np.flatnonzero((np.abs(positions) <= (90, 180)).all(axis=1))
        for row, spot in zip(rows, locate(self._table, positions[rows]), strict=True):
            spots[row] = spot
        return [self._address(*each) for each in zip(spots, written, strict=True)]

    def _address(self, spot: Spot, written: WrittenPlace | None) -> Address:
        if (spot, written) not in self._known:
            if written is None:
                address = _named(self._table, spot)
            else:
                address = _with_written(self._table, spot, written)
            self._known[spot, written] = address
        return self._known[spot, written]


def _named(table: PlaceTable, spot: Spot) -> Address:
    address = Address(
        region=table.region_names[spot.region],
        country=table.country_names[spot.country],
        island=table.island_names[spot.island],
    )
    if spot.town == NO_TOWN:
        return address
    city = table.cities[spot.town]
    district = Name()
    if city != spot.town:
        district = _also(table.town_names[spot.town], table.town_names[table.boroughs[spot.town]].text)
    return replace(address, district=district, city=table.town_names[city], is_near=spot.is_near)


def _with_written(table: PlaceTable, spot: Spot, written: WrittenPlace) -> Address:
    """A name that the table knows is shown as the table has it, so that its photos stand together."""
    located = spot
    spot, unknown = reconcile(table, located, written)
    spot = spot._replace(island=island_of(table, spot, located))
    address = _named(table, spot)
    if spot.town != NO_TOWN and table.cities[spot.town] in table.town_names.find(written.city):
        address = replace(address, city=_also(address.city, written.city))
    if spot.region in table.region_names.find(written.region):
        address = replace(address, region=_also(address.region, written.region))
    if spot.country in table.country_names.find(written.country):
        address = replace(address, country=_also(address.country, written.country))
    return replace(
        address,
        location=Name(" ".join(written.location.split())),
        city=Name(unknown.city) if unknown.city else address.city,
        region=_in_place_of(address.region, unknown.region),
        country=_in_place_of(address.country, unknown.country),
    )


def _in_place_of(name: Name, written: str) -> Name:
    """Someone who wrote Highland still looks for Scotland."""
    if not written:
        return name
    return Name(written, (name.text, *name.others) if name.text else ())


def _also(name: Name, other: str) -> Name:
    other = " ".join(other.split())
    is_there = fold(other) in map(fold, (name.text, *name.others))
    is_code = other.isascii() and len(other) < MIN_LETTERS
    return name if is_there or is_code else Name(name.text, (*name.others, other))
