"""Drawing a table as a figure. Needs matplotlib."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from photobrowser.training.papers.table import Chart, ResultTable, Row

LABELS = {"r1": "R@1", "r5": "R@5", "r10": "R@10", "mr": "median rank"}


def draw(table: ResultTable, chart: Chart, folder: Path) -> Path:
    keys = [key for key in chart.y if all(row[key] is not None for row in table.rows)]
    figure = Figure(figsize=(max(8, 3.5 * len(keys)), 4.5), layout="constrained")
    figure.suptitle(table.title, fontsize="medium", wrap=True)
    for axes, key in zip(figure.subplots(1, len(keys), squeeze=False)[0], keys, strict=True):
        if isinstance(table.rows[0][chart.x], str):
            axes.bar([row[chart.x] for row in table.rows], [row[key] for row in table.rows])
            axes.tick_params("x", labelrotation=90)
        else:
            _lines(axes, table.rows, chart, key)
        axes.set(xlabel=chart.x.replace("_", " "), ylabel=LABELS.get(key, key), axisbelow=True)
        axes.grid(axis="y", alpha=0.3)
    file = folder / f"{table.name}.png"
    figure.savefig(file, dpi=110)
    return file


def _lines(axes: Axes, rows: Sequence[Row], chart: Chart, key: str) -> None:
    """A key's standard deviation, if the rows have it, makes error bars."""
    series: dict[str, list[Row]] = {}
    for row in rows:
        series.setdefault(row[chart.series] if chart.series else key, []).append(row)
    for name, points in series.items():
        x, y = [row[chart.x] for row in points], [row[key] for row in points]
        axes.errorbar(x, y, [row.get(f"{key}_sd", 0) for row in points], marker=".", label=name)
    axes.legend()
