"""Teaching each network's vector to tell screenshots, documents, and how many words a picture holds.

python -m photobrowser.training.lettering_fit DATA_DIR
"""

import hashlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import safetensors.numpy
from PIL import Image
from sklearn.linear_model import LogisticRegression, Ridge

from photobrowser import locations
from photobrowser.jobs import ignore
from photobrowser.language.words import is_unspaced, words
from photobrowser.learning.arrays import Floats, Integers, unit
from photobrowser.networks import engines, lettering, ocr, themes, vocabulary
from photobrowser.networks.analyser import Analyser
from photobrowser.networks.lettering import DOCUMENT, SCREENSHOT
from photobrowser.store import feature_cache
from photobrowser.training import features, made_pictures, personal

PHOTO = 0  # the third kind
MIN_LETTERS = 3  # of a word that counts
COCO_STEP = 4  # twice as many photos gave no gain
DOCUMENTS = "receipt", "e138"  # how their names begin; the second is model-labelled
# These were chosen on the tuning pictures.
RIDGE = 1.0
LOOSENESS = 30  # scikit-learn's C
PROMPT_LENGTH = 0.6  # of an imagined picture's vector, from the mean
PROMPTED_LEAN = 1.5  # added to the log-odds of a network that has had prompts, as it errs far less
UNLISTED_THEMES = "Books and papers", "Screenshots", "Signs and maps"  # their words do not stand for photos


@dataclass(frozen=True)
class Example:
    file: Path
    kind: int
    words: float
    weight: float = 1.0  # in the fit of the words


def word_count(text: str) -> int:
    """Without numbers and scraps. Two characters of a script without spaces count as a word."""
    return sum(
        len(word) // 2 if is_unspaced(word) else sum(map(str.isalpha, word)) >= MIN_LETTERS
        for word in words(text)
    )


def fit(analyser: Analyser, examples: Sequence[Example]) -> bytes:
    """A ridge regression for the words, and a logistic one for the kind."""
    found = features.of_files([each.file for each in examples], ignore, analyser)
    x = lettering.inputs(analyser.space, found.rows)
    kinds, counts, shares = np.array([(e.kind, e.words, e.weight) for e in examples])[found.readable].T
    by_words = Ridge(RIDGE).fit(x, np.log1p(counts), shares)
    lean = 0.0
    if analyser.load_text_encoder:
        imagined, their_kinds = _imagined_pictures(analyser)
        x = np.vstack([x, x[kinds == PHOTO].mean(axis=0) + imagined])
        kinds = np.r_[kinds, their_kinds]
        lean = PROMPTED_LEAN
    by_kind = LogisticRegression(C=LOOSENESS, max_iter=1000).fit(x, kinds)
    weights = by_kind.coef_ - by_kind.coef_[PHOTO]
    bias = by_kind.intercept_ - by_kind.intercept_[PHOTO] + lean
    weights[lettering.WORDS] = by_words.coef_
    bias[lettering.WORDS] = by_words.intercept_
    made = {"weights": weights.T, "bias": bias}
    return safetensors.numpy.save({name: np.ascontiguousarray(a, np.float16) for name, a in made.items()})


def _imagined_pictures(analyser: Analyser) -> tuple[Floats, Integers]:
    """The vectors of prompts and of everyday words, less their mean. They teach what the pictures lack."""
    known = vocabulary.of(analyser.space)
    assert known
    assert analyser.load_text_encoder
    table = locations.shipped("models/lettering.tsv").read_text(encoding="utf-8")
    names, prompts = zip(*(line.split("\t") for line in table.splitlines()), strict=True)
    kinds = [{"photo": PHOTO, "screenshot": SCREENSHOT, "document": DOCUMENT}[name] for name in names]
    unlisted = [word for theme in themes.themes() if theme.name in UNLISTED_THEMES for word in theme.words]
    everyday = np.delete(known.vectors, unlisted, axis=0)
    vectors = np.vstack([analyser.load_text_encoder(1)(prompts), everyday])
    return PROMPT_LENGTH * unit(vectors - known.vectors.mean(axis=0)), np.r_[kinds, [PHOTO] * len(everyday)]


def _read(files: Sequence[Path]) -> list[Example]:
    """With the words that the product finds in them, which are kept in the cache."""
    found = []
    with feature_cache.opened(f"{ocr.ANALYSER.maker}-words") as cache:
        for file in files:
            key = hashlib.sha256(file.read_bytes()).digest()
            if cache.get(key) is None:
                with Image.open(file) as image:
                    lines = ocr.ANALYSER.find(np.asarray(image.convert("RGB")))
                cache.put(key, np.array([word_count(ocr.plain_text(lines))], np.float32))
            count = float(np.frombuffer(cache.get(key) or b"", "<f2")[0])
            found.append(Example(file, DOCUMENT if file.name.startswith(DOCUMENTS) else PHOTO, count))
    return found


def _made(
    make: Callable[[Random, Sequence[Path]], Image.Image], count: int, photos: Sequence[Path]
) -> list[Path]:
    folder = locations.cache() / "made-pictures"
    folder.mkdir(exist_ok=True)
    files = [folder / f"{make.__name__}-{seed}.jpg" for seed in range(count)]
    for seed, file in enumerate(files):
        if not file.exists():
            make(Random(seed), photos).save(file)
    return files


def examples_in(data: Path) -> list[Example]:
    coco = sorted(data.glob("coco/images/*"))[::COCO_STEP]
    own = [each.file for each in personal.photos(data / "personal") if each.is_for_tuning]
    texts = sorted(data.glob("text/*[02468].jpg"))
    found = _read([*coco, *own, *texts])
    for make, count, kind, usual_words, weight in (
        (made_pictures.screenshot, 80, SCREENSHOT, 40, 0.2),
        (made_pictures.document, 80, DOCUMENT, 40, 0.2),
        (made_pictures.lettered, 200, PHOTO, 4, 0.5),
        (made_pictures.graphic, 60, PHOTO, 0, 0.2),
    ):
        found += [Example(file, kind, usual_words, weight) for file in _made(make, count, coco)]
    return found


def main(data: Path) -> None:
    engines.prepare(engines.BEST, ignore)
    examples = examples_in(data)
    for analyser in engines.BEST.analysers:
        lettering.file_of(analyser.space).write_bytes(fit(analyser, examples))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
