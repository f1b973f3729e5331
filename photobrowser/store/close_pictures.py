"""Looking up the stored fingerprints that are close to a few, without reading the others."""

import json
from collections.abc import Collection

from photobrowser.photos.duplicates import fingerprints
from photobrowser.store import changes, duplicates
from photobrowser.store.database import Database

MAX_FOLLOWED = 200  # further pictures. A time-lapse has thousands that are close, which wait for a refit.


def changed(db: Database, since: int, newest_known: int) -> set[int]:
    """The pictures that are new or back, and those that were compared with one that has gone."""
    is_own = changes.owner_in("id", "picture", since, of_files=True)
    rows = db.execute(
        f"""WITH own AS (SELECT id, unused_since FROM pictures WHERE {is_own}),
            gone AS (SELECT id FROM own WHERE NOT EXISTS (SELECT 1 FROM photos WHERE picture = own.id))
        SELECT id FROM own WHERE id > ? OR unused_since NOT NULL
        UNION SELECT other FROM comparisons WHERE one IN gone
        UNION SELECT one FROM comparisons WHERE other IN gone""",
        (newest_known,),
    )
    return {picture for (picture,) in rows}


def around(db: Database, pictures: Collection[int]) -> set[int]:
    """The pictures among these that are close to any other, those others, and so on from them."""
    found: set[int] = set()
    waiting = sorted(pictures)
    for _ in range(len(pictures) + MAX_FOLLOWED):
        if not waiting:
            break
        close = _close_to(db, waiting.pop(0))
        if len(close) > 1:
            waiting += sorted(close - found - set(pictures))
            found |= close
    return found


def _close_to(db: Database, picture: int) -> set[int]:
    _, own, size = duplicates.every_fingerprint(db, [picture])
    if not len(own):
        return set()
    darkest, second, third, lightest = fingerprints.tones(own.tobytes()).to_bytes(4)
    apart = fingerprints.MAX_TONES_APART
    starts = [
        tone << 24 | max(second - apart, 0) << 16
        for tone in range(max(darkest - apart, 0), darkest + apart + 1)
    ]
    rows = db.execute(
        """SELECT DISTINCT picture FROM json_each(?1) CROSS JOIN fingerprints
        WHERE tones >= value AND tones < value + (2 * ?2 + 1 << 16)
        AND abs((tones >> 8 & 255) - ?3) <= ?2 AND abs((tones & 255) - ?4) <= ?2""",
        (json.dumps(starts), apart, third, lightest),
    )
    ids, colours, sizes = duplicates.every_fingerprint(db, [each for (each,) in rows])
    return set(ids[fingerprints.close_to(own, size, colours, sizes)].tolist())
