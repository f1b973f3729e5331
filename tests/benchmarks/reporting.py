"""What the benchmarks share: their command line, and how they print."""

import argparse
import os
from pathlib import Path

import numpy as np

from photobrowser import locations

SHARED = Path(__file__).resolve().parents[3] / "shared"


def run(description, parts, *flags):
    """Calls the chosen parts. Their libraries are kept in the work folder, so a second run is quick."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}; all by default")
    parser.add_argument("--work", type=Path, default=locations.cache().with_name("photobrowser-benchmarks"))
    for name, options in flags:
        parser.add_argument(name, **options)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    if not SHARED.is_dir():
        parser.error(f"the data in {SHARED} is needed")
    os.environ["PHOTOBROWSER_HOME"] = str(given.work / "home")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile the package again
    for name in given.parts or parts:
        print(f"\n== {name}", flush=True)
        parts[name](given)


def with_interval(values):
    """The mean, and its 95% interval by the bootstrap."""
    from photobrowser.learning import metrics  # slow to import, which would count towards a timed launch

    values = np.asarray(values, float)
    if not len(values):
        return "none"
    low, high = metrics.interval(values)
    return f"{values.mean():.3g} ({low:.3g} to {high:.3g})"


def show(label, **figures):
    cells = (
        f"{name} {value:.4g}" if isinstance(value, float) else f"{name} {value}"
        for name, value in figures.items()
    )
    print(f"{label:<58}", "  ".join(cells), flush=True)
