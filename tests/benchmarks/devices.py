"""The passes over pixels with more cores, and with a GPU.

python -m tests.benchmarks.devices FOLDER [--cores 2 4 8 16] [--device cuda]

FOLDER holds 12-megapixel JPEGs, a few thousand for a large machine. Each pass is timed with the start of its
processes, and a GPU's with the loading of torch. Only Linux lets it choose the cores.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from photobrowser.indexing import analysis, files
from photobrowser.indexing.job import Job, pool_size
from photobrowser.jobs import Control, ignore
from photobrowser.learning.arrays import unit
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, gpu
from photobrowser.store import database, problems, vectors
from photobrowser.workers import Pool
from tests.benchmarks.reporting import show


def passes(folder, cores, device):
    """Shows their speed, and returns each analyser's vectors by picture key."""
    os.sched_setaffinity(0, range(cores))
    os.environ[gpu.VARIABLE] = device
    with tempfile.TemporaryDirectory() as home:
        os.environ["PHOTOBROWSER_HOME"] = home
        library = OpenLibrary.of(folder, create=True)
        library.change(engine=engines.BEST.name)
        speeds = {}
        with database.open_for_writing(library.directory) as db, Pool(pool_size()) as pool:
            job = Job(folder, library.directory, db, pool, ignore, Control())
            files.update(job, library.settings)
            for engine in engines.ENGINES:
                began = time.perf_counter()
                count = len(analysis.analyse(job, engine, set()))
                speeds[engine.name] = count / (time.perf_counter() - began)
                pool.rest()
            show(f"{count} photos, {cores} cores, device {device}: photos a second", **speeds)
            for problem in (*problems.failures(db), *problems.warnings(db)):
                print(problem)
            pictures = np.array([id for (id,) in db.execute("SELECT id FROM pictures ORDER BY key")])
            return {each.name: vectors.load(db, each.space, pictures).rows for each in engines.BEST.analysers}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cores", type=int, nargs="+", default=[2, 4, 8, 16])
    parser.add_argument("--device", default="cuda", help='as torch names it, or "off"')
    given = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    engines.prepare(engines.BEST, ignore)
    for cores in given.cores:
        on_cpu = passes(given.folder.resolve(), cores, "off")
        if given.device != "off":
            for name, rows in passes(given.folder.resolve(), cores, given.device).items():
                cosines = np.vecdot(unit(rows), unit(on_cpu[name]))
                show(
                    f"{name}: cosine to the CPU's vectors",
                    mean=cosines.mean().item(),
                    least=cosines.min().item(),
                )


if __name__ == "__main__":
    main()
