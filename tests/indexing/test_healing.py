"""What goes wrong for one file, or for a while, stops nothing else and is put right at a later run."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from photobrowser import Library, PhotobrowserError
from photobrowser.errors import Offline
from photobrowser.indexing import run, tasks
from photobrowser.jobs import Stage
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.photos.metadata import describing
from photobrowser.photos.metadata.description import Description, Kind, Line, Origin
from photobrowser.store import database, photos, pictures, texts, vectors
from photobrowser.store.settings import Root
from photobrowser.workers import TaskFailed
from tests.folders import CAT, COFFEE, DOGS, JETTY, captions, found, shoot, write_table

pytestmark = pytest.mark.usefixtures("quick")
DAY = 24 * 3600
PACKET = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="Chelsea"/>'
    "</rdf:RDF></x:xmpmeta>"
)


@pytest.fixture
def folder(tmp_path):
    shoot(CAT, tmp_path / "photos/a.jpg")
    shoot(DOGS, tmp_path / "photos/b.jpg")
    return (tmp_path / "photos").resolve()


def warned(report):
    return {each.path: each.reason for each in report.warnings}


def once_at(stage, action):
    """A progress callback that acts as the stage begins."""
    left = [action]

    def progress(progress):
        if progress.stage == stage and left:
            left.pop()()

    return progress


def swap(one, other):
    spare = one.with_name("spare")
    for old, new in ((one, spare), (other, one), (spare, other)):
        old.rename(new)


def vectors_by_path(folder):
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        return {
            path: np.concatenate(
                [
                    vectors.one(db, each.space, photos.record(db, path).picture)
                    for each in engines.BEST.analysers
                ]
            ).tolist()
            for path in photos.ids(db)
        }


@contextmanager
def unreadable(file):
    """As if by its permissions, which do not bind the root user, and with no change to its times."""
    read = Path.read_bytes

    def refuse(path):
        if path == file:
            raise PermissionError
        return read(path)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "read_bytes", refuse)
        yield


@pytest.mark.parametrize("year", [1601, 1969, 2300])
def test_any_file_time(library, folder, year):
    seconds = int((year - 1970) * 365.25 * DAY)
    os.utime(folder / "a.jpg", (seconds, seconds))
    assert library.index().analysed == 2
    library.set_caption("a.jpg", "Chelsea")
    assert library.index().analysed == 0
    assert found(library, "Chelsea")[0] == "a.jpg"


@pytest.mark.parametrize("stage", [Stage.ANALYSING, Stage.ANALYSING_IN_DETAIL])
def test_files_that_swap_names_as_a_pass_begins_keep_their_own_vectors(library, folder, stage):
    library.index(
        engine="detailed", progress=once_at(stage, lambda: swap(folder / "a.jpg", folder / "b.jpg"))
    )
    library.index()
    fresh = Path(shutil.copytree(folder, folder.with_name("fresh")))
    Library(fresh).index(engine="detailed")
    assert vectors_by_path(folder) == vectors_by_path(fresh)


def test_a_folder_that_is_away_while_captions_are_read(library, folder):
    shoot(JETTY, folder / "trip/c.jpg", description="Tarnwick pier")
    (folder / "trip/c.txt").write_text("Low tide")
    away = folder.with_name("away")
    library.index(progress=once_at(Stage.READING_CAPTIONS, lambda: (folder / "trip").rename(away)))
    away.rename(folder / "trip")
    assert library.index().failed == ()
    assert captions(library)["trip/c.jpg"] == ["Tarnwick pier", "Low tide"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jpg.xmp", PACKET),
        ("a.txt", "Chelsea"),
        ("a.jpg.json", '{"title": "a.jpg", "description": "Chelsea", "photoTakenTime": {"timestamp": "9"}}'),
        ("captions.csv", "file_name,caption\na.jpg,Chelsea\n"),
    ],
)
def test_what_was_unreadable_is_read_at_the_next_run(library, folder, name, content):
    (folder / name).write_text(content)
    with unreadable(folder / name):
        assert "no permission" in warned(library.index())[name]
    assert library.index().warnings == ()
    assert captions(library)["a.jpg"] == ["Chelsea"]


def test_a_photo_that_was_unreadable_is_analysed_at_the_next_run(library, folder):
    with unreadable(folder / "a.jpg"):
        assert [each.path for each in library.index().failed] == ["a.jpg"]
    report = library.index()
    assert (report.photos, report.analysed, report.failed) == (2, 1, ())


def test_a_caption_on_a_file_that_proves_unusable_waits_in_sight(library, folder):
    library.index()
    whole = (folder / "a.jpg").read_bytes()
    (folder / "a.jpg").write_bytes(whole[: len(whole) // 2])
    library.set_caption("a.jpg", "Chelsea")
    assert [each.path for each in library.index().failed] == ["a.jpg"]
    assert [each.text for each in OpenLibrary.of(folder).typed.waiting_captions()] == ["Chelsea"]


class TestASubFolderThatTurnsUpEmpty:
    @pytest.fixture
    def library(self, folder):
        shoot(JETTY, folder / "nas/c.jpg")
        shoot(COFFEE, folder / "nas/deep/d.jpg")
        write_table(folder / "nas", {"c.jpg": "Tarnwick pier"})
        made = Library(folder)
        made.index()
        made.set_caption("nas/deep/d.jpg", "Breakfast")
        return made

    def empty(self, folder, into):
        (folder / "nas").rename(into)
        (folder / "nas").mkdir()
        return into

    def test_it_is_offline_until_it_is_back(self, library, folder):
        before = captions(library)
        away = self.empty(folder, folder.with_name("away"))
        for _ in range(2):
            report = library.index()
            assert "2 photos are kept as offline" in warned(report)["nas"]
            assert (report.failed, captions(library)) == ((), before)
        (folder / "nas").rmdir()
        away.rename(folder / "nas")
        report = library.index()
        assert (report.analysed, report.warnings, captions(library)) == (0, (), before)

    def test_a_copy_of_one_photo_and_a_file_managers_note_change_nothing(self, library, folder):
        shoot(DOGS, folder / "nas/e.jpg", "2019:07:14 10:15:30")
        library.index()
        shutil.copy2(folder / "nas/e.jpg", folder)
        self.empty(folder, folder.with_name("away"))
        (folder / "nas/.DS_Store").touch()
        assert "2 photos are kept as offline" in warned(library.index())["nas"]

    def test_deleting_it_lets_its_photos_go(self, library, folder):
        self.empty(folder, folder.with_name("away"))
        library.index()
        (folder / "nas").rmdir()
        report = library.index()
        assert (report.photos, report.warnings) == (2, ())

    def test_photos_that_were_moved_out_of_it_are_not_there_twice(self, library, folder):
        self.empty(folder, folder / "sorted")
        report = library.index()
        assert (report.photos, report.analysed, report.warnings) == (4, 0, ())
        assert captions(library)["sorted/deep/d.jpg"] == ["Breakfast"]


def test_each_root_is_offline_by_itself_and_a_photo_moves_between_them(library, folder):
    other = folder.with_name("other")
    shoot(JETTY, other / "c.jpg")
    shoot(COFFEE, other / "d.jpg")
    library.index()
    OpenLibrary.of(folder).change(other_roots=(Root(2, str(other)),))
    assert library.index().analysed == 2
    library.set_caption("a.jpg", "Chelsea")
    (folder / "a.jpg").rename(other / "moved.jpg")
    assert library.index().analysed == 0
    everything = captions(library)
    assert everything[(other / "moved.jpg").as_posix()] == ["Chelsea"]
    away = other.rename(other.with_name("away"))
    assert list(warned(library.index())) == [str(other)]
    assert captions(library) == everything
    folder.rename(folder.with_name("away too"))
    with pytest.raises(Offline):
        library.index()
    away.rename(other)
    assert list(warned(library.index())) == [str(folder)]
    assert captions(library) == everything


@pytest.mark.parametrize(("days", "analysed"), [(29, 0), (31, 1)])
def test_a_deleted_photos_analysis_is_kept_for_thirty_days(library, folder, monkeypatch, days, analysed):
    library.index()
    away = (folder / "a.jpg").rename(folder.with_name("a.jpg"))
    library.index()
    later = run.time.time() + days * DAY
    monkeypatch.setattr(run.time, "time", lambda: later)
    library.index()
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        kept = db.execute("SELECT count(DISTINCT owner) FROM vectors WHERE kind = 'picture'").fetchone()[0]
        assert kept == 2 - analysed
        assert db.execute("SELECT count(*) FROM thumbnails").fetchone()[0] == 1
    away.rename(folder / "a.jpg")
    assert library.index().analysed == analysed
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        assert pictures.thumbnail(db, photos.record(db, "a.jpg").picture)


def test_a_better_reader_reaches_an_old_library_without_analysis(library, folder, monkeypatch):
    library.index()
    lines = (
        Line(Origin.OTHER, Kind.KEYWORD, "the file", "tabby"),
        Line(Origin.OTHER, Kind.PLACE, "the file", "Tarnwick"),
        Line(Origin.OTHER, Kind.CREDIT, "the file", "Agency"),
    )
    monkeypatch.setattr(describing, "describe", lambda *_: Description(lines))
    library.index()
    assert [photo.keywords for photo in library.photos()] == [(), ()]
    monkeypatch.setattr(photos, "READER_VERSION", photos.READER_VERSION + 1)
    assert library.index().analysed == 0
    assert [(photo.keywords, photo.captions) for photo in library.photos()] == [(("tabby",), ())] * 2
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        assert [each[2] for each in texts.of_analysed_stacks(db)] == [["tabby"]] * 2


def test_the_work_for_identical_files_is_in_proportion_to_their_number(tmp_path, monkeypatch):
    def steps(count):
        folder = tmp_path / str(count)
        shoot(CAT, folder / "0.jpg", description="Chelsea")
        Image.open(folder / "0.jpg").resize((8, 8)).save(folder / "0.jpg", comment="small")
        for number in range(1, count):
            shutil.copyfile(folder / "0.jpg", folder / f"{number}.jpg")
        write_table(folder, {f"{number}.jpg": "Chelsea" for number in range(count)})
        ticks.clear()
        assert Library(folder).index().photos == count
        return len(ticks)

    def counting(self, *arguments, **options):
        connect(self, *arguments, **options)
        self.set_progress_handler(lambda: ticks.append(None), 100)

    ticks, connect = [], database.Database.__init__
    monkeypatch.setattr(database.Database, "__init__", counting)
    assert 0 < steps(400) < 12 * steps(40)


def test_moving_from_an_unknown_users_home_is_a_message(library):
    with pytest.raises(PhotobrowserError, match="~Pictures"):
        library.index(moved_from="~Pictures")


@pytest.mark.parametrize("task", ["languages", "split", "encode_texts"])
def test_a_pass_over_texts_that_fails_stops_no_analysis_and_runs_again(library, folder, monkeypatch, task):
    def fail(*_):
        raise TaskFailed("out of memory")

    (folder / "a.txt").write_text("Tarnwick")
    with monkeypatch.context() as patch:
        patch.setattr(tasks, task, fail)
        report = library.index()
    assert report.analysed == 2
    assert "failed: out of memory" in warned(report)[str(folder)]
    assert library.index().warnings == ()
    assert found(library, "Tarnwick") == ["a.jpg"]


def test_a_damaged_thumbnail_or_hint_stops_no_run(library, folder):
    library.index()
    library.set_caption("a.jpg", "Chelsea")
    opened = OpenLibrary.of(folder)
    with database.write_transaction(opened.directory) as db:
        db.execute("UPDATE thumbnails SET jpeg = x'00'")
    (opened.directory / "visible.json").write_text("null")
    shoot(JETTY, folder / "a.jpg")
    assert library.index().analysed == 1
    assert [each.text for each in opened.typed.waiting_captions()] == ["Chelsea"]


def test_a_backup_that_cannot_be_written_is_a_warning(library, folder):
    library.index()
    backups = OpenLibrary.of(folder).directory / "backups"
    shutil.rmtree(backups)
    backups.touch()
    library.set_caption("a.jpg", "Chelsea")
    shoot(JETTY, folder / "c.jpg")
    report = library.index()
    assert (report.analysed, "could not be backed up" in warned(report)[str(backups)]) == (1, True)
