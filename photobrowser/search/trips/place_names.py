"""Whether a folder's title is the name of a place, which makes even one day's photos an outing."""

import re
from contextlib import suppress
from functools import cache, lru_cache

from photobrowser.errors import PhotobrowserError
from photobrowser.places import table

MIN_POPULATION = 20_000  # chosen: almost any word is the name of some village
MIN_LETTERS = 4  # shorter names are codes


@lru_cache(maxsize=20_000)
def names_a_place(title: str) -> bool:
    """As a whole, or as in "Day in Rome" and "Rome with Anna"."""
    parts = re.split(r"[,&+]| - |\b(?:in|to|at|and)\b|\bwith .*", title)
    with suppress(PhotobrowserError):  # indexing reports a table that cannot be read
        return any(_is_place(part) for part in parts if len(part.strip()) >= MIN_LETTERS)
    return False


def _is_place(name: str) -> bool:
    places = shipped_table()
    if places.country_names.find(name) or places.region_names.find(name):
        return True
    return any(places.populations[town] >= MIN_POPULATION for town in places.town_names.find(name))


@cache
def shipped_table() -> table.PlaceTable:
    return table.load()
