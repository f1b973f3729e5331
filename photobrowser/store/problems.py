"""What could not be read or written, kept until it is fixed or gone."""

import json
from collections.abc import Sequence
from typing import Literal

from photobrowser.errors import Failure
from photobrowser.store import properties
from photobrowser.store.database import Database
from photobrowser.store.photos import decode_path

Kind = Literal[
    "unreadable folders", "table warnings", "missed in detail", "unwritten sidecars", "device", "strays"
]


def note(db: Database, kind: Kind, found: Sequence[Failure]) -> None:
    """Replace the list of one kind of problem that belongs to no photo's row."""
    if list(found) != _noted(db, kind):
        properties.put(db, kind, [(each.path, each.reason) for each in found])


def failures(db: Database) -> list[Failure]:
    """Photos and folders that could not be read."""
    rows = db.execute("SELECT path, failure FROM photos WHERE failure NOT NULL ORDER BY path")
    return _noted(db, "unreadable folders") + [Failure(decode_path(path), reason) for path, reason in rows]


def warnings(db: Database) -> list[Failure]:
    """What is wrong with caption tables, sidecars, and photos that are indexed all the same."""
    rows = db.execute(
        "SELECT own FROM descriptions JOIN photos ON photo = id WHERE has_warnings AND failure IS NULL"
    )
    own = sorted((each["path"], each["reason"]) for (own,) in rows for each in json.loads(own)["warnings"])
    kinds: list[Kind] = ["strays", "device", "table warnings", "missed in detail", "unwritten sidecars"]
    found = [each for kind in kinds for each in _noted(db, kind)] + [Failure(*each) for each in own]
    return list(dict.fromkeys(found))


def _noted(db: Database, kind: Kind) -> list[Failure]:
    return [Failure(*each) for each in properties.get(db, kind, [])]
