"""The text networks, loaded when first needed, with their recent answers remembered."""

import threading
from collections.abc import Callable
from functools import lru_cache

from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.networks.analyser import Analyser, Space, TextEncoder
from photobrowser.networks.minilm import MiniLM
from photobrowser.workers import cores

MAX_REMEMBERED = 8192  # texts, for each network
MAX_THREADS = 4


class Encoders:
    """Each answer is None while its network has not been downloaded. Threads share one copy of each."""

    def __init__(self) -> None:
        self._sentence = _remembering(lambda texts: self.minilm.encode(texts))
        self._by_space: dict[Space, Callable[[str], Floats]] = {}
        self._minilm: MiniLM | None = None
        self._loading_minilm = threading.Lock()
        self._loading_others = threading.Lock()

    @property
    def minilm(self) -> MiniLM:
        with self._loading_minilm:
            self._minilm = self._minilm or MiniLM()
            return self._minilm

    def sentence(self, text: str) -> Floats | None:
        """In the space of the captions' vectors."""
        return self._sentence(text) if self._minilm or engines.is_ready(engines.DEFAULT) else None

    def for_pictures(self, analyser: Analyser, text: str) -> Floats | None:
        """In the space of the analyser's picture vectors."""
        with self._loading_others:
            if analyser.space not in self._by_space:
                if analyser.load_text_encoder is None or not analyser.is_ready():
                    return None
                encode = analyser.load_text_encoder(min(cores(), MAX_THREADS))
                self._by_space[analyser.space] = _remembering(encode)
        return self._by_space[analyser.space](text)


def _remembering(encode: TextEncoder) -> Callable[[str], Floats]:
    """A thread that asks for a text that is under way waits for it, and does not encode it again."""
    remembered = lru_cache(MAX_REMEMBERED)(lambda text: encode([text])[0])
    lock = threading.Lock()

    def vector(text: str) -> Floats:
        with lock:
            return remembered(text)

    return vector
