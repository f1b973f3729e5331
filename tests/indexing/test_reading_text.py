"""The pass that reads text in pictures, and what becomes of the text."""

import errno
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from photobrowser import Library, extras
from photobrowser.errors import PhotobrowserError
from photobrowser.indexing import after_analysis, job, paperwork, run
from photobrowser.indexing.picture_text import reading_text, tasks
from photobrowser.indexing.topics import passes
from photobrowser.jobs import Cancelled, Control, Stage, ignore
from photobrowser.library import OpenLibrary
from photobrowser.networks import ocr
from photobrowser.store import database, photos, picture_texts, properties
from photobrowser.workers import WorkerLost
from tests.folders import contents, copy_with_library, found, write_table
from tests.quick import index_in_process, quickly_indexed
from tests.signs import save_sign, sign

pytest.importorskip("rapidocr", reason="needs the extra “text”")

TEXTS = {"a.png": "Wombat crossing", "b.png": "Quokka ferry", "c.png": None}
FIT_MODELS = passes.update  # which `quick` leaves out
COLOURS = "white", "yellow", "skyblue"


@pytest.fixture(scope="module")
def indexed(tmp_path_factory, networks):
    folder = tmp_path_factory.mktemp("signs") / "photos"
    for (name, text), colour in zip(TEXTS.items(), COLOURS, strict=True):
        save_sign(folder / name, text or "", colour)
    write_table(folder, {"a.png": "On our way north"})
    return quickly_indexed(folder)


@pytest.fixture
def folder(indexed, tmp_path):
    """Indexed, with no text read yet."""
    return copy_with_library(indexed, tmp_path, "signs")


_answers = {}


@pytest.fixture
def reads(quick, monkeypatch):
    """The text of each picture that the reader has been given. Each is read once for all tests."""
    given = []

    def find(pixels):
        key = pixels.tobytes()
        if key not in _answers:
            _answers[key] = ocr.ANALYSER.find(pixels)
        given.append(ocr.plain_text(_answers[key]))
        return _answers[key]

    monkeypatch.setattr(tasks, "ANALYSER", replace(ocr.ANALYSER, find=find))
    monkeypatch.setattr(job, "COMMIT_EVERY", 0)
    return given


def texts(folder):
    return {photo.path: photo.text for photo in Library(folder).photos()}


def stored(folder, read):
    with database.read_transaction(OpenLibrary.directory_of(folder)) as db:
        return read(db)


def turned_on(folder):
    """As the window does it: a run, which reads nothing."""
    library = OpenLibrary.of(folder)
    library.change(text=True)
    run.index(library.directory, ignore, Control())
    return library.directory


def tables_with(folder, word):
    with closing(sqlite3.connect(OpenLibrary.directory_of(folder) / database.FILE)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            name for name in names if word in repr(db.execute(f"SELECT * FROM {name}").fetchall()).lower()
        }


def test_text_is_read_last_and_kept_out_of_all_that_is_written(folder, reads, cli, tmp_path, monkeypatch):
    stages = []
    before = contents(folder)
    Library(folder).index(text=True, progress=lambda progress: stages.append(progress.stage))
    assert stages[-1] == Stage.READING_TEXT
    assert {each["path"]: each["text"] for each in cli("list", folder)} == TEXTS
    assert found(Library(folder), "text:wombat") == ["a.png"]
    assert contents(folder) == before

    monkeypatch.setattr(passes, "update", FIT_MODELS)
    library = Library(folder)
    library.index(sidecars=True)
    library.set_caption("b.png", "The crossing")
    library.index()
    # Topics, sentence vectors and tiles are made from the tables `texts` and `lines`.
    assert tables_with(folder, "quokka") == tables_with(folder, "wombat") == {"analyses", "picture_words"}
    OpenLibrary.of(folder).export_captions(tmp_path / "all.csv", overwrite=False)
    for file in (tmp_path / "all.csv", *folder.glob("*.xmp")):
        assert "The crossing" in file.read_text() and "quokka" not in file.read_text().lower()
    assert list(folder.glob("*.xmp"))


