"""Launches the real window again and again while the cores are busy, and counts the crashes.

python -m tests.benchmarks.launches [--count 200] [--load PROCESSES] [FOLDER]

Each launch is a process, which closes its window once the thumbnails in sight are painted. The folder, by
default the sample photos, is indexed first, into a temporary home. Without a screen, use xvfb-run.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from photobrowser import locations
from tests.benchmarks.reporting import show

LAUNCH_TIMEOUT = 120  # seconds
PAINTED = "painted"
CLEAN = "clean"


def run_window(folder):
    """One launch: what `photobrowser FOLDER` runs, with a timer that closes the window."""
    from photobrowser.ui import start

    open_window = start.open_window

    def open_and_watch(*arguments):
        window = open_window(*arguments)
        from PySide6.QtCore import QTimer  # after the window's own imports, which it must not change

        def close_if_filled():
            grid = window.browser.pages.main
            if grid.arrangement and grid.in_sight() and all(map(grid.thumbnail, grid.in_sight())):
                timer.stop()
                window.repaint()
                print(PAINTED, flush=True)
                window.close()

        timer = QTimer(window, interval=50)
        timer.timeout.connect(close_if_filled)
        timer.start()
        return window

    start.open_window = open_and_watch
    start.run(Path(folder))


def launch(folder):
    """How it ended."""
    from photobrowser import logs

    code = f"import sys; from {__spec__.name} import run_window; run_window(sys.argv[1])"
    logs.file().unlink(missing_ok=True)
    try:
        done = subprocess.run(
            [sys.executable, "-X", "faulthandler", "-c", code, folder],
            capture_output=True,
            text=True,
            timeout=LAUNCH_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        return "hung"
    if done.returncode or PAINTED not in done.stdout:
        print(f"exit status {done.returncode}\n{done.stderr}", flush=True)
        return "crashed"
    if logs.file().exists():
        print(logs.file().read_text(encoding="utf-8"), flush=True)
        return "logged"
    return CLEAN


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=locations.shipped("resources/sample"))
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="processes that keep a core busy")
    given = parser.parse_args()
    endings = Counter(dict.fromkeys((CLEAN, "crashed", "hung", "logged"), 0))
    with tempfile.TemporaryDirectory() as home:
        os.environ["PHOTOBROWSER_HOME"] = home
        subprocess.run([sys.executable, "-m", "photobrowser", "index", given.folder], check=True)
        # Each spins until its parent is gone, so that none outlives a run that is killed.
        spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(100_000))"
        spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(given.load)]
        began = time.monotonic()
        try:
            for number in range(1, given.count + 1):
                endings[launch(given.folder)] += 1
                if number % 20 == 0 or number == given.count:
                    show(f"{number} launches", **endings, seconds=round(time.monotonic() - began))
        finally:
            for spinner in spinners:
                spinner.kill()
                spinner.wait()
    return endings[CLEAN] != given.count


if __name__ == "__main__":
    sys.exit(main())
