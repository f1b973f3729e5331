"""Which photos a query's filters let through."""

import numpy as np

from photobrowser.language.words import fold, tokens, words
from photobrowser.learning.arrays import Flags
from photobrowser.search.query import Filter, Query, spoken
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.terms import term


def allowed(snapshot: Snapshot, query: Query) -> Flags:
    """A photo needs one of the dates and one of the folders given, and must pass every other filter."""
    passed = np.ones(len(snapshot), bool)
    for kind in {each.kind for each in query.filters} - {"without"}:
        results = [_passes(snapshot, each) for each in query.filters if each.kind == kind]
        passed &= np.any(results, axis=0) if kind in ("date", "folder") else np.all(results, axis=0)
    return passed


def _passes(snapshot: Snapshot, filter: Filter) -> Flags:
    catalogue, value = snapshot.catalogue, filter.value
    match filter.kind:
        case "phrase":
            return _mentions(snapshot, value)
        case "not":
            single = words(value)[0] if len(words(value)) == 1 else None
            return ~_mentions(snapshot, value, term(single, snapshot.languages).lemmas if single else ())
        case "folder":
            found = np.zeros(len(snapshot), bool)
            for folder, rows in catalogue.folders.items():
                found[rows] |= _is_in(folder, value)
            if not found.any():  # then part of a name will do
                for folder, rows in catalogue.folders.items():
                    found[rows] |= fold(value) in fold(folder)
            return found
        case "captioned" | "uncaptioned":
            return catalogue.is_captioned == (filter.kind == "captioned")
    days = catalogue.days.astype(f"S{len(value)}")
    if filter.kind == "date":  # scans carry the date of the scan, and the true one in their caption
        spellings = {value, spoken(value)}
        written = np.any([_mentions(snapshot, each) for each in spellings], axis=0)
        return written | (catalogue.is_dated & (days == value.encode()))
    return catalogue.is_dated & (days < value.encode() if filter.kind == "before" else days > value.encode())


def _mentions(snapshot: Snapshot, phrase: str, lemmas: tuple[str, ...] = ()) -> Flags:
    ((written, named),) = snapshot.find([(tokens(words(phrase)), lemmas)])
    return written | named


def _is_in(folder: str, wanted: str) -> bool:
    return f"/{fold(wanted)}/" in f"/{fold(folder)}/"
