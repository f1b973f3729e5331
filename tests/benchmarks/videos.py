"""What a long video costs beside photos, and whether every photo of a slide show gets a frame.

python -m tests.benchmarks.videos [PART...] [--engine fast] [--clips 40] [--split test]

Costs are processor time of the whole `index` command with its workers, less that for a folder of one photo.
"""

import io
import resource
import shutil
import time
from fractions import Fraction
from itertools import cycle, islice

import av
import numpy as np
import psutil
from PIL import Image, ImageOps

from photobrowser.photos.videos import read_video, video_key
from tests.benchmarks.indexing import camera_photos, forget_libraries, timed_index
from tests.benchmarks.reporting import SHARED, run, show
from tests.clips import make_clip

FLICKR = SHARED / "data/flickr8k"
SIZE, RATE, BIT_RATE = (1920, 1080), 30, 16_000_000  # as phones record
SECONDS, SCENES, PHOTOS = 600, 25, 60
# Container, codec, size, frames a second and between keyframes. x264's quickest preset sees no cuts.
SLIDE_SHOWS = (
    (".mp4", "libx264", (640, 360), 25, 250),
    (".mkv", "libx264", (480, 360), 10, 250),
    (".mts", "libx264", (640, 360), 25, 250),
    (".avi", "mpeg4", (480, 360), 15, 12),
    (".mov", "libx264", (360, 640), 1, 250),
)


def flickr_photos(split):
    return [
        FLICKR / "images" / name for name in (FLICKR / f"Flickr_8k.{split}Images.txt").read_text().split()
    ]


def panning(photo, count):
    """Frames that move over the photo, with a sensor's noise."""
    wide = ImageOps.fit(Image.open(photo).convert("RGB"), (SIZE[0] + 2 * count, SIZE[1]))
    planes = np.asarray(wide.convert("YCbCr")).transpose(2, 0, 1) // 8 * 7 + 12
    noise = np.random.default_rng(0).integers(0, 9, (SIZE[1] + 64, SIZE[0]), np.uint8)
    for number in range(count):
        part = planes[:, :, 2 * number :][:, :, : SIZE[0]]
        luma = part[0] + noise[number * 17 % 64 :][: SIZE[1]]
        pixels = np.concatenate([luma.ravel(), part[1:, ::2, ::2].ravel()])
        yield av.VideoFrame.from_ndarray(pixels.reshape(-1, SIZE[0]), "yuv420p")


def scenes(keyframes):
    """An MP4 of 25 pans, each from one keyframe to the next."""
    buffer = io.BytesIO()
    with av.open(buffer, "w", "mp4") as output:
        stream = output.add_stream("libx264", RATE, {"preset": "superfast", "sc_threshold": "0"})
        stream.width, stream.height = SIZE
        stream.bit_rate, stream.gop_size, stream.thread_count = BIT_RATE, keyframes, 1
        frames = (frame for photo in flickr_photos("dev")[:SCENES] for frame in panning(photo, keyframes))
        for number, frame in enumerate(frames):
            frame.pts, frame.time_base = number, Fraction(1, RATE)
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return buffer.getvalue()


