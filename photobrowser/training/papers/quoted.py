"""The rows of Table 3 that neither the paper nor we ran."""

from collections.abc import Iterator

from photobrowser.training.papers import published, recalls
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable


def tables(study: Study) -> Iterator[ResultTable]:
    rows = [
        {"image": image, "text": text, **recalls.by_task(figures), "quoted": True}
        for (image, text), figures in published.QUOTED.items()
    ]
    note = "Not measured here. Yan and Mikolajczyk quote them from Hodosh, Young and Hockenmaier (2013)."
    yield recalls.table("quoted", "Quoted figures (Table 3)", rows, ("image", "text"), [note])
