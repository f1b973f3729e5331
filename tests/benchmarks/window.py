"""Times the real window, in a process of its own: `scale` starts it.

python -m tests.benchmarks.window FOLDER < QUERIES
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer

from photobrowser.ui import start
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.view import View
from tests.benchmarks.reporting import show


def wait_until(is_done):
    """Returns the longest stall meanwhile, in seconds."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), is_done() and loop.quit()))
    timer.start()
    loop.exec()
    return np.diff(ticks).max()


def times(label, steps, is_ready=lambda: True):
    taken = []
    for step in steps:
        began = time.perf_counter()
        step()
        taken.append(1000 * (time.perf_counter() - began))
        wait_until(is_ready)
    show(label, median_ms=np.median(taken), p95_ms=np.quantile(taken, 0.95))


def measure(window, queries):
    browser = window.browser
    grid, stalls = browser.pages.main, []

    def is_filled():
        return grid.arrangement and len(grid.arrangement.rows) and all(map(grid.thumbnail, grid.in_sight()))

    def is_busy():
        return window.scheduler.is_busy(TaskKind.INTERACTIVE, TaskKind.WRITER)

    def search(text):
        browser.navigator.go(View(text=text))
        stalls.append(wait_until(lambda: browser.result.view.text == text))

    def mark(give, position):
        grid.choose(position)
        before = browser.result.marks
        give()
        stalls.append(wait_until(lambda: browser.result.marks is not before))

    def slide(value):
        browser.search.slider.setValue(value)
        window.repaint()

    def scroll(value):
        grid.verticalScrollBar().setValue(value)
        grid.viewport().repaint()

    wait_until(is_filled)
    show(f"{len(browser.result.snapshot):,} photos, {browser.result.snapshot.engine} engine")
    began = time.monotonic()
    stall = wait_until(lambda: time.monotonic() > began + 5 and not browser.indexer.is_running)
    show("longest stall while it loads and rescans", ms=1000 * stall)
    times("scroll frame", (lambda y=y: scroll(y) for y in range(0, 20_000, 100)))
    search("to begin with")
    times(
        "query to results",
        (lambda text=text: search(text) for text in queries),
        lambda: not is_busy(),
    )
    show("longest stall in those", ms=1000 * max(stalls[1:]))
    times("slider step", (lambda value=value: slide(value) for value in range(101)))
    show("memory of the window", mb=round(psutil.Process().memory_info().rss / 1e6))
    browser.navigator.go(View())
    wait_until(lambda: browser.result.view == View() and not is_busy())
    marks = window.workspace.mark_actions
    for label, give in (("favourite", marks.toggle_favourite), ("hiding", marks.toggle_hidden)):
        stalls.clear()
        times(f"{label}, from the key to the new grid", (partial(mark, give, each) for each in range(6)))
        show("longest stall in those", ms=1000 * max(stalls))
    for _ in range(browser.saver.steps.count()):
        browser.saver.undo()
    wait_until(lambda: not is_busy())
    window.workspace.library_actions.change(topic_count=None if browser.library.settings.topic_count else 60)
    stall = wait_until(lambda: not browser.indexer.is_running and not is_busy())
    show("longest stall while topics are fitted", ms=1000 * stall)


if __name__ == "__main__":
    texts = sys.stdin.read().splitlines()
    opened = start.open_window(Path(sys.argv[1]))
    try:
        measure(opened, texts)
    finally:
        opened.close()
        opened.scheduler.close()
