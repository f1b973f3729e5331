"""The facets. Parser, filters, chips, completion and sidebar loop over this list, and know no other."""

from photobrowser.search.facets import (
    album,
    any_year,
    camera,
    captioned,
    date,
    favourite,
    folder,
    hidden,
    kind,
    on_this_day,
    paperwork,
    person,
    place,
    rating,
    text,
    topic,
    trip,
)
from photobrowser.search.facets.facet import Facet

# In the order of the sidebar's lists.
FACETS: list[Facet] = [
    album.FACET,
    person.FACET,
    topic.FACET,
    folder.FACET,
    place.FACET,
    trip.FACET,
    on_this_day.FACET,
    date.FACET,
    any_year.FACET,
    captioned.FACET,
    camera.FACET,
    text.FACET,
    rating.FACET,
    favourite.FACET,
    kind.FACET,
    paperwork.FACET,
    hidden.FACET,
]
