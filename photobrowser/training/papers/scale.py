"""The size of Boon et al.'s Imgur corpus, on a synthetic one: 500 topics over 32,000 photos."""

import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np

from photobrowser.jobs import Progress
from photobrowser.photos.tables.reading import read_table_for
from photobrowser.system.machine import peak_memory
from photobrowser.training.papers import topic_models
from photobrowser.training.papers.table import ResultTable
from photobrowser.workers import Worker, report_to_parent

if TYPE_CHECKING:  # the worker's memory is measured, so it imports no more than it needs
    from photobrowser.training.papers.study import Study

PHOTOS = 32_000
TOPICS = 500
MAX_COMMENTS = 4  # beside a photo's title
LINE_WORDS = 7
TOPIC_WORDS = 30  # that belong to one planted topic alone
TOPIC_SHARES = (0.7, 0.3)  # of a photo's two topics
COMMON_WORDS = 2000  # that belong to no topic
COMMON_SHARE = 0.3
RECOVERED_WORDS = 8  # of a fitted topic's ten likeliest


def tables(study: "Study") -> Iterator[ResultTable]:
    with Worker() as worker:
        row = worker.call(f"{__name__}:measure", PHOTOS, TOPICS, report=study.report)
    notes = [
        "The corpus is synthetic: invented words drawn from planted topics, as a title and comments a photo.",
        "It is read from a caption table and fitted by the product's LDA, in one process on one core.",
        f"A planted topic is recovered when it has {RECOVERED_WORDS} of a fitted topic's 10 likeliest words.",
    ]
    shown = [{"measure": key.replace("_", " "), "value": value} for key, value in row.items()]
    yield ResultTable("scale", "Topics at scale (Boon et al., sections 3.2 and 5.2)", [row], notes, shown)


def measure(photos: int, topics: int) -> dict[str, Any]:
    names = [f"{number:06}.jpg" for number in range(photos)]
    with TemporaryDirectory() as folder:
        report_to_parent(Progress("Writing a synthetic caption table"))
        table = Path(folder, "captions.tsv")
        planted = write_table(table, names, topics)
        times = [time.perf_counter()]
        cpu = time.process_time()
        captions = [[c.text for c in each] for each in read_table_for(table, names).captions.values()]
    documents = topic_models.TrainingDocuments.of([topic_models.subjects(each) for each in captions])
    times.append(time.perf_counter())
    report_to_parent(Progress(f"Fitting {topics} topics"))
    fitted = topic_models.ours(documents, topics)
    times.append(time.perf_counter())
    report_to_parent(Progress("Inferring each photo's topics"))
    inferred = len(fitted.mixtures(captions))
    times.append(time.perf_counter())
    found = [set(words) for words in fitted.top_words()]
    own = [set(topic_models.subjects(words)) for words in planted]
    return {
        "synthetic": True,
        "photos": inferred,
        "captions": sum(map(len, captions)),
        "words": sum(map(len, documents.texts)),
        "vocabulary": len(documents.bag.words),
        "topics": topics,
        "recovered": sum(any(len(words & each) >= RECOVERED_WORDS for each in found) for words in own),
        **dict(zip(("read_s", "fit_s", "infer_s"), np.diff(times).round(1).tolist(), strict=True)),
        "cpu_s": round(time.process_time() - cpu, 1),
        "peak_mb": _peak_megabytes(),
    }


def write_table(table: Path, names: list[str], topics: int) -> list[list[str]]:
    """Each photo draws on two topics, and on words that all share. Gives each topic's words."""
    random = np.random.default_rng(0)
    syllables = ["".join(pair) for pair in product("bfgkmnptvz", "aiou")]
    invented = random.permutation(["".join(each) for each in product(syllables, repeat=3)])
    common = invented[:COMMON_WORDS]
    own = invented[COMMON_WORDS:][: topics * TOPIC_WORDS].reshape(topics, TOPIC_WORDS)

    def zipf(size: int, shape: tuple[int, int]) -> Any:
        return ((size + 1) ** random.random(shape)).astype(int) - 1

    with table.open("w", encoding="utf-8") as file:
        for name in names:
            shape = (1 + int(random.integers(1, MAX_COMMENTS + 1)), LINE_WORDS)
            subject = own[
                random.choice(random.integers(topics, size=2), shape, p=TOPIC_SHARES),
                zipf(TOPIC_WORDS, shape),
            ]
            lines = np.where(random.random(shape) < COMMON_SHARE, common[zipf(COMMON_WORDS, shape)], subject)
            file.writelines(f"{name}\t{' '.join(line)}\n" for line in lines)
    return own.tolist()


def _peak_megabytes() -> int | None:
    peak = peak_memory()
    return round(peak / 1e6) if peak else None
