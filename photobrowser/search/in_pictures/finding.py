"""Where what was typed stands in a row of letters, and how well it fits there."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import pairwise

import numpy as np

from photobrowser.language import frequencies, joined_words
from photobrowser.language.letters import Gap, Letters, letters_of
from photobrowser.learning.arrays import Flags, Integers
from photobrowser.search.substrings import Bytes, Trigrams, starts_of

# These were chosen, not fitted, and checked on the even-numbered pictures with text.
MIN_IN_A_RUN = 3  # letters of a word that counts within a longer run, or begins one
MIN_INNER_PART = 4  # of a fragment that may stand anywhere in one
MIN_FOR_A_MISREADING = 6  # letters of a word of which one may be wrong, missing or added
MIN_NUMBER_PART = 5  # digits that count within a longer number
MIN_LONG_NUMBER = 7  # digits, as of a telephone number, which may be grouped in any way
YEAR_DIGITS = 4  # so many stand by themselves beside a point, as in 30.03.2018; the 50 of 12.50 does not
MAX_RUNS = 200  # the commonest different ones, that are judged for one word; each takes 0.1 ms
_GROUP = 3  # digits, as in 1,250


class Fit(IntEnum):
    NONE = 0
    INSIDE = 1  # its letters are there, but mean something else, as the cat in "location" does
    NEAR = 2  # it is a fragment of what stands there, or one letter differs
    WHOLE = 3  # it is there as a word, with or without its spaces


@dataclass(frozen=True)
class Ranges:
    """Where something was found in the bytes of a `Letters`, and the `Fit` of each."""

    starts: Integers
    ends: Integers
    fits: Integers


def find(letters: Letters, typed: str, trigrams: Trigrams | None = None) -> Ranges:
    """The letters' trigrams only make it quicker."""
    wanted = letters_of([typed])
    if not wanted or not letters:
        return Ranges(*np.zeros((3, 0), np.int64))
    text = np.frombuffer(letters.text, np.uint8)
    occurrences = partial(trigrams.starts_of if trigrams else starts_of, text=text)
    exact = _exact(letters, wanted, occurrences(wanted.text))
    is_long_word = wanted.text.isalpha() and len(wanted) >= MIN_FOR_A_MISREADING
    if not is_long_word or max(wanted.gaps[1:]) >= Gap.POINT:
        return exact
    starts, ends = _misread(letters, wanted.text, occurrences)
    return Ranges(
        np.concatenate([exact.starts, starts]),
        np.concatenate([exact.ends, ends]),
        np.concatenate([exact.fits, np.full(len(starts), Fit.NEAR)]),
    )


def _exact(letters: Letters, wanted: Letters, starts: Integers) -> Ranges:
    is_number = wanted.text.isdigit()
    digits = sum(byte in b"0123456789" for byte in wanted.text)
    is_wrong = np.zeros(len(starts), bool)
    is_split = np.zeros(len(starts), bool)  # it has a gap that was not typed
    for at in range(1, len(wanted) if len(starts) else 0):
        gaps = _gaps(letters, starts + at)
        typed = wanted.gaps[at]
        is_wrong |= gaps == Gap.START
        if wanted.text[at - 1 : at + 1].isdigit() and digits < MIN_LONG_NUMBER:
            is_wrong |= ~_is_same_grouping(gaps, typed, is_number and len(wanted) - at == _GROUP)
        if typed == Gap.NONE:
            is_split |= gaps >= Gap.POINT
    ends = starts + len(wanted)
    edges = np.stack([_gaps(letters, starts), _gaps(letters, ends)])
    is_whole = ((edges >= Gap.JOINT) & ((edges != Gap.POINT) | (digits >= YEAR_DIGITS))).all(axis=0)
    kept = ~is_wrong & (is_whole | ~is_split)
    starts, ends, is_whole, is_split = starts[kept], ends[kept], is_whole[kept], is_split[kept]
    fits = np.where(is_whole, Fit.WHOLE, Fit.INSIDE)
    if not digits:
        fits[is_split] = _fits_with_gaps(letters, starts[is_split], len(wanted))
        fits[~is_whole] = _fits_in_runs(letters, starts[~is_whole], wanted)
    elif digits >= MIN_LONG_NUMBER:
        fits[:] = Fit.WHOLE
    elif len(wanted) >= MIN_NUMBER_PART and Gap.POINT not in wanted.gaps:
        fits[~is_whole] = Fit.NEAR
    return Ranges(starts, ends, fits)


def _is_same_grouping(gaps: Bytes, typed: int, may_part_thousands: bool) -> Flags:
    """12.50 is neither 1250 nor 12:50, but 1,250 is 1250."""
    if may_part_thousands and typed in (Gap.NONE, Gap.POINT):
        return gaps <= Gap.POINT
    return gaps == typed if typed <= Gap.POINT else gaps > Gap.POINT


