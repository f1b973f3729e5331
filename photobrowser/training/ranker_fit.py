"""Fitting the shipped ranker and its banks of sentences.

    python -m photobrowser.training.ranker_fit FLICKR8K_DIR COCO_DIR WORK_DIR

The KCCA model in use must not have seen COCO's tuning photos: models/ranker.md has the steps.
"""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
from photobrowser.networks import engines
from photobrowser.networks.analyser import Analyser, TextEncoder
from photobrowser.search import evidence, ranker, tuning
from photobrowser.search.evidence import AGREEMENT, KCCA_COLUMNS, Columns
from photobrowser.search.ranker import weigh
from photobrowser.search.snapshot import EngineInUse
from photobrowser.search.tuning import EngineWeights, Gains, Tuning, Weights, WeightsForLength
from photobrowser.training import ranker_data, trials
from photobrowser.training.ranker_data import STYLES, Example

# These steer the fit, and were chosen rather than fitted.
BANK_SENTENCES = 2400
BANK_SIZE = 600
WORD_CAPTION_COLUMNS = ("sure words", "alike")  # a caption that lacks one word is no evidence against it
AGREEMENT_SHARE = 0.6  # of its best weight: more gains little, and spoils the order by captions alone
# The share of sought photos that the cut-off keeps.
FOUND_BY_KCCA = 0.85
FOUND_BY_TEXT_READERS = 0.96
FOUND_BY_CAPTION = 0.85
MIN_NEEDED = 1  # log-odds that a caption must add to match by itself
NEEDED_OF_A_WORD = 0.5  # the same for a single word, as a share of what that word adds where it is written
CUT_OFF_STEPS = 3
MAX_COUNTED_PHOTOS = 10  # a query counts as if it had no more relevant ones, or "man" would decide for all
FIRST_GAINS = Gains(own_words=3.0, suggestions=2.0)  # for a new network: SigLIP 2's, which has unit vectors
# The shares of photos with a full, a short and a personal caption in the libraries that are fitted on.
LIBRARIES = (
    (1, 0, 0), (1, 0, 0), (0.5, 0, 0), (0.15, 0, 0), (0, 0.5, 0), (0, 0.15, 0),
    (0.1, 0.2, 0.2), (0.3, 0.4, 0.3),
)  # fmt: skip


@dataclass(frozen=True)
class _Plan:
    """What is fitted for one engine."""

    cosines: list[str]  # the columns of its networks that read text
    hubness: list[str]

    @classmethod
    def of(cls, engine: EngineInUse) -> "_Plan":
        readers = evidence.text_readers(engine)
        return cls([each.name for each in readers], [evidence.hubness_column(each) for each in readers])

    @property
    def found(self) -> float:
        return FOUND_BY_TEXT_READERS if self.cosines else FOUND_BY_KCCA


def fit_bank(encode: TextEncoder, sentences: Sequence[str]) -> bytes:
    """Centres of clusters of sentence vectors, so that it holds no caption."""
    centres = KMeans(BANK_SIZE, n_init=1, random_state=0).fit(encode(sentences)).cluster_centers_
    return safetensors.numpy.save({"sentences": unit(centres).astype(np.float16)})


def fit(sentences: Sequence[Example], words: Sequence[Example]) -> list[EngineWeights]:
    """For each engine that the examples' libraries have had, the quickest first."""
    fitted: list[EngineWeights] = []
    for engine in (each.engine for each in sentences[0].seen.engines):
        plan = _Plan.of(engine)
        for_sentences = _for_sentences(plan, sentences)
        for_words = _for_words(plan, words)
        if not plan.cosines:
            # A sentence of which the engine knows no word is held to the same strict test as one such word.
            for_sentences = replace(for_sentences, unknown=for_words.unknown)
        weights = EngineWeights(engine.name, tuning.makers(engine.analysers), for_sentences, for_words)
        _set_cut_off(weights, plan, sentences)
        if fitted:
            weights = replace(weights, waiting=_waiting(fitted[-1], weights, sentences))
        fitted.append(weights)
    return fitted


