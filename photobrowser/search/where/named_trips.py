"""Finding the names that the user gave to trips among the words of a query. They are read as places are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from photobrowser.language.lemmas import ENGLISH, is_stop_word, lemma
from photobrowser.language.word_classes import WordClass, class_of
from photobrowser.language.words import fold, words
from photobrowser.search import trips
from photobrowser.search.facets import times_of_year
from photobrowser.search.query import Query
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import mentions, names
from photobrowser.search.where.mentions import FILLERS, UNIT, Mention, Sureness
from photobrowser.search.written import word_parts
from photobrowser.store.typed.trip_names import TripName

_LEAD_IN = re.compile(
    r"(?<!\S)(?:(?P<not>not )?(?:taken )?(?P<preposition>on|during|from|in|at) )?(?:(?:our|my|the) )?\Z",
    re.IGNORECASE,
)


def given(snapshot: Snapshot) -> Sequence[TripName]:
    """The names that the user gave. It is quick, as it finds no trips."""
    return snapshot.until_edited("trips' names", snapshot.typed.trip_names)


def as_a_name(snapshot: Snapshot, query: Query) -> Query:
    """A query that is all of a trip's name has no filters: "Christmas 2019" may have lasted a fortnight."""
    if query.filters and any(fold(query.text).split() == fold(each.name).split() for each in given(snapshot)):
        return Query(query.text, query.text.strip(), (), (), query.text)
    return query


def with_places(snapshot: Snapshot, text: str) -> list[Mention]:
    """The mentions of places and of trips, from left to right."""
    found = mentions.in_text(snapshot, text)
    of_trips = [each for name in given(snapshot) for each in _of_name(snapshot, text, name)]
    for each in sorted(of_trips, key=lambda each: (-len(each.parts[0]), -each.sureness)):
        start, end = each.span
        met = [other for other in found if other.span[0] < end and start < other.span[1]]
        if len(met) == 1 and met[0].parts == each.parts:  # two trips, or a trip named after its place
            joined = replace(met[0], trips=tuple(dict.fromkeys((*met[0].trips, *each.trips))))
            if each.sureness >= met[0].sureness or met[0].places:
                found[found.index(met[0])] = joined
        elif all(not other.trips and other.span[1] <= end and _start(other) >= start for other in met):
            found = [*(other for other in found if other not in met), each]
    return sorted(found, key=lambda each: each.span)


def _of_name(snapshot: Snapshot, text: str, name: TripName) -> Iterator[Mention]:
    """By its longest run of words in the text. Only all that is particular to the name narrows a search."""
    units = list(UNIT.finditer(text))
    keys = [fold(each[0]) for each in units]
    own = [fold(each) for each in UNIT.findall(name.name)]
    at, _, size = SequenceMatcher(None, keys, own, autojunk=False).find_longest_match()
    run = units[at : at + size]
    if keys != own:
        telling = [number for number, each in enumerate(run) if _says_something(each[0])]
        if not telling:
            return
        if size < len(own):
            run = run[telling[0] : telling[-1] + 1]
    if not run or "\0" in (typed := text[run[0].start() : run[-1].end()]):
        return
    asked = _particular(snapshot, typed)
    particular = _particular(snapshot, name.name)
    if size < len(own) and not any(_may_name(snapshot, each) for each in asked):
        return  # `Norway` is not all of "Norway and Sweden", nor `big` of "The big tour"
    is_plain = len(run) == 1 and _has_a_meaning_of_its_own(snapshot, typed)
    is_sure = asked >= particular and not is_plain
    lead_in = _LEAD_IN.search(text, 0, run[0].start())
    named = tuple(trip for trip in trips.of_library(snapshot) if name.id in [each.id for each in trip.names])
    if named:
        yield Mention(
            (typed,),
            (lead_in.start() if lead_in else run[0].start(), run[-1].end()),
            (),
            Sureness.SURELY if is_sure else Sureness.PERHAPS,
            is_ordinary=not is_sure,
            has_preposition=bool(lead_in and lead_in["preposition"]),
            is_negated=bool(lead_in and lead_in["not"]),
            trips=named,
        )


def _start(mention: Mention) -> int:
    """Of its name, without a preposition."""
    return mention.span[1] - len(mention.typed)


def _says_something(word: str) -> bool:
    return not (word.isdigit() or is_stop_word(word, ENGLISH) or lemma(word, ENGLISH) in FILLERS)


def _particular(snapshot: Snapshot, text: str) -> set[str]:
    """Its words but those for places, years and the like: "honeymoon" of "Our honeymoon in Fiji, 2016"."""
    sure = [each for each in mentions.in_text(snapshot, text) if not each.is_ordinary or each.sureness]
    of_places = {word for each in sure for word in words(each.typed)}
    return {word.lower() for word in words(text) if word not in of_places and _says_something(word)}


def _may_name(snapshot: Snapshot, word: str) -> bool:
    """Whether the word alone can stand for a trip with a longer name."""
    if mentions.is_a_person(snapshot, word) or times_of_year.named(word):
        return False
    return class_of(word, ENGLISH) is WordClass.NOUN or not names.is_ordinary(word, ())


def _has_a_meaning_of_its_own(snapshot: Snapshot, word: str) -> bool:
    """A trip called "Beach" is not all that `dog on a beach` asks for."""
    return word_parts.can_be_seen(snapshot, word) or not _may_name(snapshot, word.lower())
