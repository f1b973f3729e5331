"""How well search finds photos, through the product's own indexing and search.

python -m tests.benchmarks.quality [PART...] [--engine fast] [--dev]

With --dev it runs on the splits and words that are there for tuning. That needs a model that has not seen
COCO's tuning photos: models/ranker.md has the steps. german.txt is model-labelled: it holds caption #2 of the
first 100 Flickr8k test photos, put into German.
"""

import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np

from photobrowser.jobs import ignore
from photobrowser.learning import metrics
from photobrowser.networks import engines
from photobrowser.search import query, references, sentences, similar
from photobrowser.search.ranking import pacing, runners_up
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.training import ranker_data, trials
from tests.benchmarks import naming
from tests.benchmarks.reporting import SHARED, run, show

# No caption of the split in question has any of these.
ABSENT = """astronaut butterfly cactus camel chess crocodile dolphin fireworks gorilla helicopter igloo
    jellyfish kangaroo lighthouse penguin piano pyramid rainbow saxophone snake spider submarine sushi
    telescope tractor turtle violin volcano waterfall windmill""".split()
ABSENT_FOR_TUNING = """accordion aquarium bagpipes ballerina bonfire clown flamingo frog glacier guitar
    hammock harp hedgehog hovercraft koala lobster microscope otter panda peacock rabbit rocket shark
    skeleton sled snowman swan trumpet whale wolf""".split()
NAMED = """airplane baseball basketball bathroom beach bear bed bicycle bird boat bus cake cat clock cow dog
    elephant football frisbee giraffe horse kitchen kite laptop motorcycle pizza pool sheep skateboard soccer
    surfer swing tennis train truck umbrella zebra""".split()
WITHOUT = (("beach", "people"), ("snow", "people"), ("grass", "dog"), ("water", "dog"), ("snow", "dog"))


def flickr8k(given):
    return trials.Trial(
        trials.flickr8k(SHARED / "data/flickr8k", "dev" if given.dev else "test"), given.work, ignore
    )


def coco(given):
    return trials.Trial(
        trials.coco(SHARED / "data/coco", "tuning" if given.dev else "dev"), given.work, ignore
    )


def ranking(snapshot, text, blend=DEFAULT_BLEND):
    return sentences.search(snapshot, query.parse(text)).scores.rank(blend)


def ranks(snapshot, queries):
    """The rank of each query's own photo, and whether it is above the cut-off."""
    found = [(ranking(snapshot, text), snapshot.catalogue.rows[name]) for name, text in queries.items()]
    positions = np.array([np.flatnonzero(each.rows == row)[0] + 1 for each, row in found])
    return positions, positions <= [each.matches for each, _ in found]


def recalls(positions):
    return {"R@1": metrics.recall(positions).r1, "R@10": metrics.recall(positions).r10}


def recall(given):
    trial = flickr8k(given)
    chance = random.Random(1)
    captions = trial.split.captions
    queries = {name: each[2] for name, each in captions.items()}
    styles = {
        "full": {name: each[0] for name, each in captions.items()},
        "short": {name: trials.shortened(each[0], chance) for name, each in captions.items()},
    }
    numbers = np.arange(len(captions))
    for engine in given.engine:
        bare, matched = ranks(trial.index(engine, {}), queries)
        show(f"{engine}, no captions", **recalls(bare), above_cut_off=matched.mean())
        show(f"{engine}, all captioned", **recalls(ranks(trial.index(engine, styles["full"]), queries)[0]))
        for style, stored in styles.items():
            for share, has in (("50%", numbers % 2 == 0), ("15%", numbers % 20 < 3)):
                kept = {name: stored[name] for name, is_kept in zip(captions, has, strict=True) if is_kept}
                positions, _ = ranks(trial.index(engine, kept), queries)
                for part, chosen in (("uncaptioned", ~has), ("captioned", has)):
                    before = {f"bare {name}": value for name, value in recalls(bare[chosen]).items()}
                    show(
                        f"{engine}, {share} {style} captions: the {part}",
                        **recalls(positions[chosen]),
                        **before,
                    )
        other = coco(given)
        firsts = {name: each[0] for name, each in other.split.captions.items()}
        show(f"{engine}, COCO, no captions", **recalls(ranks(other.index(engine, {}), firsts)[0]))


def cut_off(given):
    trial = coco(given)
    words = trials.REPORTED_WORDS
    absent = ABSENT
    if given.dev:
        words = ranker_data.nameable_words([trial.split])
        absent = ABSENT_FOR_TUNING
    assert not any(counts[word] for counts in trial.split.mentions.values() for word in absent)
    for engine in given.engine:
        snapshot = trial.index(engine, {})
        counts = []
        for word in words:
            relevant, irrelevant = trial.split.judged(snapshot.catalogue.paths, word)
            found = ranking(snapshot, word)
            rows = found.rows[: found.matches]
            if relevant.sum() >= (5 if given.dev else 1):
                counts.append((relevant[rows].sum(), irrelevant[rows].sum(), relevant.sum()))
        right, wrong, sought = np.sum(counts, axis=0)
        show(f"{engine}, {len(counts)} words", precision=right / (right + wrong), recall=right / sought)
        matches = {word: ranking(snapshot, word).matches for word in absent}
        many = {word: count for word, count in matches.items() if count > 2}
        show(f"{engine}, {len(absent)} absent things", at_most_two=1 - len(many) / len(absent), others=many)


