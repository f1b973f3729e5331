"""SigLIP 2: pictures and text, in many languages, as vectors in one space."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from safetensors import safe_open

from photobrowser import locations
from photobrowser.atomic import write_atomically
from photobrowser.networks.analyser import Analyser, DeviceNetwork
from photobrowser.networks.downloads import Download
from photobrowser.networks.runtime import SIDE, Pixels, open_session, squashed
from photobrowser.networks.siglip.tokenizer import Tokenizer, is_sound, table_of
from photobrowser.networks.token_table import TokenTable
from photobrowser.system import heap

_SOURCE = "google/siglip2-base-patch16-224", "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
WEIGHTS = Download(
    *_SOURCE,
    "model.safetensors",
    1_500_800_904,
    "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b",
)
TOKENIZER = Download(
    *_SOURCE, "tokenizer.json", 34_363_039, "cb9140fae3ac5122c972d37adf83e1248471a38147ad76f8215c8872c6fd8322"
)
SIZE = 768
TOKENS = 64
# The prepared files. The vectors of both builds of the picture tower rank together, and share a version.
PICTURE, FIRST_PICTURE, TEXT = "picture-2", "picture", "text"


def prepared_path(tower: str) -> Path:
    return locations.cache() / f"{NAME}-{tower}.onnx"


def _picture_path() -> Path:
    """The first release's build serves for as long as it is the only one."""
    return prepared_path(PICTURE if _is_newest_build() else FIRST_PICTURE)


def _is_newest_build() -> bool:
    return prepared_path(PICTURE).exists()


def is_prepared() -> bool:
    return WEIGHTS.present and TOKENIZER.present and _picture_path().exists() and prepared_path(TEXT).exists()


def prepare() -> None:
    """Build whichever of the two 8-bit networks is missing from the downloaded weights."""
    from photobrowser.networks.siglip.graph import build_picture_tower, build_text_tower

    for tower, build in ((PICTURE, build_picture_tower), (TEXT, build_text_tower)):
        if not prepared_path(tower).exists():
            with safe_open(WEIGHTS.path, "np") as weights:
                write_atomically(prepared_path(tower), build(weights.get_tensor))
    load_tokenizer()
    with suppress(OSError):
        prepared_path(FIRST_PICTURE).unlink()


def pixels_of(image: Image.Image) -> Pixels:
    return squashed(image, Image.Resampling.BILINEAR)


def encode(pixels: Pixels) -> NDArray[np.float32]:
    """The picture's unit vector."""
    vector = _picture_session().run(None, {"pixels": pixels[np.newaxis]})[0]
    return vector / np.linalg.norm(vector)


@cache
def _picture_session() -> Any:
    return open_session(_picture_path())


class SiglipText:
    def __init__(self, threads: int = 1) -> None:
        self._tokenizer = load_tokenizer()
        self._session = open_session(prepared_path(TEXT), threads=threads)
        with WEIGHTS.path.open("rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            entry = header["text_model.embeddings.token_embedding.weight"]
            self._table = TokenTable(WEIGHTS.path, file.tell() + entry["data_offsets"][0], SIZE)
        heap.give_back()

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a sentence."""
        vectors = np.zeros((len(sentences), SIZE), np.float32)
        for row, sentence in enumerate(sentences):
            tokens = self._table.rows(self._tokenizer.encode(sentence.lower(), TOKENS))
            vectors[row] = self._session.run(None, {"tokens": tokens[np.newaxis]})[0]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def load_tokenizer() -> Tokenizer:
    """Its table is made where it is missing or damaged."""
    path = locations.cache() / f"{NAME}-tokenizer.table"
    with suppress(OSError):
        if is_sound(table := path.read_bytes()):
            return Tokenizer(table)
    table = table_of(TOKENIZER.path)
    with suppress(OSError):
        write_atomically(path, table)
    return Tokenizer(table)


def _load_on_device(device: str) -> DeviceNetwork:
    from photobrowser.networks.siglip import in_torch

    return in_torch.load(device)


ANALYSER = Analyser(
    name="siglip2-int8",
    version=1,
    size=SIZE,
    side=SIDE,
    downloads=(WEIGHTS, TOKENIZER),
    prepare=prepare,
    is_prepared=is_prepared,
    pixels_of=pixels_of,
    run=encode,
    is_newest_build=_is_newest_build,
    load_on_device=_load_on_device,
    load_text_encoder=lambda threads: SiglipText(threads).encode,
)
NAME = ANALYSER.space.maker
