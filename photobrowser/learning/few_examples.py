"""Telling one kind of photo from the rest of a library, from a few examples and no known counter-examples.

The library is the background. Two photos count as alike by k(x, y) = xᵀ (Σ + λ I)⁻¹ y, for its covariance Σ,
so that what varies throughout it counts for little. A Gaussian process with that kernel is fitted to the
examples, and then again with the photos that it is surest of.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from photobrowser.learning.arrays import TINY, Floats, Integers, largest

# All were chosen on the tuning photos, not fitted. Examples are fitted to a target of 1.
SHRINKAGE = 0.006  # λ, as a share of the background's whole variance
MIN_BACKGROUND = 400  # a smaller one says less, and is shrunk more
MIN_VARIANCE = 1e-6  # for a library in which all pictures are the same
NOISE = 1.0  # the variance of an example's target
REFUSED_TARGET = 0.0  # it did look like the examples, and a lower one would turn the fit against them
REFUSED_NOISE = 1.0
# Whitening would lose a pet that is in every third photo. So the plain product xᵀ y takes a part of the
# kernel, which grows with the share of the library that looks like the examples, and shrinks again if
# they still stand apart after whitening, as noodles do among other food.
LOST_SEPARATIONS = 3.0, 5.5
ALIKE_FROM = 0.6  # of the way from the usual photo to the examples
ALIKE_SHARES = 0.1, 0.3
PLAIN_PARTS = 0.0, 0.6
MAX_ADOPTED = 15  # of the surest photos, as further examples
ADOPTED_FROM = 0.6  # as a share of the examples' held-out score
ADOPTED_NOISE = 4.0  # for one that scores as they do, and more for the others
# The examples have a common look if this quantile of them, each left out in turn, lies so many deviations
# above the usual photo. It takes more where they could be alike by chance: few examples, or a frequent look.
SEPARATED_QUANTILE = 0.25
MIN_SEPARATION = 2.4
MIN_EXAMPLES = 3
ENOUGH_EXAMPLES = 5
LOW_QUANTILES = 0.05, 0.25  # from which the usual score and its deviation are estimated
CUT_OFF_BASE = 0.17
CUT_OFF_SHARE = 0.38  # of the way from the usual photo to the examples' median held-out score
MIN_CUT_OFF = 4.0  # in deviations
# If most captions of such photos lack the word, the look is not what it means. These two were chosen by eye.
MIN_PRECISION = 0.6
MIN_FOUND_SHARE = 0.5  # of the examples, above a cut-off that had to be raised


@dataclass(frozen=True)
class Background:
    """In the dual form, as there are fewer rows than columns: λ (XᵀX + λ I)⁻¹ = I - Xᵀ (XXᵀ + λ I)⁻¹ X."""

    rows: Floats  # X, which is centred
    inverse: Floats
    # The mean of xᵀ x before and after whitening, by which k(x, x) is made 1 on average.
    variance: float
    whitened_variance: float

    @classmethod
    def fit(cls, rows: Floats) -> Self:
        gram = rows @ rows.T
        variance = max(float(np.trace(gram)) / len(rows), MIN_VARIANCE)
        ridge = SHRINKAGE * max(len(rows), MIN_BACKGROUND) * variance
        inverse = np.linalg.inv(gram + ridge * np.eye(len(rows), dtype=gram.dtype))
        left = ridge * float(np.vdot(gram, inverse)) / len(rows)
        return cls(rows, inverse, variance, max(left, MIN_VARIANCE))

    def whitened(self, x: Floats, plain_part: float = 0) -> Floats:
        """k(x, y) = whitened(x) · y."""
        return self.mixed(x, self.residual(x), plain_part)

    def residual(self, x: Floats) -> Floats:
        """λ (XᵀX + λ I)⁻¹ x, which is the costly part of whitening."""
        return x - x @ self.rows.T @ self.inverse @ self.rows

    def mixed(self, x: Floats, residual: Floats, plain_part: float = 0) -> Floats:
        return (1 - plain_part) / self.whitened_variance * residual + plain_part / self.variance * x


@dataclass(frozen=True)
class Labels:
    examples: Integers
    refused: Integers
    unlike: Integers  # described without the word, which speaks against them but proves nothing
    confirmed: int = 0  # so many of the examples, at their end, were guesses first
    weight: float = 1  # how many photos each example stands for, where they are a sample


@dataclass(frozen=True)
class Detector:
    """Its score, x · weights + constant, is -1 for the usual photo and 0 at the cut-off."""

    weights: Floats
    constant: float
    scores: Floats  # of the rows that it was fitted among
    has_common_look: bool  # without which the cut-off means nothing


@dataclass(frozen=True)
class _Standing:
    """How the examples stand out in the library, by one kernel."""

    separations: Floats  # how many deviations each lies above the usual photo when it is left out
    alike: float  # the share of the library that looks like them


def fit(background: Background, x: Floats, labels: Labels) -> Detector:
    """`x` holds the labelled photos, and those that may be adopted."""
    labelled = x[np.concatenate([labels.examples, labels.refused])]
    residuals = background.residual(labelled)
    # Confirmed photos were offered for being like the first examples, and would make the kind seem narrow.
    first = slice(len(labels.examples) - labels.confirmed)
    has_common_look, plain_part = _judged(background, labelled[first], residuals[first])
    if labels.confirmed and not has_common_look:
        first = slice(len(labels.examples))
        has_common_look, plain_part = _judged(background, labelled[first], residuals[first])
    whitened = background.mixed(labelled, residuals, plain_part)
    weights, scores, held_out = _adopting(
        background, plain_part, x, labels, whitened, may_adopt=has_common_look
    )
    usual, deviation = _normal_curve(background.rows @ weights)
    distance = max(float(np.median(held_out[first])) - usual, 0)
    cut_off = usual + max(CUT_OFF_BASE + CUT_OFF_SHARE * distance, MIN_CUT_OFF * deviation)
    borne_out = _borne_out(cut_off, held_out, scores[labels.unlike], labels.weight)
    height = (cut_off if borne_out is None else borne_out) - usual
    return Detector(
        weights / height,
        -usual / height - 1,
        (scores - usual) / height - 1,
        has_common_look and borne_out is not None,
    )


def stand_apart(background: Background, examples: Floats, confirmed: int) -> bool:
    """What `fit` first asks of a common look. So many of the examples, at their end, were guesses."""
    return any(
        count >= MIN_EXAMPLES and _is_common(_standing_plainly(background, examples[:count]))
        for count in {len(examples) - confirmed, len(examples)}
    )


def _judged(background: Background, examples: Floats, residuals: Floats) -> tuple[bool, float]:
    """Whether they have a common look, and the plain product's part of the kernel for them."""
    if len(examples) < MIN_EXAMPLES:
        return False, 0
    plainly = _standing_plainly(background, examples)
    finely = _standing(background, examples, background.mixed(examples, residuals))
    lost = np.interp(np.median(finely.separations), LOST_SEPARATIONS, (1, 0))
    return _is_common(plainly), float(lost * np.interp(plainly.alike, ALIKE_SHARES, PLAIN_PARTS))


