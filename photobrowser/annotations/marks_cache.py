"""Very many held marks in a file, from which a launch goes on instead of finding each one's photo again.

It has a checksum, a line of JSON and the array. The logs bring it up to date, so an old file is never wrong.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from photobrowser.annotations.held_marks import MARK, HeldMarks
from photobrowser.atomic import write_atomically
from photobrowser.store.typed.anchor_changes import Change
from photobrowser.store.typed.marks import KINDS

FILE = "marks-cache"
MIN_MARKS = 5000  # fewer are read in a moment
_CHECKSUM_BYTES = 4


def load(directory: Path, identity: str) -> HeldMarks | None:
    """Without the albums' names. None where the file is missing, damaged or of another index."""
    try:
        content = (directory / FILE).read_bytes()
    except OSError:
        return None
    line, _, array = content[_CHECKSUM_BYTES:].partition(b"\n")
    if not line or content[:_CHECKSUM_BYTES] != _checksum(content[_CHECKSUM_BYTES:]):
        return None
    kind, *state = json.loads(line)
    if kind != _kind(identity):
        return None
    typed_change, index_change, in_settings, in_index = state
    prefixes = dict(in_settings), dict(in_index)
    return HeldMarks(np.frombuffer(array, MARK), {}, Change(*typed_change), index_change, prefixes)


def save(directory: Path, identity: str, held: HeldMarks) -> None:
    """Without it a library is only slower to open, so a disk that refuses is no failure."""
    if len(held.marks) >= MIN_MARKS and held.typed_change:
        prefixes = (list(each.items()) for each in held.prefixes)
        line = json.dumps([_kind(identity), held.typed_change, held.index_change, *prefixes])
        content = f"{line}\n".encode() + held.marks.tobytes()
        with suppress(OSError):
            write_atomically(directory / FILE, [_checksum(content), content])


def _kind(identity: str) -> list[str]:
    """What a file must share with its reader."""
    return [identity, str(MARK.descr), *KINDS]


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)
