"""On which side of a border a position lies.

The table's map is good to about 2 km, which cannot part twin towns. Time zones follow borders closely.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from photobrowser.learning.arrays import Doubles
from photobrowser.places.table import NONE, Numbers, PlaceTable


class Borders:
    def __init__(self, table: PlaceTable) -> None:
        self._table = table
        self._country_of_zone: dict[str, int] = {}

    def countries_at(self, positions: Doubles, areas: Numbers) -> Numbers:
        """`areas` has a row of those around each position. NONE away from borders, and where in doubt."""
        around = self._table.country_of_area[areas]
        highest = around.max(axis=1, keepdims=True)
        found = np.full(len(positions), NONE)
        for row in np.flatnonzero(((around != NONE) & (around != highest)).any(axis=1)):
            latitude, longitude = positions[row]
            found[row] = self._country(latitude, longitude, set(around[row].tolist()) - {NONE})
        return found

    def _country(self, latitude: float, longitude: float, candidates: set[int]) -> int:
        from tzfpy import get_tz  # 30 MB, which most libraries never need

        if not self._country_of_zone:
            numbers = {code: self._table.country_names.find(code) for code in set(_codes().values())}
            self._country_of_zone = {
                zone: numbers[code][0] for zone, code in _codes().items() if len(numbers[code]) == 1
            }
        country = self._country_of_zone.get(get_tz(longitude, latitude), NONE)
        # A zone can reach abroad: Bangkok's into Vietnam, and Belgrade's into Kosovo, which has none.
        is_telling = country in candidates and candidates <= set(self._country_of_zone.values())
        return country if is_telling else NONE


@cache
def _codes() -> dict[str, str]:
    """The ISO code of each zone's country."""
    lines = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}
