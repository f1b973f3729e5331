"""How common a word is in the common languages, by wordfreq's lists.

The scale is Zipf's: log10 of a word's occurrences in a billion. "Cat" has 4.8, "heron" 3.1 and "torii" 2.2.
"""

import gzip
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import accumulate, islice
from pathlib import Path

import msgpack

# The lists of these languages are read down to RAREST, and the others down to RAREST_ELSEWHERE.
MAIN_LANGUAGES = "en de es fr it pt nl".split()
OTHER_LANGUAGES = "sv da nb fi pl cs sk sl hu ro tr ca id vi ru uk bg el ar fa he hi".split()
LANGUAGES = MAIN_LANGUAGES + OTHER_LANGUAGES
# Both were chosen, not fitted. Rarer entries are often misspellings.
RAREST = 2
RAREST_ELSEWHERE = 3
# Levels on the scale, all chosen.
KNOWN = 3.0  # most people know the word
COMMON = 3.5
EVERYDAY = 4.0
GRAMMAR = 5.5  # such as "to" and "me"
CERTAIN = 9  # a word with a probability of 1; a list has a group of words for each step down from this
_STEPS = 100  # in one unit


@lru_cache(50_000)
def zipf(word: str, language: str) -> float:
    """0 where the word is too rare, or the language has no list."""
    if language not in LANGUAGES:
        return 0
    listed, group_ends = _list(language)
    at = listed.find(f"\n{word.casefold()}\n".encode())
    return 0 if at < 0 else CERTAIN - bisect_right(group_ends, at) / _STEPS


def reaches(word: str, level: float) -> bool:
    """In any of the main languages. Their lists take half a second to load, so ask this last."""
    return any(zipf(word, each) >= level for each in MAIN_LANGUAGES)


def every_zipf(language: str, rarest: int = RAREST) -> dict[str, float]:
    """For many look-ups. The language must have a large list."""
    groups = _groups(language, "large", rarest)
    return {word.decode(): CERTAIN - step / _STEPS for step, group in enumerate(groups) for word in group}


def load() -> None:
    for language in LANGUAGES:
        _list(language)


def file_of(language: str, size: str) -> Path:
    """As `wordfreq.available_languages` has it. Importing wordfreq would take longer than reading a list."""
    package = find_spec("wordfreq")
    assert package and package.origin
    return Path(package.origin).with_name("data") / f"{size}_{language}.msgpack.gz"


@cache
def _list(language: str) -> tuple[bytes, list[int]]:
    """As one text, read only as far as needed: wordfreq's own look-up takes 100 MB for a large list."""
    size, rarest = ("large", RAREST) if language in MAIN_LANGUAGES else ("small", RAREST_ELSEWHERE)
    groups = [b"\n".join([b"", *group]) for group in _groups(language, size, rarest)]
    return b"".join(groups) + b"\n", list(accumulate(map(len, groups)))


def _groups(language: str, size: str, rarest: int) -> Iterator[list[bytes]]:
    with gzip.open(file_of(language, size)) as file:
        items = msgpack.Unpacker(file, raw=True)  # wordfreq.read_cBpack describes the format
        items.read_array_header()
        items.skip()
        yield from islice(items, (CERTAIN - rarest) * _STEPS)
