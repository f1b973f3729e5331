"""Example rankings by the paper's best system (Tables 6 and 7)."""

from collections.abc import Iterator

import numpy as np

from photobrowser.learning.arrays import largest
from photobrowser.training.papers.protocol import aggregated
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable, Row

EXAMPLES = 3
SHOWN = 5


def tables(study: Study) -> Iterator[ResultTable]:
    result = aggregated(study.visual_system.candidates)
    random = np.random.default_rng(0)
    photos = [file.name for file in study.test.files]
    captions = study.test.queries
    described = [f"{photo}: {caption}" for photo, caption in zip(photos, captions, strict=True)]
    tasks = (
        ("annotation", "Captions found for three random photos (Table 6)", photos, captions, captions),
        ("retrieval", "Photos found for three random captions (Table 7)", captions, photos, described),
    )
    for task, title, queries, answers, labels in tasks:
        rows: list[Row] = []
        shown: list[Row] = []
        for query in random.choice(len(queries), EXAMPLES, replace=False):
            top = largest(getattr(result, task)[query], SHOWN)
            rank = int(result.ranks[task][query])
            found = [answers[each] for each in top]
            rows.append({"query": queries[query], "top": found, "gold": answers[query], "gold_rank": rank})
            shown.append({"rank": "query", "item": queries[query]})
            shown += [{"rank": number, "item": labels[each]} for number, each in enumerate(top, 1)]
            shown += [{"rank": f"gold: {rank}", "item": answers[query]}, {}]
        yield ResultTable(f"{task}_examples", title, rows, ["By CapIma with BoW5'V."], shown[:-1])
