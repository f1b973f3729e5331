"""The shipped lists of what says nothing of a photo's subject, and finding their entries in a text."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any

import regex

from photobrowser import locations
from photobrowser.language.lemmas import ENGLISH, is_in_dictionary, lemma
from photobrowser.language.words import fold, is_unspaced

# Unlike a word, a token keeps its digits: "D750" is one.
TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
# Both were chosen, not fitted.
MIN_JOINED_LETTERS = 4  # of a word that a tag joins to a maker
MAX_JOINED_LETTERS = 40  # of the whole tag
_MODEL_CODE = re.compile(r"[a-z]{1,3}\d[a-z\d]*|\d+[a-z][a-z\d]*")


class NoiseKind(StrEnum):
    """resources/noise.toml explains each."""

    GEAR = "gear"
    TECHNIQUE = "technique"
    DOUBTFUL = "doubtful"
    MODEL = "models"
    TAG = "tags"
    NOTICE = "notices"


def entries_in(tokens: Sequence[str]) -> Iterator[tuple[range, NoiseKind]]:
    """Where entries stand among these folded tokens. The longest that begins at a token is taken."""
    end = 0
    for at, entries in enumerate(map(_beginning_with, tokens)):
        for entry, kind in entries:
            if at >= end and tuple(tokens[at : at + len(entry)]) == entry:
                end = at + len(entry)
                yield range(at, end), kind


@cache
def unspaced(*kinds: NoiseKind) -> re.Pattern[str]:
    """Finds the entries in scripts without spaces, which are no tokens of their own."""
    found = [entry for kind in kinds for entry in _entries(_lists()[kind]) if is_unspaced(entry)]
    return re.compile("|".join(sorted(found, key=len, reverse=True)))


def namesakes_in(line: str) -> frozenset[str]:
    """The words such as "Fuji" that mean gear in this line."""
    lower = line.lower()
    patterns = _lists()["namesakes"]
    return frozenset(word for word in patterns if word in lower and re.search(patterns[word], lower))


def is_namesake(word: str) -> bool:
    return word in _lists()["namesakes"]


def is_thanks_to_viewers(tokens: Sequence[str]) -> bool:
    return not any(_section("thanks", each).isdisjoint(tokens) for each in ("words", "reasons"))


def is_place(name: Sequence[str]) -> bool:
    """By its first or last word, which are folded."""
    return begins_as_place(name) or (len(name) > 1 and name[-1] in _section("places", "last"))


def begins_as_place(name: Sequence[str]) -> bool:
    """That needs no capitals: "loch ness" is a name, and "wooden bridge" is none."""
    return len(name) > 1 and name[0] in _section("places", "first")


def is_chatter(word: str, language: str) -> bool:
    listed = _section("chatter", language)
    return fold(word) in listed or lemma(word, language) in listed


def is_too_general(key: str, language: str) -> bool:
    """It may belong to a topic, but could not name one."""
    languages = ("ja", "zh") if is_unspaced(key) else (language,)
    return any(key in _section("general", each) for each in languages)


def may_be_gear(key: str) -> bool:
    """As "canon" may, which is kept for the sake of Canon City."""
    parts = key.split()
    return any(len(span) == len(parts) and kind is NoiseKind.DOUBTFUL for span, kind in entries_in(parts))


@lru_cache(100_000)
def _beginning_with(token: str) -> Sequence[tuple[tuple[str, ...], NoiseKind]]:
    if token in _by_first_token():
        return _by_first_token()[token]
    for kind in (NoiseKind.GEAR, NoiseKind.TECHNIQUE, NoiseKind.TAG):
        beginnings, endings = _wildcards(kind)
        rests = (token.removeprefix(each) for each in beginnings if token.startswith(each))
        is_joined = token.endswith(endings) or any(map(_is_word_or_model, rests))
        if is_joined and not is_in_dictionary(token, ENGLISH):
            return [((token,), kind)]
    joined = _as_joined(token)
    return [((token,), joined)] if joined and not is_in_dictionary(token, ENGLISH) else []


def _as_joined(token: str) -> NoiseKind | None:
    """As "depthoffield" is one entry, "canonlens" two, and "canon5d" and "5dmarkiii" one and a code."""
    entries = _without_spaces()
    if token in entries:
        return entries[token]
    if len(token) > MAX_JOINED_LETTERS:
        return None
    for at in range(1, len(token)):
        first = entries.get(token[:at]) if at >= MIN_JOINED_LETTERS else None
        second = entries.get(token[at:]) if len(token) - at >= MIN_JOINED_LETTERS else None
        if first and (second or _MODEL_CODE.fullmatch(token[at:])):
            return NoiseKind.GEAR
        if second is NoiseKind.GEAR and _MODEL_CODE.fullmatch(token[:at]):
            return NoiseKind.GEAR
    return None


@cache
def _without_spaces() -> dict[str, NoiseKind]:
    every = (each for entries in _by_first_token().values() for each in entries)
    return {"".join(entry): kind for entry, kind in every if kind is not NoiseKind.MODEL}


def _is_word_or_model(rest: str) -> bool:
    """As in "sonyalpha" and "nikond750", but not in "Sonya"."""
    return not rest.isalpha() or (len(rest) >= MIN_JOINED_LETTERS and is_in_dictionary(rest, ENGLISH))


@cache
def _by_first_token() -> dict[str, list[tuple[tuple[str, ...], NoiseKind]]]:
    every = [
        (tuple(TOKEN.findall(fold(entry))), kind)
        for kind in NoiseKind
        for entry in _entries(_lists()[kind])
        if not entry.startswith("*")
    ]
    found: dict[str, list[tuple[tuple[str, ...], NoiseKind]]] = {}
    for entry, kind in sorted(every, key=lambda each: -len(each[0])):
        found.setdefault(entry[0], []).append((entry, kind))
    return found


@cache
def _wildcards(kind: NoiseKind) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The beginnings of words, and their endings."""
    entries = _entries(_lists()[kind])
    beginnings = tuple(entry[:-1] for entry in entries if entry.endswith("*"))
    return beginnings, tuple(entry[1:] for entry in entries if entry.startswith("*"))


@cache
def _section(table: str, name: str) -> frozenset[str]:
    return frozenset(map(fold, _entries(_lists()[table].get(name, ""))))


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(locations.shipped("resources/noise.toml").read_text("utf-8"))
