"""How many photos of its day lie beside a file. An original has more than a copy that was picked out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from photobrowser.photos.duplicates.files import Candidate
from photobrowser.photos.live import File
from photobrowser.store import roots
from photobrowser.store.database import Database

T = TypeVar("T", File, Candidate)


def counted(db: Database, files: Sequence[T]) -> list[T]:
    """The files, with `neighbours` for the dated ones whose picture is in several folders."""
    holders: dict[int, set[str]] = defaultdict(set)
    for file in files:
        if file.picture:
            holders[file.picture].add(_folder(file.path))
    folders = {folder for each in holders.values() if len(each) > 1 for folder in each}
    days = {folder: _by_day(db, folder) for folder in folders}
    return [
        file._replace(neighbours=days[_folder(file.path)].get(file.taken[:10], 1) - 1)
        if file.taken and file.picture and len(holders[file.picture]) > 1
        else file
        for file in files
    ]


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _by_day(db: Database, prefix: str) -> dict[str, int]:
    """Of the folder itself. Hidden photos count, so that hiding one does not change the next choice."""
    root, folder = roots.locate(db, prefix)
    end = folder[:-1] + b"0" if folder else b"\xff" * 4  # "0" is the byte after "/"
    sql = """SELECT substr(taken, 1, 10), count(*) FROM photos
        WHERE root = ?1 AND path >= ?2 AND path < ?3 AND NOT instr(substr(path, length(?2) + 1), x'2f')
        AND taken NOT NULL GROUP BY 1"""
    return dict(db.execute(sql, (root, folder, end)))
