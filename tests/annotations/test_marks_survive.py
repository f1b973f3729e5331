"""Marks and albums stay with their photo, outlive damage, and can be taken out of the library."""

import csv
import shutil
import sqlite3
from contextlib import closing

import pytest
from PIL import ImageOps

from photobrowser import Library, PhotobrowserError
from photobrowser.annotations import showing
from photobrowser.annotations.marking import Marking
from photobrowser.errors import Offline
from photobrowser.search.marks import marks_of
from photobrowser.store import database
from photobrowser.store.typed import backups
from tests.annotations.test_recovery import DAMAGES
from tests.annotations.two_photos import *  # noqa: F403
from tests.folders import COFFEE, contents, retouch, shoot

CAT_MARKS, DOG_MARKS = (4, True, False, ("Book",)), (None, False, True, ("Book",))


@pytest.fixture
def marked(library):
    """The dogs are hidden, and come first in the album."""
    library.mark("2.jpg", hidden=True, album="Book")
    library.mark("1.jpg", rating=4, favourite=True, album="Book")
    return library


def marks(library):
    found = {each.path: (each.rating, each.favourite, each.hidden, each.albums) for each in library.photos()}
    return {path: each for path, each in found.items() if any(each)}


def in_sight(opened):
    return set(opened.snapshot().catalogue.rows)


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines))


def move(folder, *pairs):
    for old, new in pairs:
        (folder / new).parent.mkdir(exist_ok=True)
        (folder / old).rename(folder / new)


def rename(folder, _):
    move(folder, ("1.jpg", "new/cat.jpg"), ("2.jpg", "dogs.jpg"))
    return "new/cat.jpg", "dogs.jpg"


def swap(folder, _):
    move(folder, ("1.jpg", "3"), ("2.jpg", "1.jpg"), ("3", "2.jpg"))
    return "2.jpg", "1.jpg"


def edit(folder, _):
    for name in ("1.jpg", "2.jpg"):
        retouch(folder / name, ImageOps.mirror)
    return "1.jpg", "2.jpg"


def leave_and_return(folder, opened):
    shoot(COFFEE, folder / "3.jpg")
    move(folder, ("1.jpg", "../1"), ("2.jpg", "../2"))
    assert Library(folder).index().warnings == ()
    assert marks(Library(folder)) == {} and opened.typed.waiting_captions() == []
    move(folder, ("../1", "cat.jpg"), ("../2", "2.jpg"))
    return "cat.jpg", "2.jpg"


def unplug(folder, opened):
    away = folder.rename(folder.with_name("away"))
    with pytest.raises(Offline):
        Library(folder).index()
    assert marks(Library(folder)) == {"1.jpg": CAT_MARKS, "2.jpg": DOG_MARKS}
    away.rename(folder)
    return rename(folder, opened)


def lose_the_index(_, opened):
    for file in opened.directory.glob("index.sqlite*"):
        file.unlink()
    return "1.jpg", "2.jpg"


@pytest.mark.parametrize("change", [rename, swap, edit, leave_and_return, unplug, lose_the_index])
def test_marks_follow_and_a_hidden_photo_shows_at_no_moment(marked, opened, folder, monkeypatch, change):
    cat, dogs = change(folder, opened)
    commit = database.commit

    def commit_and_look(db):
        commit(db)
        sql = "SELECT is_hidden FROM photos WHERE CAST(path AS TEXT) = ?"
        seen.update(db.execute(sql, (dogs,)))

    seen = set()
    monkeypatch.setattr(database, "commit", commit_and_look)
    assert marked.index().warnings == ()
    assert marks(marked) == {cat: CAT_MARKS, dogs: DOG_MARKS}
    assert seen == {(True,)} or change is swap  # there the name was the cat's until it is read
    assert in_sight(opened) - {"3.jpg"} == {cat}
    marked.mark(dogs, hidden=False)
    snapshot = opened.snapshot()
    assert [snapshot.catalogue.paths[row] for row in marks_of(snapshot).albums[0].rows] == [dogs, cat]


def test_a_copy_of_a_hidden_picture_is_hidden_until_it_is_unhidden(marked, opened, folder):
    for name in ("1", "2"):
        shutil.copy(folder / f"{name}.jpg", folder / f"{name} copy.jpg")
    marked.index()
    assert in_sight(opened) == {"1.jpg", "1 copy.jpg"} and "1 copy.jpg" not in marks(marked)
    for name in ("1.jpg", "2.jpg"):
        (folder / name).unlink()
    marked.index()
    assert marks(marked) == {"1 copy.jpg": CAT_MARKS, "2 copy.jpg": DOG_MARKS}
    marked.mark("2 copy.jpg", hidden=False)
    marked.index()
    assert in_sight(opened) == {"1 copy.jpg", "2 copy.jpg"}


@pytest.mark.parametrize("is_captioned", [True, False])
@pytest.mark.parametrize("kept", ["1.jpg", "2.jpg"])
def test_deleting_a_hidden_duplicate_hides_nothing_else_and_asks_nothing(
    library, opened, folder, kept, is_captioned
):
    library.mark("1.jpg", favourite=True)
    shutil.copy(folder / kept, folder / "spare.jpg")
    library.index()
    if is_captioned:
        opened.typed.save_captions({opened.typed.target(each): each for each in (kept, "spare.jpg")})
    opened.marks.hide_files({"spare.jpg": None})
    (folder / "spare.jpg").unlink()
    for _ in range(2):
        assert library.index().warnings == ()
        assert in_sight(opened) == {"1.jpg", "2.jpg"}
    assert opened.typed.waiting_captions() == opened.typed.waiting_marks() == []


