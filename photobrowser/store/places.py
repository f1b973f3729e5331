"""Photos' positions and addresses."""

import json
from collections.abc import Iterable
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from photobrowser.learning.arrays import Integers
from photobrowser.places.address import Address, Name
from photobrowser.store.database import Database
from photobrowser.store.values import decode_json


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
    photos, ids = (np.fromstring(each or "", np.int64, sep=",") for each in db.execute(sql).fetchone())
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
