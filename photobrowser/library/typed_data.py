"""All that the user types into a library, and reads back."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from photobrowser.annotations import corrections, held_marks, marks, recovery, targets, waiting
from photobrowser.annotations.corrections import Correction
from photobrowser.annotations.held_marks import HeldMarks
from photobrowser.annotations.marks import TypedMarks
from photobrowser.annotations.targets import Shown, Target
from photobrowser.annotations.waiting import WaitingCaption
from photobrowser.errors import Failure
from photobrowser.language.words import words as split_words
from photobrowser.learning.arrays import Floats
from photobrowser.photos.text import tidy
from photobrowser.store import database, listing, photos
from photobrowser.store.database import Database
from photobrowser.store.typed import anchors, annotations, backups, saved_searches, topic_choices, trip_names
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.database import Typed
from photobrowser.store.typed.topic_choices import TopicChoices
from photobrowser.store.typed.trip_names import TripName
from photobrowser.workers import Worker

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Changes, Edit

T = TypeVar("T")
Encode = Callable[[list[list[str]]], Floats]
MAX_IDENTIFIED = 20  # files read for one edit; those of a larger one are known by their size and time


class TypedData:
    """Safe to use from several threads.

    `editing` is imported only when needed, as it loads exiv2, which searching does without.
    """

    def __init__(self, directory: Path, sentence_encoder: Callable[[], Encode | None]) -> None:
        self._directory = directory
        self._sentence_encoder = sentence_encoder

    def target(self, path: str) -> Target:
        """The photo that the index has under this name, which is the one that the window shows."""
        with database.read_transaction(self._directory) as db:
            record = photos.record(db, path)
        return Target.of(record) if record else Target(path)

    def save_captions(self, captions: Mapping[Target, str]) -> "Edit":
        """A blank takes a caption back."""
        unread = [target for target in captions if target.key is None]
        to_read = unread if len(unread) <= MAX_IDENTIFIED else []
        found = self._identify(target.path for target in to_read)
        now = {target: each for target in unread for each in found if target.is_same_photo(each)}
        return self._save({now.get(target, target): text for target, text in captions.items()}, found)

    def save_caption_by_name(self, path: str, caption: str) -> "Edit":
        """For the file that has this name now, even if the index still has another picture under it."""
        found = self._identify([path])
        return self._save(dict.fromkeys(found, caption), found)

    def add_words(self, shown: Shown, words: str) -> "Edit":
        """Add them at the end of each photo's first caption, unless it has them already."""
        captions = {}
        with database.read_transaction(self._directory) as db:
            for path, picture in shown.items():
                target, path_now = targets.of_picture(db, path, picture)
                photo = listing.at(db, path_now) if path_now else None
                old = "".join(photo.captions[:1]) if photo else self._typed_for(target)
                if (new := with_words(old, words)) != old:
                    captions[target] = new
        return self.save_captions(captions)

    def correct(self, shown: Shown, word: str, is_yes: bool) -> "Edit":
        """Say whether the photos show an own word."""
        from photobrowser.annotations import editing

        return self.edit(editing.correcting(self.seen(shown), tidy(word), is_yes))

    def seen(self, shown: Shown) -> list[Target]:
        with database.read_transaction(self._directory) as db:
            return targets.seen(db, shown)

    def named(self, path: str) -> Target:
        """The file that has this name now, even if the index still has another picture under it."""
        return next(iter(self._identify([path])))

    def take_back(self, taken: Sequence[Correction]) -> "Edit":
        from photobrowser.annotations import editing

        return self.edit(editing.taking_back(taken))

    def corrections(self) -> list[Correction]:
        """Oldest first."""
        return self._read(corrections.every)

    def edit(self, changes: "Changes") -> "Edit":
        from photobrowser.annotations import editing
        from photobrowser.indexing.text_index import make_searchable

        searchable = partial(make_searchable, encode=self._sentence_encoder())
        edit = partial(editing.apply, self._directory, changes, searchable)
        return recovery.recovering(self._directory, edit)

    def undo(self, edit: int) -> "Edit":
        """Undoing the edit that this returns is the redo."""
        from photobrowser.annotations import editing

        return self.edit(editing.undoing(edit))

    def waiting_captions(self) -> list[WaitingCaption]:
        return self._read(waiting.captions)

    def waiting_marks(self) -> list[WaitingCaption]:
        """Of the missing photos that have no caption."""
        return self._read(waiting.only_marks)

    def waiting_preview(self, caption: WaitingCaption) -> bytes | None:
        """A small JPEG of the photo that it waits for."""
        return self._read(lambda typed: anchors.preview(typed, caption.anchor))

    def attach(self, caption: WaitingCaption, target: Target) -> "Edit":
        from photobrowser.annotations import editing

        return self.edit(editing.attaching(caption.anchor, target))

    def discard(self, captions: Sequence[WaitingCaption]) -> "Edit":
        from photobrowser.annotations import editing

        return self.edit(editing.discarding([each.anchor for each in captions]))

    def earlier_captions(self, path: str) -> list[str]:
        """Every caption that was typed for a photo or replaced in its sidecar, newest first."""
        target = self.target(path)

        def history(typed: Typed) -> list[str]:
            anchor = targets.find(typed, target)
            return annotations.history(typed, anchor.id, annotations.CAPTION) if anchor else []

        return self._read(history)

    def captions(self) -> list[tuple[str, str]]:
        """Every current caption, with the name under which its photo was last seen."""
        return sorted(self._read(lambda typed: annotations.captions_by_path(typed, only_current=True)))

    def topic_choices(self) -> TopicChoices:
        return self._read(topic_choices.read)

    def trip_names(self) -> list[TripName]:
        return self._read(trip_names.read)

    def marks(self) -> TypedMarks:
        return self._read(marks.read)

    def held_marks(self, db: Database, earlier: HeldMarks | None) -> HeldMarks:
        return self._read(lambda typed: held_marks.current(typed, db, earlier))

    def every_mark(self) -> TypedMarks:
        """With those in folders that have left the library."""

        def read(typed: Typed) -> TypedMarks:
            typed.prefixes = typed.inactive_prefixes | typed.prefixes
            return marks.read(typed)

        return self._read(read)

    def version(self) -> Hashable:
        """Unlike `last_edit`, it also changes when an anchor follows its photo."""
        with suppress(FileNotFoundError):
            return (self._directory / typed_database.FILE).stat().st_mtime_ns, self.last_edit()
        return None

    def last_edit(self) -> int:
        """Its id, which tells whether anything was edited or undone since."""
        return self._read(annotations.last_edit)

    def saved_searches(self) -> list[str]:
        return self._read(saved_searches.every)

    def set_search_saved(self, query: str, is_saved: bool) -> None:
        """The index has no copy of it, so it is backed up at once."""
        change = saved_searches.add if is_saved else saved_searches.remove

        def write() -> None:
            with typed_database.write_transaction(self._directory) as typed:
                change(typed, tidy(query))
                typed.commit()
                backups.update(self._directory)

        recovery.recovering(self._directory, write)

    def restore_notice(self) -> Failure | None:
        """That the typed data had to be restored, until the user has been told."""
        return recovery.notice(self._directory)

    def dismiss_restore_notice(self) -> None:
        recovery.dismiss_notice(self._directory)

    def _typed_for(self, target: Target) -> str:
        return self._read(lambda typed: targets.caption(typed, target)) or ""

    def _identify(self, paths: Iterable[str]) -> dict[Target, bytes | None]:
        """The photos that have these paths now, each with its preview if its file had to be read."""
        from photobrowser.indexing.identifying import identify

        with Worker() as worker:
            return dict(
                recovery.recovering(self._directory, partial(identify, self._directory, path, worker))
                for path in paths
            )

    def _save(self, captions: Mapping[Target, str], previews: Mapping[Target, bytes | None]) -> "Edit":
        from photobrowser.annotations import editing

        return self.edit(editing.captioning(self._directory, captions, previews))

    def _read(self, read: Callable[[Typed], T]) -> T:
        def action() -> T:
            with typed_database.read_transaction(self._directory) as typed:
                return read(typed)

        return recovery.recovering(self._directory, action)


def with_words(caption: str, words: str) -> str:
    """The caption with these words added at its end, unless it has them already."""
    words = " ".join(words.split())
    new, old = (" ".join(split_words(text)).casefold() for text in (words, caption))
    if not words or (new and f" {new} " in f" {old} "):
        return caption
    if not caption:
        return words
    separator = " " if caption[-1] in ".,!?;:" else ", "
    return caption + separator + words
