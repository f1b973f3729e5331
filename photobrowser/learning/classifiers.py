"""One calibrated linear SVM for each label, cross-fitted (Yan and Mikolajczyk, section 4)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import LinearSVC

from photobrowser.learning.arrays import Flags, Floats

FOLDS = 3  # every label costs so many SVMs, and the rarest have only five photos
TOLERANCE = 0.01  # a thousand SVMs are fitted, and their margins are calibrated afterwards


@dataclass(frozen=True)
class Classifier:
    """P(label | x) is Platt's sigmoid of the mean of the SVMs' margins."""

    svms: list[LinearSVC]
    calibration: CalibratedClassifierCV
    held_out_margins: Floats

    @property
    def held_out(self) -> Floats:
        """For each training row, the probability given by the SVM that did not learn from it."""
        return self._probabilities(self.held_out_margins)

    def __call__(self, x: Floats) -> Floats:
        return self._probabilities(np.mean([svm.decision_function(x) for svm in self.svms], axis=0))

    def _probabilities(self, margins: Floats) -> Floats:
        return self.calibration.predict_proba(margins[:, np.newaxis])[:, 1]


def cross_fit(x: Floats, present: Flags, cost: float) -> Classifier:
    """Needs `FOLDS` rows with the label, and as many without."""
    svms = []
    margins = np.zeros(len(x))
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(x, present):
        svm = LinearSVC(C=cost, dual=False, tol=TOLERANCE, class_weight="balanced")
        svms.append(svm.fit(x[train], present[train]))
        margins[test] = svm.decision_function(x[test])
    # One sigmoid over all the held-out margins: one for each SVM would rest on one or two photos.
    rows = np.arange(len(x))
    calibration = CalibratedClassifierCV(_GivenMargins(), method="sigmoid", cv=[(rows, rows)])
    return Classifier(svms, calibration.fit(margins[:, np.newaxis], present), margins)


class _GivenMargins(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """scikit-learn calibrates only classifiers, so this one answers with its input."""

    def fit(self, margins: Floats, present: Flags) -> Self:
        self.classes_ = np.unique(present)
        return self

    def decision_function(self, margins: Floats) -> Floats:
        return margins[:, 0]

    def predict(self, margins: Floats) -> Flags:
        return margins[:, 0] > 0
