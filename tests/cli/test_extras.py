"""Where `text` or `videos` is not installed, or is turned off."""

import json

import pytest

from photobrowser.cli import main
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


def test_a_search_for_what_is_off_says_how_to_turn_it_on(library, folder, capsys):
    (folder / "film.mp4").write_bytes(b"\0\0\0\x18ftypmp42")
    library.index()
    for query, flags in (("text:total", ["--text"]), ("is:video", ["--videos"]), ("cat -is:video", [])):
        assert main(["search", str(folder), query]) == 0
        said = capsys.readouterr().err
        assert [flag for flag in ("--text", "--videos") if f"`index {flag} yes`" in said] == flags
