"""Our ideas one by one, on the dev split: those that the product keeps, and those that it does not."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np

from photobrowser.jobs import Progress
from photobrowser.language.lemmas import lemmas
from photobrowser.learning import metrics
from photobrowser.learning.arrays import Floats, Integers
from photobrowser.learning.bag_of_words import BagOfWords
from photobrowser.learning.gaussian_kernel import gaussian_features
from photobrowser.learning.kcca import KCCA, Side, correlation_map, cosine_similarity
from photobrowser.networks import resnet
from photobrowser.networks.kcca_model import SharedSpace, picture_side, text_side
from photobrowser.training import features, model
from photobrowser.training.papers import protocol
from photobrowser.training.papers.protocol import Kernel
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable

GAUSSIAN_KAPPA = 0.7  # its features have another scale than the correlation kernel's
Trial = tuple[str, Floats]  # an idea, and its score of each query with each photo


def tables(study: Study) -> Iterator[ResultTable]:
    # The rank aggregation picks its settings by the paper's caption, so the other captions are the queries.
    others = [[c for n, c in enumerate(each) if n != study.dev.query] for each in study.dev.captions]
    queries = [caption for each in others for caption in each]
    vectors = features.of_sentences(queries, study.report)
    rows = []
    for trials in (_kernels, _product):
        for idea, scores in trials(study, queries, vectors):
            study.report(Progress(f"Tried: {idea.strip()}"))
            rows.append({"idea": idea, **asdict(metrics.recall(metrics.ranks(scores, _owners(others))))})
    notes = [
        f"Retrieval of {len(others):,} dev photos by {len(queries):,} captions; trained on Flickr8k alone.",
        "A row with + adds to the last such row above it. Other rows change that one, and are not kept.",
    ]
    yield ResultTable("ideas", "Going past the paper", rows, notes)


def _kernels(study: Study, queries: list[str], vectors: Floats) -> Iterator[Trial]:
    """Each kernel's `test` rows are the dev photos and `queries`."""
    train = study.train
    dev = study.dev
    bag = BagOfWords.fit(train.pooled, model.MIN_WORD_PHOTOS)
    words = Kernel(bag(train.pooled), *(bag([lemmas(q) for q in each]) for each in (dev.queries, queries)))
    pooled = Kernel(train.features, dev.features, dev.features)
    last = pooled.map(lambda rows: np.sqrt(rows[:, resnet.STAGES[-1]]))
    yield "+ root of the last stage's features, with a bag of words", _scores(last, words, power=0)
    yield "+ dimensions weighted by their correlation", _scores(last, words)
    both = Kernel(
        text_side(words.train, features.of_captions(train.captions, study.report)),
        text_side(words.dev, features.of_sentences(dev.queries, study.report)),
        text_side(words.test, vectors),
    )
    yield "+ MiniLM's sentence vector", _scores(last, both)
    image = pooled.map(picture_side)
    yield "+ the stage before the last", _scores(image, both)
    best = protocol.candidates(image, both, power=model.POWER)[: protocol.AGGREGATED]
    yield "rank aggregation of 15 settings", metrics.aggregate(candidate.scores() for candidate in best)
    bent, bent_dev = gaussian_features(image.side.rows, correlation_map(image.dev) - image.side.mean)
    yield "Gaussian image kernel", _scores(both, Kernel(bent, bent_dev, bent_dev), GAUSSIAN_KAPPA).T
    del bent
    single = [caption for each in train.captions for caption in each]
    texts = Side(text_side(bag([lemmas(c) for c in single]), features.of_sentences(single, study.report)))
    kappa = model.KAPPA * len(single) / len(train.captions)
    kcca = KCCA(kappa, model.DIMENSIONS, model.POWER).fit_sides(
        Side(image.train[_owners(train.captions)]), texts
    )
    yield (
        "training captions one by one, not pooled",
        cosine_similarity(kcca.y_(both.test), kcca.x_(image.test)),
    )


def _product(study: Study, queries: list[str], vectors: Floats) -> Iterator[Trial]:
    def scores(space: SharedSpace, hubs: bool = True) -> Floats:
        space = space if hubs else replace(space, hubs=replace(space.hubs, strength=0))
        return space.project_texts(queries, vectors) @ space.project_pictures(study.dev.features).T

    training = study.training()
    kcca = training.kcca()
    contrastive = training.contrastive()
    alone = training.space([kcca])
    yield "+ word pairs", scores(alone, hubs=False)
    yield "+ hubness correction", scores(alone)
    yield "contrastive maps instead of KCCA", scores(training.space([contrastive]))
    yield "+ contrastive maps merged with KCCA", scores(training.space([kcca, contrastive]))


def _scores(x: Kernel, y: Kernel, kappa: float = model.KAPPA, power: float = model.POWER) -> Floats:
    kcca = KCCA(kappa, model.DIMENSIONS, power).fit_sides(x.side, y.side)
    return cosine_similarity(kcca.y_(y.test), kcca.x_(x.test))


def _owners(captions: Sequence[Sequence[str]]) -> Integers:
    return np.repeat(np.arange(len(captions)), [len(each) for each in captions])
