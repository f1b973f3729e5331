"""The runs that look only at what has changed."""

import random
import shutil
import sqlite3
from dataclasses import replace

import numpy as np
import pytest

from photobrowser import Library
from photobrowser.annotations.marking import Marking
from photobrowser.errors import Offline
from photobrowser.indexing import analysis, files, run, tasks
from photobrowser.indexing.results import Analysed
from photobrowser.jobs import Cancelled, Control, Stage, ignore
from photobrowser.language import lemmas
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.photos.duplicates import fingerprints
from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.photos.metadata.description import Description
from photobrowser.photos.stacks import covers
from photobrowser.store import (
    catching_up,
    changes,
    database,
    kept_pixels,
    photos,
    pictures,
    recent_topics,
    relatives,
    roots,
    stacks,
    topics,
)
from photobrowser.store.settings import MAIN_ROOT, Root
from photobrowser.store.typed import database as typed_database
from tests.annotations.test_ratings import rate_elsewhere
from tests.folders import CAT, JETTY, captions, contents, variant
from tests.indexing.following import (
    FOLDERS,
    Watched,
    as_if_large,
    as_the_window,
    derived,
    picture,
    typed_data,
)


@pytest.fixture(autouse=True)
def large(monkeypatch):
    as_if_large(monkeypatch)


def compare_with_whole_runs(tmp_path, seed, steps):
    quick, whole = (Watched(tmp_path.resolve() / name, sidecars=seed % 2 == 1) for name in ("quick", "whole"))
    walks = 0
    for step in range(steps):
        for each in (quick, whole):
            chance = random.Random(f"{seed} {step}")
            if step > 1 and chance.random() < 0.4:
                for _ in range(2):
                    each.edit(chance)
            else:
                for number in range(chance.choice([1, 2, 4]) if step else 8):
                    each.change(chance, 1_600_000_000 + 10 * step + number)
        walks += quick.follow().walk_seconds is not None
        whole.index()
        assert derived(quick.library) == derived(whole.library), step
        assert typed_data(quick.library) == typed_data(whole.library), step
        assert contents(quick.folder).keys() == contents(whole.folder).keys(), step
    return quick, walks


@pytest.mark.parametrize("seed", [5])  # an odd one writes sidecars
def test_any_series_of_changes_leaves_what_whole_runs_leave(quick, tmp_path, seed):
    steps = 13
    watched, walks = compare_with_whole_runs(tmp_path, seed, steps)
    assert walks < steps / 2
    for each in sorted(watched.folder.rglob("*"), reverse=True):
        if each.is_dir() and not any(each.iterdir()):  # its photos are kept as offline
            each.rmdir()
    watched.follow()
    before = derived(watched.library), typed_data(watched.library)
    for file in watched.library.directory.glob(f"{database.FILE}*"):
        file.unlink()
    watched.index()
    assert derived(OpenLibrary(watched.library.directory)) == before[0]
    assert typed_data(watched.library) == before[1]


@pytest.fixture
def watched(quick, tmp_path):
    """With a captioned photo, of which there is a copy."""
    made = Watched(tmp_path.resolve() / "photos")
    for path in ("a/1.jpg", "b/copy.jpg", "a/2.jpg", "c/3.jpg"):
        (made.folder / path).parent.mkdir(exist_ok=True)
        (made.folder / path).write_bytes(picture(0 if path in ("a/1.jpg", "b/copy.jpg") else int(path[2])))
    made.index()
    made.library.typed.save_captions({made.library.typed.target("a/1.jpg"): "Mine"})
    assert made.follow().walk_seconds is None
    return made


def captioned(watched):
    return [path for path, found in captions(Library(watched.folder)).items() if found]


def follow(library, *paths, refit=False):
    request = run.Request([str(library.folder / path) for path in paths], may_put_off_refit=not refit)
    return run.carry_out(library.directory, request, ignore, Control())


def test_only_the_named_folders_are_looked_at(watched):
    (watched.folder / "c/unseen.jpg").write_bytes(picture(5))
    (watched.folder / "a/1.jpg").rename(watched.folder / "b/moved.jpg")
    assert follow(watched.library, "a/1.jpg", "b/moved.jpg").walk_seconds is None
    assert captioned(watched) == ["b/moved.jpg"]
    assert "c/unseen.jpg" not in captions(Library(watched.folder))


