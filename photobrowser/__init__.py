"""Search your own photos by sentence, browse them by topic, and slide between picture and caption.

The names in `__all__` are public and stay compatible. Every submodule is private.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from photobrowser.api import Answer, Duplicates, Library, MarkReport, Result, Topic, Trip
    from photobrowser.errors import Failure, PhotobrowserError
    from photobrowser.indexing.report import IndexReport
    from photobrowser.jobs import Progress
    from photobrowser.search.suggestions import Suggestions
    from photobrowser.store.listing import Photo, Place

__all__ = [
    "Answer",
    "Duplicates",
    "Failure",
    "IndexReport",
    "Library",
    "MarkReport",
    "Photo",
    "PhotobrowserError",
    "Place",
    "Progress",
    "Result",
    "Suggestions",
    "Topic",
    "Trip",
]


def __getattr__(name: str) -> object:
    # Every worker process imports this package, and should load only what its task needs.
    if name in __all__:
        return getattr(importlib.import_module("photobrowser.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
