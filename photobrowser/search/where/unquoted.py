"""`place:New York` and `place: Hamburg`. Only the library's places tell where such a name ends."""

import re

from photobrowser.search import word_filters
from photobrowser.search.facets import place
from photobrowser.search.facets.facet import QUOTES, START
from photobrowser.search.query import MAX_CHARACTERS, MAX_FILTERS, Query, parse
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known, names
from photobrowser.search.where.mentions import MAX_UNITS

_WORD = rf"[^\s:{QUOTES}]+(?!\S)"
_KEYED = re.compile(
    rf"{START}-?{place.FACET.key}:(?=(?P<gap> *)(?P<run>{_WORD}(?: +(?![-+]){_WORD}){{,{MAX_UNITS - 1}}}))",
    re.IGNORECASE,
)


def with_quotes(snapshot: Snapshot, query: Query) -> Query:
    """The query as it would be with each such name in quotes."""
    text = query.text
    phrases = [each.span for each in query.with_repeats if each.facet is word_filters.PHRASE]
    for match in reversed(list(_KEYED.finditer(text))[:MAX_FILTERS]):
        if any(start <= match.start() < end for start, end in phrases):
            continue
        name = _name(snapshot, match["run"], is_last=match.end("run") == len(query.text))
        if name and (match["gap"] or " " in name):
            text = f'{text[: match.end()]}"{name}"{text[match.start("run") + len(name) :]}'
    return query if text == query.text or len(text) > MAX_CHARACTERS else parse(text)


def _name(snapshot: Snapshot, run: str, is_last: bool) -> str:
    """The longest beginning of the run that names a place. The query's last word may be unfinished."""
    ends = [word.end() for word in re.finditer(r"\S*[^\s,]", run)]
    for end in reversed(ends):
        if _is_a_name(snapshot, run[:end]):
            return run[:end]
    if is_last and names.key(run) and names.of(snapshot).with_name_beginning(names.key(run)):
        return run
    return run[: ends[0]] if ends and names.places_typed(snapshot, run[: ends[0]]) else ""


def _is_a_name(snapshot: Snapshot, typed: str) -> bool:
    """Such as "New York", "Paris, France" or "near Odda"."""
    index = names.of(snapshot)
    first, *wider = (index.named(names.key(part)) for part in names.without_near(typed).split(","))
    for each in wider:
        first = known.in_both(first, each)
    return bool(first or index.named(names.key(typed)))
