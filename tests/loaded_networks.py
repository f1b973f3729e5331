"""Networks that stay loaded from one test to the next, and remember their answers.

Each library loads its own, and most tests show them the same few photos. That would be a third of the tests'
time. Every answer is still the real network's.
"""

import hashlib
import os
from functools import lru_cache

from photobrowser.networks import minilm, siglip  # first, as that turns ONNX Runtime's telemetry off
from photobrowser.search.vectors import encoders

# isort: split
import onnxruntime

MAX_NETWORKS = 6
MAX_ANSWERS = 2000  # of one network
MAX_ANSWER_BYTES = 100_000
_Session, _MiniLM, _SiglipText = onnxruntime.InferenceSession, minilm.MiniLM, siglip.SiglipText


def use():
    onnxruntime.InferenceSession = _session
    encoders.MiniLM = lambda: _with_tokenizer(_MiniLM, _stamp(minilm.NETWORK.path))
    siglip.SiglipText = lambda threads=1: _with_tokenizer(
        _SiglipText, _stamp(siglip.TEXT_TOWER.path), threads
    )


@lru_cache(MAX_NETWORKS)
def _with_tokenizer(network, _stamp, *arguments):
    return network(*arguments)


def _stamp(path):
    stat = os.stat(path) if os.path.exists(path) else None
    return stat and (stat.st_ino, stat.st_size, stat.st_mtime_ns)


def _session(path, options=None, providers=None):
    if not isinstance(path, str) or options is None:
        return _Session(path, options, providers)
    return _loaded(path, _stamp(path), _Options(options), tuple(providers))


class _Options:
    """Equal where the threads are, which is all that the product varies."""

    def __init__(self, options):
        self.options = options

    def __hash__(self):
        return self.options.intra_op_num_threads

    def __eq__(self, other):
        return hash(self) == hash(other)


@lru_cache(MAX_NETWORKS)
def _loaded(path, _stamp, options, providers):
    return _Remembering(path, options.options, list(providers))


class _Remembering(_Session):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._answers = {}

    def run(self, names, inputs):
        given = [(name, each.shape, hashlib.sha1(each.tobytes()).digest()) for name, each in inputs.items()]
        key = repr((names, given))
        answer = self._answers.get(key) or super().run(names, inputs)
        if len(self._answers) < MAX_ANSWERS and sum(each.nbytes for each in answer) < MAX_ANSWER_BYTES:
            self._answers[key] = answer
        return [each.copy() for each in answer]
