"""The text networks, loaded when first needed, with their recent answers remembered."""

from functools import cached_property, lru_cache

from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines
from photobrowser.networks.minilm import MiniLM
from photobrowser.networks.siglip import SiglipText
from photobrowser.workers import cores

REMEMBERED = 8192


class Encoders:
    """Each answer is None while its network has not been downloaded."""

    def __init__(self) -> None:
        self._sentence = lru_cache(REMEMBERED)(lambda text: self.minilm.encode([text])[0])
        self._detailed = lru_cache(REMEMBERED)(lambda text: self._siglip.encode([text])[0])

    @cached_property
    def minilm(self) -> MiniLM:
        return MiniLM()

    @cached_property
    def _siglip(self) -> SiglipText:
        return SiglipText(min(cores(), 4))

    def sentence(self, text: str) -> Floats | None:
        return self._sentence(text) if "minilm" in vars(self) or engines.is_ready(engines.DEFAULT) else None

    def detailed(self, text: str) -> Floats | None:
        return self._detailed(text) if "_siglip" in vars(self) or engines.is_ready(engines.BEST) else None
