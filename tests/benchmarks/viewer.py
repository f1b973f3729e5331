"""Times the viewer in the real window, on large photos.

xvfb-run -s "-screen 0 1920x1200x24" python -m tests.benchmarks.viewer [PART...]

The photos are sample photos, enlarged and given grain, so that they take as many bytes as a camera's.
"""

import time
from contextlib import contextmanager

import numpy as np
import psutil
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photobrowser import Library
from photobrowser.ui import start
from photobrowser.ui.shell.preferences import ENGINE
from photobrowser.ui.shell.window import Window
from photobrowser.ui.tasks.scheduler import Scheduler, TaskKind
from tests.benchmarks.reporting import run, show
from tests.benchmarks.window import wait_until
from tests.folders import SAMPLE, WHOLE_SAMPLE

WINDOW = 1920, 1080
KEY_REPEAT = 1 / 30  # seconds


def photos(folder, count, size):
    folder.mkdir(parents=True, exist_ok=True)
    grain = Image.effect_noise((1000, 1000), 40).convert("RGB")
    for number, name in enumerate(WHOLE_SAMPLE[:count]):
        if not (file := folder / f"{number:02}.jpg").exists():
            image = Image.open(SAMPLE / name).convert("RGB").resize(size, Image.Resampling.BILINEAR)
            for x in range(0, size[0], grain.width):
                for y in range(0, size[1], grain.height):
                    box = x, y, x + grain.width, y + grain.height
                    image.paste(Image.blend(image.crop(box), grain, 0.15), box)
            image.save(file, quality=92)
    Library(folder).index()
    show(f"{count} photos of {size}", mb_each=np.mean([f.stat().st_size for f in folder.iterdir()]) / 1e6)
    return folder


@contextmanager
def opened(folder):
    window = Window(Scheduler()) if QApplication.instance() else start.open_window(None)
    window.show()
    try:
        window.preferences.put(ENGINE, "fast")
        window.resize(*WINDOW)
        window.open_at_launch(folder)
        window.browser.indexer.pause()
        wait_until(lambda: window.browser.pages.main.arrangement)
        window.browser.pages.main.choose(0)
        settle(window)
        yield window, window.workspace.photo_actions
    finally:
        window.close()
        window.scheduler.close()


def settle(window):
    wait_until(lambda: not window.scheduler.is_busy(TaskKind.INTERACTIVE))


def until_sharp(actions, step):
    """Milliseconds to the first frame, to the sharp one, and of the longest stall between them."""
    began = time.perf_counter()
    step()
    viewer = actions.viewer
    viewer.window().repaint()
    first = time.perf_counter()
    if viewer.is_sharp:
        return 1000 * (first - began), 1000 * (first - began), 0
    stall = wait_until(lambda: viewer.is_sharp)
    viewer.stage.repaint()
    return 1000 * (first - began), 1000 * (time.perf_counter() - began), 1000 * stall


def report(label, times):
    first, sharp, stall = np.array(times, float).T
    show(
        label, first_ms=np.median(first), sharp_ms=np.median(sharp), most_ms=sharp.max(), stall_ms=stall.max()
    )


def timed(window, actions, label, steps, prepare=lambda: None):
    times = []
    for step in steps:
        prepare()
        settle(window)
        times.append(until_sharp(actions, step))
    report(label, times)


def memory():
    window = psutil.Process()
    workers = sum(each.memory_info().rss for each in window.children())
    return {"window_mb": round(window.memory_info().rss / 1e6), "workers_mb": round(workers / 1e6)}


def stepping(given):
    with opened(photos(given.work / "12-megapixels", 24, (4000, 3000))) as (window, actions):
        timed(window, actions, "opening", [actions.open_viewer])
        viewer = actions.viewer

        def press(key):
            return lambda: QTest.keyClick(viewer.stage, key)

        timed(window, actions, "the next photo", [press(Qt.Key.Key_Right)] * 23)
        jumps = [lambda at=7 * number % 24: viewer.go(at) for number in range(1, 21)]
        timed(window, actions, "a photo that was not read ahead", jumps)
        timed(window, actions, "100%", [viewer.stage.switch_zoom] * 10, lambda: viewer.step(-1))
        viewer.go(0)
        settle(window)
        began = time.perf_counter()
        for number in range(1, 23):
            press(Qt.Key.Key_Right)()
            wait_until(lambda number=number: time.perf_counter() > began + number * KEY_REPEAT)
        show("holding the key, at 30 a second", steps_a_second=22 / (time.perf_counter() - began))
        report("its last photo", [until_sharp(actions, press(Qt.Key.Key_Right))])
        show("memory", **memory())


def huge(given):
    with opened(photos(given.work / "200-megapixels", 1, (16320, 12240))) as (window, actions):
        timed(window, actions, "opening", [actions.open_viewer])
        stage = actions.viewer.stage
        timed(window, actions, "100%", [stage.switch_zoom])
        timed(
            window, actions, "a pan by a screen", [lambda: stage.frame(stage.framing.panned((1600, 0)))] * 4
        )
        show("memory", **memory())
        actions.viewer.close()
        settle(window)
        show("memory after closing", **memory())


if __name__ == "__main__":
    run(__doc__, {"stepping": stepping, "huge": huge})
