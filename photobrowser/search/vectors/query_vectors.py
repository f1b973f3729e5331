"""A query's vector from a text encoder: of its English word if it is foreign, and a colour's from a table."""

from photobrowser.language import frequencies
from photobrowser.language.lemmas import ENGLISH, is_in_dictionary
from photobrowser.learning.arrays import Floats
from photobrowser.networks import themes, vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.search.vectors.encoders import Encoders

FOREIGN_ZIPF = 0.5  # chosen: a word that is three times as common in another language is taken for foreign


def in_english(encoders: Encoders, analyser: Analyser, sentence: str) -> str:
    """A single foreign word becomes its English one, where that is clear, and so finds the same."""
    if not _is_foreign_word(sentence):
        return sentence
    known = vocabulary.of(analyser.space)
    vector = encoders.for_pictures(analyser, sentence)
    if known is None or vector is None:
        return sentence
    return known.translation(vector) or sentence


def for_pictures(encoders: Encoders, analyser: Analyser, sentence: str) -> Floats | None:
    """None while the text network is not downloaded."""
    known = vocabulary.of(analyser.space)
    vector = encoders.for_pictures(analyser, sentence)
    if known is None or vector is None:
        return vector
    if is_colour(sentence):
        colour: Floats = known.colours[vocabulary.COLOURS.index(sentence.lower())]
        return colour
    return known.translated(vector) if _is_foreign_word(sentence) else vector


def is_colour(sentence: str) -> bool:
    return sentence.lower() in vocabulary.COLOURS


def is_nonsense(encoders: Encoders, analyser: Analyser, sentence: str) -> bool:
    known = vocabulary.of(analyser.space)
    vector = encoders.for_pictures(analyser, sentence)
    return known is not None and vector is not None and known.is_nonsense(vector)


def _is_foreign_word(sentence: str) -> bool:
    if not sentence.isalpha() or sentence.lower() in themes.words():
        return False
    if not is_in_dictionary(sentence, ENGLISH):
        return True
    # The English dictionary has "perro" and "Wald" too.
    commonest = max(frequencies.zipf(sentence, each) for each in frequencies.MAIN_LANGUAGES)
    return commonest > frequencies.zipf(sentence, ENGLISH) + FOREIGN_ZIPF
