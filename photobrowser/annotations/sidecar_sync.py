"""Copying typed captions to XMP sidecars, and giving way to what other programs write there later."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from photobrowser.annotations.following import Anchored
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.photos.metadata.description import SidecarState
from photobrowser.photos.metadata.sidecar_reading import digest_of
from photobrowser.photos.metadata.sidecars import InPackage, Rewrite, Sidecars, check_folder
from photobrowser.store import lines
from photobrowser.store.database import Database
from photobrowser.store.photos import Record
from photobrowser.store.typed import anchors, annotations, sidecar_writes
from photobrowser.store.typed.anchors import Anchor, Owed
from photobrowser.store.typed.annotations import CAPTION
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.sidecar_writes import SidecarWrite

_SAVED = "The caption is saved in the library, and each scan tries the sidecar again"


@dataclass(frozen=True)
class Rewritten:
    """What a photo's sidecar says now."""

    photo: int
    description: str
    key: str | None  # the picture that it was typed for; None where it is not ours


class SidecarSync:
    """For one batch of work. `rewritten` and `warnings` gather what came of it."""

    def __init__(self, typed: Typed, db: Database, folder: Path) -> None:
        self.rewritten: list[Rewritten] = []
        self.warnings: list[Failure] = []
        self._typed = typed
        self._db = db
        self._folder = folder
        self._sidecars = Sidecars()

    def supersede(self, anchor: Anchor, record: Record) -> Anchor:
        """A caption replaces what another program has in the sidecar now, which is kept as history."""
        described = lines.sidecar_description(self._db, record.id)
        with suppress(PhotobrowserError):  # offline, or not valid: what was last read must do
            described = self._foreign_description(record)
        if not described:
            return anchor
        annotations.add_to_history(self._typed, anchor.id, CAPTION, described)
        return anchors.put(self._typed, replace(anchor, sidecar_seen=described))

    def is_overruled(self, anchored: Anchored, caption: str, last_run_ns: int) -> bool:
        """Whether another program has since put a description of its own in the sidecar."""
        known = "", caption, anchored.anchor.sidecar_seen
        try:
            # The index may be behind our own last write, so the file has the last word.
            if lines.sidecar_description(self._db, anchored.record.id) in known:
                return False
            if self._foreign_description(anchored.record) in known:
                return False
            is_recent = self._sidecars.modified_ns(self._folder / anchored.record.path) > last_run_ns
        except PhotobrowserError:
            return False
        if anchored.has_moved and not is_recent:  # it lay there before, and was not written about this photo
            self.supersede(anchored.anchor, anchored.record)
            return False
        return True

    def write_owed(self, anchored: Iterable[Anchored]) -> None:
        """Write the typed captions of these photos that their sidecars do not have yet."""
        for each in anchored:
            anchor = anchors.get(self._typed, each.anchor.id) if each.anchor.sidecar_owed else None
            try:
                if anchor and self._write(anchor, each.record):
                    anchors.put(self._typed, replace(anchor, sidecar_owed=Owed.NOTHING))
            except InPackage as error:  # it is owed again if the photo moves
                assert anchor
                anchors.put(self._typed, replace(anchor, sidecar_owed=Owed.NOTHING))
                if anchor.sidecar_owed == Owed.CAPTION:
                    reason = f"not written: {error}. The caption is saved in photobrowser's library"
                    self._warn(each.record, reason)
            except PhotobrowserError as error:
                self._warn(each.record, f"left alone: {error}. {_SAVED}")
        self._typed.commit()

    def take_back(
        self, misplaced: Iterable[Record], anchored: Mapping[str, Anchored], *, may_write: bool
    ) -> None:
        """Take our description out of each sidecar that now lies beside another picture, or else warn of it.

        We do not show such a description, but other programs would.
        """
        done = {each.photo for each in self.rewritten}
        for record in (each for each in misplaced if each.id not in done):
            photo = self._folder / record.path
            try:
                found = self._sidecars.state(photo)
                ours = sidecar_writes.matching(self._typed, record.path, found)
                if ours is None or ours.key == record.key or self._sidecars.is_shared(photo):
                    continue
                if record.path in anchored and self._was_typed_for(anchored[record.path], found, may_write):
                    continue
                # One that the user has copied or moved there is theirs to change.
                if may_write and ours == sidecar_writes.latest(self._typed, record.path):
                    self._restore(record, found, replace(ours, replaced="", former=()))
                else:
                    self._warn(record, "its description was typed for another picture, so it is not used")
            except PhotobrowserError as error:
                self._warn(record, f"left alone: {error}. Its description was typed for another picture")
        self._typed.commit()

    def _was_typed_for(self, anchored: Anchored, found: SidecarState, may_write: bool) -> bool:
        """Whether its own caption is owed to the sidecar, or was put there before the picture was edited."""
        if may_write:
            return bool(annotations.caption(self._typed, anchored.anchor.id))
        return found.description in annotations.history(self._typed, anchored.anchor.id, CAPTION)

    def _foreign_description(self, record: Record) -> str:
        """The sidecar's description, or nothing if we wrote it."""
        found = self._sidecars.state(self._folder / record.path)
        return "" if sidecar_writes.matching(self._typed, record.path, found) else found.description

    def _write(self, anchor: Anchor, record: Record) -> bool:
        """Returns whether the sidecar is now as it should be."""
        photo = self._folder / record.path
        found = self._sidecars.state(photo)
        if record.key is None or not record.is_of(self._sidecars.photo_file(photo)):
            return False  # the name may be another picture's by now; the next run finds out
        caption = annotations.caption(self._typed, anchor.id)
        lacks_only_fields = anchor.sidecar_owed == Owed.FIELDS
        if lacks_only_fields and not (caption and self._sidecars.still_holds(photo, caption)):
            return True  # deleted, cleared or changed elsewhere, and so it stays
        ours = sidecar_writes.matching(self._typed, record.path, found)
        if ours is None and found.description not in ("", caption, anchor.sidecar_seen):
            return caption is None  # changed by another program a moment ago; the next run reads it
        history = annotations.history(self._typed, anchor.id, CAPTION) if ours else []
        is_own = ours is not None and ours.description in ("", *history)
        if ours and is_own and (caption is None or (not caption and not ours.replaced)):
            self._restore(record, found, ours)
        elif caption is not None and (caption or found.description):
            if ours and not is_own:  # what it replaced was about another picture
                ours = replace(ours, replaced="", former=())
            self._put(anchor, record, found, ours, caption)
        return True

    def _put(
        self, anchor: Anchor, record: Record, found: SidecarState, ours: SidecarWrite | None, caption: str
    ) -> None:
        assert record.key
        photo = self._folder / record.path
        check_folder(photo)
        is_untouched = ours is not None and ours.digest == found.digest
        if self._sidecars.has_own(photo):
            is_new = bool(ours and ours.is_new and is_untouched)
        else:  # removing it must not uncover an old caption of ours in a shared sidecar
            is_new = ours is None
        says_it = found.description == caption and (ours is None or ours.key == record.key)
        rewrite = Rewrite()
        if not says_it or self._sidecars.is_outranked(photo):
            rewrite = self._sidecars.describing(
                photo, caption, record.key, ours.description if ours else None
            )
        for text in rewrite.former_texts:
            annotations.add_to_history(self._typed, anchor.id, CAPTION, text)
        digest = found.digest if is_untouched else None
        if rewrite.first:
            digest = digest_of(rewrite.first.decode())
        replaced = ours.replaced if ours else found.description
        former = tuple(dict.fromkeys([*(ours.former if ours else ()), *rewrite.former]))
        write = SidecarWrite(record.key, caption, digest, replaced, is_new, former)
        sidecar_writes.add(self._typed, record.path, write)
        if rewrite.first or rewrite.second:
            self._typed.commit()  # first, so that whatever a kill leaves in the sidecar is known as ours
            self._sidecars.write(photo, rewrite)
        self.rewritten.append(Rewritten(record.id, caption, record.key))

    def _restore(self, record: Record, found: SidecarState, ours: SidecarWrite) -> None:
        """Put back what our description replaced. A sidecar that we made goes, if nobody has changed it."""
        photo = self._folder / record.path
        is_going = ours.is_new and ours.digest == found.digest and not self._sidecars.is_shared(photo)
        rewrite = self._sidecars.restoring(photo, ours.description, ours.replaced, ours.former)
        if is_going or (found.description == ours.replaced and not ours.former):
            rewrite = replace(rewrite, first=None)
        if rewrite.first or rewrite.second:
            self._sidecars.write(photo, rewrite)
        if is_going:
            self._sidecars.remove(photo)
        sidecar_writes.add(self._typed, record.path, SidecarWrite(ours.key, ""))
        self.rewritten.append(Rewritten(record.id, ours.replaced, None))

    def _warn(self, record: Record, reason: str) -> None:
        self.warnings.append(warning(self._sidecars, self._folder, record, reason))


def warning(sidecars: Sidecars, folder: Path, record: Record, reason: str) -> Failure:
    """About the sidecar that is written for this photo."""
    name = f"{record.path}.xmp"
    with suppress(PhotobrowserError):
        parent, slash, _ = record.path.rpartition("/")
        name = parent + slash + sidecars.target(folder / record.path).name
    return Failure(name, reason)
