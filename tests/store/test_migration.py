"""The upgrade from format 1: what it keeps, and what may happen while it runs."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from photobrowser import Library, PhotobrowserError
from photobrowser.cli import main, output
from photobrowser.indexing import run, tasks
from photobrowser.jobs import Cancelled, Control, Stage, ignore
from photobrowser.library import OpenLibrary
from photobrowser.networks import siglip
from photobrowser.photos.finding import scan
from photobrowser.store import database, migrations, schema, spaces
from photobrowser.store.migrations import index_2
from photobrowser.store.typed import database as typed_database
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, captions, contents, place, write_table
from tests.store import format_1
from tests.store.format_1 import add_caption, description, opened
from tests.topics import fit, listed, named

FILES = {
    "cat.jpg": CAT,
    "coffee.jpg": COFFEE,
    "dogs.jpg": DOGS,
    "out/copy of cat.jpg": CAT,
    "out/flower.jpg": FLOWER,
    "out/Überfahrt.jpg": JETTY,
}
SHOWN = {
    "cat.jpg": ["Chelsea, typed again"],
    "coffee.jpg": [],
    "dogs.jpg": ["Two dogs at a window"],
    "out/copy of cat.jpg": [],
    "out/flower.jpg": [],
    "out/Überfahrt.jpg": ["Zoë am Steg"],
}
SIDECAR = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="{}"/></rdf:RDF></x:xmpmeta>'
)
DATABASES = "index.sqlite", "typed.sqlite"
COPY = "backups/typed-format-1.sqlite"


@pytest.fixture
def folder(tmp_path):
    folder = place(tmp_path.resolve() / "photos", FILES)
    write_table(folder, {"dogs.jpg": "Two dogs at a window"})
    return folder


@pytest.fixture
def directory(home, folder):
    """The stored library, as if the release had made it of these very files."""
    directory = format_1.install(home, folder)
    with opened(directory / "index.sqlite") as db:
        for stamp in (file.stamp for file in scan(folder).photos):
            sql = "UPDATE photos SET size = ?, mtime_ns = ?, ctime_ns = ? WHERE path = ?"
            db.execute(sql, (stamp.size, stamp.mtime_ns, stamp.ctime_ns, stamp.path.encode()))
    return directory


def key_of(directory, path):
    with opened(directory / "index.sqlite") as db:
        sql = "SELECT key FROM pictures JOIN photos ON picture = pictures.id WHERE path = ?"
        return db.execute(sql, (path.encode(),)).fetchone()[0]


def rows(file):
    """All that a sound database holds."""
    with opened(file) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {"format": schema.version(db)} | {
            name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names
        }


def stored(directory):
    settings = json.loads((directory / "library.json").read_text())
    return [settings, *(rows(directory / name) for name in (*DATABASES, COPY))]


def definitions(file):
    with opened(file) as db:
        checksum = db.execute("PRAGMA application_id").fetchone()
        return checksum, sorted(db.execute("SELECT name, tbl_name, sql FROM sqlite_master"))


def copies(directory, count):
    """Each in a home of its own."""
    home = directory.parents[1]
    homes = [shutil.copytree(home, f"{home}-{number}") for number in range(count)]
    return [Path(each) / directory.relative_to(home) for each in homes]


def test_no_photo_is_decoded_again_and_no_file_changes(directory, folder, quick, monkeypatch):
    before = rows(directory / "index.sqlite")
    files = contents(folder)
    analysed = []
    monkeypatch.setattr(tasks, "analyse", lambda *arguments: analysed.append(arguments))
    assert captions(Library(folder)) == SHOWN
    report = Library(folder).index()
    assert (report.photos, report.analysed, report.failed, report.warnings) == (6, 0, (), ())
    assert analysed == []
    assert captions(Library(folder)) == SHOWN
    assert contents(folder) == files
    after = rows(directory / "index.sqlite")
    assert after["thumbnails"] == before["thumbnails"]
    kept = [row[1:] for row in after["vectors"] if row[1] != spaces.meanings(siglip.ANALYSER).maker]
    assert kept == [row[1:] for row in before["vectors"]]


def test_an_unchanged_file_gives_its_position_and_rating_at_the_next_scan(directory, folder, quick, exiftool):
    fields = "GPSLatitude*=53.55", "GPSLongitude*=10", "XMP:Rating=4", "Make=Acme", "Model=One"
    exiftool(*(f"-{field}" for field in fields), folder / "cat.jpg")
    stamp = scan(folder).photos[0].stamp
    with opened(directory / "index.sqlite") as db:  # as if the release had read the file so
        sql = "UPDATE photos SET size = ?, mtime_ns = ?, ctime_ns = ? WHERE path = ?"
        db.execute(sql, (stamp.size, stamp.mtime_ns, stamp.ctime_ns, b"cat.jpg"))
    library = Library(folder)
    assert library.photos()[0].latitude is None
    assert library.index().analysed == 0
    cat = library.photos()[0]
    assert (cat.latitude, cat.longitude, cat.rating, cat.camera) == (53.55, 10, 4, "Acme One")
    assert captions(library) == SHOWN


def test_all_that_was_read_of_a_photo_shows_while_its_folder_is_away(directory, folder):
    own = description(
        captions=[{"text": "Espresso", "source": "XMP sidecar"}, {"text": "Hot", "source": "coffee.txt"}],
        is_described=True,
        title="Morning",
        keywords=["cup", "red"],
        people=["Ada"],
        warnings=[{"path": "coffee.jpg.json", "reason": "not valid JSON"}],
    )
    with opened(directory / "index.sqlite") as db:
        tables = json.dumps([["A cup", "captions.csv"]])
        db.execute("UPDATE descriptions SET own = ?, from_tables = ? WHERE photo = 4", (own, tables))
        db.execute("UPDATE photos SET picture = NULL, failure = 'the file is cut off' WHERE id = 3")
    shutil.rmtree(folder)
    library = OpenLibrary.of(folder)
    photo = library.photo("coffee.jpg")
    assert photo.captions == ("Espresso", "Hot", "A cup")
    assert photo.caption_sources == ("XMP sidecar", "coffee.txt", "captions.csv")
    assert (photo.title, photo.keywords, photo.people) == ("Morning", ("cup", "red"), ("Ada",))
    assert (photo.width, photo.height) == (600, 400)
    (failure,), (warning,) = library.problems()
    assert (failure.path, warning.path) == ("out/flower.jpg", "coffee.jpg.json")


def test_every_kind_of_typed_caption_stays_as_it_was(directory, folder, quick):
    dogs = key_of(directory, "dogs.jpg")
    with opened(directory / "typed.sqlite") as db:
        add_caption(db, "dogs.jpg", dogs, "Taken back", state=0)
        add_caption(db, "dogs.jpg", dogs, "")
        add_caption(db, "coffee.jpg", None, "Typed before its analysis")
        add_caption(db, "out/flower.jpg", "f" * 32, "Of another picture, which is away", state=2)
        db.execute("""INSERT INTO topics VALUES (2, '["cup"]', '', 1)""")
    library = OpenLibrary.of(folder)
    (folder / "coffee.jpg").rename(folder / "cup.jpg")
    assert Library(folder).index().analysed == 0
    expected = SHOWN | {"cup.jpg": ["Typed before its analysis"]}
    del expected["coffee.jpg"]
    assert captions(Library(folder)) == expected
    assert library.typed.earlier_captions("dogs.jpg") == ["Taken back"]
    assert library.typed.earlier_captions("cat.jpg") == ["Chelsea, typed again", "Chelsea"]
    assert [each.path for each in library.typed.waiting_captions()] == ["out/flower.jpg"]
    topics = library.typed.topic_choices().topics
    choices = [(each.name, each.is_hidden, each.origin.words[0]) for each in topics]
    assert choices == [("Our things", False, "dogs"), ("", True, "cup")]


def test_a_topics_name_stays_with_its_photos_whatever_later_fits_find(directory, folder):
    with opened(directory / "typed.sqlite") as db:
        db.execute("""INSERT INTO topics VALUES (2, '["quorn", "xyzzy"]', 'Long gone', 0)""")
    library = OpenLibrary.of(folder)
    ours = listed(library)["Our things"]
    others = ["coffee.jpg", "dogs.jpg"]
    assert sorted(ours) == sorted(library.snapshot().catalogue.paths)
    assert listed(fit(library, {"Others": others})) == {"Our things": ours, "Others": others}
    assert not len(named(library, "Long gone").rows)
    for file in (directory / "typed.sqlite", *directory.glob("backups/typed-2*")):
        file.unlink()  # only the copy in format 1 is left
    assert listed(OpenLibrary.of(folder))["Our things"] == ours
    assert listed(fit(library, {"Dogs": ours})) == {"Our things": ours}


@pytest.mark.parametrize("held", ["Chelsea, typed again", "", None], ids=["held", "cleared", "deleted"])
def test_only_sidecars_that_were_owed_or_still_hold_the_caption_are_written(directory, folder, quick, held):
    with opened(directory / "typed.sqlite") as db:
        db.execute("UPDATE captions SET sidecar = text WHERE path = ?", (b"cat.jpg",))
    if held is not None:
        (folder / "cat.jpg.xmp").write_text(SIDECAR.format(held))
    before = contents(folder)
    Library(folder).index(sidecars=True)
    written = {name for name, _ in contents(folder).items() - before.items()}
    assert written == {"out/Überfahrt.jpg.xmp", *(["cat.jpg.xmp"] if held else [])}
    assert captions(Library(folder)) == SHOWN


def test_a_caption_table_that_the_release_took_for_empty_is_read(directory, folder, quick):
    (upgraded,) = copies(directory, 1)
    run.index(OpenLibrary(upgraded).directory, ignore, Control())
    with opened(upgraded / "index.sqlite") as db:
        up_to_date = db.execute("SELECT value FROM properties WHERE name = 'tables'").fetchone()
    with opened(directory / "index.sqlite") as db:
        db.execute("UPDATE facts SET value = ? WHERE name = 'tables'", up_to_date)
        db.execute("UPDATE descriptions SET from_tables = '[]'")
    assert captions(Library(folder))["dogs.jpg"] == []
    Library(folder).index()
    assert captions(Library(folder)) == SHOWN


@pytest.mark.parametrize("lost", DATABASES)
def test_either_database_alone_keeps_the_typed_captions(directory, lost):
    (directory / lost).unlink()
    typed = OpenLibrary(directory).typed
    assert typed.captions() == [("cat.jpg", "Chelsea, typed again"), ("out/Überfahrt.jpg", "Zoë am Steg")]
    assert (typed.restore_notice() is not None) == (lost == "typed.sqlite")
    assert not OpenLibrary.needs_upgrade(directory)


def test_work_that_a_killed_run_left_in_the_log_is_kept(directory, folder):
    with opened(directory / "index.sqlite") as db:
        db.execute("UPDATE descriptions SET own = ? WHERE photo = 4", (description(title="Only in the log"),))
        db.commit()
        left = {name: (directory / name).read_bytes() for name in ("index.sqlite", "index.sqlite-wal")}
    for name, content in left.items():
        (directory / name).write_bytes(content)
    assert OpenLibrary.of(folder).photo("coffee.jpg").title == "Only in the log"


@pytest.mark.parametrize(
    ("window", "expected"),
    [
        (json.dumps({"saved stored": ["cat 2009", "Steg"], "saved other": ["dog"]}), ["cat 2009", "Steg"]),
        (json.dumps({"saved stored": [5, "cat", None]}), ["cat"]),
        (json.dumps({"saved stored": "cat"}), []),
        ("[1]", []),
        ("{", []),
    ],
)
def test_saved_searches_move_into_the_library_once(home, directory, window, expected):
    (home / "window.json").write_text(window)
    typed = OpenLibrary(directory).typed
    assert typed.saved_searches() == expected
    (directory / "typed.sqlite").write_bytes(b"")
    assert typed.saved_searches() == expected
    for query in expected:
        typed.set_search_saved(query, is_saved=False)
    assert OpenLibrary(directory).typed.saved_searches() == []


def test_the_schemas_are_those_of_a_new_library(directory, tmp_path):
    OpenLibrary(directory)
    with database.write_transaction(tmp_path):
        typed_database.create(tmp_path / "typed.sqlite")
    for name in DATABASES:
        assert definitions(directory / name) == definitions(tmp_path / name)


def test_an_sqlite_that_forbids_editing_its_schema_gives_the_same_result(directory, monkeypatch):
    (other,) = copies(directory, 1)
    OpenLibrary(other)

    def defensive(db, report):
        db.set_authorizer(lambda _, name, *__: sqlite3.SQLITE_IGNORE if name == "writable_schema" else 0)
        index_2.migrate(db, report)

    monkeypatch.setattr(migrations, "INDEX_STEPS", (defensive,))
    monkeypatch.setattr(index_2, "BATCH", 2)
    OpenLibrary(directory)
    assert stored(directory) == stored(other)
    assert definitions(directory / "index.sqlite") == definitions(other / "index.sqlite")


def test_the_ids_of_deleted_rows_are_not_given_again(directory):
    with opened(directory / "index.sqlite") as db:
        db.execute("UPDATE sqlite_sequence SET seq = 50")
    OpenLibrary(directory)
    sequences = sorted(rows(directory / "index.sqlite")["sqlite_sequence"])
    assert sequences == [("photos", 50), ("pictures", 50), ("texts", 50)]


def test_typed_data_is_not_touched_until_it_has_been_copied(directory):
    original = (directory / "typed.sqlite").read_bytes()
    before = rows(directory / "typed.sqlite")
    (directory / "backups").write_text("a file in the way")
    with pytest.raises(PhotobrowserError, match="backups"):
        OpenLibrary(directory)
    assert (directory / "typed.sqlite").read_bytes() == original
    (directory / "backups").unlink()
    OpenLibrary(directory)
    assert rows(directory / COPY) == before


@pytest.mark.parametrize("steps", ["INDEX_STEPS", "TYPED_STEPS"])
def test_a_mistake_in_a_step_costs_nothing(directory, folder, monkeypatch, steps):
    (step,) = getattr(migrations, steps)
    with monkeypatch.context() as patch:
        patch.setattr(
            migrations, steps, (lambda db, *rest: (step(db, *rest), db.execute("DROP TABLE typo")),)
        )
        with pytest.raises(sqlite3.OperationalError, match="typo"):
            OpenLibrary(directory)
    assert not database.is_damaged(directory)
    assert OpenLibrary(directory).typed.restore_notice() is None
    assert captions(Library(folder)) == SHOWN


def garble(file, sound, garbled):
    content = file.read_bytes()
    assert sound in content
    file.write_bytes(content.replace(sound, garbled))


@pytest.mark.parametrize(
    ("sound", "garbled"),
    [
        (b"moment TEXT", b"momend TEXT"),
        (b"CREATE TABLE photos", b"CREATE T\xc1BLE photos"),
        (b"indexsqlite_autoindex_photos", b"ind%xsqlite_autoindex_photos"),
        (b"TABLE sqlite_sequence", b"TABLE sqlite_Sequence"),
        (b'{"captions"', b'z"captions"'),
    ],
)
def test_a_damaged_index_is_rebuilt_and_the_typed_captions_stay(directory, folder, quick, sound, garbled):
    garble(directory / "index.sqlite", sound, garbled)
    with pytest.raises(database.DamagedIndex):
        Library(folder).photos()
    assert Library(folder).index(engine="fast").analysed == 5
    assert captions(Library(folder)) == SHOWN


@pytest.mark.parametrize(
    ("sound", "garbled"), [(b"sidecar TEXT", b"sidecab TEXT"), (b"TABLE captions", b"T\xc1BLE captions")]
)
def test_damaged_typed_data_is_kept_and_its_captions_come_from_the_index(directory, folder, sound, garbled):
    garble(directory / "typed.sqlite", sound, garbled)
    damaged = (directory / "typed.sqlite").read_bytes()
    typed = OpenLibrary(directory).typed
    assert "2 captions came from the index" in typed.restore_notice().reason
    assert [each.read_bytes() for each in directory.glob("damaged-typed-*")] == [damaged]
    assert captions(Library(folder)) == SHOWN


def test_an_old_index_that_is_put_back_under_an_open_library_is_not_discarded(directory, folder):
    library = OpenLibrary(directory)
    shutil.copy(format_1.STORED / "index.sqlite", directory)
    with pytest.raises(PhotobrowserError, match="earlier format"):
        library.photos()
    assert not database.is_damaged(directory)
    assert captions(Library(folder)) == SHOWN


def test_an_upgrade_that_is_killed_at_any_point_gives_the_same_when_run_again(home, directory):
    def upgrade(jobs):
        command = [sys.executable, "-m", "tests.store.killing"]
        given = json.dumps([(str(each), when) for each, when in jobs])
        root = Path(__file__).parents[2]
        return subprocess.run(command, input=given, cwd=root, text=True, stdout=subprocess.PIPE, check=True)

    (home / "window.json").write_text(json.dumps({"saved stored": ["cat", "dog"]}))
    original = rows(directory / "typed.sqlite")
    (whole,) = copies(directory, 1)
    actions, seconds = json.loads(upgrade([(whole, None)]).stdout)
    expected = stored(whole)
    shutil.rmtree(whole.parents[1])
    chance = random.Random(0)
    lasting = [at for at, action in enumerate(actions[:-1]) if action in ("COMMIT", "os.rename")]
    points = sorted({*lasting, *(at + 1 for at in lasting), *chance.sample(range(len(actions)), 25)})
    points += [chance.uniform(0.001, seconds) for _ in range(15)]
    jobs = list(zip(copies(directory, len(points)), points, strict=True))
    upgrade(jobs)
    reached = set()
    for each, when in jobs:
        (inspected,) = copies(each, 1)  # looking at a database would already mend it
        index, typed = (rows(inspected / name) for name in DATABASES)
        assert (typed if typed["format"] == 1 else rows(inspected / COPY)) == original, when
        settings = json.loads((each / "library.json").read_text())
        reached.add((index["format"], typed["format"], settings["format"]))
        assert OpenLibrary(each).typed.restore_notice() is None, when
        assert stored(each) == expected, when
        for done in (each, inspected):
            shutil.rmtree(done.parents[1])
    assert reached == {(1, 1, 1), (2, 1, 1), (2, 2, 1), (2, 2, 2)}


def test_an_upgrade_can_be_cancelled(directory, folder):
    before = rows(directory / "index.sqlite")
    control = Control()
    with pytest.raises(Cancelled):
        OpenLibrary(directory, lambda progress: progress.total and control.cancel(), control)
    assert rows(directory / "index.sqlite") == before
    assert captions(Library(folder)) == SHOWN


def test_a_second_upgrade_waits_for_the_first_and_has_nothing_to_do(directory):
    seen = []
    second = []

    def start_second(progress):
        if not second:
            second.append(threads.submit(OpenLibrary, directory, seen.append))
            while not seen and not second[0].done():
                time.sleep(0.01)

    with ThreadPoolExecutor(1) as threads:
        OpenLibrary(directory, start_second)
    assert len(second[0].result().photos()) == 6
    assert {each.stage for each in seen} == {Stage.WAITING}


def test_an_edit_in_a_window_of_the_release_waits_until_it_can_see_the_new_format(directory):
    """It takes this lock and then checks the format. Let in sooner, it would mark the index as damaged."""
    was_locked = []

    def try_to_edit(progress):
        try:
            with FileLock(directory / "typed.lock", timeout=0):
                was_locked.append(False)
        except Timeout:
            was_locked.append(True)

    def on_another_thread(progress):
        with ThreadPoolExecutor(1) as threads:
            threads.submit(try_to_edit, progress).result()

    OpenLibrary(directory, on_another_thread)
    assert set(was_locked) == {True}


def test_progress_counts_the_photos_and_an_upgraded_library_reports_none(directory):
    format_1.add_photos(directory, 2994, with_bulk=False)
    before = rows(directory / "index.sqlite")
    seen = []
    library = OpenLibrary(directory, seen.append)
    assert {each.stage for each in seen} == {"Upgrading the library"}
    assert [(each.done, each.total) for each in seen if each.total] == [(n * 750, 3000) for n in range(5)]
    after = rows(directory / "index.sqlite")
    assert len(library.photos()) == 3000
    assert after["texts"] == before["writings"]
    assert len(after["analyses"]) == 2 * len(before["pictures"])
    assert sum(row[0] == "text" for row in after["vectors"]) == len(before["writings"])
    seen.clear()
    OpenLibrary(directory, seen.append)
    assert seen == []


@pytest.mark.parametrize(("command", "lines"), [("list", 6), ("index", 1)])
def test_the_command_line_shows_progress_apart_from_its_json(
    directory, folder, quick, capsys, monkeypatch, command, lines
):
    monkeypatch.setattr(output, "FILE_INTERVAL", -1)
    assert main([command, str(folder), "--json"]) == 0
    printed = capsys.readouterr()
    assert "Upgrading the library: 6 of 6" in printed.err.splitlines()
    assert [type(json.loads(line)) for line in printed.out.splitlines()] == [dict] * lines


def test_a_sidecar_that_a_rename_left_behind_in_format_1_describes_no_stranger(directory, folder, quick):
    with opened(directory / "typed.sqlite") as db:
        db.execute("UPDATE captions SET text = 'Zoë & <us>', sidecar = 'Zoë & <us>' WHERE id = 1")
    (folder / "coffee.jpg.xmp").write_bytes(
        b"<?xml version='1.0' encoding='UTF-8'?>\n<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\n<rdf:RDF xmlns:rdf="
        b'"http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="">'
        b'<dc:description xmlns:dc="http://purl.org/dc/elements/1.1/"><rdf:Alt>'
        b'<rdf:li xml:lang="x-default">Zo\xc3\xab &amp; &lt;us&gt;'
        b"</rdf:li></rdf:Alt></dc:description></rdf:Description></rdf:RDF>\n</x:xmpmeta>\n"
    )
    library = Library(folder)
    assert [each.path for each in library.index().warnings] == ["coffee.jpg.xmp"]
    assert captions(library) == SHOWN
