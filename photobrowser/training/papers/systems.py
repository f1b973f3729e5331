"""Yan and Mikolajczyk's three systems (Tables 3 to 5, Fig. 4), and our best beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from PIL import Image

from photobrowser.learning import metrics
from photobrowser.training.papers import published, recalls
from photobrowser.training.papers.protocol import AGGREGATED, Candidate, TaskScores, aggregated
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import Chart, ResultTable

FIGURE_WORD = "dog"
NEIGHBOURS = 10
CONTRASTS = ("poodle", "puppy", "cow", "sheep", "cat", "bird", "car", "guitar")


@dataclass(frozen=True)
class Gain:
    """The change in R@10, and its interval over the same queries."""

    gain: float
    interval: tuple[float, float]
    ordering: str

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.gain:+} ({low:+} to {high:+}); the ordering {self.ordering}"


def tuned(study: Study) -> dict[tuple[str, str], list[Candidate]]:
    plain = {(image, "BoW5'"): found for image, found in study.plain_systems.items()}
    return {**plain, ("CapIma", "BoW5'V"): study.visual_system.candidates}


def tables(study: Study) -> Iterator[ResultTable]:
    systems = tuned(study)
    results = {pair: aggregated(found) for pair, found in systems.items()}
    rows: dict[tuple[str, str], dict[str, Any]] = {
        (image, text): {
            "image": image,
            "text": text,
            **recalls.with_intervals(result),
            "paper": recalls.by_task(published.OWN[image, text]),
            "best_setting": _setting(systems[image, text]),
        }
        for (image, text), result in results.items()
    }
    notes = [
        f"The paper's systems aggregate the ranks of the {AGGREGATED} best validation settings. "
        "Intervals resample the queries.",
        "{image} with {text} is the product's method, here trained on Flickr8k alone.".format(**recalls.BEST),
        _photo_size(study),
        "",
        "The paper finds each system better than the one before it. Our gains in R@10, with 95% intervals:",
    ]
    for before, after in pairwise(results):
        gains = {task: gain(results[before], results[after], task) for task in recalls.TASKS}
        rows[after]["r10_gain"] = {task: asdict(each) for task, each in gains.items()}
        notes += [f"  {'/'.join(after)} over {'/'.join(before)}, {task}: {gains[task]}" for task in gains]
    neighbours = study.capima.neighbours(FIGURE_WORD, NEIGHBOURS)
    rows["CapIma", "BoW5'V"] |= {"gamma": study.visual_system.gamma, f"{FIGURE_WORD}_neighbours": neighbours}
    by_gamma = ", ".join(f"{gamma:g}: {value:.1f}" for gamma, value in study.visual_system.validation.items())
    notes += ["", f"Gamma is {study.visual_system.gamma:g}. Mean recall on validation, by gamma: {by_gamma}."]
    best = {**recalls.BEST, **recalls.with_intervals(study.scores(study.best, study.test))}
    title = (
        f"Matching {len(study.test.files):,} test photos and captions (Yan and Mikolajczyk, Tables 3 to 5)"
    )
    yield recalls.table("systems", title, [*rows.values(), best], ("image", "text"), notes)
    if neighbours:
        yield _figure_4(study, neighbours)


def gain(before: TaskScores, after: TaskScores, task: str) -> Gain:
    changes = 100.0 * (after.ranks[task] <= 10) - 100.0 * (before.ranks[task] <= 10)
    low, high = metrics.interval(changes)
    if low > 0:
        ordering = "holds"
    elif high < 0:
        ordering = "is reversed"
    else:
        ordering = "is not shown"
    return Gain(round(float(changes.mean()), 1), (round(low, 1), round(high, 1)), ordering)


def _setting(best_first: Sequence[Candidate]) -> dict[str, Any]:
    return {key: getattr(best_first[0], key) for key in ("kappa", "dimensions", "similarity")}


def _photo_size(study: Study) -> str:
    with Image.open(study.test.files[0]) as image:
        width, height = image.size
    return f"The network sees each photo squashed to 224 x 224; the first test photo is {width} x {height}."


def _figure_4(study: Study, neighbours: dict[str, float]) -> ResultTable:
    every = study.capima.neighbours(FIGURE_WORD, len(study.capima.nouns))
    rows = [
        {"noun": noun, "correlation": correlation, "rank": rank}
        for rank, (noun, correlation) in enumerate(every.items(), 1)
        if noun in neighbours or noun in CONTRASTS
    ]
    title = (
        f'Visual correlation with "{FIGURE_WORD}": the nearest of {len(every):,} nouns, and others (Fig. 4)'
    )
    # Each line of the default run's JSON is a system, so there the neighbours are part of one.
    return ResultTable("neighbours", title, rows, chart=Chart("noun", ["correlation"]), in_json=False)
