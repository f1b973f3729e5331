"""Fitting the shipped ranker and its bank of sentences.

    python -m photobrowser.training.ranker_fit FLICKR8K_DIR COCO_DIR WORK_DIR

The KCCA model in use must not have seen COCO's tuning photos: models/ranker.md has the steps.
"""

import json
import random
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from photobrowser import locations
from photobrowser.jobs import Progress
from photobrowser.learning.arrays import Flags, Floats, unit
from photobrowser.learning.softmax import softmax_regression
from photobrowser.networks.siglip import SiglipText
from photobrowser.search import bank, ranker
from photobrowser.search.evidence import Columns
from photobrowser.search.ranker import weigh
from photobrowser.training import ranker_data, trials
from photobrowser.training.ranker_data import STYLES, Example

BANK_SENTENCES, BANK_SIZE = 2400, 600
COLUMNS = {
    "fast": {"known": ("kcca", "likelihood", "lift"), "unknown": ("kcca",)},
    "detailed": {
        "known": ("siglip", "hubness", "kcca", "likelihood", "lift"),
        "unknown": ("siglip", "hubness"),
    },
}
WORD_CAPTION_COLUMNS = ("sure words", "alike")  # a caption that lacks one word is no evidence against it
ECHO_SHARE = 0.6  # of its best weight: more gains little, and spoils the order by captions alone
FOUND = {"fast": 0.85, "detailed": 0.96, "caption": 0.85}  # the share of sought photos above the cut-off
# The shares of photos with a full, a short and a personal caption in the libraries that are fitted on.
LIBRARIES = (
    (1, 0, 0), (1, 0, 0), (0.5, 0, 0), (0.15, 0, 0), (0, 0.5, 0), (0, 0.15, 0),
    (0.1, 0.2, 0.2), (0.3, 0.4, 0.3),
)  # fmt: skip
Weights = dict[str, float]


def fit_bank(sentences: Sequence[str]) -> bytes:
    """Centres of clusters of sentence vectors, so that it holds no caption."""
    centres = KMeans(BANK_SIZE, n_init=1, random_state=0).fit(SiglipText().encode(sentences)).cluster_centers_
    return safetensors.numpy.save({"sentences": unit(centres).astype(np.float16)})


def fit(sentences: Sequence[Example], words: Sequence[Example]) -> dict[str, Any]:
    fitted: dict[str, Any] = {
        engine: {"sentence": _for_sentences(engine, sentences), "word": _for_words(engine, words)}
        for engine in COLUMNS
    }
    # A sentence of which the fast engine knows no word is held to the same strict test as one such word.
    fitted["fast"]["sentence"]["unknown"] = fitted["fast"]["word"]["unknown"]
    fitted["partial"] = 0.0
    for engine in COLUMNS:
        _place_cut_off(fitted, engine, sentences)
    chance = np.random.default_rng(0)
    halves = [chance.random(len(each.relevant)) < 0.5 for each in sentences]
    mixed = [
        np.where(half, _picture(fitted, "detailed", each), _picture(fitted, "fast", each))
        for each, half in zip(sentences, halves, strict=True)
    ]
    waiting = [{"partial": (~half).astype(np.float32)} for half in halves]
    return fitted | _softmax(sentences, waiting, ["partial"], mixed)


def _for_sentences(engine: str, examples: Sequence[Example]) -> dict[str, Weights]:
    seen = [each.seen.columns for each in examples]
    fitted = {part: _softmax(examples, seen, names) for part, names in COLUMNS[engine].items()}
    for weights in fitted.values():
        sought = [weigh(each.seen.columns, weights)[each.relevant] for each in examples]
        weights["constant"] = -float(np.quantile(sought, 1 - FOUND[engine]))
    chance = random.Random(0)
    twice = [*examples, *examples]
    written = [_captioned(each, chance) for each in twice]
    pictures = [weigh(each.seen.columns, fitted["known"]) for each in twice]
    names = tuple(name for name in written[0] if name not in ("sure words", "echo"))
    caption = {"echo": ECHO_SHARE * _softmax(twice, written, (*names, "echo"), pictures)["echo"]}
    offsets = [picture + weigh(each, caption) for picture, each in zip(pictures, written, strict=True)]
    caption |= _softmax(twice, written, names, offsets)
    sought = [weigh(each.written["full"], caption)[each.relevant] for each in examples]
    return fitted | {
        "caption": caption | {"needed": max(float(np.quantile(sought, 1 - FOUND["caption"])), 1)}
    }


def _place_cut_off(fitted: dict[str, Any], engine: str, examples: Sequence[Example]) -> None:
    """Real sentences mix in the weights for unknown words and for short queries, which moves it."""
    for _ in range(3):
        sought = [_picture(fitted, engine, each)[each.relevant] for each in examples]
        fitted[engine]["sentence"]["known"]["constant"] -= float(np.quantile(sought, 1 - FOUND[engine]))


