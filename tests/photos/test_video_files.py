"""A video's key, and the files that are refused."""

import os
import re
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.finding import scan
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.names import is_table_name, is_video_name
from photobrowser.photos.videos import frame_at, opening, read_video, video_key
from photobrowser.photos.videos.containers import quicktime
from tests.clips import make_clip, scene

SCENES = [scene(seed) for seed in range(4)]
ENDINGS = (".mp4", ".avi", ".mkv", ".mts", ".wmv", ".mpg")
HEADER_FIRST = {"movflags": "faststart"}


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    tags = {"title": "Harbour", "location": "+48.8584+002.2945/"}
    made = {each: make_clip(folder / f"a{each}", SCENES, 0.2, rate=25, metadata=tags) for each in ENDINGS}
    return made | {".mov": make_clip(folder / "a.mov", SCENES, container_options=HEADER_FIRST, metadata=tags)}


def refusal(path):
    """Describing says nothing, so that the file is reported once."""
    assert describe(path.parent, path.name, []).warnings == ()
    with pytest.raises(PhotobrowserError) as first:
        read_video(path, 64)
    with pytest.raises(PhotobrowserError) as second:
        frame_at(path, 0, 64)
    assert str(first.value) == str(second.value)
    return str(first.value)


def test_names():
    assert all(map(is_video_name, ["a.MP4", "00001.MTS", "a.b.m2ts", "MOV00A.MOD", "x/MOV001 (2).tod"]))
    assert not any(map(is_video_name, ["go.mod", "movable.mod", "a.lrv", "a.m3u8", ".mp4"]))
    assert not is_table_name("captions.mp4.json")


def test_typescript_is_no_transport_stream(clips, tmp_path):
    for name in ("index.ts", "index.mts", "types.d.mts"):
        (tmp_path / name).write_text("export const G = 1;\n")
    (tmp_path / "empty.ts").touch()
    shutil.copy(clips[".mts"], tmp_path / "news.ts")
    assert scan(tmp_path).left_out == ["news.ts"]
    assert describe(tmp_path, "news.ts", []).duration == pytest.approx(0.8)


def test_the_key_survives_a_copy_and_an_edit_of_the_metadata(clips, tmp_path, exiftool):
    copies = [Path(shutil.copy(clips[each], tmp_path / f"other{each}")) for each in (".mp4", ".mov")]
    exiftool("-XMP:Description=A new text", "-Keys:Title=New", "-AllDates=2001:02:03 04:05:06", *copies)
    for copy in copies:
        assert copy.stat().st_size != clips[copy.suffix].stat().st_size
        assert video_key(copy) == video_key(clips[copy.suffix])
    exiftool("-Rotation=90", copies[0])
    assert video_key(copies[0]) != video_key(clips[".mp4"])


@pytest.mark.parametrize("ending", [".mp4", ".avi", ".mkv", ".wmv"])
def test_the_key_is_blind_to_tags(clips, tmp_path, ending):
    other = make_clip(tmp_path / f"a{ending}", SCENES, 0.2, rate=25, metadata={"title": "A longer title"})
    assert video_key(other) == video_key(clips[ending])


def test_a_checksum_is_not_taken_for_a_part_of_the_key(clips, tmp_path):
    data = bytearray(clips[".mkv"].read_bytes())
    at = data.index(b"\xbf\x84", data.rindex(b"\x16\x54\xae\x6b", 0, 1000)) + 2  # that of the tracks
    data[at : at + 2] = b"\xe0\x82"
    (tmp_path / "a.mkv").write_bytes(data)
    assert video_key(tmp_path / "a.mkv") == video_key(clips[".mkv"])


@pytest.mark.parametrize("ending", ENDINGS)
def test_videos_that_differ_have_other_keys(clips, tmp_path, ending):
    others = [(SCENES[:3], 0.2), ([*SCENES[:3], scene(9)], 0.2), (SCENES, [0.2, 0.16, 0.24, 0.2])]
    paths = [make_clip(tmp_path / f"{at}{ending}", *each, rate=25) for at, each in enumerate(others)]
    assert len({video_key(each) for each in [clips[ending], *paths]}) == 4


