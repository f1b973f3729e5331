"""What a parsed query means, given the places and the named trips that the library has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from photobrowser.language.lemmas import ENGLISH, is_stop_word, lemma
from photobrowser.language.words import words
from photobrowser.learning.arrays import Flags
from photobrowser.search import word_filters
from photobrowser.search.facets import trip
from photobrowser.search.facets.facet import Facet, Filter
from photobrowser.search.query import Query, parse, sentence_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import by_name, by_time, known, mentions, named_trips, unquoted
from photobrowser.search.where.known import Level
from photobrowser.search.where.mentions import FILLERS, Mention, Sureness
from photobrowser.search.written import occurrences

# Beside a place they ask for nothing more: `東京の写真`.
_UNSPACED_FILLERS = re.compile("写真|照片|旅行|[のでにへ的在都府県市]")


@dataclass(frozen=True)
class Interpretation:
    query: Query  # a place that narrows is one of its filters, and no part of its sentence
    mentions: tuple[Mention, ...] = ()  # of all the places that are asked for
    is_alone: bool = False  # the sentence is nothing but those
    doubtful: tuple[Mention, ...] = ()  # those that are still among other words in the sentence
    rest: str = ""  # the sentence without them


def interpret(snapshot: Snapshot, query: Query, has_reference: bool = False) -> Interpretation:
    """Beside a reference photo, a place narrows even where it is all that was typed."""
    if not (query.text and (known.of(snapshot).by_path or named_trips.given(snapshot))):
        return Interpretation(query)
    meant = _of_sentence(snapshot, with_whole_names(snapshot, query), has_reference)
    facets = {
        (each.facet, each.value.casefold()): _with_places(snapshot, each) for each in meant.query.filters
    }
    filters, repeats = (
        tuple(replace(each, facet=facets[each.facet, each.value.casefold()]) for each in some)
        for some in (meant.query.filters, meant.query.repeats)
    )
    return replace(meant, query=replace(meant.query, filters=filters, repeats=repeats))


def with_whole_names(snapshot: Snapshot, query: Query) -> Query:
    """Parsed again where the parser, which knows no library, has cut a name in two."""
    quoted = unquoted.with_quotes(snapshot, query)
    if quoted is not query and not verbatim(snapshot, query).any():  # the caption "Our place: Hamburg"
        return quoted
    return named_trips.as_a_name(snapshot, query)


def taken_in(snapshot: Snapshot, asked: Sequence[Mention]) -> Flags:
    """The rows that are known to be of any of these places or trips."""
    found = known.of(snapshot).flags(place for each in asked for place in each.places)
    for each in (each for mention in asked for each in mention.trips):
        found[each.rows] = True
    return found


def probably_in(snapshot: Snapshot, asked: Sequence[Mention]) -> Flags:
    return by_time.probably_in(snapshot, (place for each in asked for place in each.places))


def _of_sentence(snapshot: Snapshot, query: Query, has_reference: bool) -> Interpretation:
    found = named_trips.with_places(snapshot, query.words_in_place) if query.sentence else []
    found = [each for each in found if not _is_in_a_longer_phrase(query, each)]
    if any(each.is_negated for each in found) and verbatim(snapshot, query).any():
        found = [each for each in found if not each.is_negated]  # the caption "Not in Kansas any more"
    negated = [each for each in found if each.is_negated and each.sureness == Sureness.SURELY]
    found = [each for each in found if not each.is_negated]
    likely = [each for each in found if each.sureness > Sureness.HARDLY]
    asked = likely or found[:1]
    is_alone = bool(asked) and not _rest(query, [*asked, *negated])
    if is_alone and asked[0].sureness == Sureness.HARDLY:  # `nice trip` does not ask for Nice
        is_alone = words(query.sentence) == words(asked[0].parts[0])
    asked = asked if is_alone else likely
    sure = [each for each in asked if each.sureness == Sureness.SURELY]
    # In `Japan without people` the place narrows, and the other words decide.
    has_other_scores = has_reference or any(each.facet.lowers for each in query.filters)
    # Two places are alternatives, but `honeymoon Suva` asks for a part of the trip.
    kinds = {(bool(each.places), each.sureness) for each in asked}
    is_mixed = len(kinds) > 1 and not all(each.places for each in asked)
    if is_alone and not ((has_other_scores or is_mixed) and sure):
        narrows = all(each in sure for each in asked) and any(each.has_preposition for each in sure)
        chips = sure if narrows else []
        sentence = sentence_of(_blanked(query, negated), has_filters=False)
        narrowed = _narrowed(snapshot, query, [*chips, *negated], sentence)
        return Interpretation(narrowed, tuple(asked), is_alone=True)
    taken = [*sure, *negated]
    narrowed = _narrowed(snapshot, query, taken, _rest(query, taken)) if taken else query
    # Without the place, the season of `Norway in summer` is all that is left, and so a date.
    if taken and not _quoted(query) and (left := parse(_blanked(query, taken))).filters:
        narrowed = replace(narrowed, sentence=left.sentence, filters=(*narrowed.filters, *left.filters))
    doubtful = tuple(each for each in asked if each not in sure)
    return Interpretation(narrowed, tuple(asked), doubtful=doubtful, rest=_rest(query, [*asked, *negated]))


def verbatim(snapshot: Snapshot, query: Query) -> Flags:
    """The photos on which the whole query is written."""
    return occurrences.of_text(snapshot, query.text).written


def _blanked(query: Query, taken: Sequence[Mention]) -> str:
    text = query.words_in_place
    for start, end in (each.span for each in taken):
        text = text[:start] + "\0" * (end - start) + text[end:]
    return text


def _rest(query: Query, taken: Sequence[Mention]) -> str:
    """Empty if it asks for nothing."""
    text = re.sub(r"\0(?: (?:and|or) (?=\0)|['’]s\b|,|[のでにへ的])", " ", _blanked(query, taken))
    rest = sentence_of(text, has_filters=True).strip(" ,")
    left = words(_UNSPACED_FILLERS.sub(" ", rest))
    return "" if all(is_stop_word(w, ENGLISH) or lemma(w, ENGLISH) in FILLERS for w in left) else rest


def _quoted(query: Query) -> list[Filter]:
    return [each for each in query.with_repeats if each.facet is word_filters.PHRASE]


def _phrase_around(query: Query, mention: Mention) -> Filter | None:
    return next((each for each in _quoted(query) if each.span[0] < mention.span[1] <= each.span[1]), None)


def _is_in_a_longer_phrase(query: Query, mention: Mention) -> bool:
    phrase = _phrase_around(query, mention)
    return phrase is not None and words(phrase.value) != words(mention.typed)


def _narrowed(snapshot: Snapshot, query: Query, taken: Sequence[Mention], sentence: str) -> Query:
    """A place in quotes has its filter already."""
    taken = [each for each in taken if not _phrase_around(query, each)]
    rows: dict[str, Flags] = {}
    of_places = Facet("", lambda _, name: rows[name], lambda _: [], lambda name: f"in {name}")
    of_trips = replace(of_places, label=trip.FACET.label)
    filters = list(query.filters)
    repeats = list(query.repeats)
    for each in taken:
        facet = of_trips if each.trips and not each.places else of_places
        there = taken_in(snapshot, [each]) | probably_in(snapshot, [each])
        there |= by_name.rows_naming(snapshot, each)
        rows[each.name] = there | rows.get(each.name, there)
        is_caption = not each.is_negated and len(words(query.text)) > len(words(each.typed)) + 1
        added = Filter(facet, each.name, each.span, each.is_negated, query.text if is_caption else "")
        (repeats if added in filters else filters).append(added)
    filters.sort(key=lambda each: each.span)
    return replace(query, sentence=sentence, filters=tuple(filters), repeats=tuple(repeats))


def _with_places(snapshot: Snapshot, filter: Filter) -> Facet:
    """`-Norway`, `+Norway` and `"Norway"` also go by where a photo was taken."""
    facet = filter.facet
    if facet not in (word_filters.NOT, word_filters.WITH, word_filters.PHRASE):
        return facet
    found = named_trips.with_places(snapshot, filter.value)
    if len(found) != 1 or words(found[0].typed) != words(filter.value):
        return facet
    (mention,) = found
    if facet is word_filters.PHRASE and not (mention.trips or mentions.is_whole_name(mention)):
        return facet
    is_location = any(each.level == Level.LOCATION for each in mention.places)
    if mention.sureness == Sureness.HARDLY and not is_location:
        return facet
    there = taken_in(snapshot, [mention]) | probably_in(snapshot, [mention])
    if not mention.is_ordinary:
        there = there | by_name.rows_naming(snapshot, mention)
    if facet is word_filters.NOT:
        rows = facet.rows(snapshot, filter.value) & ~there
    elif mention.is_ordinary:
        rows = facet.rows(snapshot, filter.value) | there
    else:
        rows = there
    lowers = facet.lowers and mention.is_ordinary  # a fjord in Chile is no worse for looking like Norway
    return replace(facet, rows=lambda *_: rows, lowers=lowers)
