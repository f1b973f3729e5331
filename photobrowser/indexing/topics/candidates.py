"""The names that LDA's topics suggest, each with the photos that fit it.

Two of LDA's topics that suggest one name are thus merged, and one that suggests two is split.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import compress
from typing import TypeVar

import numpy as np
from scipy import sparse

from photobrowser.indexing.topics.documents import Documents
from photobrowser.indexing.topics.model import seen_keys
from photobrowser.language.frequencies import zipf
from photobrowser.language.lemmas import ENGLISH, lemmas
from photobrowser.learning.arrays import TINY, Flags, Floats, Integers, largest
from photobrowser.networks import themes
from photobrowser.store.seen_words import SeenWords
from photobrowser.store.topics import Assignments, TopicModel

# These were chosen on the even-numbered personal photos and on COCO.
TOPICS_SAY = 0.25  # how much of a photo's chance of a theme comes from the other photos of its LDA topics
MAX_TOPICS_FACTOR = 5  # times the picture's own chance: a mountain of pancakes is no mountain
NAMED_FACTOR = 5  # on its odds, where a caption has one of the theme's words
MIN_FIT = 0.18  # that chance, for a member
MIN_MEAN_FIT = 0.38  # and for the members together
MIN_SHARE_OF_TYPICAL = 0.3  # of the members' upper quartile: an animal is seen surely, and a landscape is not
MIN_SHARE_OF_BEST = 0.7  # of the fit of the photo's best theme, for it to be in another one too
MIN_SUGGESTING = 1.0  # photos of one LDA topic that are expected to show a theme, for it to be suggested
SUGGESTED_WORDS = 15  # of each LDA topic
MAX_NAME_SHARE = 0.5  # a name that is written on more of a library tells none of its photos apart
MAX_SUBJECT_ZIPF = 4.0  # "giraffe" and "ramen" are rarer than this, and "table" and "plate" are not
MIN_LIKENESS = 0.65  # of a photo to the others that have its word
MIN_ALIKE_SHARE = 0.75  # of the photos that have a word, for it to be their subject
NAME_APPEAL = 3.0  # on the scale of `Theme.appeal`
SUBJECT_APPEAL = 2.0
CHUNK = 20_000  # photos at once, to bound memory

Chance = TypeVar("Chance", float, Floats)


class Kind(Enum):
    THEME = auto()
    PROPER_NAME = auto()  # of a place, a person or an event
    SUBJECT = auto()  # a word of the user's whose photos look alike


@dataclass(frozen=True, eq=False)
class Candidate:
    name: str
    kind: Kind
    appeal: float
    rows: Integers  # of its photos' documents, those that fit best first
    fit: Floats  # from 0 to 1, for each
    wider: str = ""  # the theme that it is part of
    source: str = ""  # the theme or the key that it was made from, whatever its name becomes

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def interest(self) -> float:
        """People like a topic for its subject, and then for having many photos that fit it well."""
        return self.appeal**2 * math.sqrt(self.fit.sum())

    def has_name_of(self, other: "Candidate") -> bool:
        """As "Bridge" has that of "Bridges"."""
        return lemmas(self.name) == lemmas(other.name)

    def is_said_by(self, other: "Candidate") -> bool:
        return set(lemmas(self.name)) <= set(lemmas(other.name))

    def shared(self, other: "Candidate") -> Integers:
        return self.rows[np.isin(self.rows, other.rows)]

    def without(self, rows: Integers) -> "Candidate":
        return self.only(~np.isin(self.rows, rows))

    def only(self, kept: Flags) -> "Candidate":
        return replace(self, rows=self.rows[kept], fit=self.fit[kept])

    def convincing(self) -> "Candidate":
        """Without as many of the worst-fitting photos as it takes for the rest to fit a theme well."""
        means = np.cumsum(self.fit) / np.arange(1, len(self) + 1)
        return self.only(means >= MIN_MEAN_FIT) if self.kind is Kind.THEME else self


def of_themes(
    documents: Documents, seen: SeenWords, model: TopicModel, assignments: Assignments
) -> list[Candidate]:
    """The themes that LDA's topics suggest. A photo stays out of one that it fits far less than its best."""
    found = list(_suggested_themes(documents, seen, model, assignments))
    best = np.zeros(len(documents.pictures), np.float32)
    belonging = defaultdict(list)
    for each in found:
        best[each.rows] = np.maximum(best[each.rows], each.fit)
    for each in found:
        belonging[each.wider or each.name].append(each.rows[each.fit >= MIN_SHARE_OF_BEST * best[each.rows]])
    return [
        each.only(np.isin(each.rows, np.concatenate(belonging[each.wider or each.name]))) for each in found
    ]


