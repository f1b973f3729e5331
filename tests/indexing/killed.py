"""A process that indexes and types captions at the same time, until it is killed."""

import itertools
import multiprocessing
import os
import threading
import time
from contextlib import suppress

from photobrowser import Library
from photobrowser.indexing import job
from photobrowser.library import OpenLibrary

# Forks of one server that has imported all this start far sooner than new processes.
_processes = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
multiprocessing.set_forkserver_preload(["photobrowser.api", "photobrowser.indexing.run"])


def index_and_edit_until_killed(folder, run, paths, seconds):
    """By path, the last caption that it called saved. The seconds count from the first."""
    reader, writer = _processes.Pipe(duplex=False)
    process = _processes.Process(target=_index_and_edit, args=(dict(os.environ), folder, run, paths, writer))
    process.start()
    writer.close()
    saved = [reader.recv()]
    time.sleep(seconds)
    process.kill()
    process.join()
    with reader, suppress(EOFError):
        while True:
            saved.append(reader.recv())
    return dict(saved)


def _index_and_edit(environment, folder, run, paths, pipe):
    os.environ.update(environment)
    job.COMMIT_EVERY = 0.05
    threading.Thread(target=Library(folder).index).start()
    library = OpenLibrary.of(folder)
    library.typed._sentence_encoder = lambda: None  # loading it for every run would take a minute in all
    for number in itertools.count():
        path, text = paths[number % len(paths)], f"run {run} edit {number}"
        library.typed.save_captions({library.typed.target(path): text})
        pipe.send((path, text))
        time.sleep(0.01)
