"""Which texts and file names hold a word. Callers give folded tokens; none is read as query syntax.

A photo's remarks have a row among the texts', under the negative of its id. They are found as its name is.
"""

import json
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.store.database import Database
from photobrowser.store.values import decode_integers, decode_json, decode_path

LINE_BREAK = "¶"  # a token that no word gives, so that no phrase runs from one caption into the next
_TOKEN = re.compile(r"[0-9a-z\x80-\U0010ffff]+")  # as FTS5's `ascii` tokenizer cuts folded text
# One list of ids comes far faster than row by row.
_TEXTS = "SELECT group_concat(rowid) FROM written_words WHERE written_words MATCH ? AND rowid > 0"
_REMARKS = "SELECT group_concat(-rowid) FROM written_words WHERE written_words MATCH ? AND rowid < 0"
_NAMES = "SELECT group_concat(rowid) FROM name_words WHERE name_words MATCH ?"


def put_text(db: Database, text_id: int, lines: Sequence[Sequence[str]], lemmas: Sequence[str]) -> None:
    text = f" {LINE_BREAK} ".join(" ".join(line) for line in lines)
    db.execute(
        "INSERT OR REPLACE INTO written_words (rowid, words, lemmas) VALUES (?, ?, ?)",
        (text_id, text, " ".join(lemmas)),
    )


def put_name(db: Database, photo: int, tokens: Sequence[str]) -> None:
    db.execute("INSERT INTO name_words (rowid, words) VALUES (?, ?)", (photo, " ".join(tokens)))


def put_remarks(db: Database, photo: int, lines: Sequence[Sequence[str]], lemmas: Sequence[str]) -> None:
    if lines:
        put_text(db, -photo, lines, lemmas)
    else:
        db.execute("DELETE FROM written_words WHERE rowid = ?", (-photo,))


def photos_with_remarks(db: Database) -> list[int]:
    return [photo for (photo,) in db.execute("SELECT -rowid FROM written_words WHERE rowid < 0")]


def remove_photo(db: Database, photo: int) -> None:
    db.execute("DELETE FROM name_words WHERE rowid = ?", (photo,))
    put_remarks(db, photo, [], [])


def remove_texts(db: Database) -> None:
    db.execute("DELETE FROM written_words WHERE rowid > 0")


def unindexed_texts(db: Database) -> list[int]:
    return [id for (id,) in db.execute("SELECT id FROM texts EXCEPT SELECT rowid FROM written_words")]


def texts_with(db: Database, phrase: Sequence[str], lemmas: Sequence[str] = ()) -> Integers:
    """The texts that hold these tokens in sequence, or a word with one of these lemmas."""
    return _ids(db, _TEXTS, _phrase_or_lemmas(phrase, lemmas))


def photos_named(db: Database, phrase: Sequence[str], lemmas: Sequence[str] = ()) -> Integers:
    """The photos whose folder, file name or remarks hold these tokens in sequence, or one of these lemmas."""
    named = _ids(db, _NAMES, " OR ".join(map(_quoted, (phrase, *([lemma] for lemma in lemmas)))))
    return np.concatenate([named, _ids(db, _REMARKS, _phrase_or_lemmas(phrase, lemmas))])


def texts_with_any(db: Database, tokens: Sequence[str]) -> Integers:
    return _ids(db, _TEXTS, f"words : ({_any_of(tokens)})")


def photos_named_any(db: Database, tokens: Sequence[str]) -> Integers:
    choices = _any_of(tokens)
    return np.concatenate([_ids(db, _NAMES, choices), _ids(db, _REMARKS, f"words : ({choices})")])


def counts(db: Database) -> Counter[str]:
    """Every token but the numbers, with how many texts and names hold it."""
    return _counts(db, "term >= ?", "a")


def counts_of(db: Database, tokens: Sequence[str]) -> Counter[str]:
    return _counts(db, "term IN (SELECT value FROM json_each(?))", json.dumps(tokens))


def _counts(db: Database, condition: str, value: str) -> Counter[str]:
    found: Counter[str] = Counter()
    for table in ("written_words", "name_words"):
        # A temporary table belongs to the connection, so this writes nothing to the index.
        db.execute(
            f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.{table}_used USING fts5vocab(main, {table}, col)"
        )
        sql = f"SELECT term, doc FROM temp.{table}_used WHERE {condition} AND col = 'words'"
        found.update(dict(db.execute(sql, (value,))))
    del found[LINE_BREAK]
    return found


def counts_in(db: Database, photos: Sequence[int], texts: Sequence[int]) -> tuple[Counter[str], list[int]]:
    """As `counts`, for these photos' words and these texts. Also returns the texts that are not indexed."""
    among = "IN (SELECT value FROM json_each(?))"
    sql = f"SELECT id FROM texts WHERE id {among} OR id IN (SELECT text FROM photos WHERE id {among})"
    wanted = [id for (id,) in db.execute(sql, (json.dumps(texts), json.dumps(photos)))]
    rows = json.dumps([*wanted, *(-photo for photo in photos)])
    written = dict(db.execute(f"SELECT rowid, words FROM written_words WHERE rowid {among}", (rows,)))
    named = dict(
        db.execute(f"SELECT rowid, words FROM name_words WHERE rowid {among}", (json.dumps(photos),))
    )
    each_once = (dict.fromkeys(_TOKEN.findall(words)) for words in (*written.values(), *named.values()))
    found = Counter(token for tokens in each_once for token in tokens if token >= "a" and token != LINE_BREAK)
    return found, [id for id in wanted if id not in written]


def has(db: Database, token: str) -> bool:
    sql = """SELECT EXISTS (SELECT 1 FROM written_words WHERE written_words MATCH ?1)
        OR EXISTS (SELECT 1 FROM name_words WHERE name_words MATCH ?1)"""
    return bool(db.execute(sql, (f"words : {_quoted([token])}",)).fetchone()[0])


def lines_with(db: Database, token: str, limit: int) -> list[str]:
    """All the lines of at most so many texts that hold the token, or else of so many photos' remarks."""
    holding = "FROM written_words WHERE written_words MATCH ?"
    values = f"words : {_quoted([token])}", limit
    sql = f"SELECT lines FROM texts WHERE id IN (SELECT rowid {holding} AND rowid > 0 LIMIT ?)"
    found = [line for (stored,) in db.execute(sql, values) for line in decode_json(stored)]
    sql = f"SELECT line FROM lines WHERE photo IN (SELECT -rowid {holding} AND rowid < 0 LIMIT ?)"
    return found or [line for (line,) in db.execute(sql, values)]


def paths_with(db: Database, token: str, limit: int) -> list[str]:
    holding = "SELECT rowid FROM name_words WHERE name_words MATCH ? LIMIT ?"
    rows = db.execute(f"SELECT path FROM photos WHERE id IN ({holding})", (_quoted([token]), limit))
    return [decode_path(path) for (path,) in rows]


def _phrase_or_lemmas(phrase: Sequence[str], lemmas: Sequence[str]) -> str:
    return " OR ".join([f"words : {_quoted(phrase)}", *(f"lemmas : {_quoted([lemma])}" for lemma in lemmas)])


def _any_of(tokens: Sequence[str]) -> str:
    return " OR ".join(_quoted([token]) for token in tokens) or _quoted([])


def _quoted(tokens: Sequence[str]) -> str:
    return '"' + " ".join(tokens).replace('"', '""') + '"'


def _ids(db: Database, sql: str, expression: str) -> Integers:
    return decode_integers(db.execute(sql, (expression,)).fetchone()[0])
