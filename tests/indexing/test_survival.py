"""Faults, and what must be true after each."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from PIL import Image

from photobrowser import Library, PhotobrowserError
from photobrowser.indexing import analysis, files
from photobrowser.library import OpenLibrary
from photobrowser.store import database
from tests.extras import needs_torch
from tests.folders import CAT, DOGS, JETTY, SAMPLE, SAMPLE_PHOTOS, captions, contents, found, variant
from tests.indexing.killed import index_and_edit, killed_after

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no ulimit")


def command(*arguments, limits="", **options):
    """`limits` are arguments to the shell's ulimit, and bind the worker processes too."""
    prefix = ["bash", "-c", f'ulimit {limits}; exec "$@"', "-"] if limits else []
    whole = [*prefix, sys.executable, "-m", "photobrowser", *map(str, arguments)]
    done = subprocess.run(whole, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr
    return done


def analyses_stored(opened):
    with database.read_transaction(opened.directory) as db:
        return db.execute("SELECT count(*) FROM analyses").fetchone()[0]


def test_killed_fifty_times_while_indexing_and_editing(library, folder):
    chance, acknowledged, opened = random.Random(0), {}, OpenLibrary.of(folder)
    library.index(sidecars=True)
    before = analyses_stored(opened)
    for run in range(50):
        variant(SAMPLE_PHOTOS[run % 30], folder / f"new/{run}.jpg", 1 + run // 30)
        with killed_after(index_and_edit, folder, run, [CAT, JETTY]) as saved:
            time.sleep(chance.uniform(0, 4 if run % 10 == 9 else 0.6))
            deadline = time.monotonic() + 120  # where processes start slowly, no run may have come so far
            while run == 49 and analyses_stored(opened) == before and time.monotonic() < deadline:
                time.sleep(0.1)
        acknowledged.update(saved)
        listed = captions(Library(folder))
        for path, text in acknowledged.items():
            assert text in opened.typed.earlier_captions(path)
            assert (
                listed[path][0]
                in opened.typed.earlier_captions(path)[: opened.typed.earlier_captions(path).index(text) + 1]
            )
    report = library.index()
    assert (report.photos, report.failed, report.warnings) == (80, (), ())
    assert report.analysed < 50
    for path in (CAT, JETTY):
        assert captions(library)[path][0] == opened.typed.earlier_captions(path)[0]
        assert captions(library)[path][0] in (folder / f"{path}.xmp").read_text()


@posix
def test_a_full_disk(library, folder):
    library.set_caption(JETTY, "Before")
    variant(CAT, folder / "new.jpg")
    for arguments in (("index", folder), ("caption", folder, JETTY, "During " * 1000)):
        done = command(*arguments, limits="-f 1")
        assert done.returncode == 1
        assert "room" in done.stderr
    assert library.index().analysed == 1
    assert captions(library)[JETTY] == ["Before"]


def test_a_home_that_cannot_be_written_to(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(PhotobrowserError, match=r"Cannot write to .*home"):
        Library(tmp_path).index()


def test_bad_files_are_reported_each_run_until_they_are_mended(library, folder):
    whole = (folder / CAT).read_bytes()
    bad = {"cut.jpg": whole[: len(whole) // 2], "empty.png": b"", "text.heic": b"<html></html>"}
    for name, data in {**bad, "film.mp4": b"\0\0\0\x18ftypmp42"}.items():
        (folder / name).write_bytes(data)
    Image.open(folder / DOGS).save(folder / "really a png.jpg", "PNG")
    for _ in range(2):
        report = library.index()
        assert {each.path: each.reason for each in report.failed} == {
            "cut.jpg": "the file is cut off",
            "empty.png": "the file is empty",
            "text.heic": "not a picture in a known format",
        }
        assert report.photos == len(library.photos()) == 31
    (folder / "cut.jpg").write_bytes(whole)
    assert len(library.index().failed) == 2


def test_a_decoder_that_crashes_or_hangs_costs_one_photo(library, folder, tmp_path, monkeypatch):
    (tmp_path / "faulty_tasks.py").write_text(
        "import os, time\nfrom photobrowser.indexing import tasks\n"
        "def analyse(path, *rest):\n"
        "    if path.name == 'crash.jpg': os.abort()\n"
        "    if path.name == 'hang.jpg': time.sleep(600)\n"
        "    return tasks.analyse(path, *rest)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(analysis, "TASKS", "faulty_tasks")
    monkeypatch.setattr(analysis, "FILE_TIMEOUT", 10)
    for number, name in enumerate(("crash.jpg", "hang.jpg", "fine.jpg"), 1):
        variant(CAT, folder / name, number)
    report = library.index()
    assert [each.path for each in report.failed] == ["crash.jpg", "hang.jpg"]
    assert "crashed" in report.failed[0].reason
    assert "too long" in report.failed[1].reason
    assert report.analysed == 1


@pytest.mark.parametrize("start", [0, 70_000])
def test_a_damaged_index_is_set_aside_and_rebuilt(library, folder, themed, start):
    opened = themed
    library.set_caption(JETTY, "Typed before the damage")
    opened.topic_edits.rename(opened.topics(opened.snapshot())[0], "My topic")
    with (opened.directory / "index.sqlite").open("r+b") as file:
        file.seek(start)
        file.write(random.Random(0).randbytes(400_000))
    done = command("list", folder)
    assert done.returncode == 1
    assert "damaged" in done.stderr
    assert library.index().analysed == len(SAMPLE_PHOTOS)
    assert found(library, "typed before the damage")[0] == JETTY
    assert "My topic" in [topic.label for topic in library.topics()]
    assert (opened.directory / "damaged-index.sqlite").exists()


def test_two_programs_on_one_library(library, folder):
    for number in range(10):
        variant(SAMPLE_PHOTOS[number], folder / f"{number}.jpg")
    arguments = [sys.executable, "-m", "photobrowser", "index", folder, "--json"]
    runs = [subprocess.Popen(arguments, stdout=subprocess.PIPE) for _ in range(2)]
    for number in range(5):
        library.set_caption(JETTY, f"Meanwhile {number}")
        assert found(library, f"meanwhile {number}")[0] == JETTY
        time.sleep(0.4)
    assert sorted(json.loads(each.communicate()[0])["analysed"] for each in runs) == [0, 10]
    assert captions(library)[JETTY] == ["Meanwhile 4"]


@pytest.mark.parametrize("newer", ["library.json", "index.sqlite"])
def test_a_newer_library_is_refused_untouched(folder, newer):
    directory = OpenLibrary.of(folder).directory
    if newer == "library.json":
        (directory / newer).write_text(json.dumps({"format": 99, "folder": str(folder), "unheard_of": 1}))
    else:
        with closing(sqlite3.connect(directory / newer)) as db:
            db.execute("PRAGMA user_version = 99")
    before = contents(directory)
    for arguments in (("index", folder), ("list", folder), ("caption", folder, CAT, "x")):
        done = command(*arguments)
        assert done.returncode == 1
        assert "newer" in done.stderr
    assert contents(directory) == before


@posix
def test_what_is_past_a_limit_is_refused_under_a_cap_on_memory(library, folder):
    header = (folder / CAT).read_bytes()
    at = header.index(b"\xff\xc0") if b"\xff\xc0\0\x11" in header else header.index(b"\xff\xc2")
    (folder / "vast.jpg").write_bytes(header[: at + 5] + b"\xea\x60\xea\x60" + header[at + 9 :])
    for name in ("animals/captions.csv", f"{DOGS}.xmp"):
        with (folder / name).open("wb") as file:
            file.truncate(3_000_000_000)
    (folder / f"{JETTY}.json").write_text("[" * 200_000)
    (folder / f"{CAT}.txt").write_text("long " * 3000)
    report = json.loads(command("index", folder, "--json", limits="-d 1500000").stdout)
    assert [(each["path"], "250 megapixels" in each["reason"]) for each in report["failed"]] == [
        ("vast.jpg", True)
    ]
    warned = {each["path"] for each in report["warnings"]}
    assert warned == {"animals/captions.csv", f"{DOGS}.xmp", f"{JETTY}.json", CAT}
    assert report["photos"] == len(SAMPLE_PHOTOS)


@posix
def test_a_file_too_large_for_the_memory_is_reported_by_name(library, folder):
    with (folder / "huge.jpg").open("wb") as file:
        file.write((folder / CAT).read_bytes())
        file.truncate(1_900_000_000)
    variant(DOGS, folder / "fine.jpg")
    report = json.loads(command("index", folder, "--json", limits="-v 2000000").stdout)
    assert [(each["path"], "memory" in each["reason"]) for each in report["failed"]] == [("huge.jpg", True)]
    assert report["analysed"] == 1


def test_any_exception_in_a_reader_costs_one_file_and_reaches_the_log(
    library, folder, tmp_path, monkeypatch, caplog
):
    (tmp_path / "faulty_tasks.py").write_text(
        "from photobrowser.indexing import tasks\n"
        "def describe(folder, files):\n"
        "    if any(each[0] == 'odd header.jpg' for each in files): 1 / 0\n"
        "    return tasks.describe(folder, files)\n"
        "def analyse(path, *rest):\n"
        "    if path.name == 'odd pixels.jpg': [][0]\n"
        "    return tasks.analyse(path, *rest)\n"
        "read_tables = tasks.read_tables\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for module in (analysis, files):
        monkeypatch.setattr(module, "TASKS", "faulty_tasks")
    for number, name in enumerate(("odd header.jpg", "odd pixels.jpg", "fine.jpg"), 1):
        variant(CAT, folder / name, number)
    report = library.index()
    assert [each.path for each in report.failed] == ["odd pixels.jpg"]
    assert [each.path for each in report.warnings] == ["odd header.jpg"]
    assert report.analysed == 2
    for expected in ("Traceback", "ZeroDivisionError", "IndexError", "faulty_tasks.py"):
        assert expected in caplog.text


@needs_torch
@pytest.mark.parametrize("device", ["cpu", "no-such-device"])
def test_torchs_device_shares_a_library_with_the_cpu_and_gives_way_to_it(
    library, folder, monkeypatch, device
):
    monkeypatch.setenv("PHOTOBROWSER_TORCH_DEVICE", device)
    Image.open(folder / CAT).save(folder / "same pixels.png")
    report = library.index()
    assert report.analysed == 1
    assert [each.path for each in report.warnings] == ["GPU"] * (device != "cpu")
    nearest = library.similar("same pixels.png", blend=0)[0]
    on_the_cpu = library.similar(SAMPLE / CAT, blend=0)[0]
    assert (nearest.path, nearest.picture) == (CAT, pytest.approx(on_the_cpu.picture, abs=0.04))
