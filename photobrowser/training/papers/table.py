"""What an experiment gives back: rows for programs, and the same as text for people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Chart:
    """One panel for each key in `y`, with one line for each value of `series`. Text in `x` makes bars."""

    x: str
    y: Sequence[str]
    series: str | None = None


@dataclass(frozen=True)
class ResultTable:
    name: str
    title: str
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    shown: Sequence[Row] | None = None  # for people, where the rows themselves would not do
    chart: Chart | None = None
    in_json: bool = True

    def text(self) -> str:
        rows = self.rows if self.shown is None else self.shown
        keys = list(dict.fromkeys(key for row in rows for key in row))
        lines = [
            [key.replace("_", " ") for key in keys],
            *([_cell(row.get(k)) for k in keys] for row in rows),
        ]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        grid = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        parts = [self.title, "", *grid, ""]
        if self.notes:
            parts += [*self.notes, ""]
        return "\n".join(parts)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):  # an interval
        return " to ".join(map(_cell, value))
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return "" if value is None else str(value)
