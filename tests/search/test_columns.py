"""A snapshot that followed the changes is the one that the index gives, with or without the mapped file."""

import os
import random
import shutil
import weakref
from collections import defaultdict

import numpy as np
import pytest

from photobrowser.annotations import marks as typed_marks
from photobrowser.annotations import marks_cache
from photobrowser.library import OpenLibrary
from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.photos.metadata.description import Description, Kind, Line, Origin, Position
from photobrowser.places.address import Address, Name
from photobrowser.search import folder_tree, places
from photobrowser.search.catalogue import iso_day
from photobrowser.search.facets import camera, date, folder, person
from photobrowser.search.facets.facet import Choice
from photobrowser.search.marks import marks_of
from photobrowser.search.name_order import name_ranks
from photobrowser.search.shapes import shapes
from photobrowser.search.videos import videos_of
from photobrowser.store import (
    database,
    lines,
    listing,
    photos,
    pictures,
    recent_topics,
    roots,
    stacks,
    texts,
    topics,
    videos,
)
from photobrowser.store import places as stored_places
from photobrowser.store.columns import files, reading, table
from photobrowser.store.settings import Root
from photobrowser.store.typed import anchor_changes, anchors, annotations, collections
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed import marks as stored_marks
from photobrowser.store.typed.annotations import Annotation
from photobrowser.store.typed.marks import ALBUM_COVER, FAVOURITE, IN_ALBUM, RATING
from photobrowser.store.values import decode_path

FOLDERS = "", "a/", "a/b/", "a/b/c/", "a b/", "ä\udcff/"
NAMES = "1.jpg", "10.jpg", "B.jpg", "a.JPG", "ß.jpg", "clip.mp4"
TIMES = None, None, "2020-01-02", "2020-01-02T00:00:00", "2020-01-02T08:30:59", "1899-12-31T23:59:00"
COVERS = f"""SELECT {roots.PATH}, id, coalesce(picture, 0), coalesce(text, 0), is_captioned,
    coalesce(taken, (SELECT min(taken) FROM photos AS under WHERE cover = photos.id AND failure IS NULL), '')
        AS dated
    FROM photos WHERE failure IS NULL AND cover IS NULL AND is_hidden = ?
    ORDER BY dated DESC, iif(dated = '', moment, '') DESC, path, id"""


