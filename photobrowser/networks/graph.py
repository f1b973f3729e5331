"""Writing an ONNX graph node by node.

The networks are written straight from their published weights rather than exported through torch: that
takes seconds, needs no torch on the user's machine, and does not vary with an exporter's version.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike, NDArray
from onnx import helper, numpy_helper


class Graph:
    """Values are known by their names, which each method returns."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def input(self, name: str, dtype: DTypeLike, shape: list[int]) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: ArrayLike, dtype: DTypeLike = np.float32) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def reshape(self, x: str, *shape: int) -> str:
        return self.add("Reshape", x, self.constant(shape, np.int64))

    def indices_of_largest(self, x: str, count: int) -> str:
        values, indices = f"value{len(self._nodes)}", f"indices{len(self._nodes)}"
        self._nodes.append(helper.make_node("TopK", [x, self.constant([count], np.int64)], [values, indices]))
        return indices

    def normalised_pixels(self, side: int, mean: ArrayLike, deviation: ArrayLike) -> str:
        """The input `pixels`, RGB bytes, as standardised floats with the channel axis first."""
        x = self.add("Cast", self.input("pixels", np.uint8, [1, side, side, 3]), to=onnx.TensorProto.FLOAT)
        # A whole row of each, as ONNX Runtime takes a millisecond to go through a picture three at a time.
        x = self.add("Sub", x, self.constant(np.full((side, 3), 255 * np.asarray(mean))))
        x = self.add("Div", x, self.constant(np.full((side, 3), 255 * np.asarray(deviation))))
        return self.add("Transpose", x, perm=[0, 3, 1, 2])

    def serialise(self, output: str) -> bytes:
        outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "network", self._inputs, outputs, self._constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=10).SerializeToString()


def signed_bytes(weights: NDArray[Any], scale: NDArray[Any]) -> NDArray[np.int8]:
    """weights ≈ bytes · scale, rounded so that the errors along the last axis cancel.

    Inputs are mostly of one sign, so errors that add up would shift every output.
    """
    exact = weights / scale
    rounded = np.rint(exact)
    owed = np.rint((exact - rounded).sum(axis=-1, keepdims=True))
    nearest_first = np.argsort((rounded - exact) * np.sign(owed), axis=-1, kind="stable").argsort(axis=-1)
    return np.clip(rounded + np.sign(owed) * (nearest_first < np.abs(owed)), -127, 127).astype(np.int8)


def unsaturating_scales(rows: NDArray[Any]) -> NDArray[np.float32]:
    """A scale for each row of weights, given in the order in which a kernel multiplies them.

    x86 without VNNI adds each two neighbouring products in 16 bits, and clips silently. With any two
    neighbouring weights summing to at most 128, 255 times their sum fits, and every CPU gets the same result.
    """
    pairs = np.abs(rows[:, 1:] + rows[:, :-1]).max(axis=1)
    return np.maximum(np.maximum(np.abs(rows).max(axis=1), pairs) / 126, 1e-8).astype(np.float32)
