"""Libraries of format 1: the one that the release stored, and rows added as it would."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

STORED = Path(__file__).with_name("format-1")
PHOTOS = 6
FIRST_ADDED = 100  # above every id of the stored library


def install(home, folder):
    """Returns where the library of this photo folder now lies."""
    directory = Path(shutil.copytree(STORED, home / "libraries" / "stored"))
    chosen = json.loads((directory / "library.json").read_text())
    (directory / "library.json").write_text(json.dumps(chosen | {"folder": str(folder)}))
    return directory


@contextmanager
def opened(file):
    with closing(sqlite3.connect(file)) as db, db:
        yield db


def description(**fields):
    nothing = {"captions": [], "is_described": False, "title": None, "keywords": [], "people": []}
    return json.dumps(nothing | {"taken": None, "orientation": None, "warnings": []} | fields)


def add_caption(db, path, key, text, state=1, sidecar=""):
    """The state is 0 for history, 1 for a current caption and 2 for one whose photo is away."""
    db.execute(
        "INSERT INTO captions (path, key, text, typed_at, is_current, sidecar) "
        "VALUES (?, ?, ?, '2026-12-26T12:00:00+00:00', ?, ?)",
        (path.encode(), key, text, state, sidecar),
    )


def add_photos(directory, count, *, with_bulk):
    """Half have a caption and a tenth a typed one. The bulk is thumbnails and vectors of real size."""
    with opened(directory / "index.sqlite") as db, opened(directory / "typed.sqlite") as typed:
        (thumbnail,) = db.execute("SELECT jpeg FROM thumbnails WHERE picture = 1").fetchone()
        vectors = db.execute("SELECT kind, maker, data FROM vectors WHERE owner = 1").fetchall()
        if not with_bulk:
            thumbnail = b""
            vectors = [(kind, maker, b"") for kind, maker, _ in vectors]
        for number in range(FIRST_ADDED, FIRST_ADDED + count):
            _add_photo(db, typed, number, thumbnail, vectors)
            if number % 5000 == 0:
                db.commit()


def _add_photo(db, typed, number, thumbnail, vectors):
    path = f"roll {number // 250}/IMG_{number:07}.jpg"
    key = f"{number * 0x9E3779B97F4A7C15F39CC0605CEDC835 % 2**128:032x}"  # in no order, as real keys are
    own = description()
    typed_caption = f"Typed for number {number}" if number % 10 == 0 else None
    text = number if number % 2 == 0 else None
    if text:
        caption = f"Day {number} of our walk along the coast, with Zoë"
        own = description(
            captions=[{"text": caption, "source": "EXIF"}], is_described=True, keywords=["walk", "coast"]
        )
        lines = [typed_caption or caption, "walk, coast"]
        db.execute("INSERT INTO writings VALUES (?, ?)", (text, json.dumps(lines, ensure_ascii=False)))
    if typed_caption:
        add_caption(typed, path, key, "A first attempt", state=0)
        add_caption(typed, path, key, typed_caption)
    db.execute("INSERT INTO pictures VALUES (?, ?, 4032, 3024, NULL)", (number, key))
    db.execute("INSERT INTO thumbnails VALUES (?, ?)", (number, thumbnail))
    db.execute(
        "INSERT INTO photos VALUES (?1, ?2, 1, 1, 1, '', NULL, '2020-01-01', ?1, NULL, ?3, ?4, NULL)",
        (number, path.encode(), text, bool(text)),
    )
    db.execute("INSERT INTO descriptions VALUES (?, ?, '[]', ?, 0)", (number, own, typed_caption))
    for kind, maker, data in vectors:
        if kind == "picture" or text:
            db.execute("INSERT INTO vectors VALUES (?, ?, ?, ?)", (kind, maker, number, data))
