"""A facet is one thing by which photos can be filtered. A filter is a facet with a value."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from photobrowser.language.words import tokens, words
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.in_pictures import lookup
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import occurrences

# Parts of patterns. The parser blanks out with \0 whatever an earlier rule has taken.
QUOTES = '"“”„«»'
OPENING_QUOTE = '["“„«]'
QUOTED = rf'{OPENING_QUOTE}(?P<quoted>[^{QUOTES}]+)["”“»]'
VALUE = rf"(?:{QUOTED}|(?P<bare>[^\s\0]+))"
START = r"(?<![^\s\0(,])"
END = r"(?=[.,;)!?]?(?:[\s\0]|$))"


@dataclass(frozen=True)
class Value:
    """One of the values that a facet has in a library."""

    id: str  # what a `Choice` holds
    text: str  # what people read, and can type after the facet's key
    count: int  # of photos
    parent: str = ""  # the id of the value that it is listed under


@dataclass(frozen=True)
class Rule:
    """A pattern to look for in a query, whatever its case, and the filters that a match stands for."""

    pattern: str
    read: Callable[[re.Match[str]], Iterator["Filter"]]


@dataclass(frozen=True, eq=False, repr=False)
class Facet:
    """`key:value` and `-key:value` in a query. Facets may share a key if each reads only its own values."""

    key: str
    rows: Callable[[Snapshot, str], Flags]  # those that have a value
    values: Callable[[Snapshot], Sequence[Value]]
    label: Callable[[str], str]  # of a value's chip
    negated_label: Callable[[str], str] | None = None  # without this, "not" and the label
    heading: str = ""  # of its list in the sidebar; without one it has no list there
    noun: str = ""  # what one value is; with it, the values are offered as completions without the key
    # From what was typed to a value. With None, what was typed stays words to be searched for.
    read: Callable[[str], str | None] = lambda typed: typed or None
    # A photo needs only one of a facet's alternatives, and must pass each of its other filters.
    is_alternative: Callable[[str], bool] = lambda value: True
    # The rows of exactly one of `values`, by its id, in the facet's own order. Without this, by `rows`.
    chosen_rows: Callable[[Snapshot, str], Integers] | None = None
    chosen_label: Callable[[Snapshot, str], str] | None = None  # without this, `label` of the id
    # What to offer for what was typed, the best first. Without this, those of `values` with such a word.
    completions: Callable[[Snapshot, str], Sequence[Value]] | None = None
    is_at_hand: Callable[[Snapshot], bool] = lambda snapshot: True  # else it is completed only after its key
    lowers: bool = False  # photos that show what its value names are ranked lower
    keyed_rules: Sequence[Rule] = ()  # other spellings with a colon, read before quotes and minus signs
    worded_rules: Sequence[Rule] = ()  # plain words such as "in July 2021", read after those
    # A pattern for its filters while they are being typed and ask for nothing yet, beside the bare key.
    unfinished: str = ""

    def __repr__(self) -> str:
        return f"Facet({self.key!r})"


@dataclass(frozen=True)
class Filter:
    """A filter in the text of a query. Two that ask for the same are equal, wherever they stand."""

    facet: Facet
    value: str
    span: tuple[int, int] = field(compare=False)  # its start and end in the text
    is_negated: bool = False
    or_written: str = field(default="", compare=False)  # a photo with this very phrase passes too
    or_read: tuple[str, ...] = field(default=(), compare=False)  # and one with any of these in its picture

    @property
    def label(self) -> str:
        if not self.is_negated:
            return self.facet.label(self.value)
        if self.facet.negated_label:
            return self.facet.negated_label(self.value)
        return f"not {self.facet.label(self.value)}"

    def passes(self, snapshot: Snapshot) -> Flags:
        rows = self.facet.rows(snapshot, self.value)
        if self.or_written:
            rows = rows | occurrences.of_text(snapshot, self.or_written).written
        for each in self.or_read:
            rows = rows | lookup.has_whole(snapshot, each)
        return ~rows if self.is_negated else rows


@dataclass(frozen=True)
class Choice:
    """A filter chosen outside the text, as in the sidebar: exactly one of a facet's values."""

    facet: Facet
    id: str

    def rows(self, snapshot: Snapshot) -> Integers:
        if self.facet.chosen_rows:
            return self.facet.chosen_rows(snapshot, self.id)
        return np.flatnonzero(self.facet.rows(snapshot, self.id))

    def label(self, snapshot: Snapshot) -> str:
        if self.facet.chosen_label:
            return self.facet.chosen_label(snapshot, self.id)
        return self.facet.label(self.id)


def as_typed(value: str) -> str:
    """As the parser will read it. Quotes cannot be escaped, so a value with some gives its longest part."""
    part = max(re.split(f"[{QUOTES}]", value), key=len).strip()
    return f'"{part}"' if re.search(r"\s", part) else part


def spaced(text: str) -> str:
    """Its folded words between spaces, so that one text is part of another only in whole words."""
    return f" {' '.join(tokens(words(text))) or text} "


def typed_value(match: re.Match[str]) -> str:
    """What `VALUE` matched, without its quotes."""
    return (match["quoted"] or match["bare"]).strip()


def beginnings(*words: str) -> str:
    """A pattern for any of these words while it is still being typed."""
    return f"(?:{'|'.join(sorted({word[:length] for word in words for length in range(len(word))}))})"


def one_of(words: Collection[str], typed: str) -> str | None:
    """The word that was typed, in any letter case and perhaps in the plural."""
    word = typed.lower().removesuffix("s")
    return word if word in words else None
