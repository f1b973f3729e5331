"""Giving freed memory back to the system."""

import ctypes
import sys


def give_back() -> None:
    """Call it after work that has freed much. glibc keeps what is freed between blocks that are in use."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
