"""Naming keys as this system does: Qt's Ctrl is ⌘ on a Mac."""

from PySide6.QtGui import QKeySequence


def with_keys(name: str, keys: str) -> str:
    """The name, and after it the keys in brackets."""
    return f"{name} ({QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)})"
