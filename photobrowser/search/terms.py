"""The words of a sentence that are worth looking for, and where each is written."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import ENGLISH, content_words, language_of, lemma
from photobrowser.language.words import is_unspaced, pieces, tokens, words
from photobrowser.learning.arrays import Flags, Floats
from photobrowser.search.snapshot import Snapshot

MAX_TERMS = 32
PRIOR_PHOTOS = 200  # imagined beside the real ones, so that a few captions do not make every word common


@dataclass(frozen=True)
class Term:
    word: str
    tokens: tuple[str, ...]
    lemmas: tuple[str, ...]  # in each of the library's languages


@dataclass(frozen=True)
class Hits:
    terms: list[Term]
    written: list[Flags]  # for each term
    named: list[Flags]
    share: Floats  # of the terms that a photo has, rare ones counting more
    literal: Flags  # it has them all
    parts: list[tuple[float, Flags]]  # for each term, what it adds to the share, and where

    def share_of(self, words: Collection[str]) -> Floats:
        """The part of `share` that these words make up."""
        chosen = (part for each, part in zip(self.terms, self.parts, strict=True) if each.word in words)
        return _summed(chosen, len(self.share))


def term(word: str, languages: Sequence[str]) -> Term:
    lemmas = () if is_unspaced(word) else tuple(dict.fromkeys(lemma(word, each) for each in languages))
    return Term(word, tuple(tokens([word])), lemmas)


def terms_of(sentence: str, languages: Sequence[str]) -> list[Term]:
    language = language_of(sentence, languages)
    found = content_words(sentence, language)
    # "Will" and "May" are stop words until they are written as names.
    found += [
        word for word in words(sentence)[1:] if word.istitle() and language == ENGLISH and len(word) > 2
    ]
    parts = [
        part for word in found or words(sentence) for part in (pieces(word) if is_unspaced(word) else [word])
    ]
    return list({each.tokens: each for each in (term(part, languages) for part in parts)}.values())[
        :MAX_TERMS
    ]


def hits(snapshot: Snapshot, sentence: str) -> Hits:
    terms = terms_of(sentence, snapshot.languages)
    *found, (_, whole_name) = snapshot.find(
        [*((each.tokens, each.lemmas) for each in terms), (tokens(words(sentence)), ())]
    )
    literal, rarities = np.ones(len(snapshot), bool), []
    photos = np.count_nonzero(snapshot.is_written) + PRIOR_PHOTOS
    numbered = {word for chunk in sentence.split() if any(map(str.isdigit, chunk)) for word in words(chunk)}
    for each, (written, named) in zip(terms, found, strict=True):
        literal &= written | named
        # Cameras fill names with numbers, "IMG" and stray letters, which count only with all the rest.
        if is_unspaced(each.word) or (len(each.word) > 2 and each.word not in numbered):
            written = written | named
        rarities.append((math.log(1 + photos / (1 + np.count_nonzero(written))), written))
    literal |= whole_name
    total = sum(rarity for rarity, _ in rarities)
    parts = [(rarity / total, where) for rarity, where in rarities]
    share = np.where(literal, np.float32(1), _summed(parts, len(snapshot)))
    return Hits(
        terms, [written for written, _ in found], [named for _, named in found], share, literal, parts
    )


def _summed(parts: Iterable[tuple[float, Flags]], size: int) -> Floats:
    return sum((np.float32(part) * where for part, where in parts), np.zeros(size, np.float32))
