"""Phrases such as "northern lights" and "Isle of Mull": finding a library's, and joining their words.

A phrase's key is its lemmas with a space between them, or with nothing in a script without spaces.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from photobrowser.language.lemmas import ENGLISH, GERMAN, language_of, lemma
from photobrowser.language.noise_lists import begins_as_place
from photobrowser.language.segmenting import MAX_CHARACTERS
from photobrowser.language.subjects import Role, Word
from photobrowser.language.word_classes import WordClass
from photobrowser.language.words import is_unspaced, words

MAX_WORDS = 3
# These were all chosen, not fitted.
MIN_NPMI = 0.5  # log(P(ab) / P(a) P(b)) / -log P(ab): 0 for words that meet by chance, 1 if they never part
MIN_COMMON_NPMI = 0.6  # without capitals: not "brown dog", which would hide the dog
MIN_USES = 3
MIN_NAME_PHOTOS = 2  # capitals are evidence enough, so a name need not be in different clauses
MAX_LABEL_WORDS = 5  # a clause as short as this is written again on purpose, and so its copies count
NAME_SHARE = 0.8  # of a phrase's uses, with capitals
MAX_LEARNED_CLAUSES = 20_000  # a larger library is sampled evenly

Clause = tuple[Word, ...]
Unit = Sequence[Word]  # a word or a phrase


@dataclass(frozen=True)
class Written:
    words: Clause
    language: str
    photos: int


class Phrases:
    def __init__(self, keys: Iterable[str] = ()) -> None:
        self.keys = frozenset(keys)
        self._beginnings = {key[:end] for key in self.keys for end in range(1, len(key))}

    def units(self, clause: Sequence[Word]) -> Iterator[tuple[str, int, int]]:
        """The key, start and end of each phrase, and of each other word that has a role. The longest wins."""
        end = 0
        for start, word in enumerate(clause):
            if start < end or word.role is Role.NONE:
                continue
            key = word.key
            end = start + 1
            if key in self._beginnings:
                for longer, later in _phrases_from(clause, start):
                    if longer in self.keys:
                        key = longer
                        end = later
            yield key, start, end

    def subjects(self, clause: Sequence[Word]) -> list[tuple[str, int, int]]:
        """The units that say what a photo is about."""
        found = self.units(clause)
        return [(key, at, end) for key, at, end in found if clause[at].role is Role.SUBJECT or end - at > 1]


def learn(clauses: Sequence[Written]) -> Phrases:
    """gensim finds pairs, and in a second pass a pair and a word. Their grammar must fit too."""
    if not clauses:  # importing gensim takes a second
        return Phrases()
    sample = clauses[:: 1 + len(clauses) // MAX_LEARNED_CLAUSES]
    copies = _copies(sample)
    phrases = Phrases()
    for _ in range(MAX_WORDS - 1):
        phrases = Phrases(phrases.keys | _well_formed(_by_gensim(sample, copies, phrases), sample, copies))
    return phrases


def spelled(unit: Unit) -> str:
    """As it was written."""
    return unit[0].written + "".join(word.gap + word.written for word in unit[1:])


def has_capitals(unit: Unit) -> bool:
    later = (word for word in unit[1:] if word.role is not Role.CONNECTOR and word.gap != "-")
    return all(word.written[0].isupper() for word in (unit[0], *later))


def known_keys(text: str, languages: Sequence[str], vocabulary: Container[str]) -> list[str]:
    """A query or a caption as keys of a topic model's vocabulary, which holds the phrases and no noise."""
    language = language_of(text, languages)
    found: list[str] = []
    for is_run, group in groupby(words(text), is_unspaced):
        if is_run:
            for run in group:
                found += _longest(run, "", MAX_WORDS * MAX_CHARACTERS, vocabulary)
        else:
            found += _longest([lemma(word, language) for word in group], " ", MAX_WORDS, vocabulary)
    return found


