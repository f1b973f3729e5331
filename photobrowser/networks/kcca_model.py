"""The pretrained KCCA model: pictures and sentences in one space, and the words that a picture suggests."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import safetensors.numpy

from photobrowser import locations
from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.language.lemmas import lemmas
from photobrowser.learning.arrays import Floats, largest, sigmoid, unit
from photobrowser.learning.bag_of_words import BagOfWords, with_pairs
from photobrowser.learning.hubness import EXTRA, Hubs
from photobrowser.learning.kcca import Projection, correlation_map
from photobrowser.networks import minilm, resnet

SENTENCE_WEIGHT = 1.5  # of the sentence vector against the bag of words
MIN_WORDS, MAX_WORDS = 3, 8  # that are inferred for a picture
MIN_WORD_CHANCE = 0.2  # of those beyond the fewest
PICTURES_AT_ONCE = 4096
AGREEMENT_SIZE = 64  # the best correlated dimensions, which serve nearly as well as all


def picture_side(features: Floats) -> Floats:
    """Square roots of the pooled features, which tame the largest, with both stages counting alike."""
    return np.hstack([correlation_map(np.sqrt(features[:, stage])) for stage in resnet.STAGES])


def terms(text: str) -> list[str]:
    return with_pairs(lemmas(text))


def text_side(bags: Floats, sentences: Floats) -> Floats:
    return np.hstack([unit(bags), SENTENCE_WEIGHT * sentences])


@dataclass(frozen=True)
class VisualWords:
    """The words that can be told from a picture: one logistic regression each, on the picture's code."""

    lemmas: Sequence[str]
    spellings: Sequence[str]  # as most often written
    weights: Floats
    bias: Floats
    shares: Floats  # of training photos whose captions use the word
    sentences: Floats  # each word's sentence vector

    @cached_property
    def columns(self) -> dict[str, int]:
        return {lemma: column for column, lemma in enumerate(self.lemmas)}

    def log_odds(self, codes: Floats, columns: Sequence[int] | slice = slice(None)) -> Floats:
        # For a few columns this order is faster, and so is all that is done to its result.
        return (self.weights[:, columns].T @ codes.T).T + self.bias[columns]

    def infer(self, codes: Floats) -> list[list[int]]:
        """For each picture, the columns of its likely words, by p · log(p / share): telling ones first."""
        inferred = []
        for start in range(0, len(codes), PICTURES_AT_ONCE):
            p = sigmoid(self.log_odds(codes[start : start + PICTURES_AT_ONCE])) + 1e-9
            for row, best in zip(p, largest(p * np.log(p / self.shares), MAX_WORDS), strict=True):
                likely = [column for column in best[MIN_WORDS:] if row[column] >= MIN_WORD_CHANCE]
                inferred.append([int(column) for column in (*best[:MIN_WORDS], *likely)])
        return inferred


@dataclass(frozen=True)
class SharedSpace:
    """Pictures and sentences as unit vectors, whose dot product says how well they fit."""

    pictures: Projection
    texts: Projection
    bag: BagOfWords
    hubs: Hubs

    @property
    def size(self) -> int:
        return int(self.pictures.weights.shape[1]) + EXTRA

    def project_pictures(self, features: Floats) -> Floats:
        return self.hubs.extend_pictures(unit(self.pictures(picture_side(features))))

    def project_texts(self, texts: Sequence[str], sentences: Floats) -> Floats:
        projected = self.texts(text_side(self.bag([terms(text) for text in texts]), sentences))
        return self.hubs.extend_sentences(unit(projected))

    def agreement(self, sentences: Floats, pictures: Floats) -> Floats:
        """How well each sentence vector, with no bag of words, describes its projected picture."""
        weights = self.texts.weights[:, :AGREEMENT_SIZE]
        projected = sentences @ weights[-sentences.shape[1] :] - self.texts.mean @ weights
        cosines: Floats = np.einsum("ij,ij->i", unit(projected), unit(pictures[:, : weights.shape[1]]))
        return cosines


@dataclass(frozen=True)
class KccaModel:
    space: SharedSpace
    coding: Projection  # the principal components of the picture side
    words: VisualWords
    name: str = ""  # a digest of the file, which every vector made by this model carries

    @property
    def code_size(self) -> int:
        return int(self.coding.weights.shape[1])

    def encode(self, features: Floats) -> Floats:
        """Compact codes whose cosine is picture likeness."""
        return unit(self.coding(picture_side(features)))


def save(model: KccaModel, path: Path) -> None:
    space = model.space
    arrays = {"idf": space.bag.idf, "hubs": space.hubs.centres}
    for name, each in (("pictures", space.pictures), ("texts", space.texts), ("coding", model.coding)):
        arrays |= {f"{name}.{part}": value for part, value in vars(each).items()}
    arrays |= {
        f"words.{part}": getattr(model.words, part) for part in ("weights", "bias", "shares", "sentences")
    }
    about = {
        "networks": [resnet.NAME, minilm.NAME],
        "vocabulary": space.bag.words,
        "hubs": [space.hubs.usual, space.hubs.strength],
        "lemmas": model.words.lemmas,
        "spellings": model.words.spellings,
    }
    stored = {
        name: np.ascontiguousarray(a, np.float16 if a.ndim > 1 else np.float32) for name, a in arrays.items()
    }
    stored["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    write_atomically(path, safetensors.numpy.save(stored))


def current() -> KccaModel:
    """The shipped model, or the one that PHOTOBROWSER_MODEL names."""
    return load(Path(os.environ.get("PHOTOBROWSER_MODEL") or locations.shipped("models/kcca.safetensors")))


@cache
def load(path: Path) -> KccaModel:
    try:
        data = path.read_bytes()
        stored = safetensors.numpy.load(data)
        about = json.loads(stored.pop("about").tobytes())
    except (OSError, KeyError, safetensors.SafetensorError) as error:
        raise PhotobrowserError(
            f"{path} cannot be read as a model made by `photobrowser train`: {error}"
        ) from error
    if about["networks"] != [resnet.NAME, minilm.NAME]:
        raise PhotobrowserError(
            f"{path} was trained on other networks. Make it again with `photobrowser train`."
        )

    def parts(name: str) -> dict[str, Floats]:
        return {
            key.split(".")[1]: a.astype(np.float32) for key, a in stored.items() if key.startswith(f"{name}.")
        }

    return KccaModel(
        SharedSpace(
            Projection(**parts("pictures")),
            Projection(**parts("texts")),
            BagOfWords(about["vocabulary"], stored["idf"]),
            Hubs(stored["hubs"].astype(np.float32), *about["hubs"]),
        ),
        Projection(**parts("coding")),
        VisualWords(about["lemmas"], about["spellings"], **parts("words")),
        hashlib.sha256(data).hexdigest()[:12],
    )
