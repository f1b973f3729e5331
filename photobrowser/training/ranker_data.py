"""The evidence that the product itself gives for dev queries, gathered for fitting the ranker."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from photobrowser.jobs import Progress, Report
from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.learning.arrays import Flags
from photobrowser.networks import engines
from photobrowser.search.ranking import evidence
from photobrowser.search.ranking.evidence import Columns, PictureEvidence
from photobrowser.search.written import terms
from photobrowser.training import personal, trials
from photobrowser.training.personal import ShortQuery
from photobrowser.training.trials import REPORTED_WORDS, CaptionedSet, Trial

STYLES = ("full", "short", "personal")
# A word is nameable if, of the photos where one caption has it, this share have it twice. Chosen, not fitted.
MIN_AGREEMENT = 0.4
# The kinds of example, beside those of the short queries.
DESCRIPTION = "description"  # a public set's caption, which says what the picture shows
OWN_CAPTION = "owner's caption"  # which often does not
NAMEABLE = "nameable word"

_Judge = Callable[[ShortQuery, Sequence[str]], tuple[Flags, Flags]]


@dataclass(frozen=True)
class Example:
    """One query. Photos that are neither relevant nor irrelevant are ignored."""

    kind: str
    text: str
    seen: PictureEvidence
    written: dict[str, Columns]  # by the style in which all photos are captioned
    relevant: Flags
    irrelevant: Flags


@dataclass(frozen=True)
class Examples:
    sentences: list[Example]  # each has one relevant photo
    short: list[Example]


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


def of_public_set(trial: Trial, words: Sequence[str], report: Report) -> Examples:
    queries = [ShortQuery(NAMEABLE, word, frozenset(), frozenset()) for word in words]

    def judge(query: ShortQuery, paths: Sequence[str]) -> tuple[Flags, Flags]:
        return trial.split.judged(paths, query.text)

    return _gather(trial, DESCRIPTION, queries, judge, report)


def personal_set(data: Path) -> CaptionedSet:
    """Only the tuning photos have their captions, English last. The others give the library its real size."""
    captions = {}
    for each in personal.photos(data):
        texts = [text for text in (each.japanese, each.english) if text and each.is_for_tuning]
        captions[each.file.relative_to(data).as_posix()] = texts
    return CaptionedSet("personal-tuning", data, captions)


def of_personal_set(trial: Trial, queries: Sequence[ShortQuery], report: Report) -> Examples:
    others = {each.name for each in personal.photos(trial.split.folder) if not each.is_for_tuning}
    masked = [replace(each, relevant=each.relevant - others, unsure=each.unsure | others) for each in queries]
    return _gather(trial, OWN_CAPTION, masked, ShortQuery.judged, report)


def _gather(trial: Trial, kind: str, short: Sequence[ShortQuery], judge: _Judge, report: Report) -> Examples:
    """A photo's last caption is a query. Its first is stored, if that is another one."""
    split = trial.split
    chance = random.Random(0)
    targets = {captions[-1]: name for name, captions in split.captions.items() if captions}
    queries = [*targets, *(each.text for each in short)]
    full = {name: captions[0] for name, captions in split.captions.items() if len(captions) >= 2}
    stored = {
        "full": full,
        "short": {name: trials.shortened(caption, chance) for name, caption in full.items()},
        "personal": {name: trials.personal(chance) for name in split.captions},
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
    paths = snapshot.catalogue.paths
    sought = [np.array(paths) == name for name in targets.values()]
    could_be = np.isin(paths, list(targets.values()))
    judged = [*((each, could_be & ~each) for each in sought), *(judge(each, paths) for each in short)]
    kinds = [kind] * len(targets) + [each.kind for each in short]
    examples = [
        Example(kinds[number], query, seen[number], written[number], *judged[number])
        for number, query in enumerate(queries)
    ]
    return Examples(examples[: len(targets)], examples[len(targets) :])
