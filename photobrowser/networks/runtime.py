"""Opening a network in ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photobrowser.errors import PhotobrowserError

SIDE = 224


def open_session(path: Path, *, quantised: bool, threads: int = 1) -> Any:
    """One thread by default: a single-threaded run on each core is faster than one run on all."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if quantised and _byte_products_saturate():
        options.add_session_config_entry("session.x64quantprecision", "1")
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base class
        raise PhotobrowserError(
            f"The network {path} is missing or damaged. Delete it if it is there, and index the folder again."
        ) from error


def _byte_products_saturate() -> bool:
    """True on x86 without VNNI. The exact kernel is less than half as fast, so it is only used there."""
    import onnx
    import onnxruntime

    from photobrowser.networks.graph import Graph

    graph = Graph()
    row, columns = graph.input("row", np.uint8, [4, 64]), graph.constant(np.full((64, 16), 127), np.int8)
    product = graph.add("Cast", graph.add("MatMulInteger", row, columns), to=onnx.TensorProto.FLOAT)
    probe = onnxruntime.InferenceSession(graph.serialise(product), providers=["CPUExecutionProvider"])
    return bool((probe.run(None, {row: np.full((4, 64), 255, np.uint8)})[0] != 64 * 127 * 255).any())


def network_pixels(image: Image.Image, resample: Image.Resampling = Image.Resampling.BICUBIC) -> NDArray[np.uint8]:
    """The whole frame squashed to the networks' square, so that nothing at the edges is cropped away."""
    return np.asarray(image.resize((SIDE, SIDE), resample))[np.newaxis]
