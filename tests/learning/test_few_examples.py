import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.learning import few_examples
from photobrowser.learning.few_examples import Background, Labels

FIVE = np.arange(5)
NONE = np.zeros(0, int)
seeds = given(st.integers(0, 10_000))


def library(seed, *kinds):
    """300 photos. Each kind is a range of rows that have something in common, and how much."""
    chance = np.random.default_rng(seed)
    x = chance.normal(size=(300, 200))
    for rows, strength in kinds:
        x[rows] += strength * chance.normal(size=200)
    return (x - x.mean(axis=0)).astype(np.float32)


def test_the_dual_form_is_the_inverse_of_the_shrunk_covariance():
    x = library(0)[:50]
    ridge = few_examples.SHRINKAGE * few_examples.MIN_BACKGROUND * np.square(x).sum(axis=1).mean()
    kernel = x @ np.linalg.inv(x.T @ x + ridge * np.eye(200)) @ x.T
    np.testing.assert_allclose(
        Background.fit(x).whitened(x) @ x.T, kernel / kernel.diagonal().mean(), atol=1e-4
    )


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.sampled_from([12, 30, 100]))
def test_five_examples_find_their_kind_however_frequent(seed, count):
    x = library(seed, (slice(count), 1.5))
    found = few_examples.fit(Background.fit(x), x, Labels(FIVE, NONE, NONE))
    assert found.has_common_look
    assert np.mean(found.scores[5:count] > 0) >= 0.8
    assert np.count_nonzero(found.scores[count:] > 0) <= 2


@settings(max_examples=15)
@seeds
def test_examples_of_which_only_two_are_alike_have_no_common_look(seed):
    x = library(seed, (slice(2), 5))
    assert not few_examples.fit(Background.fit(x), x, Labels(np.arange(6), NONE, NONE)).has_common_look


@settings(max_examples=15)
@seeds
def test_a_refusal_lowers_the_photos_like_it_more_than_the_others(seed):
    x = library(seed, (slice(20), 1.5), (slice(12, 20), 1))
    background = Background.fit(x)
    before, after = (
        few_examples.fit(background, x, Labels(FIVE, each, NONE)).scores for each in (NONE, np.array([12]))
    )
    assert (after - before)[13:20].mean() < min((after - before)[5:12].mean(), 0)


@settings(max_examples=15)
@seeds
def test_a_look_that_is_mostly_captioned_otherwise_is_not_what_the_word_means(seed):
    x = library(seed, (slice(40), 1.5))
    background = Background.fit(x)
    few, most = (few_examples.fit(background, x, Labels(FIVE, NONE, np.arange(5, end))) for end in (6, 35))
    assert few.has_common_look
    assert not most.has_common_look or np.count_nonzero(most.scores[5:] > 0) < 8


@settings(max_examples=15)
@seeds
def test_confirming_the_surest_guesses_keeps_the_others(seed):
    x = library(seed, (slice(100), 1.5))
    background = Background.fit(x)
    before = few_examples.fit(background, x, Labels(FIVE, NONE, NONE)).scores
    surest = 5 + np.argsort(-before[5:])[:5]
    after = few_examples.fit(background, x, Labels(np.r_[FIVE, surest], NONE, NONE, confirmed=5)).scores
    assert np.count_nonzero(after[:100] > 0) >= 0.95 * np.count_nonzero(before[:100] > 0) > 50


def test_a_library_of_one_picture_has_no_look():
    x = np.zeros((8, 20), np.float32)
    found = few_examples.fit(Background.fit(x), x, Labels(FIVE, NONE, NONE))
    assert not found.has_common_look
    assert (found.scores < 0).all()