class Changer:
    """Changes a library at random, as indexing and editing store it."""

    def __init__(self, place, seed):
        (place / "photos").mkdir()
        self.opened = OpenLibrary.of(place / "photos", create=True)
        self.directory = self.opened.directory
        self.chance = random.Random(seed)
        with database.write_transaction(self.directory) as db:
            roots.put(db, self.opened.settings.roots[0])
            roots.put(db, Root(7, str(place / "phone")))
            for _ in range(12):
                self.put(db, None)

    def step(self):
        steps = [self.put] * 3 + [self.remove, self.move, self.caption, self.hide, self.restack, self.fail]
        with database.write_transaction(self.directory) as db:
            for each in self.chance.choices([*steps, self.mark, self.mark], k=self.chance.randint(1, 3)):
                records = photos.records_with_ids(db, photos.ids(db).values())
                each(db, self.chance.choice(records)) if records else self.put(db, None)

    def put(self, db, _, key=None):
        pick = self.chance.choice
        path = pick(["", "", roots.prefixes(db)[7]]) + pick(FOLDERS) + pick(NAMES)
        people = self.chance.sample(["Ann", "Bo"], pick([0, 1, 2]))
        described = Description(
            tuple(Line(Origin.OTHER, Kind.PERSON, "XMP", each) for each in people),
            taken=pick(TIMES),
            camera=pick([None, "Nikon", "Canon"]),
            position=pick([None, Position(1.5, -2.25), Position(-3.0, 0.0)]),
            rating=pick([None, 0, 4]),
            is_favourite=pick([False, True]),
            duration=pick([None, 1.234]),
        )
        key = key or f"key {self.chance.randrange(20)}"
        photos.put(db, PhotoFile(Stamp(path, 1, pick([0, 10**15, 10**18]), 0), ()), described, key)
        record = photos.record(db, path)
        if pick([False, True, True]):
            picture = pictures.put(db, key, pick([300, 900]), 600, b"")
            pictures.link(db, record.id, record.state[:3], picture, key)
        if described.position:
            stored_places.put_address(db, [record.id], Address(city=Name(pick(["Oban", "Bergen", "Suva"]))))
        texts.update(db, [record.id])
        return path

    def remove(self, db, record):
        texts.update(db, photos.remove(db, [record.path]))
        self.restack(db, None)

    def move(self, db, record):
        self.remove(db, record)
        path = self.put(db, None, record.key)
        with typed_database.write_transaction(self.directory) as typed:
            for each in anchors.at(typed, record.path):
                anchors.put(typed, anchors.Anchor(each.id, path, each.key))

    def caption(self, db, record):
        lines.put_typed(db, record.id, self.chance.choice([None, "A", "A longer one"]))
        texts.update(db, [record.id])

    def hide(self, db, _):
        texts.update(db, stacks.put_hidden(db, self._some(db, 4)))

    def restack(self, db, _):
        some = self._some(db, 7)
        stacks.put_covers(db, {each: self.chance.choice(some[:2]) for each in some[2:]})

    def fail(self, db, record):
        pictures.fail(db, record.id, "it is cut off")

    def mark(self, _, record):
        pick = self.chance.choice
        with typed_database.write_transaction(self.directory) as typed:
            edit = annotations.begin_edit(typed)
            while len(albums := list(stored_marks.albums(typed))) < 2:
                new = collections.new_id(typed, "album")
                collections.put(typed, edit, collections.UserCollection(new, f"Album {new}"))
            anchor = (anchors.at(typed, record.path) or [anchors.add(typed, record.path)])[0].id
            anchors.put(typed, anchors.Anchor(anchor, record.path, record.key))
            for kind in self.chance.sample([RATING, FAVOURITE, IN_ALBUM, ALBUM_COVER], 3):
                subject = str(pick(albums)) if kind in (IN_ALBUM, ALBUM_COVER) else ""
                value = pick([None, 0, 1] if kind == FAVOURITE else [None, 0, 2, 5])
                annotations.put(typed, edit, Annotation(anchor, kind, subject, value))

    def _some(self, db, count):
        ids = sorted(photos.ids(db).values())
        return self.chance.sample(ids, min(count, len(ids)))


def shown(opened, of_hidden=False):
    """What the catalogue, and the parts that are made from its columns, say of each stack."""
    with opened.reading(of_hidden=of_hidden) as snapshot:
        catalogue = snapshot.catalogue
        marks = marks_of(snapshot)
        clips = videos_of(snapshot)
        minutes, is_timed = catalogue.minutes(0)
        by_row = {
            "files": [catalogue.stack_of(path) for path in catalogue.paths],
            "covers": catalogue.covers,
            "pictures": catalogue.pictures,
            "texts": catalogue.text_ids,
            "captioned": catalogue.is_captioned,
            "days": [iso_day(each) if each else "" for each in catalogue.day_numbers],
            "clocks": np.where(is_timed, minutes % (24 * 60), -1),
            "shapes": shapes(snapshot).astype(float).round(3),
            "lengths": snapshot.lengths,
            "durations": np.where(clips.is_video, clips.durations, -1),
            "addresses": [places.addresses(snapshot).of(row) for row in range(len(catalogue))],
            "positions": np.nan_to_num(places.positions(snapshot), nan=99).tolist(),
            "stars": marks.stars,
            "favourites": marks.is_favourite,
            "by name": np.argsort(name_ranks(snapshot)),
        }
        found = {name: list(each) for name, each in by_row.items()}
        found["rows"] = dict(catalogue.rows)
        found["ones"] = sorted(catalogue.rows.named(b"1"))
        found["albums"] = {each.id: (each.rows.tolist(), each.cover) for each in marks.albums}
        for facet in (camera.FACET, person.FACET, folder.FACET):
            values = facet.values(snapshot)
            found[facet.key] = {each.id: Choice(facet, each.id).rows(snapshot).tolist() for each in values}
            assert [each.count for each in values] == list(map(len, found[facet.key].values()))
        found["dates"] = {each.id: each.count for each in date.FACET.values(snapshot)}
        return found


