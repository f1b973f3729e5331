"""The text networks, loaded when first needed, with their recent answers remembered."""

import threading
from collections.abc import Callable
from functools import lru_cache

from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.networks.analyser import Analyser, Space
from photobrowser.networks.minilm import MiniLM
from photobrowser.workers import cores

MAX_REMEMBERED = 8192  # texts, for each network
MAX_THREADS = 4


class Encoders:
    """Each answer is None while its network has not been downloaded. Threads share one copy of each."""

    def __init__(self) -> None:
        self._sentence = lru_cache(MAX_REMEMBERED)(lambda text: self.minilm.encode([text])[0])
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
                if analyser.load_text_encoder is None or not analyser.is_prepared():
                    return None
                encode = analyser.load_text_encoder(min(cores(), MAX_THREADS))
                self._by_space[analyser.space] = lru_cache(MAX_REMEMBERED)(lambda text: encode([text])[0])
        return self._by_space[analyser.space](text)
