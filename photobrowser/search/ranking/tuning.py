"""`models/ranker.json`: each engine's weights and each network's gains, under the makers they are for."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Self

from photobrowser import locations
from photobrowser.errors import PhotobrowserError
from photobrowser.networks.analyser import Analyser
from photobrowser.store import spaces

FILE = "models/ranker.json"
DECIMALS = 3
Weights = dict[str, float]  # by column; "constant" stands alone
_REFIT = "Fit the ranker again, as models/ranker.md describes."


@dataclass(frozen=True)
class Gains:
    """How much one network's vectors count. For the KCCA model's network, they apply to a picture's code."""

    suggestions: float  # in the likeness by which captions are borrowed, where several networks have a say


@dataclass(frozen=True)
class WeightsForLength:
    known: Weights  # of the picture's evidence, for words that the KCCA model has learned
    unknown: Weights  # and for words that it has not
    caption: Weights  # of the caption's evidence; "needed" is what it must add up to, to match by itself


@dataclass(frozen=True)
class CutOff:
    """Where matches end, given the library's scores. `ranker.cut_off` has the formula."""

    level: float = 0.0
    follows: float = 0.0  # the share of the best score that is added to the level
    sure: float = 0.0  # what the scores' total must reach for anything to match, among a thousand photos
    growth: float = 0.0  # of that, with the logarithm of their number


@dataclass(frozen=True)
class EngineWeights:
    engine: str
    networks: list[str]  # the makers of the vectors that it was fitted on
    sentence: WeightsForLength
    word: WeightsForLength
    cut_off: CutOff = CutOff()
    waiting: float = 0.0  # added, in a search by sentence, to photos that this engine has not analysed yet


@dataclass(frozen=True)
class Tuning:
    networks: Mapping[str, Gains]  # by maker
    engines: Sequence[EngineWeights]  # an engine has several while one of its analysers replaces another

    def gains(self, maker: str) -> Gains:
        if maker not in self.networks:
            raise PhotobrowserError(f"{FILE} has no gains for the network {maker}. {_REFIT}")
        return self.networks[maker]

    def weights(self, engine: str, analysers: Sequence[Analyser]) -> EngineWeights:
        needed = makers(analysers)
        fitted = [each for each in self.engines if each.engine == engine]
        for each in fitted:
            if each.networks == needed:
                return each
        others = " or ".join(", ".join(each.networks) for each in fitted) or "no networks"
        raise PhotobrowserError(
            f"The {engine} engine uses {', '.join(needed)}, but {FILE} has its weights for {others}. {_REFIT}"
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        return cls(
            {maker: Gains(**gains) for maker, gains in stored["networks"].items()},
            [
                EngineWeights(
                    each["engine"],
                    each["networks"],
                    WeightsForLength(**each["sentence"]),
                    WeightsForLength(**each["word"]),
                    CutOff(**each["cut_off"]),
                    each["waiting"],
                )
                for each in stored["engines"]
            ],
        )

    def to_json(self) -> str:
        rounded = json.loads(json.dumps(asdict(self)), parse_float=lambda text: round(float(text), DECIMALS))
        return json.dumps(rounded, indent=1) + "\n"


def makers(analysers: Sequence[Analyser]) -> list[str]:
    """Those of all the networks that an engine's evidence comes from."""
    return [*(each.space.maker for each in analysers), spaces.SENTENCES.maker]


@cache
def shipped() -> Tuning:
    return Tuning.from_json(locations.shipped(FILE).read_text(encoding="utf-8"))
