"""The own-words part of the quality benchmark.

Five photos of a kind are captioned with an invented name, and nothing else in the library is. The other
photos that are judged for the kind are ranked. Captions and answers are saved as the window saves them.
"""

import random
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from photobrowser.learning import metrics
from photobrowser.library import OpenLibrary
from photobrowser.search import query, sentences
from photobrowser.search.scores import DEFAULT_BLEND
from tests.benchmarks import personal
from tests.benchmarks.reporting import show, with_interval
from tests.benchmarks.short_queries import QUERIES

CAPTIONS = 5
ANSWERS = 5
DRAWS = 3  # of the five photos, for each kind
MIN_PHOTOS = 8  # of a kind
SIGHTS = "thing", "animals", "food", "scene", "occasion"  # of the short queries; a colour is given no name
UNRELATED_COUNTS = 3, 5, 5, 5, 8, 12, 20, 40  # of photos that get a word at random


@dataclass(frozen=True)
class Kind:
    relevant: np.ndarray
    judged: np.ndarray


def kinds_in(split, paths, nouns):
    judged = (split.judged(paths, noun) for noun in nouns)
    return [Kind(right, right | wrong) for right, wrong in judged if right.sum() >= MIN_PHOTOS]


def personal_library(given, engine):
    personal.indexed(given, engine)
    return OpenLibrary.of(given.work / "personal")


def personal_kinds(given, paths):
    """Among the photos for reporting, or else those for tuning. Synonyms count once."""
    names = [Path(path).stem for path in paths]
    used = np.isin(names, [each.name for each in personal.photos() if each.is_for_tuning == given.dev])
    distinct = {each.relevant: each for each in QUERIES if each.kind in SIGHTS}.values()
    kinds = [
        Kind(used & np.isin(names, list(each.relevant)), used & ~np.isin(names, list(each.unsure)))
        for each in distinct
    ]
    return [each for each in kinds if each.relevant.sum() >= MIN_PHOTOS]


def measure(library, kinds):
    """For each kind, the figures of each draw."""
    chance = random.Random(2)
    return [[_trial(library, kind, chance) for _ in range(DRAWS)] for kind in kinds]


def unrelated(library):
    """How many guesses a word gets whose photos were picked at random."""
    chance = random.Random(3)
    counts = []
    for count in UNRELATED_COUNTS:
        with _named(library, chance.sample(range(len(library.snapshot())), count), chance) as name:
            counts.append(len(_search(library, name)[1]))
    return counts


def report(label, measured):
    """The intervals resample the kinds. A figure is left out where no relevant photo is left to find."""
    print(f"{label}: {len(measured)} kinds")
    for figure in measured[0][0]["means"]:
        draws = (
            [each["means"][figure] for each in kind if each["means"][figure] is not None] for kind in measured
        )
        means = [np.mean(each) for each in draws if each]
        show(f"  {figure}", mAP=with_interval(means), kinds=len(means))
    right, guessed, sought = np.sum([each["counts"] for kind in measured for each in kind], axis=0)
    show("  the guesses, before any answer", precision=right / max(guessed, 1), recall=right / sought)


def _trial(library, kind, chance):
    captioned = chance.sample(np.flatnonzero(kind.relevant).tolist(), CAPTIONS)
    judged = kind.judged.copy()
    judged[captioned] = False
    with _named(library, captioned, chance) as name:
        first, guesses = _search(library, name)
        means = {"five captions": _precision(first, kind, judged)}
        for way, picks_wrong in (("first guesses", False), ("wrong guesses first", True)):
            ranked, answered = _after_answers(library, name, kind, judged, picks_wrong)
            others = judged.copy()
            others[answered] = False
            means[f"{way}: answered photos counted"] = _precision(ranked, kind, judged)
            means[f"{way}: the others alone"] = _precision(ranked, kind, others)
            means[f"{way}: the same others, before"] = _precision(first, kind, others)
    guesses = guesses[judged[guesses]]
    return {
        "means": means,
        "counts": (kind.relevant[guesses].sum(), len(guesses), kind.relevant[judged].sum()),
    }


def _after_answers(library, name, kind, judged, picks_wrong):
    """The user answers only guesses, one at a time, passes over doubtful ones, and stops if none is left."""
    paths = library.snapshot().catalogue.paths
    answered = []
    ranked, guesses = _search(library, name)
    while len(answered) < ANSWERS and len(guesses := guesses[judged[guesses]]):
        row = guesses[np.argmin(kind.relevant[guesses]) if picks_wrong else 0]
        library.typed.correct({paths[row]: None}, name, bool(kind.relevant[row]))
        answered.append(row)
        ranked, guesses = _search(library, name)
    library.typed.take_back(library.typed.corrections())
    return ranked, answered


@contextmanager
def _named(library, rows, chance):
    name = "".join(chance.choice("bdkmrtvz") + chance.choice("aeiou") for _ in range(3)).title()
    paths = library.snapshot().catalogue.paths
    edit = library.typed.save_captions({library.typed.target(paths[row]): name for row in rows})
    try:
        yield name
    finally:
        library.typed.undo(edit.id)


def _search(library, name):
    """Every row, and the guesses among the matches, best first."""
    with library.reading() as snapshot:
        found = sentences.search(snapshot, query.parse(name))
    ranking = found.scores.rank(DEFAULT_BLEND)
    matches = ranking.rows[: ranking.matches]
    return ranking.rows, matches[:0] if found.guessed is None else matches[found.guessed[matches]]


def _precision(ranked, kind, judged):
    relevant = kind.relevant[ranked[judged[ranked]]]
    return metrics.average_precision(relevant) if relevant.any() else None
