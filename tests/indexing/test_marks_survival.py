"""Real kills, a full disk and a second program, while photos are marked."""

import random
import time

from photobrowser.store.typed.marks import IN_ALBUM
from tests.annotations.two_photos import *  # noqa: F403
from tests.indexing.killed import killed_after, mark
from tests.indexing.test_survival import command, posix


def albums_with_photos(opened):
    typed = opened.typed.marks()
    assert {int(each.subject) for each in typed.marks if each.kind == IN_ALBUM} == typed.albums.keys()
    return list(typed.albums.values())


def test_killed_while_marking_beside_another_program(library, opened, folder):
    chance, acknowledged = random.Random(14), set()
    for run in range(10):
        with killed_after(mark, folder, run) as steps:
            if run % 4 == 0:
                opened.marks.create_album(f"meanwhile {run}", {"2.jpg": None})
                acknowledged.add(f"meanwhile {run}")
            time.sleep(chance.uniform(0, 0.08))
        acknowledged.update(steps)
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
