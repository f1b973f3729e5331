"""The rows of photos, their stacks, and the writings that those point to."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from photobrowser.language.words import tokens, words
from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.photos.metadata.description import SIDECAR, TYPED
from photobrowser.store import word_index
from photobrowser.store.database import Database

Fields = Mapping[str, Any]  # a `photos.description.Description` as JSON
State = tuple[int, int, int, str]


@dataclass(frozen=True)
class Photo:
    """One picture file. `width` and `height` are upright, and None until the photo is analysed."""

    path: str
    captions: tuple[str, ...]
    caption_sources: tuple[str, ...]
    title: str | None
    keywords: tuple[str, ...]
    people: tuple[str, ...]
    taken: str | None
    width: int | None
    height: int | None


def encode_path(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def decode_path(stored: bytes) -> str:
    return stored.decode("utf-8", "surrogateescape")


def digest(stamps: Sequence[Stamp]) -> str:
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:24] if stamps else ""


def state(file: PhotoFile) -> State:
    """What must be the same for a stored photo to be up to date."""
    return file.stamp.size, file.stamp.mtime_ns, file.stamp.ctime_ns, digest(file.companions)


def stored_states(db: Database) -> dict[str, State | None]:
    """None for a photo that failed: the cause may have kept its metadata from being read too."""
    rows = db.execute("SELECT path, failure, size, mtime_ns, ctime_ns, companions FROM photos")
    return {decode_path(row[0]): None if row[1] else row[2:] for row in rows}


def put(db: Database, file: PhotoFile, own: Fields) -> None:
    """Add or update a photo. It keeps its picture only if the file and its orientation are as they were."""
    path = encode_path(file.stamp.path)
    row = (*state(file), own["taken"], own["taken"] or _file_time(file.stamp.mtime_ns))
    old = db.execute(
        "SELECT id, own, size, mtime_ns, ctime_ns, companions FROM photos JOIN descriptions ON photo = id "
        "WHERE path = ?",
        (path,),
    ).fetchone()
    if old is None:
        (photo,) = db.execute(
            "INSERT INTO photos (size, mtime_ns, ctime_ns, companions, taken, moment, path) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (*row, path),
        ).fetchone()
        word_index.put_name(db, photo, tokens(words(file.stamp.path.rpartition(".")[0])))
    elif old[1:] == (json.dumps(own), *row[:4]):
        return
    else:
        photo = old[0]
        same = old[2:5] == row[:3] and json.loads(old[1])["orientation"] == own["orientation"]
        db.execute(
            "UPDATE photos SET size = ?, mtime_ns = ?, ctime_ns = ?, companions = ?, taken = ?, moment = ?, "
            "picture = iif(?, picture, NULL) WHERE id = ?",
            (*row, same, photo),
        )
    db.execute(
        "INSERT INTO descriptions (photo, own, has_warnings) VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET own = ?2, has_warnings = ?3",
        (photo, json.dumps(own), bool(own["warnings"])),
    )
    _link_writing(db, photo)


def put_table_captions(db: Database, captions: Mapping[str, Sequence[Sequence[str]]]) -> None:
    """Replace all that caption tables say, given as (text, source) pairs by path."""
    rows = db.execute("SELECT id, path, from_tables FROM photos JOIN descriptions ON photo = id").fetchall()
    for photo, path, old in rows:
        new = json.dumps(captions.get(decode_path(path), []))
        if new != old:
            db.execute("UPDATE descriptions SET from_tables = ? WHERE photo = ?", (new, photo))
            _link_writing(db, photo)


def typed(db: Database) -> dict[str, str]:
    rows = db.execute("SELECT path, typed FROM descriptions JOIN photos ON photo = id WHERE typed NOT NULL")
    return {decode_path(path): text for path, text in rows}


def put_typed(db: Database, path: str, text: str, *, in_sidecar: bool = False) -> int | None:
    """Returns the stack's writing. `in_sidecar` says that the description read from there is outdated."""
    photo, own = _own(db, path)
    if photo is None:
        return None
    if in_sidecar and sidecar_description(db, path):
        own = {**own, "captions": own["captions"][1:], "is_described": False}
        db.execute("UPDATE photos SET companions = 'outdated' WHERE id = ?", (photo,))
    db.execute(
        "UPDATE descriptions SET typed = ?, own = ? WHERE photo = ?", (text or None, json.dumps(own), photo)
    )
    return _link_writing(db, photo)


def put_covers(db: Database, covers: Mapping[int, int]) -> None:
    """Replace all stacks, given as the cover of each photo that lies under one."""
    old = dict(db.execute("SELECT id, cover FROM photos WHERE cover NOT NULL"))
    moved = [photo for photo in old.keys() | covers.keys() if old.get(photo) != covers.get(photo)]
    rows = [(covers.get(photo), photo) for photo in moved]
    db.executemany("UPDATE photos SET cover = ?, writing = NULL WHERE id = ?", rows)
    for photo in {*moved, *(old[photo] for photo in moved if photo in old)}:
        _link_writing(db, photo)


