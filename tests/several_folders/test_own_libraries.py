"""Adding a folder that has a library of its own."""

import itertools
import json
import re
import shutil
from contextlib import suppress

import pytest

from photobrowser import Library
from photobrowser.indexing import tasks
from photobrowser.library import OpenLibrary
from photobrowser.photos.formats import decoding
from photobrowser.store import database, settings
from photobrowser.store.database import Database
from photobrowser.store.typed import collections
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.trip_names import TripName
from tests import topics
from tests.folders import FLOWER, captions, contents, found, place, shoot, write_table
from tests.store import format_1
from tests.store.test_migration import FILES, SHOWN, rows


class Killed(BaseException):
    pass


@pytest.fixture
def own(phone):
    """The phone's own library, with something of every kind typed in it."""
    library = Library(phone)
    library.index(sidecars=True)
    for caption in ("First", "Breakfast"):
        library.set_caption("coffee.jpg", caption)
    library.mark("DCIM/jetty.jpg", "coffee.jpg", album=["book", "Theirs"], rating=5, favourite=True)
    opened = OpenLibrary.of(phone)
    shown = topics.seen(opened, "coffee.jpg")
    opened.marks.set_cover(2, shown)
    opened.typed.correct(shown, "Chelsea", False)
    opened.topic_edits.make("Mornings", "coffee", shown)
    opened.typed.set_search_saved("jetty", True)
    opened.typed.edit(
        lambda typed, _: [
            TripName(
                collections.new_id(typed, "trip"), "Lakes", "", "2020-01-01", "2020-01-02", ()
            ).as_collection()
        ]
    )
    library.index()
    return library


def typed_rows(folder):
    """All but the edits, of which each copying adds an empty one."""
    stored = rows(OpenLibrary.of(folder).directory / typed_database.FILE)
    return {name: each for name, each in stored.items() if name not in ("edits", "sqlite_sequence")}


def test_its_analysis_and_all_typed_data_are_copied_and_it_stays_whole(
    library, folder, own, phone, monkeypatch
):
    library.index()
    library.mark("pets/dogs.jpg", album=["Ours"])
    library.mark("cat.jpg", "pets/dogs.jpg", album=["Book"])
    before = own.photos(), typed_rows(phone), contents(phone)
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "analyse", lambda file, *_: pytest.fail(f"{file} was read again"))
        patch.setattr(tasks, "encode_texts", lambda texts: pytest.fail(f"{texts} were read again"))
        report = library.index(add=[phone])
    assert (report.photos, report.analysed, report.warnings) == (4, 0, ())
    coffee, jetty = f"{phone.as_posix()}/coffee.jpg", f"{phone.as_posix()}/DCIM/jetty.jpg"
    opened = OpenLibrary.of(folder)
    assert captions(library)[coffee] == ["Breakfast"]
    assert opened.typed.earlier_captions(coffee) == ["Breakfast", "First"]
    assert sorted(found(library, "rating:5 is:favourite")) == [jetty, coffee]
    assert found(library, "album:Book") == ["cat.jpg", "pets/dogs.jpg", jetty, coffee]
    assert found(library, "album:Ours") == ["pets/dogs.jpg"]
    typed = opened.typed.marks()
    assert list(typed.albums.values()) == ["Ours", "Book", "Theirs"]
    covers = [
        (typed.albums[int(each.subject)], each.path) for each in typed.marks if each.kind == "album cover"
    ]
    assert covers == [("Theirs", coffee)]
    assert [each.word for each in opened.typed.corrections()] == ["Chelsea"]
    assert topics.listed(opened) == {"Mornings": [coffee]}
    assert [each.name for each in opened.typed.trip_names()] == ["Lakes"]
    assert opened.typed.saved_searches() == ["jetty"]
    assert found(library, "a cup of coffee", blend=0)[0] == coffee
    assert (own.index().analysed, own.photos(), typed_rows(phone), contents(phone)) == (0, *before)
    library.index(sidecars=True)
    library.set_caption(coffee, "")  # only what is known as our own is taken out of a sidecar
    assert "Breakfast" not in (phone / "coffee.jpg.xmp").read_text()


