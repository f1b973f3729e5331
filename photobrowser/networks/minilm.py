"""MiniLM: a sentence's vector."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.errors import PhotobrowserError
from photobrowser.learning.arrays import Floats, unit
from photobrowser.networks.analyser import Space
from photobrowser.networks.downloads import Download
from photobrowser.networks.prepared import PreparedFile
from photobrowser.networks.runtime import open_session
from photobrowser.networks.token_table import TokenTable, halved
from photobrowser.system import heap

NAME = "minilm-l6-1"
_SOURCE = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
WEIGHTS = Download(
    *_SOURCE,
    "onnx/model.onnx",
    90_387_606,
    "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
)
TOKENIZER = Download(
    *_SOURCE, "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
SIZE = 384
SPACE = Space("text", NAME, SIZE)
MAX_TOKENS = 128
BATCH_TOKENS = 1024
MAX_LINES = 20  # of a text that count towards its vector
_TABLE = "embeddings.word_embeddings.weight"
_TABLE_START = 121_196  # in WEIGHTS, which its checksum pins
_TABLE_ROWS = 30_522
_TOKENS = "/embeddings/word_embeddings/Gather_output_0"


def _without_table(weights: Path) -> bytes:
    """The published network without its table of tokens, whose rows it takes as a further input."""
    import onnx

    model = onnx.load_from_string(weights.read_bytes())
    graph = model.graph
    graph.node.remove(next(node for node in graph.node if _TOKENS in node.output))
    graph.initializer.remove(next(each for each in graph.initializer if each.name == _TABLE))
    graph.input.append(
        onnx.helper.make_tensor_value_info(_TOKENS, onnx.TensorProto.FLOAT, [None, None, SIZE])
    )
    return bytes(model.SerializeToString())


def _build_token_table(weights: Path) -> Iterator[bytes]:
    return halved(weights, _TABLE_START, _TABLE_ROWS, SIZE)


NETWORK = PreparedFile("minilm-l6-1.onnx", WEIGHTS, 44_000_000, _without_table, on_demand=True)
TOKEN_TABLE = PreparedFile(
    "minilm-l6-tokens.float16", WEIGHTS, 24_000_000, _build_token_table, on_demand=True
)
TOKENIZER_COPY = PreparedFile(
    "minilm-l6-tokenizer.json", TOKENIZER, TOKENIZER.size, Path.read_bytes, on_demand=True
)
FILES = (NETWORK, TOKEN_TABLE, TOKENIZER_COPY)


class MiniLM:
    def __init__(self) -> None:
        from tokenizers import Tokenizer, Truncation

        if not all(file.is_ready for file in FILES):
            raise PhotobrowserError(
                "The sentence network is not downloaded yet. Index the folder to fetch it."
            )
        self._session = NETWORK.load(open_session)
        self._table = TokenTable(TOKEN_TABLE, SIZE)
        tokenizer = TOKENIZER_COPY.load(lambda path: Tokenizer.from_file(str(path)))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(MAX_TOKENS)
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
        # Sentences of one length run together, so none is padded.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, 1 + len(rows) * length // BATCH_TOKENS):
                ids = np.array([tokens[row] for row in batch], np.int64)
                feed: dict[str, NDArray[Any]] = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                    _TOKENS: self._table.rows(ids),
                }
                vectors[batch] = self._session.run(None, feed)[0].mean(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