def _for_sentences(plan: _Plan, examples: Sequence[Example]) -> WeightsForLength:
    def by_picture(names: Sequence[str]) -> Weights:
        weights = _softmax(examples, [each.seen.columns for each in examples], names)
        sought = [weigh(each.seen.columns, weights)[each.relevant] for each in examples]
        return weights | {"constant": -float(np.quantile(sought, 1 - plan.found))}

    known = by_picture([*plan.cosines, *plan.hubness, *KCCA_COLUMNS])
    unknown = by_picture([*plan.cosines, *plan.hubness] or ["kcca"])
    chance = random.Random(0)
    twice = [*examples, *examples]
    written = [_captioned(each, chance) for each in twice]
    pictures = [weigh(each.seen.columns, known) for each in twice]
    names = [name for name in written[0] if name not in ("sure words", AGREEMENT)]
    caption = {
        AGREEMENT: AGREEMENT_SHARE * _softmax(twice, written, [*names, AGREEMENT], pictures)[AGREEMENT]
    }
    offsets = [picture + weigh(each, caption) for picture, each in zip(pictures, written, strict=True)]
    caption |= _softmax(twice, written, names, offsets)
    sought = [weigh(each.written["full"], caption)[each.relevant] for each in examples]
    caption["needed"] = max(float(np.quantile(sought, 1 - FOUND_BY_CAPTION)), MIN_NEEDED)
    return WeightsForLength(known, unknown, caption)


def _set_cut_off(weights: EngineWeights, plan: _Plan, examples: Sequence[Example]) -> None:
    """Real sentences mix in the weights for unknown words and for short queries, which moves it."""
    for _ in range(CUT_OFF_STEPS):
        sought = [ranker.by_engine(weights, each.seen)[each.relevant] for each in examples]
        weights.sentence.known["constant"] -= float(np.quantile(sought, 1 - plan.found))


def _waiting(before: EngineWeights, engine: EngineWeights, examples: Sequence[Example]) -> float:
    """Fitted in libraries of which half have had the engine, and half only the one before it."""
    chance = np.random.default_rng(0)
    scores = []
    columns = []
    for each in examples:
        has_had = chance.random(len(each.relevant)) < 0.5
        scores.append(
            np.where(has_had, ranker.by_engine(engine, each.seen), ranker.by_engine(before, each.seen))
        )
        columns.append({"waiting": (~has_had).astype(np.float32)})
    return _softmax(examples, columns, ["waiting"], scores)["waiting"]


def _for_words(plan: _Plan, examples: Sequence[Example]) -> WeightsForLength:
    def by_picture(chosen: Sequence[Example], names: Sequence[str]) -> Weights:
        weights = _logistic(chosen, [each.seen.columns for each in chosen], names)
        weights["constant"] -= _balance(chosen, [weigh(each.seen.columns, weights) for each in chosen])
        return weights

    learned = [each for each in examples if each.seen.known]
    known = by_picture(learned, [*plan.cosines, *KCCA_COLUMNS])
    if plan.cosines:  # such a network is as good at a word whether or not the KCCA model has learned it
        unknown = by_picture(examples, plan.cosines)
    else:
        unknown = by_picture([each for each in examples if not each.seen.known], ["kcca"])
    columns = [{**each.written["full"], "picture": weigh(each.seen.columns, known)} for each in learned]
    both = _logistic(learned, columns, ["picture", *WORD_CAPTION_COLUMNS])
    caption = {name: max(both[name] / both["picture"], 0) for name in WORD_CAPTION_COLUMNS}
    return WeightsForLength(known, unknown, caption | {"needed": NEEDED_OF_A_WORD * caption["sure words"]})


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
    weights = dict(zip(names, (model.coef_[0] / spread).tolist(), strict=True))
    return weights | {"constant": model.intercept_.item()}


