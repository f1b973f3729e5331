"""Making the shipped vectors of the vocabulary, for a network with a text encoder."""

import random
import string

import numpy as np
import safetensors.numpy

from photobrowser import locations
from photobrowser.learning.arrays import Floats, unit
from photobrowser.networks import themes, vocabulary
from photobrowser.networks.analyser import TextEncoder

NONSENSE_WORDS = 120
COLOUR_CONTRAST = 0.5  # how far each colour is moved away from the others; chosen on the tuning photos
_COLOURED = (
    "{}", "bright {}", "the colour {}", "something {}", "{} things", "{} light", "{} building",
    "{} leaves and flowers", "{} clothes",
)  # fmt: skip
_KEYBOARD_ROWS = "qwertyuiop", "asdfghjkl", "zxcvbnm"
_ONSETS = "b br d f fl g gl k kr m n p pl r s sk t tr v w z".split()
_ENDINGS = "b ft g lk mp n rk sh x zz".split()


def fit(encode: TextEncoder) -> bytes:
    chance = random.Random(0)
    lines = locations.shipped("models/languages.txt").read_text(encoding="utf-8").splitlines()
    made = vocabulary.Vocabulary(
        vectors=encode(themes.words()),
        nonsense=encode([_nonsense(chance) for _ in range(NONSENSE_WORDS)]).mean(axis=0),
        languages=np.stack([encode(line.split("|")).mean(axis=0) for line in lines]),
        colours=_colours(encode),
    )
    return safetensors.numpy.save({name: array.astype(np.float16) for name, array in vars(made).items()})


def _colours(encode: TextEncoder) -> Floats:
    """The bare word says little to the network, so each colour is said of many things."""
    phrases = [[each.format(colour) for each in _COLOURED] for colour in vocabulary.COLOURS]
    means = unit(np.stack([encode(each).mean(axis=0) for each in phrases]))
    return unit(means + COLOUR_CONTRAST * (means - means.mean(axis=0)))


def _nonsense(chance: random.Random) -> str:
    """Any letters, keys of one row, or a word that could be spoken."""
    kind = chance.randrange(3)
    if kind == 0:
        return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9)))
    if kind == 1:
        return "".join(chance.choices(chance.choice(_KEYBOARD_ROWS), k=chance.randint(4, 8)))
    syllables = [chance.choice(_ONSETS) + chance.choice("aeiou") for _ in range(2)]
    return "".join(syllables) + chance.choice(_ENDINGS)
