"""Finding the names of the library's places among the words of a query, and telling how sure each is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

import regex

from photobrowser.language.frequencies import COMMON, EVERYDAY, reaches
from photobrowser.language.lemmas import ENGLISH, GERMAN, is_stop_word
from photobrowser.language.noise_lists import begins_as_place
from photobrowser.language.word_classes import WordClass, class_of
from photobrowser.language.words import fold, is_unspaced, words
from photobrowser.search.facets import person
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.trips import Trip
from photobrowser.search.vectors.query_vectors import is_colour
from photobrowser.search.where import known, names
from photobrowser.search.where.known import Level, Place
from photobrowser.search.written import lexicon, word_parts

# These were all chosen, not fitted.
MAX_UNITS = 8  # of one name
MAX_MENTIONS = 16
MAX_CODE_LETTERS = 2  # "de" and "it" are far more often words than countries
MIN_BEGINNING = 4  # letters of an unfinished name

# A name begins and ends with one of these: a Chinese character, a run of one Japanese script, or a word.
UNIT = regex.compile(
    r"\p{Han}|[\p{Katakana}ー]+|\p{Hiragana}+|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Katakana}\p{Hiragana}]]+",
    regex.VERSION1,
)
# Beside a place they ask for nothing more: `our trip to Norway`.
FILLERS = frozenset("take taken trip holiday vacation visit travel foto fotos bilder urlaub reise".split())
_DIRECTION = r"(?:(?:north|south)(?:[- ]?(?:east|west))?|east|west)(?:ern| of)? "
_LEAD_IN = re.compile(
    r"(?<!\S)(?P<not>not )?(?:taken )?(?P<preposition>in|at|near|around|from|to|im|bei|à|en|em) "
    rf"(?P<the>the )?(?:{_DIRECTION})?\Z|(?<!\S){_DIRECTION}\Z",
    re.IGNORECASE,
)
_LEAD_IN_LENGTH = 50  # characters, which is more than the longest
_ENDS_A_PHRASE = re.compile(r" *(?:[\0.,;)!?]|\Z)| +(?:in|at|on|with|and|or|by|during)\b", re.IGNORECASE)
_BESIDE = re.compile(r" *,? *| in ", re.IGNORECASE)
_BEGINS_OTHER_NAMES = frozenset("new port san santa st saint".split())


class Sureness(IntEnum):
    HARDLY = 0  # it counts only where the query has nothing else: `reading`, but not `girl reading`
    PERHAPS = 1  # both meanings are searched for: `Turkey beach`
    SURELY = 2  # it narrows: `Norway boats`, `in Reading`


@dataclass(frozen=True)
class Mention:
    parts: tuple[str, ...]  # as typed: "Paris" and "France"
    span: tuple[int, int]  # in the query's text, with a preposition before it
    places: tuple[Place, ...]
    sureness: Sureness
    is_ordinary: bool  # it may be meant as a word, or as a person
    has_preposition: bool = False
    is_negated: bool = False
    trips: tuple[Trip, ...] = ()  # to which the user gave this name
    landmark: str = ""  # the longer name that it may be part of, such as "London Eye"

    @property
    def typed(self) -> str:
        return " ".join(self.parts)

    @property
    def name(self) -> str:
        """As the library shows it."""
        if self.trips and not self.places:
            return " or ".join(each.label for each in self.trips)
        shown = [each.name for each in self.places if names.is_shown_name(each, self.parts[0])]
        first = next(iter(shown or [each.name for each in self.places]), self.parts[0])
        others = [each for each in self.parts[1:] if names.key(each) not in names.key(first)]
        return ", ".join([first, *others])


def in_text(snapshot: Snapshot, text: str) -> list[Mention]:
    """From left to right, the longest names first. `text` has \\0 for all that is not to be read."""
    if not known.of(snapshot).by_path:
        return []
    found: list[Mention] = []
    for each in _single(snapshot, text):
        if found and (joined := _qualified(text, found[-1], each)):
            found[-1] = joined
        elif len(found) == MAX_MENTIONS:
            break
        else:
            found.append(each)
    return found


def is_whole_name(mention: Mention) -> bool:
    """Or else it is a word of a name, or the beginning of one."""
    return len(mention.parts) > 1 or any(
        names.key(mention.parts[0]) in names.keys_of(each) for each in mention.places
    )


def _single(snapshot: Snapshot, text: str) -> Iterator[Mention]:
    index = names.of(snapshot)
    units = [each.span() for each in UNIT.finditer(text)]
    done = 0
    for at, (start, first_end) in enumerate(units):
        if start < done:
            continue
        for _, end in reversed(units[at : at + MAX_UNITS]):
            typed = text[start:end]
            places = [] if "\0" in typed else index.named(names.key(typed))
            if places and (mention := _by_name(snapshot, text, (start, end), places)):
                break
        else:
            mention = _by_word(snapshot, text, (start, first_end), is_last=at == len(units) - 1)
        if mention:
            yield replace(mention, span=(max(mention.span[0], done), mention.span[1]))
            done = mention.span[1]


def _by_name(snapshot: Snapshot, text: str, span: tuple[int, int], places: list[Place]) -> Mention | None:
    start, end = span
    typed = text[start:end]
    parts = words(typed)
    is_whole_query = parts == words(text)
    is_shown = any(names.is_shown_name(each, typed) for each in places)
    is_country = any(each.level == Level.COUNTRY for each in places)
    is_short = len(typed) <= (1 if is_unspaced(typed) else MAX_CODE_LETTERS)
    is_word = all(names.is_ordinary(each, snapshot.languages) for each in parts)
    is_word &= not (is_country and len(parts) > 1)
    if all(is_stop_word(each, ENGLISH) for each in parts) and not (typed.isupper() and not text.isupper()):
        is_word = True
        if not is_whole_query or typed.islower() or (is_short and not typed.isupper()):
            return None
    is_ordinary = is_word or is_short or is_a_person(snapshot, typed)
    lead_in = _lead_in(text, start)
    has_preposition = bool(lead_in and lead_in["preposition"])
    is_capitalised = _is_capitalised(snapshot, text, span)
    # "Island" is Iceland in German, but `island` and `Easter Island` are not.
    is_foreign_word = is_word and not is_shown and not is_short and len(parts) == 1
    if is_foreign_word and (typed.islower() or not (is_whole_query or has_preposition)):
        return None

    landmark = _with_capitals_after(text, span)
    before = _beginning_of_a_longer_name(text, span)
    if before and is_country and fold(before) not in _BEGINS_OTHER_NAMES:  # Mount Kenya is in Kenya
        landmark = f"{before} {landmark or typed}"
        before = ""
    # Capitals after a name say little, as people type them freely. But "Turkey Dinner" is no more than
    # "turkey dinner".
    if before or (landmark and is_word):
        sureness = Sureness.PERHAPS
    elif not is_ordinary:
        is_landmark = all(each.level == Level.LOCATION for each in places)  # it is seen from elsewhere too
        sureness = Sureness.PERHAPS if is_landmark and not has_preposition else Sureness.SURELY
    elif is_a_person(snapshot, typed):
        sureness = Sureness.SURELY if lead_in and lead_in[0].lower() == "in " else Sureness.HARDLY
    elif is_capitalised:
        sureness = Sureness.SURELY
    elif lead_in and has_preposition and _ENDS_A_PHRASE.match(text, end):
        is_after_words = bool(words(text[: lead_in.start()]))
        is_thing = lead_in["the"] or (is_after_words and _is_a_thing(snapshot, typed))
        is_thing = is_thing or lead_in["preposition"].lower() in ("to", "at")  # "ready to split", "at home"
        sureness = Sureness.PERHAPS if is_thing and not is_country else Sureness.SURELY
    elif not is_short and (is_country or len(parts) > 1 or typed[0].isupper()):
        sureness = Sureness.PERHAPS
    else:
        sureness = Sureness.HARDLY
    is_negated = bool(lead_in and lead_in["not"])
    span = (lead_in.start() if lead_in else start, end)
    return Mention(
        (typed,), span, tuple(places), sureness, is_ordinary, has_preposition, is_negated, landmark=landmark
    )


def _by_word(snapshot: Snapshot, text: str, span: tuple[int, int], is_last: bool) -> Mention | None:
    """`Frankfurt` for Frankfurt am Main, `church` for a church that the user wrote, or `Hambu` as yet."""
    typed = text[slice(*span)]
    key = names.key(typed)
    places = names.of(snapshot).with_word(key)
    is_whole_word = bool(places)
    if not places and is_last and len(key) >= MIN_BEGINNING:
        places = names.of(snapshot).with_word_beginning(key)
    if not places or is_stop_word(typed, ENGLISH):
        return None
    is_ordinary = names.is_ordinary(typed, snapshot.languages) or is_a_person(snapshot, typed)
    if not is_whole_word and (is_ordinary or reaches(typed, COMMON) or lexicon.has(snapshot, key)):
        return None
    # `beach` does not ask for Long Beach, nor `Wales` for New South Wales.
    places = [
        each
        for each in places
        if names.is_users_own(each) or not (is_ordinary or names.shown_key(each).startswith("new "))
    ]
    lead_in = _lead_in(text, span[0])
    has_preposition = bool(lead_in and lead_in["preposition"])
    if is_ordinary:
        sureness = Sureness.HARDLY
    elif typed.islower() and reaches(typed, EVERYDAY) and not has_preposition:  # `playa`
        is_ordinary = True
        sureness = Sureness.HARDLY
    else:
        is_sure = is_whole_word and has_preposition and not _beginning_of_a_longer_name(text, span)
        sureness = Sureness.SURELY if is_sure else Sureness.PERHAPS
    is_negated = bool(lead_in and lead_in["not"])
    span = (lead_in.start() if lead_in else span[0], span[1])
    found = Mention((typed,), span, tuple(places), sureness, is_ordinary, has_preposition, is_negated)
    return found if places else None


def _lead_in(text: str, start: int) -> re.Match[str] | None:
    return _LEAD_IN.search(text, max(start - _LEAD_IN_LENGTH, 0), start)


def _qualified(text: str, first: Mention, second: Mention) -> Mention | None:
    """The two as one, where they say the same place: `Paris, France`, `Hamburg Altona`, `michael church`."""
    between = text[first.span[1] : second.span[1] - len(second.parts[0])]
    if not _BESIDE.fullmatch(between):
        return None
    places = known.in_both(first.places, second.places)
    is_whole = [is_whole_name(first), is_whole_name(second)]
    if not places:
        first_level = min(each.level for each in first.places or second.places)
        is_wider = max(each.level for each in second.places) < first_level
        if not ("," in between and is_wider and first.sureness == second.sureness == Sureness.SURELY):
            return None
    elif is_whole[0] != is_whole[1] and (second if is_whole[0] else first).is_ordinary:
        return None  # `beach Australia` is not only the one beach whose name is written
    return replace(
        first,
        parts=(*first.parts, *second.parts),
        span=(first.span[0], second.span[1]),
        places=tuple(places),
        sureness=Sureness.SURELY if any(is_whole) else Sureness.PERHAPS,
        is_ordinary=first.is_ordinary and second.is_ordinary,
        landmark=second.landmark,
    )


def _is_capitalised(snapshot: Snapshot, text: str, span: tuple[int, int]) -> bool:
    """A capital that marks a name: not at the start, in a title, or in German, whose nouns all have one."""
    start, end = span
    before = words(text[:start])
    if before and before[-1].lower() == "in":
        return text[start].isupper()
    rest = text[:start] + text[end:]
    if GERMAN in snapshot.languages or (len(words(rest)) > 1 and (rest.istitle() or rest.isupper())):
        return False
    is_first = not before or text[:start].rstrip()[-1] in ".!?:"
    return any(map(str.isupper, text[start + 1 if is_first else start : end]))


def _beginning_of_a_longer_name(text: str, span: tuple[int, int]) -> str:
    """The first word of "Lake Geneva" or "New York", which may be far from Geneva and York."""
    start, end = span
    before = regex.search(r"(\p{L}+)\.? \Z", text[max(start - _LEAD_IN_LENGTH, 0) : start])
    word = before[1] if before else ""
    return word if fold(word) in _BEGINS_OTHER_NAMES or begins_as_place([fold(word), text[start:end]]) else ""


def _with_capitals_after(text: str, span: tuple[int, int]) -> str:
    """Such as "Sydney Opera House". Empty where no such word follows."""
    start, end = span
    after = regex.match(r"(?: (\p{Lu}\p{Ll}+))+", text[end:])
    return text[start:end] + after[0] if after and not is_stop_word(after.captures(1)[0], ENGLISH) else ""


def _is_a_thing(snapshot: Snapshot, word: str) -> bool:
    """A colour, or a thing that something can be in: "baby in bath", "man in orange"."""
    return is_colour(word) or (
        word_parts.can_be_seen(snapshot, word) and class_of(word, ENGLISH) is WordClass.NOUN
    )


def is_a_person(snapshot: Snapshot, typed: str) -> bool:
    tagged = snapshot.remembered(
        "words of people",
        lambda: {fold(word) for name in person.rows_by_name(snapshot) for word in words(name)},
    )
    return fold(typed) in tagged