def _balance(examples: Sequence[Example], scores: Sequence[Floats]) -> float:
    """The cut-off at which precision equals recall: as many photos are above it as are relevant."""
    values = _judged(examples, scores)
    counts = _counts(examples)
    order = np.argsort(-values)
    return float(values[order][np.searchsorted(np.cumsum(counts[order]), counts[_relevant(examples)].sum())])


def _judged(examples: Sequence[Example], values: Sequence[Any]) -> Any:
    return np.concatenate([v[e.relevant | e.irrelevant] for e, v in zip(examples, values, strict=True)])


def _relevant(examples: Sequence[Example]) -> Flags:
    return _judged(examples, [each.relevant for each in examples])


def _counts(examples: Sequence[Example]) -> Floats:
    """What each judged photo weighs in the fit."""
    shares = [MAX_COUNTED_PHOTOS / max(each.relevant.sum(), MAX_COUNTED_PHOTOS) for each in examples]
    return _judged(examples, [np.full(len(e.relevant), s) for e, s in zip(examples, shares, strict=True)])


def merged(before: Tuning, fitted: Sequence[EngineWeights]) -> Tuning:
    """The new weights, and of the old ones those that libraries need while a replaced network serves."""
    versions = [each for new in engines.BEST.analysers for each in (new, new.replaces) if each]
    makers = set(tuning.makers(versions))
    refitted = [(each.engine, each.networks) for each in fitted]
    kept = [
        each
        for each in before.engines
        if each.engine in engines.names()
        and makers.issuperset(each.networks)
        and (each.engine, each.networks) not in refitted
    ]
    networks = {maker: gains for maker, gains in before.networks.items() if maker in makers}
    return Tuning(networks, [*fitted, *kept])


def _introduce(analyser: Analyser, flickr8k: Path, coco: Path) -> None:
    """Give a network the gains and the bank that indexing and gathering evidence need, if it lacks them."""
    maker = analyser.space.maker
    shipped = tuning.shipped()
    gains = shipped.networks.get(maker)
    if gains is None:
        inherited = shipped.networks.get(analyser.replaces.space.maker) if analyser.replaces else None
        gains = replace(inherited or FIRST_GAINS, bank=None)
    if analyser.load_text_encoder:
        gains = replace(gains, bank=gains.bank or f"sentence-bank-{maker}.safetensors")
        file = locations.shipped(f"models/{gains.bank}")
        if not file.exists():
            sentences = []
            for each in (trials.flickr8k(flickr8k, "train"), trials.coco(coco, "rest")):
                sentences += [captions[0] for captions in each.captions.values()][: BANK_SENTENCES // 2]
            file.write_bytes(fit_bank(analyser.load_text_encoder(1), sentences))
    _ship(replace(shipped, networks={**shipped.networks, maker: gains}))


def _ship(fitted: Tuning) -> None:
    locations.shipped(tuning.FILE).write_text(fitted.to_json(), encoding="utf-8")
    tuning.shipped.cache_clear()


def main(flickr8k: Path, coco: Path, work: Path) -> None:
    @cache
    def say_once(stage: str) -> None:
        print(stage, file=sys.stderr)

    def report(progress: Progress) -> None:
        say_once(progress.stage)

    engines.prepare(engines.BEST, report)
    for analyser in engines.BEST.analysers:
        _introduce(analyser, flickr8k, coco)
    splits = trials.flickr8k(flickr8k, "dev"), trials.coco(coco, "tuning")
    words = ranker_data.nameable_words(splits)
    gathered = [ranker_data.gather(trials.Trial(split, work, report), words, report) for split in splits]
    fitted = fit(
        [example for each in gathered for example in each.sentences],
        [example for each in gathered for example in each.words],
    )
    _ship(merged(tuning.shipped(), fitted))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
