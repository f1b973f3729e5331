"""index.sqlite from format 1 to 2. Ids stay, and the bulk, thumbnails and picture vectors, is not moved."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from photobrowser.jobs import Progress, Report, Stage
from photobrowser.store import schema
from photobrowser.store.database import Database
from photobrowser.store.migrations import topics_2

BATCH = 1000  # photos between two reports

_FORMAT_1 = {
    "pictures": "id key width height unused_since",
    "thumbnails": "picture jpeg",
    "writings": "id lines",
    "photos": "id path size mtime_ns ctime_ns companions taken moment picture cover writing "
    "is_captioned failure",
    "descriptions": "photo own from_tables typed has_warnings",
    "vectors": "kind maker owner data",
    "facts": "name value arrays",
}
_BEFORE = """
    DROP INDEX IF EXISTS photos_by_picture;
    DROP INDEX IF EXISTS photos_by_cover;
    DROP INDEX IF EXISTS photos_failed;
    ALTER TABLE photos RENAME TO old_photos;
    ALTER TABLE pictures RENAME TO old_pictures
"""
_PICTURES = """
    INSERT INTO pictures (id, key, width, height, unused_since)
        SELECT * FROM old_pictures WHERE id BETWEEN ? AND ?
"""
_TEXTS = "INSERT INTO texts SELECT * FROM writings WHERE id BETWEEN ? AND ?"
_PHOTOS = """
    INSERT INTO photos (id, root, path, size, mtime_ns, ctime_ns, companions, reader, taken, moment,
            picture, cover, text, is_captioned, failure)
        SELECT id, 1, path, size, mtime_ns, ctime_ns, companions, 1, taken, moment,
            picture, cover, writing, is_captioned, failure FROM old_photos WHERE id BETWEEN ? AND ?
"""
_ANALYSES = """
    INSERT INTO analyses (picture, maker) SELECT owner, maker FROM vectors
        WHERE kind = 'picture' AND maker IN ('resnet50-int8-1', 'siglip2-int8-1') AND owner BETWEEN ? AND ?
"""
# Format 1 could take a caption table that was out of reach for an empty one.
_AFTER = """
    INSERT INTO roots (id, prefix) VALUES (1, x'');
    INSERT INTO properties SELECT * FROM facts
        WHERE name NOT IN ('strays', 'missed in detail', 'settled', 'own words', 'own words state');
    UPDATE properties SET value = '"to be read again"' WHERE name = 'tables';
    INSERT INTO properties (name, value) VALUES ('photos with unchecked colours', 'null');
    DELETE FROM sqlite_sequence WHERE name IN ('photos', 'pictures', 'texts');
    UPDATE sqlite_sequence SET name = replace(replace(name, 'old_', ''), 'writings', 'texts');
    DROP TABLE descriptions;
    UPDATE photos SET top = cover WHERE cover NOT NULL;
    DELETE FROM changes;
    DROP TABLE old_photos;
    DROP TABLE old_pictures;
    DROP TABLE IF EXISTS old_vectors;
    DROP TABLE writings;
    DROP TABLE facts