def _longest(parts: Sequence[str], between: str, limit: int, vocabulary: Container[str]) -> Iterator[str]:
    start = 0
    while start < len(parts):
        ends = range(min(len(parts), start + limit), start, -1)
        end = next((end for end in ends if between.join(parts[start:end]) in vocabulary), None)
        if end:
            yield between.join(parts[start:end])
        start = end or start + 1


def _phrases_from(clause: Sequence[Word], start: int) -> Iterator[tuple[str, int]]:
    """The keys and ends of those that could begin here, shortest first."""
    key = clause[start].key
    for end, word in enumerate(clause[start + 1 : start + MAX_WORDS], start + 2):
        if word.role is Role.NONE or not word.is_joinable:
            return
        key = f"{key} {word.key}" if word.gap else key + word.key
        yield key, end


def _copies(clauses: Sequence[Written]) -> list[int]:
    """How often each clause counts. "Yokai art 1" and "Yokai art 2" are one clause."""
    counted: Counter[tuple[str, ...]] = Counter()
    found = []
    for each in clauses:
        keys = tuple(word.key for word in each.words if word.role is Role.SUBJECT)
        limit = MIN_USES if len(each.words) <= MAX_LABEL_WORDS else 1
        found.append(min(each.photos, limit - counted[keys]))
        counted[keys] += found[-1]
    return found


def _by_gensim(clauses: Sequence[Written], copies: Sequence[int], phrases: Phrases) -> dict[str, float]:
    """The NPMI of each pair that has enough, by its key without spaces."""
    import gensim.models

    stretches: list[list[str]] = []
    connectors = set()
    for each, count in zip(clauses, copies, strict=True):
        found: list[list[str]] = []
        for key, start, end in phrases.units(each.words):
            first = each.words[start]
            if not first.is_joinable or each.words[start - 1].role is Role.NONE:
                found.append([])
            if first.role is Role.CONNECTOR and end == start + 1:
                connectors.add(key)
            found[-1].append(key)
        stretches += found * count
    model = gensim.models.Phrases(
        stretches, min_count=1, threshold=MIN_NPMI, scoring="npmi", connector_words=frozenset(connectors)
    )
    scores = model.export_phrases().items()
    return {pair.replace(model.delimiter, "").replace(" ", ""): score for pair, score in scores}


def _well_formed(scores: Mapping[str, float], clauses: Sequence[Written], copies: Sequence[int]) -> set[str]:
    uses: Counter[str] = Counter()
    photos: Counter[str] = Counter()
    as_name: Counter[str] = Counter()
    for each, count in zip(clauses, copies, strict=True):
        for start, first in enumerate(each.words):
            if first.role in (Role.NONE, Role.CONNECTOR):
                continue
            for key, end in _phrases_from(each.words, start):
                score = scores.get(key.replace(" ", ""))
                if score is None or each.words[end - 1].role is Role.CONNECTOR:
                    continue
                unit = each.words[start:end]
                photos[key] += each.photos
                if _is_written_as_name(unit, each):
                    as_name[key] += each.photos
                if score >= MIN_COMMON_NPMI and _is_noun_phrase(unit, each.language):
                    uses[key] += count
    names = (key for key in as_name if as_name[key] >= max(MIN_NAME_PHOTOS, NAME_SHARE * photos[key]))
    return {*names, *(key for key in uses if uses[key] >= MIN_USES)}


def _is_written_as_name(unit: Unit, clause: Written) -> bool:
    """With capitals, or as a keyword such as "isle of mull"."""
    if len(unit) == len(clause.words) and begins_as_place([word.key for word in unit]):
        return True
    return clause.language != GERMAN and has_capitals(unit) and unit[0].word_class is not WordClass.VERB


def _is_noun_phrase(unit: Unit, language: str) -> bool:
    """Not "dog runs", "wearing red" or "bunch of friends"."""
    if any(word.role is Role.NAME_PART or word.word_class is WordClass.VERB for word in unit):
        return False
    if language == ENGLISH and any(word.word_class is WordClass.OTHER for word in unit):
        return False
    return unit[-1].word_class is not WordClass.ADJECTIVE
