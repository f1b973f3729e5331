"""The ranker: weights, fitted on dev data, that turn evidence into log-odds with the cut-off at zero.

Each engine has weights for single words and for sentences, and for words that the KCCA model has and has not
learned. A query lies between these, and so do the weights used for it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from photobrowser import locations
from photobrowser.learning.arrays import Floats
from photobrowser.search.evidence import Columns, PictureEvidence

FILE = "models/ranker.json"
SENTENCE_WORDS = 4  # from this many words on, a query counts as a sentence
UNANALYSED = -12.0
Weights = Mapping[str, float]  # by column; "constant" stands alone


@dataclass(frozen=True)
class Ranker:
    weights: Mapping[str, Any]  # [engine]["word" or "sentence"]["known", "unknown" or "caption"]

    def by_engine(self, engine: str, evidence: PictureEvidence) -> Floats:
        parts = {"known": evidence.known, "unknown": 1 - evidence.known}
        return weigh(evidence.columns, self._between(engine, evidence, parts))

    def picture(self, evidence: PictureEvidence) -> Floats:
        """Each photo by the best engine that it has had."""
        z = self.by_engine("fast", evidence)
        if evidence.detailed is not None:
            # The two cut-offs are not equally strict, so the photos still waiting would win too often.
            waiting = z + _length(evidence) * self.weights["partial"]
            z = np.where(evidence.detailed, self.by_engine("detailed", evidence), waiting)
        return np.where(evidence.analysed & np.isfinite(z), z, np.float32(UNANALYSED))

    def caption(self, evidence: PictureEvidence, columns: Columns) -> tuple[Floats, float]:
        """What each caption adds to the picture's log-odds, and how much it must add to match by itself."""
        engine = "fast" if evidence.detailed is None else "detailed"
        weights = self._between(engine, evidence, {"caption": 1})
        needed = weights.pop("needed")
        return np.nan_to_num(weigh(columns, weights)), needed

    def _between(self, engine: str, evidence: PictureEvidence, parts: Weights) -> dict[str, float]:
        mixed: dict[str, float] = {}
        for length, share in (("word", 1 - _length(evidence)), ("sentence", _length(evidence))):
            for part, portion in parts.items():
                for name, weight in self.weights[engine][length][part].items():
                    mixed[name] = mixed.get(name, 0) + share * portion * weight
        return mixed


def weigh(columns: Columns, weights: Weights) -> Floats:
    z = np.full(len(next(iter(columns.values()))), weights.get("constant", 0), np.float32)
    for name, weight in weights.items():
        if weight and name != "constant":
            z += np.float32(weight) * columns[name]
    return z


@cache
def shipped() -> Ranker:
    return Ranker(json.loads(locations.shipped(FILE).read_bytes()))


def _length(evidence: PictureEvidence) -> float:
    """0 for a single word and 1 for a sentence."""
    return min(max(evidence.words - 1, 0) / (SENTENCE_WORDS - 1), 1)
