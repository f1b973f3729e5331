"""Which photos a query's filters let through."""

import operator

import numpy as np

from photobrowser.language.words import fold, tokens, words
from photobrowser.learning.arrays import Flags
from photobrowser.search.catalogue import Catalogue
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
        case "folder" | "outside":
            return _in_folder(catalogue, value) == (filter.kind == "folder")
        case "captioned" | "uncaptioned":
            return catalogue.is_captioned == (filter.kind == "captioned")
        case "date":  # scans carry the date of the scan, and the true one in their caption
            first, last = value.split("/")[0], value.split("/")[-1]
            spellings = {first, spoken(first), last, spoken(last)}
            spellings |= {str(year) for year in range(int(first[:4]) + 1, int(last[:4]))}
            written = np.any([_mentions(snapshot, each) for each in spellings], axis=0)
            return written | (_taken(catalogue, "since", first) & _taken(catalogue, "until", last))
    return _taken(catalogue, filter.kind, value)


def _taken(catalogue: Catalogue, limit: str, period: str) -> Flags:
    compare = {"before": operator.lt, "until": operator.le, "since": operator.ge, "after": operator.gt}[limit]
    within: Flags = compare(catalogue.days.astype(f"S{len(period)}"), period.encode())
    return catalogue.is_dated & within


def _in_folder(catalogue: Catalogue, name: str) -> Flags:
    found = np.zeros(len(catalogue), bool)
    for wanted in (f"/{fold(name)}/", fold(name)):  # part of a name will do where no whole one fits
        for folder, rows in catalogue.folders.items():
            found[rows] |= wanted in f"/{fold(folder)}/"
        if found.any():
            break
    return found


def _mentions(snapshot: Snapshot, phrase: str, lemmas: tuple[str, ...] = ()) -> Flags:
    ((written, named),) = snapshot.find([(tokens(words(phrase)), lemmas)])
    return written | named
