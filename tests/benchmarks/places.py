"""How well positions become addresses, and what that costs.

python -m tests.benchmarks.places [--misses]

The positions are model-labelled. positions-dev.tsv is the one to tune on. The other two have since informed
the method too, so a fair figure needs new positions.
"""

import csv
import sys
import time
from pathlib import Path

import numpy as np

from photobrowser.language.words import fold
from photobrowser.places import table
from photobrowser.places.gazetteer import Gazetteer


def judge(gazetteer, name):
    """For each line: the line, its address, whether the country is right, and whether the city finds it."""
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        lines = list(csv.DictReader(file, delimiter="\t"))
    positions = np.array([(line["latitude"], line["longitude"]) for line in lines], float)
    for line, address in zip(lines, gazetteer.addresses(positions, [None] * len(lines)), strict=True):
        names = [text for part in (address.city, address.district) for text in (part.text, *part.others)]
        yield line, address, address.country.text == line["country"], fold(line["city"]) in map(fold, names)


def accuracy(name, show_misses):
    judged = list(judge(Gazetteer(), name))
    countries = sum(each[2] for each in judged)
    cities = sum(each[3] for each in judged)
    print(f"{name}: of {len(judged)}, the country is right for {countries} and the city finds {cities}")
    for line, address, *are_right in judged:
        if show_misses and not all(are_right):
            print(f"  {line['spot']} ({line['city']}, {line['country']}): {address.label}")


def scattered(count):
    """Positions within some km of random towns: nearly each is in a place of its own, which costs most."""
    towns = table.load()
    random = np.random.default_rng(0)
    chosen = random.integers(len(towns.latitudes), size=count)
    positions = np.column_stack([towns.latitudes[chosen], towns.longitudes[chosen]])
    return positions + random.normal(0, 0.03, positions.shape)


def cost(count):
    positions = scattered(count)
    start = time.process_time()
    Gazetteer().addresses(positions, [None] * count)
    seconds = time.process_time() - start
    print(f"{count} positions, with loading: {seconds:.2f} s of CPU, {1000 * seconds / count:.2f} ms each")


if __name__ == "__main__":
    for name in ("positions-dev.tsv", "positions.tsv", "positions-later.tsv"):
        accuracy(name, "--misses" in sys.argv)
    for count in (100, 10_000):
        cost(count)