def test_adding_it_again_brings_only_what_is_new(library, folder, own, phone):
    library.index(add=[phone])
    opened = OpenLibrary.of(folder)
    opened.marks.rename_album(1, "Renamed")
    library.mark(phone / "coffee.jpg", rating=1, not_album=["Theirs"])
    (phone / "coffee.jpg").rename(folder / "moved.jpg")
    library.index()
    before = typed_rows(folder)
    library.index(add=[phone])
    assert typed_rows(folder) == before
    own.set_caption("DCIM/jetty.jpg", "Later")
    OpenLibrary.of(phone).marks.rename_album(2, "Theirs now")
    library.index(remove=[phone])
    library.index(add=[phone])
    assert captions(library)[f"{phone.as_posix()}/DCIM/jetty.jpg"] == ["Later"]
    assert list(opened.typed.marks().albums.values()) == ["Renamed", "Theirs now"]
    own.index(add=[folder])
    assert len(OpenLibrary.of(phone).typed.marks().albums) == 2
    assert len(typed_rows(phone)["annotations"]) == len(typed_rows(folder)["annotations"])


@pytest.mark.parametrize("way", ["nested", "moved there", "moved here"])
@pytest.mark.parametrize("is_ours_newer", [True, False])
def test_of_two_captions_the_newer_is_current_and_the_other_history(
    library, folder, phone, way, is_ours_newer
):
    other = folder / "pets" if way == "nested" else phone
    here, there = folder / "pets/dogs.jpg", other / "dogs.jpg"
    if here != there:
        shutil.copy(here, there)
    both = [(library, here, "Ours"), (Library(other), there, "Theirs")]
    for each, file, text in reversed(both) if is_ours_newer else both:
        each.index()
        each.set_caption(file, text)
    if way != "nested":
        shoot(FLOWER, folder / "pets/stays.jpg")
        (here if way == "moved there" else there).unlink()
    library.index(add=[other])
    path = there.as_posix() if way == "moved there" else "pets/dogs.jpg"
    history = ["Ours", "Theirs"] if is_ours_newer else ["Theirs", "Ours"]
    typed = OpenLibrary.of(folder).typed
    assert {name: each for name, each in captions(library).items() if each} == {path: history[:1]}
    assert (typed.earlier_captions(path), typed.waiting_captions()) == (history, [])


def test_another_programs_rating_since_its_last_run_wins(library, own, phone):
    sidecar = phone / "coffee.jpg.xmp"
    sidecar.write_text(re.sub(r'(Rating(?:="|[^<>=]*(?:="[^"]*")?>))5', r"\g<1>2", sidecar.read_text()))
    library.index(add=[phone])
    assert [each.rating for each in library.photos()[2:]] == [5, 2]


def test_its_photos_join_an_album_at_the_end_however_they_were_moved(library, own, phone):
    library.index()
    library.mark("cat.jpg", "pets/dogs.jpg", album="Book")
    opened = OpenLibrary.of(phone)
    for moved, before in [("coffee.jpg", "DCIM/jetty.jpg"), ("DCIM/jetty.jpg", "coffee.jpg")]:
        opened.marks.move_in_album(1, topics.seen(opened, moved), before)
    library.index(add=[phone])
    theirs = [f"{phone.as_posix()}/{path}" for path in ("DCIM/jetty.jpg", "coffee.jpg")]
    assert found(library, "album:book") == ["cat.jpg", "pets/dogs.jpg", *theirs]


def test_what_it_has_hidden_takes_no_identical_photo_out_of_sight(library, folder, phone):
    shutil.copy(folder / "cat.jpg", phone / "cat.jpg")
    library.index()
    Library(phone).index()
    Library(phone).mark("cat.jpg", "coffee.jpg", hidden=True)
    shutil.copy(phone / "coffee.jpg", folder / "new.jpg")
    for _ in range(2):
        library.index(add=[phone])
        hidden = {each.path for each in library.photos() if each.hidden}
        assert hidden == {f"{phone.as_posix()}/cat.jpg", f"{phone.as_posix()}/coffee.jpg", "new.jpg"}


