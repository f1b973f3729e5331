"""Fitting the KCCA model on pictures and their captions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression

from photobrowser.jobs import Progress, Report
from photobrowser.language.lemmas import ENGLISH, lemma, lemmas, subject_words
from photobrowser.learning.arrays import Floats, unit
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.kcca import KCCA, Projection, correlation_map
from photobrowser.networks.kcca_model import KccaModel, VisualWords, picture_side, text_side

# Chosen on Flickr8k's dev split and a slice of COCO's train split.
KAPPA, DIMENSIONS, POWER = 2.0, 256, 1.5
CODE_SIZE = 256
MOST_WORDS = 8000
WORD_LEAST_PHOTOS = 3
VISUAL_WORD_LEAST_PHOTOS = 12
VISUAL_WORD_C = 10.0


def fit(
    features: Floats,
    captions: Sequence[Sequence[str]],
    sentences: Floats,
    encode: Callable[[Sequence[str]], Floats],
    report: Report,
) -> KccaModel:
    """One row of features, list of captions and sentence vector for each photo. Its captions are pooled."""
    report(Progress("Fitting KCCA"))
    documents = [[word for caption in each for word in lemmas(caption)] for each in captions]
    counts = sorted(Counter(word for document in documents for word in set(document)).values(), reverse=True)
    bag = BagOfWords.fit(documents, max([WORD_LEAST_PHOTOS, *(n + 1 for n in counts[MOST_WORDS:][:1])]))
    pictures = picture_side(features)
    kcca = KCCA(KAPPA, DIMENSIONS, POWER).fit(pictures, text_side(bag(documents), sentences))
    pca = PCA(min(CODE_SIZE, len(pictures) - 1), random_state=0).fit(correlation_map(pictures))
    coding = Projection(pca.mean_, pca.components_.T)
    return KccaModel(
        kcca.x_, kcca.y_, bag, coding, _visual_words(unit(coding(pictures)), captions, encode, report)
    )


def _visual_words(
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
    least = min(VISUAL_WORD_LEAST_PHOTOS, max(2, len(codes) // 20))
    kept = sorted(word for word, rows in photos.items() if least <= len(rows) < len(codes))
    weights, bias = np.zeros((codes.shape[1], len(kept))), np.zeros(len(kept))
    for column, word in enumerate(kept):
        report(Progress("Learning words", column, len(kept)))
        used = np.isin(np.arange(len(codes)), list(photos[word]))
        regression = LogisticRegression(C=VISUAL_WORD_C, max_iter=500, tol=1e-5).fit(codes, used)
        weights[:, column], bias[column] = regression.coef_[0], regression.intercept_[0]
    written = [spellings[word].most_common(1)[0][0] for word in kept]
    shares = np.array([len(photos[word]) / len(codes) for word in kept])
    return VisualWords(kept, written, weights, bias, shares, encode(written))
