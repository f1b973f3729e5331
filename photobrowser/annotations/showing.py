"""Bringing the index in line with what was typed."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from photobrowser.annotations import concerned, following, hiding, rating_sync, targets, waiting
from photobrowser.annotations.concerned import Concerned
from photobrowser.annotations.following import Anchored
from photobrowser.annotations.rating_conflicts import RatingConflicts
from photobrowser.annotations.rating_sync import RatingSync
from photobrowser.annotations.sidecar_sync import Rewritten, SidecarSync
from photobrowser.store import changes, database, lines, photos, pictures, problems, settings, stacks, texts
from photobrowser.store import ratings as stored_ratings
from photobrowser.store.database import Database
from photobrowser.store.settings import Settings
from photobrowser.store.typed import annotations, backups, hidden, mirroring
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.annotations import CAPTION
from photobrowser.store.typed.database import Typed

LAST_RUN = "last-run"  # an empty file, whose time is that of the last run that followed the anchors


def update(db: Database, directory: Path, *, is_all_analysed: bool, since: int | None = None) -> None:
    """An indexing run's part: follow the anchors, read and write the sidecars, and show each caption.

    With `since`, only for the photos that have changed since that number.
    """
    database.commit(db)  # an edit that holds the lock may be waiting for this connection
    if typed_database.exists(directory):
        with typed_database.write_transaction(directory) as typed:
            part = None if since is None else concerned.since(typed, db, since)
            backup = part and mirroring.begin(typed, directory)
            _update(typed, db, directory, is_all_analysed, part)
            typed.commit()
            if backup:
                mirroring.finish(typed, directory, backup)
            problems.note(db, problems.Kind.BACKUPS, backups.update(directory))
    changed = None if since is None else changes.since(db, since)
    with typed_database.read_transaction(directory) as typed:
        rating_sync.show_unknown(typed, db, None if changed is None else changed.tolist())
    if is_all_analysed:
        pictures.note_whole_run(db)
    database.commit(db)
    if is_all_analysed:
        (directory / LAST_RUN).touch()


def show_edit(
    typed: Typed, db: Database, edited: Iterable[Anchored], rewritten: Iterable[Rewritten]
) -> set[int]:
    """Show an edit's captions. Returns the texts of its photos."""
    changed = _show_sidecars(db, rewritten)
    for each in edited:
        # An indexing run may have found another picture under the name since the edit looked.
        if record := targets.photo_of(db, each.anchor):
            lines.put_typed(db, record.id, annotations.caption(typed, each.anchor.id))
            changed.add(record.id)
    return texts.update(db, changed)


def show_hidden(typed: Typed, db: Database) -> set[int]:
    """Returns the texts of the stacks that this has parted or joined."""
    wanted = hiding.to_hide(typed, db)
    # A Live Photo may have been hidden before its video was in the library.
    return texts.update(db, stacks.put_hidden(db, wanted | stacks.videos_under(db, wanted)))


def _update(
    typed: Typed, db: Database, directory: Path, is_all_analysed: bool, part: Concerned | None
) -> None:
    chosen = settings.read(directory)
    folder = Path(chosen.folder)
    among = part.photos if part else None
    captions = SidecarSync(typed, db, folder)
    ratings = RatingSync(typed, db, folder)
    anchored = _follow(typed, db, chosen, is_all_analysed, part)

    # What another program has written since the last run replaces what was typed here.
    last_run_ns = _last_run_ns(directory)
    wanted = {}
    for each in anchored.values():
        caption = annotations.caption(typed, each.anchor.id)
        if caption is not None and captions.is_overruled(each, caption, last_run_ns):
            annotations.retire(typed, each.anchor.id, CAPTION)
            caption = None
        wanted[each.record.id] = caption
    conflicts = RatingConflicts(typed, db, folder)
    conflicts.resolve(anchored.values(), last_run_ns, checks_second_sidecars=is_all_analysed)
    typed.commit()

    if is_all_analysed:
        may_write = bool(chosen.sidecars)
        if may_write:
            captions.write_owed(anchored.values())
        captions.take_back(photos.records_with_misplaced_sidecars(db, among), anchored, may_write=may_write)
        if may_write:
            ratings.write_owed(anchored.values())
        ratings.take_back(stored_ratings.misplaced(db, among).keys(), anchored, may_write=may_write)
        note = problems.add if part else problems.note
        note(db, problems.Kind.SIDECARS, captions.warnings + ratings.warnings)
        problems.note(db, problems.Kind.WAITING_CAPTIONS, waiting.warnings(typed))

    rating_sync.show(db, ratings.rewritten)
    changed = _show_sidecars(db, captions.rewritten) | _show_captions(db, wanted, among)
    texts.update(db, changed)
    if part is None or part.has_hidden:
        show_hidden(typed, db)
    database.commit(db)


def _follow(
    typed: Typed, db: Database, chosen: Settings, is_all_analysed: bool, part: Concerned | None
) -> dict[str, Anchored]:
    """Move the anchors to where their photos are now, and keep the same pictures hidden as before."""
    has_hidden = part is None or part.has_hidden
    were_hidden = hidden.anchors(typed) if has_hidden else []
    if part:
        followed = {each.id for each in part.anchors}
        were_hidden = [each for each in were_hidden if each.id in followed]
    anchored = following.follow(
        typed,
        db,
        Path(chosen.folder),
        is_all_analysed=is_all_analysed,
        sees_videos=chosen.sees_videos,
        only=part.anchors if part else None,
    )
    if is_all_analysed and has_hidden:
        hiding.correct(typed, db, were_hidden, anchored)
    return anchored


def _show_captions(db: Database, wanted: Mapping[int, str | None], among: Collection[int] | None) -> set[int]:
    """Replace the index's typed captions of these photos, or of all. Returns the photos that changed."""
    stored = lines.typed(db, among)
    changed = set()
    for photo in stored.keys() | wanted.keys():
        if stored.get(photo) != (wanted.get(photo) or None):
            lines.put_typed(db, photo, wanted.get(photo))
            changed.add(photo)
    return changed


def _show_sidecars(db: Database, rewritten: Iterable[Rewritten]) -> set[int]:
    changed = set()
    for each in rewritten:
        photos.put_sidecar_description(db, each.photo, each.description, each.key)
        changed.add(each.photo)
    return changed


def _last_run_ns(directory: Path) -> int:
    with suppress(FileNotFoundError):
        return (directory / LAST_RUN).stat().st_mtime_ns
    return 0
