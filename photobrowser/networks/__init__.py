"""Pretrained encoders: their download, their preparation, and running them."""

import os

# Both libraries read these when they are imported, and only this package imports them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
