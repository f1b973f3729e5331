"""A library's folders as people read them: each root goes by its own name, not by the way to it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from photobrowser.search.snapshot import Snapshot
from photobrowser.store import roots, settings
from photobrowser.store.database import Database
from photobrowser.store.settings import MAIN_ROOT
from photobrowser.store.values import decode_path

MAIN_ID = "."  # of the main folder itself, where there are several


@dataclass(frozen=True)
class FolderTree:
    """A folder is given by the library's path of it, or by `MAIN_ID`."""

    prefixes: Mapping[int, str]
    names: Mapping[int, str]  # by root; empty while there is only the main one
    offline: Collection[int]

    def split(self, folder: str) -> tuple[int, str]:
        """Its root, and its path in that, which is empty for the root itself."""
        root, rest = roots.split(self.prefixes, "" if folder == MAIN_ID else f"{folder}/")
        return root, decode_path(rest).removesuffix("/")

    def id_of(self, root: int) -> str:
        if root == MAIN_ROOT:
            return MAIN_ID if self.names else ""
        return self.prefixes[root].removesuffix("/") or "/"

    def is_offline(self, folder: str) -> bool:
        return self.split(folder)[0] in self.offline

    def named(self, folder: str) -> str:
        """Such as "Phone/DCIM"."""
        root, rest = self.split(folder)
        return "/".join(filter(None, (self.names.get(root), rest)))

    def lineage(self, folder: str) -> list[str]:
        """The folder and those above it, up to its root."""
        root, rest = self.split(folder)
        found = []
        while rest:
            found.append(self.prefixes.get(root, "") + rest)
            rest = rest.rpartition("/")[0]
        return [*found, self.id_of(root)] if self.names else found


def of(snapshot: Snapshot) -> FolderTree:
    def load(db: Database) -> FolderTree:
        prefixes = roots.prefixes(db)
        folders = prefixes | {MAIN_ROOT: settings.read(snapshot.directory).folder}
        return FolderTree(prefixes, short_names(folders) if len(folders) > 1 else {}, roots.offline(db))

    return snapshot.loaded("folder tree", load)


def short_names(folders: Mapping[int, str]) -> dict[int, str]:
    """Each one's own name. Where two share that, as much of the way to them as tells them apart."""
    parts = {id: Path(folder).parts for id, folder in folders.items()}
    lengths = dict.fromkeys(parts, 1)
    while True:
        names = {id: Path(*parts[id][-length:]).as_posix() for id, length in lengths.items()}
        counts = Counter(name.casefold() for name in names.values())
        alike = [id for id in names if counts[names[id].casefold()] > 1 and lengths[id] < len(parts[id])]
        if not alike:
            return names
        for id in alike:
            lengths[id] += 1
