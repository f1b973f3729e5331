"""Fitting the ranker's weights to examples."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from photobrowser.learning.arrays import Flags, Floats
from photobrowser.learning.softmax import softmax_regression
from photobrowser.search.ranking import evidence, ranker, tuning
from photobrowser.search.ranking.evidence import AGREEMENT, KCCA_COLUMNS, MEANING_COLUMNS, Columns
from photobrowser.search.ranking.ranker import weigh
from photobrowser.search.ranking.tuning import EngineWeights, Weights, WeightsForLength
from photobrowser.search.snapshot import EngineInUse
from photobrowser.training import cut_off_fit
from photobrowser.training.personal import NONSENSE
from photobrowser.training.ranker_data import DESCRIPTION, NAMEABLE, OWN_CAPTION, STYLES, Example

# These steer the fit, and were chosen rather than fitted.
OWN_CAPTION_REPEATS = 3  # so that they count as much as the public sets', where a network can read them
MAX_WORDS = 2  # of the queries on which the weights for single words are fitted
MEANING_GAIN = 1.5  # times its fitted weight: people repeat their own captions more closely than examples do
MEANING_ORDER = 0.5  # a small weight, which orders the captions that do not stand out
AGREEMENT_SHARE = 0.6  # of its best weight: more gains little, and spoils the order by captions alone
# The share of sought photos that the cut-off keeps.
FOUND_BY_KCCA = 0.85
FOUND_BY_TEXT_ENCODERS = 0.96
FOUND_BY_CAPTION = 0.85
MIN_NEEDED = 1  # log-odds that a caption must add to match by itself
NEEDED_OF_A_WORD = 0.5  # the same for a single word, as a share of what that word adds where it is written
CUT_OFF_STEPS = 4
MAX_COUNTED_PHOTOS = 10  # a query counts as if it had no more relevant ones, or "man" would decide for all
# The shares of photos with a full, a short and a personal caption in the libraries that are fitted on.
LIBRARIES = (
    (1, 0, 0), (1, 0, 0), (0.5, 0, 0), (0.15, 0, 0), (0, 0.5, 0), (0, 0.15, 0),
    (0.1, 0.2, 0.2), (0.3, 0.4, 0.3),
)  # fmt: skip


@dataclass(frozen=True)
class _Plan:
    """What is fitted for one engine."""

    cosines: list[str]  # the columns of its networks with a text encoder
    hubness: list[str]

    @classmethod
    def of(cls, engine: EngineInUse) -> "_Plan":
        analysers = engine.with_text_encoder
        return cls([each.name for each in analysers], [evidence.hubness_column(each) for each in analysers])

    @property
    def found(self) -> float:
        return FOUND_BY_TEXT_ENCODERS if self.cosines else FOUND_BY_KCCA


def fit(sentences: Sequence[Example], short: Sequence[Example]) -> list[EngineWeights]:
    """For each engine that the examples' libraries have had, the quickest first."""
    repeated = [each for each in sentences if each.kind == OWN_CAPTION] * (OWN_CAPTION_REPEATS - 1)
    words = [each for each in short if each.seen.words <= MAX_WORDS and each.kind != NONSENSE]
    fitted: list[EngineWeights] = []
    for index, coverage in enumerate(sentences[0].seen.engines):
        engine = coverage.engine
        plan = _Plan.of(engine)
        for_sentences = _for_sentences(plan, [*sentences, *repeated] if plan.cosines else sentences)
        for_words = _for_words(plan, words)
        if plan.cosines:
            # Without the gain: "cat" lies nearly as close to "dog" as "Hund" does.
            for_words.caption["standing out"] = for_sentences.caption["standing out"] / MEANING_GAIN
            for_words.caption["meaning"] = MEANING_ORDER
        else:
            # A sentence of which the engine knows no word is held to the same strict test as one such word.
            for_sentences = replace(for_sentences, unknown=for_words.unknown)
        weights = EngineWeights(engine.name, tuning.makers(engine.analysers), for_sentences, for_words)
        weights = _with_cut_off(weights, index, plan, sentences, short)
        if fitted:
            weights = replace(weights, waiting=_waiting(fitted[-1], weights, index, sentences))
        fitted.append(weights)
    return fitted


def _for_sentences(plan: _Plan, examples: Sequence[Example]) -> WeightsForLength:
    described = [each for each in examples if each.kind == DESCRIPTION]

    def by_picture(names: Sequence[str]) -> Weights:
        weights = _softmax(examples, [each.seen.columns for each in examples], names)
        sought = [weigh(each.seen.columns, weights)[each.relevant] for each in described]
        return weights | {"constant": -float(np.quantile(sought, 1 - plan.found))}

    known = by_picture([*plan.cosines, *plan.hubness, *KCCA_COLUMNS])
    unknown = by_picture([*plan.cosines, *plan.hubness] or ["kcca"])
    caption = _by_meaning(examples, known) if plan.cosines else _by_english(described, known)
    sought = [weigh(each.written["full"], caption)[each.relevant] for each in described]
    caption["needed"] = max(float(np.quantile(sought, 1 - FOUND_BY_CAPTION)), MIN_NEEDED)
    return WeightsForLength(known, unknown, caption)


def _by_english(examples: Sequence[Example], picture: Weights) -> Weights:
    """The weights of a caption's evidence where only MiniLM has read it."""
    twice, written, pictures = _in_libraries(examples, picture)
    names = [name for name in written[0] if name not in ("sure words", AGREEMENT, *MEANING_COLUMNS)]
    agreement = _softmax(twice, written, [*names, AGREEMENT], pictures)[AGREEMENT]
    caption = {AGREEMENT: AGREEMENT_SHARE * agreement}
    offsets = [each + weigh(columns, caption) for each, columns in zip(pictures, written, strict=True)]
    return caption | _softmax(twice, written, names, offsets)


