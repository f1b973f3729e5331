"""The names of a library's places, and which of them are ordinary words too."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import regex

from photobrowser.language.lemmas import ENGLISH, dictionary_form, is_in_dictionary
from photobrowser.language.words import fold, without_umlauts, words
from photobrowser.places.address import Name
from photobrowser.search.places import from_addresses
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known
from photobrowser.search.where.known import Level, Place, PlacePath

MIN_LETTERS = 3  # chosen: of a word that finds a place with a longer name
_CACHED_NAMES = 2000  # for those that one keystroke after another asks about
_APOSTROPHES = re.compile("['’ʻʼ‘]")
_GAP = regex.compile(r"[^\p{L}\p{M}\p{N}\n]+")
_SAINT = re.compile(r"\b(?:saint|sankt)\b")
# The dictionaries have these in lower case too, for a varnish, a carriage and the like. Nobody means that.
_ONLY_NAMES = frozenset(
    """accra ankara astrakhan bangkok berlin bologna bursa cairns charleston chesterfield curacao delft dundee
    fes gibraltar granada guadeloupe halle hungary jaffa japan jordan kent laos liechtenstein lima limerick
    london luxembourg manila michigan morocco muscat oxford paris saskatoon shanghai stellenbosch surrey
    tangier togo trier vatican wakefield wales woking worthing""".split()
)
# The table leaves out names of two letters, since most are words too.
_ABBREVIATIONS = {"United States": ("US", "U.S.", "U.S.A."), "United Kingdom": ("UK", "U.K.")}
_NEAR = re.compile(r"\Anear +", re.IGNORECASE)


@dataclass(frozen=True)
class _Index:
    texts_of: Callable[[Place], Iterable[str]]
    paths: dict[str, tuple[PlacePath, ...]] = field(default_factory=dict)  # of the places that have each text

    def changed(self, gone: Sequence[Place], new: Sequence[Place]) -> "_Index":
        if not gone and not new:
            return self
        paths = self.paths.copy()
        for place in gone:
            for text in self.texts_of(place):
                paths[text] = tuple(each for each in paths[text] if each != place.path)
                if not paths[text]:
                    del paths[text]
        for place in new:
            alone = (place.path,)  # most texts are of one place, and share this
            for text in self.texts_of(place):
                paths[text] = paths.get(text, ()) + alone
        return _Index(self.texts_of, paths)

    def beginning(self, prefix: str) -> Iterator[PlacePath]:
        ordered = self.ordered
        for at in range(bisect_left(ordered, prefix), len(ordered)):
            if not ordered[at].startswith(prefix):
                return
            yield from self.paths[ordered[at]]

    @cached_property
    def ordered(self) -> list[str]:
        return sorted(self.paths)


class PlaceNames:
    def __init__(self, places: Mapping[PlacePath, Place], earlier: "PlaceNames | None" = None) -> None:
        """Only the names that the earlier one lacks are read."""
        self._places = places
        before = earlier._places if earlier else {}
        gone = _not_among(before, places)
        new = _not_among(places, before)
        self._by_key: _Index = (earlier._by_key if earlier else _Index(keys_of)).changed(gone, new)
        self._by_word: _Index = (earlier._by_word if earlier else _Index(_word_keys)).changed(gone, new)

    def named(self, key: str) -> list[Place]:
        return self._at(self._by_key.paths.get(key, ()))

    def with_word(self, key: str) -> list[Place]:
        """Those with this word in the name that is shown."""
        return self._at(self._by_word.paths.get(key, ()))

    def with_word_beginning(self, prefix: str) -> list[Place]:
        return self._at(self._by_word.beginning(prefix))

    def with_name_beginning(self, prefix: str) -> list[Place]:
        """By any of their names."""
        return self._at(self._by_key.beginning(prefix))

    def spelling(self, word: str) -> str:
        """Of one of `spelled_words`."""
        names = (self.with_word(word) or self.named(word))[0].names
        written = (each for name in names for text in (name.text, *name.others) for each in _words_of(text))
        return next((each for each in written if key(each) == word), word)

    @cached_property
    def spelled_words(self) -> list[str]:
        """The keys to which a spelling is corrected: words of the names that are shown, and countries."""
        countries = (each for path, each in self._places.items() if len(path) == Level.COUNTRY)
        others = {each for country in countries for each in keys_of(country) if each.isalpha()}
        return self._by_word.ordered + sorted(others.difference(self._by_word.paths))

    def _at(self, paths: Iterable[PlacePath]) -> list[Place]:
        return [self._places[each] for each in dict.fromkeys(paths)]


def _not_among(places: Mapping[PlacePath, Place], others: Mapping[PlacePath, Place]) -> list[Place]:
    """Those that are missing there, or go by other names."""
    return [
        place
        for path, place in places.items()
        if (other := others.get(path)) is not place and (other is None or other.names != place.names)
    ]


def of(snapshot: Snapshot) -> PlaceNames:
    def make() -> PlaceNames:
        names = PlaceNames(known.of(snapshot).by_path, snapshot.carried.get("last place names"))
        snapshot.carried["last place names"] = names
        return names

    return snapshot.remembered("place names", lambda: from_addresses(snapshot, "place names", make))


def key(name: str) -> str:
    """The same for "St. Michael's" and "saint michaels"."""
    if name.isascii() and name.isalpha() and not _SAINT.match(name.lower()):  # most are one plain word
        return name.lower()
    return _SAINT.sub("st", _GAP.sub(" ", fold(_APOSTROPHES.sub("", name)))).strip()


def is_ordinary(word: str, languages: Sequence[str]) -> bool:
    """It is also a word without a capital, in English or in one of these languages."""
    return fold(word) not in _ONLY_NAMES and any(
        is_in_dictionary(word, each) and dictionary_form(word.lower(), each).islower()
        for each in dict.fromkeys((ENGLISH, *languages))
    )


def places_typed(snapshot: Snapshot, typed: str) -> list[Place]:
    """By a whole name, such as "Paris" or "Paris, France". Failing that, by words of the name."""
    names = of(snapshot)
    if whole := names.named(key(typed)):
        return whole
    parts = [key(part) for part in without_near(typed).split(",") if key(part)]
    if len(parts) == 1 and not names.named(parts[0]):
        parts = parts[0].split()
    found: list[Place] | None = None
    for part in parts:
        places = names.named(part) or names.with_word(part) or names.with_word_beginning(part)
        found = places if found is None else known.in_both(found, places)
    return found or []


def without_near(typed: str) -> str:
    """A town's photos include those that are only near it, so "near Odda" asks for Odda."""
    return _NEAR.sub("", typed)


