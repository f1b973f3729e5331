"""The ranker's fit recovers weights that were planted in synthetic examples."""

from dataclasses import replace

import numpy as np
import pytest

from photobrowser.learning.arrays import sigmoid
from photobrowser.networks import engines
from photobrowser.search.ranking import evidence, ranker, tuning
from photobrowser.search.ranking.evidence import AGREEMENT, Coverage, PictureEvidence
from photobrowser.search.snapshot import EngineInUse
from photobrowser.training import ranker_fit, ranker_weights
from photobrowser.training.personal import ABSENT
from photobrowser.training.ranker_data import DESCRIPTION, STYLES, Example

PHOTOS = 60
ENGINES = [EngineInUse.of(each, each.analysers) for each in (engines.DEFAULT, engines.BEST)]
READER = ENGINES[1].with_text_encoder[0]
HUBNESS = evidence.hubness_column(READER)
FOR_SENTENCES = {READER.name: 1.5, HUBNESS: -0.5, "kcca": 1.0, "likelihood": 0.0, "lift": 0.5}
FOR_SENTENCES["certainty"] = 0.0
FOR_CAPTIONS = {"cosine": 0.5, "standing out": 0.5, AGREEMENT: -0.5}
FOR_CAPTIONS |= dict.fromkeys(["written", "alike", "meaning", "sure words"], 0.0)
FOR_WORDS = {READER.name: 1.0, HUBNESS: -0.5, "kcca": 0.5, "likelihood": 1.0, "lift": 0.0, "certainty": 0.0}
SURE_WORDS = 0.5


def example(chance, words, is_known=True):
    columns = {name: chance.standard_normal(PHOTOS, np.float32) for name in FOR_SENTENCES}
    caption = {name: chance.standard_normal(PHOTOS, np.float32) for name in FOR_CAPTIONS}
    if words > 1:  # the largest of z plus Gumbel noise is a draw from softmax(z)
        z = ranker.weigh(columns, FOR_SENTENCES) + ranker.weigh(caption, FOR_CAPTIONS)
        relevant = np.arange(PHOTOS) == np.argmax(z + chance.gumbel(size=PHOTOS))
    else:
        z = ranker.weigh(columns, FOR_WORDS) + SURE_WORDS * caption["sure words"] - 3
        relevant = chance.random(PHOTOS) < sigmoid(z)
    every = np.ones(PHOTOS, bool)
    coverage = [Coverage(each, every) for each in ENGINES]
    seen = PictureEvidence(columns, words, [] if is_known else ["word"], every, coverage)
    return Example(
        DESCRIPTION if words > 1 else "thing", "", seen, dict.fromkeys(STYLES, caption), relevant, ~relevant
    )


@pytest.fixture(scope="module")
def sentences():
    chance = np.random.default_rng(0)
    return [example(chance, ranker.SENTENCE_WORDS) for _ in range(600)]


@pytest.fixture(scope="module")
def words():
    chance = np.random.default_rng(1)
    return [example(chance, 1, is_known=number % 4 > 0) for number in range(200)]


@pytest.fixture(scope="module")
def absent():
    """Queries for which every photo scores low, and none is relevant."""
    chance = np.random.default_rng(2)
    nothing = np.zeros(PHOTOS, bool)
    examples = [example(chance, 1) for _ in range(50)]
    for each in examples:
        each.seen.columns["likelihood"] -= 2
    return [replace(each, kind=ABSENT, relevant=nothing, irrelevant=~nothing) for each in examples]


def scores(weights, each, engine):
    return ranker.by_engine(weights, each.seen, each.seen.engines[engine])


@pytest.fixture(scope="module")
def fitted(sentences, words, absent):
    return ranker_weights.fit(sentences, words + absent)


def without_constant(weights):
    return {name: weight for name, weight in weights.items() if name != "constant"}


def test_the_planted_weights_are_recovered(fitted):
    quick, best = fitted
    assert without_constant(best.sentence.known) == pytest.approx(FOR_SENTENCES, abs=0.2)
    assert without_constant(best.word.known) == pytest.approx(FOR_WORDS, abs=0.15)
    assert best.sentence.caption["standing out"] == pytest.approx(
        ranker_weights.MEANING_GAIN * FOR_CAPTIONS["standing out"], abs=0.3
    )
    assert quick.sentence.caption["cosine"] == pytest.approx(FOR_CAPTIONS["cosine"], abs=0.15)
    assert quick.sentence.caption[AGREEMENT] == pytest.approx(
        ranker_weights.AGREEMENT_SHARE * FOR_CAPTIONS[AGREEMENT], abs=0.1
    )
    assert best.word.caption["sure words"] == pytest.approx(SURE_WORDS, abs=0.15)
    assert set(without_constant(quick.sentence.known)) == set(evidence.KCCA_COLUMNS)
    assert quick.sentence.known["kcca"] > quick.sentence.known["lift"] > 0.2


def test_the_cut_off_keeps_its_share_of_the_sought_photos(fitted, sentences):
    for engine, share in enumerate((0.85, 0.96)):
        kept = [scores(fitted[engine], each, engine)[each.relevant] > 0 for each in sentences]
        assert np.mean(kept) == pytest.approx(share, abs=0.03)


def test_about_as_many_photos_match_a_word_as_are_relevant(fitted, words):
    matches = sum(np.count_nonzero(scores(fitted[1], each, 1) > 0) for each in words)
    assert 0.7 < matches / sum(each.relevant.sum() for each in words) < 1.5


def test_absent_things_mostly_match_nothing(fitted, absent):
    for engine, weights in enumerate(fitted):
        assert np.mean([scores(weights, each, engine).max() <= 0 for each in absent]) >= 0.9


def test_a_fit_names_its_networks_and_keeps_the_weights_of_a_replaced_one(fitted, monkeypatch):
    shipped = tuning.shipped()
    assert [(each.engine, each.networks) for each in fitted] == [
        (each.name, tuning.makers(each.analysers)) for each in ENGINES
    ]
    successor = replace(READER, version=READER.version + 1, replaces=READER)
    analysers = tuple(successor if each is READER else each for each in engines.BEST.analysers)
    monkeypatch.setattr(engines, "BEST", replace(engines.BEST, analysers=analysers))
    refitted = [fitted[0], replace(fitted[1], networks=tuning.makers(analysers))]
    merged = ranker_fit.merged(shipped, refitted)
    assert merged.engines == [*refitted, shipped.weights(ENGINES[1].name, ENGINES[1].analysers)]
