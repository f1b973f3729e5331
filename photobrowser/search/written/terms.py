"""The words of a sentence that are worth looking for, and where each is written."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from photobrowser.language.lemmas import ENGLISH, content_words, language_of, lemma
from photobrowser.language.words import is_unspaced, pieces, tokens, words
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import occurrences, word_parts
from photobrowser.search.written.occurrences import Occurrences, Phrase
from photobrowser.search.written.word_parts import Within

MAX_TERMS = 32
# Both were chosen, not fitted.
PRIOR_PHOTOS = 200  # imagined beside the real ones, so that a few captions do not make every word common
MIN_NAME_LETTERS = 3  # a shorter word is taken neither for a person's name nor for part of a file's


@dataclass(frozen=True)
class Term:
    word: str
    tokens: tuple[str, ...]
    lemmas: tuple[str, ...]  # in each of the library's languages

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.tokens, self.lemmas)


@dataclass(frozen=True)
class TermShare:
    share: float  # what one term adds to `Hits.share`
    rows: Flags  # the photos to which it adds that


@dataclass(frozen=True)
class Hits:
    """Where the terms of one sentence are written. The arrays are by row."""

    terms: list[Term]
    written: list[Flags]  # for each term
    named: list[Flags]  # and where it is in a folder or file name
    share: Floats  # of the terms that a photo has, rare ones counting more
    literal: Flags  # it has them all
    term_shares: list[TermShare]  # for each term
    whole: Flags  # it has them all, and none only as part of a longer word
    fragments: list[str]  # the words that mean something only as part of a longer one
    is_file_name: bool  # it goes by a number, as "IMG 482" does, and some file has it or is of its series

    def share_of(self, words: Collection[str], rows: Integers) -> Floats:
        """The part of these rows' `share` that these words make up."""
        chosen = (
            share for each, share in zip(self.terms, self.term_shares, strict=True) if each.word in words
        )
        return _summed(chosen, rows)


def term(word: str, languages: Sequence[str]) -> Term:
    lemmas = () if is_unspaced(word) else tuple(dict.fromkeys(lemma(word, each) for each in languages))
    return Term(word, tuple(tokens([word])), lemmas)


def terms_of(sentence: str, languages: Sequence[str]) -> list[Term]:
    language = language_of(sentence, languages)
    found = content_words(sentence, language)
    if language == ENGLISH:  # "Will" and "May" are stop words until they are written as names
        found += [word for word in words(sentence)[1:] if word.istitle() and len(word) >= MIN_NAME_LETTERS]
    distinct: dict[tuple[str, ...], str] = {}
    for word in found or words(sentence):
        for part in pieces(word) if is_unspaced(word) else [word]:
            distinct[tuple(tokens([part]))] = part
    return [term(part, languages) for part in list(distinct.values())[:MAX_TERMS]]


def hits(snapshot: Snapshot, sentence: str) -> Hits:
    """A term's rarity is log(1 + photos with text / (1 + photos that have the term))."""
    terms = terms_of(sentence, snapshot.languages)
    phrases = [each.phrase for each in terms]
    *exact, phrase = occurrences.of_phrases(snapshot, [*phrases, Phrase.of(sentence)])
    photos = np.count_nonzero(snapshot.is_written) + PRIOR_PHOTOS
    chunks = [chunk for chunk in sentence.split() if any(map(str.isdigit, chunk))]
    numbered = {word for chunk in chunks for word in words(chunk)}
    after_letters = {word for chunk in chunks if chunk[0].isalpha() for word in words(chunk)}
    literal = np.ones(len(snapshot), bool)
    whole = np.ones(len(snapshot), bool)
    found = []
    fragments = []
    counted = []
    for each, where in zip(terms, exact, strict=True):
        within = _within(snapshot, each.word, where, each.word in after_letters)
        if within:
            where |= within.whole
        whole &= where.anywhere
        if within:
            where |= within.part
        literal &= where.anywhere
        found.append(where)
        if within and within.is_fragment:
            fragments.append(each.word)
        # Cameras fill names with numbers, "IMG" and stray letters, which count only with all the rest.
        is_word = len(each.word) >= MIN_NAME_LETTERS and each.word not in numbered
        counted.append(where.anywhere if is_word or is_unspaced(each.word) else where.written)
    literal |= phrase.named
    whole |= phrase.named
    rarities = [math.log(1 + photos / (1 + np.count_nonzero(rows))) for rows in counted]
    shares = [TermShare(rarity / sum(rarities), rows) for rarity, rows in zip(rarities, counted, strict=True)]
    share = literal.astype(np.float32)
    partly = np.flatnonzero(reduce(np.logical_or, counted, literal) & ~literal)
    share[partly] = _summed(shares, partly)
    written = [each.written for each in found]
    named = [each.named for each in found]
    has_counter = any(each.word.isdigit() and len(each.word) >= word_parts.MIN_BEGINNING for each in terms)
    is_numbered = has_counter or all(each.word in numbered for each in terms)
    is_file_name = is_numbered and (
        bool(np.all(named, axis=0).any()) or word_parts.is_of_a_series(snapshot, sentence)
    )
    return Hits(terms, written, named, share, literal, shares, whole, fragments, is_file_name)


def _within(snapshot: Snapshot, word: str, exact: Occurrences, follows_letters: bool) -> Within | None:
    if word.isdigit():
        return word_parts.of_number(snapshot, word, follows_letters)
    if is_unspaced(word):  # the index holds these character by character
        return None
    return word_parts.of_word(snapshot, word, is_written=bool(exact.anywhere.any()))


def _summed(shares: Iterable[TermShare], rows: Integers) -> Floats:
    return sum((np.float32(each.share) * each.rows[rows] for each in shares), np.zeros(len(rows), np.float32))