def _suggested_themes(
    documents: Documents, seen: SeenWords, model: TopicModel, assignments: Assignments
) -> Iterator[Candidate]:
    """fit[d, t] = (1 - s) · P(t | picture d) + s · Σ θ[d, k] · P(t | LDA's topic k) - P(t), for theme t."""
    every = themes.themes()
    belongs = np.zeros((len(themes.words()), len(every)), np.float32)
    for column, theme in enumerate(every):
        belongs[theme.words, column] = 1
    to_themes = sparse.csr_array(belongs)
    parts = (slice(start, start + CHUNK) for start in range(0, len(seen.pictures), CHUNK))
    chances = sparse.vstack([_word_chances(seen, rows) @ to_themes for rows in parts], format="csr").tocsc()
    shares = assignments.counts / np.maximum(assignments.counts.sum(axis=1, keepdims=True), TINY)
    mixtures = _sparse(assignments.numbers, shares, len(model.words))
    expected = (mixtures.T @ chances).toarray()
    of_topics = expected / np.maximum(mixtures.sum(axis=0), TINY)[:, np.newaxis]
    written = _documents_with(set(seen_keys()), documents)
    for column in np.flatnonzero(expected.max(axis=0) >= MIN_SUGGESTING).tolist():
        theme = every[column]
        own = chances[:, [column]].toarray()[:, 0]
        by_topics = np.minimum(mixtures @ of_topics[:, column], MAX_TOPICS_FACTOR * own)
        fit = (1 - TOPICS_SAY) * own + TOPICS_SAY * by_topics
        fit -= belongs[:, column].mean()
        is_named = np.zeros(len(fit), bool)
        for word in theme.words:
            is_named[written.get(seen_keys()[word], [])] = True
        fit[is_named] = when_named(np.maximum(fit[is_named], 0))
        typical = np.quantile(fit[fit >= MIN_FIT], 0.75) if fit.max() >= MIN_FIT else 0
        rows = np.flatnonzero(fit >= max(MIN_FIT, MIN_SHARE_OF_TYPICAL * typical))
        rows = rows[np.argsort(-fit[rows], kind="stable")]
        yield Candidate(theme.name, Kind.THEME, theme.appeal, rows, fit[rows], theme.wider, theme.name)


def when_named(fit: Chance) -> Chance:
    """The chance of a theme once its odds are multiplied by `NAMED_FACTOR`."""
    return NAMED_FACTOR * fit / (NAMED_FACTOR * fit + 1 - fit)


def suggested_words(documents: Documents, model: TopicModel) -> dict[str, Integers]:
    """The user's words and phrases that lead one of LDA's topics, each with the documents that have it.

    The rarest in the language come first, and win a tie: "Lofoten, Norway" is Lofoten.
    """
    # Seen words are on every photo, and would crowd out a name that only the user knows.
    never_seen = model.words * ~np.isin(model.vocabulary, seen_keys())
    columns = largest(np.vstack([model.words, never_seen]), SUGGESTED_WORDS)
    leading = {model.vocabulary[column] for column in columns.ravel().tolist()}
    found = _documents_with({key for key in leading if documents.can_name(key)}, documents)
    most = MAX_NAME_SHARE * len(documents.pictures)
    keys = [key for key, rows in found.items() if len(rows) <= most or not _is_name(key, documents)]
    return {key: found[key] for key in sorted(keys, key=lambda key: zipf(key, documents.language))}


def _is_name(key: str, documents: Documents) -> bool:
    return documents.is_proper(key) and key not in seen_keys()


def of_words(words: dict[str, Integers], documents: Documents, seen: SeenWords) -> list[Candidate]:
    """Those of the user's words that are names, or whose photos look alike."""
    found = []
    for key, rows in words.items():
        likeness = _likeness(_word_chances(seen, rows).sqrt())
        order = np.argsort(-likeness, kind="stable")
        name = name_of(key, documents)
        each = Candidate(name, Kind.PROPER_NAME, NAME_APPEAL, rows[order], likeness[order], source=key)
        if _is_name(key, documents):
            found.append(each)
        elif " " in key or zipf(name, documents.language) <= MAX_SUBJECT_ZIPF:
            is_alike = each.fit >= MIN_LIKENESS
            if is_alike.mean() >= MIN_ALIKE_SHARE:
                found.append(replace(each.only(is_alike), kind=Kind.SUBJECT, appeal=SUBJECT_APPEAL))
    return found


def name_of(key: str, documents: Documents) -> str:
    """In the plural if the user ever wrote that. With a capital, unless it has one elsewhere ("iPad")."""
    spelling = documents.spelling(key)
    if documents.language == ENGLISH and not documents.is_proper(key):
        plurals = f"{spelling}s", f"{spelling}es", f"{spelling[:-1]}ies"
        written = {form.lower() for form in documents.forms[key].forms}
        spelling = next((each for each in plurals if each.lower() in written), spelling)
    return spelling[0].upper() + spelling[1:] if spelling.split()[0].islower() else spelling


def _documents_with(keys: set[str], documents: Documents) -> dict[str, Integers]:
    """A phrase counts for its last word too: a birthday cake is a cake."""
    rows = defaultdict(list)
    for row, document in compress(enumerate(documents.written), documents.written):
        for key in keys.intersection([*document, *(each.rpartition(" ")[2] for each in document)]):
            rows[key].append(row)
    return {key: np.array(rows[key]) for key in sorted(rows)}


def _likeness(looks: sparse.csr_array) -> Floats:
    """Each row's cosine with the sum of the others."""
    total = looks.sum(axis=0)
    with_total = looks @ total
    squares = looks.power(2).sum(axis=1)
    others = np.maximum(total @ total - 2 * with_total + squares, TINY)
    cosines: Floats = (with_total - squares) / np.sqrt(np.maximum(others * squares, TINY))
    return cosines


def _word_chances(seen: SeenWords, rows: Integers | slice) -> sparse.csr_array:
    return _sparse(seen.words[rows], seen.chances[rows], len(themes.words()))


def _sparse(columns: Integers, values: Floats, width: int) -> sparse.csr_array:
    """From so many values a row, and their columns."""
    starts = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    parts = values.astype(np.float32).ravel(), columns.astype(np.int32).ravel(), starts
    return sparse.csr_array(parts, shape=(len(columns), width))
