"""The text that was read in each picture, as search scans it. A row goes when its picture does."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from photobrowser.language.letters import Letters, letters_of
from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database
from photobrowser.store.schema import Corrupt
from photobrowser.store.values import decode_integers


@dataclass(frozen=True)
class PictureWords:
    letters: Letters  # of one picture after another
    pictures: Integers  # ascending
    starts: Integers  # of each one's letters


def put(db: Database, picture: int, lines: Sequence[str]) -> None:
    """In the order of reading, as a phrase may run from one line into the next."""
    letters = letters_of(lines)
    if letters:
        sql = "INSERT OR REPLACE INTO picture_words (picture, letters, gaps) VALUES (?, ?, ?)"
        db.execute(sql, (picture, letters.text, letters.gaps))
    else:
        db.execute("DELETE FROM picture_words WHERE picture = ?", (picture,))


def load(db: Database) -> PictureWords:
    rows = db.execute("SELECT picture, letters, gaps FROM picture_words ORDER BY picture").fetchall()
    if not all(type(text) is type(gaps) is bytes and len(text) == len(gaps) for _, text, gaps in rows):
        raise Corrupt("the words of a picture are garbled")
    lengths = np.array([len(text) for _, text, _ in rows], np.int64)
    return PictureWords(
        Letters(b"".join(text for _, text, _ in rows), b"".join(gaps for _, _, gaps in rows)),
        np.array([picture for picture, _, _ in rows], np.int64),
        np.cumsum(lengths) - lengths,
    )


def photos(db: Database) -> tuple[Integers, Integers]:
    """Those whose picture has words, and that picture of each."""
    sql = """SELECT group_concat(id), group_concat(picture) FROM photos
        WHERE picture IN (SELECT picture FROM picture_words)"""
    ids, pictures = map(decode_integers, db.execute(sql).fetchone())
    return ids, pictures
