"""Whether a word is meant where its letters stand in a longer run: TOTALAMOUNT has "total", LOCATION no cat.

The run is cut into its likeliest English words. All words here are folded.
"""

from functools import cache, lru_cache
from itertools import accumulate

from photobrowser.language import frequencies, segmenting
from photobrowser.language.frequencies import COMMON, EVERYDAY, GRAMMAR, KNOWN
from photobrowser.language.lemmas import ENGLISH, is_in_dictionary, lemma

# These were chosen, not fitted.
MIN_UNMISTAKABLE = 6  # a word of so many letters is hardly ever within a run by chance
MIN_COMPOUND_PART = 5  # letters of a word that counts within a rare one of the dictionary
MAX_LETTERS = 16  # of a word in a run
_ENDINGS = ("s", "es", "d", "ed", "ing")


def load() -> None:
    _known()


def zipf(word: str) -> float:
    """In English, and quick enough for thousands of words. 0 for a rare one."""
    return _known().get(word, 0)


def is_word(letters: str) -> bool:
    return bool(zipf(letters)) or is_in_dictionary(letters, ENGLISH)


@lru_cache(50_000)
def holds(before: str, word: str, after: str) -> bool:
    """Whether the word is meant in the run `before + word + after`."""
    run = before + word + after
    if not before and _is_form_of(run, word):
        return True
    if zipf(run) and is_in_dictionary(run, ENGLISH):
        return _is_compound_of(run, word)
    pieces = segmenting.likeliest(run, _known(), MAX_LETTERS)
    cuts = [0, *accumulate(map(len, pieces))]
    first = max(at for at, cut in enumerate(cuts) if cut <= len(before))
    last = min(at for at, cut in enumerate(cuts) if cut >= len(before + word))
    covering = "".join(pieces[first:last])
    if last == first + 1 and covering != word and not _is_form_of(covering, word):
        return _is_compound_of(covering, word)
    if len(word) >= MIN_UNMISTAKABLE:
        return True
    neighbours = pieces[max(first - 1, 0) : first] + pieces[last : last + 1]
    return (covering == word or _is_form_of(covering, word)) and all(map(_is_plain, neighbours))


def are_other_words(pieces: list[str]) -> bool:
    """As "me at" is no meat and "like a" nothing else, while "Bread Talk" and "SA LE" are one word each."""
    return all(zipf(each) >= EVERYDAY for each in pieces) and any(
        zipf(each) >= GRAMMAR and (len(each) > 1 or each in "ai") for each in pieces
    )


def _is_compound_of(longer: str, word: str) -> bool:
    """The list has "thankyou" too. But a friendship is no ship, and a herring no ring."""
    if (zipf(longer) >= COMMON or len(word) < MIN_COMPOUND_PART) and is_in_dictionary(longer, ENGLISH):
        return False
    return all(len(rest) > 2 and _is_plain(rest) for rest in longer.split(word, 1) if rest)


def _is_form_of(longer: str, word: str) -> bool:
    ending = longer.removeprefix(word)
    if ending == "s" and not is_in_dictionary(longer, ENGLISH):  # of a name
        return True
    return ending in _ENDINGS and lemma(longer, ENGLISH) == lemma(word, ENGLISH)


def _is_plain(piece: str) -> bool:
    """Whether it is a real word. The list has any two letters and many threes, so those must be commoner."""
    if len(piece) == 1:
        return piece == "a"
    return zipf(piece) >= {2: GRAMMAR, 3: EVERYDAY}.get(len(piece), KNOWN)


@cache
def _known() -> dict[str, float]:
    return frequencies.every_zipf(ENGLISH, rarest=int(KNOWN))
