"""How a library uses each word and phrase: its spellings, and whether it is a noun or a name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from photobrowser.language.collocations import Written, has_capitals, spelled
from photobrowser.language.frequencies import RAREST, zipf
from photobrowser.language.lemmas import ENGLISH, GERMAN, dictionary_form, is_english_name, is_in_dictionary
from photobrowser.language.noise_lists import begins_as_place, is_too_general, may_be_gear
from photobrowser.language.segmenting import names_place
from photobrowser.language.subjects import CONNECTORS, Role, Word
from photobrowser.language.word_classes import WordClass
from photobrowser.language.words import fold, is_unspaced, words

# These were all chosen, not fitted. The shares are of a key's uses.
NOUN_SHARE = 0.5
CAPITAL_SHARE = 0.75  # of a name, which a keyword or a hurried caption may have in lower case
KEYWORD_SHARE = 0.75  # as a whole clause, for a name to need no capital
FRAGMENT_SHARE = 0.8  # beside one and the same word, both with capitals
WITHIN_SHARE = 0.5  # in longer names, as "Park" is, which is no name itself
MAX_CLAUSES = 100  # that are read for one key
NAME_ZIPF_GAP = 1  # a name is at most ten times rarer in another language
MIN_LETTERS = 3  # of a name for a topic, in a script with spaces
MAX_CHARACTERS = 10  # and in one without
MIN_UNLISTED_LETTERS = 5  # a shorter word that no dictionary has is too often an abbreviation
_NOUN_FIRST = frozenset("fr es it pt ca ro id ar fa he".split())  # the adjective follows


@dataclass
class Usage:
    key: str
    language: str
    forms: Counter[str] = field(default_factory=Counter)
    clauses: int = 0
    as_noun: int = 0
    as_keyword: int = 0
    with_capitals: int = 0
    as_name: int = 0  # where only that explains the capital
    within_names: int = 0  # longer ones
    neighbours: Counter[str] = field(default_factory=Counter)  # in those

    def add(self, clause: Written, start: int, end: int) -> None:
        if self.clauses == MAX_CLAUSES:
            return
        self.clauses += 1
        unit = clause.words[start:end]
        first = unit[0]
        self.forms[spelled(unit)] += clause.photos
        if len(unit) > 1 or _is_noun(clause, start):
            self.as_noun += clause.photos
        if len(unit) == len(clause.words):
            self.as_keyword += clause.photos
        if first.word_class is WordClass.NAME:
            self.as_name += clause.photos
        if first.written[0].isupper() and has_capitals(unit):
            self.with_capitals += clause.photos
            neighbours = _neighbours(clause, start, end)
            if neighbours:
                self.within_names += clause.photos
            elif _stands_out(clause.words, start, end):
                self.as_name += clause.photos
            for neighbour in neighbours:
                self.neighbours[neighbour] += clause.photos

    @property
    def spelling(self) -> str:
        """A name's or a phrase's commonest form; else the lemma with its accents, if that was written."""
        forms = self.forms
        if self._is_name:
            name = max(forms, key=lambda form: (form[0].isupper(), forms[form], form))
            return _with_capitals(name) if name.islower() else name
        if " " in self.key:
            alike = Counter(form.lower() for form in forms.elements())
            return max(forms, key=lambda form: (alike[form.lower()], form.islower(), forms[form], form))
        return max(forms, key=lambda form: (fold(form) == self.key, form.islower(), forms[form], form))

    @property
    def can_name(self) -> bool:
        """Whether it could stand alone as a topic's name."""
        uses = self.forms.total()
        is_fragment = max(self.neighbours.values(), default=0) >= FRAGMENT_SHARE * uses
        if is_fragment or self.as_noun < NOUN_SHARE * uses:
            return False
        if is_unspaced(self.key):
            heads = self.key, self.key[-2:]
            is_general = any(is_too_general(each, self.language) for each in heads)
            return len(self.key) <= MAX_CHARACTERS and not is_general
        if may_be_gear(self.key):
            return False
        parts = self.key.split()
        if len(parts) > 1 and self._is_name:
            return not all(is_too_general(part, self.language) for part in parts)
        head = parts[0] if self.language in _NOUN_FIRST else parts[-1]
        return len(self.key) >= MIN_LETTERS and not is_too_general(head, self.language)

    @property
    def is_proper(self) -> bool:
        """Whether it is the name of a place, a person, a pet or an event."""
        return self.can_name and self._is_name

    @property
    def _is_name(self) -> bool:
        if is_unspaced(self.key):
            return self.as_name > 0 or names_place(self.key)
        if self.with_capitals < CAPITAL_SHARE * self.forms.total():
            return self.as_keyword >= KEYWORD_SHARE * self.forms.total() and self._needs_no_capital
        written = words(self.forms.most_common(1)[0][0])
        is_part_of_names = self.within_names >= WITHIN_SHARE * self.forms.total()
        if is_part_of_names and is_in_dictionary(self.key, self.language):
            return False
        return self.as_name > 0 or any(_is_name_by_dictionary(word, self.language) for word in written)

    @property
    def _needs_no_capital(self) -> bool:
        """Sites write keywords in lower case: "isle of mull", "norway", "lofoten"."""
        if " " in self.key:
            return begins_as_place(self.key.split())
        if is_in_dictionary(self.key, self.language):
            return self.language != GERMAN and dictionary_form(self.key, self.language).istitle()
        return len(self.key) >= MIN_UNLISTED_LETTERS and zipf(self.key, self.language) > 0


