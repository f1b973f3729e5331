"""What kind of word each of a query's is, and which pictures have it."""

from dataclasses import dataclass

import numpy as np

from photobrowser.language import joined_words
from photobrowser.language.frequencies import GRAMMAR
from photobrowser.language.lemmas import ENGLISH, is_english_name, is_in_dictionary
from photobrowser.language.words import fold, is_unspaced
from photobrowser.learning.arrays import Flags
from photobrowser.search import stills
from photobrowser.search.in_pictures import asking, lookup
from photobrowser.search.in_pictures.finding import Fit
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.vectors import query_vectors
from photobrowser.search.written import occurrences, word_parts

MIN_RARE_DIGITS = 3  # chosen, not fitted: shorter numbers are on every receipt


@dataclass(frozen=True)
class QueryWord:
    """One that is neither visible nor rare is ordinary, as `total` is. The arrays are by row."""

    text: str
    is_visible: bool  # it names something that a photo may show, as `dog` does
    is_rare: bool  # a name, a number or the like
    is_read: Flags
    is_whole: Flags  # read, and neither misread nor a fragment
    is_present: Flags  # read, or written in a caption or a name


def look_up(snapshot: Snapshot, text: str) -> QueryWord:
    fits = np.max([lookup.fits(snapshot, form) for form in asking.forms(text)], axis=0)
    is_read = fits >= Fit.NEAR.value
    is_visible = _is_visible(snapshot, text, may_translate=bool(is_read.any()))
    is_rare = not is_visible and _is_rare(snapshot, text)
    written = occurrences.of_text(snapshot, text)
    return QueryWord(text, is_visible, is_rare, is_read, fits == Fit.WHOLE.value, is_read | written.anywhere)


def _is_visible(snapshot: Snapshot, word: str, may_translate: bool) -> bool:
    """With the detailed engine, `Hund` is too.

    So is any single Chinese character: most name a thing, and a pictogram is easily misread as 山 or 人.
    """
    if len(word) == 1 and is_unspaced(word):
        return True
    engine = snapshot.best_engine
    analysers = engine.with_text_encoder
    if may_translate and analysers and stills.analysed_by(snapshot, engine)[: len(snapshot)].any():
        word = query_vectors.in_english(snapshot.encoders, analysers[-1], word)
    return word_parts.can_be_seen(snapshot, word)


def _is_rare(snapshot: Snapshot, word: str) -> bool:
    if digits := sum(map(str.isdigit, word)):
        return digits >= MIN_RARE_DIGITS or not word.isdigit()
    if is_unspaced(word) or joined_words.zipf(fold(word)) >= GRAMMAR:
        return False
    if is_in_dictionary(word, ENGLISH):
        return is_english_name(word) or not joined_words.zipf(fold(word))
    return not any(is_in_dictionary(word, each) for each in snapshot.languages)
