"""An installation without the extras `text` and `videos`."""

import json

import pytest

from photobrowser.library import OpenLibrary
from tests.folders import CAT, SAMPLE_PHOTOS


@pytest.mark.parametrize("extra", ["text", "videos"])
def test_asking_for_one_says_how_to_get_it_and_changes_nothing(plain_install, folder, extra):
    before = OpenLibrary.of(folder).settings
    done = plain_install("index", folder, f"--{extra}", "yes")
    assert (done.returncode, done.stdout) == (1, "")
    assert f'pip install ".[{extra}]"' in done.stderr
    assert OpenLibrary.of(folder).settings == before


def test_videos_are_counted_and_photos_are_found(plain_install, folder):
    (folder / "film.mp4").write_bytes(b"\0\0\0\x18ftypmp42")
    done = plain_install("index", folder)
    report = json.loads(done.stdout)
    assert (report["photos"], report["videos_left_out"], report["failed"]) == (len(SAMPLE_PHOTOS), 1, [])
    assert "1 video left out" in done.stderr and 'pip install ".[videos]"' in done.stderr
    first = json.loads(plain_install("search", folder, "a cat").stdout)["results"][0]
    assert first["path"] == CAT and "time" not in first
