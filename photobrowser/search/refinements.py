"""Filters to offer for narrowing a search: what some of its matches have, and the others lack."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.language import segmenting
from photobrowser.language.collocations import Phrases, spelled
from photobrowser.language.lemmas import ENGLISH, lemma, lemmas
from photobrowser.language.noise import Noise
from photobrowser.language.noise_lists import is_chatter
from photobrowser.language.subjects import words_of
from photobrowser.language.words import is_unspaced
from photobrowser.learning.arrays import Integers
from photobrowser.search import folder_tree, vocabulary, word_filters
from photobrowser.search.facets import date, folder, person, place
from photobrowser.search.facets.facet import Filter, as_typed
from photobrowser.search.places import addresses
from photobrowser.search.query import Query, parse
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known
from photobrowser.search.where.known import Level
from photobrowser.store import photos

# These were all chosen, not fitted.
MAX_REFINEMENTS = 5
MIN_MATCHES = 8  # fewer are seen at a glance
MIN_KEPT = 2
KEPT_SHARES = 0.03, 0.8  # of the matches: at least, and at most
MAX_OVERLAP = 0.5  # of two refinements' photos: those in both, of those in either
SAMPLE = 200  # matches, spread over all of them, from which the candidates are taken
MAX_FAILURES = 3  # candidates of one kind that prove useless, each at the cost of a look at the whole library
MIN_LETTERS = 3

Candidates = dict[str, set[int]]  # each filter as it is typed, with the rows of the sample that pass it


def of(snapshot: Snapshot, query: Query, matches: Integers) -> list[str]:
    """Filters as they are typed. Each, put after the query, leaves some of the matches but not all."""
    if len(matches) < MIN_MATCHES:
        return []
    sample = np.sort(matches)[:: math.ceil(len(matches) / SAMPLE)]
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
    return choose(_words(snapshot, sample, query), MAX_REFINEMENTS - len(by_facets)) + by_facets


def label(typed: str) -> str:
    """Of a refinement's chip."""
    (only,) = parse(typed).filters
    return f"+ {only.value if only.facet in (word_filters.WITH, person.FACET, place.FACET) else only.label}"


def _narrows(kept: int | np.integer, before: int) -> bool:
    least, most = KEPT_SHARES
    return bool(max(MIN_KEPT, least * before) <= kept <= most * before)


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
    found = [
        (lemma(word, ENGLISH), word, sample[flags].tolist())
        for word, flags in vocabulary.shown(snapshot, sample).items()
        if not is_chatter(word, ENGLISH)
    ]
    found += [(key, word, [row]) for key, word, row in _written(snapshot, sample.tolist())]
    asked = {each for language in (ENGLISH, *snapshot.languages) for each in lemmas(query.text, language)}
    spellings: dict[str, str] = {}
    candidates: Candidates = defaultdict(set)
    for key, word, rows in found:
        if asked.isdisjoint(key.split()) and not (is_unspaced(key) and key in query.text):
            candidates[f"+{as_typed(spellings.setdefault(key, word))}"].update(rows)
    return candidates


def _written(snapshot: Snapshot, rows: list[int]) -> Iterator[tuple[str, str, int]]:
    """Each key with its spelling and its row, as topics read them. The noise is learned from these rows."""
    lines = [(row, line) for row, each in zip(rows, snapshot.lines(rows), strict=True) for line in each]
    every = [line for _, line in lines]
    cameras = snapshot.loaded("cameras", photos.cameras)
    noise = Noise.learn(every, snapshot.languages, person.rows_by_name(snapshot), cameras)
    unspaced = segmenting.language_of_characters(every)
    phrases = snapshot.remembered("phrases", lambda: _phrases(snapshot))
    for row, line in lines:
        clauses, language = noise.clauses(line, snapshot.languages)
        for clause in clauses:
            words = words_of(clause, language, unspaced)
            for key, start, end in phrases.subjects(words):
                if len(key.encode()) >= MIN_LETTERS:
                    yield key, spelled(words[start:end]), row


def _phrases(snapshot: Snapshot) -> Phrases:
    """Those that the topics were fitted with."""
    keys = snapshot.topics.model.vocabulary if snapshot.topics else []
    return Phrases(key for key in keys if " " in key or is_unspaced(key))


def _people(snapshot: Snapshot, sample: Integers) -> Candidates:
    rows = set(sample.tolist())
    return {
        f"{person.FACET.key}:{as_typed(name)}": rows.intersection(theirs.tolist())
        for name, theirs in person.rows_by_name(snapshot).items()
    }


def _places(snapshot: Snapshot, sample: Integers) -> Candidates:
    """Countries and cities."""
    library = known.of(snapshot)
    candidates: Candidates = defaultdict(set)
    for row in sample.tolist():
        if address := addresses(snapshot).of(row):
            path = library.completed(known.path_of(address))
            for each in filter(
                None, (library.by_path.get(path[:level]) for level in (Level.COUNTRY, Level.CITY))
            ):
                candidates[f"{place.FACET.key}:{as_typed(place.value_of(snapshot, each).text)}"].add(row)
    return candidates


def _folders(snapshot: Snapshot, sample: Integers) -> Candidates:
    """By their own name, which is short enough for a chip. One that is a mere number says too little."""
    paths = snapshot.catalogue.paths
    tree = folder_tree.of(snapshot)
    names = (
        (name, row)
        for row in sample.tolist()
        for name in tree.named(paths[row].rpartition("/")[0]).split("/")
    )
    return _grouped(folder.FACET.key, ((name, row) for name, row in names if any(map(str.isalpha, name))))


def _years(snapshot: Snapshot, sample: Integers) -> Candidates:
    dated = sample[snapshot.catalogue.is_dated[sample]].tolist()
    return _grouped(date.FACET.key, ((snapshot.catalogue.days[row][:4].decode(), row) for row in dated))


def _grouped(key: str, values: Iterable[tuple[str, int]]) -> Candidates:
    candidates: Candidates = defaultdict(set)
    for value, row in values:
        candidates[f"{key}:{as_typed(value)}"].add(row)
    return candidates
