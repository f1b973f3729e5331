"""Completing `key:prefix` at the end of a query from the values that the library has."""

import re
from dataclasses import dataclass

from photobrowser.language.words import fold
from photobrowser.search.facets import FACETS
from photobrowser.search.facets.facet import QUOTES, START
from photobrowser.search.snapshot import Snapshot

MAX_COMPLETIONS = 10
_UNFINISHED = re.compile(
    rf"{START}-?(?P<key>\w+):(?P<value>[{QUOTES}](?P<quoted>[^{QUOTES}]*)|(?P<bare>[^\s{QUOTES}]*))\Z"
)


@dataclass(frozen=True)
class Completion:
    text: str  # the whole query, completed
    label: str  # the value
    count: int  # of the photos that have it


def complete(snapshot: Snapshot, text: str, limit: int = MAX_COMPLETIONS) -> list[Completion]:
    """Values that begin with the prefix, then those with a word that does; the commonest first."""
    match = _UNFINISHED.search(text)
    if match is None:
        return []
    prefix = fold(match["quoted"] or match["bare"] or "")
    at_a_word = re.compile(rf"(?<![^\W_]){re.escape(prefix)}")
    values = [
        value
        for facet in FACETS
        if facet.key == match["key"].lower()
        for value in facet.values(snapshot)
        if at_a_word.search(fold(value.text)) or fold(value.id).startswith(prefix)
    ]
    values.sort(key=lambda value: (not fold(value.text).startswith(prefix), -value.count))
    before = text[: match.start("value")]
    return [Completion(before + _typed(value.text), value.text, value.count) for value in values[:limit]]


def _typed(value: str) -> str:
    """As the parser will read it. Quotes cannot be escaped, so a value with some gives its longest part."""
    part = max(re.split(f"[{QUOTES}]", value), key=len).strip()
    return f'"{part}"' if re.search(r"\s", part) else part