def stored(opened, of_hidden=False):
    """The same, photo by photo and from SQL alone."""
    tree = folder_tree.of(opened.snapshot())
    found = defaultdict(list, {name: defaultdict(list) for name in ("camera", "person", "folder")})
    rows = {}
    row_of_photo = {}
    with database.read_transaction(opened.directory) as db:
        typed = opened.typed.marks()
        listed = {each.path: each for each in typed_marks.applied(db, typed, listing.every(db))}
        for row, (path, id, picture, text, is_captioned, day) in enumerate(db.execute(COVERS, [of_hidden])):
            sql = f"SELECT id, {roots.PATH} FROM photos WHERE cover = ? AND failure IS NULL ORDER BY path, id"
            stack = {each: listed[decode_path(name)] for each, name in [(id, path), *db.execute(sql, [id])]}
            best_first = [id, *sorted(stack, reverse=True)]
            cover = stack[id]
            clocks = (taken[11:16] for each in best_first if len(taken := stack[each].taken or "") > 10)
            positions = ([stack[each].latitude, stack[each].longitude] for each in best_first)
            length = db.execute("SELECT length(lines) FROM texts WHERE id = ?", [text]).fetchone()
            values = {
                "files": [each.path for each in stack.values()],
                "covers": id,
                "pictures": picture,
                "texts": text,
                "captioned": is_captioned,
                "days": day[:10],
                "clocks": next((60 * int(each[:2]) + int(each[3:]) for each in clocks), -1),
                "shapes": cover.width / cover.height if picture else 1.333,
                "lengths": length[0] if length else 0,
                "durations": (cover.duration or 0) if cover.kind == "video" else -1,
                "addresses": next(
                    filter(None, (stored_places.address_of(db, each) for each in best_first)), None
                ),
                "positions": next((each for each in positions if each[0] is not None), [99, 99]),
                "stars": max(each.rating or 0 for each in stack.values()),
                "favourites": any(each.favourite for each in stack.values()),
            }
            for name, value in values.items():
                found[name].append(value)
            rows |= dict.fromkeys(values["files"], row)
            row_of_photo |= dict.fromkeys(stack, row)
            for name, keys in {
                "camera": {each.camera for each in stack.values() if each.camera},
                "person": {name for each in stack.values() for name in each.people},
                "folder": {up for path in values["files"] for up in tree.lineage(path.rpartition("/")[0])},
            }.items():
                for key in keys:
                    found[name][key].append(row)
        held = [
            (row_of_photo[id], each)
            for id, each in typed_marks.with_photos(db, typed.marks)
            if id in row_of_photo
        ]
    for root in tree.names:
        found["folder"].setdefault(tree.id_of(root), [])
    names = [each[0].rpartition("/")[2].casefold() for each in found["files"]]
    found["by name"] = sorted(range(len(names)), key=names.__getitem__)
    found["rows"] = rows
    found["ones"] = sorted((name, row) for path, row in rows.items() if "1" in (name := path.split("/")[-1]))
    found["albums"] = {
        album: _album([each for each in held if each[1].subject == str(album)]) for album in typed.albums
    }
    periods = [day[:length] for day in found["days"] if day for length in (4, 7)]
    found["dates"] = {each: periods.count(each) for each in periods}
    return found


def _album(held):
    in_order = sorted(held, key=lambda each: each[1].value)
    rows = list(dict.fromkeys(row for row, mark in in_order if mark.kind == IN_ALBUM))
    chosen = [row for row, mark in held if mark.kind == ALBUM_COVER and row in rows]
    return rows, chosen[-1] if chosen else next(iter(rows), None)


def assert_is_as_stored(opened, of_hidden=False):
    expected = stored(opened, of_hidden)
    for name, value in shown(opened, of_hidden).items():
        assert value == expected[name], name


