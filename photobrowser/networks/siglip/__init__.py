"""SigLIP 2: pictures and text, in many languages, as vectors in one space."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from safetensors import safe_open

from photobrowser.networks.analyser import Analyser, DeviceNetwork, OnDevice
from photobrowser.networks.downloads import Download
from photobrowser.networks.prepared import PreparedFile
from photobrowser.networks.runtime import SIDE, Pixels, open_session, squashed
from photobrowser.networks.siglip.tokenizer import Tokenizer, table_of
from photobrowser.networks.token_table import TokenTable, halved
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
TOKENS = 64  # of a text


def _build_picture_tower(weights: Path) -> bytes:
    from photobrowser.networks.siglip.graph import build_picture_tower

    with safe_open(weights, "np") as file:
        return build_picture_tower(file.get_tensor)


def _build_text_tower(weights: Path) -> bytes:
    from photobrowser.networks.siglip.graph import build_text_tower

    with safe_open(weights, "np") as file:
        return build_text_tower(file.get_tensor)


def _build_token_table(weights: Path) -> Iterator[bytes]:
    """safetensors would map all 786 MB of it into memory, so its place is read from the file's header."""
    with weights.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        entry = header["text_model.embeddings.token_embedding.weight"]
        return halved(weights, file.tell() + entry["data_offsets"][0], *entry["shape"])


# Its vectors rank beside those of the tower that it replaces, so the two share a version.
PICTURE_TOWER = PreparedFile(
    "siglip2-int8-1-picture-2.onnx",
    WEIGHTS,
    114_000_000,
    _build_picture_tower,
    on_demand=True,
    replaces="siglip2-int8-1-picture.onnx",
)
TEXT_TOWER = PreparedFile("siglip2-int8-1-text.onnx", WEIGHTS, 101_000_000, _build_text_tower)
TOKEN_TABLE = PreparedFile("siglip2-tokens.float16", WEIGHTS, 394_000_000, _build_token_table, on_demand=True)
TOKENIZER_TABLE = PreparedFile(
    "siglip2-tokenizer.safetensors", TOKENIZER, 10_000_000, table_of, on_demand=True
)


def pixels_of(image: Image.Image) -> Pixels:
    return squashed(image, Image.Resampling.BILINEAR)


def encode(pixels: Pixels) -> NDArray[np.float32]:
    """The picture's unit vector."""
    vector = _picture_session().run(None, {"pixels": pixels[np.newaxis]})[0]
    return vector / np.linalg.norm(vector)


@cache
def _picture_session() -> Any:
    return PICTURE_TOWER.load(open_session)


class SiglipText:
    def __init__(self, threads: int = 1) -> None:
        self._tokenizer = load_tokenizer()
        self._session = TEXT_TOWER.load(lambda path: open_session(path, threads))
        self._table = TokenTable(TOKEN_TABLE, SIZE)
        heap.give_back()

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a sentence."""
        vectors = np.zeros((len(sentences), SIZE), np.float32)
        for row, sentence in enumerate(sentences):
            tokens = self._table.rows(self._tokenizer.encode(sentence.lower(), TOKENS))
            vectors[row] = self._session.run(None, {"tokens": tokens[np.newaxis]})[0]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def load_tokenizer() -> Tokenizer:
    return TOKENIZER_TABLE.load(lambda path: Tokenizer(path.read_bytes()))


def _load_on_device(device: str) -> DeviceNetwork:
    from photobrowser.networks.siglip import in_torch

    return in_torch.load(device)


ANALYSER = Analyser(
    name="siglip2-int8",
    version=1,
    size=SIZE,
    side=SIDE,
    files=(TOKENIZER_TABLE, TOKEN_TABLE, PICTURE_TOWER, TEXT_TOWER),  # with the last, it counts as ready
    pixels_of=pixels_of,
    run=encode,
    on_device=OnDevice(WEIGHTS, _load_on_device, min_photos=100),
    load_text_encoder=lambda threads: SiglipText(threads).encode,
)
NAME = ANALYSER.maker
