"""Correcting a query's spelling to the library's own words."""

from collections.abc import Collection, Sequence

import regex

from photobrowser.language import frequencies
from photobrowser.language.frequencies import COMMON, KNOWN, zipf
from photobrowser.language.lemmas import ENGLISH, is_in_dictionary
from photobrowser.language.words import fold, is_unspaced, without_umlauts
from photobrowser.search.in_pictures import lookup
from photobrowser.search.query import MAX_CHARACTERS, Query
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import named_trips, names
from photobrowser.search.written import lexicon, occurrences, terms
from photobrowser.search.written.word_parts import can_be_seen

# These were all chosen, not fitted. A slip is a letter added, left out or changed, or two swapped.
MIN_LETTERS = 5  # of the library's word; nearly anything is one slip from a shorter one
MIN_LETTERS_FOR_TWO_SLIPS = 8
# A word is taken for a misspelling of one that is so much commoner, on the Zipf scale: about 30 times.
RARER_BY = 1.5
_WORD = regex.compile(r"(?<![\w:])[\p{L}\p{M}]+(?![\w:])")  # not part of a name such as DSCF_12
_UMLAUT = regex.compile(r"(?<=(?<![aeq])u|[ao])e")  # the "ue" of Mauer, Feuer and Quelle is none


def corrected(snapshot: Snapshot, query: Query) -> str | None:
    """The whole text, or None if nothing was changed. Filters, and so quoted words, stay as they are."""
    found = [match for match in _WORD.finditer(query.text) if match[0] in query.sentence]
    if not any(_is_unknown(snapshot, match[0]) for match in found):
        return None
    named = [each.span for each in named_trips.with_places(snapshot, query.words_in_place)]
    taken = [*named, *(each.span for each in query.with_repeats)]
    free = [match for match in found if not any(start <= match.start() < end for start, end in taken)]
    text = query.text
    for match in reversed(free[: terms.MAX_TERMS]):
        if meant := _meant(snapshot, match[0]):
            text = text[: match.start()] + meant + text[match.end() :]
    return None if text == query.text or len(text) > MAX_CHARACTERS else text


def warm_up(snapshot: Snapshot) -> None:
    frequencies.load()
    _near("", names.of(snapshot).spelled_words, 0)  # loads rapidfuzz and the places' names


def _is_unknown(snapshot: Snapshot, word: str) -> bool:
    token = fold(word)
    return len(token) >= MIN_LETTERS - 1 and not is_unspaced(word) and not lexicon.has(snapshot, token)


def _meant(snapshot: Snapshot, word: str) -> str | None:
    if not _is_unknown(snapshot, word):
        return None
    token = fold(word)
    if lookup.has_whole(snapshot, word).any():  # but what was read is never a correction: it may be misread
        return None
    if meant := _with_umlauts(snapshot, token):
        return meant
    languages = (ENGLISH, *snapshot.languages)
    if can_be_seen(snapshot, word) or any(is_in_dictionary(word, each) for each in languages):
        return None
    slips = 2 if len(token) >= MIN_LETTERS_FOR_TWO_SLIPS else 1
    # Of those that are as near, the first in the list comes first, which is the commonest.
    near = _near(token, lexicon.of(snapshot).tokens, slips)
    in_library = (
        (each, made)
        for each, made in near
        if len(each) >= MIN_LETTERS and occurrences.of_any(snapshot, [each]).anywhere.any()
    )
    written, least = next(in_library, (None, slips))
    places = names.of(snapshot)
    # A place wins a tie: it also finds the photos on which nothing is written.
    of_places = [each for each, _ in _near(token, places.spelled_words, least) if len(each) >= MIN_LETTERS]
    if of_places:
        meant = places.spelling(of_places[0])
    elif written:
        meant = lexicon.spelling(snapshot, written)
    else:
        return None
    is_wrong = not terms.hits(snapshot, word).literal.any() and not _is_real_beside(word, meant, languages)
    return meant if is_wrong else None


def _near(token: str, others: Sequence[str], slips: int) -> list[tuple[str, int]]:
    """The nearest few, with their slips."""
    from rapidfuzz import distance, process

    found = process.extract(token, others, scorer=distance.OSA.distance, score_cutoff=slips)
    return [(each, made) for each, made, _ in found]


def _with_umlauts(snapshot: Snapshot, token: str) -> str | None:
    """ "Muenchen" is how München is typed on a keyboard without them."""
    plain = _UMLAUT.sub("", token)
    if plain == token or not lexicon.has(snapshot, plain):
        return None
    meant = lexicon.spelling(snapshot, plain)
    is_meant = without_umlauts(meant.casefold()) == token
    return meant if is_meant and occurrences.of_any(snapshot, [plain]).anywhere.any() else None


def _is_real_beside(word: str, other: str, looked_up: Collection[str]) -> bool:
    """The lists hold frequent misspellings too, but far below the right spelling.

    `looked_up` are the languages whose dictionaries lack the word, where it takes more to believe in it.
    """
    for language in frequencies.LANGUAGES:
        frequency = zipf(word, language)
        is_common = frequency >= (COMMON if language in looked_up else KNOWN)
        if is_common or (frequency and zipf(other, language) - frequency < RARER_BY):
            return True
    return False