def _standing_plainly(background: Background, examples: Floats) -> _Standing:
    return _standing(background, examples, examples / background.variance)


def _is_common(plainly: _Standing) -> bool:
    count = len(plainly.separations)
    needed = MIN_SEPARATION * max(ENOUGH_EXAMPLES / count, 1) ** 0.5 * (1 + plainly.alike)
    return bool(np.quantile(plainly.separations, SEPARATED_QUANTILE) > needed)


def _adopting(
    background: Background, plain_part: float, x: Floats, labels: Labels, whitened: Floats, *, may_adopt: bool
) -> tuple[Floats, Floats, Floats]:
    """The weights, the scores of all rows, and those of the examples when each is left out.

    `whitened` is of the labelled rows. The surest photos join a second fit: as examples, or against them if
    described otherwise.
    """
    counts = [len(labels.examples), len(labels.refused)]
    labelled = np.concatenate([labels.examples, labels.refused])
    targets = np.repeat([1, REFUSED_TARGET], counts)
    noise = np.repeat([NOISE, REFUSED_NOISE], counts)
    weights, held_out = _regress(x[labelled], whitened, targets, noise)
    scores = x @ weights
    sure = max(float(held_out[: counts[0]].mean()), TINY)
    if may_adopt:
        sureness = (scores / sure - ADOPTED_FROM) / (1 - ADOPTED_FROM)
        sureness[labelled] = 0
        adopted = largest(sureness, min(MAX_ADOPTED, int(np.count_nonzero(sureness > 0))))
        weights, held_out = _regress(
            x[np.concatenate([labelled, adopted])],
            np.vstack([whitened, background.whitened(x[adopted], plain_part)]),
            np.concatenate([targets, ~np.isin(adopted, labels.unlike)]),
            np.concatenate([noise, ADOPTED_NOISE / np.minimum(sureness[adopted], 1)]),
        )
        scores = x @ weights
        scores[adopted] = held_out[len(labelled) :]  # or each would vouch for itself
    return weights, scores, held_out[: counts[0]]


def _borne_out(cut_off: float, examples: Floats, unlike: Floats, weight: float) -> float | None:
    """The lowest cut-off, from the given one up, above which enough of the described photos are examples."""
    for level in np.sort([cut_off, *examples[examples > cut_off]]).tolist():
        found = np.count_nonzero(examples >= level)
        wrong = np.count_nonzero(unlike >= level)
        if weight * found >= MIN_PRECISION * (weight * found + wrong):
            return level if level == cut_off or found >= MIN_FOUND_SHARE * len(examples) else None
    return None


def _standing(background: Background, examples: Floats, whitened: Floats) -> _Standing:
    count = len(examples)
    weights, held_out = _regress(examples, whitened, np.ones(count), np.full(count, NOISE))
    scores = background.rows @ weights
    usual, deviation = _normal_curve(scores)
    alike = float(np.mean(scores - usual > ALIKE_FROM * (np.median(held_out) - usual)))
    return _Standing((held_out - usual) / max(deviation, TINY), alike)


def _regress(x: Floats, whitened: Floats, targets: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """The weights, and each row's score without itself: yᵢ - aᵢ / Gᵢᵢ, for G = (K + noise)⁻¹ and a = G y."""
    inverse = np.linalg.inv(whitened @ x.T + np.diag(noise))
    a = inverse @ targets
    return a.astype(np.float32) @ whitened, targets - a / np.diag(inverse)


def _normal_curve(scores: Floats) -> tuple[float, float]:
    """The mean and deviation that fit two low quantiles. What is sought may be half of the library."""
    low, high = np.quantile(scores, LOW_QUANTILES).tolist()
    normal_low, normal_high = map(NormalDist().inv_cdf, LOW_QUANTILES)
    deviation = (high - low) / (normal_high - normal_low)
    return high - normal_high * deviation, deviation
