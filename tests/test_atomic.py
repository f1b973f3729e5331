import os
import subprocess
import sys

from photobrowser.atomic import write_atomically

KILLED_WRITE = """
import os, pathlib, sys
from photobrowser.atomic import write_atomically
def content():
    yield b"half"
    os._exit(1)
write_atomically(pathlib.Path(sys.argv[1]), content())
"""


def test_the_next_write_removes_what_a_killed_one_left_and_nothing_else(tmp_path):
    (tmp_path / ".download.part").write_bytes(b"")
    write_atomically(tmp_path / "a.xmp", b"old")
    subprocess.run([sys.executable, "-c", KILLED_WRITE, tmp_path / "a.xmp"])
    assert len(os.listdir(tmp_path)) == 3
    write_atomically(tmp_path / "b.xmp", b"new")
    assert sorted(os.listdir(tmp_path)) == [".download.part", "a.xmp", "b.xmp"]
    assert (tmp_path / "a.xmp").read_bytes() == b"old"


def test_a_write_in_progress_survives_another_in_its_folder(tmp_path):
    def content():
        yield b"one, "
        write_atomically(tmp_path / "b", b"other")
        yield b"two"

    write_atomically(tmp_path / "a", content())
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a": b"one, two", "b": b"other"}


def test_the_longest_name_can_be_written(tmp_path):
    write_atomically(tmp_path / ("n" * 255), b"content")
    assert (tmp_path / ("n" * 255)).read_bytes() == b"content"
