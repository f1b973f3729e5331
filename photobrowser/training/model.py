"""Fitting the KCCA model on pictures and their captions."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from photobrowser.indexing.job import batches
from photobrowser.jobs import Progress, Report
from photobrowser.learning import ensemble
from photobrowser.learning.arrays import Floats, unit
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.contrastive import Contrastive
from photobrowser.learning.hubness import Hubs
from photobrowser.learning.kcca import KCCA, Projection, Side, correlation_map
from photobrowser.networks.kcca_model import KccaModel, SharedSpace, picture_side, terms, text_side
from photobrowser.training import visual_words

# Chosen on Flickr8k's dev split and a slice of COCO's train split.
KAPPA = 2.0  # KCCA's regularisation
DIMENSIONS = 256  # of the shared space
POWER = 1.5  # each dimension is weighted by its correlation to this power
CODE_SIZE = 256  # values by which pictures are compared with each other
CODE_WHITENING = 0.25  # see `coding`
MAX_TERMS = 8000  # words and pairs; the text side's memory grows with the square of this
MIN_WORD_PHOTOS = 3
MIN_PAIR_PHOTOS = 8  # pairs are many, and a rare one adds little to its two words
HUB_CENTRES = 1000
HUB_STRENGTH = 0.6

# These two only bound memory.
MAX_SAMPLED_CAPTIONS = 8000
BATCH = 2048
Maps = tuple[Floats, Floats]  # the weights for the picture side and for the text side


class Training:
    """One row of features and one list of captions for each photo. `encode` gives sentence vectors."""

    def __init__(
        self,
        features: Floats,
        captions: Sequence[Sequence[str]],
        encode: Callable[[Sequence[str]], Floats],
        report: Report,
    ) -> None:
        self._captions = captions
        self._encode = encode
        self._report = report
        single = [caption for each in captions for caption in each]
        self._owners = np.repeat(np.arange(len(captions)), [len(each) for each in captions])
        self._terms = [terms(caption) for caption in single]
        self._vectors = encode(single)
        self._pooled: list[list[str]] = [[] for _ in captions]
        for owner, each in zip(self._owners, self._terms, strict=True):
            self._pooled[owner] += each
        self._bag = _vocabulary(self._pooled)
        self._pictures = Side(picture_side(features))
        # A query is one sentence, so it is centred as single captions are, not as pooled ones.
        self._sample = self._texts(np.arange(0, len(single), 1 + len(single) // MAX_SAMPLED_CAPTIONS))
        self._text_mean = self._sample.mean(axis=0)
        self._sample -= self._text_mean

    def kcca(self) -> Maps:
        """With each photo's captions pooled, as in the paper."""
        self._report(Progress("Fitting KCCA"))
        sentences = unit(np.add.reduceat(self._vectors, np.flatnonzero(np.diff(self._owners, prepend=-1))))
        texts = Side(text_side(self._bag(self._pooled), sentences))
        kcca = KCCA(KAPPA, DIMENSIONS, POWER).fit_sides(self._pictures, texts)
        return kcca.x_.weights, kcca.y_.weights

    def contrastive(self) -> Maps:
        bags = sparse.vstack(
            [sparse.csr_array(unit(self._bag(each))) for each in batches(self._terms, BATCH)]
        )
        learner = Contrastive(DIMENSIONS)
        learner.fit(
            self._pictures.rows,
            bags,
            text_side(np.zeros((len(self._vectors), 0), np.float32), self._vectors),
            self._owners,
            lambda done: self._report(Progress("Fitting contrastive maps", done, learner.epochs)),
        )
        return learner.x_, learner.y_

    def space(self, maps: Sequence[Maps]) -> SharedSpace:
        x, y = ensemble.merge(self._pictures.rows, self._sample, maps, DIMENSIONS)
        rows = np.array_split(np.arange(len(self._terms)), 1 + len(self._terms) // BATCH)
        sentences = unit(np.concatenate([(self._texts(each) - self._text_mean) @ y for each in rows]))
        hubs = Hubs.fit(unit(self._pictures.rows @ x), sentences, HUB_CENTRES, HUB_STRENGTH)
        return SharedSpace(
            Projection(self._pictures.mean, x), Projection(self._text_mean, y), self._bag, hubs
        )

    def shared_space(self) -> SharedSpace:
        return self.space([self.kcca(), self.contrastive()])

    def model(self) -> KccaModel:
        codes = coding(self._pictures, self._pictures.principal_components(CODE_SIZE), CODE_WHITENING)
        coded = unit(self._pictures.rows @ codes.weights)
        words = visual_words.fit(coded, self._captions, self._encode, self._report)
        return KccaModel(self.shared_space(), codes, words)

    def _texts(self, rows: np.ndarray) -> Floats:
        return correlation_map(text_side(self._bag([self._terms[row] for row in rows]), self._vectors[rows]))


def coding(pictures: Side, components: Floats, whitening: float) -> Projection:
    """Each component is divided by its deviation to the power `whitening`, so that small ones count too."""
    deviations = np.maximum((pictures.rows @ components).std(axis=0), 1e-6)
    return Projection(pictures.mean, components / deviations**whitening)


def _vocabulary(documents: Sequence[Sequence[str]]) -> BagOfWords:
    """Single words first, then the commonest pairs."""
    counts = Counter(term for document in documents for term in set(document))
    kept = [t for t, n in counts.items() if n >= (MIN_PAIR_PHOTOS if " " in t else MIN_WORD_PHOTOS)]
    chosen = set(sorted(kept, key=lambda term: (" " in term, -counts[term], term))[:MAX_TERMS])
    return BagOfWords.fit([chosen.intersection(document) for document in documents])
