"""Texts: the lines that describe a stack of photos. Stacks that say the same share one."""

import json
from collections.abc import Iterable

from photobrowser.language.lemmas import ENGLISH, searchable
from photobrowser.photos.metadata.description import describing_lines
from photobrowser.store import changes, properties, vectors, word_index
from photobrowser.store import lines as photo_lines
from photobrowser.store.database import Database
from photobrowser.store.values import decode_json

_LANGUAGES = "languages"  # the property


def update(db: Database, photos: Iterable[int]) -> set[int]:
    """Make the texts of these photos' stacks again, each stack's once. Returns those texts."""
    photos = list(photos)
    index_remarks(db, photos)
    sql = "SELECT DISTINCT coalesce(cover, id) FROM photos WHERE id IN (SELECT value FROM json_each(?))"
    covers = db.execute(sql, (json.dumps(photos),)).fetchall()
    return {text_id for (cover,) in covers if (text_id := _update_stack(db, cover))}


def index_remarks(db: Database, photos: Iterable[int]) -> None:
    """Put the photos' remarks in the word index. They need no vector and no fit, so no later pass does it."""
    known = languages(db)
    for photo in photos:
        word_index.put_remarks(db, photo, *searchable(photo_lines.of(db, photo).remarks, known))


def languages(db: Database) -> list[str]:
    """Those that the library's texts are written in, the main one first."""
    return list(properties.get(db, _LANGUAGES, [ENGLISH]))


def put_languages(db: Database, found: list[str]) -> None:
    properties.put(db, _LANGUAGES, found)


def lines(db: Database, text_id: int) -> list[str]:
    row = db.execute("SELECT lines FROM texts WHERE id = ?", (text_id,)).fetchone()
    return [] if row is None else list(decode_json(row[0]))


def of_analysed_stacks(db: Database) -> list[tuple[int, int, list[str]]]:
    """Each stack's picture, text (0 for none) and lines, in an order that ignores the library's past."""
    rows = db.execute(
        """SELECT picture, coalesce(text, 0), lines FROM photos
           JOIN pictures ON pictures.id = picture LEFT JOIN texts ON texts.id = text
           WHERE cover IS NULL AND NOT is_hidden ORDER BY key"""
    )
    none: list[str] = []  # one for all, as most of a large library has no text
    return [(picture, text_id, decode_json(stored) if stored else none) for picture, text_id, stored in rows]


def first_lines(db: Database, about: int) -> list[str]:
    """The first lines of about so many texts, spread evenly over those in use."""
    sql = "SELECT lines FROM texts WHERE id IN (SELECT text FROM photos WHERE NOT is_hidden) ORDER BY lines"
    stored = db.execute(sql).fetchall()
    return [decode_json(each)[0] for (each,) in stored[:: 1 + len(stored) // about]]


def newest(db: Database) -> int | None:
    return db.execute("SELECT max(id) FROM texts").fetchone()[0]


def purge(db: Database, since: int | None = None) -> None:
    """Delete those that no photo points to."""
    sql = f"""SELECT id FROM texts WHERE {changes.owner_in("id", "text", since)}
        AND NOT EXISTS (SELECT 1 FROM photos WHERE text = texts.id)"""
    unused = db.execute(sql).fetchall()
    db.executemany("DELETE FROM written_words WHERE rowid = ?", unused)
    db.executemany("DELETE FROM texts WHERE id = ?", unused)
    vectors.remove_of_owners(db, "text", [each for (each,) in unused])


def unindexed(db: Database, since: int | None = None) -> list[int]:
    """The texts that the word index lacks."""
    if since is None:
        return word_index.unindexed_texts(db)
    sql = f"""SELECT id FROM texts WHERE {changes.owner_in("id", "text", since)}
        AND NOT EXISTS (SELECT 1 FROM written_words WHERE rowid = texts.id)"""
    return [each for (each,) in db.execute(sql)]


def _update_stack(db: Database, cover: int) -> int | None:
    members = db.execute(
        "SELECT id FROM photos WHERE (id = ?1 OR cover = ?1) "
        "AND EXISTS (SELECT 1 FROM lines WHERE photo = id) ORDER BY cover, root, path",
        (cover,),
    ).fetchall()
    stack = [photo_lines.of(db, photo) for (photo,) in members]
    text_id = _find_or_add(db, found) if (found := describing_lines(stack)) else None
    db.execute(
        "UPDATE photos SET text = ?1, is_captioned = ?2 "
        "WHERE id = ?3 AND (text, is_captioned) IS NOT (?1, ?2)",
        (text_id, any(photo.captions for photo in stack), cover),
    )
    return text_id


def _find_or_add(db: Database, lines: list[str]) -> int | None:
    stored = json.dumps(lines, ensure_ascii=False)
    if row := db.execute("SELECT id FROM texts WHERE lines = ?", (stored,)).fetchone():
        return int(row[0])
    return db.execute("INSERT INTO texts (lines) VALUES (?)", (stored,)).lastrowid
