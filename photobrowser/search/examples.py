"""Searches to suggest to someone who has typed nothing. Each has been tried on the library, and finds photos.

The first is the word on which pictures and captions differ most evenly, if there is one. The others name
the library's topics, or else the things that its photos show most often.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.language.lemmas import ENGLISH, language_of, lemma, lemmas
from photobrowser.language.subjects import subjects
from photobrowser.learning.arrays import Flags, Integers, thinned
from photobrowser.networks import themes
from photobrowser.search import request, topics
from photobrowser.search.ranking import shown_words
from photobrowser.search.references import References
from photobrowser.search.request import SearchRequest
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.sides import matching, sides_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.vectors import query_vectors

# These were all chosen, not fitted.
MAX_EXAMPLES = 3
MAX_CHARACTERS = 24  # three must fit in the search box
SAMPLE = 200  # photos, spread over the library, from which the words are taken
MAX_TRIED_FOR_SLIDER = 6  # each costs a search
MAX_TRIED_OTHERS = 6
MIN_ON_EACH_SIDE = 2  # photos that only the picture finds, that both find, and that only the caption finds
MAX_SHARED = 0.5  # of an example's matches, with the examples before it


@dataclass(frozen=True)
class Example:
    text: str
    shows_slider: bool = False


@dataclass(frozen=True)
class _Trial:
    text: str
    matches: Flags
    sides: list[int]  # how many photos the picture only, both and the caption only find; the fewest first


def of_library(snapshot: Snapshot, references: References) -> list[Example]:
    """Call it within `Snapshots.reading`. There are none until some photos are analysed."""
    examples = []
    found = np.zeros(len(snapshot), bool)
    trials = [
        trial
        for text in _shown_and_written(snapshot)[:MAX_TRIED_FOR_SLIDER]
        if (trial := _tried(snapshot, text, references)) and trial.sides[0] >= MIN_ON_EACH_SIDE
    ]
    if best := max(trials, key=lambda trial: trial.sides, default=None):
        examples.append(Example(best.text, shows_slider=True))
        found |= best.matches
    for text in islice(_subjects(snapshot), MAX_TRIED_OTHERS):
        trial = _tried(snapshot, text, references)
        if trial and found[trial.matches].mean() <= MAX_SHARED:
            examples.append(Example(trial.text))
            found |= trial.matches
        if len(examples) == MAX_EXAMPLES:
            break
    return examples


def _tried(snapshot: Snapshot, text: str, references: References) -> _Trial | None:
    """None unless it is a plain search that finds photos, with no correction or warning."""
    text = text[:1].upper() + text[1:]
    asked = SearchRequest(text)
    try:
        if len(text) > MAX_CHARACTERS or asked.query.filters or not asked.query.sentence:
            return None
    except PhotobrowserError:  # the user may give a topic any name
        return None
    result = request.answer(snapshot, asked, references)
    scores = result.found.scores
    matches = matching(scores, DEFAULT_BLEND)
    if result.searched_for or result.found.unknown or not matches.any():
        return None
    sides = sides_of(scores)
    counts = [int(each.sum()) for each in (sides.picture_only, sides.both, sides.caption_only)]
    return _Trial(text, matches, sorted(counts))


def _shown_and_written(snapshot: Snapshot) -> list[str]:
    """As they are usually written. First those that seem to have photos on all three sides."""
    rows = thinned(np.flatnonzero(snapshot.is_written), SAMPLE)
    shown: dict[str, set[int]] = defaultdict(set)
    for thing, flags in _things(snapshot, rows).items():
        for key in lemmas(thing):  # "snowy mountains" and "mountain range" both show mountains
            shown[key].update(rows[flags].tolist())
    written: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for row, lines in zip(rows.tolist(), snapshot.lines(rows.tolist()), strict=True):
        for line in lines:
            for word in subjects(line, language_of(line, snapshot.languages)):
                if (key := lemma(word, ENGLISH)) in shown and not query_vectors.is_colour(key):
                    written[key].add(row)
                    spellings[key][word.lower()] += 1

    def sides(key: str) -> list[int]:
        both = len(shown[key] & written[key])
        return sorted([len(shown[key]) - both, both, len(written[key]) - both])

    return [spellings[key].most_common(1)[0][0] for key in sorted(written, key=sides, reverse=True)]


def _subjects(snapshot: Snapshot) -> Iterator[str]:
    """The topics take only half of the tries, as the engine may be unable to see what any of them names."""
    names = [topic.label for topic in topics.of_library(snapshot) if not topic.is_hidden]
    yield from names[: MAX_TRIED_OTHERS // 2]
    shown = _things(snapshot, thinned(np.arange(len(snapshot)), SAMPLE))
    yield from sorted(shown, key=lambda word: -np.count_nonzero(shown[word]))


def _things(snapshot: Snapshot, rows: Integers) -> dict[str, Flags]:
    """The engines also see words such as "red" and "overlooking", which make poor examples."""
    everyday = {lemma(word, ENGLISH) for word in themes.words() if not query_vectors.is_colour(word)}
    shown = shown_words.shown(snapshot, rows)
    return {word: flags for word, flags in shown.items() if lemma(word, ENGLISH) in everyday}
