"""Which photos are screenshots or documents, and the scores of pictures from which that is decided."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.networks import lettering
from photobrowser.store import properties, roots
from photobrowser.store.database import Database
from photobrowser.store.values import among, decode_integers, decode_path

PAPERWORK = "paperwork"
SCORES = "lettering scores"


@dataclass(frozen=True)
class Paperwork:
    """Ids of photos."""

    screenshots: Integers
    documents: Integers


@dataclass(frozen=True)
class Scores:
    """Row i is of the picture with id i."""

    values: Floats  # as `lettering.scores` gives them
    methods: Sequence[str]  # one for each network, the best last
    scored_with: Integers  # the position of each picture's method counted from 1, or 0 for none


class File(NamedTuple):
    photo: int
    picture: int
    path: str
    width: int
    height: int
    is_from_camera: bool
    is_marked: bool  # as a screenshot, by the system that took it


def files(db: Database, photos: Iterable[int] | None = None) -> Iterator[File]:
    """The analysed files among these photos, or all of them, without the videos."""
    rows = db.execute(
        f"""SELECT photos.id, picture, {roots.PATH}, width, height, camera NOT NULL,
                instr(details, '"is_screenshot"')
            FROM photos JOIN metadata ON photo = photos.id JOIN pictures ON pictures.id = picture
            WHERE duration IS NULL AND {among("photos.id", photos)}"""
    )
    for photo, picture, path, width, height, is_from_camera, is_marked in rows:
        yield File(photo, picture, decode_path(path), width, height, bool(is_from_camera), bool(is_marked))


def pictures_of_stills(db: Database) -> Integers:
    sql = """SELECT group_concat(picture) FROM photos
        WHERE id NOT IN (SELECT photo FROM metadata WHERE duration NOT NULL)"""
    return decode_integers(db.execute(sql).fetchone()[0])


def pictures_of(db: Database, photos: Integers) -> Integers:
    sql = "SELECT group_concat(picture) FROM photos WHERE id IN (SELECT value FROM json_each(?))"
    return decode_integers(db.execute(sql, (json.dumps(photos.tolist()),)).fetchone()[0])


def load(db: Database) -> Paperwork:
    fields = properties.get_fields(db, PAPERWORK)
    return Paperwork(**fields) if fields else Paperwork(np.zeros(0, np.int64), np.zeros(0, np.int64))


def save(db: Database, found: Paperwork) -> None:
    """Nothing is written where nothing has changed, which would raise the revision."""
    old = load(db)
    pairs = (found.screenshots, old.screenshots), (found.documents, old.documents)
    if not all(np.array_equal(*pair) for pair in pairs):
        properties.put_fields(db, PAPERWORK, vars(found))


def load_scores(db: Database, methods: Sequence[str], highest: int) -> Scores:
    """With a row for every id up to `highest`. Those that were stored by other methods are left out."""
    values = np.zeros((0, len(lettering.COLUMNS)), np.float16)
    scored_with = np.zeros(0, np.int8)
    fields = properties.get_fields(db, SCORES)
    if fields and fields["methods"] == list(methods):
        values, scored_with = fields["values"], fields["scored_with"]
    more = max(highest + 1 - len(values), 0)
    return Scores(np.pad(values, ((0, more), (0, 0))), list(methods), np.pad(scored_with, (0, more)))


def save_scores(db: Database, scores: Scores) -> None:
    properties.put_fields(db, SCORES, vars(scores))
