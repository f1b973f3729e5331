"""Teaching the fast engine to guess which words SigLIP 2 would see in a picture.

python -m photobrowser.training.imitation_fit DATA_DIR
"""

import sys
from pathlib import Path

import numpy as np
import safetensors.numpy
from sklearn.linear_model import Ridge

from photobrowser.jobs import ignore
from photobrowser.learning.arrays import Floats, leading_eigenvectors, unit
from photobrowser.networks import engines, resnet, siglip, word_chances
from photobrowser.networks.downloads import fetch
from photobrowser.networks.kcca_model import picture_side
from photobrowser.training import features, personal

# These were chosen on the even-numbered personal photos, each collection being guessed without its own.
FLICKR_STEP = 4  # every fourth photo, as they are much alike
PERSONAL_WEIGHT = 3.0  # they alone are what people photograph
RIDGE = 0.6
RANK = 192
STRETCH = 1.6  # a regression draws its guesses towards the mean, where no word stands out
CLASS_NAME_LENGTH = 0.6  # of an imagined picture's vector, from the mean


def fit(pictures: Floats, taught: Floats, weights: Floats, classes: tuple[Floats, Floats]) -> bytes:
    """A ridge regression from ResNet-50's features to SigLIP 2's vectors, cut to its main directions."""
    x = picture_side(pictures)
    x_mean = np.average(x, axis=0, weights=weights)
    y_mean = np.average(taught, axis=0, weights=weights)
    x = np.vstack([x - x_mean, classes[0]])
    y = np.vstack([taught - y_mean, classes[1]])
    regression = Ridge(RIDGE, fit_intercept=False).fit(x, y, np.r_[weights, np.ones(len(classes[0]))])
    to_words = STRETCH * word_chances.log_odds(siglip.ANALYSER.space, regression.coef_.T)
    guesses = x @ to_words
    directions = leading_eigenvectors(guesses.T @ guesses, RANK)[1]
    inward = to_words @ directions
    bias = word_chances.log_odds(siglip.ANALYSER.space, y_mean) - x_mean @ inward @ directions.T
    made = word_chances.Imitation(inward, directions.T, bias)
    return safetensors.numpy.save(
        {name: np.ascontiguousarray(a, np.float16) for name, a in vars(made).items()}
    )


def imagined_pictures() -> tuple[Floats, Floats]:
    """One for each ImageNet class: the features that speak for it, and its name's vector, less their means.

    They teach what the photos lack, such as volcanoes, jellyfish and stupas.
    """
    from torchvision.models import ResNet50_Weights

    fetch([resnet.WEIGHTS], lambda _: None)
    weights = safetensors.numpy.load_file(resnet.WEIGHTS.path)["fc.weight"]
    speaking = np.maximum(weights - weights.mean(axis=0), 0)
    pictures = np.zeros((len(weights), resnet.ANALYSER.size), np.float32)
    pictures[:, resnet.STAGES[-1]] = unit(speaking - speaking.mean(axis=0))
    names = siglip.SiglipText().encode(ResNet50_Weights.IMAGENET1K_V1.meta["categories"])
    return pictures, CLASS_NAME_LENGTH * unit(names - names.mean(axis=0))


def main(data: Path) -> None:
    engines.prepare(engines.BEST, ignore)
    public = [*sorted(data.glob("coco/images/*")), *sorted(data.glob("flickr8k/images/*"))[::FLICKR_STEP]]
    public += sorted(data.glob("text/**/*.jpg"))
    own = [each.file for each in personal.photos(data / "personal") if each.is_for_tuning]
    pictures = features.of_files(public + own, ignore)
    taught = features.of_files(public + own, ignore, siglip.ANALYSER)
    weights = np.repeat([1.0, PERSONAL_WEIGHT], [len(public), len(own)])[pictures.readable]
    made = fit(pictures.rows, taught.rows, weights, imagined_pictures())
    word_chances.imitation_file(resnet.ANALYSER.space).write_bytes(made)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
