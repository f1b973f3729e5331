"""The name that a new album is offered, so that nobody has to type one."""

import itertools
from collections.abc import Collection

from photobrowser.annotations import albums
from photobrowser.photos.text import tidy
from photobrowser.phrases import capitalised
from photobrowser.search.facets import person, place, topic, trip
from photobrowser.ui.views import titles
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.text import shortened

UNTITLED = "Untitled album"
MAX_CHARACTERS = 60
_SUBJECTS = (person.FACET, place.FACET, topic.FACET, trip.FACET)


def suggested_name(result: ViewResult, paths: Collection[str]) -> str:
    """One that no album has."""
    name = shortened(tidy(_subject(result, paths)), MAX_CHARACTERS) or UNTITLED
    taken = {each.id: each.name for each in result.library.marks.albums}
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(each for each in names if albums.named(each, taken) is None)


def _subject(result: ViewResult, paths: Collection[str]) -> str:
    """What the photos were found by, or else when they were taken."""
    if not paths:
        return ""
    if result.search and (sentence := result.search.query.sentence.strip()):
        return capitalised(sentence)
    if result.view.chosen and result.view.chosen.facet in _SUBJECTS:
        return result.title.text
    catalogue = result.snapshot.catalogue
    return titles.days_of(catalogue, [catalogue.rows[path] for path in paths if path in catalogue.rows])
