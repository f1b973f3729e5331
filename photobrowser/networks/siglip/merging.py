"""Merging a picture's tokens on their way through the tower, so that later layers have less to do.

This is token merging (Bolya et al. 2023) with another choice of pairs: a token joins a like one to which the
pooling head pays more attention. For the same work, that stays nearer to the published network.
"""

from dataclasses import dataclass

import numpy as np
from onnx import TensorProto

from photobrowser.networks.graph import Graph


@dataclass(frozen=True)
class Tokens:
    values: str  # 1 by count by width
    count: int
    sizes: str | None = None  # 1 by 1 by count: the patches that each stands for. None until they are merged.


def merge(graph: Graph, tokens: Tokens, features: str, attention: str, count: int) -> Tokens:
    """Keep `count` tokens, each now the mean of the patches that joined it.

    `features` are compared by their cosine. `attention` is 1 by 1 by tokens, as the sizes are.
    """
    sizes = tokens.sizes or graph.constant(np.ones((1, 1, tokens.count)))
    directions = graph.add("LpNormalization", features)
    cosines = graph.add("MatMul", directions, _transposed(graph, directions))
    losses = _losses(graph, cosines, attention, sizes)
    kept = graph.indices_of_largest(graph.reshape(losses, -1), count)

    # A kept token must join itself even beside its double, or it would be the mean of nothing.
    own_first = graph.add("Add", cosines, graph.constant(np.eye(tokens.count)))
    joined = graph.add("ArgMax", graph.add("Gather", own_first, kept, axis=1), axis=1)
    is_member = graph.add("Equal", joined, graph.constant(np.arange(count)[:, np.newaxis], np.int64))
    members = graph.add("Mul", graph.add("Cast", is_member, to=TensorProto.FLOAT), sizes)
    totals = graph.add("ReduceSum", members, graph.constant([2], np.int64))
    means = graph.add("MatMul", graph.add("Div", members, totals), tokens.values)
    return Tokens(means, count, _transposed(graph, totals))


def _losses(graph: Graph, cosines: str, attention: str, sizes: str) -> str:
    """For each token, (1 - cosine to the nearest token with more attention) · √(attention · size)."""
    has_more = graph.add("Greater", _transposed(graph, attention), attention)
    candidates = graph.add("Where", has_more, cosines, graph.constant(-1))
    nearest = graph.add("ReduceMax", candidates, graph.constant([1], np.int64))
    weights = graph.add("Sqrt", graph.add("Mul", attention, sizes))
    return graph.add("Mul", graph.add("Sub", graph.constant(1), nearest), weights)


def _transposed(graph: Graph, x: str) -> str:
    return graph.add("Transpose", x, perm=[0, 2, 1])
