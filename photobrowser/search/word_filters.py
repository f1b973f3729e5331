"""The filters that are made of a query's own words: `"red kite"`, `+snow`, `-cat` and `without people`.

They have neither a key nor values to list, so they are not among `FACETS`.
"""

import re
from collections.abc import Iterator

import numpy as np

from photobrowser.language.lemmas import ENGLISH, is_stop_word, lemma
from photobrowser.language.words import tokens, words
from photobrowser.learning.arrays import Flags
from photobrowser.search.facets import captioned
from photobrowser.search.facets.facet import QUOTED, START, VALUE, Facet, Filter, Rule, typed_value
from photobrowser.search.in_pictures import lookup
from photobrowser.search.ranking import ranker, shown_words
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.stills import stills_of
from photobrowser.search.written import occurrences, terms
from photobrowser.search.written.occurrences import Phrase

_DETERMINERS = frozenset("a an the any his her its their my our other".split())
_NOUNS_IN_ING = frozenset(
    "building ceiling clothing lighting painting railing ring string swing writing".split()
)


def _as_written(snapshot: Snapshot, phrase: str) -> Flags:
    return occurrences.of_text(snapshot, phrase).anywhere


def _not_written(snapshot: Snapshot, phrase: str) -> Flags:
    """A single word is excluded in all its forms, and also where it was read in the picture."""
    parts = words(phrase)
    lemmas = terms.term(parts[0], snapshot.languages).lemmas if len(parts) == 1 else ()
    return ~(
        occurrences.of_phrases(snapshot, [Phrase(tokens(parts), lemmas)])[0].anywhere
        | lookup.has_whole(snapshot, phrase)
    )


def _with(snapshot: Snapshot, word: str) -> Flags:
    """It costs a scan of all pictures, and the same few words are tried as chips at every keystroke."""
    return snapshot.recent(("with", word), lambda: _written_or_shown(snapshot, word))


def _written_or_shown(snapshot: Snapshot, word: str) -> Flags:
    """A word of the library's own, outside the everyday ones, counts only where it is written or read."""
    written = terms.hits(snapshot, word).literal
    for form in dict.fromkeys([word, lemma(word, ENGLISH)]):
        if (shown := shown_words.shows(snapshot, form)) is not None:
            return written | _with_frames(snapshot, word, shown)
    written = written | lookup.has_whole(snapshot, word)
    return written if written.any() else ranker.for_text(snapshot, word) > 0


def _with_frames(snapshot: Snapshot, word: str, shown: Flags) -> Flags:
    """The vocabulary looks only at a video's poster."""
    if len(videos := stills_of(snapshot).videos):
        shown = shown.copy()
        shown[videos] = ranker.for_text(snapshot, word)[videos] > 0
    return shown


def _plus(match: re.Match[str]) -> Iterator[Filter]:
    if words(typed_value(match)):
        yield Filter(WITH, typed_value(match), match.span())


def _phrase(match: re.Match[str]) -> Iterator[Filter]:
    if words(match["quoted"]):
        phrase = match["quoted"].strip()
        yield Filter(PHRASE, phrase, match.span(), or_read=(phrase,))


def _minus(match: re.Match[str]) -> Iterator[Filter]:
    if words(typed_value(match)):
        yield Filter(NOT, typed_value(match), match.span())


def _noun_phrases(match: re.Match[str]) -> Iterator[Filter]:
    """Each ends at punctuation, a preposition or a participle. "or" and "and" may add another."""
    start, end = match.span()
    phrase: list[str] = []
    for token in re.finditer(r"\w[\w'’-]*|[^\w ]", match.string[match.end() :]):
        word = token[0].lower()
        if not phrase and word in _DETERMINERS:
            continue
        is_participle = bool(phrase) and word.endswith("ing") and word not in _NOUNS_IN_ING
        names_something = not is_stop_word(word, ENGLISH) or "one" in word[1:]  # "someone" does
        if word[0].isalnum() and names_something and not is_participle:
            phrase.append(token[0])
            end = match.end() + token.end()
        elif phrase and word in ("or", "nor", "and"):
            yield _without(" ".join(phrase), (start, end))
            start = end
            phrase = []
        else:
            break
    if phrase:
        yield _without(" ".join(phrase), (start, end))


def _without(phrase: str, span: tuple[int, int]) -> Filter:
    if caption := captioned.FACET.read(phrase):
        return Filter(captioned.FACET, caption, span, is_negated=True)
    return Filter(WITHOUT, phrase, span)


PHRASE = Facet("", _as_written, lambda _: [], lambda phrase: f"“{phrase}”", is_alternative=lambda _: False)
WITH = Facet("", _with, lambda _: [], lambda word: f"with {word}", is_alternative=lambda _: False)
NOT = Facet(
    "",
    _not_written,
    lambda _: [],
    lambda phrase: f"not {phrase}",
    is_alternative=lambda _: False,
    lowers=True,
)
WITHOUT = Facet(
    "",
    lambda snapshot, _: np.ones(len(snapshot), bool),
    lambda _: [],
    lambda phrase: f"without {phrase}",
    lowers=True,
)

MINUS_RULE = Rule(rf"{START}-(?![-\d]){VALUE}", _minus)
PLUS_RULE = Rule(rf"{START}\+(?![+\d]){VALUE}", _plus)
PHRASE_RULE = Rule(QUOTED, _phrase)
WITHOUT_RULE = Rule(r"\b(?:without|with no)\b", _noun_phrases)