def keys_of(place: Place) -> frozenset[str]:
    return frozenset(map(key, _ABBREVIATIONS.get(place.name, ()))).union(*map(_keys, place.names))


def is_shown_name(place: Place, typed: str) -> bool:
    return shown_key(place) == key(typed)


def shown_key(place: Place) -> str:
    return _cached_key(place.name)


def is_users_own(place: Place) -> bool:
    """Nobody but the user writes a location, and a place without a country is in no table."""
    return place.level == Level.LOCATION or not place.path[0]


_cached_key = lru_cache(_CACHED_NAMES)(key)


@lru_cache(_CACHED_NAMES)
def _keys(name: Name) -> tuple[str, ...]:
    """All its names are folded as one text, which is several times quicker."""
    if not name.others and name.text.isascii() and name.text.isalpha():  # as most are
        return (key(name.text),)
    every = "\n".join([" ".join(name.text.split()), *name.others])
    if re.search("[äöüÄÖÜ]", every):
        every += "\n" + without_umlauts(every)
    return tuple(set(filter(None, map(str.strip, key(every).split("\n")))))


def _word_keys(place: Place) -> set[str]:
    name = place.name
    found = key(name).split()
    if _APOSTROPHES.search(name):
        found += map(key, words(name))
    return {word for word in found if len(word.encode()) >= MIN_LETTERS and not word.isdigit()}


def _words_of(name: str) -> list[str]:
    """With and without a possessive."""
    return words(name) + words(_APOSTROPHES.sub("", name))
