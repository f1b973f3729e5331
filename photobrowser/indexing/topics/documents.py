"""A library's captions as documents of keys, for the models that are fitted on them.

A key is the lemma of a word that says what a photo is about, or the lemmas of a phrase.
"""

import gc
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from photobrowser.language import collocations, segmenting
from photobrowser.language.collocations import Written
from photobrowser.language.lemmas import lemmas
from photobrowser.language.noise import Noise
from photobrowser.language.subjects import as_name, words_of
from photobrowser.language.usage import Usage
from photobrowser.store import photos, texts
from photobrowser.store.database import Database
from photobrowser.store.lines import photos_by_person

# These were chosen, not fitted.
MAX_DOCUMENT_WORDS = 200
MAX_COPIES = 3  # photos on which one line counts. Its names count on all, and so does a single key.


@dataclass(frozen=True)
class Documents:
    """One document a stack, so that copies count once. The order does not depend on the library's past."""

    pictures: list[int]
    written: list[list[str]]  # keys
    counted: list[list[str]]  # the same, but a line that is pasted on many photos counts on a few of them
    forms: dict[str, Usage]  # how each key is written and used
    people: frozenset[str]  # the keys of those who are tagged in photos
    pairs: NDArray[np.int64]  # (picture, text)
    language: str

    def spelling(self, key: str) -> str:
        return self.forms[key].spelling

    def can_name(self, key: str) -> bool:
        """Whether it could stand alone on an album's cover."""
        return key in self.forms and (key in self.people or self.forms[key].can_name)

    def is_proper(self, key: str) -> bool:
        """Whether it is the name of a place, a person, a pet or an event."""
        return key in self.forms and (key in self.people or self.forms[key].is_proper)


def read(db: Database) -> Documents:
    languages = texts.languages(db)
    return of(texts.of_analysed_stacks(db), languages, photos_by_person(db), photos.cameras(db))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Reading makes millions of objects and no cycles. Looking for those would take a sixth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collecting()
def of(
    rows: Sequence[tuple[int, int, list[str]]],
    languages: Sequence[str],
    tagged: Collection[str] = (),
    cameras: Collection[str] = (),
) -> Documents:
    """Each row has a stack's picture, text and lines."""
    uses = Counter(line for _, _, lines in rows for line in lines)
    noise = Noise.learn(uses, languages, tagged, cameras)
    keys_of_line, forms = _keys(uses, noise, languages, tagged)
    tagged_keys = frozenset(" ".join(lemmas(name, language)) for name in tagged for language in languages)
    is_name = cache(lambda key: key in tagged_keys or forms[key].is_proper)
    copies: Counter[tuple[str, ...]] = Counter()
    written = []
    counted = []
    for _, _, lines in rows:
        if not lines:  # most of a large library, which gets no lists of its own
            written.append(lines)
            counted.append(lines)
            continue
        document: list[str] = []
        original: list[str] = []
        for keys in map(keys_of_line.__getitem__, lines):
            copies[keys] += 1
            document += keys
            if len(keys) == 1 or copies[keys] <= MAX_COPIES:
                original += keys
            else:
                original += filter(is_name, keys)
        written.append(document[:MAX_DOCUMENT_WORDS])
        counted.append(original[:MAX_DOCUMENT_WORDS])
    pairs = np.fromiter((each for row in rows for each in row[:2]), np.int64).reshape(-1, 2)
    return Documents([row[0] for row in rows], written, counted, forms, tagged_keys, pairs, languages[0])


def _keys(
    uses: Mapping[str, int], noise: Noise, languages: Sequence[str], tagged: Collection[str]
) -> tuple[dict[str, tuple[str, ...]], dict[str, Usage]]:
    """Each line's keys, and each key's usage. A clause is read once, however many lines have it."""
    clauses_of_line = {}
    counts: Counter[tuple[str, str]] = Counter()
    for line, count in uses.items():
        clauses, language = noise.clauses(line, languages)
        clauses_of_line[line] = [(clause, language) for clause in clauses]
        for clause in clauses:
            counts[clause, language] += count
    unspaced = segmenting.language_of_characters(uses)
    read = {}
    for (clause, language), count in counts.items():
        words = words_of(clause, language, unspaced)
        read[clause, language] = Written(
            tuple(as_name(words) if clause in tagged else words), language, count
        )
    phrases = collocations.learn(list(read.values()))
    forms: dict[str, Usage] = {}
    keys_of_clause = {}
    for in_language, each in read.items():
        found = phrases.subjects(each.words)
        keys_of_clause[in_language] = [key for key, _, _ in found]
        for key, start, end in found:
            if key not in forms:
                forms[key] = Usage(key, each.language)
            forms[key].add(each, start, end)
    keys_of_line = {
        line: tuple(key for clause in clauses for key in keys_of_clause[clause])
        for line, clauses in clauses_of_line.items()
    }
    return keys_of_line, forms