def test_the_lines_arrive_from_a_worker_s_process(folder, monkeypatch):
    with monkeypatch.context() as patch:
        index_in_process(patch)
        directory = turned_on(folder)
    monkeypatch.setattr(reading_text, "pool_size", lambda: 1)
    reading_text.read(directory, ignore, Control())
    assert texts(folder) == TEXTS


def test_moves_copies_and_turning_it_off_and_on_read_nothing_twice(folder, reads):
    library = Library(folder)
    library.index(text=True)
    (folder / "a.png").rename(folder / "moved.png")
    shutil.copy(folder / "b.png", folder / "copy.png")
    library.index(text=False)
    assert not any(texts(folder).values())
    library.index(text=True)
    assert texts(folder) == {"moved.png": TEXTS["a.png"], "copy.png": TEXTS["b.png"]} | {
        name: TEXTS[name] for name in ("b.png", "c.png")
    }
    assert len(reads) == 3


def test_the_text_leaves_with_a_deleted_photo_and_is_read_again_if_that_comes_back(folder, reads, tmp_path):
    Library(folder).index(text=True)
    (folder / "b.png").rename(tmp_path / "b.png")
    Library(folder).index()
    assert tables_with(folder, "quokka") == set()
    (tmp_path / "b.png").rename(folder / "b.png")
    Library(folder).index()
    assert texts(folder) == TEXTS


def test_an_added_folder_brings_its_text_along(folder, reads, tmp_path):
    Library(folder).index(text=True)
    save_sign(tmp_path / "main/d.png", "", "green")
    library = Library(tmp_path / "main")
    library.index(add=[folder], text=True)
    assert found(library, "text:quokka") == [(folder / "b.png").as_posix()]
    assert len(reads) == 4


def test_a_stopped_pass_goes_on_where_it_was(folder, reads):
    directory = turned_on(folder)

    def stop(progress):
        if progress.done:
            raise Cancelled

    with pytest.raises(Cancelled):
        reading_text.read(directory, stop, Control())
    assert stored(folder, picture_texts.left) == 2
    reads.clear()
    reading_text.read(directory, ignore, Control())
    assert (len(reads), texts(folder), stored(folder, picture_texts.left)) == (2, TEXTS, 0)


def test_what_a_killed_pass_has_stored_reaches_a_snapshot_and_the_documents(folder, reads, monkeypatch):
    library = OpenLibrary(turned_on(folder))
    held = []

    def stop_at_the_end(progress):
        held.append(library.snapshot())
        if progress.done == progress.total:
            raise Cancelled

    with pytest.raises(Cancelled):
        reading_text.read(library.directory, stop_at_the_end, Control())
    sortings = []
    monkeypatch.setattr(paperwork, "update", lambda *given: sortings.append(given))
    for _ in range(2):
        run.index(library.directory, ignore, Control())
    assert (held[-1].is_current(), len(sortings)) == (False, 1)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps a file that is open")
def test_a_library_that_is_being_read_is_not_forgotten_in_part(folder, reads):
    Library(folder).set_caption(Library(folder).photos()[0].path, "Kept")
    directory = turned_on(folder)
    counts = []

    def meanwhile(progress):
        counts.append(progress.done)
        if progress.done == 1:
            before = sorted(directory.rglob("*"))
            with pytest.raises(PhotobrowserError, match=r"Cannot delete .*index\.sqlite"):
                OpenLibrary(directory).forget()
            assert sorted(directory.rglob("*")) == before

    reading_text.read(directory, meanwhile, Control())
    assert counts[-1] > 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody take an open file away")
@pytest.mark.parametrize("is_forgotten", [False, True])
def test_it_stops_when_another_program_takes_its_index_away(folder, reads, is_forgotten):
    directory = turned_on(folder)
    counts = []

    def meanwhile(progress):
        counts.append(progress.done)
        if progress.done == 1:
            OpenLibrary(directory).forget() if is_forgotten else database.set_aside(directory)

    reading_text.read(directory, meanwhile, Control())
    assert (counts, directory.exists()) == ([0, 1], not is_forgotten)


