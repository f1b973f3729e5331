"""Cutting the black bars off a video's frames."""

import pytest
from PIL import Image, ImageOps

from photobrowser.photos.videos import read_video
from photobrowser.photos.videos.bars import without_bars
from tests.clips import make_clip, scene


@pytest.mark.parametrize("size", [(320, 100), (76, 180), (320, 180)])
def test_what_is_left_of_a_compressed_frame_is_its_picture(tmp_path, size):
    clip = make_clip(tmp_path / "clip.mp4", [ImageOps.pad(scene(0, size), (320, 180))], size=(320, 180))
    ((_, frame),) = read_video(clip, 180).frames
    assert without_bars(frame).size == pytest.approx(size, abs=4)


@pytest.mark.parametrize("light", [(0, 0, 0, 0), (45, 45, 55, 55), (0, 60, 100, 100)])
def test_a_black_frame_a_light_in_the_dark_and_a_night_sky_stay_whole(light):
    image = Image.new("RGB", (100, 100))
    image.paste("white", light)
    assert without_bars(image).size == image.size
