"""Network outputs for loose picture files and captions, kept in the cache so that each is computed once."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from photobrowser.errors import Failure
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS, batches
from photobrowser.indexing.results import Analysed
from photobrowser.jobs import Control, Progress, Report, Stage
from photobrowser.learning.arrays import Flags, Floats, unit
from photobrowser.networks import engines, minilm, resnet
from photobrowser.networks.analyser import Analyser
from photobrowser.store import feature_cache
from photobrowser.store.feature_cache import FeatureCache
from photobrowser.system.files import without_links
from photobrowser.workers import Pool, TaskFailed, Worker, cores

SENTENCE_BATCH = 256  # that a worker encodes at a time


@dataclass(frozen=True)
class Features:
    rows: Floats  # one for each file that could be read
    readable: Flags
    failed: list[Failure]


def of_files(files: Sequence[Path], report: Report, analyser: Analyser = resnet.ANALYSER) -> Features:
    """The network's vectors, exactly as indexing makes them."""
    maker = analyser.space.maker
    failed = []
    with _cache(maker, report) as cache, Pool(cores()) as pool:
        waiting = [file for file in files if cache.get(_identity(file)) is None]
        for done, (file, future) in enumerate(pool.each(partial(_analyse, maker), waiting, Control()), 1):
            report(Progress(Stage.ANALYSING, done, len(waiting)))
            result = future.result()
            if result.failure:
                failed.append(Failure(str(file), result.failure))
            else:
                cache.put(_identity(file), result.vectors[maker])
        found = [cache.get(_identity(file)) for file in files]
    readable = np.array([data is not None for data in found], bool)
    return Features(_rows(found, analyser.size), readable, failed)


def of_sentences(sentences: Sequence[str], report: Report) -> Floats:
    """MiniLM's vector of each."""

    def encode(worker: Worker, batch: Sequence[str]) -> Any:
        return worker.call(f"{TASKS}:encode_texts", [[sentence] for sentence in batch])

    with _cache(minilm.NAME, report) as cache, Pool(cores()) as pool:
        waiting = sorted({each for each in sentences if cache.get(each.encode()) is None}, key=len)
        done = 0
        for batch, future in pool.each(encode, batches(waiting, SENTENCE_BATCH), Control()):
            for sentence, vector in zip(batch, future.result(), strict=True):
                cache.put(sentence.encode(), vector)
            done += len(batch)
            report(Progress(Stage.ANALYSING_CAPTIONS, done, len(waiting)))
        return _rows([cache.get(sentence.encode()) for sentence in sentences], minilm.SIZE)


def of_captions(captions: Sequence[Sequence[str]], report: Report) -> Floats:
    """The mean direction of each photo's captions."""
    vectors = of_sentences([caption for each in captions for caption in each], report)
    return unit(np.add.reduceat(vectors, np.cumsum([0, *map(len, captions[:-1])])))


def _cache(network: str, report: Report) -> AbstractContextManager[FeatureCache]:
    if not engines.is_ready(engines.DEFAULT):
        engines.prepare(engines.DEFAULT, report)
    return feature_cache.opened(network)


def _rows(found: Sequence[bytes | None], size: int) -> Floats:
    return np.frombuffer(b"".join(filter(None, found)), "<f2").reshape(-1, size).astype(np.float32)


def _analyse(maker: str, worker: Worker, file: Path) -> Analysed:
    try:
        return worker.call(f"{TASKS}:analyse", file, None, [maker], timeout=FILE_TIMEOUT)
    except TaskFailed as error:
        return Analysed(failure=str(error))


def _identity(file: Path) -> bytes:
    try:
        status = file.stat()
    except OSError:  # analysing it will name the cause
        return b""
    return b"%d %d %s" % (status.st_size, status.st_mtime_ns, os.fsencode(without_links(file)))
