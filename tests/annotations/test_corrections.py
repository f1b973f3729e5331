"""An answer to a guess is typed data: it stays with its picture, and is never part of a caption."""

import shutil

from photobrowser import Library
from photobrowser.store import database
from photobrowser.store.typed import database as typed_database
from tests.folders import COFFEE, DOGS, JETTY, captions, contents
from tests.pets import NAME, answers, matches


def answer(pets, path, is_yes):
    return pets.typed.correct({path: None}, NAME, is_yes)


def test_it_changes_no_caption_and_no_file_and_is_undone(pets):
    pets.change(sidecars=True)
    before = captions(pets), contents(pets.folder)
    answer(pets, "5.jpg", True)
    edit = pets.typed.correct({"5.jpg": None, DOGS: None}, NAME.lower(), False)
    assert answers(pets) == {"5.jpg": False, DOGS: False}
    assert (captions(pets), contents(pets.folder)) == before
    pets.typed.undo(edit.id)
    assert answers(pets) == {"5.jpg": True}
    pets.typed.take_back(pets.typed.corrections())
    assert (answers(pets), matches(pets)["5.jpg"]) == ({}, True)


def test_it_follows_its_picture_and_outlives_both_databases(pets, quick):
    answer(pets, JETTY, True)
    answer(pets, "6.jpg", False)
    (pets.folder / "6.jpg").rename(pets.folder / "animals/moved.jpg")
    (pets.folder / "7.jpg").rename(pets.folder / "6.jpg")
    (pets.directory / typed_database.FILE).write_bytes(b"damaged" * 1000)
    (pets.directory / database.FILE).unlink()
    Library(pets.folder).index()
    assert answers(pets) == {JETTY: True, "animals/moved.jpg": False}
    assert (matches(pets)[JETTY], "animals/moved.jpg" in matches(pets)) == (False, False)


def test_it_waits_for_its_own_picture_when_the_caption_goes_to_another(pets, quick, tmp_path):
    answer(pets, JETTY, True)
    pets.typed.save_caption_by_name(JETTY, "At the lake")
    shutil.move(pets.folder / JETTY, tmp_path / "away.jpg")
    (pets.folder / COFFEE).rename(pets.folder / JETTY)
    Library(pets.folder).index()
    pets.typed.attach(pets.typed.waiting_captions()[0], pets.typed.target(JETTY))
    assert JETTY not in matches(pets)
    shutil.move(tmp_path / "away.jpg", pets.folder / "back.jpg")
    Library(pets.folder).index()
    assert answers(pets) == {"back.jpg": True}


def test_an_answer_and_a_caption_both_reach_the_copy_that_is_left(pets, quick):
    shutil.copyfile(pets.folder / JETTY, pets.folder / "answered.jpg")
    Library(pets.folder).index()
    answer(pets, "answered.jpg", True)
    pets.typed.save_caption_by_name(JETTY, "At the lake")
    (pets.folder / JETTY).unlink()
    Library(pets.folder).index()
    assert (answers(pets), captions(pets)["answered.jpg"]) == ({"answered.jpg": True}, ["At the lake"])
