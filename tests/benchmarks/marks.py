"""What one mark costs as the typed data grows, backup included, and what many ratings cost with sidecars on.

python -m tests.benchmarks.marks
"""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from photobrowser import Library
from photobrowser.annotations.marking import Marking
from photobrowser.library import OpenLibrary
from photobrowser.search.marks import marks_of
from photobrowser.store.typed import anchors, annotations, backups
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.annotations import Annotation
from photobrowser.store.typed.marks import RATING
from tests.folders import SAMPLE, WHOLE_SAMPLE


def cpu_ms(work, times=9, before=lambda number: None):
    """The median. The processor's time leaves out waiting for the disk."""
    taken = []
    for number in range(times):
        before(number)
        began = time.process_time()
        work(number)
        taken.append(1000 * (time.process_time() - began))
    return statistics.median(taken)


def add_ratings(opened, numbers):
    """Of photos that are not there."""
    with typed_database.write_transaction(opened.directory) as typed:
        for number in numbers:
            anchor = anchors.put(
                typed, anchors.Anchor(anchors.add(typed, "").id, f"{number}.jpg", f"{number:032}")
            )
            annotations.put(typed, annotations.begin_edit(typed), Annotation(anchor.id, RATING, "", 3))
        typed.commit()
        backups.update(opened.directory)


def main(scratch):
    os.environ["PHOTOBROWSER_HOME"] = str(scratch / "home")
    folder = shutil.copytree(SAMPLE, scratch / "photos")
    Library(folder).index(sidecars=True)
    opened = OpenLibrary.of(folder)

    def rate(paths):
        return lambda number: opened.marks.mark(dict.fromkeys(paths), Marking(rating=number % 5 + 1))

    print(f"{len(WHOLE_SAMPLE)} ratings at once, with sidecars: {cpu_ms(rate(WHOLE_SAMPLE), 3):.0f} ms")
    for before, count in ((0, 1_000), (1_000, 10_000), (10_000, 100_000)):
        add_ratings(opened, range(before, count))
        one = cpu_ms(rate(WHOLE_SAMPLE[:1]))
        first = cpu_ms(lambda _: marks_of(OpenLibrary.of(folder).snapshot()), 3)
        after = cpu_ms(lambda _: marks_of(opened.snapshot()), before=rate(WHOLE_SAMPLE[:1]))
        print(f"{count:,} marks: one more {one:.0f} ms, showing it {after:.0f} ms, at launch {first:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