def test_an_anchor_of_a_folder_that_the_settings_lack_is_passed_over(watched):
    """As in a `typed.sqlite` that was moved here from a library whose settings are lost."""
    key = watched.library.typed.target("c/3.jpg").key
    with typed_database.write_transaction(watched.library.directory) as typed:
        typed.execute("INSERT INTO anchors (root, path, key) VALUES (7, ?, ?)", (b"3.jpg", key))
    watched.index()
    (watched.folder / "c/3.jpg").rename(watched.folder / "c/moved.jpg")
    assert watched.follow().walk_seconds is None
    assert watched.library.photo("c/moved.jpg")
    assert captioned(watched) == ["a/1.jpg"]


def test_a_caption_follows_a_move_of_which_half_was_not_reported(watched):
    (watched.folder / "a/1.jpg").rename(watched.folder / "c/moved.jpg")
    follow(watched.library, "a/1.jpg")
    assert captioned(watched) == ["c/moved.jpg"]


def test_a_run_that_ends_halfway_through_a_move_is_made_up_for(watched, monkeypatch):
    def end(job, *_):
        database.commit(job.db)
        raise Cancelled

    (watched.folder / "a/1.jpg").rename(watched.folder / "c/moved.jpg")
    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr(files, "_describe", end)
        watched.follow()
    follow(watched.library)
    assert captioned(watched) == ["c/moved.jpg"]


def put_a_lookalike_in_its_place(watched, path, new_path):
    (watched.folder / path).rename(watched.folder / new_path)
    (watched.folder / path).write_bytes(picture(0, 0.9))


def test_a_caption_follows_a_move_whose_arrival_is_reported_first(watched):
    put_a_lookalike_in_its_place(watched, "a/1.jpg", "c/moved.jpg")
    follow(watched.library, "c/moved.jpg")
    follow(watched.library, "a/1.jpg")
    assert watched.library.typed.captions() == [("c/moved.jpg", "Mine")]


def test_a_walk_that_ends_after_a_file_was_replaced_is_made_up_for(watched, monkeypatch):
    def half(job, found):
        store(job, [each for each in found if each.file.stamp.path == "a/1.jpg"])
        database.commit(job.db)
        raise Cancelled

    store = files._store_described
    put_a_lookalike_in_its_place(watched, "a/1.jpg", "c/moved.jpg")
    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr(files, "_store_described", half)
        watched.index()
    follow(watched.library)
    assert watched.library.typed.captions() == [("c/moved.jpg", "Mine")]


def test_a_drive_that_leaves_an_empty_folder_after_an_event_is_offline(watched):
    watched.folder.rename(watched.folder.with_name("unplugged"))
    watched.folder.mkdir()
    with pytest.raises(Offline):
        follow(watched.library, "c/3.jpg")
    assert watched.library.photo("c/3.jpg")


def test_the_anchors_of_an_older_file_that_is_put_back_are_followed(watched, tmp_path):
    library, file = watched.library, watched.library.directory / typed_database.FILE
    library.marks.mark_targets([library.typed.target("c/3.jpg")], Marking(rating=4))
    shutil.copy2(file, tmp_path / "older")
    (watched.folder / "c/3.jpg").rename(watched.folder / "c/renamed.jpg")
    assert watched.follow().walk_seconds is None
    shutil.copy2(tmp_path / "older", file)
    follow(library)
    assert [each.path for each in Library(watched.folder).photos() if each.rating] == ["c/renamed.jpg"]


def test_a_later_rating_in_a_sidecar_that_is_outranked_wins(watched):
    library = watched.library
    library.change(sidecars=True)
    (watched.folder / "c/3.mov").touch()
    library.marks.mark_targets([library.typed.target("c/3.jpg")], Marking(rating=5))
    watched.follow()
    rate_elsewhere(watched.folder / "c/3.xmp", 3)
    assert watched.follow().walk_seconds is None
    assert library.photo("c/3.jpg").rating == 3