def _by_meaning(examples: Sequence[Example], picture: Weights) -> Weights:
    """And where a network has read it in any language. The other evidence then only adds noise."""
    twice, written, pictures = _in_libraries(examples, picture)
    fitted = _softmax(twice, written, ["written", "standing out"], pictures)
    # In place of the weight of "written", `ranker.caption` takes off what each query can expect.
    return {"standing out": MEANING_GAIN * fitted["standing out"], "meaning": MEANING_ORDER}


def _in_libraries(
    examples: Sequence[Example], picture: Weights
) -> tuple[list[Example], list[Columns], list[Floats]]:
    """Each example in two libraries, with its caption columns and its picture scores."""
    chance = random.Random(0)
    twice = [*examples, *examples]
    written = [_captioned(each, chance) for each in twice]
    return twice, written, [weigh(each.seen.columns, picture) for each in twice]


def _with_cut_off(
    weights: EngineWeights, index: int, plan: _Plan, sentences: Sequence[Example], short: Sequence[Example]
) -> EngineWeights:
    """The short queries set the cut-off, and the sentences' constant is moved until it keeps their share.

    A query of two or three words mixes both sets of weights, so each step moves the other a little.
    """
    described = [
        each for each in sentences if each.kind == DESCRIPTION and not each.seen.engines[index].is_blind
    ]
    for _ in range(CUT_OFF_STEPS):
        scores = [ranker.uncut(weights, each.seen) for each in short]
        weights = replace(weights, cut_off=cut_off_fit.fit(short, scores, index))
        sought = [_by_engine(weights, each, index)[each.relevant] for each in described]
        lacking = -float(np.quantile(sought, 1 - plan.found))
        weights.sentence.known["constant"] += lacking
        if plan.cosines:
            weights.sentence.unknown["constant"] += lacking
    return weights


def _by_engine(weights: EngineWeights, example: Example, index: int) -> Floats:
    return ranker.by_engine(weights, example.seen, example.seen.engines[index])


def _waiting(before: EngineWeights, engine: EngineWeights, index: int, examples: Sequence[Example]) -> float:
    """Fitted in libraries of which half have had the engine, and half only the one before it."""
    chance = np.random.default_rng(0)
    scores = []
    columns = []
    for each in examples:
        is_covered = chance.random(len(each.relevant)) < 0.5
        scores.append(
            np.where(is_covered, _by_engine(engine, each, index), _by_engine(before, each, index - 1))
        )
        columns.append({"waiting": (~is_covered).astype(np.float32)})
    return _softmax(examples, columns, ["waiting"], scores)["waiting"]


def _for_words(plan: _Plan, examples: Sequence[Example]) -> WeightsForLength:
    def by_picture(chosen: Sequence[Example], names: Sequence[str]) -> Weights:
        return _logistic(chosen, [each.seen.columns for each in chosen], names)

    learned = [each for each in examples if each.seen.known]
    known = by_picture(learned, [*plan.cosines, *plan.hubness, *KCCA_COLUMNS])
    if plan.cosines:  # such a network is as good at a word whether or not the KCCA model has learned it
        unknown = by_picture(examples, [*plan.cosines, *plan.hubness])
    else:
        unknown = by_picture([each for each in examples if not each.seen.known], ["kcca"])
    columns = [{**each.written["full"], "picture": weigh(each.seen.columns, known)} for each in learned]
    # A caption that lacks one word is no evidence against it.
    names = ["sure words"] if plan.cosines else ["sure words", "alike"]
    both = _logistic(learned, columns, ["picture", *names])
    caption = {name: max(both[name] / both["picture"], 0) for name in names}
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
    judged = [each.relevant | each.irrelevant for each in examples]
    weights = softmax_regression(
        [
            np.stack([each[name][rows] for name in names], axis=1)
            for each, rows in zip(columns, judged, strict=True)
        ],
        [int(each.relevant[rows].argmax()) for each, rows in zip(examples, judged, strict=True)],
        offsets and [each[rows] for each, rows in zip(offsets, judged, strict=True)],
    )
    return dict(zip(names, weights.tolist(), strict=True))


def _logistic(examples: Sequence[Example], columns: Sequence[Columns], names: Sequence[str]) -> Weights:
    x = _judged(examples, [np.stack([each[name] for name in names], axis=1) for each in columns])
    spread = x.std(axis=0) + 1e-6
    model = LogisticRegression(max_iter=1000).fit(x / spread, _relevant(examples), _counts(examples))
    weights = dict(zip(names, (model.coef_[0] / spread).tolist(), strict=True))
    return weights | {"constant": model.intercept_.item()}


def _judged(examples: Sequence[Example], values: Sequence[Any]) -> Any:
    return np.concatenate([v[e.relevant | e.irrelevant] for e, v in zip(examples, values, strict=True)])


def _relevant(examples: Sequence[Example]) -> Flags:
    return _judged(examples, [each.relevant for each in examples])


def _counts(examples: Sequence[Example]) -> Floats:
    """What each judged photo weighs in the fit. The personal queries together weigh as much as the others."""
    queries = Counter(each.kind == NAMEABLE for each in examples)
    shares = [
        min(MAX_COUNTED_PHOTOS / max(each.relevant.sum(), 1), 1)
        * len(examples)
        / queries[each.kind == NAMEABLE]
        for each in examples
    ]
    return _judged(examples, [np.full(len(e.relevant), s) for e, s in zip(examples, shares, strict=True)])
