"""SigLIP 2's two transformers as ONNX graphs with 8-bit weights."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.networks.graph import Graph, signed_bytes, unsaturating_scales
from photobrowser.networks.runtime import SIDE

WIDTH, HEADS, LAYERS, PATCH, TOKENS = 768, 12, 12, 16, 64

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
    pooled = tower.attend(probe, *(tower.float_product(x, matrices[i], biases[i]) for i in (1, 2)))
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
        # Where the input has a few huge values, one scale for all of it leaves nothing of the others, and
        # the vectors come out wrong without any error.
        if name.startswith("head") or re.search(r"layers\.0\..*([qkv]_proj|fc1)", name):
            product = self.float_product
        else:
            product = self.tokenwise_product if name.endswith("fc2") else self.product
        return product(x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def product(self, x: str, matrix: NDArray[Any], bias: NDArray[Any]) -> str:
        """x · matrixᵀ + bias, with one scale for all of x."""
        graph = self.graph
        scale = unsaturating_scales(matrix)
        codes = signed_bytes(matrix, scale[:, np.newaxis])
        coded = graph.constant(codes.T, np.int8), graph.constant(scale), ""
        return graph.add("DynamicQuantizeMatMul", x, *coded, graph.constant(bias), domain="com.microsoft")

    def tokenwise_product(self, x: str, matrix: NDArray[Any], bias: NDArray[Any]) -> str:
        """The same with a scale for each token, of an x that comes from GELU and so is hardly negative."""
        graph = self.graph
        largest = graph.add(
            "Max", graph.add("ReduceMax", x, graph.constant([-1], np.int64)), graph.constant(0.5)
        )
        scaled = self.product(graph.add("Div", x, largest), matrix, np.zeros_like(bias))
        return graph.add("Add", graph.add("Mul", scaled, largest), graph.constant(bias))

    def float_product(self, x: str, matrix: NDArray[Any], bias: NDArray[Any]) -> str:
        graph = self.graph
        return graph.add("Add", graph.add("MatMul", x, graph.constant(matrix.T)), graph.constant(bias))