def _for_words(engine: str, examples: Sequence[Example]) -> dict[str, Weights]:
    known = [each for each in examples if each.seen.known]
    # SigLIP 2 by itself is as good at a word whether or not the KCCA model has learned it.
    others = examples if engine == "detailed" else [each for each in examples if not each.seen.known]
    fitted = {}
    for part, chosen in (("known", known), ("unknown", others)):
        names = [name for name in COLUMNS[engine][part] if name != "hubness"]
        fitted[part] = _logistic(chosen, [each.seen.columns for each in chosen], names)
        cut_off = _balance(chosen, [weigh(each.seen.columns, fitted[part]) for each in chosen])
        fitted[part]["constant"] -= cut_off
    columns = [
        {**each.written["full"], "picture": weigh(each.seen.columns, fitted["known"])} for each in known
    ]
    both = _logistic(known, columns, ["picture", *WORD_CAPTION_COLUMNS])
    caption = {name: max(both[name] / both["picture"], 0) for name in WORD_CAPTION_COLUMNS}
    return fitted | {"caption": caption | {"needed": caption["sure words"] / 2}}


def _picture(fitted: dict[str, Any], engine: str, example: Example) -> Floats:
    return ranker.Ranker(fitted).by_engine(engine, example.seen)


def _captioned(example: Example, chance: random.Random) -> Columns:
    """The caption columns in a library where each photo has a caption of some style, or none."""
    shares = chance.choice(LIBRARIES)
    draws = np.random.default_rng(chance.getrandbits(32)).random(len(example.relevant))
    styles = np.searchsorted(np.cumsum(shares), draws)
    return {
        name: np.choose(styles, [*(example.written[style][name] for style in STYLES), np.float32(0)])
        for name in example.written["full"]
    }


def _softmax(
    examples: Sequence[Example],
    columns: Sequence[Columns],
    names: Sequence[str],
    offsets: Sequence[Floats] | None = None,
) -> Weights:
    lists = [np.stack([each[name] for name in names], axis=1) for each in columns]
    weights = softmax_regression(lists, [int(each.relevant.argmax()) for each in examples], offsets)
    return dict(zip(names, weights.tolist(), strict=True))


def _logistic(examples: Sequence[Example], columns: Sequence[Columns], names: Sequence[str]) -> Weights:
    x = _judged(examples, [np.stack([each[name] for name in names], axis=1) for each in columns])
    spread = x.std(axis=0) + 1e-6
    model = LogisticRegression(max_iter=1000).fit(x / spread, _relevant(examples), _counts(examples))
    return dict(zip(names, (model.coef_[0] / spread).tolist(), strict=True)) | {
        "constant": model.intercept_.item()
    }


def _balance(examples: Sequence[Example], scores: Sequence[Floats]) -> float:
    """The cut-off at which precision equals recall: as many photos are above it as are relevant."""
    values, counts = _judged(examples, scores), _counts(examples)
    order = np.argsort(-values)
    return float(values[order][np.searchsorted(np.cumsum(counts[order]), counts[_relevant(examples)].sum())])


def _judged(examples: Sequence[Example], values: Sequence[Any]) -> Any:
    return np.concatenate([v[e.relevant | e.irrelevant] for e, v in zip(examples, values, strict=True)])


def _relevant(examples: Sequence[Example]) -> Flags:
    return _judged(examples, [each.relevant for each in examples])


def _counts(examples: Sequence[Example]) -> Floats:
    """A query counts as if it had at most ten relevant photos, so that "man" does not decide for all."""
    return _judged(examples, [np.full(len(e.relevant), 10 / max(e.relevant.sum(), 10)) for e in examples])


def main(flickr8k: Path, coco: Path, work: Path) -> None:
    @cache
    def say_once(stage: str) -> None:
        print(stage, file=sys.stderr)

    def report(progress: Progress) -> None:
        say_once(progress.stage)

    if not locations.shipped(bank.FILE).exists():
        others = trials.flickr8k(flickr8k, "train"), trials.coco(coco, "rest")
        firsts = [[captions[0] for captions in each.captions.values()] for each in others]
        locations.shipped(bank.FILE).write_bytes(
            fit_bank([c for each in firsts for c in each[: BANK_SENTENCES // 2]])
        )
    splits = trials.flickr8k(flickr8k, "dev"), trials.coco(coco, "tuning")
    words = ranker_data.nameable_words(splits)
    gathered = [ranker_data.gather(trials.Trial(split, work, report), words, report) for split in splits]
    fitted = fit(*([example for each in gathered for example in each[kind]] for kind in (0, 1)))
    rounded = json.loads(json.dumps(fitted), parse_float=lambda text: round(float(text), 3))
    locations.shipped(ranker.FILE).write_text(json.dumps(rounded, indent=1) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
