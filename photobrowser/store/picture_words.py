"""The text that was read in each picture, as search scans it. A row goes when its picture does."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.letters import Letters, letters_of
from photobrowser.learning.arrays import Integers
from photobrowser.store import properties
from photobrowser.store.database import Database
from photobrowser.store.schema import Corrupt
from photobrowser.store.values import decode_integers

_STAMP = "picture words"  # how many rows were ever added, and how many were replaced or taken back


@dataclass(frozen=True, eq=False)
class PictureWords:
    letters: Letters  # of one picture after another
    pictures: Integers  # some may have gone since
    starts: Integers  # of each one's letters
    stamp: tuple[int, int]


def put(db: Database, picture: int, lines: Sequence[str]) -> None:
    """In the order of reading, as a phrase may run from one line into the next."""
    letters = letters_of(lines)
    removed = db.execute("DELETE FROM picture_words WHERE picture = ?", (picture,)).rowcount
    if letters:
        sql = "INSERT INTO picture_words (picture, letters, gaps) VALUES (?, ?, ?)"
        db.execute(sql, (picture, letters.text, letters.gaps))
    if letters or removed:
        ever_added, ever_removed = _stamp(db)
        properties.put(db, _STAMP, [ever_added + bool(letters), ever_removed + removed])


def load(db: Database) -> PictureWords:
    nothing = np.zeros(0, np.int64)
    rows = db.execute("SELECT picture, letters, gaps FROM picture_words ORDER BY picture").fetchall()
    return _with_rows(PictureWords(Letters(b"", b""), nothing, nothing, (0, 0)), rows, _stamp(db))


def continued(db: Database, earlier: PictureWords) -> PictureWords | None:
    """With what was read since then at its end. None where some of it no longer holds."""
    stamp = _stamp(db)
    if stamp == earlier.stamp:
        return earlier
    if stamp[1] != earlier.stamp[1]:
        return None
    every = decode_integers(db.execute("SELECT group_concat(picture) FROM picture_words").fetchone()[0])
    new = json.dumps(np.setdiff1d(every, earlier.pictures).tolist())
    sql = "SELECT picture, letters, gaps FROM picture_words WHERE picture IN (SELECT value FROM json_each(?))"
    return _with_rows(earlier, db.execute(sql, (new,)).fetchall(), stamp)


def _stamp(db: Database) -> tuple[int, int]:
    added, removed = properties.get(db, _STAMP, (0, 0))
    return added, removed


def _with_rows(
    words: PictureWords, rows: Sequence[tuple[int, bytes, bytes]], stamp: tuple[int, int]
) -> PictureWords:
    if not all(type(text) is type(gaps) is bytes and len(text) == len(gaps) for _, text, gaps in rows):
        raise Corrupt("the words of a picture are garbled")
    lengths = np.array([len(text) for _, text, _ in rows], np.int64)
    return PictureWords(
        Letters(
            b"".join([words.letters.text, *(text for _, text, _ in rows)]),
            b"".join([words.letters.gaps, *(gaps for _, _, gaps in rows)]),
        ),
        np.concatenate([words.pictures, np.array([picture for picture, _, _ in rows], np.int64)]),
        np.concatenate([words.starts, len(words.letters) + np.cumsum(lengths) - lengths]),
        stamp,
    )
