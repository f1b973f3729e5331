"""Finding trips: in simulated lives, in a real collection's albums, and in a large library.

python -m tests.benchmarks.trips [PART...] [--dev] [--photos 100000]

It reports on seeds 100 to 109. With --dev it runs on seeds 0 to 4, which are for tuning. A found trip is
right if it and a true one share two thirds of all their photos. Recall is of the true trips with five photos
or more.
"""

import csv
import time
from collections import Counter
from datetime import datetime

import numpy as np

from photobrowser.library import OpenLibrary
from photobrowser.search import places, trips
from photobrowser.search.trips import folder_names, found
from tests import travels
from tests.benchmarks.lives import LIVES, Habits, Life
from tests.benchmarks.reporting import SHARED, run, show

MIN_SHARED = 2 / 3
MIN_PHOTOS = 5


def tally(life):
    truth = np.array(life.trips)
    sizes = np.bincount(truth[truth >= 0], minlength=len(life.lengths))
    every = found.find(travels.clues(life.photos))
    right = set()
    for trip in every:
        shared = np.bincount(truth[trip.rows] + 1, minlength=len(sizes) + 1)[1:]
        best = int(shared.argmax())
        if shared[best] >= MIN_SHARED * (sizes[best] + len(trip.rows) - shared[best]):
            right.add(best)
    counts = Counter(found=len(every), right=len(right))
    for number in np.flatnonzero(sizes >= MIN_PHOTOS).tolist():
        kind = "long" if life.lengths[number] >= 3 else "short"
        counts.update({kind: 1, f"{kind} right": number in right})
    return counts


def simulated(given):
    seeds = range(5) if given.dev else range(100, 110)
    for everyday in (1.5, 5):
        habits = Habits(everyday=everyday, positions_since=1, travels=False)
        false = sum(len(found.find(travels.clues(Life(habits, seed).photos))) for seed in seeds)
        label = f"never away, no positions, {everyday} photos a day"
        show(label, false_trips_a_year=round(false / len(seeds) / habits.years, 2))
    for name, habits in LIVES.items():
        counts = sum((tally(Life(habits, seed)) for seed in seeds), Counter())
        show(
            name,
            trips=counts["long"] + counts["short"],
            precision=round(counts["right"] / counts["found"], 2),
            recall_from_3_days=round(counts["long right"] / counts["long"], 2),
            recall_of_shorter=round(counts["short right"] / counts["short"], 2),
        )


def personal(given):
    """The posting dates stand in for those of taking. The everyday photos have no folders."""
    for collection in ("japan", "everyday"):
        with (SHARED / "data/personal" / collection / "photos.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        taken = [
            travels.Taken(f"{row.get('album', '')}/{row['file']}", datetime.fromisoformat(row["posted"]))
            for row in rows
        ]
        every = found.find(travels.clues(taken))
        show(collection, photos=len(rows), trips=len(every), in_trips=sum(len(each.rows) for each in every))
        for trip in every:
            show(f"  {trip.label}", photos=len(trip.rows))


def speed(given):
    """In milliseconds of the processor, the least of five. The window shares the first figure's loading."""
    scale = given.photos / 100_000
    habits = Habits(years=20, everyday=8 * scale, on_trips=60 * scale, positions_since=0.3, albums=True)
    folder = given.work / f"trips-{given.photos}"
    folder.mkdir(parents=True, exist_ok=True)
    library = OpenLibrary.of(folder, create=True)
    if not library.is_indexed:
        travels.store(library, Life(habits, 0).photos[-given.photos :])
    times = []
    for _ in range(5):
        folder_names.read.cache_clear()
        with OpenLibrary(library.directory).reading() as snapshot:
            start = time.process_time()
            places.positions(snapshot)
            places.addresses(snapshot)
            folders = snapshot.catalogue.folders
            loaded = time.process_time()
            every = trips.of_library(snapshot)
            times.append((loaded - start, time.process_time() - loaded))
    shared, own = (1000 * np.min(times, axis=0)).round().tolist()
    label = f"{len(snapshot):,} photos, {len(folders)} folders, {len(every)} trips"
    show(label, places_and_folders=shared, trips=own)


if __name__ == "__main__":
    run(
        __doc__,
        {"simulated": simulated, "personal": personal, "speed": speed},
        ("--dev", {"action": "store_true"}),
        ("--photos", {"type": int, "default": 100_000}),
    )
