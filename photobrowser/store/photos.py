"""The rows of photos, and the pictures and writings that they point to."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from photobrowser.errors import Failure
from photobrowser.language.words import tokens, words
from photobrowser.photos.finding import PhotoFile, Stamp
from photobrowser.store import facts, word_index
from photobrowser.store.database import Database

Fields = Mapping[str, Any]  # a `photos.description.Description` as JSON
Noted = Literal["unreadable folders", "table warnings", "missed in detail"]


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


def digest(stamps: Iterable[Stamp]) -> str:
    listed = json.dumps([(stamp.path, stamp.size, stamp.mtime_ns) for stamp in stamps])
    return "" if listed == "[]" else hashlib.sha256(listed.encode()).hexdigest()[:24]


def state(file: PhotoFile) -> tuple[int, int, str]:
    """What must be the same for a stored photo to be up to date."""
    return file.stamp.size, file.stamp.mtime_ns, digest(file.companions)


def stored_states(db: Database) -> dict[str, tuple[int, int, str]]:
    rows = db.execute("SELECT path, size, mtime_ns, companions FROM photos")
    return {decode_path(path): (size, mtime, companions) for path, size, mtime, companions in rows}


def put(db: Database, file: PhotoFile, own: Fields) -> None:
    """Add or update a photo. It keeps its picture only if the file and its orientation are as they were."""
    path = encode_path(file.stamp.path)
    row = (*state(file), own["taken"], own["taken"] or _file_time(file.stamp.mtime_ns))
    old = db.execute(
        "SELECT id, size, mtime_ns, own FROM photos JOIN descriptions ON photo = id WHERE path = ?", (path,)
    ).fetchone()
    if old is None:
        (photo,) = db.execute(
            "INSERT INTO photos (size, mtime_ns, companions, taken, moment, path) VALUES (?, ?, ?, ?, ?, ?) "
            "RETURNING id",
            (*row, path),
        ).fetchone()
        word_index.put_name(db, photo, tokens(words(file.stamp.path.rpartition(".")[0])))
    else:
        photo = old[0]
        same = old[1:3] == row[:2] and json.loads(old[3])["orientation"] == own["orientation"]
        db.execute(
            "UPDATE photos SET size = ?, mtime_ns = ?, companions = ?, taken = ?, moment = ?, "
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


def remove(db: Database, paths: Iterable[str]) -> None:
    """Their pictures stay until `purge`, in case the files turn up under other names."""
    for path in paths:
        (photo,) = db.execute(
            "DELETE FROM photos WHERE path = ? RETURNING id", (encode_path(path),)
        ).fetchone()
        db.execute("DELETE FROM name_words WHERE rowid = ?", (photo,))


def purge(db: Database) -> None:
    """Delete the pictures and writings that no photo points to."""
    for kind in ("picture", "writing"):
        unused = db.execute(f"SELECT id FROM {kind}s EXCEPT SELECT {kind} FROM photos").fetchall()
        if not unused:
            continue
        db.executemany(f"DELETE FROM {kind}s WHERE id = ?", unused)
        if kind == "writing":
            db.executemany("DELETE FROM written_words WHERE rowid = ?", unused)
        db.execute(f"DELETE FROM vectors WHERE kind = ? AND owner NOT IN (SELECT id FROM {kind}s)", (kind,))


def lines(db: Database, writing: int) -> list[str]:
    row = db.execute("SELECT lines FROM writings WHERE id = ?", (writing,)).fetchone()
    return [] if row is None else list(json.loads(row[0]))


_PHOTOS = """SELECT path, own, from_tables, width, height FROM photos JOIN descriptions ON photo = photos.id
             LEFT JOIN pictures ON pictures.id = picture WHERE failure IS NULL"""


def every(db: Database) -> Iterator[Photo]:
    return (_photo(*row) for row in db.execute(f"{_PHOTOS} ORDER BY path"))


def at(db: Database, path: str) -> Photo | None:
    row = db.execute(f"{_PHOTOS} AND path = ?", (encode_path(path),)).fetchone()
    return None if row is None else _photo(*row)


def any_listed(db: Database) -> bool:
    return db.execute("SELECT 1 FROM photos").fetchone() is not None


def count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM photos WHERE failure IS NULL").fetchone()[0])


def orientation(db: Database, path: str) -> int | None:
    """A sidecar's orientation, where it overrides the file's."""
    row = db.execute(
        "SELECT own FROM photos JOIN descriptions ON photo = id WHERE path = ?", (encode_path(path),)
    ).fetchone()
    return None if row is None else json.loads(row[0])["orientation"]


def note_failures(db: Database, kind: Noted, found: Sequence[Failure]) -> None:
    """Replace the list of one kind of failure that belongs to no photo's row."""
    if list(found) != _noted(db, kind):
        facts.put(db, kind, [(each.path, each.reason) for each in found])


def _noted(db: Database, kind: Noted) -> list[Failure]:
    return [Failure(*each) for each in facts.get(db, kind, [])]


def failures(db: Database) -> list[Failure]:
    """Photos and folders that could not be read."""
    rows = db.execute("SELECT path, failure FROM photos WHERE failure NOT NULL ORDER BY path")
    return _noted(db, "unreadable folders") + [Failure(decode_path(path), reason) for path, reason in rows]


def warnings(db: Database) -> list[Failure]:
    """What is wrong with caption tables, sidecars and the metadata of photos that are indexed all the same."""
    rows = db.execute(
        "SELECT own FROM descriptions JOIN photos ON photo = id WHERE has_warnings AND failure IS NULL ORDER BY path"
    )
    found = _noted(db, "table warnings") + _noted(db, "missed in detail")
    found += [Failure(**each) for (own,) in rows for each in json.loads(own)["warnings"]]
    return list(dict.fromkeys(found))


def _photo(path: bytes, own_json: str, from_tables: str, width: int | None, height: int | None) -> Photo:
    own = json.loads(own_json)
    sources: dict[str, str] = {}
    for text, source in [(each["text"], each["source"]) for each in own["captions"]] + json.loads(
        from_tables
    ):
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


def _link_writing(db: Database, photo_id: int) -> None:
    stored = db.execute("SELECT own, from_tables FROM descriptions WHERE photo = ?", (photo_id,)).fetchone()
    photo = _photo(b"", stored[0], stored[1], None, None)
    written = [*photo.captions, photo.title, ", ".join(photo.keywords + photo.people)]
    text = json.dumps([line for line in dict.fromkeys(written) if line], ensure_ascii=False)
    if text != "[]":
        db.execute("INSERT OR IGNORE INTO writings (lines) VALUES (?)", (text,))
    db.execute(
        "UPDATE photos SET writing = (SELECT id FROM writings WHERE lines = ?) WHERE id = ?", (text, photo_id)
    )


def _file_time(mtime_ns: int) -> str:
    # Adding to the epoch, unlike `fromtimestamp`, takes times before 1970 on every system.
    return (datetime.fromtimestamp(86400) + timedelta(seconds=mtime_ns // 10**9 - 86400)).isoformat()
