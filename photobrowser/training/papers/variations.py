"""The paper's systems with one choice changed."""

from collections.abc import Iterator

import numpy as np
from scipy.special import softmax

from photobrowser.jobs import Progress
from photobrowser.learning.arrays import sigmoid
from photobrowser.training.papers import recalls, systems
from photobrowser.training.papers.protocol import SIMILARITIES, TaskScores, aggregated, candidates
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable


def tables(study: Study) -> Iterator[ResultTable]:
    rows = [
        {"image": image, "text": text, "variation": variation, **recalls.figures(result)}
        for image, text, variation, result in _results(study)
    ]
    yield recalls.table(
        "variations", "Variations, on the test split", rows, ("image", "text", "variation"), []
    )


def _results(study: Study) -> Iterator[tuple[str, str, str, TaskScores]]:
    for (image, text), found in systems.tuned(study).items():
        for name in SIMILARITIES:
            yield image, text, f"{name} only", aggregated([each for each in found if each.similarity == name])
        yield image, text, "best setting alone", TaskScores.of(found[0].scores())
    plain = study.bags.plain()
    others = (
        ("ILS", "softmax", study.logits.map(lambda rows: softmax(rows, axis=1))),
        ("ILS", "sigmoid of raw logits", study.logits.map(sigmoid)),
        ("CapIma", "root of probabilities", study.capima.probabilities.map(np.sqrt)),
    )
    for done, (image, variation, kernel) in enumerate(others):
        study.report(Progress("Trying other class probabilities", done, len(others)))
        yield image, "BoW5'", variation, aggregated(candidates(kernel, plain))
    del plain
    visual = study.bags.visual(study.capima, study.visual_system.gamma)
    yield "ILS", "BoW5'V", "CapIma's gamma", aggregated(candidates(study.image_kernels["ILS"], visual))
