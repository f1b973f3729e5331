"""The words of a clause, each with what it can do for a topic."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from photobrowser.language import segmenting
from photobrowser.language.frequencies import zipf
from photobrowser.language.lemmas import ENGLISH, GERMAN, is_english_name, is_stop_word, is_vague, lemma
from photobrowser.language.noise_lists import is_chatter
from photobrowser.language.word_classes import WordClass, always_has_capital, class_of
from photobrowser.language.words import humps, is_unspaced, words_with_gaps

# Both were chosen, not fitted.
MIN_HUMP_LETTERS = 4  # of a hashtag's first word
MAX_CODE_LETTERS = 4

# What may stand between two words of a phrase: "Mt. Fuji", "Lion's Head", "katsu-don".
_JOINING_GAPS = frozenset([" ", "", "-", ". ", "'s ", "’s "])
_CONNECTORS = {
    ENGLISH: frozenset("of upon de del di da la von".split()),
    GERMAN: frozenset(),  # every noun has a capital, so "Hund am Strand" looks like "Frankfurt am Main"
}
_OTHER_CONNECTORS = frozenset("de del di da do du des dos das della van sur".split())
CONNECTORS = _OTHER_CONNECTORS.union(*_CONNECTORS.values())  # in any language
_BEFORE_NAMES = frozenset("in at to from near with and".split())
_ARTICLES = frozenset("a an the my our his her their".split())


class Role(Enum):
    SUBJECT = auto()
    NAME_PART = auto()  # it counts only within a phrase, as in "Great Wall" and "Big Ben"
    CONNECTOR = auto()  # "Isle of Mull"
    NONE = auto()


class Word(NamedTuple):
    written: str
    key: str  # its lemma
    role: Role
    word_class: WordClass
    gap: str  # what stands before it
    is_joinable: bool  # with the word before it, by that gap
    has_telling_capital: bool = False  # one that neither its place nor its language explains


def words_of(clause: str, language: str, unspaced_language: str = segmenting.CHINESE) -> list[Word]:
    """All of them. `unspaced_language` is that of Chinese characters without kana."""
    found: list[Word] = []
    for gap, written in words_with_gaps(clause):
        if is_unspaced(written):
            found += _unspaced(written, gap, unspaced_language, not found)
        else:
            found += _spaced(written, gap, language, not found)
    if any(map(str.isdigit, clause)):
        _drop_codes(found)
    if language == ENGLISH:
        _mend_verbs(found)
        _mend_names(found)
    return found


def as_name(words: list[Word]) -> list[Word]:
    """For a clause that is known to name a person, who may be called Will or May."""
    return [
        word._replace(role=Role.SUBJECT, word_class=WordClass.NAME)
        if word.written.istitle() and len(word.written) > 1
        else word
        for word in words
    ]


def subjects(clause: str, language: str) -> list[str]:
    """The words that say what a photo is about, as they are written."""
    return [word.written for word in words_of(clause, language) if word.role is Role.SUBJECT]


@lru_cache(200_000)
def _spaced(written: str, gap: str, language: str, is_first: bool) -> list[Word]:
    """A hashtag such as "NorthernLights" is several words, but "YouTube" and "McIlroy" are not."""
    first, *later = humps(written)
    if not later or len(first) < MIN_HUMP_LETTERS or zipf(written, ENGLISH):
        return [_word(written, gap, language, is_first)]
    return [_word(first, "#", language, True), *(_word(each, " ", language, False) for each in later)]


def _word(written: str, gap: str, language: str, is_first: bool) -> Word:
    is_later = not is_first and ":" not in gap
    is_telling = written.istitle() and is_later and language != GERMAN and not always_has_capital(written)
    role = _role(written, language, is_telling)
    word_class = class_of(written, language) if role is Role.SUBJECT else WordClass.OTHER
    key = lemma(written, language)
    return Word(written, key, role, word_class, gap, gap in _JOINING_GAPS and not is_first, is_telling)


def _role(written: str, language: str, has_telling_capital: bool) -> Role:
    # Spanish "sur" is a noun.
    is_foreign = language not in _CONNECTORS and not is_stop_word(written, language)
    if written in _CONNECTORS.get(language, _OTHER_CONNECTORS) and not is_foreign:
        return Role.CONNECTOR
    if len(written) == 1 or not written[0].isalpha():
        return Role.NONE
    if is_stop_word(written, language):
        return Role.NAME_PART if has_telling_capital and language != ENGLISH else Role.NONE
    if is_vague(written, language):
        return Role.NAME_PART if written.istitle() else Role.NONE
    if is_chatter(written, language):
        return Role.NAME_PART if has_telling_capital or written == "Great" else Role.NONE
    return Role.SUBJECT


def _unspaced(run: str, gap: str, language: str, is_first: bool) -> list[Word]:
    found: list[Word] = []
    for written, word_class in segmenting.cut(run, language):
        # A Japanese verb has lost its ending, and one character says too little unless it is a noun.
        is_whole = len(written) > 1 and language == segmenting.CHINESE and word_class is not WordClass.OTHER
        says_something = is_whole or word_class in (WordClass.NOUN, WordClass.NAME, WordClass.UNKNOWN)
        is_noise = any(is_chatter(written, each) for each in (segmenting.JAPANESE, segmenting.CHINESE))
        role = Role.SUBJECT if says_something and not is_noise else Role.NONE
        found.append(Word(written, written, role, word_class, gap, bool(found) or not (gap or is_first)))
        gap = ""
    return found


def _drop_codes(words: list[Word]) -> None:
    """The letters of "nd110" and "17th" are no word, but those of "Lofoten2019" are."""
    for at in range(1, len(words)):
        if not words[at].gap and words[at - 1].written.isdigit() != words[at].written.isdigit():
            for each in (at - 1, at):
                if words[each].written.isascii() and len(words[each].written) <= MAX_CODE_LETTERS:
                    words[each] = words[each]._replace(role=Role.NONE)


def _mend_names(words: list[Word]) -> None:
    """Chatter is a name in "a beach in Nice" and "with Hope"."""
    for at, word in enumerate(words):
        is_placed = word.role is Role.NAME_PART and at > 0 and words[at - 1].written in _BEFORE_NAMES
        if is_placed and _ends_run(words, at) and is_english_name(word.written):
            words[at] = word._replace(role=Role.SUBJECT, word_class=WordClass.NAME)


def _ends_run(words: list[Word], at: int) -> bool:
    return at + 1 == len(words) or words[at + 1].role is not Role.SUBJECT


def _mend_verbs(words: list[Word]) -> None:
    """The word "bear" is a noun in "a bear", "Kodiak bear" and as a keyword, and "Rose" in "with Rose"."""
    for at, word in enumerate(words):
        if word.word_class not in (WordClass.VERB, WordClass.ADJECTIVE):
            continue
        ends_run = _ends_run(words, at)
        if word.has_telling_capital:
            is_noun = ends_run or word.word_class is WordClass.VERB
        elif word.word_class is WordClass.ADJECTIVE or word.written.endswith("ed"):
            is_noun = False
        elif at == 0:
            is_noun = len(words) == 1
        else:
            before = words[at - 1]
            is_described = before.word_class is WordClass.ADJECTIVE or before.written.lower() in _ARTICLES
            is_singular = before.word_class is WordClass.NOUN and before.key == before.written.lower()
            is_bare = word.key == word.written
            is_noun = (is_described and (ends_run or is_bare)) or (is_singular and ends_run and is_bare)
        if is_noun:
            words[at] = word._replace(word_class=WordClass.NOUN)
