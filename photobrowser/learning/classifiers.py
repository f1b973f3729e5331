"""One calibrated linear SVM for each label, cross-fitted (Yan and Mikolajczyk, section 4)."""

from dataclasses import dataclass

import numpy as np
from sklearn.svm import LinearSVC

from photobrowser.learning.arrays import Flags, Floats, Integers, sigmoid

FOLDS = 3


@dataclass(frozen=True)
class Classifier:
    """P(label | x) = sigmoid(w · x + b)."""

    weights: Floats
    bias: float
    held_out: Floats  # for each training row, the probability given by the SVM that did not learn from it

    def __call__(self, x: Floats) -> Floats:
        return sigmoid(x @ self.weights + self.bias)


def cross_fit(x: Floats, present: Flags, cost: float) -> Classifier:
    """An SVM for each fold, learned on the others. New rows get the mean of their margins.

    Needs two rows with the label and two without.
    """
    folds = _stratified(present)
    margins, weights, bias = np.zeros(len(x)), np.zeros(x.shape[1]), 0.0
    for fold in range(FOLDS):
        out = folds == fold
        svm = LinearSVC(C=cost, dual=False, tol=1e-2, class_weight="balanced").fit(x[~out], present[~out])
        margins[out] = x[out] @ svm.coef_[0] + svm.intercept_[0]
        weights, bias = weights + svm.coef_[0] / FOLDS, bias + svm.intercept_[0] / FOLDS
    slope, offset = platt(margins, present)
    return Classifier(slope * weights, slope * bias + offset, sigmoid(slope * margins + offset))


def platt(margins: Floats, present: Flags) -> tuple[float, float]:
    """The a and b for which sigmoid(a · margin + b) fits best, as LIBSVM makes probabilities.

    The targets are (N₊ + 1) / (N₊ + 2) and 1 / (N₋ + 2), which keeps a finite where the classes separate.
    """
    from scipy.optimize import minimize

    positives = int(present.sum())
    targets = np.where(present, (positives + 1) / (positives + 2), 1 / (len(present) - positives + 2))
    inputs = np.column_stack([margins, np.ones(len(margins))])

    def loss(line: Floats) -> tuple[float, Floats]:
        odds = inputs @ line
        return float((np.logaddexp(0, odds) - targets * odds).sum()), (sigmoid(odds) - targets) @ inputs

    start = [0, np.log(targets.mean() / (1 - targets.mean()))]
    slope, offset = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return float(slope), float(offset)


def _stratified(present: Flags) -> Integers:
    """Each row's fold, with the label's rows spread evenly."""
    folds = np.empty(len(present), int)
    folds[np.argsort(present, kind="stable")] = np.arange(len(present)) % FOLDS
    return folds
