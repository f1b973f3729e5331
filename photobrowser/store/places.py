"""Photos' positions and addresses."""

import json
from collections.abc import Iterable
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Integers
from photobrowser.places.address import Address, Name, WrittenPlace
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers, decode_json

_HAS_PLACE = "(latitude NOT NULL OR written_place NOT NULL)"
_LACKS_ADDRESS = f"address IS NULL AND {_HAS_PLACE}"  # as the partial index has it


def has_any(db: Database) -> bool:
    """Whether any photo has an address, or is to get one."""
    return is_any_without_address(db) or bool(db.execute("SELECT 1 FROM addresses LIMIT 1").fetchone())


def is_any_without_address(db: Database) -> bool:
    return bool(db.execute(f"SELECT 1 FROM metadata WHERE {_LACKS_ADDRESS} LIMIT 1").fetchone())


def without_address(
    db: Database, limit: int
) -> tuple[list[int], NDArray[np.float64], list[WrittenPlace | None]]:
    """Some such photos, their positions, which are NaN for none, and their written places."""
    sql = f"SELECT photo, latitude, longitude, written_place FROM metadata WHERE {_LACKS_ADDRESS} LIMIT ?"
    rows = db.execute(sql, (limit,)).fetchall()
    return (
        [row[0] for row in rows],
        np.array([row[1:3] for row in rows], np.float64).reshape(-1, 2),
        [WrittenPlace(*decode_json(row[3])) if row[3] else None for row in rows],
    )


def forget_addresses(db: Database) -> None:
    db.execute("UPDATE metadata SET address = NULL WHERE address NOT NULL")


def purge(db: Database) -> None:
    """Delete the addresses that no photo has."""
    sql = "SELECT id FROM addresses WHERE NOT EXISTS (SELECT 1 FROM metadata WHERE address = addresses.id)"
    if unused := db.execute(sql).fetchall():
        db.executemany("DELETE FROM addresses WHERE id = ?", unused)


def put_address(db: Database, photos: Iterable[int], address: Address) -> None:
    stored = json.dumps(asdict(address), ensure_ascii=False)
    db.execute("INSERT OR IGNORE INTO addresses (parts) VALUES (?)", (stored,))
    (number,) = db.execute("SELECT id FROM addresses WHERE parts = ?", (stored,)).fetchone()
    db.executemany("UPDATE metadata SET address = ? WHERE photo = ?", ((number, photo) for photo in photos))


def addresses(db: Database) -> dict[int, Address]:
    return {number: _address(parts) for number, parts in db.execute("SELECT id, parts FROM addresses")}


def address_of(db: Database, photo: int) -> Address | None:
    sql = "SELECT parts FROM addresses JOIN metadata ON address = id WHERE photo = ?"
    row = db.execute(sql, (photo,)).fetchone()
    return None if row is None else _address(row[0])


def address_ids(db: Database) -> tuple[Integers, Integers]:
    """The photos that have an address, and the id of each one's."""
    sql = "SELECT group_concat(photo), group_concat(address) FROM metadata WHERE address NOT NULL"
    photos, ids = map(decode_integers, db.execute(sql).fetchone())
    return photos, ids


def positions(db: Database) -> tuple[Integers, NDArray[np.float64]]:
    """The photos that have a position, and a line of latitude and longitude for each."""
    sql = "SELECT photo, latitude, longitude FROM metadata WHERE latitude NOT NULL"
    found = np.array(db.execute(sql).fetchall(), np.float64).reshape(-1, 3)
    return found[:, 0].astype(np.int64), found[:, 1:]


def _address(stored: str) -> Address:
    parts = decode_json(stored)
    is_near = parts.pop("is_near")
    names = {part: Name(name["text"], tuple(name["others"])) for part, name in parts.items()}
    return Address(**names, is_near=is_near)
