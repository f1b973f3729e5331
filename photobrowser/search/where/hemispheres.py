"""Which photos were taken south of the equator, where summer is at Christmas."""

import numpy as np

from photobrowser.learning.arrays import Flags
from photobrowser.search.places import addresses, positions
from photobrowser.search.snapshot import Snapshot

# The countries that lie wholly south of it. Brazil, Indonesia and Kenya do not.
_LISTED = """
    Angola, Antarctica, Argentina, Australia, Bolivia, Botswana, Burundi, Chile, Comoros, Cook Islands,
    Eswatini, Falkland Islands, Fiji, French Polynesia, Lesotho, Madagascar, Malawi, Mauritius,
    Mozambique, Namibia, New Caledonia, New Zealand, Papua New Guinea, Paraguay, Peru, Réunion, Rwanda,
    Samoa, Seychelles, Solomon Islands, South Africa, Tanzania, Timor-Leste, Tonga, Tuvalu, Uruguay,
    Vanuatu, Zambia, Zimbabwe
"""
_SOUTHERN_COUNTRIES = frozenset(name.strip() for name in _LISTED.split(","))


def is_southern(snapshot: Snapshot) -> Flags:
    """By the position, or else by the country that is written. With neither, a photo counts as northern."""

    def find() -> Flags:
        latitudes = positions(snapshot)[:, 0]
        of_rows = addresses(snapshot)
        southern = [id for id, each in of_rows.by_id.items() if each.country.text in _SOUTHERN_COUNTRIES]
        return np.where(np.isnan(latitudes), np.isin(of_rows.ids, southern), latitudes < 0)

    return snapshot.remembered("southern", find)
