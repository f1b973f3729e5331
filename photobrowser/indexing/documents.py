"""A library's captions as documents of lemmas, for the models that are fitted on them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from photobrowser import locations
from photobrowser.language.lemmas import ENGLISH, language_of, lemma
from photobrowser.language.noise import Noise
from photobrowser.language.subjects import subjects
from photobrowser.language.words import fold
from photobrowser.store import people, photos, properties, texts
from photobrowser.store.database import Database

# These were chosen, not fitted.
MAX_DOCUMENT_WORDS = 200
MAX_COPIES = 3  # photos on which one line counts


@dataclass(frozen=True)
class Documents:
    """One document a stack, so that copies count once. The order does not depend on the library's past."""

    pictures: list[int]
    written: list[list[str]]  # lemmas
    counted: list[list[str]]  # the same, but a line that is pasted on many photos counts on a few of them
    forms: dict[str, Counter[str]]  # how each lemma is written
    pairs: NDArray[np.int64]  # (picture, text)
    language: str

    def spelling(self, key: str) -> str:
        """The lemma with its accents, and its capital if it always has one; else its commonest form."""
        forms = self.forms[key]
        return max(forms, key=lambda form: (fold(form) == key, form.islower(), forms[form], form))

    def can_name(self, key: str) -> bool:
        """Whether it could stand alone on an album's cover."""
        return key in self.forms and self.spelling(key).lower() not in _not_nouns()

    def is_proper(self, key: str) -> bool:
        """Whether it is the name of a place, a person, a pet or an event."""
        return self.can_name(key) and self.language != "de" and self.spelling(key)[0].isupper()


@cache
def _not_nouns() -> frozenset[str]:
    return frozenset(locations.shipped("resources/not-nouns.txt").read_text("utf-8").splitlines())


def read(db: Database) -> Documents:
    languages = properties.get(db, "languages", [ENGLISH])
    rows = texts.of_analysed_stacks(db)
    every_line = (line for _, _, lines in rows for line in lines)
    noise = Noise.learn(every_line, languages, people.photos_by_name(db), photos.cameras(db))
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    copies: Counter[tuple[str, ...]] = Counter()
    written = []
    counted = []
    for _, _, lines in rows:
        document: list[str] = []
        original: list[str] = []
        for line in lines:
            clauses = [clause for sentence in noise.clean(line) for clause in sentence]
            language = language_of(" ".join(clauses), languages)
            found = [word for clause in clauses for word in subjects(clause, language)]
            keys = tuple(lemma(word, language) for word in found)
            for key, word in zip(keys, found, strict=True):
                forms[key][word] += 1
            copies[keys] += 1
            document += keys
            if len(keys) == 1 or copies[keys] <= MAX_COPIES:
                original += keys
        written.append(document[:MAX_DOCUMENT_WORDS])
        counted.append(original[:MAX_DOCUMENT_WORDS])
    pairs = np.array([row[:2] for row in rows], np.int64).reshape(-1, 2)
    return Documents([row[0] for row in rows], written, counted, dict(forms), pairs, languages[0])
