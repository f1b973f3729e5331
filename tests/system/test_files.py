import errno
import os
import stat
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from photobrowser.atomic import drafted, write_atomically
from photobrowser.photos.finding import scan, stamp_of
from photobrowser.photos.limits import cause_of
from photobrowser.store.values import decode_path, encode_path
from photobrowser.system import files, writing

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this")


def listed(folder):
    return [photo.stamp.path for photo in scan(folder).photos]


def test_a_change_that_keeps_the_size_and_the_time_is_seen(tmp_path):
    for number in range(700):  # more than Windows lists at once
        (tmp_path / f"{number:020}海.jpg").write_bytes(b"old")
    before = [photo.stamp for photo in scan(tmp_path).photos]
    file = tmp_path / before[-1].path
    assert stamp_of(file) == before[-1]
    assert all(abs(each.ctime_ns - time.time_ns()) < 600 * 10**9 for each in before)
    time.sleep(0.05)
    file.write_bytes(b"new")
    os.utime(file, ns=(0, before[-1].mtime_ns))
    after = [photo.stamp for photo in scan(tmp_path).photos]
    assert after[:-1] == before[:-1]
    assert after[-1].mtime_ns == before[-1].mtime_ns
    assert stamp_of(file) == after[-1] != before[-1]


@on_windows
def test_hidden_folders_and_the_systems_own_pictures_are_passed_over(tmp_path):
    import ctypes

    hidden, system = stat.FILE_ATTRIBUTE_HIDDEN, stat.FILE_ATTRIBUTE_SYSTEM
    for name in ("AppData/a.jpg", "Music/Folder.jpg", "Music/mine.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for name, attributes in {"AppData": hidden, "Music/Folder.jpg": hidden | system, "Music": system}.items():
        assert ctypes.windll.kernel32.SetFileAttributesW(str(tmp_path / name), attributes)
    assert listed(tmp_path) == ["Music/mine.jpg"]


@on_windows
def test_a_photo_goes_by_its_real_path_and_not_through_a_junction(tmp_path):
    import _winapi

    (tmp_path / "real").mkdir()
    (tmp_path / "real/a.jpg").touch()
    try:
        _winapi.CreateJunction(str(tmp_path / "real"), str(tmp_path / "through"))
    except OSError:
        pytest.skip("no junction can be made here")
    assert listed(tmp_path) == ["real/a.jpg"]


def test_a_file_is_replaced_once_a_scanner_has_let_go_of_it(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "IN_USE_TIMEOUT", 30)
    write_atomically(tmp_path / "a", b"old")
    scanner = (tmp_path / "a").open("rb")
    real_replace = Path.replace

    def replace(draft, target):
        if not scanner.closed and sys.platform != "win32":  # which refuses by itself
            raise PermissionError
        return real_replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    threading.Timer(0.1, scanner.close).start()
    write_atomically(tmp_path / "a", b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a": b"new"}


@on_windows
def test_a_refused_write_leaves_no_draft(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "IN_USE_TIMEOUT", 0.1)
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "a").chmod(stat.S_IREAD)
    with (tmp_path / "a").open("rb"), pytest.raises(PermissionError):
        write_atomically(tmp_path / "a", b"new")
    assert os.listdir(tmp_path) == ["a"]


def test_a_finished_draft_survives_another_programs_write(tmp_path):
    program = (
        "import sys, pathlib, photobrowser.atomic as a; a.write_atomically(pathlib.Path(sys.argv[1]), b'')"
    )
    with drafted(tmp_path, b"ours") as (draft,):
        subprocess.run([sys.executable, "-c", program, tmp_path / "other"], check=True)
        assert draft.read_bytes() == b"ours"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fcntl")
def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch):
    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda *arguments: calls.append(arguments))
    writing.sync(7)
    assert calls == [(7, 51)]


def test_a_path_that_is_too_long_for_windows_is_not_just_called_gone(monkeypatch):
    monkeypatch.setattr(files, "MAX_PATH_CHARACTERS", 255)
    short, long = (cause_of(FileNotFoundError(errno.ENOENT, "", "a" * length)) for length in (200, 300))
    assert short == "it is no longer there"
    assert "too long for Windows" in long


def test_a_name_that_is_not_valid_unicode_can_be_stored():
    name = chr(0xD83D if sys.platform == "win32" else 0xDCFF) + ".jpg"
    assert decode_path(encode_path(name)) == name


def test_a_path_that_cannot_be_followed_is_taken_as_it_is(tmp_path, monkeypatch):
    def refuse(path):
        raise OSError(errno.EINVAL, "The specified network name is no longer available")

    (tmp_path / "a.jpg").write_bytes(b"x")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", refuse)
        assert (files.without_links(tmp_path / "b" / ".."), listed(tmp_path)) == (tmp_path, ["a.jpg"])