def test_what_it_has_of_further_folders_waits_for_those(library, folder, phone):
    card = phone.with_name("Card")
    shoot(FLOWER, card / "flower.jpg")
    own = Library(phone)
    own.index(add=[card, folder])
    OpenLibrary.of(phone).change(excluded=("DCIM",))
    own.set_caption(card / "flower.jpg", "On the card")
    own.set_caption(folder / "cat.jpg", "At home")
    report = library.index(add=[phone])
    assert (report.photos, report.analysed, captions(library)["cat.jpg"]) == (3, 0, ["At home"])
    assert OpenLibrary.of(folder).typed.waiting_captions() == []
    assert library.index(add=[card]).analysed == 0
    assert captions(library)[f"{card.as_posix()}/flower.jpg"] == ["On the card"]


def test_one_of_format_1_is_copied_once(library, folder, home, tmp_path, monkeypatch):
    old = place(tmp_path.resolve() / "old", FILES)
    write_table(old, {"dogs.jpg": "Two dogs at a window"})
    format_1.install(home, old)
    library.index()
    with monkeypatch.context() as patch:
        patch.setattr(decoding, "decode", lambda *_, **__: pytest.fail("a photo was decoded"))
        assert library.index(add=[old]).analysed == 0
    assert {f"{old.as_posix()}/{path}": each for path, each in SHOWN.items()}.items() <= captions(
        library
    ).items()
    assert captions(Library(old)) == SHOWN
    before = typed_rows(folder)
    library.index(add=[old])
    assert typed_rows(folder) == before


def test_one_that_cannot_be_read_is_named_and_tried_again(library, own, phone):
    file = OpenLibrary.of(phone).directory / settings.FILE
    sound = file.read_text()
    file.write_text(json.dumps(json.loads(sound) | {"format": 99}))
    report = library.index(add=[phone])
    assert report.photos == 4 and "newer photobrowser" in report.warnings[0].reason
    file.write_text(sound)
    (file.parent / database.FILE).write_bytes(b"damaged" * 1000)
    assert library.index().warnings == ()
    assert len(found(library, "album:Theirs")) == 2


def test_a_kill_at_any_commit_loses_and_doubles_nothing(library, folder, own, phone, monkeypatch, tmp_path):
    library.index()
    library.mark("cat.jpg", album=["Book"])
    directory = OpenLibrary.of(folder).directory
    start = shutil.copytree(directory, tmp_path / "start")
    theirs = typed_rows(phone)
    library.index(add=[phone])
    expected = (
        library.photos(),
        {name: len(each) for name, each in typed_rows(folder).items() if name != "format"},
    )

    def dying(commit, steps):
        def wrapped(*arguments):
            is_real = getattr(arguments[0], "in_transaction", True)
            commit(*arguments)
            if is_real and next(steps) == 0:
                raise Killed

        return wrapped

    for life in itertools.count():
        shutil.rmtree(directory)
        shutil.copytree(start, directory)
        steps = itertools.count(life, -1)
        with monkeypatch.context() as patch, suppress(Killed):
            for owner, name in ((Database, "commit"), (Typed, "commit"), (settings, "_write")):
                patch.setattr(owner, name, dying(getattr(owner, name), steps))
            Library(folder).index(add=[phone])
        is_past_copying = not settings.read(directory).to_copy
        report = Library(folder).index(add=[phone] if life % 2 else [])
        counts = {name: len(each) for name, each in typed_rows(folder).items() if name != "format"}
        assert (report.analysed, report.warnings, Library(folder).photos(), counts) == (0, (), *expected)
        if is_past_copying:
            break
    assert life > 4 and typed_rows(phone) == theirs
