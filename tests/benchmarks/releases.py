"""Today's window beside the first release's, in turns on one machine.

xvfb-run python -m tests.benchmarks.releases [PART...] [--rounds 3]

The first release is taken from git into the work folder. It runs its own benchmarks there, in this
environment, with libraries and prepared networks of its own. A figure is the median of the rounds.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from photobrowser.networks import engines
from tests import published
from tests.benchmarks.indexing import camera_photos
from tests.benchmarks.reporting import SHARED, run, show

FIRST_RELEASE = "ee5da2f"
CHECKOUT = Path(__file__).resolve().parents[2]
LARGE, MILLION = 100_000, 1_000_000
_FIGURE = re.compile(r"\b(seconds|ms|mb|median_ms|p95_ms) ([\d.e+]+)")


@dataclass(frozen=True)
class Release:
    source: Path
    work: Path
    variables: dict

    def benchmark(self, module, *arguments):
        return self._figures("-m", f"tests.benchmarks.{module}", *arguments, "--work", self.work)

    def launch(self, folder, home="home"):
        script = Path(__file__).with_name("timed_launch.py")
        return self._figures("-P", script, folder, time.time(), PHOTOBROWSER_HOME=str(self.work / home))

    def first_launch(self, folder):
        shutil.rmtree(self.work / "fresh-home", ignore_errors=True)
        return self.launch(folder, "fresh-home")

    def window(self, photos, engine):
        figures = self.benchmark("scale", "window", "--photos", photos, "--engine", engine)
        (self.work / "home/window.json").unlink(missing_ok=True)  # or the launch may begin with a search
        return figures | self.launch(self.work / f"scale-{photos}")

    def _figures(self, *arguments, **variables):
        """Those that Python prints with these arguments. Of several with one label, the first."""
        variables |= self.variables | {"PYTHONPATH": str(self.source)}
        command = [sys.executable, *map(str, arguments)]
        printed = subprocess.check_output(command, cwd=self.source, env=os.environ | variables, text=True)
        figures = {}
        for line in printed.splitlines():
            for unit, value in _FIGURE.findall(line):
                figures.setdefault(f"{line.partition('  ')[0]}, {unit}", float(value))
        return figures


def today(given):
    return Release(CHECKOUT, given.work, {})


def first_release(given):
    work = given.work / "first-release"
    source = work / "source"
    if not source.exists():
        source.mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        (work / "shared").symlink_to(SHARED)
    cache = {"XDG_CACHE_HOME": str(work / "cache"), "PHOTOBROWSER_NETWORKS": published.FOLDER}
    return Release(source, work, cache)


def compare(given, now, then):
    """Each of the two gives one round's figures."""
    rounds = defaultdict(lambda: ([], []))
    for _ in range(given.rounds):
        for side, measure in enumerate((now, then)):
            for label, value in measure().items():
                rounds[label][side].append(value)
    for label, (new, old) in rounds.items():
        if new and old:
            show(label, today=np.median(new), first=np.median(old), ratio=np.median(new) / np.median(old))
        elif new:
            show(label, today=np.median(new))


def first_thumbnails(given):
    new, old = today(given), first_release(given)
    folder = camera_photos(given)
    old.first_launch(folder)  # it prepares its networks
    compare(given, lambda: new.first_launch(folder), lambda: old.first_launch(folder))


def windows(given, photos, engine):
    new, old = today(given), first_release(given)
    new.benchmark("scale", "build", "--photos", photos)
    old.benchmark("scale", "build", "--photos", LARGE)
    show(f"{photos:,} photos beside the first release's {LARGE:,}, {engine}")
    compare(given, lambda: new.window(photos, engine), lambda: old.window(LARGE, engine))


def large(given):
    for engine in engines.names():
        windows(given, LARGE, engine)


def million(given):
    windows(given, MILLION, engines.BEST.name)


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (first_thumbnails, large, million)},
        ("--rounds", {"type": int, "default": 3}),
        ("--photos", {"type": int, "default": 300, "help": "in the new folder"}),
    )
