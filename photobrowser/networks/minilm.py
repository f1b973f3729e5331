"""MiniLM: a sentence's vector."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser import locations
from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Floats, unit
from photobrowser.networks.analyser import Space
from photobrowser.networks.downloads import Download
from photobrowser.networks.runtime import open_session
from photobrowser.networks.token_table import TokenTable, damaged
from photobrowser.system import heap

NAME = "minilm-l6-1"
_SOURCE = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK = Download(
    *_SOURCE,
    "onnx/model.onnx",
    90_387_606,
    "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
)
TOKENIZER = Download(
    *_SOURCE, "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
DOWNLOADS = (NETWORK, TOKENIZER)
SIZE = 384
SPACE = Space("text", NAME, SIZE)
MAX_TOKENS = 128
MAX_LINES = 20  # of a text that count towards its vector
_TABLE = "embeddings.word_embeddings.weight"
_TABLE_START = 121_196  # in NETWORK, which its checksum pins
_TOKENS = "/embeddings/word_embeddings/Gather_output_0"


def is_downloaded() -> bool:
    return all(each.present for each in DOWNLOADS)


def _open() -> Any:
    """The prepared network, made where it is missing or damaged. If it cannot be, the published one."""
    path = locations.cache() / f"{NAME}.onnx"
    with suppress(PhotobrowserError):
        return open_session(path)
    try:
        write_atomically(path, _without_table())
    except OSError:
        return open_session(NETWORK.path)
    return open_session(path)


def _without_table() -> bytes:
    """The published network without its table of tokens, whose rows it takes as a further input."""
    import onnx

    try:
        model = onnx.load_from_string(NETWORK.path.read_bytes())
        graph = model.graph
        graph.node.remove(next(node for node in graph.node if _TOKENS in node.output))
        graph.initializer.remove(next(each for each in graph.initializer if each.name == _TABLE))
    except Exception as error:  # protobuf's own, or a part that is not there
        raise damaged(NETWORK.path) from error
    graph.input.append(
        onnx.helper.make_tensor_value_info(_TOKENS, onnx.TensorProto.FLOAT, [None, None, SIZE])
    )
    return bytes(model.SerializeToString())


class MiniLM:
    def __init__(self) -> None:
        from tokenizers import Tokenizer, Truncation

        if not is_downloaded():
            raise PhotobrowserError(
                "The sentence network is not downloaded yet. Index the folder to fetch it."
            )
        self._session = _open()
        self._takes_rows = any(each.name == _TOKENS for each in self._session.get_inputs())
        tokenizer = Tokenizer.from_file(str(TOKENIZER.path))
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        heap.give_back()

    def encode_texts(self, texts: Sequence[Sequence[str]]) -> Floats:
        """The mean direction of each text's lines."""
        starts = np.cumsum([0] + [len(lines[:MAX_LINES]) for lines in texts[:-1]])
        vectors = self.encode([line for lines in texts for line in lines[:MAX_LINES]])
        return unit(np.add.reduceat(vectors, starts))

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a sentence: the mean of its tokens' outputs."""
        tokens = [self._tokenizer.encode(sentence).ids for sentence in sentences]
        vectors = np.zeros((len(sentences), SIZE), np.float32)
        lengths = np.array([len(each) for each in tokens])
        table = TokenTable(NETWORK.path, _TABLE_START, SIZE)
        # Sentences of one length run together, so none is padded.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, 1 + len(rows) * length // 1024):
                ids = np.array([tokens[row] for row in batch], np.int64)
                feed: dict[str, NDArray[Any]] = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                if self._takes_rows:
                    feed[_TOKENS] = table.rows(ids)
                vectors[batch] = self._session.run(None, feed)[0].mean(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
