"""Which texts and file names hold a word. Callers give folded tokens; none is read as query syntax."""

from collections.abc import Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database

LINE_BREAK = "¶"  # a token that no word gives, so that no phrase runs from one caption into the next


def put_text(db: Database, text_id: int, lines: Sequence[Sequence[str]], lemmas: Sequence[str]) -> None:
    text = f" {LINE_BREAK} ".join(" ".join(line) for line in lines)
    db.execute(
        "INSERT OR REPLACE INTO written_words (rowid, words, lemmas) VALUES (?, ?, ?)",
        (text_id, text, " ".join(lemmas)),
    )


def put_name(db: Database, photo: int, tokens: Sequence[str]) -> None:
    db.execute("INSERT INTO name_words (rowid, words) VALUES (?, ?)", (photo, " ".join(tokens)))


def remove_name(db: Database, photo: int) -> None:
    db.execute("DELETE FROM name_words WHERE rowid = ?", (photo,))


def remove_texts(db: Database) -> None:
    db.execute("DELETE FROM written_words")


def unindexed_texts(db: Database) -> list[int]:
    return [id for (id,) in db.execute("SELECT id FROM texts EXCEPT SELECT rowid FROM written_words")]


def texts_with(db: Database, phrase: Sequence[str], lemmas: Sequence[str] = ()) -> Integers:
    """The texts that hold these tokens in sequence, or a word with one of these lemmas."""
    choices = [f"words : {_quoted(phrase)}", *(f"lemmas : {_quoted([lemma])}" for lemma in lemmas)]
    return _ids(db, "written_words", " OR ".join(choices))


def photos_named(db: Database, phrase: Sequence[str], lemmas: Sequence[str] = ()) -> Integers:
    """The photos whose folder or file name holds these tokens in sequence, or one of these lemmas."""
    return _ids(db, "name_words", " OR ".join(map(_quoted, (phrase, *([lemma] for lemma in lemmas)))))


def _quoted(tokens: Sequence[str]) -> str:
    return '"' + " ".join(tokens).replace('"', '""') + '"'


def _ids(db: Database, table: str, expression: str) -> Integers:
    sql = f"SELECT group_concat(rowid) FROM {table} WHERE {table} MATCH ?"  # far faster than row by row
    return np.fromstring(db.execute(sql, (expression,)).fetchone()[0] or "", np.int64, sep=",")
