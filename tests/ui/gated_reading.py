"""The real text pass, which waits for as long as a test wants it to."""

import time
from pathlib import Path

from photobrowser.indexing.picture_text import reading_text

GATE = "wait"  # a file in the library's directory


def read(directory):
    while Path(directory, GATE).exists():
        time.sleep(0.02)
    reading_text.read_for_parent(directory)