def test_attaching_a_caption_brings_its_marks_and_undo_takes_them_back(marked, opened, folder):
    marked.set_caption("1.jpg", "The cat")
    opened.marks.set_cover(next(iter(opened.typed.marks().albums)), {"1.jpg": None})
    shoot(COFFEE, folder / "1.jpg")
    marked.index()
    assert marks(marked) == {"2.jpg": DOG_MARKS}
    (waiting,) = opened.typed.waiting_captions()
    assert (waiting.stars, waiting.is_favourite, waiting.albums) == (4, True, ("Book",))
    attached = opened.typed.attach(waiting, opened.typed.target("1.jpg"))
    assert marks(marked)["1.jpg"] == CAT_MARKS and opened.typed.waiting_marks() == []
    opened.typed.undo(attached.id)
    assert (marks(marked), opened.typed.waiting_captions()) == ({"2.jpg": DOG_MARKS}, [waiting])


@pytest.mark.parametrize("damage", ["missing", "cut", "renamed column"])
def test_the_last_mark_is_in_the_backup(marked, opened, damage):
    DAMAGES[damage](opened.directory / "typed.sqlite")
    (warning,) = marked.index().warnings
    assert "restored from its backup" in warning.reason
    assert (marks(marked), in_sight(opened)) == ({"1.jpg": CAT_MARKS, "2.jpg": DOG_MARKS}, {"1.jpg"})


def test_without_a_backup_what_is_hidden_stays_so(marked, opened):
    for file in (*backups.newest_first(opened.directory), opened.directory / "typed.sqlite"):
        file.unlink()
    (warning,) = marked.index().warnings
    assert "albums, favourites" in warning.reason
    assert marks(marked) == {"1.jpg": (4, False, False, ()), "2.jpg": (None, False, True, ())}


def test_a_mark_reaches_the_backup_without_a_new_copy(marked, opened, monkeypatch):
    def dump(file):
        with closing(sqlite3.connect(file)) as db:
            return sorted(db.iterdump())

    copied, copy = [], backups.copy
    monkeypatch.setattr(backups, "copy", lambda *files: copied.append(copy(*files)))
    (album,) = opened.typed.marks().albums
    opened.typed.undo(opened.marks.mark({"1.jpg": None}, Marking(2, False, True, ["New"], ["Book"])).id)
    opened.marks.rename_album(album, "Renamed")
    backup = backups.todays(opened.directory)
    assert (dump(backup), copied) == (dump(opened.directory / "typed.sqlite"), [])

    backup.write_bytes(b"rubbish" * 1000)
    backups.take_time_of(opened.directory / "typed.sqlite", backup)
    opened.marks.delete_album(album)
    assert (dump(backup), len(copied)) == (dump(opened.directory / "typed.sqlite"), 1)


def test_hiding_again_mends_an_edit_that_did_not_reach_the_index(library, opened, monkeypatch):
    def fail(*_):
        raise PhotobrowserError("The disk is full.")

    with monkeypatch.context() as full, pytest.raises(PhotobrowserError):
        full.setattr(showing, "show_hidden", fail)
        library.mark("2.jpg", hidden=True)
    library.mark("2.jpg", hidden=True)
    assert in_sight(opened) == {"1.jpg"}


def test_marks_are_exported_with_those_of_missing_photos(marked, opened, folder, tmp_path, cli):
    shoot(COFFEE, folder / "=3.jpg")
    marked.index()
    marked.mark("=3.jpg", rating=1, album="=SUM(A1)")
    opened.marks.create_album("2019", {})
    opened.marks.delete_album(album_named(opened, "=SUM(A1)"))
    marked.mark("2.jpg", album="+Dogs")
    opened.marks.set_cover(album_named(opened, "Book"), {"1.jpg": None})
    (folder / "1.jpg").unlink()
    marked.index()
    before, file = contents(folder), tmp_path / "marks.csv"
    assert cli("export", folder, file, "--marks") == [{"photos": 3}]
    expected = [
        ["file_name", "rating", "favourite", "hidden", "album", "position", "cover", "state"],
        ["2.jpg", "", "", "yes", "'+Dogs", "1", "", ""],
        ["", "", "", "", "'2019", "", "", "the album is empty"],
        ["2.jpg", "", "", "yes", "Book", "1", "", ""],
        ["1.jpg", "4", "yes", "", "Book", "2", "yes", "the photo is missing"],
        ["'=3.jpg", "1", "", "", "", "", "", ""],
    ]
    assert (rows(file), contents(folder)) == (expected, before)
    with pytest.raises(PhotobrowserError, match="exists"):
        marked.export_marks(file)
    assert cli("export", folder, file, "--overwrite") == [{"captions": 0}]
    assert rows(file) == [["file_name", "caption", "caption_source"]]
    assert rows(opened.forget() / "marks.csv") == expected


def test_the_marks_in_a_removed_folder_are_exported(library, tmp_path):
    other = tmp_path.resolve() / "phone"
    shoot(COFFEE, other / "3.jpg")
    library.index(add=[other])
    library.mark(other / "3.jpg", favourite=True)
    library.index(remove=[other])
    assert library.export_marks(tmp_path / "marks.csv") == 1
    assert rows(tmp_path / "marks.csv")[1][:3] == [(other / "3.jpg").as_posix(), "", "yes"]


def album_named(opened, name):
    return next(id for id, each in opened.typed.marks().albums.items() if each == name)
