"""Words that were taken for a date or a place may also stand in a picture, as on a receipt or a road sign."""

import datetime
import re
from dataclasses import replace

import numpy as np

from photobrowser.phrases import MONTH_NAMES
from photobrowser.search import word_filters
from photobrowser.search.facets import date
from photobrowser.search.facets.facet import Filter
from photobrowser.search.in_pictures import library
from photobrowser.search.query import Query
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where.reading import Reading

# Chosen, not fitted. Every screenshot of a chat says "Yesterday", and they would drown yesterday's photos.
MAX_BY_A_PERIOD = 12  # pictures that a year or the like lets through, where nothing else is asked for
_OF_WORDS = (word_filters.PHRASE, word_filters.WITH, word_filters.NOT, word_filters.WITHOUT)


def with_words_read(snapshot: Snapshot, reading: Reading) -> Reading:
    """A filter made of plain words also lets through the pictures in which those words stand."""
    query = reading.query
    if not query.filters or not library.has_text(snapshot):
        return reading
    filters = tuple(
        replace(each, or_read=_spellings(query, each))
        if _is_worded(query, each) and not _floods(snapshot, query, each)
        else each
        for each in query.filters
    )
    return replace(reading, query=replace(query, filters=filters))


def left_out(snapshot: Snapshot, query: Query) -> Filter | None:
    """The filter whose words stand in too many pictures to let them through."""
    if not query.filters or not library.has_text(snapshot):
        return None
    return next(
        (each for each in query.filters if _is_worded(query, each) and _floods(snapshot, query, each)), None
    )


def typed(query: Query, filter: Filter) -> str:
    return query.text[slice(*filter.span)].strip()


def _is_worded(query: Query, filter: Filter) -> bool:
    """A place's filter has no key."""
    is_date_or_place = filter.facet.key in (date.FACET.key, "") and filter.facet not in _OF_WORDS
    return is_date_or_place and not filter.is_negated and not re.search(r"^[-+]|:", typed(query, filter))


def _floods(snapshot: Snapshot, query: Query, filter: Filter) -> bool:
    if query.sentence or _day(query, filter):
        return False
    return bool(np.count_nonzero(library.has_whole(snapshot, typed(query, filter))) > MAX_BY_A_PERIOD)


def _spellings(query: Query, filter: Filter) -> tuple[str, ...]:
    """A day is printed in many ways. Between eight digits, any punctuation is as good as another."""
    day = _day(query, filter)
    if day is None:
        return (typed(query, filter),)
    month = MONTH_NAMES[day.month - 1]
    in_digits = [f"{day:{form}}" for form in ("%d/%m/%Y", "%m/%d/%Y", "%Y-%m-%d", "%d/%m/%y", "%d.%m.%y")]
    in_words = [
        each
        for name in (month, month[:3])
        for each in (f"{day.day} {name} {day.year}", f"{name} {day.day} {day.year}")
    ]
    return tuple(dict.fromkeys([typed(query, filter), *in_digits, *in_words]))


def _day(query: Query, filter: Filter) -> datetime.date | None:
    """Where one was typed with its year, unlike "yesterday"."""
    is_a_day = filter.facet is date.FACET and re.fullmatch(r"\d{4}-\d\d-\d\d", filter.value)
    has_year = filter.value[:4] in typed(query, filter)
    return datetime.date.fromisoformat(filter.value) if is_a_day and has_year else None