def test_the_pixels_for_an_unfinished_engine_outlast_a_quick_run(watched):
    def stop(progress):
        if progress.stage == engines.BEST.stage:
            raise Cancelled

    watched.library.change(engine=engines.BEST.name)
    (watched.folder / "c/new.jpg").write_bytes(picture(5))
    for paths in (None, []):
        with pytest.raises(Cancelled):
            as_the_window(watched.library, paths, stop)
        assert len(kept_pixels.names(watched.library.directory)) == 1


def test_a_file_that_an_edit_uncovers_during_the_analysis_is_analysed_by_the_next_walk(watched, monkeypatch):
    def analyse_and_answer(*arguments):
        analysed = analyse(*arguments)
        library.duplicates.dismiss(group, are_different=True)
        return analysed

    library, analyse = watched.library, analysis.analyse
    (watched.folder / "c/small.jpg").write_bytes(picture(3, 0.6))
    watched.follow()
    (group,) = [each for each in library.duplicates.groups(library.snapshot()) if "c/3.jpg" in each.paths]
    with database.write_transaction(library.directory) as db:
        db.execute("DELETE FROM analyses WHERE picture = ?", (photos.record(db, "c/small.jpg").picture,))
    with monkeypatch.context() as patch:
        patch.setattr(analysis, "analyse", analyse_and_answer)
        watched.index()
    assert as_the_window(library, None).report.analysed == 1


def test_words_that_a_refit_dropped_before_it_ended_are_indexed_again(watched, monkeypatch):
    def end(progress):
        if progress.stage == Stage.INDEXING_WORDS:
            raise Cancelled

    monkeypatch.setattr(lemmas, "languages_of", lambda _: ["de"])
    with pytest.raises(Cancelled):
        run.carry_out(watched.library.directory, run.Request([]), end, Control())
    follow(watched.library)
    assert [words for _, words, _ in derived(watched.library)["words"]] == ["mine"]


def test_a_file_that_failed_is_tried_again_by_a_walk_and_not_after_an_edit(watched, monkeypatch):
    (watched.folder / "c/new.jpg").write_bytes(picture(5))
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "analyse", lambda *_, **__: Analysed(failure="for now"))
        assert len(watched.follow().report.failed) == 1
    assert len(follow(watched.library).report.failed) == 1
    walk = as_the_window(watched.library, None)
    assert (walk.report.failed, walk.report.analysed) == ((), 1)


def test_a_caption_table_is_left_to_a_walk(watched):
    (watched.folder / "a/captions.csv").write_text("file_name,caption\n2.jpg,Two\n4.jpg,Four\n")
    watched.follow()
    (watched.folder / "a/4.jpg").write_bytes(picture(4))
    watched.follow()
    assert captioned(watched) == ["a/1.jpg", "a/2.jpg", "a/4.jpg"]
    (watched.folder / "a/captions.csv").unlink()
    watched.follow()
    assert captioned(watched) == ["a/1.jpg"]


@pytest.mark.links
def test_a_link_is_left_to_a_walk(watched):
    (watched.folder / "link").symlink_to(watched.folder / "a")
    assert follow(watched.library, "link/1.jpg").walk_seconds is not None
    assert captioned(watched) == ["a/1.jpg"]


def test_the_work_for_one_change_does_not_grow_with_the_library(watched, monkeypatch):
    """It is counted in hundreds of SQLite's steps."""

    def connect(*arguments, **options):
        db = real_connect(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(1), 100)
        return db

    def work(number):
        steps.clear()
        watched.library.typed.save_captions({watched.library.typed.target("a/2.jpg"): f"Number {number}"})
        (watched.folder / f"a/{number}.jpg").write_bytes(picture(number))
        assert watched.follow().report.analysed == 1
        return len(steps)

    steps = []
    real_connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", connect)
    before = work(6)
    with database.write_transaction(watched.library.directory) as db:
        for number in range(3000):
            path = f"far/{number}.jpg"
            photos.put(db, PhotoFile(Stamp(path, number, 0, 0), ()), Description(taken="2020-01-01"), path)
            record = photos.record(db, path)
            pictures.link(db, record.id, record.state[:3], pictures.put(db, path, 4, 3, b""), path)
        catching_up.save(
            db, replace(catching_up.load(db), change=changes.latest(db), refitted=changes.latest(db))
        )
    assert work(7) < before + 60  # one scan of the photos takes at least 90


