"""What the networks made of another library's pictures and texts."""

from collections.abc import Iterable
from pathlib import Path

from photobrowser.store import pictures, roots, videos
from photobrowser.store.copying import rows
from photobrowser.store.database import Database
from photobrowser.store.values import decode_path


def files(source: Database, folder: Path) -> dict[int, list[Path]]:
    """The files that hold each analysed picture. `folder` is the source's main one."""
    found: dict[int, list[Path]] = {}
    for picture, path in source.execute(f"SELECT picture, {roots.PATH} FROM photos WHERE picture NOT NULL"):
        found.setdefault(picture, []).append(folder / decode_path(path))
    return found


def with_frames(source: Database, ids: Iterable[int]) -> list[int]:
    """These pictures, each video followed by its frames."""
    return [each for picture in ids for each in (picture, *videos.frames_of(source, picture).values())]


def copy_pictures(source: Database, db: Database, ids: Iterable[int]) -> None:
    """Copy them with their thumbnails and analyses. What the library has already stays."""
    for theirs in ids:
        (row,) = rows.select(source, "SELECT * FROM pictures WHERE id = ?", [theirs])
        if row["frame_of"]:
            row["frame_of"] = pictures.find(db, pictures.key_of(source, row["frame_of"]) or "")
        ours = pictures.find(db, row["key"]) or rows.insert(db, "pictures", row | {"unused_since": None})
        if thumbnail := pictures.thumbnail(source, theirs):
            db.execute("INSERT OR IGNORE INTO thumbnails (picture, jpeg) VALUES (?, ?)", (ours, thumbnail))
        sql = "SELECT ?, maker, result FROM analyses WHERE picture = ? AND failure IS NULL"
        db.executemany(
            "INSERT INTO analyses (picture, maker, result) VALUES (?, ?, ?) ON CONFLICT (picture, maker) "
            "DO UPDATE SET failure = NULL, result = excluded.result WHERE failure NOT NULL",
            source.execute(sql, (ours, theirs)),
        )


def makers(source: Database, kind: str) -> list[str]:
    return [
        maker for (maker,) in source.execute("SELECT DISTINCT maker FROM vectors WHERE kind = ?", (kind,))
    ]


def same_pictures(source: Database, db: Database, ids: Iterable[int]) -> dict[int, int]:
    """The library's id for each of the source's."""
    found = {theirs: pictures.find(db, pictures.key_of(source, theirs) or "") for theirs in ids}
    return {theirs: ours for theirs, ours in found.items() if ours}


def same_texts(source: Database, db: Database) -> dict[int, int]:
    """The library's id for each of the source's that it has."""
    ours = dict(db.execute("SELECT lines, id FROM texts"))
    return {id: ours[lines] for id, lines in source.execute("SELECT id, lines FROM texts") if lines in ours}


def copy_vectors(source: Database, db: Database, kind: str, maker: str, owners: dict[int, int]) -> None:
    sql = "SELECT kind, maker, ?, data FROM vectors WHERE kind = ? AND maker = ? AND owner = ?"
    for theirs, ours in owners.items():
        db.executemany(
            "INSERT OR IGNORE INTO vectors (kind, maker, owner, data) VALUES (?, ?, ?, ?)",
            source.execute(sql, (ours, kind, maker, theirs)),
        )
