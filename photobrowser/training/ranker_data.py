"""The evidence that the product itself gives for dev queries, gathered for fitting the ranker."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.jobs import Progress, Report
from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.learning.arrays import Flags
from photobrowser.networks import engines
from photobrowser.search import evidence, terms
from photobrowser.search.evidence import Columns, PictureEvidence
from photobrowser.training.trials import REPORTED_WORDS, CaptionedSet, Trial, personal, shortened

STYLES = ("full", "short", "personal")
# A word is nameable if, of the photos where one caption has it, this share have it twice. Chosen, not fitted.
MIN_AGREEMENT = 0.4


@dataclass(frozen=True)
class Example:
    """One query. Photos that are neither relevant nor irrelevant are ignored."""

    text: str
    seen: PictureEvidence
    written: dict[str, Columns]  # by the style in which all photos are captioned
    relevant: Flags
    irrelevant: Flags


@dataclass(frozen=True)
class Examples:
    sentences: list[Example]  # each has one relevant photo
    words: list[Example]


def nameable_words(splits: Sequence[CaptionedSet]) -> list[str]:
    """Words for things that describers agree on: where one caption has it, another mostly does too."""
    once = Counter[str]()
    twice = Counter[str]()
    spellings: dict[str, str] = {}
    for split in splits:
        for name, captions in split.captions.items():
            spellings |= {lemma(w, ENGLISH): w.lower() for c in captions for w in subject_words(c, ENGLISH)}
            if len(captions) >= 2:
                once.update(list(split.mentions[name]))
                twice.update(word for word, count in split.mentions[name].items() if count >= 2)
    kept = [
        word for word in spellings if twice[word] >= max(1, MIN_AGREEMENT * once[word]) and once[word] >= 2
    ]
    return sorted(word for word in kept if word not in REPORTED_WORDS and lemma(word, ENGLISH) == word)


def gather(trial: Trial, words: Sequence[str], report: Report) -> Examples:
    """Sentence and word queries. A photo's first caption is stored, and its last is the query."""
    split = trial.split
    chance = random.Random(0)
    targets = {captions[-1]: name for name, captions in split.captions.items() if len(captions) >= 2}
    queries = [*targets, *words]
    stored = {
        "full": {name: captions[0] for name, captions in split.captions.items()},
        "short": {name: shortened(captions[0], chance) for name, captions in split.captions.items()},
        "personal": {name: personal(chance) for name in split.captions},
    }
    written: list[dict[str, Columns]] = [{} for _ in queries]
    snapshot = trial.index(engines.BEST.name, {})
    seen = []
    for number, query in enumerate(queries):
        report(Progress(f"Searching {split.name} by picture", number, len(queries)))
        seen.append(evidence.of_pictures(snapshot, query))
    for style in STYLES:
        snapshot = trial.index(engines.BEST.name, stored[style])
        for number, query in enumerate(queries):
            report(Progress(f"Searching {split.name} with {style} captions", number, len(queries)))
            hits = terms.hits(snapshot, query)
            written[number][style] = evidence.of_captions(snapshot, query, hits, seen[number].unknown)
    names = snapshot.catalogue.paths
    examples = []
    for number, query in enumerate(queries):
        is_target = np.array(names) == targets.get(query)
        judged = (is_target, ~is_target) if query in targets else split.judged(names, query)
        examples.append(Example(query, seen[number], written[number], *judged))
    return Examples(examples[: len(targets)], examples[len(targets) :])
