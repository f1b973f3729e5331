"""Tables of recall: each system's figures, their intervals, and the paper's."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from photobrowser.learning import metrics
from photobrowser.learning.metrics import Recall
from photobrowser.training.papers.protocol import TaskScores
from photobrowser.training.papers.table import ResultTable, Row

TASKS = ("annotation", "retrieval")
BEST = {"image": "ResNet-50", "text": "BoW+MiniLM"}  # the product's method
LEGEND = (
    "Annotation ranks captions for a photo, retrieval photos for a caption. "
    "R@k is in percent; MR is the median rank."
)


def by_task(figures: Sequence[Recall]) -> dict[str, Any]:
    return {task: asdict(each) for task, each in zip(TASKS, figures, strict=True)}


def figures(result: TaskScores) -> dict[str, Any]:
    return by_task([metrics.recall(result.ranks[task]) for task in TASKS])


def with_intervals(result: TaskScores) -> dict[str, Any]:
    ends = {task: [asdict(end) for end in metrics.recall_interval(result.ranks[task])] for task in TASKS}
    intervals = {task: {key: (low[key], high[key]) for key in low} for task, (low, high) in ends.items()}
    return {**figures(result), "interval": intervals}


def table(
    name: str, title: str, rows: Sequence[Row], labels: Sequence[str], notes: Sequence[str]
) -> ResultTable:
    """`labels` are the keys that tell the rows apart."""
    shown: list[Row] = []
    for row in rows:
        shown.append({**{key: row[key] for key in labels}, **_cells(row)})
        for key, label in (("interval", "  95%"), ("paper", "  paper")):
            if key in row:
                shown.append({labels[0]: label, **_cells(row[key])})
    return ResultTable(name, title, rows, [LEGEND, *notes], shown)


def _cells(row: Row) -> dict[str, str]:
    return {
        f"{task[:3]}. {heading}": "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
        for task in TASKS
        for heading, value in zip(("R@1", "R@5", "R@10", "MR"), row[task].values(), strict=True)
    }
