"""Where a photo was taken, in words."""

from dataclasses import dataclass
from typing import NamedTuple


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

    @property
    def city_label(self) -> str:
        return f"near {self.city.text}" if self.is_near else self.city.text

    @property
    def label(self) -> str:
        """Such as "Altona, Hamburg, Germany"."""
        parts = (self.location.text, self.district.text, self.city_label, self.region.text, self.country.text)
        return ", ".join(dict.fromkeys(filter(None, parts)))
