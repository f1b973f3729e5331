"""A library's folders. A photo is stored as a root and a path in it, and known elsewhere by one path."""

import os
from collections.abc import Mapping

from photobrowser.store.database import Database
from photobrowser.store.settings import MAIN_ROOT, Root
from photobrowser.store.values import decode_path, encode_path

# The whole path of a row of `photos`.
PATH = f"""iif(photos.root = {MAIN_ROOT}, photos.path,
    CAST((SELECT prefix FROM roots WHERE roots.id = photos.root) || photos.path AS BLOB))"""
Prefixes = Mapping[int, str]  # by root


def split(prefixes: Prefixes, path: str) -> tuple[int, bytes]:
    """The root of a whole path, and the rest of it."""
    for root, prefix in prefixes.items():
        if prefix and path.startswith(prefix):
            return root, encode_path(path.removeprefix(prefix))
    return MAIN_ROOT, encode_path(path)


def locate(db: Database, path: str) -> tuple[int, bytes]:
    if not os.path.isabs(path):
        return MAIN_ROOT, encode_path(path)
    return split(
        {root: decode_path(prefix) for root, prefix in db.execute("SELECT id, prefix FROM roots")}, path
    )


def put(db: Database, root: Root) -> None:
    db.execute(
        "INSERT INTO roots (id, prefix) VALUES (?1, ?2) "
        "ON CONFLICT (id) DO UPDATE SET prefix = ?2 WHERE prefix != ?2",
        (root.id, encode_path(root.prefix)),
    )


def set_offline(db: Database, root: Root, reason: str | None) -> None:
    stored = reason and encode_path(reason)  # it names the folder
    db.execute("UPDATE roots SET offline = ?1 WHERE id = ?2 AND offline IS NOT ?1", (stored, root.id))
