"""Filters to offer for narrowing a search: what some of its matches have, and the others lack."""

import math
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Control
from photobrowser.language.lemmas import ENGLISH, lemma, lemmas
from photobrowser.language.noise_lists import is_chatter
from photobrowser.language.words import is_unspaced
from photobrowser.learning.arrays import Integers
from photobrowser.search import folder_tree, word_filters
from photobrowser.search.facets import date, folder, person, place
from photobrowser.search.facets.facet import Filter, as_typed
from photobrowser.search.places import addresses
from photobrowser.search.query import Query, parse
from photobrowser.search.ranking import shown_words
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known
from photobrowser.search.where.known import Level, Place

# These were all chosen, not fitted.
MAX_REFINEMENTS = 5
MIN_MATCHES = 8  # fewer are seen at a glance
MIN_KEPT = 2
MIN_KEPT_SHARE = 0.03  # of the matches
MAX_KEPT_SHARE = 0.8
MAX_OVERLAP = 0.5  # of two refinements' photos: those in both, of those in either
SAMPLE = 200  # matches, spread over all of them, from which the candidates are taken
MAX_FAILURES = 3  # candidates of one kind that prove useless, each at the cost of a look at the whole library

Candidates = dict[str, set[int]]  # each filter as it is typed, with the rows of the sample that pass it


def of(snapshot: Snapshot, query: Query, matches: Integers, control: Control) -> list[str]:
    """Filters as they are typed. Each leaves some but not all of the matches, whose rows are ascending."""
    if len(matches) < MIN_MATCHES:
        return []
    sample = matches[:: math.ceil(len(matches) / SAMPLE)]
    chosen: Candidates = {}

    def choose(candidates: Candidates, limit: int) -> list[str]:
        """Those that come nearest to halving the matches."""
        found: list[str] = []
        failures = 0
        for typed, rows in sorted(candidates.items(), key=lambda each: abs(len(each[1]) - len(sample) / 2)):
            if len(found) == limit or failures == MAX_FAILURES:
                break
            if not _narrows(len(rows), len(sample)) or any(_overlap(rows, each) for each in chosen.values()):
                continue
            control.check()
            added = _added(query, typed)
            if added and _narrows(np.count_nonzero(added.passes(snapshot)[matches]), len(matches)):
                chosen[typed] = rows
                found.append(typed)
            else:
                failures += 1
        return found

    by_facets = [
        typed for kind in (_people, _places, _folders, _years) for typed in choose(kind(snapshot, sample), 1)
    ]
    control.check()
    return choose(_words(snapshot, sample, query), MAX_REFINEMENTS - len(by_facets)) + by_facets


def label(typed: str) -> str:
    """Of a refinement's chip."""
    (only,) = parse(typed).filters
    return f"+ {only.value if only.facet in (word_filters.WITH, person.FACET, place.FACET) else only.label}"


def _narrows(kept: int | np.integer, before: int) -> bool:
    return bool(_least_kept(before) <= kept <= MAX_KEPT_SHARE * before)


def _least_kept(before: int) -> float:
    return max(MIN_KEPT, MIN_KEPT_SHARE * before)


def _overlap(one: set[int], other: set[int]) -> bool:
    return len(one & other) > MAX_OVERLAP * len(one | other)


def _added(query: Query, typed: str) -> Filter | None:
    """None where it would do more than narrow: a second folder widens, and an open quote swallows it."""
    try:
        longer = parse(f"{query.text.strip()} {typed}")
    except PhotobrowserError:  # above a limit
        return None
    if longer.sentence != query.sentence or longer.filters != (*query.filters, *parse(typed).filters):
        return None
    added = longer.filters[-1] if len(longer.filters) > len(query.filters) else None
    if added and added.facet.is_alternative(added.value):
        alike = [each for each in query.filters if each.facet is added.facet and not each.is_negated]
        if any(each.facet.is_alternative(each.value) for each in alike):
            return None
    return added


def _words(snapshot: Snapshot, sample: Integers, query: Query) -> Candidates:
    """Those that the photos show, and those that are written about them."""
    from photobrowser.search.written import caption_words  # late, as its patterns are slow to compile

    found = [
        (lemma(word, ENGLISH), word, sample[flags].tolist())
        for word, flags in shown_words.shown(snapshot, sample).items()
        if not is_chatter(word, ENGLISH)
    ]
    written = sample[snapshot.is_written[sample]].tolist()
    found += [(key, word, [row]) for key, word, row in caption_words.of(snapshot, written)]
    asked = {each for language in (ENGLISH, *snapshot.languages) for each in lemmas(query.text, language)}
    spellings: dict[str, str] = {}
    return _grouped(
        "+",
        (
            (spellings.setdefault(key, word), rows)
            for key, word, rows in found
            if asked.isdisjoint(key.split()) and not (is_unspaced(key) and key in query.text)
        ),
    )


def _people(snapshot: Snapshot, sample: Integers) -> Candidates:
    is_sampled = snapshot.catalogue.with_rows([sample])
    tagged = person.rows_by_name(snapshot).items()
    return _grouped(
        f"{person.FACET.key}:", ((name, rows[is_sampled[rows]].tolist()) for name, rows in tagged)
    )


def _places(snapshot: Snapshot, sample: Integers) -> Candidates:
    """Countries and cities. Telling one from its namesakes is slow, so the smallest are left out first."""
    known_places = known.of(snapshot)
    every = addresses(snapshot)
    by_place: dict[Place, list[int]] = defaultdict(list)
    for id, rows in _by_value(every.ids[sample], sample):
        if address := every.by_id.get(id):
            path = known_places.completed(known.path_of(address))
            for level in (Level.COUNTRY, Level.CITY):
                if each := known_places.by_path.get(path[:level]):
                    by_place[each] += rows
    large = [(each, rows) for each, rows in by_place.items() if len(rows) >= _least_kept(len(sample))]
    return _grouped(
        f"{place.FACET.key}:", ((place.value_of(snapshot, each).text, rows) for each, rows in large)
    )


def _folders(snapshot: Snapshot, sample: Integers) -> Candidates:
    """By their own name, which is short enough for a chip. One that is a mere number says too little."""
    catalogue = snapshot.catalogue
    tree = folder_tree.of(snapshot)
    names = (
        (name, rows)
        for _, rows in _by_value(catalogue.columns.folder[catalogue.covers[sample]], sample)
        for name in tree.named(catalogue.paths[rows[0]].rpartition("/")[0]).split("/")
    )
    return _grouped(f"{folder.FACET.key}:", (each for each in names if any(map(str.isalpha, each[0]))))


def _years(snapshot: Snapshot, sample: Integers) -> Candidates:
    years = _by_value(snapshot.catalogue.day_numbers[sample] // 10_000, sample)
    return _grouped(f"{date.FACET.key}:", ((f"{year:04}", rows) for year, rows in years if year))


def _by_value(values: Integers, rows: Integers) -> Iterable[tuple[int, list[int]]]:
    found = defaultdict(list)
    for value, row in zip(values.tolist(), rows.tolist(), strict=True):
        found[value].append(row)
    return found.items()


def _grouped(prefix: str, values: Iterable[tuple[str, list[int]]]) -> Candidates:
    candidates: Candidates = defaultdict(set)
    for value, rows in values:
        candidates[prefix + as_typed(value)].update(rows)
    return candidates