def long_video(given, keyframes):
    """Ten minutes of those scenes, in an order without a period."""
    path = given.work / f"video-{keyframes}" / "long.mp4"
    if path.exists():
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = given.work / "unfinished-video"
    with av.open(io.BytesIO(scenes(keyframes))) as source, av.open(str(unfinished), "w", "mp4") as output:
        stream = output.add_stream_from_template(source.streams.video[0])
        packets = [each for each in source.demux() if each.size]
        length = round(keyframes / RATE / packets[0].time_base)
        chance = np.random.default_rng(0)
        order = [scene for _ in range(SECONDS) for scene in chance.permutation(SCENES).tolist()]
        for number, scene in enumerate(order[: SECONDS * RATE // keyframes]):
            for packet in packets[scene * keyframes :][:keyframes]:
                copy, shift = av.Packet(bytes(packet)), (number - scene) * length
                copy.pts, copy.dts, copy.duration = packet.pts + shift, packet.dts + shift, packet.duration
                copy.time_base, copy.is_keyframe, copy.stream = packet.time_base, packet.is_keyframe, stream
                output.mux(copy)
    return unfinished.replace(path)


def reading(given):
    """Without the networks."""
    for keyframes in (RATE, 250):
        path = long_video(given, keyframes)
        began, read = time.process_time(), psutil.Process().io_counters().read_chars
        video = read_video(path, 256)
        seconds, read = time.process_time() - began, psutil.Process().io_counters().read_chars - read
        began = time.process_time()
        video_key(path)
        show(
            f"a keyframe in {keyframes} frames, {path.stat().st_size / 1e6:.0f} MB",
            frames=len(video.frames),
            seconds=seconds,
            share_read=read / path.stat().st_size,
            key_ms=1000 * (time.process_time() - began),
        )


def cost(given):
    def index(files):
        folder = given.work / "video-cost"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for file in files:
            (folder / file.name).hardlink_to(file)
        forget_libraries(given)
        began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        peak = timed_index(folder, given.engine, "--videos", "yes")[1]
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began, peak

    given.photos = PHOTOS + 1
    photos = sorted(camera_photos(given).iterdir())
    folders = {"one photo": photos[:1], f"{PHOTOS} photos": photos}
    for keyframes in (RATE, 250):
        folders[f"a keyframe in {keyframes} frames"] = [photos[0], long_video(given, keyframes)]
    # They take turns, as the machine's speed drifts.
    runs = np.array([[index(files) for files in folders.values()] for _ in range(given.rounds)])
    seconds = runs[:, :, 0].min(axis=0) - runs[:, 0, 0].min()
    for name, own, peak in list(zip(folders, seconds, runs[:, :, 1].max(axis=0), strict=True))[1:]:
        show(name, seconds=own, photos=PHOTOS * own / seconds[1], peak_mb=peak)


def slides(given):
    """Five photos a clip, between black bars, each for 1 to 60 seconds."""
    chance, photos = np.random.default_rng(0), iter(flickr_photos(given.split))
    found, counts, margins = [], [], []
    for ending, codec, size, rate, keyframes in islice(cycle(SLIDE_SHOWS), given.clips):
        pictures = [ImageOps.pad(Image.open(each).convert("RGB"), size) for each in islice(photos, 5)]
        lengths = chance.choice([1, 1, 2, 3, 5, 10, 20, 60], 5).tolist()
        path = given.work / f"slides-{given.split}" / f"{len(counts)}{ending}"
        if not path.exists():
            make_clip(path, pictures, lengths, size=size, rate=rate, keyframes=keyframes, codec=codec)
        frames = read_video(path, 256).frames
        counts.append(len(frames))
        shown = [np.argmin([difference(frame.image, each) for each in pictures]) for frame in frames]
        for number, (end, length) in enumerate(zip(np.cumsum(lengths), lengths, strict=True)):
            own = [frame.second for frame, which in zip(frames, shown, strict=True) if which == number]
            found.append(bool(own))
            margins += [min(end - second, second - (end - length)) for second in own]
    show(
        f"{len(found)} photos in {len(counts)} clips",
        with_a_frame=sum(found),
        frames=sum(counts),
        least_seconds_from_a_cut=float(min(margins)),
    )


def difference(one, other):
    small = [np.asarray(each.resize((32, 32), Image.Resampling.BOX), float) for each in (one, other)]
    return np.abs(small[0] - small[1]).mean()


if __name__ == "__main__":
    run(
        __doc__,
        {each.__name__: each for each in (reading, cost, slides)},
        ("--engine", {"default": "fast"}),
        ("--rounds", {"type": int, "default": 5, "help": "of the cost"}),
        ("--clips", {"type": int, "default": 40}),
        ("--split", {"choices": ("dev", "test"), "default": "test"}),
    )
