"""Single named values of an index, with the arrays that go with them."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from photobrowser.store.database import Database
from photobrowser.store.schema import Corrupt
from photobrowser.store.values import decode_json


def get(db: Database, name: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM properties WHERE name = ?", (name,)).fetchone()
    return default if row is None else decode_json(row[0])


def get_fields(db: Database, name: str) -> dict[str, Any] | None:
    """What `put_fields` stored."""
    sql = "SELECT value, arrays FROM properties WHERE name = ? AND arrays NOT NULL"
    row = db.execute(sql, (name,)).fetchone()
    if row is None:
        return None
    try:
        return {**decode_json(row[0]), **safetensors.numpy.load(row[1])}
    except safetensors.SafetensorError as error:
        raise Corrupt(f"the arrays of {name} cannot be read") from error


def put(db: Database, name: str, value: Any, arrays: Mapping[str, NDArray[Any]] | None = None) -> None:
    data = None
    if arrays is not None:
        data = safetensors.numpy.save({key: np.ascontiguousarray(array) for key, array in arrays.items()})
    db.execute("INSERT OR REPLACE INTO properties VALUES (?, ?, ?)", (name, json.dumps(value), data))


def put_fields(db: Database, name: str, fields: Mapping[str, Any]) -> None:
    """A model's fields, of which some are arrays."""
    arrays = {key: value for key, value in fields.items() if isinstance(value, np.ndarray)}
    put(db, name, {key: value for key, value in fields.items() if key not in arrays}, arrays)


def identity(db: Database) -> str:
    """What tells this index from one that was built in its place, whose ids mean other things."""
    return str(get(db, "identity", ""))


def revision(db: Database) -> int:
    """A number that grows with every commit, by which a reader sees that it is out of date."""
    return int(get(db, "revision", 0))
