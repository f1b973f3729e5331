import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import eigh
from sklearn.cross_decomposition import CCA

from photobrowser.learning.gaussian_kernel import gaussian_features
from photobrowser.learning.kcca import KCCA, correlation_map, correlation_similarity, cosine_similarity


def views(seed, rows, x_size, y_size):
    chance = np.random.default_rng(seed)
    shared = chance.standard_normal((rows, 3)) * [3, 2, 1]
    return [
        shared @ chance.standard_normal((3, n)) + chance.standard_normal((rows, n)) for n in (x_size, y_size)
    ]


def dual(x, y, new, kappa, dimensions):
    """Eq. 1 as the paper solves it: a generalised eigenproblem on the two kernel matrices."""
    rows = len(x)
    centre = np.eye(rows) - 1 / rows
    plain = np.corrcoef(x)
    kx, ky = centre @ plain @ centre, centre @ np.corrcoef(y) @ centre
    zero = np.zeros((rows, rows))
    ridged = np.block([[kx @ kx + kappa * kx, zero], [zero, ky @ ky + kappa * ky]]) + 1e-9 * np.eye(2 * rows)
    values, vectors = eigh(np.block([[zero, kx @ ky], [ky @ kx, zero]]), ridged)
    alpha = vectors[:rows, ::-1][:, :dimensions] * 2**0.5
    against_training = (np.corrcoef(new, x)[: len(new), len(new) :] - plain.mean(axis=0)) @ centre
    return values[::-1][:dimensions], against_training @ alpha


@settings(max_examples=15)
@given(st.integers(0, 999), st.sampled_from([0.1, 2, 10]), st.integers(6, 60), st.integers(6, 60))
def test_the_primal_form_is_the_papers_dual(seed, kappa, x_size, y_size):
    x, y = views(seed, 40, x_size, y_size)
    correlations, projected = dual(x[:30], y[:30], x[30:], kappa, 3)
    kcca = KCCA(kappa, 3).fit(x[:30], y[:30])
    assert kcca.correlations_ == pytest.approx(correlations, abs=1e-5)
    assert np.abs(kcca.x_(x[30:])) == pytest.approx(np.abs(projected), abs=1e-3)


def test_without_a_ridge_it_is_scikit_learns_cca():
    x, y = views(0, 300, 8, 6)
    a, b = CCA(2, tol=1e-10).fit_transform(correlation_map(x)[:, 1:], correlation_map(y)[:, 1:])
    expected = [np.corrcoef(a[:, n], b[:, n])[0, 1] for n in range(2)]
    assert KCCA(1e-7, 2).fit(x, y).correlations_ == pytest.approx(expected, abs=1e-4)


def test_unseen_pairs_find_each_other():
    x, y = views(1, 400, 30, 20)
    kcca = KCCA(1, 3, power=1).fit(x[:350], y[:350])
    scores = cosine_similarity(kcca.x_(x[350:]), kcca.y_(y[350:]))
    assert scores.diagonal().mean() > 0.85 > 0.1 > scores.mean()


def test_equation_3_is_pearsons_correlation():
    a, b = views(2, 4, 9, 9)
    assert correlation_similarity(a, b) == pytest.approx(np.corrcoef(a, b)[:4, 4:])


def test_gaussian_features_give_the_gaussian_kernel():
    train, other = views(3, 20, 9, 9)
    a, b = gaussian_features(train, other)
    assert b @ a.T == pytest.approx(np.exp(cosine_similarity(other, train) - 1))
