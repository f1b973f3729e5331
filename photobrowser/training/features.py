"""Network outputs for loose picture files and captions, kept in the cache so that each is computed once."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from photobrowser import locations
from photobrowser.errors import Failure
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, batches
from photobrowser.indexing.results import Analysed
from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.learning.arrays import Flags, Floats, unit
from photobrowser.networks import engines, minilm, resnet
from photobrowser.workers import Pool, TaskFailed, Worker, cores


@dataclass(frozen=True)
class Features:
    rows: Floats  # one for each file that could be read
    readable: Flags
    failed: list[Failure]


def of_files(files: Sequence[Path], report: Report) -> Features:
    """ResNet-50's pooled features, exactly as indexing makes them."""
    failed = []
    with _cache(resnet.NAME, report) as (get, put), Pool(cores()) as pool:
        waiting = [file for file in files if get(_identity(file)) is None]
        for done, (file, future) in enumerate(pool.each(_analyse, waiting, Control()), 1):
            report(Progress(Stage.ANALYSING, done, len(waiting)))
            result = future.result()
            if result.failure:
                failed.append(Failure(str(file), result.failure))
            else:
                put(_identity(file), result.vectors[resnet.NAME])
        found = [get(_identity(file)) for file in files]
    readable = np.array([data is not None for data in found], bool)
    return Features(_rows(found, resnet.STAGES[-1].stop), readable, failed)


def of_sentences(sentences: Sequence[str], report: Report) -> Floats:
    """MiniLM's vector of each."""

    def encode(worker: Worker, batch: Sequence[str]) -> Any:
        return worker.call(f"{TASKS}:encode_texts", [[sentence] for sentence in batch])

    with _cache(minilm.NAME, report) as (get, put), Pool(cores()) as pool:
        waiting = sorted({sentence for sentence in sentences if get(sentence.encode()) is None}, key=len)
        done = 0
        for batch, future in pool.each(encode, batches(waiting, 256), Control()):
            for sentence, vector in zip(batch, future.result(), strict=True):
                put(sentence.encode(), vector)
            done += len(batch)
            report(Progress(Stage.ANALYSING_CAPTIONS, done, len(waiting)))
        return _rows([get(sentence.encode()) for sentence in sentences], minilm.SIZE)


def of_captions(captions: Sequence[Sequence[str]], report: Report) -> Floats:
    """The mean direction of each photo's captions."""
    vectors = of_sentences([caption for each in captions for caption in each], report)
    return unit(np.add.reduceat(vectors, np.cumsum([0, *map(len, captions[:-1])])))


@contextmanager
def _cache(
    network: str, report: Report
) -> Iterator[tuple[Callable[[bytes], bytes | None], Callable[[bytes, Floats], None]]]:
    if not engines.is_ready(engines.DEFAULT):
        engines.prepare(engines.DEFAULT, report)
    file = locations.cache() / f"features-{network}.sqlite"
    with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("CREATE TABLE IF NOT EXISTS features (file BLOB PRIMARY KEY, data BLOB NOT NULL)")

        def get(key: bytes) -> bytes | None:
            row = db.execute("SELECT data FROM features WHERE file = ?", (key,)).fetchone()
            return None if row is None else bytes(row[0])

        def put(key: bytes, vector: Floats) -> None:
            db.execute("INSERT OR REPLACE INTO features VALUES (?, ?)", (key, vector.astype("<f2").tobytes()))

        yield get, put


def _rows(found: Sequence[bytes | None], size: int) -> Floats:
    return np.frombuffer(b"".join(filter(None, found)), "<f2").reshape(-1, size).astype(np.float32)


def _analyse(worker: Worker, file: Path) -> Analysed:
    try:
        return worker.call(f"{TASKS}:analyse", file, None, [resnet.NAME], timeout=FILE_TIMEOUT)
    except TaskFailed as error:
        return Analysed(failure=str(error))


def _identity(file: Path) -> bytes:
    try:
        status = file.stat()
    except OSError:  # analysing it will name the cause
        return b""
    return b"%d %d %s" % (status.st_size, status.st_mtime_ns, os.fsencode(file.resolve()))
