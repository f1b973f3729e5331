"""Opening a network in ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photobrowser.errors import PhotobrowserError

SIDE = 224
Pixels = NDArray[np.uint8]  # rows by columns by RGB


def open_session(path: Path, threads: int = 1, *, takes_any_size: bool = False) -> Any:
    """One thread by default: a single-threaded run on each core is faster than one run on all."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.enable_mem_pattern = not takes_any_size  # a plan for each size would nearly double its memory
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base class
        cause = (str(error) or type(error).__name__).splitlines()[0]
        raise PhotobrowserError(f"The network {path} could not be loaded: {cause}") from error


def squashed(image: Image.Image, resample: Image.Resampling) -> Pixels:
    """The whole frame in the networks' square, so that nothing at the edges is cropped away."""
    return np.asarray(image.resize((SIDE, SIDE), resample))
