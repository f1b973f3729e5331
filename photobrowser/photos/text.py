"""Turning bytes and strings from files into text that is safe to store and show."""

import json
import math
import re
import unicodedata
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.limits import read_limited

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode_text(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import

    # A one-byte sample and no threshold leave the choice to validity. Judged by its looks, a short UTF-8
    # caption such as "30°" comes out as "30Â°".
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise PhotobrowserError("not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_text(path: Path, limit: int) -> str:
    text = decode_text(read_limited(path, limit))
    if "\0" in text.rstrip("\0"):
        raise PhotobrowserError("not plain text; save it as UTF-8")
    return text


def parse_json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise PhotobrowserError(f"not valid JSON (line {error.lineno}: {error.msg})") from error
    except RecursionError as error:
        raise PhotobrowserError("the JSON is nested too deeply") from error
    except ValueError as error:
        raise PhotobrowserError("the JSON holds a number with too many digits") from error


def tidy(text: str) -> str:
    """One line in NFC, with single spaces and without control characters or surrogates."""
    text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, this leaves form feeds and Unicode separators inside their line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
