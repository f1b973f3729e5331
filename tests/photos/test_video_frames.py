"""Which frames stand for a video, and that they look as they do in a player."""

import struct
from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageEnhance, ImageOps

from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.videos import MAX_FRAMES, frame_at, frame_count, read_video, timeline
from tests.clips import KINDS, make_clip, scene

SIZE = (64, 48)
SCENES = [scene(seed, SIZE) for seed in range(5)]
BLACK = Image.new("RGB", SIZE)


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other.resize(one.size), float)).mean()


def which(image):
    differences = [difference(image, each) for each in SCENES]
    assert min(differences) < 15
    return int(np.argmin(differences))


def check_slide_show(path, lengths):
    video = read_video(path, 256)
    assert video.duration == pytest.approx(sum(lengths), abs=0.1)
    assert describe(path.parent, path.name, []).duration == video.duration
    assert [which(frame.image) for frame in video.frames] == list(range(len(lengths)))
    for number, (frame, end) in enumerate(zip(video.frames, np.cumsum(lengths), strict=True)):
        assert end - lengths[number] + 0.25 <= frame.second <= end - 0.25
        assert which(frame_at(path, frame.second, 256)) == number


@pytest.mark.parametrize("ending", KINDS)
def test_every_photo_of_a_slide_show_gets_a_frame_within_its_stretch(tmp_path, ending):
    lengths = [11, 1, 1, 3, 1]
    check_slide_show(make_clip(tmp_path / f"MOV001{ending}", SCENES, lengths, size=SIZE, rate=25), lengths)


@settings(max_examples=10)
@given(
    st.lists(st.sampled_from([1, 1, 2, 7, 30]), min_size=5, max_size=5),
    st.sampled_from([".mp4", ".mkv", ".mts", ".avi"]),
    st.sampled_from([1, 2, 5]),
    st.sampled_from([1, 12, 250]),
    st.sampled_from(["ultrafast", "medium"]),  # with B-frames, and keyframes at the cuts
)
def test_whatever_the_lengths_and_the_encoder(tmp_path_factory, lengths, ending, rate, keyframes, preset):
    path = tmp_path_factory.mktemp("clip") / f"a{ending}"
    options = {"preset": preset}
    make_clip(
        path, SCENES, lengths, size=SIZE, rate=rate, keyframes=keyframes, codec="libx264", options=options
    )
    check_slide_show(path, lengths)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("hevc.mov", {"codec": "libx265"}),
        ("pictures.avi", {"codec": "mjpeg"}),
        ("reordered.avi", {"codec": "libx264", "options": {"preset": "medium"}}),
        ("late.mts", {"start": 5000}),
        ("late.mkv", {"start": 100}),
        ("live.webm", {"container_options": {"live": "1"}, "keyframes": 4}),
        ("fragments.mp4", {"container_options": {"movflags": "frag_keyframe+empty_moov"}, "keyframes": 4}),
    ],
)
def test_other_codecs_late_starts_and_headers_without_a_length(tmp_path, name, how):
    check_slide_show(make_clip(tmp_path / name, SCENES, 2, size=SIZE, **how), [2] * 5)


def test_black_and_repeated_scenes_are_left_out_and_the_poster_is_the_first_clear_one(tmp_path):
    fading = ImageEnhance.Brightness(SCENES[0]).enhance(0.25)
    nearly = ImageChops.offset(SCENES[1], 1, 0)
    pictures = [BLACK, fading, SCENES[1], SCENES[2], nearly, BLACK]
    video = read_video(make_clip(tmp_path / "a.mp4", pictures, size=SIZE), 256)
    assert len(video.frames) == 3
    assert all(np.asarray(frame.image).mean() > 20 for frame in video.frames)
    assert video.poster == 1
    assert which(video.frames[1].image) in (1, 2)


def test_a_shaking_camera_gives_one_frame(tmp_path):
    wide = scene(0, (80, 48))
    pictures = [wide.crop((left, 0, left + 64, 48)) for left in (0, 5, 1, 4, 0, 5) * 2]
    assert len(read_video(make_clip(tmp_path / "a.mp4", pictures, 0.2, size=SIZE), 256).frames) == 1


