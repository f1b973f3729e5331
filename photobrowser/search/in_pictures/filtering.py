"""Words that were taken for a date or a place may also stand in a picture, as on a receipt or a road sign."""

import re
from dataclasses import replace

import numpy as np

from photobrowser.phrases import MONTH_NAMES
from photobrowser.search import word_filters
from photobrowser.search.facets import date
from photobrowser.search.facets.facet import Filter
from photobrowser.search.in_pictures import lookup
from photobrowser.search.query import Query
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where.interpreting import Interpretation

# Chosen, not fitted. Every screenshot of a chat says "Yesterday", and they would drown yesterday's photos.
MAX_BY_A_PERIOD = 12  # pictures that a year or the like lets through, where nothing else is asked for
_OF_WORDS = (word_filters.PHRASE, word_filters.WITH, word_filters.NOT, word_filters.WITHOUT)


def with_words_read(snapshot: Snapshot, meant: Interpretation) -> Interpretation:
    """A filter made of plain words also lets through the pictures in which those words stand."""
    query = meant.query
    if not query.filters or not lookup.has_text(snapshot):
        return meant
    filters = tuple(
        replace(each, or_read=(typed(query, each), *_printed_dates(query, each)))
        if _is_in_plain_words(query, each) and not _is_too_common(snapshot, query, each)
        else each
        for each in query.filters
    )
    return replace(meant, query=replace(query, filters=filters))


def left_out(snapshot: Snapshot, query: Query) -> Filter | None:
    """The filter whose words stand in too many pictures to let them through."""
    if not query.filters or not lookup.has_text(snapshot):
        return None
    plain = (each for each in query.filters if _is_in_plain_words(query, each))
    return next((each for each in plain if _is_too_common(snapshot, query, each)), None)


def typed(query: Query, filter: Filter) -> str:
    return query.text[slice(*filter.span)].strip()


def _is_in_plain_words(query: Query, filter: Filter) -> bool:
    """A place's filter has no key."""
    is_date_or_place = filter.facet.key in (date.FACET.key, "") and filter.facet not in _OF_WORDS
    return is_date_or_place and not filter.is_negated and not re.search(r"^[-+]|:", typed(query, filter))


def _is_too_common(snapshot: Snapshot, query: Query, filter: Filter) -> bool:
    if query.sentence or _printed_dates(query, filter):
        return False
    return bool(np.count_nonzero(lookup.has_whole(snapshot, typed(query, filter))) > MAX_BY_A_PERIOD)


def _printed_dates(query: Query, filter: Filter) -> list[str]:
    """The ways to print a day or a month, where one was typed with its year, unlike "yesterday"."""
    parts = re.fullmatch(r"(\d{4})-(\d\d)(?:-(\d\d))?", filter.value)
    if filter.facet is not date.FACET or parts is None or parts[1] not in typed(query, filter):
        return []
    year, month, day = parts.groups()
    name = MONTH_NAMES[int(month) - 1]
    if day is None:
        return [
            f"{name} {year}",
            f"{name[:3]} {year}",
            f"{month}/{year}",
            f"{month}.{year}",
            f"{year}-{month}",
        ]
    # Between eight digits, any punctuation is as good as another.
    printed = [f"{day}/{month}/{year}", f"{month}/{day}/{year}", f"{year}-{month}-{day}"]
    printed += [f"{day}/{month}/{year[2:]}", f"{day}.{month}.{year[2:]}"]
    for each in (name, name[:3]):
        printed += [f"{int(day)} {each} {year}", f"{each} {int(day)} {year}"]
    return printed
