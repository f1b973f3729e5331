"""From the candidates to the topics that people browse: distinct, well named, and listed by interest."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from photobrowser.indexing.topics import candidates, twins
from photobrowser.indexing.topics.candidates import Candidate, Kind
from photobrowser.indexing.topics.documents import Documents
from photobrowser.indexing.topics.second_line import SecondLine
from photobrowser.learning.arrays import Integers
from photobrowser.store.named_topics import NamedTopic, Rule
from photobrowser.store.seen_words import SeenWords
from photobrowser.store.topics import Assignments, TopicModel

# These were chosen on the even-numbered personal photos and on COCO.
MIN_PHOTOS = 3
MIN_PHOTOS_PER_ROOT = 0.2  # for each square root of the number of photos
PART_FACTOR = 1.5  # a part of a wider theme needs so many times more, or it stays in that theme
OWN_NAME_SHARE = 0.8  # of a theme's captioned photos, for a word on them to become its name
MIN_SHARE = 0.6  # of all the theme's photos, and of all that have the word


def choose(
    documents: Documents, seen: SeenWords, model: TopicModel, assignments: Assignments, count: int | None
) -> list[NamedTopic]:
    """With a `count`, at most so many."""
    if not model.vocabulary:
        return []
    photos = len(documents.pictures)
    least = max(MIN_PHOTOS, round(MIN_PHOTOS_PER_ROOT * math.sqrt(photos)))
    least_of_part = max(PART_FACTOR * least, photos / (2 * count) if count else 0)
    words = candidates.suggested_words(documents, model)
    found = candidates.of_themes(documents, seen, model, assignments)
    found += candidates.of_words(words, documents, seen)
    chosen = twins.distinct(found, least, least_of_part)
    chosen = sorted(chosen, key=len, reverse=True)[:count]
    chosen = _in_own_words(chosen, words, documents)
    second_line = SecondLine(documents, seen)
    return [
        NamedTopic(each.name, second_line.of(each.rows), documents.pairs[each.rows, 0], _rule(each))
        for each in sorted(chosen, key=lambda each: each.interest, reverse=True)
    ]


def _rule(topic: Candidate) -> Rule:
    if topic.kind is Kind.THEME:
        return Rule(theme=topic.source, least_fit=float(topic.fit.min()))
    return Rule(key=topic.source)


def _in_own_words(
    chosen: Sequence[Candidate], words: dict[str, Integers], documents: Documents
) -> list[Candidate]:
    """A theme takes the user's word for it, in whatever language, where they use one and for little else."""
    named = list(chosen)
    for at, each in enumerate(chosen):
        if each.kind is not Kind.THEME or not words:
            continue
        is_member = np.zeros(len(documents.pictures), bool)
        is_member[each.rows] = True
        counts = Counter({key: is_member[rows].sum() for key, rows in words.items()})
        key, uses = counts.most_common(1)[0]
        captioned = sum(bool(documents.written[row]) for row in each.rows)
        renamed = replace(each, name=candidates.name_of(key, documents))
        if (
            uses >= max(OWN_NAME_SHARE * captioned, MIN_SHARE * len(each), MIN_SHARE * len(words[key]))
            and not renamed.is_said_by(each)
            and not any(map(renamed.has_name_of, named))
        ):
            named[at] = renamed
    return named
