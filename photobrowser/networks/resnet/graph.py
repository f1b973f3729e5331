"""ResNet-50 as an 8-bit ONNX graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photobrowser.networks.graph import Graph, signed_bytes, unsaturating_scales
from photobrowser.networks.runtime import SIDE

MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
BLOCKS = {"layer1": 3, "layer2": 4, "layer3": 6, "layer4": 3}
POOLED = ("layer3", "layer4")


@dataclass(frozen=True)
class _Bytes:
    """An activation held as unsigned bytes: real = (value - zero) · scale."""

    value: str
    scale: float
    zero: int


def build(weights: Mapping[str, NDArray[Any]], ranges: Mapping[str, Sequence[float]]) -> bytes:
    """The network from pixels to the pooled outputs of its last two stages, joined.

    `ranges` gives the lowest and highest value of each activation, named as torchvision names the batch
    norm or block that makes it. A range that starts at 0 clips below it, which is the ReLU.
    """
    graph = Graph()

    def coding(x: _Bytes) -> tuple[str, str]:
        return graph.constant(x.scale), graph.constant(x.zero, np.uint8)

    def coded(name: str, operator: str, *inputs: str, last: Sequence[str] = (), **attributes: Any) -> _Bytes:
        low, high = ranges[name]
        scale = (high - low) / 255
        y = _Bytes("", scale, round(-low / scale))
        return _Bytes(graph.add(operator, *inputs, *coding(y), *last, **attributes), y.scale, y.zero)

    def convolve(x: _Bytes, convolution: str, norm: str, stride: int = 1) -> _Bytes:
        gain = weights[f"{norm}.weight"] / np.sqrt(weights[f"{norm}.running_var"] + 1e-5)
        bias = weights[f"{norm}.bias"] - gain * weights[f"{norm}.running_mean"]
        exact = weights[f"{convolution}.weight"] * gain[:, None, None, None]
        outputs, inputs, side, _ = exact.shape
        scale = unsaturating_scales(exact.transpose(0, 2, 3, 1).reshape(outputs, -1))
        # A dead channel has a tiny scale, in whose units its bias would overflow 32 bits.
        scale = np.maximum(scale, np.abs(bias) / x.scale / 2**30)
        grouped = exact.reshape(outputs, inputs if side > 1 else 1, -1)
        kernel = signed_bytes(grouped, scale[:, None, None]).reshape(exact.shape)
        return coded(
            norm,
            "QLinearConv",
            x.value,
            *coding(x),
            graph.constant(kernel, np.int8),
            graph.constant(scale),
            graph.constant(np.zeros(outputs), np.int8),
            last=[graph.constant(np.rint(bias / (x.scale * scale)), np.int32)],
            strides=[stride] * 2,
            pads=[side // 2] * 4,
        )

    def block(x: _Bytes, name: str, stride: int) -> _Bytes:
        y = convolve(x, f"{name}.conv1", f"{name}.bn1")
        y = convolve(y, f"{name}.conv2", f"{name}.bn2", stride)
        y = convolve(y, f"{name}.conv3", f"{name}.bn3")
        if f"{name}.downsample.0.weight" in weights:
            x = convolve(x, f"{name}.downsample.0", f"{name}.downsample.1", stride)
        return coded(name, "QLinearAdd", x.value, *coding(x), y.value, *coding(y), domain="com.microsoft")

    x = coded("input", "QuantizeLinear", graph.normalised_pixels(SIDE, MEAN, DEVIATION))
    x = convolve(x, "conv1", "bn1", 2)
    x = _Bytes(
        graph.add("MaxPool", x.value, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4), x.scale, x.zero
    )
    pooled = []
    for stage, blocks in BLOCKS.items():
        for number in range(blocks):
            x = block(x, f"{stage}.{number}", 2 if number == 0 and stage != "layer1" else 1)
        if stage in POOLED:
            pooled.append(graph.add("GlobalAveragePool", graph.add("DequantizeLinear", x.value, *coding(x))))
    return graph.serialise(graph.add("Flatten", graph.add("Concat", *pooled, axis=1)))
