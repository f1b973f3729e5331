"""The size of Boon et al.'s Imgur corpus, on a synthetic one: 500 topics over 32,000 photos."""

import re
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np

from photobrowser.jobs import Progress
from photobrowser.photos.tables.reading import read_table_for
from photobrowser.training.papers import topic_models
from photobrowser.training.papers.table import Table
from photobrowser.workers import Worker, report_to_parent

if TYPE_CHECKING:  # the worker's memory is measured, so it imports no more than it needs
    from photobrowser.training.papers.study import Study

PHOTOS, TOPICS = 32_000, 500
MAX_COMMENTS, LINE_WORDS = 4, 7
TOPIC_WORDS, COMMON_WORDS, COMMON_SHARE = 30, 2000, 0.3


def tables(study: "Study") -> Iterator[Table]:
    with Worker() as worker:
        row = worker.call(f"{__name__}:measure", PHOTOS, TOPICS, report=study.report)
    notes = [
        "The corpus is synthetic: invented words drawn from planted topics, as a title and comments a photo.",
        "It is read from a caption table and fitted by the product's LDA, in one process on one core.",
        "A planted topic is recovered when 8 of some fitted topic's 10 likeliest words are its own.",
    ]
    shown = [{"measure": key.replace("_", " "), "value": value} for key, value in row.items()]
    yield Table("scale", "Topics at scale (Boon et al., sections 3.2 and 5.2)", [row], notes, shown)


def measure(photos: int, topics: int) -> dict[str, Any]:
    names = [f"{number:06}.jpg" for number in range(photos)]
    with TemporaryDirectory() as folder:
        report_to_parent(Progress("Writing a synthetic caption table"))
        table = Path(folder, "captions.tsv")
        planted = write_table(table, names, topics)
        times, cpu = [time.perf_counter()], time.process_time()
        captions = [[c.text for c in each] for each in read_table_for(table, names).captions.values()]
    corpus = topic_models.Corpus.of([topic_models.subjects(each) for each in captions])
    times.append(time.perf_counter())
    report_to_parent(Progress(f"Fitting {topics} topics"))
    fitted = topic_models.ours(corpus, topics)
    times.append(time.perf_counter())
    report_to_parent(Progress("Placing the photos in their topics"))
    placed = len(fitted.mixtures(captions))
    times.append(time.perf_counter())
    found = [set(words) for words in fitted.top_words()]
    own = [set(topic_models.subjects(words)) for words in planted]
    return {
        "synthetic": True,
        "photos": placed,
        "captions": sum(map(len, captions)),
        "words": sum(map(len, corpus.texts)),
        "vocabulary": len(corpus.bag.words),
        "topics": topics,
        "recovered": sum(any(len(words & each) >= 8 for each in found) for words in own),
        **dict(zip(("read_s", "fit_s", "place_s"), np.diff(times).round(1).tolist(), strict=True)),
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
                random.choice(random.integers(topics, size=2), shape, p=[0.7, 0.3]), zipf(TOPIC_WORDS, shape)
            ]
            lines = np.where(random.random(shape) < COMMON_SHARE, common[zipf(COMMON_WORDS, shape)], subject)
            file.writelines(f"{name}\t{' '.join(line)}\n" for line in lines)
    return own.tolist()


def _peak_megabytes() -> int | None:
    """None off Linux. getrusage would count the parent's peak, which a child inherits."""
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    return round(int(peak[1]) * 1024 / 1e6) if peak else None