def _fits_with_gaps(letters: Letters, starts: Integers, length: int) -> list[Fit]:
    def fit(text: bytes, gaps: bytes) -> Fit:
        cuts = [0, *(at for at in range(1, length) if gaps[at] >= Gap.POINT), length]
        pieces = [text[start:end].decode() for start, end in pairwise(cuts)]
        if all(len(each) == 1 for each in pieces):  # S A L E, and D.I.Y.
            return Fit.WHOLE if len(pieces) >= MIN_IN_A_RUN else Fit.INSIDE
        if length <= MIN_IN_A_RUN or (
            joined_words.is_word(text.decode()) and joined_words.are_other_words(pieces)
        ):
            return Fit.NONE
        return Fit.WHOLE

    forms = [(letters.text[at : at + length], letters.gaps[at : at + length]) for at in starts.tolist()]
    judged = {form: fit(*form) for form in set(forms)}
    return [judged[form] for form in forms]


def _fits_in_runs(letters: Letters, starts: Integers, wanted: Letters) -> list[Fit]:
    word = wanted.text.decode()
    if len(word) < MIN_IN_A_RUN:
        return [Fit.INSIDE] * len(starts)
    ends = starts + len(wanted)
    bounds = (_run_edges(letters, starts, -1), starts, ends, _run_edges(letters, ends, 1))
    text = letters.text
    around = [
        (text[first:start], text[end:last])
        for first, start, end, last in zip(*(each.tolist() for each in bounds), strict=True)
    ]
    is_several = max(wanted.gaps[1:]) >= Gap.SPACE
    judged = {
        sides: _fit_in_run(
            sides[0].decode(errors="ignore"), word, sides[1].decode(errors="ignore"), is_several
        )
        for sides, _ in Counter(around).most_common(MAX_RUNS)
    }
    return [judged.get(sides, Fit.INSIDE) for sides in around]


def _fit_in_run(before: str, word: str, after: str, is_several: bool) -> Fit:
    if joined_words.holds(before, word, after):
        return Fit.WHOLE
    if is_several or joined_words.zipf(word) >= frequencies.COMMON:
        return Fit.INSIDE
    if joined_words.is_word(before + word + after):
        # Only what is no word may be unfinished: Hund does not begin "hundred".
        is_finished = joined_words.is_word(word) or frequencies.reaches(word, frequencies.COMMON)
        return Fit.INSIDE if before or is_finished else Fit.NEAR
    if len(word) >= MIN_INNER_PART or not (before or joined_words.is_word(word)):
        return Fit.NEAR
    return Fit.INSIDE


def _run_edges(letters: Letters, edges: Integers, step: int) -> Integers:
    """The nearest gap in that direction, or else as far as a word reaches."""
    edges = edges.copy()
    moving = np.arange(len(edges))
    for _ in range(joined_words.MAX_LETTERS):
        moving = moving[_gaps(letters, edges[moving]) == Gap.NONE]
        if not len(moving):
            break
        edges[moving] += step
    return edges


def _misread(
    letters: Letters, word: bytes, occurrences: Callable[[bytes], Integers]
) -> tuple[Integers, Integers]:
    """One half of such a word is right. What is a word itself was not misread: a wizard is no lizard."""
    half = len(word) // 2
    heads = occurrences(word[:half])
    heads = heads[_gaps(letters, heads) >= Gap.JOINT]
    tails = occurrences(word[half:]) + len(word) - half
    tails = tails[_gaps(letters, tails) >= Gap.JOINT]
    found = [
        _with_one_slip(letters, word, np.concatenate([heads, tails - length]), length)
        for length in range(len(word) - 1, len(word) + 2)
    ]
    starts, ends = np.concatenate(found, axis=1)
    for at in range(1, len(word) + 1):
        kept = (starts + at >= ends) | (_gaps(letters, starts + at) < Gap.SPACE)
        starts, ends = starts[kept], ends[kept]
    read = [letters.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    near = {each for each in set(read) if not joined_words.is_word(each.decode(errors="replace"))}
    kept = np.array([each in near for each in read], bool)
    return starts[kept], ends[kept]


def _with_one_slip(letters: Letters, word: bytes, starts: Integers, length: int) -> Integers:
    """The starts and ends of the stretches between two gaps that are one byte from being the word.

    Their common beginning and their common ending then leave at most one byte of the longer of the two.
    """
    starts = starts[(starts >= 0) & (starts + length <= len(letters))]
    starts = starts[_gaps(letters, starts) >= Gap.JOINT]
    starts = starts[_gaps(letters, starts + length) >= Gap.JOINT]
    text = np.frombuffer(letters.text, np.uint8)
    common = np.zeros(len(starts), np.int64)
    for edge, step, wanted in ((0, 1, word), (length - 1, -1, word[::-1])):
        alike = np.arange(len(starts))
        for at, byte in enumerate(wanted[:length]):
            alike = alike[text[starts[alike] + (edge + step * at)] == byte]
            common[alike] += 1
    is_the_word = (common == 2 * length) & (length == len(word))
    starts = starts[(common >= max(length, len(word)) - 1) & ~is_the_word]
    return np.stack([starts, starts + length])


def _gaps(letters: Letters, offsets: Integers) -> Bytes:
    """The gap before each. At the text's end it comes round to that of its start."""
    return np.frombuffer(letters.gaps, np.uint8).take(offsets, mode="wrap")
