"""A library's folders. A photo is stored as a root and a path in it, and known elsewhere by one path."""

import os
from collections.abc import Mapping
from pathlib import Path

from photobrowser.language.words import tokens, words
from photobrowser.store.database import Database
from photobrowser.store.settings import MAIN_ROOT, Root
from photobrowser.store.values import decode_path, encode_path

# The whole path of a row of `photos`.
PATH = f"""iif(photos.root = {MAIN_ROOT}, photos.path,
    CAST((SELECT prefix FROM roots WHERE roots.id = photos.root) || photos.path AS BLOB))"""
Prefixes = Mapping[int, str]  # by root


def split(prefixes: Prefixes, path: str) -> tuple[int, bytes]:
    """The innermost root of a whole path, and the rest of it."""
    found, longest = MAIN_ROOT, ""
    for root, prefix in prefixes.items():
        if len(prefix) > len(longest) and path.startswith(prefix):
            found, longest = root, prefix
    return found, encode_path(path.removeprefix(longest))


def locate(db: Database, path: str) -> tuple[int, bytes]:
    """The root of one of the library's paths, and the rest of it."""
    if not os.path.isabs(path):
        return MAIN_ROOT, encode_path(path)
    return split(prefixes(db), path)


def prefixes(db: Database) -> dict[int, str]:
    rows = db.execute("SELECT id, prefix FROM roots ORDER BY id")
    return {root: decode_path(prefix) for root, prefix in rows}


def displaced(db: Database, wanted: Prefixes) -> list[str]:
    """The photos that would no longer belong to their root, by the paths that they have now."""
    before = prefixes(db)
    rows = db.execute("SELECT root, path FROM photos WHERE root != ?", (MAIN_ROOT,))
    return [
        before[root] + decode_path(path)
        for root, path in rows
        if root not in wanted or split(wanted, wanted[root] + decode_path(path))[0] != root
    ]


def remove(db: Database, root: int) -> None:
    db.execute("DELETE FROM roots WHERE id = ?", (root,))


def offline(db: Database) -> dict[int, str]:
    """Why each of the roots that the last run could not read is offline."""
    rows = db.execute("SELECT id, offline FROM roots WHERE offline NOT NULL")
    return {root: decode_path(reason) for root, reason in rows}


def name_tokens(db: Database, root: int, path: bytes) -> list[str]:
    """The words of a photo's path, and of its root's name unless that is the main one."""
    prefix = "" if root == MAIN_ROOT else prefixes(db)[root]
    return list(tokens(words(f"{Path(prefix).name}/{decode_path(path).rpartition('.')[0]}")))


def put(db: Database, root: Root) -> None:
    """One that has moved counts as online until a run finds otherwise."""
    before = prefixes(db).get(root.id)
    if before == root.prefix:
        return
    db.execute(
        "INSERT INTO roots (id, prefix) VALUES (?1, ?2) "
        "ON CONFLICT (id) DO UPDATE SET prefix = ?2, offline = NULL",
        (root.id, encode_path(root.prefix)),
    )
    if before and Path(before).name != Path(root.prefix).name:
        for photo, path in db.execute("SELECT id, path FROM photos WHERE root = ?", (root.id,)).fetchall():
            sql = "UPDATE name_words SET words = ? WHERE rowid = ?"
            db.execute(sql, (" ".join(name_tokens(db, root.id, path)), photo))


def set_offline(db: Database, root: Root, reason: str | None) -> None:
    stored = reason and encode_path(reason)  # it names the folder
    db.execute("UPDATE roots SET offline = ?1 WHERE id = ?2 AND offline IS NOT ?1", (stored, root.id))