@pytest.mark.parametrize(("gigabytes", "workers"), [(1, 1), (3.7, 2), (7.6, 4), (15.4, 8), (64, 8)])
def test_the_workers_of_eight_cores_fit_into_the_memory(gigabytes, workers, monkeypatch):
    monkeypatch.setattr(job, "cores", lambda: 8)
    monkeypatch.setattr(reading_text, "memory", lambda: int(gigabytes * 2**30))
    assert reading_text.worker_count() == workers


def test_a_second_reader_waits_for_the_first(folder, reads):
    directory = turned_on(folder)
    second = Control()
    stages = []

    def give_up(progress):
        stages.append(progress.stage)
        second.cancel()

    with database.sole_run(directory, ignore, Control(), "reading"), pytest.raises(Cancelled):
        reading_text.read(directory, give_up, second)
    assert (stages, reads) == ([Stage.WAITING], [])


def test_a_photo_is_read_upright_and_the_file_beneath_it_shares_its_text(folder, reads):
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = sign({(12, 8): "Dingo fence"}, (224, 96), background="pink")
    upright.save(folder / "d.jpg")
    upright.rotate(90, expand=True).save(folder / "d-edited.jpg", exif=exif)
    Library(folder).index(text=True)
    assert texts(folder) == TEXTS | dict.fromkeys(("d.jpg", "d-edited.jpg"), "Dingo fence")
    assert reads.count("Dingo fence") == 1
    (line,) = stored(folder, lambda db: picture_texts.of(db, photos.record(db, "d-edited.jpg").picture))
    assert line.corners[0] == pytest.approx((12 / 224, 10 / 96), abs=0.06)


def test_words_that_were_cropped_out_of_an_edit_find_its_stack(folder, reads):
    original = sign({(12, 8): "Dingo fence", (12, 56): "Numbat track"}, (224, 96), background="pink")
    original.save(folder / "d.jpg")
    original.crop((0, 0, 224, 48)).save(folder / "d-edited.jpg")
    directory = turned_on(folder)
    assert stored(folder, picture_texts.left) == 5
    reading_text.read(directory, ignore, Control())
    assert found(Library(folder), "text:numbat") == ["d-edited.jpg"]
    assert texts(folder) == TEXTS | {"d.jpg": "Dingo fence\nNumbat track", "d-edited.jpg": "Dingo fence"}


def test_a_file_on_a_bad_sector_is_named(folder, reads, monkeypatch):
    directory = turned_on(folder)
    read_bytes = Path.read_bytes

    def failing(file):
        if file.name == "a.png":
            raise OSError(errno.EIO, "Input/output error")
        return read_bytes(file)

    monkeypatch.setattr(Path, "read_bytes", failing)
    reading_text.read(directory, ignore, Control())
    (warning,) = OpenLibrary(directory).problems()[1]
    assert (warning.path, "Input/output error" in warning.reason) == ("a.png", True)


def test_turning_it_off_stops_the_pass(folder, reads):
    directory = turned_on(folder)
    reading_text.read(directory, lambda _: OpenLibrary(directory).change(text=False), Control())
    assert stored(folder, picture_texts.left) == 2


def test_it_raises_the_revision_rarely_and_calls_for_no_refit(folder, reads, monkeypatch):
    directory = turned_on(folder)
    revisions = []
    reading_text.read(directory, lambda _: revisions.append(stored(folder, properties.revision)), Control())
    assert (len(revisions), len(set(revisions))) == (4, 2)
    final = stored(folder, properties.revision)
    assert final > revisions[-1]
    monkeypatch.setattr(after_analysis.Passes, "_run_passes", lambda *_: pytest.fail("the passes ran again"))
    Library(folder).index()
    assert stored(folder, properties.revision) == final


