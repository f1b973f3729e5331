"""Measuring similar photos, which Boon et al. judge by eye."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from photobrowser.errors import PhotobrowserError
from photobrowser.learning import metrics
from photobrowser.learning.arrays import Flags, Floats, Integers, largest
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.kcca import cosine_similarity
from photobrowser.training.papers.dataset import Flickr8k, PhotoSet
from photobrowser.training.papers.topic_models import subjects
from photobrowser.training.train import lines_of

JUDGEMENTS = "CrowdFlowerAnnotations.txt"
SEEN = 2  # a system sees a photo's first captions. The rest, with the one that was judged, are hidden.
NEIGHBOURS = 3  # the paper's k
LEGEND = (
    f"Each test photo is a query among the others. Systems see its first {SEEN} captions at most.",
    f"Agreement: 100 times the TF-IDF cosine of its hidden captions and its {NEIGHBOURS} neighbours'.",
    f"mAP: mean average precision of the photos that fit its caption #2 by most votes in {JUDGEMENTS}.",
)


def seen(split: PhotoSet) -> list[Sequence[str]]:
    return [each[:SEEN] for each in split.captions]


def read_judgements(data: Flickr8k) -> Flags:
    """Whether the column's test photo fits the row's caption, by most votes. A photo's own is left out."""
    numbers = {file.name: number for number, file in enumerate(data.test.files)}
    relevant = np.zeros((len(numbers), len(numbers)), bool)
    file = data.folder / JUDGEMENTS
    for line in lines_of(file) if file.exists() else []:
        try:
            photo, caption, share = line.split()[:3]
            fits = float(share) > 0.5
        except ValueError:
            raise PhotobrowserError(f"{file} has a line that is no judgement: {line[:100]}") from None
        owner = caption.partition("#")[0]
        if fits and photo != owner and photo in numbers and owner in numbers:
            relevant[numbers[owner], numbers[photo]] = True
    return relevant


@dataclass(frozen=True)
class Judge:
    likeness: Floats  # of each two photos' hidden captions
    relevant: Flags | None = None

    @classmethod
    def of(cls, split: PhotoSet, train: PhotoSet, relevant: Flags | None = None) -> Self:
        bag = BagOfWords.fit([subjects(each) for each in train.captions])
        hidden = bag([subjects(each[SEEN:]) for each in split.captions])
        return cls(100 * cosine_similarity(hidden, hidden), relevant)

    def agreements(self, order: Integers) -> Floats:
        """One for each query. `order` lists its neighbours, nearest first."""
        return np.take_along_axis(self.likeness, order[:, :NEIGHBOURS], axis=1).mean(axis=1)

    def figures(self, order: Integers) -> dict[str, Any]:
        """mAP is None without judgements, and where `order` does not rank every other photo."""
        agreements = self.agreements(order)
        precision = None
        if self.relevant is not None and self.relevant.any() and order.shape[1] == len(order) - 1:
            found = np.take_along_axis(self.relevant, order, axis=1)
            by_query = [metrics.average_precision(each) for each in found if each.any()]
            precision = round(100 * float(np.mean(by_query)), 1)
        return {
            "agreement": round(float(agreements.mean()), 1),
            "interval": tuple(round(end, 1) for end in metrics.interval(agreements)),
            "mAP": precision,
        }


def nearest(distances: Floats) -> Integers:
    """For each photo, all the others from nearest to farthest."""
    return largest(np.where(np.eye(len(distances), dtype=bool), -np.inf, -distances), len(distances) - 1)
