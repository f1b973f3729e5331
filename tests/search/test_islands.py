"""Islands among a library's places, where they stand beside the regions."""

import numpy as np

from photobrowser.places.address import Address, Name
from photobrowser.search.places import Addresses
from photobrowser.search.where.known import KnownPlaces, in_both

BRITAIN = Name("United Kingdom")
SCOTLAND = Name("Scotland")
SKYE = Name("Skye", ("Isle of Skye",))
ADDRESSES = [
    Address(city=Name("Portree"), island=SKYE, region=SCOTLAND, country=BRITAIN),
    Address(city=Name("Broadford"), island=SKYE, region=Name("Skye"), country=BRITAIN),  # as it was written
    Address(city=Name("Oban"), region=SCOTLAND, country=BRITAIN),
    Address(region=SCOTLAND, country=BRITAIN),
    Address(region=Name("Wales"), country=BRITAIN),
    Address(country=Name("Norway")),
]


def test_an_island_holds_its_towns_and_lies_in_its_regions():
    known = KnownPlaces(Addresses(np.arange(1, len(ADDRESSES) + 1), dict(enumerate(ADDRESSES, 1))))
    named = {each.name: each for each in known.by_path.values()}
    skye = named["Skye"]
    assert (skye.count, known.rows(skye).tolist()) == (2, [0, 1])
    assert np.flatnonzero(known.elsewhere([skye])).tolist() == [2, 4, 5]
    for other, expected in [
        ("Portree", ["Portree"]),
        ("Scotland", ["Skye"]),
        ("United Kingdom", ["Skye"]),
        ("Oban", []),
        ("Wales", []),
    ]:
        for pair in (([skye], [named[other]]), ([named[other]], [skye])):
            assert [each.name for each in in_both(*pair)] == expected
