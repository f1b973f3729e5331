"""Measures what videos cost the window's thread, in processor time.

xvfb-run -s "-screen 0 1920x1200x24" python -m tests.benchmarks.video_tiles

The videos are sample photos, joined into small clips.
"""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint

from photobrowser import Library
from tests.benchmarks.reporting import run, show
from tests.benchmarks.viewer import opened, settle
from tests.clips import make_clip
from tests.folders import SAMPLE, WHOLE_SAMPLE

VIDEOS = 40
SCENES = 4  # of each
ROUNDS = 15


def clips(folder):
    for number in range(VIDEOS):
        if not (file := folder / f"{number:02}.mp4").exists():
            scenes = [SAMPLE / name for name in WHOLE_SAMPLE[number : number + SCENES]]
            make_clip(file, scenes, 5 + number, size=(480, 360), rate=1, keyframes=5)
    Library(folder).index(videos=True)
    return folder


def cost(step):
    """In milliseconds."""
    began = time.thread_time()
    step()
    return 1000 * (time.thread_time() - began)


def painting(given):
    with opened(clips(given.work / "video-tiles")) as (window, _):
        grid = window.browser.pages.main
        paint = grid.viewport().repaint
        paint()
        settle(window)
        as_videos = grid.arrangement
        as_photos = replace(as_videos, videos=None)
        tile = grid.picture_of(1)
        costs = {"photos": [], "videos": [], "skimming": []}
        for _ in range(ROUNDS):
            grid.point_at(None)
            for name, arrangement in (("photos", as_photos), ("videos", as_videos)):
                grid.arrangement = arrangement
                costs[name] += [cost(paint) for _ in range(SCENES)]
            for scene in range(SCENES):
                point = QPoint(tile.x() + int((scene + 0.5) / SCENES * tile.width()), tile.center().y())
                costs["skimming"].append(cost(lambda point=point: (grid.point_at(point), paint())))
                settle(window)
        for name, each in costs.items():
            ratio = np.median(each) / np.median(costs["photos"])
            show(name, tiles=len(grid.in_sight()), ms=np.median(each), of_photos=ratio)


if __name__ == "__main__":
    run(__doc__, {"painting": painting})
