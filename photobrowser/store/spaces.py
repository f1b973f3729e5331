"""The kinds of vector that an index holds."""

from photobrowser.networks import minilm, resnet, siglip
from photobrowser.networks.kcca_model import KccaModel
from photobrowser.store.vectors import Space

FEATURES = Space("picture", resnet.NAME, resnet.STAGES[-1].stop)
DETAILED = Space("picture", siglip.NAME, siglip.SIZE)
SENTENCES = Space("writing", minilm.NAME, minilm.SIZE)


def projections(model: KccaModel) -> Space:
    return Space("picture", f"kcca-{model.name}", model.space.size)


def codes(model: KccaModel) -> Space:
    return Space("picture", f"code-{model.name}", model.code_size)


def scanned(model: KccaModel) -> list[Space]:
    """Those that a search reads whole."""
    return [projections(model), codes(model), SENTENCES, DETAILED]
