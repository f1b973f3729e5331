"""The kinds of vector that an index holds."""

from collections.abc import Callable

import numpy as np

from photobrowser.learning.arrays import Floats
from photobrowser.networks import engines, minilm, resnet, vocabulary
from photobrowser.networks.analyser import Analyser, Space
from photobrowser.networks.engines import Engine
from photobrowser.networks.kcca_model import KccaModel
from photobrowser.store import vectors
from photobrowser.store.database import Database

FEATURES = resnet.ANALYSER.space
SENTENCES = minilm.SPACE
_MEANINGS = "-text"


def projections(model: KccaModel) -> Space:
    return Space("picture", f"kcca-{model.name}", model.space.size)


def codes(model: KccaModel) -> Space:
    return Space("picture", f"code-{model.name}", model.code_size)


def meanings(analyser: Analyser) -> Space:
    """Captions as the analyser's text network reads them, which it does in many languages."""
    return Space("text", analyser.space.maker + _MEANINGS, analyser.size)


def statistic(space: Space, rows: Floats) -> Floats:
    """What every search needs of each vector: a picture's hubness, or the length of a caption's meaning."""
    known = vocabulary.of(Space("picture", space.maker.removesuffix(_MEANINGS), space.size))
    if known is None:
        return np.zeros(len(rows), np.float32)
    return known.hubness(rows) if space.kind == "picture" else known.meaning_lengths(rows)


def in_use(db: Database, engine: Engine) -> list[Analyser]:
    """The engine's analysers as search uses them: a replaced version serves for as long as it has vectors."""
    return [
        each.replaces if each.replaces and vectors.has_any(db, each.replaces.space) else each
        for each in engine.analysers
    ]


def by_method(db: Database, method_of: Callable[[Space], str | None]) -> dict[str, Space]:
    """The picture spaces in use for which a model ships, by that model's name. The best is last."""
    found = [analyser.space for analyser in in_use(db, engines.BEST)]
    return {method: space for space in found if (method := method_of(space))}


def scanned(model: KccaModel) -> list[Space]:
    """The spaces that a search reads whole. The features are scanned as the model's projections and codes."""
    analysers = [each for analyser in engines.BEST.analysers for each in analyser.versions]
    others = [analyser.space for analyser in analysers if analyser.space != FEATURES]
    texts = [meanings(analyser) for analyser in analysers if analyser.load_text_encoder]
    return [projections(model), codes(model), SENTENCES, *others, *texts]
