"""The files that cannot be rebuilt."""

import datetime
import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from unittest import mock

import pytest

from photobrowser import Library, PhotobrowserError
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from photobrowser.store.database import DamagedIndex
from photobrowser.store.typed import backups, mirroring
from tests.folders import CAT, COFFEE, DOGS, captions, shoot

pytestmark = pytest.mark.usefixtures("quick")
SHOWN = {"a.jpg": ["Typed after the backup"], "b.jpg": ["Backed up"]}


def without_backup():
    """As if the process ended before an edit reached today's copy."""
    return mock.patch.object(mirroring, "finish")


@pytest.fixture
def folder(tmp_path):
    """With a waiting caption, a saved search, history, and a caption that is newer than any backup."""
    folder = tmp_path.resolve() / "photos"
    for name, source in {"a.jpg": CAT, "b.jpg": DOGS, "gone.jpg": COFFEE}.items():
        shoot(source, folder / name)
    library = Library(folder)
    library.index()
    for path, text in {"a.jpg": "First", "b.jpg": "Backed up", "gone.jpg": "Waiting"}.items():
        library.set_caption(path, text)
    OpenLibrary.of(folder).typed.set_search_saved("cats", True)
    (folder / "gone.jpg").unlink()
    library.index()
    with without_backup():
        library.set_caption("a.jpg", "Typed after the backup")
    return folder


@pytest.fixture
def directory(folder):
    return OpenLibrary.of(folder).directory


def replacing(old, new):
    """Everywhere, as most builds of SQLite leave old copies in a page's free room."""
    return lambda file: file.write_bytes(file.read_bytes().replace(old, new))