def test_a_new_photo_and_caption_get_topics_at_once_and_the_refit_waits(folder, monkeypatch):
    monkeypatch.setattr(catching_up, "REFIT_SHARE", 0.1)
    (folder / "captions.csv").rename(folder / "was a table")
    opened, library = OpenLibrary.of(folder), Library(folder)
    library.index()
    variant(CAT, folder / "new.jpg")
    opened.typed.save_captions({opened.typed.target(JETTY): "A cat and a dog"})
    assert not follow(opened, "new.jpg").is_refit_due
    assert any({"new.jpg", CAT} <= set(each.photos) for each in library.topics())
    with database.read_transaction(opened.directory) as db:
        placed = recent_topics.load(db)
    assert len(placed.pairs) == 2 and placed.counts.any(axis=1).all()
    monkeypatch.setattr(catching_up, "MAX_WAIT", 0)
    assert follow(opened).is_refit_due
    assert not follow(opened, refit=True).is_refit_due
    with database.read_transaction(opened.directory) as db:
        assert recent_topics.load(db) is None
        assert np.allclose(topics.assignments_of(db, placed.pairs[:, 0]).counts, placed.counts, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_stacks_made_of_relatives_are_those_made_of_all_files(tmp_path, seed, monkeypatch):
    # Which of two identical files has more neighbours is looked at again only when all are stacked.
    monkeypatch.setattr(stacks.neighbours, "counted", lambda db, files: files)
    chance = random.Random(seed)
    names = [f"IMG_{n}{end}" for n in "12" for end in (".jpg", ".nef", "-edited.jpg", ".mov", "_HEVC.mov")]
    with database.open_for_writing(tmp_path) as db:
        roots.put(db, Root(MAIN_ROOT, str(tmp_path)))
        for step in range(120):
            since = changes.latest(db)
            path = f"{chance.choice(FOLDERS)}/{chance.choice(names)}".lstrip("/")
            if chance.random() < 0.3 and photos.ids(db):
                photos.remove(db, [chance.choice(sorted(photos.ids(db)))])
            else:
                key = f"{path[-3:]} {chance.randrange(20)}"
                taken, live_id = (
                    chance.choice([None, "2020-01-01", "2020-01-02"]),
                    chance.choice([None] * 4 + ["a", "b"]),
                )
                own = Description(taken=taken, live_id=live_id, duration=2.0)
                photos.put(db, PhotoFile(Stamp(path, step, 0, 0), ()), own, key)
                record = photos.record(db, path)
                pictures.link(db, record.id, record.state[:3], pictures.put(db, key, 4, 3, b""), key)
            stacks.update(db, relatives.of(db, *changes.of_files(db, since)) if step % 10 else None)
            assert dict(db.execute("SELECT id, top FROM photos WHERE top NOT NULL")) == covers(
                stacks.files(db)
            )


def test_close_fingerprints_have_close_tones():
    random = np.random.default_rng(0)
    for turns in range(200):
        colours = random.integers(20, 230, (8, 8, 3), np.uint8)
        other = colours.copy()
        other[:4, :4] += np.uint8(2 * fingerprints.MAX_DISTANCE)
        one, two = (
            fingerprints.tones(each.tobytes()).to_bytes(4) for each in (colours, np.rot90(other, turns))
        )
        assert max(abs(a - b) for a, b in zip(one, two, strict=True)) <= fingerprints.MAX_TONES_APART


def test_the_log_is_bounded_and_knows_only_its_own_history(watched, tmp_path):
    def touch(times=1):
        with database.write_transaction(directory) as db:
            db.executemany("UPDATE photos SET size = size + 1 WHERE id = 1", [()] * times)
            return changes.latest(db)

    directory = watched.library.directory
    first = touch()
    shutil.copyfile(directory / database.FILE, tmp_path / "copy")
    lost = touch()
    shutil.copyfile(tmp_path / "copy", directory / database.FILE)
    touch()
    with database.open_for_writing(directory) as db:
        assert (changes.since(db, first).tolist(), changes.since(db, lost)) == ([1], None)
        db.execute("INSERT INTO changes (number, photo, is_of_file) VALUES (300000, 1, 0)")
        assert (db.execute("SELECT count(*) FROM changes").fetchone(), changes.since(db, first)) == (
            (1,),
            None,
        )
