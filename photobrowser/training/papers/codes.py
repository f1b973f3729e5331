"""Similar photos by CNN features and their compact codes (Boon et al., sections 4.2 and 5.1)."""

from collections.abc import Iterator

from scipy.special import softmax
from sklearn.decomposition import PCA

from photobrowser.jobs import Progress
from photobrowser.learning import distances
from photobrowser.learning.arrays import Floats, unit
from photobrowser.learning.kcca import correlation_map
from photobrowser.networks import resnet
from photobrowser.networks.kcca_model import picture_side
from photobrowser.training import model
from photobrowser.training.papers import judging
from photobrowser.training.papers.protocol import Kernel
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable

SIZE = 200  # of the paper's code


def tables(study: Study) -> Iterator[ResultTable]:
    rows = []
    for name, code in _codes(study):
        order = judging.nearest(distances.euclidean(code))
        rows.append({"features": name, "values": code.shape[1], **study.judge.figures(order)})
    notes = [
        "Neighbours by L2 distance. Our input is the normalised root of the last two stages.",
        *judging.LEGEND,
    ]
    yield ResultTable("codes", "Similar photos by the picture alone (Boon et al., section 5.1)", rows, notes)


def _codes(study: Study) -> Iterator[tuple[str, Floats]]:
    yield "after the softmax", softmax(study.logits.test, axis=1)
    yield "before the softmax", study.logits.test
    last = study.features.map(lambda rows: rows[:, resnet.STAGES[-1]])
    yield "last pooled stage", last.test
    yield "last pooled stage, autoencoder", _autoencoded(study, last)
    pca = PCA(min(SIZE, len(last.train)), svd_solver="covariance_eigh")
    yield "last pooled stage, PCA", pca.fit(last.train).transform(last.test)
    ours = study.features.map(picture_side)
    yield "our input, autoencoder, unit length", unit(_autoencoded(study, ours.map(correlation_map)))
    codings = (
        ("our input, PCA, unit length", SIZE, 0),
        ("the same, partly whitened", SIZE, model.CODE_WHITENING),
        ("the same, larger: the product's code", model.CODE_SIZE, model.CODE_WHITENING),
    )
    components = ours.side.principal_components(model.CODE_SIZE)
    for name, size, whitening in codings:
        yield name, unit(model.coding(ours.side, components[:, :size], whitening)(ours.test))


def _autoencoded(study: Study, features: Kernel) -> Floats:
    from photobrowser.learning.autoencoder import Autoencoder

    study.report(Progress(f"Training an autoencoder on {features.train.shape[1]} values"))
    return Autoencoder(SIZE).fit(features.train, features.dev).encode(features.test)
