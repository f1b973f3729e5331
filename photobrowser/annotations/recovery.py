"""Restoring `typed.sqlite`: from its newest sound backup, and then from the copies that the index has."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from photobrowser.annotations import hiding, marks, targets
from photobrowser.annotations.targets import Target
from photobrowser.atomic import write_atomically
from photobrowser.errors import Failure
from photobrowser.phrases import counted
from photobrowser.store import database, hidden, lines, migrations, photos
from photobrowser.store.database import DamagedIndex, Database
from photobrowser.store.typed import anchors, annotations, backups, sidecar_writes
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.anchors import Owed
from photobrowser.store.typed.annotations import CAPTION, Annotation
from photobrowser.store.typed.database import FILE, DamagedTyped, Typed
from photobrowser.store.typed.marks import HIDDEN
from photobrowser.store.typed.sidecar_writes import SidecarWrite

T = TypeVar("T")
NOTICE = "restored.txt"  # what the user has yet to be told
_THE_FILE = "The file of your typed captions"


def recovering(directory: Path, action: Callable[[], T]) -> T:
    """Do something with the typed data, after restoring it if it proves to be missing or damaged."""
    if typed_database.exists(directory):
        with suppress(DamagedTyped):
            return action()
    if typed_database.exists(directory) or backups.newest_first(directory) or _index_has_copies(directory):
        repair(directory)
    return action()


def repair(directory: Path) -> None:
    """Check the whole file and upgrade it. Whatever it has lost is put back, as far as a copy has it."""
    with typed_database.locked(directory):
        loss = _loss(directory)
        if loss:
            _restore(directory, loss)
        with suppress(DamagedIndex), database.read_transaction(directory) as db:
            if loss:
                _hide_as_in_index(directory, db)
            if count := _add_from_index(directory, db, is_behind=loss is not None):
                lacked = "" if loss else f"{_THE_FILE} was older than the index. "
                _tell(directory, f"{lacked}{counted(count, 'caption')} came from the index's copy.")


def is_as_backed_up(directory: Path) -> bool:
    """A file that equals its newest backup was checked when that was made, and has had only our edits."""
    with typed_database.locked(directory):
        newest = backups.newest_first(directory)[:1]
        if not typed_database.exists(directory):
            return _loss(directory) is None
        return any(each.stat().st_mtime_ns == (directory / FILE).stat().st_mtime_ns for each in newest)


def notice(directory: Path) -> Failure | None:
    with suppress(FileNotFoundError):
        return Failure(str(directory / FILE), (directory / NOTICE).read_bytes().decode(errors="replace"))
    return None


def dismiss_notice(directory: Path) -> None:
    (directory / NOTICE).unlink(missing_ok=True)


def _loss(directory: Path) -> str | None:
    """What has happened to the file, as a word for the user; None if nothing. An older one is upgraded."""
    if not typed_database.exists(directory):
        return "missing" if backups.newest_first(directory) or _index_has_copies(directory) else None
    try:
        migrations.upgrade_typed(directory / FILE, directory)
    except DamagedTyped:
        return "damaged"
    return None


def _index_has_copies(directory: Path) -> bool:
    with suppress(DamagedIndex), database.read_transaction(directory) as db:
        return bool(lines.typed(db) or hidden.ids(db))
    return False


def _restore(directory: Path, loss: str) -> None:
    """The user is told before the file is replaced, so a kill cannot leave a restore unannounced."""
    kept = backups.set_aside(directory)
    restored = directory / "restored.sqlite"
    source = (
        "has no sound backup, so earlier and waiting captions, albums, favourites, ratings that are in no "
        "sidecar, answers to guesses, changes to topics, trips' names and saved searches are lost"
    )
    for backup in backups.newest_first(directory):
        with suppress(DamagedTyped):
            backups.copy(backup, restored)
            migrations.upgrade_typed(restored, directory)
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            source = f"was restored from its backup of {made:%Y-%m-%d %H:%M}. Check what you have typed since"
            break
    else:
        typed_database.create(restored)
    remains = f" What was left of it is in {kept.name}." if kept else ""
    _tell(directory, f"{_THE_FILE} was {loss}, and {source}.{remains}")
    (directory / f"{FILE}-journal").unlink(missing_ok=True)  # it would be played into the restored file
    restored.replace(directory / FILE)


def _add_from_index(directory: Path, db: Database, *, is_behind: bool) -> int:
    """Add the captions that the index shows and the file has never held. Returns how many there are.

    If the file `is_behind`, as a restored backup is, every caption that differs is taken from the index.
    """
    shown = lines.typed(db)
    if not shown:
        return 0
    with typed_database.write_transaction(directory) as typed:
        records = photos.records_with_ids(db, shown)
        if is_behind:
            lacking = [each for each in records if shown[each.id] != targets.caption(typed, Target.of(each))]
        else:
            known = annotations.captions_by_path(typed, only_current=False)
            lacking = [each for each in records if (each.path, shown[each.id]) not in known]
        if lacking:
            edit = annotations.begin_edit(typed)
            for record in lacking:
                _put_caption(typed, db, edit, record, shown[record.id])
    return len(lacking)


def _hide_as_in_index(directory: Path, db: Database) -> None:
    if not (shown := set(hidden.ids(db))):
        return
    with typed_database.write_transaction(directory) as typed:
        if lacking := photos.records_with_ids(db, shown - marks.hidden_photos(typed, db)):
            edit = annotations.begin_edit(typed)
            ids = [targets.anchor_for(typed, db, Target.of(record)).id for record in lacking]
            for each in hiding.with_spares(typed, db, [Annotation(id, HIDDEN, "", 1) for id in ids]):
                annotations.put(typed, edit, each)


def _put_caption(typed: Typed, db: Database, edit: int, record: photos.Record, caption: str) -> None:
    anchor = targets.anchor_for(typed, db, Target.of(record))
    seen = lines.sidecar_description(db, record.id)
    anchors.put(typed, replace(anchor, sidecar_seen=seen, sidecar_owed=Owed.CAPTION))
    annotations.put(typed, edit, Annotation(anchor.id, CAPTION, "", caption))
    if written := lines.our_sidecar_description(db, record.id):
        sidecar_writes.add(typed, record.path, SidecarWrite(*written))


def _tell(directory: Path, message: str) -> None:
    before = notice(directory)
    write_atomically(directory / NOTICE, (f"{before.reason} {message}" if before else message).encode())