@pytest.fixture
def whole_reads(monkeypatch):
    """Small libraries get the files too. The list has an entry for each time that all photos are read."""
    reads = []
    chunks = reading._chunks

    def counted(db, ids):
        if ids is None:
            reads.append(db)
        return chunks(db, ids)

    monkeypatch.setattr(reading, "_chunks", counted)
    monkeypatch.setattr(reading, "CHUNK", 5)
    monkeypatch.setattr(files, "MIN_PHOTOS", 1)
    monkeypatch.setattr(files, "SLACK", 6)
    monkeypatch.setattr(marks_cache, "MIN_MARKS", 1)
    return reads


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_a_snapshot_is_as_the_index_has_it(tmp_path, monkeypatch, whole_reads, seed):
    if seed == 0:
        for module in (table, reading):
            monkeypatch.setattr(module, "hash_of", len)  # so that paths share hashes
        monkeypatch.setattr(anchor_changes, "KEPT", 8)
    changer = Changer(tmp_path, seed)
    files.update(changer.directory)
    for step in range(24):
        changer.step()
        assert_is_as_stored(changer.opened, of_hidden=step % 4 == 3)
        if step % 8 == 5:
            assert_is_as_stored(OpenLibrary(changer.directory))
            files.update(changer.directory)
    assert len(whole_reads) == len(list((changer.directory / files.FOLDER).iterdir())) == 1


def test_a_caption_moves_no_row_and_a_mark_reads_no_other(tmp_path, monkeypatch):
    changer = Changer(tmp_path, 0)
    before = changer.opened.snapshot()
    with database.write_transaction(changer.directory) as db:
        record = photos.record(db, before.catalogue.paths[0])
        changer.mark(db, record)
    parts = shapes, name_ranks, places.addresses, folder.FACET.values, lambda each: each.catalogue.covers
    earlier = [part(before) for part in parts]
    marks_of(before)
    with database.write_transaction(changer.directory) as db:
        lines.put_typed(db, record.id, "New")
        texts.update(db, [record.id])
    with typed_database.write_transaction(changer.directory) as typed:
        (anchor,) = anchors.at(typed, record.path)
        annotations.put(typed, annotations.begin_edit(typed), Annotation(anchor.id, RATING, "", 1))
    monkeypatch.delattr(stored_marks, "current")
    after = changer.opened.snapshot()
    assert after.lines([0])[0][0] == "New" and marks_of(after).stars[0] == 1
    assert all(part(after) is each for part, each in zip(parts, earlier, strict=True))


def test_a_launch_goes_on_from_the_marks_of_the_last_unless_they_are_harmed(
    tmp_path, monkeypatch, whole_reads
):
    changer = Changer(tmp_path, 0)

    def mark_and_launch(paths):
        with database.write_transaction(changer.directory) as db:
            for path in paths:
                changer.mark(db, photos.record(db, path))
        return shown(OpenLibrary(changer.directory))

    paths = changer.opened.snapshot().catalogue.paths
    mark_and_launch(paths[:6])
    with monkeypatch.context() as unread:
        unread.delattr(stored_marks, "current")
        followed = mark_and_launch(paths[4:8])
    file = changer.directory / marks_cache.FILE
    content = file.read_bytes()
    for harmed in (b"", content[:-8], content[:-100] + bytes(100)):
        file.write_bytes(harmed)
        assert mark_and_launch([]) == followed and file.read_bytes() != harmed


def test_topics_and_frames_are_kept_until_they_are_stored_again(tmp_path):
    changer = Changer(tmp_path, 0)
    catalogue = changer.opened.snapshot().catalogue
    rows = np.unique(catalogue.pictures, return_index=True)[1][-2:]
    pairs = np.column_stack([catalogue.pictures[rows], [0, 0]])
    first = int(pairs[0, 0])
    model = topics.TopicModel(["cat"], np.ones((3, 1)), pairs, [])

    def after(change):
        with database.write_transaction(changer.directory) as db:
            change(db)
        with changer.opened.reading() as snapshot:
            return snapshot.topics, videos_of(snapshot)

    def assigned(count, topic):
        return {"pairs": pairs[:count], "numbers": np.full((count, 1), topic), "counts": np.ones((count, 1))}

    fitted, _ = after(lambda db: topics.save(db, vars(model), assigned(2, 1)))
    same, clips = after(lambda db: videos.put_frame(db, first, 1.5, 4, 3, b""))
    assert same is fitted and [each.second for each in clips.frames(rows[0])] == [1.5]
    assert fitted.assignments.counts.sum() == np.isin(catalogue.pictures, pairs[:, 0]).sum() < len(catalogue)
    recent = recent_topics.Recent(**assigned(1, 2), members=pairs[:0])
    newer, later = after(lambda db: recent_topics.add(db, recent))
    assert newer.assignments.numbers[rows].tolist() == [[2], [1]] and later.all_frames is clips.all_frames
    assert after(lambda db: videos.put_poster(db, first, 1.5))[1].poster(rows[0]).second == 1.5


