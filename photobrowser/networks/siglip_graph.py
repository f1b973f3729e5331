"""SigLIP 2's two transformers as ONNX graphs with 8-bit weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.networks.graph import Graph, signed_bytes, unsaturating_scales
from photobrowser.networks.runtime import SIDE

WIDTH, HEADS, LAYERS, PATCH, TOKENS = 768, 12, 12, 16, 64
BLOCK = 128

Weights = Callable[[str], NDArray[Any]]


def build_picture_tower(weights: Weights) -> bytes:
    """From `pixels` to the picture's vector."""
    tower = _Tower(weights, "vision_model")
    graph = tower.graph
    patches = graph.add(
        "Conv",
        graph.normalised_pixels(SIDE, 0.5, 0.5),
        tower.constant("embeddings.patch_embedding.weight"),
        tower.constant("embeddings.patch_embedding.bias"),
        strides=[PATCH, PATCH],
    )
    x = graph.add("Transpose", tower.reshape(patches, 1, WIDTH, -1), perm=[0, 2, 1])
    x = tower.norm(tower.encode(x), "post_layernorm")
    # A learned probe attends to the patches and so pools them.
    matrices = np.split(tower.weight("head.attention.in_proj_weight"), 3)
    biases = np.split(tower.weight("head.attention.in_proj_bias"), 3)
    probe = graph.constant(tower.weight("head.probe") @ matrices[0].T + biases[0])
    pooled = tower.attend(probe, *(tower.blockwise_product(x, matrices[i], biases[i]) for i in (1, 2)))
    pooled = tower.linear(pooled, "head.attention.out_proj")
    return graph.serialise(tower.reshape(tower.feed_forward(pooled, "head.layernorm", "head.mlp"), WIDTH))


def build_text_tower(weights: Weights) -> bytes:
    """From `tokens`, the rows of the token table, to the text's vector. The table stays on disk."""
    tower = _Tower(weights, "text_model")
    graph = tower.graph
    x = tower.encode(graph.input("tokens", np.float32, [1, TOKENS, WIDTH]))
    last = graph.add("Gather", x, graph.constant([TOKENS - 1], np.int64), axis=1)
    return graph.serialise(tower.reshape(tower.linear(tower.norm(last, "final_layer_norm"), "head"), WIDTH))


class _Tower:
    def __init__(self, weights: Weights, prefix: str) -> None:
        self.graph = Graph()
        self.weight: Weights = lambda name: weights(f"{prefix}.{name}")

    def constant(self, name: str) -> str:
        return self.graph.constant(self.weight(name))

    def reshape(self, x: str, *shape: int) -> str:
        return self.graph.add("Reshape", x, self.graph.constant(shape, np.int64))

    def encode(self, x: str) -> str:
        x = self.graph.add("Add", x, self.constant("embeddings.position_embedding.weight"))
        for layer in (f"encoder.layers.{number}" for number in range(LAYERS)):
            normed = self.norm(x, f"{layer}.layer_norm1")
            mixed = self.attend(*(self.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"))
            x = self.graph.add("Add", x, self.linear(mixed, f"{layer}.self_attn.out_proj"))
            x = self.feed_forward(x, f"{layer}.layer_norm2", f"{layer}.mlp")
        return x

    def norm(self, x: str, name: str) -> str:
        scale, shift = self.constant(f"{name}.weight"), self.constant(f"{name}.bias")
        return self.graph.add("LayerNormalization", x, scale, shift, epsilon=1e-6)

    def attend(self, queries: str, keys: str, values: str) -> str:
        return self.graph.add(
            "MultiHeadAttention", queries, keys, values, num_heads=HEADS, domain="com.microsoft"
        )

    def feed_forward(self, x: str, norm: str, name: str) -> str:
        hidden = self.graph.add(
            "FastGelu", self.linear(self.norm(x, norm), f"{name}.fc1"), domain="com.microsoft"
        )
        return self.graph.add("Add", x, self.linear(hidden, f"{name}.fc2"))

    def linear(self, x: str, name: str) -> str:
        # What enters fc2 and the heads has a few huge values. One scale for the whole tensor leaves
        # nothing of the others, and the vectors come out wrong without any error.
        product = self.blockwise_product if name.endswith("fc2") or name.startswith("head") else self.product
        return product(x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def product(self, x: str, matrix: NDArray[Any], bias: NDArray[Any]) -> str:
        """x · matrixᵀ + bias, with one scale for all of x."""
        graph = self.graph
        scale = unsaturating_scales(matrix)
        codes = signed_bytes(matrix, scale[:, np.newaxis])
        coded = graph.constant(codes.T, np.int8), graph.constant(scale), ""
        return graph.add("DynamicQuantizeMatMul", x, *coded, graph.constant(bias), domain="com.microsoft")

    def blockwise_product(self, x: str, matrix: NDArray[Any], bias: NDArray[Any]) -> str:
        """The same with a scale for each block of each row of x: slower and more exact."""
        graph = self.graph
        outputs, inputs = matrix.shape
        blocks = matrix.reshape(-1, BLOCK)
        scale = np.maximum(np.abs(blocks).max(axis=1, keepdims=True), 1e-6) / 127
        codes = signed_bytes(blocks, scale)
        return graph.add(
            "MatMulNBits",
            x,
            graph.constant((codes.astype(np.int16) + 128).reshape(outputs, -1, BLOCK), np.uint8),
            graph.constant(scale.reshape(outputs, -1)),
            "",
            "",
            graph.constant(bias),
            K=inputs,
            N=outputs,
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,
            domain="com.microsoft",
        )
