"""Where a photo was taken, in words."""

from dataclasses import dataclass
from typing import NamedTuple

from photobrowser.language.words import fold

# The islands that hold regions, and so are named after them. Every other one is part of its region.
WIDE_ISLANDS = frozenset(
    {"Borneo", "Gozo", "Grand Cayman", "Java", "Kyushu", "Mahé", "North Island", "Pemba", "Praslin"}
    | {"Shikoku", "South Island", "Sulawesi", "Sumatra", "Viti Levu", "Zanzibar"}
)


class WrittenPlace(NamedTuple):
    """As the user wrote it, or a program on their behalf. What is not written is empty."""

    location: str = ""
    city: str = ""
    region: str = ""
    country: str = ""  # a name, or an ISO code of two or three letters


@dataclass(frozen=True)
class Name:
    text: str = ""  # as it is shown; empty where this part of an address is unknown
    others: tuple[str, ...] = ()  # that find it too, such as "Deutschland" and "DE"


@dataclass(frozen=True)
class Address:
    """From the narrowest part to the widest. Any of them may be unknown, and at sea all are."""

    location: Name = Name()  # a landmark or a street, which only a user writes
    district: Name = Name()  # of the city
    city: Name = Name()
    region: Name = Name()
    country: Name = Name()
    is_near: bool = False  # the city is only the nearest one
    island: Name = Name()  # or a group of them; it may hold regions, or be part of a city

    @property
    def city_label(self) -> str:
        return f"near {self.city.text}" if self.is_near else self.city.text

    @property
    def label(self) -> str:
        """Such as "Altona, Hamburg, Germany" or "Portree, Skye, Scotland, United Kingdom"."""
        names = set(map(fold, (self.island.text, *self.island.others)))
        is_named = any(fold(part.text) in names for part in (self.location, self.city, self.region))
        island = "" if is_named else self.island.text
        region = "" if self.region.text == self.city.text else self.region.text
        around = (region, island) if island in WIDE_ISLANDS else (island, region)
        parts = self.location.text, self.district.text, self.city_label, *around, self.country.text
        return ", ".join(dict.fromkeys(filter(None, parts)))
