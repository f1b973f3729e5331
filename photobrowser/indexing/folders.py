"""Bringing what is stored in line with the library's list of folders, after one came, went or moved."""

from contextlib import suppress
from pathlib import Path

from photobrowser.store import database, photos, roots, settings, texts
from photobrowser.store.database import DamagedIndex
from photobrowser.store.settings import Settings
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed import root_map
from photobrowser.store.typed.database import DamagedTyped


def update(directory: Path) -> None:
    """The caller holds the lock of a run. A damaged file is left to the run, which restores it."""
    chosen = settings.read(directory)
    if not chosen.other_roots and not chosen.removed_roots:
        return
    if (directory / database.FILE).exists():
        with suppress(DamagedIndex):
            _update_index(directory, chosen)
    if typed_database.exists(directory):
        with suppress(DamagedTyped), typed_database.write_transaction(directory) as typed:
            root_map.update(typed, chosen)


def _update_index(directory: Path, chosen: Settings) -> None:
    """A photo that now belongs to another root leaves. The scan finds it there, and its picture is kept."""
    wanted = {root.id: root.prefix for root in chosen.roots}
    with database.write_transaction(directory) as db:
        stored = roots.prefixes(db)
        if stored != wanted:
            texts.update(db, photos.remove(db, roots.displaced(db, wanted)))
            for root in stored.keys() - wanted.keys():
                roots.remove(db, root)
            for each in chosen.roots:
                roots.put(db, each)
