"""Which photos have a word or a phrase in their text, or in their folder or file name, by the word index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.words import tokens, words
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import word_index
from photobrowser.store.database import Database

# The word index pays for every token of a phrase, so a longer one is first tried by its beginning.
SHORT_PHRASE = 8

_IdsWith = Callable[[Database, Sequence[str], Sequence[str]], Integers]


@dataclass(frozen=True)
class Phrase:
    """Tokens in sequence, or else a word with any of the lemmas."""

    tokens: Sequence[str]
    lemmas: Sequence[str] = ()

    @classmethod
    def of(cls, text: str) -> "Phrase":
        return cls(tokens(words(text)))


@dataclass(frozen=True)
class Occurrences:
    written: Flags  # in the photo's text
    named: Flags  # in its folder or file name

    @property
    def anywhere(self) -> Flags:
        return self.written | self.named

    def __or__(self, other: "Occurrences") -> "Occurrences":
        return Occurrences(self.written | other.written, self.named | other.named)


def of_text(snapshot: Snapshot, text: str) -> Occurrences:
    """Where its very words stand in sequence."""
    return of_phrases(snapshot, [Phrase.of(text)])[0]


def of_phrases(snapshot: Snapshot, phrases: Sequence[Phrase]) -> list[Occurrences]:
    def rows(ids_with: _IdsWith, with_ids: Callable[[Integers], Flags], phrase: Phrase) -> Flags:
        name = ids_with, tuple(phrase.tokens), tuple(phrase.lemmas)
        return snapshot.recent(name, lambda: with_ids(_look_up(ids_with, db, phrase)))

    with snapshot.transaction() as db:
        return [
            Occurrences(
                rows(word_index.texts_with, snapshot.catalogue.with_texts, phrase),
                rows(word_index.photos_named, snapshot.catalogue.with_photos, phrase),
            )
            for phrase in phrases
        ]


def of_any(snapshot: Snapshot, wanted: Sequence[str]) -> Occurrences:
    """Where any of these tokens stands."""

    def rows(
        ids_with: Callable[[Database, Sequence[str]], Integers], with_ids: Callable[[Integers], Flags]
    ) -> Flags:
        if not wanted:
            return np.zeros(len(snapshot), bool)
        return snapshot.recent((ids_with, *wanted), lambda: with_ids(ids_with(db, wanted)))

    with snapshot.transaction() as db:
        return Occurrences(
            rows(word_index.texts_with_any, snapshot.catalogue.with_texts),
            rows(word_index.photos_named_any, snapshot.catalogue.with_photos),
        )


def _look_up(ids_with: _IdsWith, db: Database, phrase: Phrase) -> Integers:
    ids = ids_with(db, phrase.tokens[:SHORT_PHRASE], phrase.lemmas)
    if len(ids) and len(phrase.tokens) > SHORT_PHRASE:
        return ids_with(db, phrase.tokens, phrase.lemmas)
    return ids
