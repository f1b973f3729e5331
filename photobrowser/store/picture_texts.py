"""The text that was read in pictures. It is the result in the reader's rows of `analyses`.

So it follows a picture through moves and copies, and nothing that reads captions can come upon it. What an
earlier version of the reader found serves until the picture has been read again.
"""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from photobrowser.errors import Failure
from photobrowser.networks.ocr import ANALYSER, TextLine, plain_text
from photobrowser.store import changes, picture_words, properties, roots
from photobrowser.store.database import Database
from photobrowser.store.schema import Corrupt
from photobrowser.store.values import decode_json, decode_path

_BY_ANY_VERSION = f"maker GLOB '{ANALYSER.name}-*'"
_HAS_TEXT = f"{_BY_ANY_VERSION} AND result NOT NULL"
_IS_STILL = "NOT EXISTS (SELECT 1 FROM metadata WHERE photo = photos.id AND duration NOT NULL)"
_IS_TRIED = "EXISTS (SELECT 1 FROM analyses WHERE picture = photos.picture AND maker = ?1)"
_IS_OFFLINE = "+root IN (SELECT id FROM roots WHERE offline NOT NULL)"
_PIXELS = "(SELECT width * height FROM pictures WHERE id = {})"
_ABOVE = "(SELECT picture FROM photos AS above WHERE above.id = photos.cover)"
# A file under another is read where one of them was cropped.
# A RAW file has a few per cent more pixels than its JPEG, and the same text.
_IS_WANTED = f"""{_IS_STILL} AND (cover IS NULL OR (
    1.0 * {_PIXELS.format("photos.picture")} / {_PIXELS.format(_ABOVE)} NOT BETWEEN 0.95 AND 1.05
    AND NOT EXISTS (SELECT 1 FROM fingerprints WHERE picture = photos.picture AND original NOT NULL)))"""
_IS_UNFINISHED = "unfinished reading"  # the property
_ALL_TRIED = "all text tried at"  # the property: the reader's maker, and a number of the log of changes


@dataclass(frozen=True)
class Unread:
    picture: int
    key: str
    pixels: int
    files: list[tuple[str, int | None]]  # the path of each file that holds it, and its sidecar's orientation
    has_failed: bool


def put(db: Database, picture: int, lines: Sequence[TextLine]) -> None:
    """Without lines, it records that the picture holds no text."""
    result = json.dumps([astuple(line) for line in lines], separators=(",", ":")) if lines else None
    db.execute(f"DELETE FROM analyses WHERE picture = ? AND {_BY_ANY_VERSION}", (picture,))
    db.execute(
        "INSERT INTO analyses (picture, maker, result) VALUES (?, ?, ?)", (picture, ANALYSER.maker, result)
    )
    picture_words.put(db, picture, [line.text for line in lines])


def of(db: Database, picture: int | None) -> list[TextLine]:
    """In reading order. It is for the caller to leave them out while the setting is off."""
    sql = f"SELECT result FROM analyses WHERE picture = ? AND {_HAS_TEXT} ORDER BY maker = ? DESC"
    row = db.execute(sql, (picture, ANALYSER.maker)).fetchone()
    return _lines(row[0]) if row else []


def with_text(db: Database) -> list[int]:
    """The pictures in which any was found."""
    return [picture for (picture,) in db.execute(f"SELECT DISTINCT picture FROM analyses WHERE {_HAS_TEXT}")]


def by_path(db: Database) -> dict[str, str]:
    """The text of each photo that has any. An unread one that lies under another has that one's."""
    texts = {picture: plain_text(of(db, picture)) for picture in with_text(db)}
    rows = db.execute(f"SELECT {roots.PATH}, picture, {_ABOVE} FROM photos WHERE {_IS_STILL}")
    return {
        decode_path(path): text for path, own, above in rows if (text := texts.get(own) or texts.get(above))
    }


def all_tried_at(db: Database) -> int | None:
    """The last change at which no picture was left to read. Only photos changed since can be waiting."""
    maker, number = properties.get(db, _ALL_TRIED, [None, 0])
    return number if maker == ANALYSER.maker and changes.are_known(db, number) else None


def note_all_tried(db: Database, number: int | None) -> None:
    if number != all_tried_at(db):
        properties.put(db, _ALL_TRIED, [None, 0] if number is None else [ANALYSER.maker, number])


