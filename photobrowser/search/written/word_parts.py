"""Where a typed word is part of a longer one in the library, and means it.

- Capitals part words as spaces do: `regatta` is a whole word of "SummerRegatta".
- A plural holds its singular also in a name, which has no lemmas: `receipt` finds the folder "Receipts".
- A compound holds its parts, unless it is an English word of its own: `Fahrrad` finds "Fahrradlift", but
  `ship` does not find "friendship".
- An ordinary word is taken as finished: `cat` does not find "cathedral". Any other may be a beginning.
- What is no word at all may stand anywhere in one.
"""

import re
from dataclasses import dataclass

import numpy as np

from photobrowser.language.frequencies import COMMON, EVERYDAY, KNOWN, reaches, zipf
from photobrowser.language.lemmas import ENGLISH, is_english_name, is_in_dictionary, lemma
from photobrowser.language.words import fold, humps
from photobrowser.networks import themes
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import file_numbers, lexicon, occurrences
from photobrowser.search.written.occurrences import Occurrences

# These were all chosen, not fitted.
MIN_BEGINNING = 3  # letters or digits
MIN_INNER_PART = 4
MIN_UNMISTAKABLE = 6  # a word of so many letters is hardly ever within another by chance
MAX_LONGER_WORDS = 500  # the commonest, that are considered for one typed word
MAX_SPELLED = 60  # of those, that are looked up for their capitals
_COMPOUNDING = "de", "nl"  # the languages that make many compounds
_JOINTS = ("", "s", "n", "e", "es", "en", "er")  # as in Weihnacht-s-markt


@dataclass(frozen=True)
class Within:
    whole: Occurrences  # as a word of its own, but for the spaces
    part: Occurrences
    is_fragment: bool  # it is part of some of the library's words, and means nothing by itself


def of_word(snapshot: Snapshot, word: str, is_written: bool) -> Within | None:
    """`is_written` says that the library has it as a word of its own."""
    token = fold(word)
    if len(token) < MIN_BEGINNING:
        return None
    longer = lexicon.of(snapshot).containing(token)[:MAX_LONGER_WORDS]
    if not longer:
        return None
    humped = {
        each: [fold(hump) for hump in humps(lexicon.spelling(snapshot, each))]
        for each in [each for each in longer if not is_in_dictionary(each, ENGLISH)][:MAX_SPELLED]
    }
    forms = {token, f"{token}s"}
    plurals = [
        each for each in (f"{token}s", f"{token}es") if each in longer and lemma(each, ENGLISH) == token
    ]
    own_words = [each for each in humped if forms.intersection(humped[each])]
    whole = occurrences.of_any(snapshot, [*plurals, *own_words])
    is_written = is_written or bool(whole.anywhere.any())
    parts = [each for each in longer if _is_compound_of(snapshot, each, word)]
    is_fragment = False
    if not _is_finished(snapshot, word, is_written):
        is_fragment = not is_written and not _is_word(word, snapshot.languages)
        begun = [each for each in longer if any(p.startswith(token) for p in [each, *humped.get(each, ())])]
        if is_fragment:
            parts += longer if len(token) >= MIN_INNER_PART else begun
        elif reaches(word, EVERYDAY):
            parts += [each for each in begun if not _is_plain_english(each)]  # Hund is not "hundred" begun
        else:
            parts += begun
    part = occurrences.of_any(snapshot, parts)
    return Within(whole, part, is_fragment) if (whole.anywhere | part.anywhere).any() else None


def of_number(snapshot: Snapshot, digits: str, follows_letters: bool) -> Within | None:
    """In file names only. Cameras pad their counters with zeros, and some put a folder's number first."""
    if len(digits) < MIN_BEGINNING and not follows_letters:
        return None
    whole, part = file_numbers.rows_with(snapshot.catalogue, digits, may_end=len(digits) >= MIN_INNER_PART)
    if not part.any():
        return None
    nowhere = np.zeros(len(snapshot), bool)
    return Within(Occurrences(nowhere, whole), Occurrences(nowhere, part), is_fragment=False)


def is_of_a_series(snapshot: Snapshot, typed: str) -> bool:
    """As IMG_9999 is in a library of IMG_0001 and so on, whether or not it is there itself."""
    counter = rf"[ _-]?\d{{{MIN_BEGINNING},}}"
    match = re.fullmatch(rf"_?([^\W\d_]+){counter}", typed)
    if match is None:
        return False
    alike = re.compile(rf"(?<![^/_]){match[1]}{counter}[^/]*\Z", re.IGNORECASE)
    letters = b"(?i)" + match[1].encode() if match[1].isascii() else rb"[\x80-\xff]"
    return any(alike.search(name) for name, _ in snapshot.catalogue.rows.named(letters))


def can_be_seen(snapshot: Snapshot, word: str) -> bool:
    """It is among the everyday words that an engine looks for in pictures."""
    form = lemma(word, ENGLISH)
    return form in snapshot.model.words.columns or form in themes.words()


def is_name(snapshot: Snapshot, word: str) -> bool:
    """The library writes it with a capital, and it is no ordinary word."""
    if not lexicon.spelling(snapshot, fold(word))[:1].isupper() or can_be_seen(snapshot, word):
        return False
    return is_english_name(word) or not _is_word(word, snapshot.languages)


def _is_finished(snapshot: Snapshot, word: str, is_written: bool) -> bool:
    """A common name counts once the library has it: then Anna is not the beginning of Annapurna."""
    if can_be_seen(snapshot, word) or _is_plain_english(word):
        return True
    if is_written and (len(word) < MIN_INNER_PART or zipf(word, ENGLISH) >= COMMON):
        return True
    return any(zipf(word, each) >= COMMON for each in snapshot.languages if each != ENGLISH)


def _is_plain_english(word: str) -> bool:
    return is_in_dictionary(word, ENGLISH) and not is_english_name(word) and zipf(word, ENGLISH) >= KNOWN


def _is_word(word: str, languages: list[str]) -> bool:
    return any(is_in_dictionary(word, each) for each in (ENGLISH, *languages)) or reaches(word, COMMON)


def _is_compound_of(snapshot: Snapshot, longer: str, word: str) -> bool:
    token = fold(word)
    if len(token) < MIN_INNER_PART or is_in_dictionary(longer, ENGLISH):
        return False
    if is_in_dictionary(word, ENGLISH) and zipf(longer, ENGLISH):  # a name, such as Christchurch
        return False
    if len(token) >= MIN_UNMISTAKABLE:
        return True
    if not longer.startswith(token) and not longer.endswith(token):
        return False
    # The lists of words have their accents: Märchenwald holds Wald, but not march.
    spelled = lexicon.spelling(snapshot, longer).casefold()
    if longer.startswith(token):
        part, rest = spelled[: len(token)], spelled[len(token) :]
        others = [rest.removeprefix(joint) for joint in _JOINTS]
    else:
        rest, part = spelled[: -len(token)], spelled[-len(token) :]
        others = [rest.removesuffix(joint) for joint in _JOINTS]
    if part != word.casefold() and _is_plain_english(word):
        return False
    languages = dict.fromkeys([*snapshot.languages, ENGLISH, *_COMPOUNDING])
    return any(
        zipf(other, language) >= (KNOWN if len(other) >= MIN_UNMISTAKABLE else EVERYDAY)
        for language in languages
        if zipf(part, language) >= KNOWN
        for other in others
        if len(other) >= MIN_BEGINNING
    )
