"""Real kills, a full disk and a second program, while photos are marked."""

import os
import random
import signal
import subprocess
import sys
import time

from photobrowser.store.typed.marks import IN_ALBUM
from tests.annotations.two_photos import *  # noqa: F403
from tests.indexing.test_survival import command, posix

# Each line of input forks a process, which spares the imports. It prints its id and what it has saved.
MARK_FOR_EVER = """
import itertools, os, sys
from pathlib import Path
from photobrowser.annotations import editing
from photobrowser.annotations.marking import Marking
from photobrowser.indexing import text_index
from photobrowser.library import OpenLibrary
for run in sys.stdin:
    if os.fork() == 0:
        library = OpenLibrary.of(Path(sys.argv[1]))
        library.typed._sentence_encoder = lambda: None
        for step in itertools.count(int(run) * 1000):
            marking = Marking(step % 5 + 1, step % 2 == 0, step % 3 == 0, [str(step)])
            library.marks.mark({"1.jpg": None}, marking)
            os.write(1, f"{os.getpid()} {step}\\n".encode())
    os.wait()
    print("ended", flush=True)
"""


def albums_with_photos(opened):
    typed = opened.typed.marks()
    assert {int(each.subject) for each in typed.marks if each.kind == IN_ALBUM} == typed.albums.keys()
    return list(typed.albums.values())


@posix
def test_killed_while_marking_beside_another_program(library, opened, folder):
    chance, acknowledged = random.Random(14), set()
    arguments = [sys.executable, "-c", MARK_FOR_EVER, folder]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as forker:
        for run in range(10):
            print(run, file=forker.stdin, flush=True)
            pid, first = forker.stdout.readline().split()
            try:
                if run % 4 == 0:
                    opened.marks.create_album(f"meanwhile {run}", {"2.jpg": None})
                    acknowledged.add(f"meanwhile {run}")
                time.sleep(chance.uniform(0, 0.08))
            finally:
                os.kill(int(pid), signal.SIGKILL)
            acknowledged |= {first, *(line.split()[1] for line in iter(forker.stdout.readline, "ended\n"))}
            if run % 2:
                (opened.directory / "typed.sqlite").write_bytes(b"")
            saved = albums_with_photos(opened)
            assert acknowledged <= set(saved)
            if run % 2:  # the last edit may have reached the sidecar and the index, and not the backup
                opened.typed.dismiss_restore_notice()
                continue
            assert library.index().warnings == ()
            step, cat = max(int(each) for each in saved if each.isdigit()), library.photos()[0]
            assert (cat.rating, cat.favourite, cat.hidden) == (step % 5 + 1, step % 2 == 0, step % 3 == 0)
            assert ("1.jpg" in opened.snapshot().catalogue.rows) != cat.hidden
            assert f">{cat.rating}</xmp:Rating>" in (folder / "1.jpg.xmp").read_text()


@posix
def test_a_full_disk_refuses_a_mark_whole(library, opened, folder):
    library.mark("1.jpg", rating=2, album="Before")
    before = library.photos()
    done = command("mark", folder, "1.jpg", "--rating", 5, "--hidden", "yes", "--album", "New", limits="-f 1")
    assert done.returncode == 1 and "room" in done.stderr
    assert library.index().warnings == ()
    assert (library.photos(), albums_with_photos(opened)) == (before, ["Before"])
