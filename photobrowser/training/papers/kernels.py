"""The image kernels ILS and CapIma, and the text kernels BoW5' and BoW5'V."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from safetensors import safe_open
from threadpoolctl import threadpool_limits

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress, Report
from photobrowser.language.lemmas import lemmas
from photobrowser.learning import classifiers, word_similarity
from photobrowser.learning.arrays import Floats, largest, sigmoid, unit
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.kcca import Projection
from photobrowser.networks import resnet
from photobrowser.networks.downloads import fetch
from photobrowser.networks.kcca_model import picture_side
from photobrowser.training.papers.dataset import AnalysedSet
from photobrowser.training.papers.protocol import Kernel
from photobrowser.workers import cores

SVM_INPUTS = 256  # principal components, so that a thousand SVMs are quick
SVM_COST = 0.1  # strong regularisation, as most nouns have few photos
MIN_NOUN_PHOTOS = 5  # with the noun, and without
MIN_CLASSES = 3  # between vectors of two values, every correlation is 1 or -1


def logits(features: Kernel, report: Report) -> Kernel:
    """What ResNet-50 says of the 1000 ImageNet classes, before its softmax."""
    fetch([resnet.WEIGHTS], report)
    with safe_open(resnet.WEIGHTS.path, "numpy") as file:
        weights, bias = file.get_tensor("fc.weight"), file.get_tensor("fc.bias")
    return features.map(lambda rows: rows[:, resnet.STAGES[-1]] @ weights.T + bias)


def ils(logits: Kernel) -> Kernel:
    """sigmoid((logit - mean) / deviation), by the training photos: one independent probability a class."""
    mean, deviation = logits.train.mean(axis=0), logits.train.std(axis=0) + 1e-6
    return logits.map(lambda rows: sigmoid((rows - mean) / deviation))


@dataclass(frozen=True)
class CapIma:
    nouns: Sequence[str]
    probabilities: Kernel  # for a training photo, from an SVM that did not learn from it

    @cached_property
    def correlations(self) -> Floats:
        return word_similarity.visual_correlations(self.probabilities.train)

    def neighbours(self, noun: str, count: int) -> dict[str, float]:
        if noun not in self.nouns:
            return {}
        row = self.correlations[self.nouns.index(noun)]
        nearest = [column for column in largest(row, count + 1) if self.nouns[column] != noun][:count]
        return {self.nouns[column]: round(float(row[column]), 2) for column in nearest}


def capima(features: Kernel, train: AnalysedSet, nouns: Counter[str], report: Report) -> CapIma:
    """A noun is taken to be present in the training photos whose captions use it."""
    documents = [set(document) for document in train.pooled]
    photos = Counter(word for document in documents for word in document)
    kept = [noun for noun in nouns if MIN_NOUN_PHOTOS <= photos[noun] <= len(documents) - MIN_NOUN_PHOTOS]
    if len(kept) < MIN_CLASSES:
        raise PhotobrowserError(
            f"CapIma needs {MIN_CLASSES} nouns that {MIN_NOUN_PHOTOS} training photos each have; "
            f"found {len(kept)}."
        )
    report(Progress("Learning a classifier for each noun"))
    pictures = features.map(picture_side)
    principal = Projection(pictures.side.mean, pictures.side.principal_components(SVM_INPUTS))
    inputs = pictures.map(lambda rows: unit(principal(rows)).astype(np.float64))

    def learn(noun: str) -> classifiers.Classifier:
        return classifiers.cross_fit(inputs.train, np.array([noun in d for d in documents]), SVM_COST)

    learned = []
    with threadpool_limits(1), ThreadPoolExecutor(cores()) as threads:  # LIBLINEAR lets go of the GIL
        for done, classifier in enumerate(threads.map(learn, kept), 1):
            report(Progress("Learning a classifier for each noun", done, len(kept)))
            learned.append(classifier)
    answers = [(each.held_out, each(inputs.dev), each(inputs.test)) for each in learned]
    return CapIma(kept, Kernel(*(np.array(split, np.float32).T for split in zip(*answers, strict=True))))


@dataclass(frozen=True)
class Bags:
    """Five captions pooled for a training photo, and one caption for the others."""

    bag: BagOfWords
    documents: Sequence[Sequence[Sequence[str]]]  # by split

    @classmethod
    def of(cls, train: AnalysedSet, dev: AnalysedSet, test: AnalysedSet) -> "Bags":
        single = [[lemmas(query) for query in split.queries] for split in (dev, test)]
        return cls(BagOfWords.fit(train.pooled), [train.pooled, *single])

    def plain(self) -> Kernel:
        """BoW5', eq. 4."""
        return Kernel(*map(self.bag, self.documents))

    def visual(self, capima: CapIma, gamma: float) -> Kernel:
        """BoW5'V, eq. 7."""
        columns = np.array([self.bag.columns[noun] for noun in capima.nouns])
        return Kernel(*map(self.bag.counts, self.documents)).map(
            lambda t: (
                word_similarity.with_partial_matches(t, columns, capima.correlations, gamma) * self.bag.idf
            )
        )
