"""The shipped model on both sets, and what training on COCO adds."""

from collections.abc import Iterator

from photobrowser.networks import kcca_model
from photobrowser.training.papers import recalls
from photobrowser.training.papers.dataset import PhotoSet
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable


def tables(study: Study, coco: PhotoSet) -> Iterator[ResultTable]:
    model = kcca_model.current().space
    coco_dev = coco.analyse(study.report)
    trials = (
        ("shipped", model, "Flickr8k test", study.test),
        ("shipped", model, "COCO dev", coco_dev),
        ("Flickr8k alone", study.best, "COCO dev", coco_dev),
    )
    rows = [
        {
            **recalls.BEST,
            "model": name,
            "tested_on": where,
            **recalls.with_intervals(study.scores(space, split)),
        }
        for name, space, where, split in trials
    ]
    note = f"COCO dev has {len(coco.files):,} photos, each with its first caption as the query."
    yield recalls.table("shipped", "The product's model alone", rows, ("model", "tested_on"), [note])
