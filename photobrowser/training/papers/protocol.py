"""Yan and Mikolajczyk's protocol: tune KCCA on validation, then aggregate the ranks of the best settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from photobrowser.learning import metrics
from photobrowser.learning.arrays import Floats, Integers
from photobrowser.learning.kcca import KCCA, Side, correlation_similarity, cosine_similarity

KAPPAS = (0.3, 1.0, 3.0, 10.0)
DIMENSIONS = (16, 24, 32, 48, 64, 96, 128, 192, 256)
SIMILARITIES = {"cosine": cosine_similarity, "correlation": correlation_similarity}  # eq. 2 and 3
AGGREGATED = 15


@dataclass(frozen=True)
class Kernel:
    """The vectors of each split, between which the kernel is the linear correlation."""

    train: Floats
    dev: Floats
    test: Floats

    @cached_property
    def side(self) -> Side:
        return Side(self.train)

    def map(self, change: Callable[[Floats], Floats]) -> "Kernel":
        return Kernel(change(self.train), change(self.dev), change(self.test))


@dataclass(frozen=True)
class Candidate:
    """One setting, how well it does on validation, and its projections of the test split."""

    kappa: float
    dimensions: int
    similarity: str
    validation: float
    pictures: Floats
    texts: Floats

    def scores(self) -> Floats:
        return SIMILARITIES[self.similarity](self.texts, self.pictures)


@dataclass(frozen=True)
class TaskScores:
    """Higher is better. Row i's right answer is column i."""

    annotation: Floats  # photos by captions
    retrieval: Floats  # captions by photos

    @classmethod
    def of(cls, scores: Floats) -> "TaskScores":
        """From one similarity of each caption, a row, with each photo."""
        return cls(scores.T, scores)

    @cached_property
    def ranks(self) -> dict[str, Integers]:
        gold = np.arange(len(self.retrieval))
        return {task: metrics.ranks(getattr(self, task), gold) for task in ("annotation", "retrieval")}

    @property
    def mean_recall(self) -> float:
        """Of R@1, R@5 and R@10 in both tasks: what validation maximises."""
        return 100 * float(np.mean([ranks <= k for ranks in self.ranks.values() for k in (1, 5, 10)]))


def candidates(
    image: Kernel,
    text: Kernel,
    kappas: Sequence[float] = KAPPAS,
    similarities: Sequence[str] = tuple(SIMILARITIES),
    power: float = 0,
) -> list[Candidate]:
    """Every setting, the best on validation first."""
    found = []
    for kappa in kappas:
        kcca = KCCA(kappa, max(DIMENSIONS), power).fit_sides(image.side, text.side)
        pictures, texts = kcca.x_(image.dev), kcca.y_(text.dev)
        test_pictures, test_texts = kcca.x_(image.test), kcca.y_(text.test)
        # The leading dimensions of one fit are the fit with fewer dimensions.
        for d in sorted({min(d, pictures.shape[1]) for d in DIMENSIONS}):
            for name in similarities:
                validation = TaskScores.of(SIMILARITIES[name](texts[:, :d], pictures[:, :d])).mean_recall
                found.append(Candidate(kappa, d, name, validation, test_pictures[:, :d], test_texts[:, :d]))
    return sorted(found, key=lambda candidate: -candidate.validation)


def aggregated(best_first: Sequence[Candidate]) -> TaskScores:
    scores = [candidate.scores() for candidate in best_first[:AGGREGATED]]
    return TaskScores(metrics.aggregate(each.T for each in scores), metrics.aggregate(scores))
