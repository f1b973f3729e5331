"""Indexing in this process and without the library's own models, for tests that index hundreds of times."""

import pkgutil
import threading

import pytest

from photobrowser import Library
from photobrowser.indexing.topics import passes
from photobrowser.library import OpenLibrary
from photobrowser.workers import Worker


def index_in_process(patch):
    one_at_a_time = threading.RLock()

    def call(self, task, *arguments, **options):
        with one_at_a_time:
            return pkgutil.resolve_name(task)(*arguments)

    patch.setattr(Worker, "call", call)
    patch.setattr(Worker, "begin", lambda *_: None)
    patch.setattr(passes, "update", lambda *_: None)


def quickly_indexed(folder, **options):
    """Its `OpenLibrary`, in a home beside it. This is for fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(folder.with_name("home")))
        index_in_process(patch)
        Library(folder).index(**options)
        return OpenLibrary.of(folder)
