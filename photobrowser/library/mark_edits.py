"""Marking photos, and changing albums. Each change is one edit, and so one step of undo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from photobrowser.annotations import albums, marking
from photobrowser.annotations.marking import Marking
from photobrowser.annotations.marks import MAX_STARS
from photobrowser.annotations.targets import Shown, Target
from photobrowser.errors import PhotobrowserError
from photobrowser.library.typed_data import TypedData
from photobrowser.store.database import Database
from photobrowser.store.typed import marks
from photobrowser.store.typed.collections import UserCollection
from photobrowser.store.typed.database import Typed

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Change, Edit


class MarkEdits:
    """Safe to use from several threads."""

    def __init__(self, typed: TypedData) -> None:
        self._typed = typed

    def mark(self, shown: Shown, marks: Marking) -> "Edit":
        return self.mark_targets(self._typed.seen(shown), marks)

    def mark_targets(self, photos: Sequence[Target], marks: Marking) -> "Edit":
        if marks.rating not in (None, *range(MAX_STARS + 1)):
            raise ValueError(f"the rating must be from 0 to {MAX_STARS}")
        if set(map(albums.comparable, marks.albums)) & set(map(albums.comparable, marks.not_albums)):
            raise PhotobrowserError("A photo cannot be both put in an album and taken out of it.")
        return self._typed.edit(partial(_changes, photos, marks))

    def hide_files(self, shown: Shown) -> "Edit":
        """Exactly these, and not the stacks that they lie on."""
        files = self._typed.seen(shown)
        return self._typed.edit(lambda typed, db: marking.hiding(typed, db, files))

    def create_album(self, name: str, shown: Shown) -> "Edit":
        photos = self._typed.seen(shown)

        def changes(typed: Typed, db: Database) -> list["Change"]:
            album = albums.naming(typed, name)
            return [album, *albums.adding(typed, db, album.id, photos)]

        return self._typed.edit(changes)

    def rename_album(self, album: int, name: str) -> "Edit":
        return self._change(album, lambda typed, _: [albums.naming(typed, name, album)])

    def delete_album(self, album: int) -> "Edit":
        return self._typed.edit(
            lambda typed, _: [UserCollection(album, albums.name_of(typed, album), is_removed=True)]
        )

    def add_to_album(self, album: int, shown: Shown) -> "Edit":
        photos = self._typed.seen(shown)
        return self._change(album, lambda typed, db: albums.adding(typed, db, album, photos))

    def take_out_of_album(self, album: int, shown: Shown) -> "Edit":
        photos = self._typed.seen(shown)
        return self._change(album, lambda typed, db: albums.taking_out(typed, db, album, photos))

    def move_in_album(self, album: int, shown: Shown, before: str | None) -> "Edit":
        """In front of the photo `before`, or with None to the end."""
        photos = self._typed.seen(shown)
        following = None if before is None else self._typed.target(before)
        return self._change(album, lambda typed, db: albums.moving(typed, db, album, photos, following))

    def set_cover(self, album: int, shown: Shown) -> "Edit":
        """The first of the photos."""
        photos = self._typed.seen(shown)
        return self._change(
            album, lambda typed, db: albums.covering(typed, db, album, photos[0]) if photos else ()
        )

    def _change(self, album: int, changes: Callable[[Typed, Database], Iterable["Change"]]) -> "Edit":
        def checked(typed: Typed, db: Database) -> Iterable["Change"]:
            albums.name_of(typed, album)  # another window may have deleted it
            return changes(typed, db)

        return self._typed.edit(checked)


def _changes(photos: Sequence[Target], wanted: Marking, typed: Typed, db: Database) -> Iterator["Change"]:
    known = marks.albums(typed)
    # Two of the names may be of one photo that has moved, and so ask for the same change.
    yield from dict.fromkeys(marking.of_photos(typed, db, photos, wanted))
    for name in {albums.comparable(each): each for each in wanted.albums}.values():
        album = albums.named(name, known)
        if album is None:
            made = albums.naming(typed, name)
            album = made.id
            yield made
        yield from albums.adding(typed, db, album, photos)
    for name in {albums.comparable(each): each for each in wanted.not_albums}.values():
        if (album := albums.named(name, known)) is not None:
            yield from albums.taking_out(typed, db, album, photos)
