"""Paths, JSON and lists of numbers as the databases hold them."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.schema import Corrupt

_ERRORS = sys.getfilesystemencodeerrors()  # a name need not be valid Unicode, in a way of each system's own


def encode_path(path: str) -> bytes:
    return path.encode("utf-8", _ERRORS)


def decode_path(stored: bytes) -> str:
    return stored.decode("utf-8", _ERRORS)


def decode_json(stored: str) -> Any:
    try:
        return json.loads(stored)
    except (ValueError, TypeError) as error:
        raise Corrupt("a stored value is not JSON") from error


def among(column: str, ids: Iterable[int] | None) -> str:
    """SQL: the column has one of these ids. None stands for all."""
    return "1" if ids is None else f"{column} IN (SELECT value FROM json_each('{json.dumps(list(ids))}'))"


def decode_integers(joined: str | None) -> Integers:
    """What `group_concat` gives, which is far faster to read than row by row."""
    return np.fromstring(joined or "", np.int64, sep=",")
