"""index.sqlite from format 1 to 2. Ids stay, and thumbnails and vectors, which are the bulk, are not moved."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from photobrowser.jobs import Progress, Report, Stage
from photobrowser.store import schema
from photobrowser.store.database import Database

BATCH = 2000  # photos between two reports
ANALYSERS = "resnet50-int8-1", "siglip2-int8-1"
_BEFORE = """
    PRAGMA legacy_alter_table = ON;
    DROP INDEX photos_by_picture;
    DROP INDEX photos_by_cover;
    DROP INDEX photos_failed;
    ALTER TABLE photos RENAME TO old_photos;
    ALTER TABLE pictures RENAME TO old_pictures
"""
_COPY = """
    INSERT INTO roots (id, prefix) VALUES (1, x'');
    INSERT INTO pictures (id, key, width, height, unused_since) SELECT * FROM old_pictures;
    INSERT INTO texts SELECT * FROM writings;
    INSERT INTO properties SELECT * FROM facts WHERE name NOT IN ('strays', 'missed in detail', 'settled');
    INSERT INTO photos SELECT id, 1, path, size, mtime_ns, ctime_ns, companions, 1, taken, moment, picture,
        cover, writing, is_captioned, failure FROM old_photos;
    DELETE FROM sqlite_sequence WHERE name IN ('photos', 'pictures', 'texts');
    UPDATE sqlite_sequence SET name = replace(replace(name, 'old_', ''), 'writings', 'texts')
"""
_AFTER = """
    DROP TABLE descriptions;
    DROP TABLE old_photos;
    DROP TABLE old_pictures;
    DROP TABLE writings;
    DROP TABLE facts;
    PRAGMA legacy_alter_table = OFF
"""


def migrate(db: Database, report: Report) -> None:
    try:
        _run(db, _BEFORE)
        schema.create(db, "index", 2)
        _run(db, _COPY)
        _copy_descriptions(db, report)
        for maker in ANALYSERS:
            db.execute(
                "INSERT INTO analyses (picture, maker) "
                "SELECT owner, maker FROM vectors WHERE kind = 'picture' AND maker = ?",
                (maker,),
            )
        _rename_vector_kind(db)
        _run(db, _AFTER)
    except (sqlite3.DatabaseError, ValueError, KeyError, TypeError) as error:
        if schema.is_of_the_disk(error):
            raise
        raise schema.Corrupt(f"it is not an index of format 1: {error}") from error


def _run(db: Database, statements: str) -> None:
    for statement in statements.split(";"):
        db.execute(statement)


def _copy_descriptions(db: Database, report: Report) -> None:
    (total,) = db.execute("SELECT count(*) FROM photos").fetchone()
    cursor = db.execute(
        "SELECT photo, key, own, from_tables, typed FROM descriptions JOIN photos ON photos.id = photo "
        "LEFT JOIN pictures ON pictures.id = picture"
    )
    done = 0
    while batch := cursor.fetchmany(BATCH):
        report(Progress(Stage.UPGRADING, done, total))
        for photo, key, stored, from_tables, typed in batch:
            own = json.loads(stored)
            warnings = [(each["path"], each["reason"]) for each in own["warnings"]]
            db.execute(
                "INSERT INTO metadata (photo, key, orientation, warnings) VALUES (?, ?, ?, ?)",
                (photo, key, own["orientation"], json.dumps(warnings) if warnings else None),
            )
            db.executemany(
                "INSERT INTO lines (photo, position, origin, kind, source, line) VALUES (?, ?, ?, ?, ?, ?)",
                [(photo, at, *line) for at, line in enumerate(_lines(own, json.loads(from_tables), typed))],
            )
        done += len(batch)
    report(Progress(Stage.UPGRADING, total, total))


def _lines(
    own: dict[str, Any], from_tables: list[Any], typed: str | None
) -> Iterator[tuple[int, str, str, str]]:
    """Origin, kind, source and text, as format 2 numbers and names them."""
    if typed:
        yield 0, "caption", "typed here", typed
    for position, caption in enumerate(own["captions"]):
        origin = 3
        if position == 0 and own["is_described"]:
            origin = 1 if caption["source"] == "XMP sidecar" else 2
        yield origin, "caption", caption["source"], caption["text"]
    if own["title"]:
        yield 3, "title", "", own["title"]
    yield from ((3, "keyword", "", keyword) for keyword in own["keywords"])
    yield from ((3, "person", "", person) for person in own["people"])
    yield from ((4, "caption", source, text) for text, source in from_tables)


def _rename_vector_kind(db: Database) -> None:
    """Changing the constraint in place, as SQLite's manual allows, spares a copy of gigabytes."""
    db.execute("PRAGMA ignore_check_constraints = ON")
    db.execute("UPDATE vectors SET kind = 'text' WHERE kind = 'writing'")
    db.execute("PRAGMA ignore_check_constraints = OFF")
    (schema_version,) = db.execute("PRAGMA schema_version").fetchone()
    db.execute("PRAGMA writable_schema = ON")
    db.execute(
        "UPDATE sqlite_master SET sql = replace(sql, '''writing''', '''text''') WHERE name = 'vectors'"
    )
    db.execute(f"PRAGMA schema_version = {schema_version + 1}")
    db.execute("PRAGMA writable_schema = OFF")
