"""Make the pictures in docs/images/ again, from the real window on the sample photos.

xvfb-run --server-args="-screen 0 1600x1000x24" .venv/bin/python packaging/screenshot.py [FOLDER]

It uses the detailed engine, which it downloads if need be, and leaves your own libraries alone.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from photobrowser import Library
from photobrowser.library import sample
from photobrowser.ui import start
from photobrowser.ui.shell.browser import Browser
from photobrowser.ui.shell.preferences import TILE_SIDE
from photobrowser.ui.shell.window import Window
from photobrowser.ui.tasks.scheduler import TaskKind
from photobrowser.ui.views.view import View

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"
SIZE = 1280, 830
NARROW_SIZE = 720, 745  # both panels fold away
WIDE_SIZE = 1440, 860  # “Show why” has room for every match
USUAL_TILES, LARGE_TILES = TILE_SIDE.default, 250  # pixels
QUALITY = 85
TIMEOUT = 300  # seconds
SETTLING = 2500  # milliseconds in which thumbnails arrive and fade in
# The sample records no positions, so its landmarks get theirs for the map: degrees north and east.
LANDMARKS = {
    "travel/avignon.jpg": (43.951, 4.807),
    "travel/carcassonne.jpg": (43.206, 2.364),
    "travel/chambord.jpg": (47.616, 1.517),
    "travel/chenonceau.jpg": (47.325, 1.070),
    "travel/lough-leane.jpg": (52.040, -9.550),
    "travel/mont-saint-michel.jpg": (48.636, -1.511),
    "travel/neuschwanstein.jpg": (47.558, 10.750),
    "travel/rocamadour.jpg": (44.799, 1.618),
    "travel/schwerin.jpg": (53.624, 11.419),
    "landscapes/autumn-hills.jpg": (42.950, -2.330),
    "landscapes/mountain-trail.jpg": (43.190, -4.820),
}
SIDECAR = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="{}" exif:GPSLongitude="{}"/>
</rdf:RDF></x:xmpmeta>"""


