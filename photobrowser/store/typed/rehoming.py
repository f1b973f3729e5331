"""Keeping typed data under the root that its photos belong to, as folders come, go and lie in each other."""

from collections.abc import Sequence
from pathlib import Path

from photobrowser.store.settings import Root, Settings, root_holding
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_path, encode_path


class Homes:
    """Where a file's typed data belongs in one library."""

    def __init__(self, chosen: Settings) -> None:
        self._in_use = chosen.roots
        self._inactive = chosen.inactive_roots
        self._by_id = {root.id: root for root in (*self._in_use, *self._inactive)}
        self._by_folder: dict[Path, Root | None] = {}

    def file(self, root: int, path: bytes) -> Path | None:
        """None for a root that the library does not know."""
        return Path(self._by_id[root].folder, decode_path(path)) if root in self._by_id else None

    def of(self, file: Path | None) -> tuple[int, bytes] | None:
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
        home = self.of(file)
        return encode_path(self._by_id[home[0]].prefix) + home[1] if home else b""


def tables_with_paths(db: Typed) -> list[str]:
    sql = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = 'root'"""
    return [name for (name,) in db.execute(sql)]


def update(db: Typed, chosen: Settings) -> None:
    homes = Homes(chosen)
    overlapping = ", ".join(map(str, _overlapping([*chosen.roots, *chosen.inactive_roots])))
    # An edit that is saved just as its folder leaves has an absolute path under the main root.
    condition = f"root IN ({overlapping}) OR instr(path, x'2f') = 1 OR instr(path, x'3a2f') = 2"
    for table in tables_with_paths(db):
        for id, root, path in db.execute(
            f"SELECT rowid, root, path FROM {table} WHERE {condition}"
        ).fetchall():
            if (home := homes.of(homes.file(root, path))) and home != (root, path):
                db.execute(f"UPDATE {table} SET root = ?, path = ? WHERE rowid = ?", (*home, id))


def _overlapping(roots: Sequence[Root]) -> list[int]:
    """Of all but the main root, which comes first and keeps whatever lies in it."""
    return [
        root.id
        for root in roots[1:]
        if any(other != root and (root.holds(other.folder) or other.holds(root.folder)) for other in roots)
    ]