def remove(db: Database, paths: Iterable[str]) -> None:
    for path in paths:
        photo, cover = db.execute(
            "SELECT id, cover FROM photos WHERE path = ?", (encode_path(path),)
        ).fetchone()
        bared = db.execute("UPDATE photos SET cover = NULL WHERE cover = ? RETURNING id", (photo,)).fetchall()
        db.execute("DELETE FROM photos WHERE id = ?", (photo,))
        db.execute("DELETE FROM name_words WHERE rowid = ?", (photo,))
        for other in [cover] if cover else [other for (other,) in bared]:
            _link_writing(db, other)


def purge_writings(db: Database) -> None:
    """Delete those that no photo points to."""
    unused = db.execute(
        "DELETE FROM writings WHERE NOT EXISTS (SELECT 1 FROM photos WHERE writing = writings.id) "
        "RETURNING id"
    ).fetchall()
    if unused:
        db.executemany("DELETE FROM written_words WHERE rowid = ?", unused)
        db.execute("DELETE FROM vectors WHERE kind = 'writing' AND owner NOT IN (SELECT id FROM writings)")


def lines(db: Database, writing: int) -> list[str]:
    row = db.execute("SELECT lines FROM writings WHERE id = ?", (writing,)).fetchone()
    return [] if row is None else list(json.loads(row[0]))


_PHOTOS = """SELECT path, own, from_tables, typed, width, height FROM photos
             JOIN descriptions ON photo = photos.id LEFT JOIN pictures ON pictures.id = picture"""


def every(db: Database) -> Iterator[Photo]:
    return (_photo(*row) for row in db.execute(f"{_PHOTOS} WHERE failure IS NULL ORDER BY path"))


def at(db: Database, path: str) -> Photo | None:
    row = db.execute(f"{_PHOTOS} WHERE failure IS NULL AND path = ?", (encode_path(path),)).fetchone()
    return None if row is None else _photo(*row)


def exists(db: Database, path: str) -> bool:
    return _own(db, path)[0] is not None


def any_listed(db: Database) -> bool:
    return db.execute("SELECT 1 FROM photos").fetchone() is not None


def count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM photos WHERE failure IS NULL").fetchone()[0])


def orientation(db: Database, path: str) -> int | None:
    """A sidecar's orientation, where it overrides the file's."""
    return _own(db, path)[1].get("orientation")


def sidecar_description(db: Database, path: str) -> str:
    """As it was when the photo was last read."""
    captions = _own(db, path)[1].get("captions", [])
    return next((each["text"] for each in captions if each["source"] == SIDECAR), "")


def _own(db: Database, path: str) -> tuple[int | None, Fields]:
    row = db.execute(
        "SELECT id, own FROM photos JOIN descriptions ON photo = id WHERE path = ?", (encode_path(path),)
    ).fetchone()
    return (None, {}) if row is None else (row[0], json.loads(row[1]))


def _photo(
    path: bytes, own_json: str, from_tables: str, typed: str | None, width: int | None, height: int | None
) -> Photo:
    own = json.loads(own_json)
    captions = [(each["text"], each["source"]) for each in own["captions"]]
    if typed:
        captions[: own["is_described"]] = [(typed, TYPED)]
    sources: dict[str, str] = {}
    for text, source in captions + json.loads(from_tables):
        sources.setdefault(text, source)
    return Photo(
        decode_path(path),
        tuple(sources),
        tuple(sources.values()),
        own["title"],
        tuple(own["keywords"]),
        tuple(own["people"]),
        own["taken"],
        width,
        height,
    )


def _link_writing(db: Database, photo: int) -> int | None:
    (cover,) = db.execute("SELECT coalesce(cover, id) FROM photos WHERE id = ?", (photo,)).fetchone()
    rows = db.execute(f"{_PHOTOS} WHERE photos.id = ?1 OR cover = ?1 ORDER BY cover, path", (cover,))
    stack = [_photo(*row) for row in rows]
    written = [caption for each in stack for caption in each.captions]
    is_captioned = bool(written)
    written += [line or "" for each in stack for line in (each.title, ", ".join(each.keywords + each.people))]
    text = json.dumps([line for line in dict.fromkeys(written) if line], ensure_ascii=False)
    found = db.execute("SELECT id FROM writings WHERE lines = ?", (text,)).fetchone()
    if found is None and text != "[]":
        found = db.execute("INSERT INTO writings (lines) VALUES (?) RETURNING id", (text,)).fetchone()
    writing = found and found[0]
    db.execute(
        "UPDATE photos SET writing = ?1, is_captioned = ?2 "
        "WHERE id = ?3 AND (writing, is_captioned) IS NOT (?1, ?2)",
        (writing, is_captioned, cover),
    )
    return writing


def _file_time(mtime_ns: int) -> str:
    # Adding to the epoch, unlike `fromtimestamp`, takes times before 1970 on every system.
    return (datetime.fromtimestamp(86400) + timedelta(seconds=mtime_ns // 10**9 - 86400)).isoformat()
