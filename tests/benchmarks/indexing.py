"""How fast photos are indexed, beside a baseline measured in the same run.

python -m tests.benchmarks.indexing [PART...] [--photos 1000]

The baseline is rclip's method as we wrote it: a full decode on two threads, then ViT-B/32 at 256 pixels in
float32 on ONNX Runtime. Its weights are random, which does not change its speed.
"""

import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import numpy as np
import psutil
from PIL import Image

from photobrowser import Library, locations
from photobrowser.jobs import ignore
from photobrowser.networks import engines
from photobrowser.networks.graph import Graph
from photobrowser.networks.runtime import open_session
from photobrowser.photos.formats import decoding
from photobrowser.photos.metadata import describing
from photobrowser.workers import cores
from tests.benchmarks.places import scattered
from tests.benchmarks.reporting import SHARED, run, show

SIDE, PATCH, WIDTH, BATCH = 256, 32, 768, 8
ENDINGS = (".heic", ".avif", ".dng", ".nef", ".cr2", ".cr3", ".arw", ".raf", ".rw2", ".orf")


def camera_photos(given):
    folder = given.work / f"camera-{given.photos}"
    subprocess.run(
        [sys.executable, SHARED / "tools/make-camera-photos", folder, str(given.photos)], check=True
    )
    return folder