def _with_capitals(name: str) -> str:
    return " ".join(word if word in CONNECTORS else word.capitalize() for word in name.split())


def _is_noun(clause: Written, at: int) -> bool:
    """Where its class is not known, a word is a noun if no word that it could describe stands beside it."""
    word = clause.words[at]
    if word.word_class is not WordClass.UNKNOWN:
        return word.word_class in (WordClass.NOUN, WordClass.NAME)
    beside = at - 1 if clause.language in _NOUN_FIRST else at + 1
    if word.has_telling_capital or not 0 <= beside < len(clause.words):
        return True
    other = clause.words[beside]
    return other.role is not Role.SUBJECT or other.word_class is WordClass.VERB


def _stands_out(clause: Sequence[Word], start: int, end: int) -> bool:
    """By its capitals. A title gives one to every noun, so "Beach at Sunset" tells nothing."""
    others = [word for word in (*clause[:start], *clause[end:]) if word.role is Role.SUBJECT]
    if any(word.written.islower() for word in others):
        return any(word.has_telling_capital for word in clause[start:end])
    if end - start == len(clause):  # a keyword or an album's title: "Isle of Mull"
        return any(word.has_telling_capital for word in clause)
    is_alone = not any(word.has_telling_capital for word in others)
    return end - start > 1 and clause[start].has_telling_capital and is_alone


def _neighbours(clause: Written, start: int, end: int) -> set[str]:
    """The keys of the words with a capital that touch it."""
    every = clause.words
    touching = []
    if every[start].is_joinable and every[start].has_telling_capital:
        before = every[start - 1]
        if before.has_telling_capital or before.word_class is WordClass.NOUN:
            touching.append(before)
    if end < len(every) and every[end].is_joinable and every[end].has_telling_capital:
        touching.append(every[end])
    return {word.key for word in touching if word.written.istitle()}


def _is_name_by_dictionary(word: str, language: str) -> bool:
    if not word[0].isupper():
        return False
    if language in (ENGLISH, GERMAN) and is_english_name(word):
        return True
    if language == GERMAN and not is_in_dictionary(word, ENGLISH):  # whose dictionary has "Lena" as any noun
        is_international = zipf(word, ENGLISH) >= max(RAREST, zipf(word, GERMAN) - NAME_ZIPF_GAP)
        return is_international or not is_in_dictionary(word, GERMAN)
    return not is_in_dictionary(word, language)
