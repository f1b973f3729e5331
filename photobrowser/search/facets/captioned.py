"""`has:caption` and `no:caption`."""

import re
from collections.abc import Iterator

from photobrowser.search.facets.facet import (
    START,
    VALUE,
    Facet,
    Filter,
    Rule,
    Value,
    beginnings,
    one_of,
    typed_value,
)
from photobrowser.search.snapshot import Snapshot

CAPTION = "caption"


def _read(typed: str) -> str | None:
    return one_of([CAPTION], typed)


def _values(snapshot: Snapshot) -> list[Value]:
    count = int(snapshot.catalogue.is_captioned.sum())
    return [Value(CAPTION, CAPTION, count)] if count else []


def _has_or_no(match: re.Match[str]) -> Iterator[Filter]:
    if _read(typed_value(match)):
        says_no = match["key"].lower() == "no"
        yield Filter(FACET, CAPTION, match.span(), is_negated=says_no != bool(match["minus"]))


FACET: Facet = Facet(
    key="has",
    rows=lambda snapshot, _: snapshot.catalogue.is_captioned,
    values=_values,
    label=lambda _: "with a caption",
    negated_label=lambda _: "without a caption",
    read=_read,
    keyed_rules=[Rule(rf"{START}(?P<minus>-)?(?P<key>has|no): ?{VALUE}", _has_or_no)],
    unfinished=f"(?:has|no):{beginnings(CAPTION)}",
)