def vit(path):
    graph, chance = Graph(), np.random.default_rng(0)

    def linear(x, inputs, outputs):
        matrix = graph.constant(0.02 * chance.standard_normal((inputs, outputs), np.float32))
        return graph.add("Add", graph.add("MatMul", x, matrix), graph.constant(np.zeros(outputs)))

    def normed(x):
        return graph.add("LayerNormalization", x, graph.constant(np.ones(WIDTH)))

    patches = graph.input("patches", np.float32, [BATCH, (SIDE // PATCH) ** 2, 3 * PATCH**2])
    x = linear(patches, 3 * PATCH**2, WIDTH)
    for _ in range(12):
        y = normed(x)
        parts = [linear(y, WIDTH, WIDTH) for _ in "qkv"]
        mixed = graph.add("MultiHeadAttention", *parts, num_heads=12, domain="com.microsoft")
        x = graph.add("Add", x, linear(mixed, WIDTH, WIDTH))
        hidden = graph.add("Gelu", linear(normed(x), WIDTH, 4 * WIDTH))
        x = graph.add("Add", x, linear(hidden, 4 * WIDTH, WIDTH))
    path.write_bytes(graph.serialise(x))
    return open_session(path, cores())


def baseline(files, session):
    def patches(file):
        image = Image.open(file).convert("RGB")
        image = image.resize((SIDE * image.width // image.height, SIDE), Image.Resampling.BICUBIC)
        pixels = np.asarray(image, np.float32)[:, :SIDE] / 255
        return pixels.reshape(8, PATCH, 8, PATCH, 3).swapaxes(1, 2).reshape(64, -1)

    files, began = files[: len(files) // BATCH * BATCH], time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        decoded = threads.map(patches, files)
        for batch in zip(*[decoded] * BATCH, strict=True):
            session.run(None, {"patches": np.stack(batch)})
    return len(files) / (time.perf_counter() - began)


def decoding_alone(files):
    """No program that reads every photo can be faster."""

    def reduced(file):
        with Image.open(file) as image:
            image.draft(None, (256, 256))
            image.thumbnail((341, 256))

    began = time.perf_counter()
    with ThreadPoolExecutor(cores()) as threads:
        list(threads.map(reduced, files))
    return len(files) / (time.perf_counter() - began)


@contextmanager
def peak_memory():
    """Of the processes started meanwhile, in megabytes. Pages that they share count once."""
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(1):
            with suppress(psutil.Error):
                sizes = [each.memory_full_info().pss for each in psutil.Process().children(recursive=True)]
                peak[0] = max(peak[0], round(sum(sizes) / 1e6))

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()


def timed_index(folder, engine="fast", *flags):
    """Seconds for the whole command, and its peak memory."""
    began = time.perf_counter()
    with peak_memory() as peak:
        command = [sys.executable, "-m", "photobrowser", "index", folder, "--engine", engine, *flags]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began, peak[0]


def forget_libraries(given):
    os.environ["PHOTOBROWSER_HOME"] = str(given.work / "fresh-home")
    shutil.rmtree(locations.home(), ignore_errors=True)


def jpeg(given):
    folder = camera_photos(given)
    files = sorted(folder.iterdir())
    for engine in engines.ENGINES:
        engines.prepare(engine, ignore)
    session = vit(given.work / "baseline.onnx")
    before = baseline(files[:48], session)
    forget_libraries(given)
    passes = {engine: timed_index(folder, engine) for engine in engines.names()}
    forget_libraries(given)
    passes["both engines in one run"] = timed_index(folder, engines.BEST.name)
    usual = (before + baseline(files[-48:], session)) / 2
    show("baseline, before and after", per_second=usual, before=before)
    limit = decoding_alone(files[:100])
    show("reduced decoding and thumbnail alone", per_second=limit, ratio=limit / usual)
    for engine, (seconds, peak) in passes.items():
        speed = len(files) / seconds
        show(f"{engine}: the whole command", per_second=speed, ratio=speed / usual, peak_mb=peak)
    began = time.perf_counter()
    for file in files:
        describing.describe(folder, file.name, [])
    show("reading metadata", share_of_fast=(time.perf_counter() - began) / cores() / passes["fast"][0])


def positions(given):
    """The same photos without positions, and each near a town of its own. The quickest of three runs."""
    plain, placed = camera_photos(given), given.work / f"placed-{given.photos}"
    if not placed.exists():
        shutil.copytree(plain, placed)
        lines = ["SourceFile,XMP:GPSLatitude,XMP:GPSLongitude"]
        for file, (latitude, longitude) in zip(placed.iterdir(), scattered(given.photos), strict=True):
            lines.append(f"{file},{latitude},{longitude}")
        command = ["exiftool", "-quiet", "-overwrite_original", "-csv=-", placed]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)
    seconds = {plain: [], placed: []}
    for folder in [plain, placed] * 3:
        forget_libraries(given)
        seconds[folder].append(timed_index(folder)[0])
    with_places = sum(photo.place is not None for photo in Library(placed).photos())
    show(f"{with_places} photos with a place", ratio=min(seconds[placed]) / min(seconds[plain]))


def formats(given):
    """Milliseconds on one core, from the file to the pixels that are analysed."""
    files = [each for each in (SHARED / "data/real-files").rglob("*") if each.suffix.lower() in ENDINGS]
    made = given.work / "without-preview.heic"
    source = min(camera_photos(given).iterdir())
    if not made.exists():
        Image.open(source).save(made, quality=50)
    for file in (source, made, *sorted(each for each in files if each.stat().st_size > 500_000)):
        began = time.perf_counter()
        picture = decoding.decode(decoding.read_photo(file), None, 256)
        show(
            file.name,
            megapixels=picture.width * picture.height / 1e6,
            ms=round(1000 * (time.perf_counter() - began)),
        )


def sidecars(given):
    """One folder of tiny photos, each with a sidecar, until their captions are read."""

    class Read(Exception):
        pass

    def stop(progress):
        if progress.stage == "Indexing words":
            raise Read

    packet = (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="Day {} in Leeds"/>'
        "</rdf:RDF></x:xmpmeta>"
    )
    for count in (5000, 20_000):
        folder = given.work / f"sidecars-{count}"
        if not folder.exists():
            folder.mkdir()
            for number in range(count):
                Image.new("RGB", (8, 8), (number % 256, number // 256, 0)).save(folder / f"p{number}.jpg")
                (folder / f"p{number}.jpg.xmp").write_text(packet.format(number))
        forget_libraries(given)
        began = time.perf_counter()
        with suppress(Read):
            Library(folder).index(progress=stop)
        show(f"{count:,} photos with sidecars", seconds=time.perf_counter() - began)


if __name__ == "__main__":
    parts = {each.__name__: each for each in (jpeg, positions, formats, sidecars)}
    run(__doc__, parts, ("--photos", {"type": int, "default": 1000}))
