"""What one change costs in a large library, beside one of 1,000 photos.

xvfb-run python -m tests.benchmarks.changes [--photos 100000]

The libraries are those of `scale`, with the detailed engine, open in the real window. The cost is the
processor time of all processes from the change until they are quiet again, less what an idle window uses.
"""

import json
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.ui import start
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.view import View
from tests.benchmarks.reporting import SHARED, run, show

SMALL = 1000
QUIET = 3.5  # seconds without saving or indexing, which is longer than the indexer waits after an edit
TICK = 200  # milliseconds
CAPTIONS = ["Anna on the pier", "Ben's first bicycle", "The garden after the storm"]


def processor_time():
    """Of this process and all that it started, whether they still run or not."""
    seconds = 0.0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def wait_until_quiet(window):
    loop, timer, last = QEventLoop(), QTimer(interval=TICK), [time.monotonic()]

    def look():
        if window.browser.indexer.is_running or window.scheduler.is_busy(TaskKind.WRITER):
            last[0] = time.monotonic()
        elif time.monotonic() > last[0] + QUIET:
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()


def cost_of(window, change):
    """The processor time, and the time that passed."""
    before, began = processor_time(), time.monotonic()
    change()
    wait_until_quiet(window)
    return processor_time() - before, time.monotonic() - began


def measure(window, folder):
    browser = window.browser
    marks = window.workspace.mark_actions
    wait_until_quiet(window)
    for view in (View(text="a dog on the beach"), View()):
        browser.navigator.go(view)
        wait_until_quiet(window)
    used, passed = cost_of(window, lambda: None)
    idle = used / passed
    paths = [browser.result.snapshot.catalogue.paths[row] for row in range(len(CAPTIONS))]
    # Others in each run, as a library keeps the analysis of a photo that has gone.
    real = random.sample(sorted((SHARED / "data/personal/japan/images").iterdir()), len(CAPTIONS))
    added = [(folder / paths[0]).with_name(f"new {number}.jpg") for number in range(len(real))]

    def caption(number):
        browser.saver.save(browser.library.typed.target(paths[number]), CAPTIONS[number])

    def mark(give, number):
        browser.pages.main.choose(number)
        give()

    changes = {
        "a caption": caption,
        "a new photo": lambda number: shutil.copyfile(real[number], added[number]),
        "a favourite": lambda number: mark(marks.toggle_favourite, number),
        "hiding a photo": lambda number: mark(marks.toggle_hidden, number),
    }
    size = len(browser.result.snapshot)
    costs = {}
    try:
        for label, change in changes.items():
            found = [cost_of(window, lambda n=number, change=change: change(n)) for number in range(3)]
            costs[label] = float(np.median([used - idle * passed for used, passed in found]))
            if label == "a caption":
                assert [browser.library.photo(path).captions[0] for path in paths] == CAPTIONS
            if label == "a new photo":
                assert len(browser.result.snapshot) == size + len(added)
    finally:
        for _ in range(browser.saver.steps.count()):
            browser.saver.undo()
        for file in added:
            file.unlink(missing_ok=True)
        wait_until_quiet(window)
    return costs


def in_window(folder):
    window = start.open_window(Path(folder))
    try:
        print(json.dumps(measure(window, Path(folder))))
    finally:
        window.close()
        window.scheduler.close()


def costs_with(given, photos):
    build = ["tests.benchmarks.scale", "build", "--photos", str(photos), "--work", given.work]
    subprocess.run([sys.executable, "-m", *build], check=True, stdout=subprocess.DEVNULL)
    folder = given.work / f"scale-{photos}"
    OpenLibrary.of(folder).change(engine=engines.BEST.name)
    Library(folder).index()
    code = "import sys; from tests.benchmarks.changes import in_window; in_window(sys.argv[1])"
    return json.loads(subprocess.check_output([sys.executable, "-c", code, folder]))


def changes(given):
    small, large = costs_with(given, SMALL), costs_with(given, given.photos)
    for label, seconds in large.items():
        show(label, seconds=seconds, in_small=small[label], ratio=seconds / small[label])


if __name__ == "__main__":
    run(__doc__, {"changes": changes}, ("--photos", {"type": int, "default": 100_000}))