@pytest.mark.parametrize("picture", [BLACK, SCENES[0]])
@pytest.mark.parametrize("seconds", [0.2, 3])
def test_a_video_in_which_nothing_changes_has_one_frame(tmp_path, picture, seconds):
    video = read_video(make_clip(tmp_path / "a.mp4", [picture], seconds, size=SIZE), 256)
    assert len(video.frames) == 1
    assert 0 <= video.frames[0].second < video.duration


@pytest.mark.parametrize("ending", [".mp4", ".mts", ".avi", ".mkv"])
def test_a_video_of_one_frame(tmp_path, ending):
    path = make_clip(tmp_path / f"a{ending}", SCENES[:1], 0.04, size=(320, 240), rate=25)
    assert 0 < describe(tmp_path, path.name, []).duration == read_video(path, 16).duration < 0.05


@pytest.mark.parametrize("keyframes", [5, 250])
def test_a_moving_video_gets_frames_from_all_its_length(tmp_path, keyframes):
    pictures = [scene(seed, SIZE) for seed in range(150)]
    path = make_clip(tmp_path / "a.mp4", pictures, 0.4, size=SIZE, rate=Fraction(5, 2), keyframes=keyframes)
    seconds = [frame.second for frame in read_video(path, 256).frames]
    assert len(seconds) == frame_count(60) == 10
    assert np.diff([0, *seconds, 60]).max() < 15