def test_a_trim_that_only_the_header_records_changes_the_key(clips, tmp_path):
    data = bytearray(clips[".mov"].read_bytes())
    struct.pack_into(">I", data, data.index(b"elst") + 12, 1000)
    (tmp_path / "a.mov").write_bytes(data)
    assert video_key(tmp_path / "a.mov") != video_key(clips[".mov"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs files with holes, and Linux's counters")
def test_a_huge_file_is_not_read(clips, tmp_path):
    import resource

    import psutil

    data, path = clips[".mov"].read_bytes(), tmp_path / "a.mov"
    at = data.index(b"wide") - 4  # room for a size of 64 bits
    path.write_bytes(data[:at] + struct.pack(">I4sQ", 1, b"mdat", 10**10 - at) + data[at + 16 :])
    os.truncate(path, 10**10)

    def bytes_touched():
        pages = sum(resource.getrusage(resource.RUSAGE_SELF)[6:8])
        return psutil.Process().io_counters().read_chars + pages * resource.getpagesize()

    before = bytes_touched()
    assert video_key(path) != video_key(clips[".mov"])
    assert describe(tmp_path, path.name, []).duration == 4
    assert len(read_video(path, 64).frames) == 4
    assert bytes_touched() - before < 10**8


@pytest.mark.parametrize("ending", [".mp4", ".mov", ".avi", ".mkv", ".mts", ".wmv"])
@pytest.mark.parametrize("share", [0.3, 0.77])
def test_a_file_that_is_cut_off(clips, tmp_path, ending, share):
    data, path = clips[ending].read_bytes(), tmp_path / f"a{ending}"
    path.write_bytes(data[: int(len(data) * share)])
    assert refusal(path) == "the file is cut off"


@pytest.mark.parametrize("ending", [".mp4", ".mov", ".avi", ".mkv", ".mts"])
def test_a_copy_that_was_broken_off_in_a_file_of_the_full_size(clips, tmp_path, ending):
    data, path = clips[ending].read_bytes(), tmp_path / f"a{ending}"
    path.write_bytes(data[: int(len(data) * 0.77)].ljust(len(data), b"\0"))
    assert refusal(path) == "the file is cut off"


@pytest.mark.parametrize("ending", [".mp4", ".mov", ".avi", ".mkv", ".mts", ".wmv"])
@pytest.mark.parametrize("tail", [b"\n", bytes(100_000), bytes(range(256)) * 3], ids=len)
def test_what_follows_a_whole_video_changes_nothing(clips, tmp_path, ending, tail):
    path = tmp_path / f"a{ending}"
    path.write_bytes(clips[ending].read_bytes() + tail)
    assert video_key(path) == video_key(clips[ending])
    assert read_video(path, 16).duration == describe(clips[ending].parent, path.name, []).duration


def test_a_capture_of_a_broadcast_starts_and_ends_anywhere(clips, tmp_path):
    (tmp_path / "a.ts").write_bytes(clips[".mts"].read_bytes()[100:-100])
    assert read_video(tmp_path / "a.ts", 16).duration == pytest.approx(0.8, abs=0.1)


def test_black_without_compression_is_not_cut_off(tmp_path):
    black, raw = Image.new("RGB", (8, 8)), {"codec": "rawvideo", "settings": {"pix_fmt": "rgb24"}}
    for name in ("a.mov", "a.avi"):
        assert read_video(make_clip(tmp_path / name, [black], size=(8, 8), **raw), 8).duration == 1


@pytest.mark.parametrize("has_sizes", [True, False])
def test_a_recording_without_an_index_is_not_passed_through(tmp_path, monkeypatch, has_sizes):
    """A browser leaves the size of each cluster open too."""
    pictures = [scene(seed, (64, 48)) for seed in range(3)]
    how = {"codec": "rawvideo", "container_options": {"live": "1", "cluster_time_limit": "500"}}
    path = make_clip(tmp_path / "a.mkv", pictures, 100, size=(64, 48), **how)
    if not has_sizes:
        path.write_bytes(re.sub(rb"(?s)(\x1f\x43\xb6\x75)[\x40-\x7f].", b"\\1\x7f\xff", path.read_bytes()))
    monkeypatch.setattr(opening, "MAX_VIDEO_READ_BYTES", path.stat().st_size // 3)
    assert describe(tmp_path, path.name, []).duration == pytest.approx(300)
    assert [each.second // 100 for each in read_video(path, 16).frames] == [0, 1, 2]
    assert np.abs(np.asarray(frame_at(path, 250, 48), int) - pictures[2]).mean() < 5


def test_a_whole_header_whose_media_have_no_stated_end(clips, tmp_path):
    data = bytearray(clips[".mov"].read_bytes())
    struct.pack_into(">I", data, data.index(b"mdat") - 4, 0)
    (tmp_path / "a.mov").write_bytes(data)
    assert len(read_video(tmp_path / "a.mov", 64).frames) == 4
    (tmp_path / "a.mov").write_bytes(data[:-1000])
    assert refusal(tmp_path / "a.mov") == "the file is cut off"


def test_files_that_are_no_videos(clips, tmp_path):
    path = tmp_path / "a.mp4"
    assert refusal(path) == "it is no longer there"
    assert not describe(tmp_path, path.name, []).is_complete
    path.touch()
    assert refusal(path) == "the file is empty"
    path.write_text("Get the shopping done\n" * 100)
    assert refusal(path) == "not a video in a known format"
    SCENES[0].save(path, "JPEG")
    assert refusal(path) == "it is a picture with the extension of a video"
    path.write_bytes(b"\0\0\0\1\x40\1" + bytes(100))
    assert refusal(path).startswith("it is a bare stream")
    data = clips[".mov"].read_bytes()
    path.write_bytes(data[: data.index(b"mdat") + 4].ljust(len(data), b"\xff"))
    assert refusal(path) == "the video is damaged"
    path.write_bytes(data.replace(b"avc1", b"zzzz"))
    assert refusal(path) == "its picture is in a codec that is not supported"
    shutil.copy(clips[".mkv"], path)
    assert read_video(path, 64).duration == 0.8


@pytest.mark.parametrize("has_cover", [False, True])
def test_sound_alone_has_no_picture(tmp_path, has_cover):
    with av.open(str(tmp_path / "a.mp4"), "w") as output:
        sound = output.add_stream("aac", 8000, layout="mono")
        if has_cover:
            cover = output.add_stream("mjpeg", width=160, height=120, pix_fmt="yuvj420p")
            cover.disposition = av.stream.Disposition.attached_pic
            output.mux(cover.encode(av.VideoFrame.from_image(SCENES[0])) + cover.encode())
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), "fltp", "mono")
        silence.sample_rate = 8000
        output.mux(sound.encode(silence) + sound.encode())
    assert (b"covr" in (tmp_path / "a.mp4").read_bytes()) == has_cover
    assert refusal(tmp_path / "a.mp4") == "it has no picture"


def test_limits(clips, tmp_path, monkeypatch):
    data = bytearray(make_clip(tmp_path / "a.avi", SCENES[:1], 0.2, codec="mjpeg").read_bytes())
    struct.pack_into("<II", data, data.index(b"strf") + 12, 16000, 9000)
    struct.pack_into(">HH", data, data.index(b"\xff\xc0\0\x11") + 5, 9000, 16000)
    (tmp_path / "a.avi").write_bytes(data)
    assert "above the limit of 40 megapixels" in refusal(tmp_path / "a.avi")
    monkeypatch.setattr(opening, "MAX_VIDEO_STREAMS", 0)
    assert refusal(clips[".mp4"]) == "it is above the limit of 0 streams"
    monkeypatch.setattr(quicktime, "MAX_VIDEO_HEADER_BYTES", 100)
    assert "its header is above the limit" in refusal(clips[".mp4"])


@pytest.fixture
def address():
    """Of a server that fails the test if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_file_that_names_a_url_or_another_file_opens_neither(clips, tmp_path, address, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(clips[".mts"], "other.ts")
    url = "http://{}:{}/other.ts".format(*address)
    lists = [
        *(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{to}\n#EXT-X-ENDLIST\n"
            for to in (url, "other.ts")
        ),
        *(f"ffconcat version 1.0\nfile {to}\n" for to in (url, "other.ts")),
        f'<MPD profiles="urn:mpeg:dash:profile:isoff-live:2011"><BaseURL>{url}</BaseURL></MPD>',
        "v=0\no=- 0 0 IN IP4 {0}\ns=a\nc=IN IP4 {0}\nt=0 0\nm=video {1} RTP/AVP 96\n".format(*address),
    ]
    for text in lists:
        for name in ("a.mp4", "a.avi"):
            Path(name).write_text(text)
            assert refusal(Path(name)) == "not a video, but a playlist that names other files"


def test_a_reference_movie_is_refused(clips, tmp_path, address):
    shutil.copy(clips[".mov"], tmp_path / "other.mov")
    for target in (b"other.mov", "http://{}:{}/other.mov".format(*address).encode()):
        data = bytearray(clips[".mp4"].read_bytes())
        entry = data.index(b"url ", data.index(b"dref"))
        for kind in (b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref", b"url "):
            at = data.rindex(kind, 0, entry + 4) - 4
            struct.pack_into(">I", data, at, int.from_bytes(data[at : at + 4]) + len(target) + 1)
        data[entry + 4 : entry + 8] = bytes(4) + target + b"\0"
        (tmp_path / "a.mov").write_bytes(data)
        assert refusal(tmp_path / "a.mov") == "not a video, but a reference movie that names other files"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow these names")
def test_a_name_is_only_a_name(clips, tmp_path, address, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_clip("other.mp4", [scene(9)])
    names = ["concat:other.mp4", "file:other.mp4", "a%d.mp4", "-a.mp4", os.fsdecode(b"caf\xe9.mp4")]
    for name in [*names, "tcp:{}:{}?.mp4".format(*address)]:
        shutil.copy(clips[".mov"], name)
        assert len(read_video(Path(name), 64).frames) == 4
        assert describe(Path(), name, []).title == "Harbour"
    os.mkfifo("pipe.mp4")
    assert refusal(Path("pipe.mp4")) == "not an ordinary file"


@settings(max_examples=30)
@given(
    st.sampled_from([*ENDINGS, ".mov"]),
    st.lists(
        st.tuples(st.integers(-1200, 1200), st.sampled_from([0, 1, 0x7F, 0xFF])), min_size=1, max_size=20
    ),
)
def test_damage_gives_frames_or_a_plain_cause(clips, ending, changes):
    data, path = bytearray(clips[ending].read_bytes()), clips[ending].with_stem("damaged")
    for at, value in changes:
        data[at] = value
    path.write_bytes(data)
    duration = describe(path.parent, path.name, []).duration
    try:
        video = read_video(path, 64)
    except PhotobrowserError as error:
        assert "Errno" not in str(error)
    else:
        assert duration == video.duration > 0
        assert all(0 <= frame.second <= duration + 0.001 for frame in video.frames)
        assert len(video_key(path)) == 32


def test_the_decoder_is_loaded_only_to_decode(clips):
    script = (
        "import sys, pathlib; from photobrowser.photos import videos; "
        "videos.video_key(pathlib.Path(sys.argv[1])); assert 'av' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, clips[".mp4"]], check=True)
