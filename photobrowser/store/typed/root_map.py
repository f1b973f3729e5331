"""Keeping typed data under the root that its photos belong to, as folders come, go and lie in each other."""

from collections.abc import Sequence
from pathlib import Path

from photobrowser.store.settings import Root, Settings, root_holding
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path, encode_path


class RootMap:
    """Translates between files and the roots and paths that one library stores for them."""

    def __init__(self, chosen: Settings) -> None:
        self._in_use = chosen.roots
        self._inactive = chosen.inactive_roots
        self._by_id = {root.id: root for root in (*self._in_use, *self._inactive)}
        self._by_folder: dict[Path, Root | None] = {}

    def file(self, root: int, path: bytes) -> Path | None:
        """None for a root that the library does not know."""
        return Path(self._by_id[root].folder, decode_path(path)) if root in self._by_id else None

    def locate(self, file: Path | None) -> tuple[int, bytes] | None:
        """The root and the path in it. An inactive root has only what none in use holds."""
        if file is None:
            return None
        folder = file.parent
        if folder not in self._by_folder:
            found = root_holding(self._in_use, folder) or root_holding(self._inactive, folder)
            self._by_folder[folder] = found
        root = self._by_folder[folder]
        return (root.id, encode_path(file.relative_to(root.folder).as_posix())) if root else None

    def name(self, file: Path | None) -> bytes:
        """The library's whole path for it."""
        located = self.locate(file)
        return encode_path(self._by_id[located[0]].prefix) + located[1] if located else b""


def tables_with_paths(db: Typed) -> list[str]:
    sql = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = 'root'"""
    return [name for (name,) in db.execute(sql)]


def update(db: Typed, chosen: Settings) -> None:
    """Move each stored path to the root that holds its file now."""
    root_map = RootMap(chosen)
    overlapping = ", ".join(map(str, _overlapping([*chosen.roots, *chosen.inactive_roots])))
    # An edit that is saved just as its folder leaves has an absolute path under the main root.
    condition = f"root IN ({overlapping}) OR instr(path, x'2f') = 1 OR instr(path, x'3a2f') = 2"
    for table in tables_with_paths(db):
        rows = db.execute(f"SELECT rowid, root, path FROM {table} WHERE {condition}").fetchall()
        for id, root, path in rows:
            if (located := root_map.locate(root_map.file(root, path))) and located != (root, path):
                db.execute(f"UPDATE {table} SET root = ?, path = ? WHERE rowid = ?", (*located, id))


def _overlapping(roots: Sequence[Root]) -> list[int]:
    """The roots that lie in or around another. Not the main one, which keeps whatever lies in it."""
    return [
        root.id
        for root in roots[1:]
        if any(other != root and (root.holds(other.folder) or other.holds(root.folder)) for other in roots)
    ]
