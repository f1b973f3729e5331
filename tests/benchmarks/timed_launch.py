"""Runs `photobrowser FOLDER` until the grid is filled, in today's code or in the first release's.

python -P tests/benchmarks/timed_launch.py FOLDER LAUNCH_TIME

It imports nothing before the command does, so the times are those that a user waits.
"""

import sys
import time

from photobrowser import cli
from photobrowser.ui import start

TICK = 10  # milliseconds
open_window = start.open_window


def thumbnails_in_sight(browser):
    """For each tile, whether it has one."""
    if hasattr(browser, "pages"):
        grid, shown = browser.pages.main, browser.pages.main.arrangement
    else:
        grid, shown = browser.results.main, browser.results.main.listing
    return [bool(grid.thumbnail(each)) for each in grid.in_sight()] if shown else []


def open_and_watch(*arguments):
    window = open_window(*arguments)
    from PySide6.QtCore import QTimer

    awaited = {"launch to the first thumbnail": any, "launch to a filled grid": all}

    def look():
        found = thumbnails_in_sight(window.browser) if window.browser else []
        for label, is_reached in list(awaited.items()):
            if found and is_reached(found):
                window.repaint()
                print(f"{label}  seconds {time.time() - float(sys.argv[2]):.4g}", flush=True)
                del awaited[label]
        if not awaited:
            timer.stop()
            window.close()

    timer = QTimer(window, interval=TICK)
    timer.timeout.connect(look)
    timer.start()
    return window


if __name__ == "__main__":
    start.open_window = open_and_watch
    sys.exit(cli.main(sys.argv[1:2]))