def left(db: Database, *, only_offline: bool = False) -> int:
    """How many pictures are still to be read, also those not analysed yet. One that failed is not counted."""
    sql = f"""SELECT count(DISTINCT coalesce(picture, -id)) FROM photos
        WHERE {_may_lack(all_tried_at(db))} AND {_IS_OFFLINE if only_offline else "1"}
        AND failure IS NULL AND NOT {_IS_TRIED} AND {_IS_WANTED}"""
    return int(db.execute(sql, (ANALYSER.maker,)).fetchone()[0])


def unread(db: Database) -> dict[int, Unread]:
    """The pictures that lack a reading, in the grid's order. Offline ones are left out."""
    may_lack = "1"
    if (since := all_tried_at(db)) is not None:
        may_lack = f"""picture IN (SELECT picture FROM analyses WHERE failure NOT NULL
            UNION SELECT picture FROM photos WHERE {_may_lack(since)})"""
    rows = db.execute(
        f"""SELECT picture, pictures.key, width * height, {roots.PATH}, orientation, {_IS_TRIED}
            FROM photos JOIN pictures ON pictures.id = picture JOIN metadata ON photo = photos.id
            WHERE {may_lack} AND NOT {_IS_OFFLINE}
            AND EXISTS (SELECT 1 FROM photos WHERE picture = pictures.id AND {_IS_WANTED})
            AND NOT EXISTS (SELECT 1 FROM analyses WHERE picture = pictures.id
                AND maker = ?1 AND failure IS NULL)
            ORDER BY taken IS NULL, moment DESC, path""",
        (ANALYSER.maker,),
    )
    found: dict[int, Unread] = {}
    for picture, key, pixels, path, orientation, has_failed in rows:
        each = found.setdefault(picture, Unread(picture, key, pixels, [], bool(has_failed)))
        each.files.append((decode_path(path), orientation))
    return found


def failures(db: Database) -> list[Failure]:
    rows = db.execute(
        f"""SELECT {roots.PATH}, analyses.failure FROM analyses JOIN photos USING (picture)
            WHERE analyses.failure NOT NULL AND maker = ? AND {_IS_WANTED}""",
        (ANALYSER.maker,),
    )
    return [Failure(decode_path(path), f"its text could not be read: {reason}") for path, reason in rows]


def is_unfinished(db: Database) -> bool:
    """Whether a pass has stored results, and has not yet updated what derives from them."""
    return bool(properties.get(db, _IS_UNFINISHED))


def set_unfinished(db: Database, value: bool) -> None:
    properties.put(db, _IS_UNFINISHED, value)


def update(db: Database, since: int | None = None) -> None:
    """A deleted photo's text goes with its thumbnail, and text copied from another library gets its words."""
    is_deleted = f"picture IN (SELECT id FROM pictures WHERE unused_since NOT NULL) AND {_HAS_TEXT}"
    deleted = db.execute(f"SELECT picture FROM analyses WHERE {is_deleted}").fetchall()
    db.execute(f"DELETE FROM analyses WHERE {is_deleted}")
    sql = f"""SELECT picture FROM analyses WHERE {changes.owner_in("picture", "picture", since)}
        AND {_HAS_TEXT} AND picture NOT IN (SELECT picture FROM picture_words)"""
    for (picture,) in deleted + db.execute(sql).fetchall():
        picture_words.put(db, picture, [line.text for line in of(db, picture)])


def _may_lack(since: int | None) -> str:
    """SQL: the photo or its cover has changed. Whether a file is read also depends on the one above it."""
    if since is None:
        return "1"
    return f"""id IN (SELECT id FROM photos WHERE {changes.photo_in("id", since)}
        UNION SELECT id FROM photos WHERE {changes.photo_in("cover", since)})"""


def _lines(result: str) -> list[TextLine]:
    try:
        return [
            TextLine(text, (tuple(a), tuple(b), tuple(c), tuple(d)), confidence, tuple(edges), continues_row)
            for text, (a, b, c, d), confidence, edges, continues_row in decode_json(result)
        ]
    except (TypeError, ValueError) as error:
        raise Corrupt("the text of a picture is garbled") from error
