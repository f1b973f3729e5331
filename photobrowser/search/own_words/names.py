"""The words of a sentence that may be the user's own, with the photos that bear each and the corrections."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.annotations.corrections import Correction
from photobrowser.language.lemmas import ENGLISH, is_stop_word
from photobrowser.language.words import is_unspaced, tokens, words
from photobrowser.learning.arrays import Flags, Integers, evenly_spaced
from photobrowser.learning.few_examples import MIN_EXAMPLES
from photobrowser.search.own_words import corrected
from photobrowser.search.own_words.looks import Examples
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import occurrences, terms
from photobrowser.search.written.occurrences import Phrase
from photobrowser.search.written.terms import Term

# These were chosen, not fitted.
TOGETHER = 0.8  # the share of a word's photos in which it must be part of a longer name, to be taken as that
MAX_NAME_WORDS = 4
READ_CAPTIONS = 8  # to see how a word is spelled


@dataclass(frozen=True)
class Name:
    """A word or a phrase that may be an own word, such as "Rex" or "Sea Breeze"."""

    text: str  # as the captions spell it
    terms: tuple[Term, ...]
    is_capitalised: bool  # in all the captions that were read
    written: Flags
    # The photos of which the user has said so, unless it is written there.
    confirmed: Integers
    refused: Integers

    @property
    def typed(self) -> str:
        return " ".join(term.word for term in self.terms)

    @property
    def is_corrected(self) -> bool:
        return bool(len(self.confirmed) or len(self.refused))

    @property
    def certain(self) -> Flags:
        certain = self.written.copy()
        certain[self.confirmed] = True
        return certain

    @property
    def unanswered(self) -> Flags:
        """The photos about which the user can still be asked."""
        unanswered = ~self.certain
        unanswered[self.refused] = False
        return unanswered

    @property
    def examples(self) -> Examples:
        each_kind = np.flatnonzero(self.written), self.confirmed, self.refused
        return Examples(*(tuple(rows.tolist()) for rows in each_kind))

    def has(self, term: Term) -> bool:
        """In an unspaced script, a term is a piece of a word."""
        return term in self.terms or (is_unspaced(term.word) and term.word in self.typed)


@dataclass(frozen=True)
class _Run:
    """Terms that follow each other in the sentence, and the photos where they do too."""

    terms: tuple[Term, ...]
    written: Flags

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.written))


@dataclass(frozen=True)
class _Answered:
    given: Sequence[Correction]  # oldest first, so the last one about a photo holds
    terms: dict[str, list[Term]]  # of each of their words


def in_sentence(snapshot: Snapshot, sentence: str, asked: Sequence[Term]) -> list[Name]:
    """Those that a few photos bear as whole words, or that have corrections. Numbers are none."""
    given = _corrections(snapshot)
    if not given and not snapshot.is_written.any():
        return []
    if is_unspaced(sentence) and words(sentence) == [sentence]:
        whole = _runs(snapshot, [terms.term(sentence, snapshot.languages)])
        asked = whole[0].terms if whole[0].count else asked
    runs = _joined(snapshot, _runs(snapshot, asked))
    answered = _by_word(snapshot, given)
    found = [_name(snapshot, run, answered) for run in runs]
    return [each for each in found if each]


def of_words(snapshot: Snapshot, spellings: Sequence[str]) -> list[Name]:
    """As `in_sentence`, but no two words are joined into one name."""
    answered = _by_word(snapshot, _corrections(snapshot))
    runs = _runs(snapshot, [terms.term(each, snapshot.languages) for each in spellings])
    return [name for run in runs if (name := _name(snapshot, run, answered))]


def _corrections(snapshot: Snapshot) -> Sequence[Correction]:
    return snapshot.until_edited("corrections", snapshot.typed.corrections)


def _by_word(snapshot: Snapshot, given: Sequence[Correction]) -> _Answered:
    distinct = {each.word for each in given}
    split = {word: [terms.term(part, snapshot.languages) for part in words(word)] for word in distinct}
    return _Answered(given, split)


def _runs(snapshot: Snapshot, asked: Sequence[Term]) -> list[_Run]:
    found = occurrences.of_phrases(snapshot, [each.phrase for each in asked])
    return [_Run((each,), where.written) for each, where in zip(asked, found, strict=True)]


def _written_in_sequence(snapshot: Snapshot, sequence: Sequence[Term]) -> Flags:
    phrase = Phrase([token for term in sequence for token in term.tokens])
    return occurrences.of_phrases(snapshot, [phrase])[0].written


def _joined(snapshot: Snapshot, single: Sequence[_Run]) -> list[_Run]:
    """A boat called "Sea Breeze" is one name, though "sea" stands alone too. "Biscuit asleep" is not."""
    runs: list[_Run] = []
    for each in single:
        last = runs[-1] if runs else None
        if last and len(last.terms) < MAX_NAME_WORDS and min(last.count, each.count) >= MIN_EXAMPLES:
            both = last.terms + each.terms
            longer = _Run(both, _written_in_sequence(snapshot, both))
            is_bound = [longer.count >= TOGETHER * part.count for part in (last, each)]
            if all(is_bound) or (any(is_bound) and _spelling(snapshot, longer)[1]):
                runs[-1] = longer
                continue
        runs.append(each)
    return runs


def _name(snapshot: Snapshot, run: _Run, answered: _Answered) -> Name | None:
    said = _said(snapshot, run, answered)
    has_letters = any(letter.isalpha() for term in run.terms for letter in term.word)
    if not said and (run.count < MIN_EXAMPLES or not has_letters):
        return None
    confirmed, refused = (
        np.array(sorted(row for row in said if said[row] == is_yes and not run.written[row]), np.int64)
        for is_yes in (True, False)
    )
    text, is_capitalised = _spelling(snapshot, run)
    if not (said or is_capitalised) and all(is_stop_word(term.word, ENGLISH) for term in run.terms):
        return None  # the "a" or "the" with which most sentences begin to be typed
    return Name(text, run.terms, is_capitalised, run.written, confirmed, refused)


def _said(snapshot: Snapshot, run: _Run, answered: _Answered) -> dict[int, bool]:
    """By row. What was said of "Sea Breeze" holds for "Breeze" where the two are borne by the same photos."""
    same = {word for word, said_of in answered.terms.items() if _is_same_name(snapshot, run, said_of)}
    about = [each for each in answered.given if each.word in same]
    return {each.row: each.correction.is_yes for each in corrected.with_rows(snapshot, about)}


def _is_same_name(snapshot: Snapshot, run: _Run, other: Sequence[Term]) -> bool:
    shorter, longer = sorted((run.terms, other), key=len)
    if not shorter or not all(any(_is_same(one, each) for each in longer) for one in shorter):
        return False
    if len(shorter) == len(longer):
        return True
    written = _written_in_sequence(snapshot, other)
    shared = np.count_nonzero(written & run.written)
    return bool(shared and shared >= TOGETHER * np.count_nonzero(written | run.written))


def _is_same(one: Term, other: Term) -> bool:
    return one.tokens == other.tokens or not set(one.lemmas).isdisjoint(other.lemmas)


def _spelling(snapshot: Snapshot, run: _Run) -> tuple[str, bool]:
    """The run as most captions write it, and whether all give each of its words a capital."""
    return snapshot.remembered(("spelling", run.terms), lambda: _read_spelling(snapshot, run))


def _read_spelling(snapshot: Snapshot, run: _Run) -> tuple[str, bool]:
    rows = evenly_spaced(np.flatnonzero(run.written), READ_CAPTIONS).tolist()
    wanted = tokens(term.word for term in run.terms)
    size = len(run.terms)
    forms = []
    for lines in snapshot.lines(rows):
        for line in map(words, lines):
            spans = (line[start : start + size] for start in range(len(line)))
            forms += [" ".join(span) for span in spans if tokens(span) == wanted]
    if not forms:
        return " ".join(term.word for term in run.terms), False
    return max(forms, key=forms.count), all(word[0].isupper() for form in forms for word in form.split())
