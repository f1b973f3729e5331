"""Processes that index, type captions or mark photos until they are killed."""

import itertools
import multiprocessing
import os
import threading
import time
from contextlib import contextmanager, suppress

from photobrowser import Library
from photobrowser.annotations.marking import Marking
from photobrowser.indexing import job
from photobrowser.library import OpenLibrary

# Forks of one server that has imported all this start far sooner than new processes.
_processes = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
multiprocessing.set_forkserver_preload(["photobrowser.api", "photobrowser.indexing.run"])


@contextmanager
def killed_after(work, *arguments):
    """Enters once `work` has saved something. The list that it gives ends up with all that was saved."""
    reader, writer = _processes.Pipe(duplex=False)
    process = _processes.Process(target=_run, args=(dict(os.environ), work, *arguments, writer))
    process.start()
    writer.close()
    with reader:
        try:
            saved = [reader.recv()]
            yield saved
        finally:
            process.kill()
            process.join()
        with suppress(EOFError):
            while True:
                saved.append(reader.recv())


def _run(environment, work, *arguments):
    os.environ.update(environment)
    work(*arguments)


def mark(folder, run, pipe):
    library = OpenLibrary.of(folder)
    library.typed._sentence_encoder = lambda: None
    for step in itertools.count(run * 1000):
        library.marks.mark({"1.jpg": None}, Marking(step % 5 + 1, step % 2 == 0, step % 3 == 0, [str(step)]))
        pipe.send(str(step))


def index_and_edit(folder, run, paths, pipe):
    job.COMMIT_EVERY = 0.05
    threading.Thread(target=Library(folder).index).start()
    library = OpenLibrary.of(folder)
    library.typed._sentence_encoder = lambda: None  # loading it for every run would take a minute in all
    for number in itertools.count():
        path, text = paths[number % len(paths)], f"run {run} edit {number}"
        library.typed.save_captions({library.typed.target(path): text})
        pipe.send((path, text))
        time.sleep(0.01)
