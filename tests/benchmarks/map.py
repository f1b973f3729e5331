"""The map's frames beside the grid's, in one window of the same size.

xvfb-run -s "-screen 0 1400x900x24" python -m tests.benchmarks.map [PART...] [--photos 100000]

The library's rows repeat the sample's pictures, and each has a thumbnail of its own loaded. A frame is all
that the window does to repaint, while tiles and thumbnails load beside it. `cpu` is the window's thread's.
"""

import dataclasses
import gc
import sys
import time

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication, QStackedWidget

from photobrowser import Library, locations
from photobrowser.library import OpenLibrary
from photobrowser.places import outlines
from photobrowser.places.address import Address, Name
from photobrowser.search.places import Addresses
from photobrowser.ui import start
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.grid import Grid
from photobrowser.ui.map.page import MapPage
from photobrowser.ui.map.projection import Camera
from photobrowser.ui.shell.preferences import TILE_SIDE
from photobrowser.ui.tasks.scheduler import Scheduler, TaskGroup, TaskKind
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme
from tests.benchmarks.reporting import run, show
from tests.benchmarks.window import wait_until

SIZE = (1100, 760)

HOME = (50.94, 6.96)
FRAME = 1 / 60
STEP = 20  # pixels of scrolling or dragging in a frame


class TimedWindow(QStackedWidget):
    def __init__(self):
        self.frames = []
        super().__init__()

    def event(self, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        began = np.array([time.perf_counter(), time.thread_time()])
        handled = super().event(event)
        self.frames.append(1000 * ([time.perf_counter(), time.thread_time()] - began))
        return handled

    def time(self, label, steps, pause=FRAME):
        self.frames = []
        for step in steps:
            until = time.perf_counter() + pause
            step()
            wait_until(lambda until=until: time.perf_counter() >= until)
        wall, cpu = np.transpose(self.frames)
        figures = {"median": np.median(wall), "p95": np.quantile(wall, 0.95), "worst": wall.max()}
        figures |= {"cpu_median": np.median(cpu), "cpu_p95": np.quantile(cpu, 0.95), "cpu_worst": cpu.max()}
        show(f"{label}, {len(wall)} frames, ms", **{name: round(each, 1) for name, each in figures.items()})


def repeated(catalogue, count):
    rows = np.arange(count) % len(catalogue)
    columns = ("pictures", "text_ids", "is_captioned", "day_numbers", "is_dated", "covers")
    return dataclasses.replace(
        catalogue,
        paths=[f"{row}.jpg" for row in range(count)],
        **{name: getattr(catalogue, name)[rows] for name in columns},
    )


def scattered(count, towns, share_at_home):
    """Around home and some real towns, each of which is an address."""
    chance = np.random.default_rng(0)
    labels = outlines.read().labels
    chosen = chance.choice(np.flatnonzero(~labels.is_country), towns, replace=False)
    middles = np.vstack([HOME, labels.points[chosen]])
    names = ["Cologne", *(labels.texts[each] for each in chosen)]
    places = np.where(chance.random(count) < share_at_home, 0, chance.integers(1, towns + 1, count))
    positions = middles[places] + chance.normal(0, 0.03, (count, 2))
    by_id = {number + 1: Address(city=Name(name)) for number, name in enumerate(names)}
    return positions, Addresses(places + 1, by_id)


def measure(given, towns, share_at_home):
    sample = locations.shipped("resources/sample")
    Library(sample).index(engine="fast")
    library = OpenLibrary.of(sample)
    catalogue = repeated(library.snapshot().catalogue, given.photos)
    positions, addresses = scattered(given.photos, towns, share_at_home)
    rows = np.arange(given.photos)
    gc.freeze()
    scheduler = Scheduler()
    tasks = TaskGroup(scheduler)
    window = TimedWindow()
    thumbnails = Thumbnails(library, tasks, window)
    grid = Grid(thumbnails, TILE_SIDE.default, "Photos")
    page = MapPage(thumbnails, tasks)
    window.addWidget(grid)
    window.addWidget(page)
    window.resize(*SIZE)
    window.show()
    motion = page.canvas.motion

    def settle():
        for _ in range(3):
            wait_until(lambda: not scheduler.is_busy(TaskKind.INTERACTIVE))

    def drag(frame):
        motion.jump(motion.now.moved(STEP * np.cos(frame / 15), STEP * np.sin(frame / 15)))

    grid.show_arrangement(Arrangement(catalogue, rows), scroll_to=0)
    settle()
    bar = grid.verticalScrollBar()
    for step in (STEP, 100):
        window.time(f"grid, scrolling by {step}", [lambda by=step: bar.setValue(bar.value() + by)] * 200)

    settle()
    began = time.perf_counter()
    page.show_photos(catalogue, rows, positions, addresses, fit=True)
    window.setCurrentWidget(page)
    stall = wait_until(lambda: page.canvas.backdrop.labels and not scheduler.is_busy(TaskKind.INTERACTIVE))
    show("first showing, until all is drawn", seconds=time.perf_counter() - began, stall_ms=1000 * stall)
    for zoom in (2.5, 6.0, 12.0):
        page.camera = Camera(*HOME, zoom)
        settle()
        label = f"map, panning at zoom {zoom} ({len(page.canvas.markers())} markers)"
        window.time(label, (lambda frame=frame: drag(frame) for frame in range(190)))
    page.camera = Camera(*HOME, 2)
    settle()
    middle = QPointF(*SIZE) / 2
    for label, by in (("in", 0.5), ("out", -0.5)):
        window.time(f"map, zooming {label}", [lambda by=by: motion.zoom_by(by, middle)] * 24, pause=0.15)

    chance = np.random.default_rng(0)
    for count in (given.photos, given.photos // 100):
        calls, waits = [], []
        for _ in range(10):
            found = chance.permutation(rows)[:count]
            earlier = page.canvas.photos
            began = time.perf_counter()
            page.show_photos(catalogue, found, positions, addresses, fit=False)
            calls.append(1000 * (time.perf_counter() - began))
            wait_until(lambda earlier=earlier: page.canvas.photos is not earlier)
            waits.append(1000 * (time.perf_counter() - began))
            settle()
        show(f"show_photos of {count:,}, median ms", call=np.median(calls), until_shown=np.median(waits))
    window.close()
    thumbnails.close()
    scheduler.close()


def family(given):
    """Half at home, and the rest in 300 towns."""
    measure(given, 300, 0.5)


def everywhere(given):
    """As crowded as the map gets."""
    measure(given, 30_000, 0.1)


if __name__ == "__main__":
    application = QApplication([])
    application.setStyle("Fusion")
    theme.apply("light")
    sys.setswitchinterval(start.SWITCH_INTERVAL)
    run(
        __doc__,
        {each.__name__: each for each in (family, everywhere)},
        ("--photos", {"type": int, "default": 100_000}),
    )