def run_for(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Tour:
    """Works the window as a person would, and saves what it shows."""

    def __init__(self, window: Window, target: Path) -> None:
        self.window = window
        self._target = target

    @property
    def browser(self) -> Browser:
        assert self.window.browser
        return self.window.browser

    def wait(self, condition: Callable[[], object] = lambda: True) -> None:
        deadline = time.monotonic() + TIMEOUT
        run_for(100)
        while not condition() or self.window.scheduler.is_busy(TaskKind.INTERACTIVE, TaskKind.WRITER):
            if time.monotonic() > deadline:
                raise SystemExit("The window did not get as far as the next picture.")
            run_for(50)

    def press(self, keys: str) -> None:
        for each in keys.split():
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(each))
            self.wait()

    def type(self, text: str) -> None:
        QTest.keyClicks(QApplication.focusWidget(), text)

    def go(self, view: View, tile_side: int = USUAL_TILES) -> None:
        self.browser.status.tile_side.setValue(tile_side)
        self.browser.navigator.go(view)
        self.wait(lambda: self.browser.result and self.browser.result.view == view)
        self.browser.pages.focus()

    def select(self, path: str) -> None:
        self.browser.select(path)
        self.browser.pages.focus()
        self.wait(lambda: self.browser.details.path == path)

    def dialog(self) -> QWidget:
        self.wait(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        assert dialog
        self.activate(dialog)
        return dialog

    def activate(self, widget: QWidget) -> None:
        """Under Xvfb there is no window manager to do it."""
        widget.activateWindow()
        self.wait(lambda: QApplication.activeWindow() is widget)

    def save(self, name: str, widget: QWidget | None = None) -> None:
        self.wait()
        run_for(SETTLING)
        self.wait()
        file = self._target / f"{name}.webp"
        if not (widget or self.window).grab().save(str(file), quality=QUALITY):
            raise SystemExit(f"{file} cannot be written.")
        print(file)


def show_finding(tour: Tour) -> None:
    tour.save("window")
    tour.go(View(text="a colourful bird on a branch"), LARGE_TILES)
    tour.select("animals/toucan.jpg")  # it has no caption
    tour.save("search")
    tour.go(View(like="plants/marigold.jpg"))
    tour.save("similar")
    tour.go(View("topics"))
    tour.save("topics")


def show_slider(tour: Tour) -> None:
    tour.window.resize(*NARROW_SIZE)
    tour.go(View(text="mountains"))
    for name, blend in (("slider-picture", 0.0), ("slider-caption", 1.0)):
        tour.browser.search.slider.set_blend(blend)
        tour.save(name)
    tour.browser.search.slider.set_blend(0.5)
    tour.window.resize(*WIDE_SIZE)
    tour.press("F9")
    tour.go(View("why", "mountains"))
    tour.select("people-and-things/pancakes.jpg")  # only its caption matches, as the details panel says
    tour.save("why")
    tour.window.resize(*SIZE)
    tour.press("F9")


def show_typing(tour: Tour) -> None:
    tour.go(View(text="safari animals"), LARGE_TILES)
    tour.select("animals/giraffes.jpg")
    tour.press("F2")
    tour.type("Giraffes on the morning drive")
    tour.save("caption")
    tour.press("Ctrl+A Del Esc")


def show_album(tour: Tour) -> None:
    tour.go(View(text="birds"))
    for name in ("kingfisher", "heron", "toucan", "spoonbills"):
        grid = tour.browser.pages.grid
        assert grid.arrangement
        position = grid.arrangement.position_of(f"animals/{name}.jpg")
        assert position is not None
        grid.toggle(position)
    tour.save("ticks")
    tour.press("A")
    tour.dialog()
    tour.type("Calendar")
    tour.press("Return")
    tour.activate(tour.window)
    tour.press("Ctrl+E")
    dialog = tour.dialog()
    boxes = {box.accessibleName(): box for box in dialog.findChildren(QLineEdit)}
    boxes["Save in"].setText("~/Desktop")  # the proposal names this machine's folders
    tour.save("export", dialog)
    tour.press("Esc")
    tour.activate(tour.window)
    tour.press("Esc")
    tour.select("animals/kingfisher.jpg")
    tour.press("F 5")
    tour.window.set_theme("dark")
    tour.press("Return")
    tour.wait(lambda: tour.browser.is_viewing)
    tour.save("viewer")
    tour.press("Esc")
    tour.window.set_theme("light")


def add_positions_and_copies(folder: Path) -> None:
    def coordinate(degrees: float, letters: str) -> str:
        whole, fraction = divmod(abs(degrees), 1)
        return f"{whole:.0f},{fraction * 60:.2f}{letters[degrees < 0]}"

    for path, (north, east) in LANDMARKS.items():
        text = SIDECAR.format(coordinate(north, "NS"), coordinate(east, "EW"))
        (folder / f"{path}.xmp").write_text(text, "utf-8")
    for name in ("old laptop", "sent"):
        (folder / name).mkdir()
    shutil.copy(folder / "animals/kitten.jpg", folder / "old laptop")
    with Image.open(folder / "animals/red-panda.jpg") as photo:
        photo.reduce(2).save(folder / "sent/panda.jpg")


def show_map_and_duplicates(tour: Tour) -> None:
    add_positions_and_copies(sample.copied())
    tour.press("F5")
    tour.wait(lambda: not tour.browser.indexer.is_running)
    tour.go(View("map"))
    tour.save("map")
    tour.go(View("duplicates"))
    tour.save("duplicates")


def photograph(window: Window, target: Path) -> None:
    tour = Tour(window, target)
    window.set_theme("light")
    window.resize(*SIZE)
    tour.activate(window)
    window.open_sample()
    tour.wait(lambda: window.browser and window.browser.examples.current)
    tour.wait(lambda: not tour.browser.indexer.is_running)
    for show in (show_finding, show_slider, show_typing, show_album, show_map_and_duplicates):
        show(tour)


def main() -> None:
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else IMAGES
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PHOTOBROWSER_HOME"] = home
        # With text and sidecars answered, the window asks no questions.
        Library(sample.copied()).index(engine="detailed", text=False, sidecars=False)
        window = start.open_window(None)
        sys.excepthook = sys.__excepthook__  # the window's own would keep a failure from the terminal
        try:
            photograph(window, target)
        finally:
            window.close()
            window.scheduler.close()


if __name__ == "__main__":
    main()
