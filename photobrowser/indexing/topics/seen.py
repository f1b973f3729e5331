"""Bringing the words that are seen in a library's pictures up to date."""

import numpy as np

from photobrowser.learning.arrays import Flags, Integers, largest
from photobrowser.networks import word_chances
from photobrowser.networks.analyser import Space
from photobrowser.store import seen_words, spaces, vectors
from photobrowser.store.database import Database
from photobrowser.store.seen_words import KEPT_WORDS, SeenWords


def methods(db: Database) -> dict[str, Space]:
    """The ways to see words, each with the vectors that it takes. The best is last."""
    return spaces.by_method(db, word_chances.method)


def update(db: Database, pictures: Integers, known: SeenWords | None = None) -> tuple[SeenWords, Flags]:
    """Each picture's words by the best network that has seen it, and which pictures' words are new.

    What is `known` already is by default what is stored.
    """
    ways = methods(db)
    seen = (known or seen_words.load(db, list(ways))).of(pictures)
    before = seen.seen_with.copy()
    row_of = np.zeros(pictures.max(initial=0) + 1, np.int64)
    row_of[pictures] = np.arange(len(pictures))
    for number, space in reversed(list(enumerate(ways.values(), 1))):
        for ids, chunk in vectors.chunks(db, space, np.sort(pictures[seen.seen_with < number])):
            chances = word_chances.chances(space, chunk.astype(np.float32))
            best = largest(chances, KEPT_WORDS)
            rows = row_of[ids]
            seen.words[rows] = best
            seen.chances[rows] = np.take_along_axis(chances, best, axis=1)
            seen.seen_with[rows] = number
    return seen, seen.seen_with != before


def main_method(seen: SeenWords) -> str:
    """The one by which most of the pictures were seen."""
    return ["", *seen.methods][np.bincount(seen.seen_with, minlength=1).argmax()]