def test_ten_hours_get_a_bounded_number_of_frames_and_of_work(tmp_path, monkeypatch):
    pictures = [scene(seed, SIZE) for seed in range(300)]
    path = make_clip(tmp_path / "a.mkv", pictures, 120, size=SIZE, rate=Fraction(1, 120), keyframes=3)
    video = read_video(path, 256)
    assert (video.duration, len(video.frames)) == (36_000, MAX_FRAMES)
    monkeypatch.setattr(timeline, "MAX_WORK", 2e6)
    seconds = [frame.second for frame in read_video(path, 256).frames]
    assert 3 < len(seconds) < 20
    assert np.diff([0, *seconds, 36_000]).max() < 10_000


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_frames_are_upright(tmp_path, rotation, mirrored):
    path = make_clip(tmp_path / "a.mov", SCENES[:1], size=SIZE, rotation=rotation, mirrored=mirrored)
    expected = SCENES[0].rotate(rotation, expand=True)
    expected = ImageOps.mirror(expected) if mirrored else expected
    video = read_video(path, 24)
    assert (video.width, video.height) == expected.size
    for image in (video.frames[0].image, frame_at(path, 0.5, 24)):
        assert image.size == (expected.width // 2, expected.height // 2)
        assert difference(image, expected) < 8


def test_pixels_are_made_square(tmp_path):
    wide = {"sample_aspect_ratio": Fraction(4, 3)}
    video = read_video(make_clip(tmp_path / "a.mts", SCENES[:1], size=(144, 108), settings=wide), 54)
    assert (video.width, video.height, video.frames[0].image.size) == (192, 108, (96, 54))


@pytest.mark.parametrize("side", [24, 256])
def test_an_interlaced_frame_shows_one_moment(tmp_path, side):
    woven = np.array(SCENES[0].convert("L"))
    woven[1::2] = np.asarray(SCENES[1].convert("L"))[1::2]
    options = {"x264-params": "tff=1", "crf": "5"}
    path = make_clip(tmp_path / "a.mts", [Image.fromarray(woven)], size=SIZE, options=options)
    assert difference(read_video(path, side).frames[0].image.convert("L"), SCENES[0].convert("L")) < 5


def test_the_size_may_change_midway(tmp_path):
    first = make_clip(tmp_path / "1.mts", SCENES[:1], 2, size=SIZE)
    second = make_clip(tmp_path / "2.mts", [SCENES[1].resize((96, 128))], 2, size=(96, 128), start=2)
    first.write_bytes(first.read_bytes() + second.read_bytes())
    video = read_video(first, 48)
    assert (video.width, video.height) == SIZE
    assert [(which(each.image), each.image.size) for each in video.frames] == [(0, SIZE), (1, (48, 64))]


def flat_clip(path, levels, size, pixel_format, **tags):
    """Of one colour, given as Y, Cb and Cr."""
    frame = av.VideoFrame(*size, pixel_format)
    for plane, level in zip(frame.planes, levels, strict=True):
        kind = np.dtype(np.uint16 if "10" in pixel_format else np.uint8)
        plane.update(np.full(plane.buffer_size // kind.itemsize, round(level), kind).tobytes())
    return make_clip(path, [frame], 0.2, size=size, settings={"pix_fmt": pixel_format, **tags})


@pytest.mark.parametrize(
    ("size", "tags", "red", "blue", "is_full"),
    [
        (SIZE, {}, 0.299, 0.114, False),
        ((1280, 32), {}, 0.2126, 0.0722, False),
        (SIZE, {"colorspace": 1}, 0.2126, 0.0722, False),
        ((1280, 32), {"colorspace": 6, "color_primaries": 5, "color_trc": 5}, 0.299, 0.114, False),
        (SIZE, {"colorspace": 1, "color_range": 2}, 0.2126, 0.0722, True),
    ],
)
def test_colours_follow_the_matrix_and_the_range(tmp_path, size, tags, red, blue, is_full):
    colour = np.array([200, 120, 40])
    r, g, b = colour / 255
    y = red * r + (1 - red - blue) * g + blue * b
    floor, luma, chroma = (0, 255, 255) if is_full else (16, 219, 224)
    levels = floor + luma * y, 128 + chroma * (b - y) / (2 - 2 * blue), 128 + chroma * (r - y) / (2 - 2 * red)
    image = read_video(flat_clip(tmp_path / "a.mp4", levels, size, "yuv420p", **tags), 16).frames[0].image
    assert np.abs(image.getpixel((8, 8)) - colour).max() <= 3


@pytest.mark.parametrize(("curve", "grey", "white"), [(18, 0.38, 0.75), (16, 0.38, 0.58)])
def test_hdr_has_grey_and_white_in_their_places(tmp_path, curve, grey, white):
    """The signals of ITU-R BT.2408 in HLG and PQ. A grey card has 26 of white's 203 nits: 100 in sRGB."""
    tags = {"colorspace": 9, "color_primaries": 9, "color_trc": curve}
    for signal, level in ((grey, 100), (white, 255)):
        path = flat_clip(tmp_path / "a.mov", (64 + 876 * signal, 512, 512), SIZE, "yuv420p10le", **tags)
        assert read_video(path, 16).frames[0].image.getpixel((8, 8)) == pytest.approx([level] * 3, abs=3)


def remuxed(source, target, stamp):
    """With each frame's time in seconds changed by `stamp`."""
    with av.open(str(source)) as old, av.open(str(target), "w") as new:
        stream = new.add_stream_from_template(old.streams.video[0])
        for packet in old.demux():
            if packet.size:
                start, end = (stamp((packet.pts + each) * packet.time_base) for each in (0, packet.duration))
                packet.pts = packet.dts = round(start / packet.time_base)
                packet.duration, packet.stream = round((end - start) / packet.time_base), stream
                new.mux(packet)
    return target


@pytest.mark.parametrize("ending", [".mp4", ".mkv"])
def test_one_frame_may_stay_for_a_minute(tmp_path, ending):
    source, starts = make_clip(tmp_path / "1.mp4", SCENES, size=SIZE, rate=1), [0, 60, 61, 70, 71, 90]
    path = remuxed(source, tmp_path / f"a{ending}", lambda second: starts[int(second)])
    check_slide_show(path, np.diff(starts))


def test_the_last_frame_stays_while_the_sound_goes_on(tmp_path):
    source, starts = make_clip(tmp_path / "1.mp4", SCENES, size=SIZE, rate=1), [0, 2, 4, 6, 8, 8.04]
    path = remuxed(source, tmp_path / "a.mp4", lambda second: starts[int(second)])
    data = bytearray(path.read_bytes())
    struct.pack_into(">II", data, data.index(b"mvhd") + 16, 1, 10)
    path.write_bytes(data)
    check_slide_show(path, [2] * 5)


def test_what_is_trimmed_off_without_coding_again_is_not_shown(tmp_path):
    source = make_clip(tmp_path / "1.mp4", [scene(9, SIZE), *SCENES], 2, size=SIZE)
    check_slide_show(remuxed(source, tmp_path / "a.mp4", lambda second: second - 2), [2] * 5)