@pytest.mark.parametrize("harm", ["cut", "emptied", "flipped", "foreign", "a folder"])
def test_a_harmed_file_is_not_used_and_is_written_again(tmp_path, monkeypatch, whole_reads, harm):
    changer = Changer(tmp_path, 1)
    with monkeypatch.context() as other:
        other.setattr(files, "METHOD", files.METHOD + (harm == "foreign"))
        files.update(changer.directory)
    (file,) = (changer.directory / files.FOLDER).iterdir()
    content = bytearray(file.read_bytes())
    content[-200] ^= harm == "flipped"
    file.write_bytes(content[: {"cut": -8, "emptied": 0}.get(harm)])
    if harm == "a folder":
        file.unlink()
        file.with_name("other").mkdir()
    assert_is_as_stored(changer.opened)
    files.update(changer.directory)
    assert len(whole_reads) == 3
    assert_is_as_stored(OpenLibrary(changer.directory))
    assert len(whole_reads) == 3


def test_a_file_that_is_written_into_while_it_is_mapped_is_given_up(tmp_path, whole_reads):
    changer = Changer(tmp_path, 1)
    files.update(changer.directory)
    assert_is_as_stored(changer.opened)
    (file,) = (changer.directory / files.FOLDER).iterdir()
    with file.open("r+b") as opened:
        opened.write(bytes(file.stat().st_size))
    assert_is_as_stored(changer.opened)


def test_a_disk_that_refuses_the_file_is_no_failure(tmp_path, whole_reads):
    changer = Changer(tmp_path, 1)
    (changer.directory / files.FOLDER).touch()
    files.update(changer.directory)
    assert_is_as_stored(changer.opened)


def test_databases_that_were_put_back_and_changed_otherwise_are_read_again(tmp_path, whole_reads):
    changer = Changer(tmp_path, 2)
    with database.write_transaction(changer.directory) as db:
        changer.mark(db, photos.records_with_ids(db, [1])[0])
    copies = [
        shutil.copy(changer.directory / name, tmp_path) for name in (database.FILE, typed_database.FILE)
    ]
    for steps in (3, 12):
        for each in copies:
            shutil.copy(each, changer.directory)
        for _ in range(steps):
            changer.step()
        assert_is_as_stored(changer.opened)
        assert_is_as_stored(OpenLibrary(changer.directory))
        files.update(changer.directory)


def test_paths_follow_a_root_that_has_moved(tmp_path, whole_reads):
    changer = Changer(tmp_path, 1)
    files.update(changer.directory)
    assert any("phone" in path for path in shown(changer.opened)["rows"])
    with database.write_transaction(changer.directory) as db:
        roots.put(db, Root(7, str(tmp_path / "disk")))
    assert_is_as_stored(changer.opened)
    assert_is_as_stored(OpenLibrary(changer.directory))


def test_no_earlier_columns_stay_in_memory(tmp_path, whole_reads):
    changer = Changer(tmp_path, 1)
    files.update(changer.directory)
    shown(changer.opened)
    shown(changer.opened, of_hidden=True)
    earlier = weakref.ref(changer.opened.snapshot().catalogue.columns)
    changer.step()
    changer.opened.snapshot()
    assert earlier() is None


def test_a_library_is_forgotten_though_windows_keeps_its_mapped_file(tmp_path, monkeypatch, whole_reads):
    changer = Changer(tmp_path, 1)
    files.update(changer.directory)
    (mapped,) = (changer.directory / files.FOLDER).iterdir()
    unlink = os.unlink

    def unless_mapped(path, **where):
        if os.path.basename(path) == mapped.name:
            raise PermissionError(13, "The file is being used by another process", path)
        unlink(path, **where)

    with monkeypatch.context() as windows:
        windows.setattr(os, "unlink", unless_mapped)
        changer.opened.forget()
    assert set(changer.directory.rglob("*")) == {mapped, mapped.parent}
    again = OpenLibrary.of(changer.opened.folder, create=True)
    assert not again.is_indexed and not changer.directory.exists()
