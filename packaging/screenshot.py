"""Make docs/screenshot.png: the sample's first suggested search, with “Show why” on.

xvfb-run --server-args="-screen 0 1600x1000x24" .venv/bin/python packaging/screenshot.py

It uses the fast engine, as a first run does, and a temporary home, so it leaves your libraries alone.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from photobrowser import Library
from photobrowser.library import sample
from photobrowser.networks import engines
from photobrowser.ui import start
from photobrowser.ui.shell.preferences import ENGINE
from photobrowser.ui.shell.window import Window
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.view import View

TARGET = Path(__file__).resolve().parents[1] / "docs/screenshot.png"
SIZE = 1440, 900
CHOSEN = "people-and-things/pancakes.jpg"  # only its caption matches, as the details panel then says
TIMEOUT = 120  # seconds
SETTLING = 1000  # milliseconds in which thumbnails arrive and fade in


def run_for(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait(window: Window, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition() or window.scheduler.is_busy(TaskKind.INTERACTIVE):
        if time.monotonic() > deadline:
            raise SystemExit("The window did not get as far as the screenshot.")
        run_for(50)
    run_for(SETTLING)


def photograph(window: Window) -> None:
    window.preferences.put(ENGINE, engines.DEFAULT.name)  # or a banner would offer the other one
    window.set_theme("light")
    window.resize(*SIZE)
    window.open_sample()
    wait(window, lambda: window.browser and window.browser.examples.current)
    browser = window.browser
    assert browser
    browser.navigator.go(View("why", browser.examples.current[0].text))
    wait(window, lambda: browser.pages.why.isVisible() and not browser.indexer.is_running)
    browser.select(CHOSEN)
    browser.pages.focus()
    wait(window, lambda: browser.details.path == CHOSEN)
    if not window.grab().save(str(TARGET)):
        raise SystemExit(f"{TARGET} cannot be written.")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["PHOTOBROWSER_HOME"] = home
        Library(sample.copied()).index()
        window = start.open_window(None)
        try:
            photograph(window)
        finally:
            window.close()
            window.scheduler.close()


if __name__ == "__main__":
    main()
