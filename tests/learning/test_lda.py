import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from photobrowser.learning import lda

WORDS = np.random.default_rng(0).dirichlet(np.full(12, 0.3), 4).astype(np.float32) + 1e-6


@pytest.mark.parametrize("idf_weighted", [False, True])
def test_planted_topics_are_found_and_always_the_same(idf_weighted):
    chance = np.random.default_rng(0)
    documents = [(10 * (number % 3) + chance.integers(10, size=8)).tolist() for number in range(90)]
    words, again = (lda.LDA(3, sweeps=60, idf_weighted=idf_weighted).fit(documents, 30).words_ for _ in "12")
    by_block = words.reshape(3, 3, 10).sum(axis=2)
    assert sorted(by_block.argmax(axis=1)) == [0, 1, 2]
    assert by_block.max(axis=1).min() > 0.95
    assert np.array_equal(words, again)


@given(st.lists(st.lists(st.integers(0, 11), max_size=9), min_size=1, max_size=5))
def test_every_word_is_counted_once_whatever_is_inferred_beside_it(documents):
    counts = lda.topic_counts(documents, WORDS)
    assert counts.sum(axis=1) == pytest.approx([len(each) for each in documents], abs=1e-4)
    assert counts[-1] == pytest.approx(lda.topic_counts([documents[-1][::-1]], WORDS)[0], abs=1e-4)


def test_divergences_from_a_few_topics_are_those_of_the_whole_mixtures():
    chance = np.random.default_rng(0)
    numbers = np.argsort(chance.random((50, 30)), axis=1)[:, :8]
    counts = chance.exponential(2, (50, 8)) * (chance.random((50, 8)) < 0.5)
    counts[0] = numbers[0] = 0
    whole = np.zeros((50, 30))
    np.put_along_axis(whole, numbers, counts, axis=1)
    mixtures = lda.even_mixtures(whole)
    expected = lda.symmetric_kl(mixtures[3], mixtures)
    assert lda.even_divergences(mixtures[3], numbers, counts) == pytest.approx(expected, abs=1e-9)


def test_symmetric_kl_of_smoothed_mixtures():
    p, q = lda.mixtures(np.array([[3.0, 0, 1], [0, 2, 0]]), 1)
    assert p == pytest.approx([4 / 7, 1 / 7, 2 / 7])
    assert lda.symmetric_kl(p, q) == pytest.approx(entropy(p, q) + entropy(q, p))


def test_topic_wise_neighbours_leave_the_query_out():
    mixtures = np.array([[0.6, 0.3, 0.1], [0.5, 0, 0.5], [0, 0.9, 0.1], [0.1, 0.1, 0.8]])
    topics, photos = lda.topic_wise(mixtures, 0, 2, 1)
    assert (topics.tolist(), photos.tolist()) == ([0, 1], [[1], [2]])
