"""Learning which words a picture suggests."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from photobrowser.jobs import Progress, Report
from photobrowser.language.lemmas import ENGLISH, lemma, subject_words
from photobrowser.learning.arrays import Floats
from photobrowser.networks.kcca_model import VisualWords

MIN_PHOTOS = 12  # with a word, for it to be learned
SMALL_SET_DIVISOR = 20  # in a small set, one photo in so many will do
COST = 10.0  # little regularisation, as the codes have unit length


def fit(
    codes: Floats,
    captions: Sequence[Sequence[str]],
    encode: Callable[[Sequence[str]], Floats],
    report: Report,
) -> VisualWords:
    photos: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for row, each in enumerate(captions):
        for word in (word for caption in each for word in subject_words(caption, ENGLISH)):
            photos[lemma(word, ENGLISH)].add(row)
            spellings[lemma(word, ENGLISH)][word.lower()] += 1
    enough = min(MIN_PHOTOS, max(2, len(codes) // SMALL_SET_DIVISOR))
    kept = sorted(word for word, rows in photos.items() if enough <= len(rows) < len(codes))
    weights, bias = np.zeros((codes.shape[1], len(kept))), np.zeros(len(kept))
    with threadpool_limits(1):  # on fits this small, numpy's and scipy's threads only get in each other's way
        for column, word in enumerate(kept):
            report(Progress("Learning words", column, len(kept)))
            used = np.isin(np.arange(len(codes)), list(photos[word]))
            regression = LogisticRegression(C=COST, max_iter=500, tol=1e-5).fit(codes, used)
            weights[:, column], bias[column] = regression.coef_[0], regression.intercept_[0]
    written = [spellings[word].most_common(1)[0][0] for word in kept]
    shares = np.array([len(photos[word]) / len(codes) for word in kept])
    return VisualWords(kept, written, weights, bias, shares, encode(written))