DAMAGES = {
    "empty": lambda file: file.write_bytes(b""),
    "missing": lambda file: file.unlink(),
    "cut": lambda file: file.write_bytes(file.read_bytes()[:9000]),
    "rubbish": lambda file: file.write_bytes(random.Random(0).randbytes(20_000)),
    "renamed column": replacing(b"is_current INTEGER", b"is_curbent INTEGER"),
    "garbled text": replacing(b"Backed up", b"Backed \xffp"),
    "broken schema": replacing(b"CREATE TABLE anchors", b"CREATE T\xc1BLE anchors"),
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("command", [["index"], ["caption", "b.jpg", "Backed up"], ["export", "out.csv"]])
def test_typed_data_is_restored_whole_with_a_message(folder, directory, capsys, monkeypatch, damage, command):
    monkeypatch.chdir(folder.parent)
    DAMAGES[damage](directory / "typed.sqlite")
    assert main([command[0], str(folder), *command[1:]]) == 0
    assert f"{directory / 'typed.sqlite'}: The file of your typed captions was " in capsys.readouterr().err
    assert Library(folder).index().warnings == ()
    typed = OpenLibrary.of(folder).typed
    assert captions(Library(folder)) == SHOWN
    assert typed.earlier_captions("a.jpg") == ["Typed after the backup", "First"]
    assert [each.text for each in typed.waiting_captions()] == ["Waiting"]
    assert typed.saved_searches() == ["cats"]
    assert len(list(directory.glob("damaged-typed-*"))) == (damage not in ("empty", "missing"))


@pytest.mark.parametrize("backup", ["none", "damaged"])
def test_without_a_backup_the_index_has_the_captions(folder, directory, backup):
    for file in backups.newest_first(directory):
        file.unlink() if backup == "none" else file.write_bytes(b"rubbish" * 1000)
    (directory / "typed.sqlite").write_bytes(b"")
    (warning,) = Library(folder).index().warnings
    assert "2 captions came from the index" in warning.reason
    (directory / "index.sqlite").unlink()
    Library(folder).index()
    assert captions(Library(folder)) == SHOWN


def test_an_old_copy_put_back_by_hand_loses_no_newer_caption(folder, directory):
    shutil.copyfile(backups.newest_first(directory)[0], directory / "typed.sqlite")
    (warning,) = Library(folder).index().warnings
    assert "older than the index" in warning.reason
    assert captions(Library(folder)) == SHOWN


def test_a_flipped_bit_anywhere_in_the_schema_loses_nothing(folder, directory):
    whole, chance = (directory / "typed.sqlite").read_bytes(), random.Random(0)
    start = whole.index(b"CREATE TABLE anchors")
    for _ in range(15):
        flipped = bytearray(whole)
        flipped[chance.randrange(start - 30, start + 900)] ^= 1 << chance.randrange(8)
        (directory / "typed.sqlite").write_bytes(flipped)
        Library(folder).index()
        assert captions(Library(folder)) == SHOWN
        assert [each.text for each in OpenLibrary.of(folder).typed.waiting_captions()] == ["Waiting"]


def test_backups_rotate(folder, directory, monkeypatch):
    class Date(datetime.date):
        today = classmethod(lambda cls: cls(2100, 1, day))

    monkeypatch.setattr(backups, "date", Date)
    for day in range(1, 9):
        Library(folder).set_caption("a.jpg", f"Day {day}")
        Library(folder).index()
    day = 9
    Library(folder).index()
    assert [each.stem for each in backups.newest_first(directory)] == [
        f"typed-2100-01-0{n}" for n in range(8, 3, -1)
    ]


@pytest.mark.parametrize(
    "damage",
    [
        replacing(b'"folder"', b'"fodder"'),
        replacing(b'"format": 2', b'"format": "1"'),
        replacing(b'"engine": "fast"', b'"engine": "fest"'),
        replacing(b'"excluded": []', b'"excluded": 5'),
        lambda file: file.write_text("{"),
        lambda file: file.write_text("[1]"),
        lambda file: file.unlink(),
    ],
)
def test_damaged_settings_are_named_and_no_second_library_is_made(folder, directory, damage):
    damage(directory / "library.json")
    for action in (Library(folder).index, Library(folder).photos):
        with pytest.raises(PhotobrowserError, match=r"library\.json cannot be used.*its copy") as caught:
            action()
        assert str(caught.value).startswith(str(directory / "library.json"))
    assert list(directory.parent.iterdir()) == [directory]
    shutil.copyfile(directory / "backups/library.json", directory / "library.json")
    assert captions(Library(folder)) == SHOWN


def test_settings_without_a_copy_are_known_by_the_folder_in_them(folder, directory):
    (directory / "backups/library.json").unlink()
    (directory / "library.json").write_text(json.dumps({"format": 1, "fodder": str(folder)}))
    with pytest.raises(PhotobrowserError, match=r'library\.json.*"fodder"'):
        Library(folder).index()


def test_settings_that_could_be_anyones_do_not_hide_captions_in_silence(folder, directory):
    (directory / "backups/library.json").unlink()
    (directory / "library.json").write_text("{")
    (warning,) = Library(folder).index().warnings
    assert warning.path == str(directory / "library.json")
    (directory / "typed.sqlite").rename(OpenLibrary.of(folder).directory / "typed.sqlite")
    assert Library(folder).index().warnings == ()
    assert captions(Library(folder)) == SHOWN


def test_an_edit_that_a_restore_has_lost_is_not_undone_in_anothers_place(folder, directory):
    typed = OpenLibrary.of(folder).typed
    lost = typed.save_captions({typed.target("a.jpg"): "Only in the index"})
    (directory / "typed.sqlite").unlink()
    for text in ("One", "Two", "Three"):
        typed.save_captions({typed.target("b.jpg"): text})
    with pytest.raises(PhotobrowserError, match="restored from a backup"):
        typed.undo(lost.id)
    assert captions(Library(folder)) == {"a.jpg": ["Only in the index"], "b.jpg": ["Three"]}


@pytest.mark.parametrize(("damaged", "table"), [("typed.sqlite", "anchors"), ("index.sqlite", "metadata")])
def test_damage_that_an_edit_meets_is_laid_to_the_right_file(folder, directory, damaged, table):
    typed = OpenLibrary.of(folder).typed
    target = typed.target("b.jpg")
    with closing(sqlite3.connect(directory / damaged)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        ((size,),) = db.execute("PRAGMA page_size")
    with (directory / damaged).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with suppress(DamagedIndex):
        typed.save_captions({target: "Backed up"})
    report = Library(folder).index()
    assert captions(Library(folder)) == SHOWN
    assert (report.analysed, len(report.warnings)) == ((0, 1) if damaged == "typed.sqlite" else (2, 0))
