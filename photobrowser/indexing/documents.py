"""A library's captions as documents of lemmas, for the models that are fitted on them."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from photobrowser.language.lemmas import ENGLISH, language_of, lemma, subject_words
from photobrowser.language.words import fold
from photobrowser.store import properties, texts
from photobrowser.store.database import Database

MAX_DOCUMENT_WORDS = 200  # chosen, not fitted


@dataclass(frozen=True)
class Documents:
    """One document a stack, so that copies count once. The order does not depend on the library's past."""

    pictures: list[int]
    written: list[list[str]]  # lemmas
    forms: dict[str, Counter[str]]  # how each lemma is written
    pairs: NDArray[np.int64]  # (picture, text)
    language: str

    def spelling(self, key: str) -> str:
        """The lemma with its accents, and its capital if it always has one; else its commonest form."""
        forms = self.forms[key]
        return max(forms, key=lambda form: (fold(form) == key, form.islower(), forms[form], form))


def read(db: Database) -> Documents:
    languages = properties.get(db, "languages", [ENGLISH])
    rows = texts.of_analysed_stacks(db)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    written = []
    for _, _, lines in rows:
        document = []
        for line in lines:
            language = language_of(line, languages)
            for word in subject_words(line, language):
                document.append(lemma(word, language))
                forms[document[-1]][word] += 1
        written.append(document[:MAX_DOCUMENT_WORDS])
    pairs = np.array([row[:2] for row in rows], np.int64).reshape(-1, 2)
    return Documents([row[0] for row in rows], written, dict(forms), pairs, languages[0])