def pairs(given):
    """Two words, with a third of the photos captioned. Relevant photos have both in a caption not stored."""
    trial = flickr8k(given)
    chance = random.Random(3)
    captions = trial.split.captions
    nouns = set(ranker_data.nameable_words([trial.split]) + NAMED)
    others = {name: nouns & set(trials.lemmas(" ".join(each[1:]))) for name, each in captions.items()}
    counts = Counter(pair for words in others.values() for pair in combinations(sorted(words), 2))
    chosen = chance.sample(sorted(pair for pair, count in counts.items() if 5 <= count <= 60), 100)
    stored = {name: captions[name][0] for name in list(captions)[::3]}
    for engine in given.engine:
        snapshot = trial.index(engine, stored)
        precisions = []
        for pair in chosen:
            relevant = np.array([others[name].issuperset(pair) for name in snapshot.catalogue.paths])
            precisions.append(metrics.average_precision(relevant[ranking(snapshot, " ".join(pair)).rows]))
        show(engine, mAP=np.mean(precisions))


def own_words(given):
    for engine in given.engine:
        measured = []
        counts = []
        for trial in (coco(given), flickr8k(given)):
            paths = trial.index(engine, {}).catalogue.paths
            measured += naming.measure(trial.library, naming.kinds_in(trial.split, paths, NAMED))
            counts += naming.unrelated(trial.library)
        naming.report(f"{engine}, COCO and Flickr8k", measured)
        library = naming.personal_library(given, engine)
        kinds = naming.personal_kinds(given, library.snapshot().catalogue.paths)
        naming.report(f"{engine}, personal", naming.measure(library, kinds))
        counts += naming.unrelated(library)
        show(f"{engine}, {len(counts)} words on unrelated photos", guesses=sorted(counts, reverse=True))


def german(given):
    if given.dev:
        return
    trial = flickr8k(given)
    lines = Path(__file__).with_name("german.txt").read_text(encoding="utf-8").splitlines()
    translated = dict(zip(trial.split.captions, lines, strict=False))
    for engine in given.engine:
        snapshot = trial.index(engine, {})
        english = {name: trial.split.captions[name][2] for name in translated}
        for language, queries in (("English", english), ("German", translated)):
            show(f"{engine}, {language}", **recalls(ranks(snapshot, queries)[0]))


def without(given):
    """Of the first 20 results, the share that has the one thing and, by all five captions, not the other."""
    trial = flickr8k(given)
    people = "people person man woman boy girl child kid group lady guy skier snowboarder surfer".split()
    for engine in given.engine:
        snapshot = trial.index(engine, {})
        mentions = [trial.split.mentions[name] for name in snapshot.catalogue.paths]
        shares = {"plain": [], "without": []}
        for wanted, unwanted in WITHOUT:
            kinds = people if unwanted == "people" else [unwanted]
            fits = np.array([each[wanted] > 0 and not any(each[kind] for kind in kinds) for each in mentions])
            for name, text in (("plain", wanted), ("without", f"{wanted} without {unwanted}")):
                shares[name].append(fits[ranking(snapshot, text).rows[:20]].mean())
        show(engine, **{name: np.mean(each) for name, each in shares.items()})


def slider(given):
    """How much of the first 20 changes at each quarter of the slider, and how well similar photos agree."""
    trial = flickr8k(given)
    captions = trial.split.captions
    snapshot = trial.index(engines.DEFAULT.name, {name: each[0] for name, each in captions.items()})
    paths = snapshot.catalogue.paths
    blends = (0, 0.25, 0.5, 0.75, 1)
    unseen = snapshot.encoders.minilm.encode_texts([captions[name][1:] for name in paths])
    rows = range(0, len(paths), 5)
    found = [sentences.search(snapshot, query.parse(captions[paths[row]][2])) for row in rows]
    scored = {
        "search": [runners_up.chosen_by_both(each.scores) for each in found],
        "similar": [
            similar.like(snapshot, references.in_library(snapshot, row, paths[row])).scores for row in rows
        ],
    }
    for name, scores in scored.items():
        tops = np.array([[each.best(blend, 20) for blend in blends] for each in map(pacing.paced, scores)])
        changed = [np.mean([len(np.setdiff1d(top[at], top[at + 1])) for top in tops]) for at in range(4)]
        show(f"{name}: photos of 20 replaced", by_quarter=np.round(changed, 1))
    agreement = np.einsum("qd,qbnd->qbn", unseen[rows], unseen[tops[:, :, :5]]).mean(axis=(0, 2))
    show("similar: cosine of the first 5 photos' unseen captions", by_blend=np.round(agreement, 3))


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (recall, cut_off, pairs, own_words, german, without, slider)},
        ("--engine", {"nargs": "+", "choices": engines.names(), "default": engines.names()}),
        ("--dev", {"action": "store_true"}),
    )
