"""The two baselines that Boon et al. name but give no results for (section 4.1)."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.cluster import MiniBatchKMeans

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Progress
from photobrowser.learning import spatial_pyramid
from photobrowser.learning.arrays import Floats
from photobrowser.learning.bag_of_words import kurtosis_weights
from photobrowser.learning.kcca import cosine_similarity
from photobrowser.networks.runtime import SIDE
from photobrowser.photos.formats.decoding import decode, read_photo
from photobrowser.training.papers import judging, topic_models
from photobrowser.training.papers.study import Study
from photobrowser.training.papers.table import ResultTable

PATCH = 16  # pixels
STEP = 8  # so that patches overlap by half
VISUAL_WORDS = 200
VOCABULARY_PHOTOS = 100  # each gives over 700 descriptors to cluster


def tables(study: Study) -> Iterator[ResultTable]:
    bag = study.documents.bag
    test = study.data.test
    bags = bag([topic_models.subjects(each) for each in judging.seen(test)])
    peaked = bags * kurtosis_weights(bag(study.documents.texts))
    similarities = {
        "chance": np.random.default_rng(0).random((len(bags), len(bags))),
        "dense SIFT, spatial pyramid matching": spatial_pyramid.intersections(_pyramids(study)),
        "TF-IDF": cosine_similarity(bags, bags),
        "TF-IDF with kurtosis": cosine_similarity(peaked, peaked),
    }
    rows = [
        {"baseline": name, **study.judge.figures(judging.nearest(-s))} for name, s in similarities.items()
    ]
    notes = [
        "The paper does not define its kurtosis score. Here a word's TF-IDF is multiplied by the logarithm",
        "of its kurtosis over the training photos, which favours words that are strong in a few photos.",
        *judging.LEGEND,
    ]
    yield ResultTable("baselines", "Baselines (Boon et al., section 4.1)", rows, notes)


def dense_sift(file: Path) -> Floats:
    """Upright SIFT descriptors on a regular grid: rows by columns by 128."""
    import cv2

    try:
        image = decode(read_photo(file), None, SIDE).image
    except PhotobrowserError as error:
        raise PhotobrowserError(f"Cannot read {file}: {error}.") from error
    grey = np.asarray(image.convert("L").resize((SIDE, SIDE), Image.Resampling.BILINEAR))
    centres = range(PATCH // 2, SIDE - PATCH // 2 + 1, STEP)
    # OpenCV's descriptor is six times as wide as its keypoint.
    points = [cv2.KeyPoint(x, y, PATCH / 6, 0) for y in centres for x in centres]
    return np.reshape(cv2.SIFT.create().compute(grey, points)[1], (len(centres), len(centres), -1))


def _pyramids(study: Study) -> Floats:
    study.report(Progress("Clustering SIFT descriptors"))
    sample = np.concatenate([dense_sift(file) for file in study.data.train.files[:VOCABULARY_PHOTOS]])
    vocabulary = MiniBatchKMeans(VISUAL_WORDS, random_state=0).fit(sample.reshape(-1, sample.shape[-1]))
    pyramids = []
    files = study.data.test.files
    for done, file in enumerate(files):
        study.report(Progress("Describing photos by SIFT", done, len(files)))
        grid = dense_sift(file)
        words = vocabulary.predict(grid.reshape(-1, grid.shape[-1])).reshape(grid.shape[:2])
        pyramids.append(spatial_pyramid.pyramid(words, VISUAL_WORDS))
    return np.array(pyramids)
