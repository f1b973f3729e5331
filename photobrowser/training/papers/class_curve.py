"""Recall over the number of classes that have a classifier (Fig. 3)."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from photobrowser.jobs import Progress
from photobrowser.learning import metrics
from photobrowser.training.papers.kernels import MIN_CLASSES
from photobrowser.training.papers.protocol import TaskScores, candidates
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import Chart, ResultTable

SHARES = np.arange(1, 10) / 10  # of the classes: 100 to 900 for ILS
REPEATS = 15
FIGURES = ("r1", "r5", "r10", "mr")


def tables(study: Study) -> Iterator[ResultTable]:
    random = np.random.default_rng(0)
    rows = []
    best = {name: found[0] for name, found in study.plain_systems.items()}
    text = study.bags.plain()
    for name, image in study.image_kernels.items():
        classes = image.train.shape[1]
        sizes = sorted({max(MIN_CLASSES, round(share * classes)) for share in SHARES} | {classes})
        for done, size in enumerate(sizes):
            study.report(Progress(f"Sampling the classes of {name}", done, len(sizes)))
            samples = []
            for _ in range(REPEATS if size < classes else 1):
                sample = image.map(partial(np.take, indices=random.choice(classes, size, False), axis=1))
                chosen = candidates(sample, text, [best[name].kappa], [best[name].similarity])[0]
                by_task = TaskScores.of(chosen.scores()).ranks.values()
                samples.append(np.mean([astuple(metrics.recall(ranks)) for ranks in by_task], axis=0))
            row: dict[str, Any] = {"image": name, "classes": size}
            for key, values in zip(FIGURES, np.transpose(samples), strict=True):
                row |= {key: round(float(values.mean()), 1), f"{key}_sd": round(float(values.std()), 1)}
            rows.append(row)
    notes = [
        f"With BoW5'. The mean of annotation and retrieval, and its deviation over {REPEATS} random samples.",
        "Each sample keeps the whole kernel's kappa, and its one best dimension on validation.",
    ]
    title = "Recall over the number of classes (Fig. 3)"
    yield ResultTable("class_curve", title, rows, notes, chart=Chart("classes", FIGURES, "image"))
