"""Paths and JSON as the databases hold them."""

import json
from typing import Any

from photobrowser.store.schema import Corrupt


def encode_path(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def decode_path(stored: bytes) -> str:
    return stored.decode("utf-8", "surrogateescape")


def decode_json(stored: str) -> Any:
    try:
        return json.loads(stored)
    except (ValueError, TypeError) as error:
        raise Corrupt("a stored value is not JSON") from error