"""


def migrate(db: Database, report: Report) -> None:
    schema.check_columns(db, _FORMAT_1)
    (total,) = db.execute("SELECT count(*) FROM photos").fetchone()
    batches = total // BATCH + 1
    picture_ids = _ranges(db, "pictures", batches)
    text_ids = _ranges(db, "writings", batches)
    photo_ids = _ranges(db, "photos", batches)
    makers = _vector_makers(db)
    db.execute("PRAGMA legacy_alter_table = ON")  # a reference to a renamed table stays with the name
    is_in_place = _rename_kind_in_schema(db)
    if not is_in_place:
        db.execute("ALTER TABLE vectors RENAME TO old_vectors")
    _run(db, _BEFORE)
    schema.create(db, "index", 2)
    for batch in range(batches):
        report(Progress(Stage.UPGRADING, total * batch // batches, total))
        for kind, maker in makers:
            owners = picture_ids[batch] if kind == "picture" else text_ids[batch]
            _move_vectors(db, kind, maker, owners, is_in_place)
        db.execute(_PICTURES, picture_ids[batch])
        db.execute(_ANALYSES, picture_ids[batch])
        db.execute(_TEXTS, text_ids[batch])
        db.execute(_PHOTOS, photo_ids[batch])
        _copy_descriptions(db, photo_ids[batch])
    _run(db, _AFTER)
    topics_2.name_topics(db)
    db.execute("PRAGMA legacy_alter_table = OFF")
    report(Progress(Stage.UPGRADING, total, total))


def _run(db: Database, statements: str) -> None:
    for statement in statements.split(";"):
        db.execute(statement)


def _ranges(db: Database, table: str, count: int) -> list[tuple[int, int]]:
    """So many pairs of a first and a last id. Together they hold every id that the table has ever given."""
    (highest,) = db.execute(
        f"SELECT coalesce(max(id), 0) FROM (SELECT max(id) AS id FROM {table} "
        "UNION SELECT seq FROM sqlite_sequence WHERE name = ?)",
        (table,),
    ).fetchone()
    return [(highest * each // count + 1, highest * (each + 1) // count) for each in range(count)]


def _vector_makers(db: Database) -> list[tuple[str, str]]:
    """Each kind with each of its makers. DISTINCT would read every vector."""
    found = []
    for kind in ("picture", "writing"):
        maker = ""
        sql = "SELECT min(maker) FROM vectors WHERE kind = ? AND maker > ?"
        while maker := db.execute(sql, (kind, maker)).fetchone()[0]:
            found.append((kind, maker))
    return found


def _rename_kind_in_schema(db: Database) -> bool:
    """Changing the constraint in place, as SQLite's manual allows, spares a copy of all vectors.

    Returns False where SQLite runs in its defensive mode, which forbids that.
    """
    (schema_version,) = db.execute("PRAGMA schema_version").fetchone()
    db.execute("PRAGMA writable_schema = ON")
    try:
        db.execute(
            "UPDATE sqlite_master SET sql = replace(sql, ?, ?) WHERE name = 'vectors'",
            ("'writing'", "'text'"),
        )
        db.execute(f"PRAGMA schema_version = {schema_version + 1}")
    except sqlite3.OperationalError as error:
        if schema.is_of_the_disk(error):
            raise
        return False
    finally:
        db.execute("PRAGMA writable_schema = OFF")
    return True  # it takes effect at the next ALTER TABLE, which reads the schema again


def _move_vectors(db: Database, kind: str, maker: str, owners: tuple[int, int], is_in_place: bool) -> None:
    chosen = "kind = ? AND maker = ? AND owner BETWEEN ? AND ?"
    new_kind = "text" if kind == "writing" else kind
    values = new_kind, kind, maker, *owners
    if not is_in_place:
        db.execute(
            f"INSERT INTO vectors SELECT ?, maker, owner, data FROM old_vectors WHERE {chosen}", values
        )
        db.execute(f"DELETE FROM old_vectors WHERE {chosen}", values[1:])  # the next batch takes their pages
    elif new_kind != kind:
        db.execute(f"UPDATE vectors SET kind = ? WHERE {chosen}", values)


def _copy_descriptions(db: Database, photo_ids: tuple[int, int]) -> None:
    rows = db.execute(
        "SELECT photo, key, own, from_tables, typed FROM descriptions "
        "JOIN old_photos ON old_photos.id = photo LEFT JOIN old_pictures ON old_pictures.id = picture "
        "WHERE photo BETWEEN ? AND ?",
        photo_ids,
    )
    for photo, key, stored, from_tables, typed in rows.fetchall():
        try:
            own = json.loads(stored)
            orientation = own["orientation"]
            warnings = [(each["path"], each["reason"]) for each in own["warnings"]]
            lines = list(_lines(own, json.loads(from_tables), typed))
        except (ValueError, KeyError, TypeError) as error:
            raise schema.Corrupt("a photo's description is garbled") from error
        db.execute(
            "INSERT INTO metadata (photo, key, orientation, warnings) VALUES (?, ?, ?, ?)",
            (photo, key, orientation, json.dumps(warnings) if warnings else None),
        )
        db.executemany(
            "INSERT INTO lines (photo, position, origin, kind, source, line) VALUES (?, ?, ?, ?, ?, ?)",
            [(photo, position, *line) for position, line in enumerate(lines)],
        )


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
