"""Reading `dog videos` and `a video of a dog` as `is:video` with the other words."""

import re
from dataclasses import replace

from photobrowser.language.lemmas import ENGLISH, is_stop_word
from photobrowser.language.words import words
from photobrowser.search.facets import kind
from photobrowser.search.facets.facet import Filter
from photobrowser.search.query import Query, sentence_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.videos import videos_of

# The word is what is asked for only where no noun follows it, as one does in `video game`.
_VIDEO = re.compile(
    r"(?<![^\s\0])(?P<determiners>(?:(?:a|the|my|our|all) )*)videos?(?: clips?)?"
    r"(?: (?:of|showing)\b|(?=[\s\0]+(?:with|from|in|at|on)\b|[\s\0]*\Z))",
    re.IGNORECASE,
)


def with_video_filter(snapshot: Snapshot, query: Query) -> Query:
    """Only in a library with videos. A photo on which the whole query is written passes too."""
    match = _VIDEO.search(query.words_in_place)
    if match is None or not videos_of(snapshot).is_video.any():
        return query
    start, end = match.span()
    before = words(query.words_in_place[:start].replace("\0", " "))
    # As in `man watching a video` and `children looking at videos`
    is_part_of_a_scene = bool(before) and (bool(match["determiners"]) or is_stop_word(before[-1], ENGLISH))
    is_quoted = any(each.span[0] <= start < each.span[1] for each in query.with_repeats)
    if is_part_of_a_scene or is_quoted or any(each.facet is kind.FACET for each in query.filters):
        return query
    added = Filter(kind.FACET, kind.VIDEO, match.span(), or_written=query.text)
    left = query.words_in_place[:start].ljust(end, "\0") + query.words_in_place[end:]
    filters = sorted([*query.filters, added], key=lambda each: each.span)
    return replace(
        query, sentence=sentence_of(left, has_filters=True), filters=tuple(filters), words_in_place=left
    )
