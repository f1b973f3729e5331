"""Pretrained encoders: their download, their preparation, and running them."""

import os

# ONNX Runtime reads this when it is imported, and only this package imports it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
