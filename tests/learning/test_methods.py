import numpy as np
import pytest
from scipy import sparse

from photobrowser.learning import (
    classifiers,
    contrastive,
    distances,
    metrics,
    spatial_pyramid,
    word_similarity,
)
from photobrowser.learning.arrays import sigmoid, unit
from photobrowser.learning.bag_of_words import BagOfWords, kurtosis_weights
from photobrowser.learning.hubness import SPARE, Hubs
from photobrowser.learning.softmax import softmax_regression
from tests.extras import needs_torch


@pytest.fixture
def chance():
    return np.random.default_rng(0)


def test_bag_of_words_is_equation_4():
    bag = BagOfWords.fit([["dog", "run"], ["dog"], ["cat"], ["cat", "dog"], ["sea"]])
    row = dict(zip(bag.words, bag([["dog", "dog", "sea", "unseen"]])[0], strict=True))
    assert row == pytest.approx({"cat": 0, "dog": 2 * np.log(5 / 4), "run": 0, "sea": np.log(5 / 2)})


def test_kurtosis_favours_a_word_that_few_documents_hold():
    rare, common = kurtosis_weights(np.array([[0, 1], [0, 0], [0, 1], [0, 0], [0, 1], [5, 0.0]]))
    assert rare > 1 > common


def test_partial_matches_are_equation_7():
    correlations = np.array([[1, 0.5], [0.5, 1]])
    spread = word_similarity.with_partial_matches(
        np.array([[2.0, 7, 0]]), np.array([0, 2]), correlations, 0.1
    )
    assert spread[0] == pytest.approx([2, 7, 0.1])


def test_recall_counts_a_tie_against_the_target():
    ranks = metrics.ranks(np.array([[3.0, 1, 2], [1, 1, 0], [5, 4, 3]]), np.arange(3))
    assert ranks.tolist() == [1, 2, 3]
    assert metrics.recall(ranks) == metrics.Recall(33.3, 100, 100, 2)


def test_average_precision_is_the_mean_precision_at_each_hit():
    relevant = np.array([True, False, True, False, False, True, False])
    assert metrics.average_precision(relevant) == pytest.approx((1 / 1 + 2 / 3 + 3 / 6) / 3)


def test_a_classifiers_probabilities_are_the_true_ones(chance):
    x = chance.standard_normal((6000, 2))
    truth = sigmoid(2 * x[:, 0] - 2)
    present = chance.random(6000) < truth
    fitted = classifiers.cross_fit(x[:5000], present[:5000], 0.1)
    assert fitted.held_out == pytest.approx(truth[:5000], abs=0.08)
    assert fitted(x[5000:]) == pytest.approx(truth[5000:], abs=0.08)


def test_rank_aggregation_ignores_the_scale_of_each_model():
    scores = [np.array([[1000.0, 0, 1]]), np.array([[0, 0.1, 0.2]]), np.array([[0, 0.1, 0.2]])]
    assert metrics.aggregate(scores).argmax() == 2


def test_the_bootstrap_interval_is_near_the_normal_one(chance):
    values = chance.random(1000) < 0.4
    error = 1.96 * values.std() / 1000**0.5
    assert metrics.interval(values) == pytest.approx(
        (values.mean() - error, values.mean() + error), abs=0.004
    )


def test_a_classifier_never_answers_on_its_own_training_photo(chance):
    """On noise, an SVM fits its own rows perfectly and can say nothing of the others."""
    x, present = chance.standard_normal((90, 200)), np.arange(90) % 3 == 0
    assert classifiers.cross_fit(x, present, 1).held_out == pytest.approx(1 / 3, abs=0.25)
    x[:, 0] += 100 * present
    assert np.array_equal(classifiers.cross_fit(x, present, 1).held_out > 0.5, present)


@needs_torch
def test_contrastive_gradients_are_torchs(chance):
    import torch

    p, t, owners = chance.standard_normal((4, 6)), chance.standard_normal((7, 6)), np.arange(7) % 4
    tensors = [torch.tensor(each, requires_grad=True) for each in (p, t)]
    a, b = map(torch.nn.functional.normalize, tensors)
    torch.nn.functional.cross_entropy(b @ a.T / contrastive.TEMPERATURE, torch.tensor(owners)).backward()
    for ours, tensor in zip(contrastive.gradients(p, t, owners), tensors, strict=True):
        assert ours == pytest.approx(tensor.grad.numpy(), abs=1e-6)


def test_contrastive_maps_pair_pictures_with_their_sentences(chance):
    x = chance.standard_normal((60, 12), np.float32)
    vectors = x @ chance.standard_normal((12, 16), np.float32)
    fitted = contrastive.Contrastive(8, 150).fit(
        x, sparse.csr_array((60, 1), dtype=np.float32), vectors, np.arange(60)
    )
    scores = unit((vectors - vectors.mean(axis=0)) @ fitted.y_[1:]) @ unit((x - x.mean(axis=0)) @ fitted.x_).T
    assert np.mean(scores.argmax(axis=1) == np.arange(60)) > 0.9


def test_a_hubs_penalty_travels_inside_its_vector(chance):
    pictures, sentences = (unit(chance.standard_normal((n, 30))) for n in (20, 200))
    hubs = Hubs.fit(pictures, sentences, 10, 0.5)
    products = hubs.extend_sentences(sentences) @ hubs.extend_pictures(pictures).T
    assert products == pytest.approx((1 - SPARE) * (sentences @ pictures.T - hubs.penalties(pictures)))


def test_softmax_regression_finds_the_weights_behind_the_choices(chance):
    lists = chance.standard_normal((1500, 6, 2))
    targets = (lists @ [2, -1] + chance.gumbel(size=(1500, 6))).argmax(axis=1)
    assert softmax_regression(lists, targets) == pytest.approx([2, -1], abs=0.15)


@needs_torch
def test_the_autoencoder_keeps_what_varies(chance):
    from photobrowser.learning.autoencoder import Autoencoder

    x = (chance.standard_normal((2100, 3)) @ chance.standard_normal((3, 40))).astype(np.float32)
    fitted = Autoencoder(8, 12).fit(x[:2000], x[2000:])
    assert fitted.errors_[-1] < fitted.errors_[0] / 5
    before, after = (distances.euclidean(each).ravel() for each in (x[2000:], fitted.encode(x[2000:])))
    assert np.corrcoef(before, after)[0, 1] > 0.9


def test_joined_features_have_the_distance_of_their_concatenation(chance):
    p, c = chance.random((5, 4)), chance.random((5, 3))
    joined = distances.joined(distances.euclidean(p), distances.euclidean(c), 0.3)
    assert joined == pytest.approx(distances.euclidean(np.hstack([0.7 * p, 0.3 * c])), abs=1e-6)


def test_a_pyramid_tells_where_the_words_are():
    top = np.repeat([0, 1], 32).reshape(8, 8)
    pyramids = np.array([spatial_pyramid.pyramid(each, 2) for each in (top, top, top[::-1])])
    assert spatial_pyramid.intersections(pyramids)[0] == pytest.approx([1, 1, 0.25])