def test_new_photos_and_edits_do_not_wait_for_it(folder, reads, monkeypatch):
    directory = turned_on(folder)
    ran = []

    def meanwhile(progress):
        if progress.done == 1:
            save_sign(folder / "new.png", "", "green")
            for name in ("a.png", "b.png"):
                (folder / name).unlink()
            run.index(directory, lambda now: now.stage == Stage.WAITING and pytest.fail(now.stage), Control())
            Library(folder).set_caption("c.png", "Blue")

    reading_text.read(directory, meanwhile, Control())
    assert texts(folder) == {"c.png": None, "new.png": None}
    assert tables_with(folder, "quokka") == tables_with(folder, "wombat") == set()
    monkeypatch.setattr(after_analysis.Passes, "_run_passes", lambda *_: ran.append(True))
    Library(folder).index()
    assert ran  # the edit is not passed over


def test_a_file_that_has_changed_or_is_away_waits_and_gives_no_other_picture_its_text(folder, reads):
    directory = turned_on(folder)
    os.replace(folder / "a.png", folder / "c.png")
    reading_text.read(directory, ignore, Control())
    assert texts(folder) == {"a.png": None, "b.png": TEXTS["b.png"], "c.png": None}
    assert stored(folder, picture_texts.left) == 2
    assert OpenLibrary(directory).problems() == ([], [])
    Library(folder).index()
    assert texts(folder) == {"b.png": TEXTS["b.png"], "c.png": TEXTS["a.png"]}


def test_a_failure_costs_one_picture_is_named_and_is_tried_again(folder, reads, monkeypatch):
    read = tasks.read

    def crashing(folder, files, key):
        if files[0][0] == "a.png":
            raise WorkerLost("it crashed")
        return read(folder, files, key)

    with monkeypatch.context() as patch:
        patch.setattr(tasks, "read", crashing)
        report = Library(folder).index(text=True)
    assert [(each.path, each.reason) for each in report.warnings] == [
        ("a.png", "its text could not be read: it crashed")
    ]
    assert (report.failed, texts(folder)) == ((), TEXTS | {"a.png": None})
    assert stored(folder, picture_texts.left) == 0
    assert (Library(folder).index().warnings, texts(folder)) == ((), TEXTS)


def test_a_broken_reader_is_one_warning(folder, reads, monkeypatch):
    def prepare():
        raise PhotobrowserError("The network is damaged.")

    monkeypatch.setattr(tasks, "prepare", prepare)
    (warning,) = Library(folder).index(text=True).warnings
    assert "The network is damaged." in warning.reason
    assert stored(folder, picture_texts.left) == 3


def test_without_the_extra_one_warning_says_how_to_get_it_and_the_text_stays(folder, reads, monkeypatch):
    library = Library(folder)
    library.index(text=True)
    monkeypatch.setattr(extras, "TEXT", replace(extras.TEXT, module="no_such_module"))
    save_sign(folder / "new.png", "Emu", "green")
    (warning,) = library.index().warnings
    assert 'pip install ".[text]"' in warning.reason
    assert (found(library, "text:wombat"), len(reads)) == (["a.png"], 3)
    assert library.index(text=False).warnings == ()


def test_an_earlier_version_s_text_serves_until_the_picture_is_read_again(folder, reads):
    Library(folder).index(text=True)
    with database.write_transaction(OpenLibrary.directory_of(folder)) as db:
        db.execute("UPDATE analyses SET maker = 'ocr-0' WHERE maker = ?", (ocr.ANALYSER.maker,))
        db.execute("UPDATE properties SET value = replace(value, ?, 'ocr-0')", (ocr.ANALYSER.maker,))
        db.execute("UPDATE analyses SET result = replace(result, 'Wombat', 'Wornbat')")
    assert (texts(folder)["a.png"], stored(folder, picture_texts.left)) == ("Wornbat crossing", 3)
    Library(folder).index()
    assert (texts(folder), tables_with(folder, "ocr-0")) == (TEXTS, set())


def test_lines_come_back_from_the_index_as_they_were_read(folder, reads):
    Library(folder).index(text=True)
    lines = stored(folder, lambda db: [picture_texts.of(db, each) for each in picture_texts.with_text(db)])
    assert len(lines) == 2
    assert all(each in _answers.values() for each in lines)
