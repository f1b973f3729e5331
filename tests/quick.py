"""Indexing in this process and without the library's own models, for tests that index hundreds of times."""

import pkgutil
import threading

from photobrowser.indexing import models
from photobrowser.workers import Worker


def index_in_process(patch):
    one_at_a_time = threading.RLock()

    def call(self, task, *arguments, **options):
        with one_at_a_time:
            return pkgutil.resolve_name(task)(*arguments)

    patch.setattr(Worker, "call", call)
    patch.setattr(models, "update", lambda *_: None)
