"""Photos' positions and addresses."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from photobrowser.places.address import Address, Name, WrittenPlace
from photobrowser.store.database import Database
from photobrowser.store.values import decode_json

_PARTS = "location", "district", "city", "island", "region", "country"
_SHARED_NAMES = 4096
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
    names = (getattr(address, part) for part in _PARTS)
    lines = [json.dumps([name.text, *name.others], ensure_ascii=False) for name in names]
    stored = "\n".join([*lines, json.dumps(address.is_near)])
    db.execute("INSERT OR IGNORE INTO addresses (parts) VALUES (?)", (stored,))
    (number,) = db.execute("SELECT id FROM addresses WHERE parts = ?", (stored,)).fetchone()
    db.executemany("UPDATE metadata SET address = ? WHERE photo = ?", ((number, photo) for photo in photos))


class StoredAddresses(Mapping[int, Address]):
    """By id. Each is decoded when first asked for: a launch needs only those of the headings in sight."""

    def __init__(self, stored: dict[int, tuple[str, ...] | Address]) -> None:
        self._stored = stored

    def __getitem__(self, id: int) -> Address:
        found = self._stored[id]
        if isinstance(found, tuple):
            found = self._stored[id] = _address(found)
        return found

    def __iter__(self) -> Iterator[int]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def __contains__(self, id: object) -> bool:
        return id in self._stored

    def with_only(self, db: Database, ids: Sequence[int]) -> "StoredAddresses":
        """Those that are not here yet are read."""
        sql = "SELECT id, parts FROM addresses WHERE id IN (SELECT value FROM json_each(?))"
        new = _as_lines(db.execute(sql, (json.dumps([id for id in ids if id not in self]),)))
        stored = self._stored | new
        return StoredAddresses({id: stored[id] for id in ids if id in stored})


def addresses(db: Database) -> StoredAddresses:
    return StoredAddresses(_as_lines(db.execute("SELECT id, parts FROM addresses")))


def address_of(db: Database, photo: int) -> Address | None:
    sql = "SELECT parts FROM addresses JOIN metadata ON address = id WHERE photo = ?"
    row = db.execute(sql, (photo,)).fetchone()
    return None if row is None else _address(row[0].split("\n"))


def _as_lines(rows: Iterable[tuple[int, str]]) -> dict[int, tuple[str, ...] | Address]:
    """Each address repeats all names of its country and region, so equal lines are held once."""
    shared: dict[str, str] = {}
    return {id: tuple([shared.setdefault(line, line) for line in parts.split("\n")]) for id, parts in rows}


def _address(stored: Sequence[str]) -> Address:
    *lines, is_near = stored
    return Address(**dict(zip(_PARTS, map(_name, lines), strict=False)), is_near=is_near == "true")


@lru_cache(_SHARED_NAMES)
def _name(stored: str) -> Name:
    """The addresses of one country or town share its long list of names."""
    text, *others = decode_json(stored)
    return Name(text, tuple(others))
