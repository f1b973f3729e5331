"""The facets. Parser, filters, chips, completion and sidebar loop over this list, and know no other."""

from photobrowser.search.facets import (
    any_year,
    captioned,
    date,
    folder,
    on_this_day,
    person,
    place,
    topic,
    trip,
)
from photobrowser.search.facets.facet import Facet

# In the order of the sidebar's lists.
FACETS: list[Facet] = [
    person.FACET,
    topic.FACET,
    folder.FACET,
    place.FACET,
    trip.FACET,
    on_this_day.FACET,
    date.FACET,
    any_year.FACET,
    captioned.FACET,
]
