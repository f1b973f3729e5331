"""SigLIP 2's two transformers as ONNX graphs with 8-bit weights."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import hadamard

from photobrowser.networks.graph import Graph, signed_bytes, unsaturating_scales
from photobrowser.networks.runtime import SIDE
from photobrowser.networks.siglip import SIZE, TOKENS
from photobrowser.networks.siglip.merging import Tokens, merge

WIDTH = SIZE
HEADS = 12
LAYERS = 12
PATCH = 16  # pixels
HEAD_WIDTH = WIDTH // HEADS
# How many of a picture's 196 tokens are left after the attention of these layers, counted from 0.
# Chosen on the even-numbered personal photos. Merging in the first half loses much more for the same gain.
KEPT_TOKENS = {7: 144, 9: 96, 11: 64}
# Orthogonal and symmetric. It spreads each channel evenly over 64 (Ashkboos et al. 2024, QuaRot).
ROTATION = hadamard(64).astype(np.float32) / 8

Weights = Callable[[str], NDArray[Any]]


def build_picture_tower(weights: Weights) -> bytes:
    """From `pixels` to the picture's vector."""
    tower = _PictureTower(weights, "vision_model")
    tokens = Tokens(tower.with_positions(tower.patches()), (SIDE // PATCH) ** 2)
    for number in range(LAYERS):
        layer = f"encoder.layers.{number}"
        tokens = replace(tokens, values=tower.attend(tokens.values, layer, tower.attention_bias(tokens)))
        if number in KEPT_TOKENS:
            tokens = tower.merged(tokens, layer, KEPT_TOKENS[number])
        tokens = replace(tokens, values=tower.feed_forward(tokens.values, f"{layer}.layer_norm2", layer))
    vector = tower.feed_forward(tower.pool(tokens), "head.layernorm", "head")
    return tower.graph.serialise(tower.graph.reshape(vector, WIDTH))


def build_text_tower(weights: Weights) -> bytes:
    """From `tokens`, the rows of the token table, to the text's vector. The table stays on disk."""
    tower = _Tower(weights, "text_model")
    graph = tower.graph
    x = tower.with_positions(graph.input("tokens", np.float32, [1, TOKENS, WIDTH]))
    for layer in (f"encoder.layers.{number}" for number in range(LAYERS)):
        x = tower.feed_forward(tower.attend(x, layer), f"{layer}.layer_norm2", layer)
    last = graph.add("Gather", x, graph.constant([TOKENS - 1], np.int64), axis=1)
    vector = tower.float_product(tower.norm(last, "final_layer_norm"), *tower.pair("head"))
    return graph.serialise(graph.reshape(vector, WIDTH))


class _Tower:
    def __init__(self, weights: Weights, prefix: str) -> None:
        self.graph = Graph()
        self.weight: Weights = lambda name: weights(f"{prefix}.{name}")

    def pair(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def with_positions(self, x: str) -> str:
        positions = self.weight("embeddings.position_embedding.weight")
        return self.graph.add("Add", x, self.graph.constant(positions))

    def norm(self, x: str, name: str) -> str:
        scale, shift = map(self.graph.constant, self.pair(name))
        return self.graph.add("LayerNormalization", x, scale, shift, epsilon=1e-6)

    def attend(self, x: str, layer: str, bias: str | None = None) -> str:
        names = [f"{layer}.self_attn.{part}_proj" for part in "qkv"]
        inputs = self.project(self.norm(x, f"{layer}.layer_norm1"), names)
        if bias:
            inputs += ["", "", bias]
        mixed = self.graph.add("MultiHeadAttention", *inputs, num_heads=HEADS, domain="com.microsoft")
        return self.graph.add("Add", x, self.product(mixed, *self.pair(f"{layer}.self_attn.out_proj")))

    def feed_forward(self, x: str, norm: str, layer: str) -> str:
        (hidden,) = self.project(self.norm(x, norm), [f"{layer}.mlp.fc1"])
        hidden = self.graph.add("FastGelu", hidden, domain="com.microsoft")
        product = self.float_product if layer == "head" else self.tokenwise_product
        return self.graph.add("Add", x, product(hidden, *self.pair(f"{layer}.mlp.fc2")))

    def project(self, normed: str, names: list[str]) -> list[str]:
        """These linear layers of one normalised input.

        Where an input has a few huge values, one scale for all of it leaves nothing of the others, and the
        vectors come out wrong without any error. So it is in the first layer, and after each GELU.
        """
        is_delicate = names[0].startswith(("encoder.layers.0.", "head."))
        product = self.float_product if is_delicate else self.product
        return [product(normed, *self.pair(name)) for name in names]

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


class _PictureTower(_Tower):
    def patches(self) -> str:
        graph = self.graph
        kernels = map(graph.constant, self.pair("embeddings.patch_embedding"))
        x = graph.add("Conv", graph.normalised_pixels(SIDE, 0.5, 0.5), *kernels, strides=[PATCH, PATCH])
        return graph.add("Transpose", graph.reshape(x, 1, WIDTH, -1), perm=[0, 2, 1])

    def project(self, normed: str, names: list[str]) -> list[str]:
        """x · Wᵀ = xR · (WR)ᵀ. The rotated x has no huge values, so 8 bits hold it well."""
        if names[0].startswith("head."):
            return super().project(normed, names)
        graph, block = self.graph, len(ROTATION)
        rotated = graph.add("MatMul", graph.reshape(normed, -1, block), graph.constant(ROTATION))
        rotated = graph.reshape(rotated, 1, -1, WIDTH)
        return [
            self.product(rotated, (matrix.reshape(-1, block) @ ROTATION).reshape(matrix.shape), bias)
            for matrix, bias in map(self.pair, names)
        ]

    def attention_bias(self, tokens: Tokens) -> str | None:
        """A merged token draws as much attention as its patches would have."""
        if tokens.sizes is None:
            return None
        shape = self.graph.constant([1, 1, tokens.count, tokens.count], np.int64)
        return self.graph.add("Expand", self.graph.add("Log", tokens.sizes), shape)

    def merged(self, tokens: Tokens, layer: str, count: int) -> Tokens:
        by_head = self.probe(self.norm(tokens.values, "post_layernorm"), tokens.sizes)
        attention = self.graph.add("ReduceMean", by_head, self.graph.constant([1], np.int64))
        return merge(self.graph, tokens, self.norm(tokens.values, f"{layer}.layer_norm2"), attention, count)

    def probe(self, normed: str, sizes: str | None) -> str:
        """The attention of the learned probe that pools the tokens, 1 by heads by tokens.

        Its query q is fixed, so q · Kx is (qK) · x, and no token needs a key. The keys' bias cancels.
        """
        graph = self.graph
        query_matrix, query_bias = self.pooling_pair("q")
        query = (query_matrix @ self.weight("head.probe").ravel() + query_bias) / np.sqrt(HEAD_WIDTH)
        directions = np.einsum("hd,hdw->hw", query, self.pooling_pair("k")[0])
        scores = graph.add(
            "MatMul", graph.constant(directions), graph.add("Transpose", normed, perm=[0, 2, 1])
        )
        if sizes:
            scores = graph.add("Add", scores, graph.add("Log", sizes))
        return graph.add("Softmax", scores)

    def pool(self, tokens: Tokens) -> str:
        """The mean of the tokens' values is the value of their mean, which is one product for each head."""
        graph = self.graph
        normed = self.norm(tokens.values, "post_layernorm")
        means = graph.reshape(graph.add("MatMul", self.probe(normed, tokens.sizes), normed), HEADS, 1, WIDTH)
        matrices, bias = self.pooling_pair("v")
        values = graph.reshape(graph.add("MatMul", means, graph.constant(matrices.swapaxes(1, 2))), 1, 1, -1)
        values = graph.add("Add", values, graph.constant(bias.ravel()))
        return self.float_product(values, *self.pair("head.attention.out_proj"))

    def pooling_pair(self, part: str) -> tuple[NDArray[Any], NDArray[Any]]:
        """The matrix and bias, head by head, of the pooling's q, k or v."""
        matrices = self.weight("head.attention.in_proj_weight").reshape(3, HEADS, HEAD_WIDTH, WIDTH)
        biases = self.weight("head.attention.in_proj_bias").reshape(3, HEADS, HEAD_WIDTH)
        return matrices["qkv".index(part)], biases["qkv".index(part)]
