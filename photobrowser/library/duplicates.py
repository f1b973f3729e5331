"""A library's groups of duplicates, and what can be done about them. Each change is one step of undo."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from photobrowser.annotations import duplicates as deciding
from photobrowser.annotations import recovery
from photobrowser.annotations.duplicates import ALL_KEPT, NOT_SAME, Choice, Tally
from photobrowser.annotations.targets import Target
from photobrowser.library.typed_data import TypedData
from photobrowser.photos.duplicates.families import Answers
from photobrowser.photos.duplicates.files import Candidate
from photobrowser.photos.duplicates.groups import Group, Kind, groups
from photobrowser.search.marks import marks_of
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import catching_up, database, duplicates, neighbours
from photobrowser.store.database import Database
from photobrowser.store.typed import database as typed_database
from photobrowser.store.typed.annotations import Annotation
from photobrowser.store.typed.database import Typed
from photobrowser.system.files import without_links

if TYPE_CHECKING:
    from photobrowser.annotations.editing import Edit

MIN_PROFILE_BYTES = 400  # chosen; a compact Display P3 profile has about 500
Keeping = tuple[Group, Collection[str]]  # with the paths of the files to keep


class Duplicates:
    """Safe to use from several threads."""

    def __init__(self, directory: Path, typed: TypedData) -> None:
        self._directory = directory
        self._typed = typed

    def groups(self, snapshot: Snapshot) -> Sequence[Group]:
        """The same object until the index or the typed data changes."""
        return snapshot.until_edited("duplicates", lambda: self._read(snapshot))

    def is_all_compared(self) -> bool:
        """Otherwise the next indexing run may find more."""
        with database.read_transaction(self._directory) as db:
            are_followed = duplicates.are_of_this_method(db) and catching_up.has_followed_files(db)
            return are_followed or duplicates.is_all_compared(db)

    def hide_rest(self, keeping: Sequence[Keeping]) -> tuple["Edit", Tally]:
        choices = self._choices(keeping)
        tally = Tally()

        def changes(typed: Typed, db: Database) -> Iterator[Annotation]:
            nonlocal tally
            tally = Tally()  # after a restore, the edit is made a second time
            for choice in choices:
                yield from deciding.hiding_the_rest(typed, db, choice, tally)

        return self._typed.edit(changes), tally

    def dismiss(self, group: Group, *, are_different: bool) -> "Edit":
        """It is not offered again. Where they `are_different`, a resized copy also leaves its stack."""
        photos = list(self._seen(group.files).values())
        kind = NOT_SAME if are_different else ALL_KEPT
        return self._typed.edit(lambda typed, db: deciding.answering(typed, db, photos, kind))

    def safe_to_delete(self, folder: Path, keeping: Sequence[Keeping]) -> tuple[list[str], int]:
        """The files that are not kept and whose loss would cost nothing, and how many others there are."""

        def bearing_more() -> set[str]:
            with (
                database.read_transaction(self._directory) as db,
                typed_database.read_transaction(self._directory) as typed,
            ):
                return {path for each in choices for path in deciding.bearing_more(typed, db, each)}

        choices = self._choices(keeping)
        needed = recovery.recovering(self._directory, bearing_more)
        safe = [
            path
            for (group, kept), choice in zip(keeping, choices, strict=True)
            if any(os.path.isfile(folder / each.path) for each in choice.kept)
            for path in spare_paths(folder, group, kept)
            if path not in needed
        ]
        larger = {path for group, kept in keeping for path in _with_more_metadata(group, kept)}
        safe = [path for path in safe if path not in larger]
        return safe, sum(len(choice.rest) for choice in choices) - len(safe)

    def _choices(self, keeping: Sequence[Keeping]) -> list[Choice]:
        seen = self._seen(file for group, _ in keeping for file in group.files)
        return [
            Choice(
                [seen[path] for path in group.paths if path in kept and path in seen],
                [seen[path] for path in group.paths if path not in kept and path in seen],
                are_copies=group.kind != Kind.BURST,
            )
            for group, kept in keeping
        ]

    def _seen(self, files: Iterable[Candidate]) -> dict[str, Target]:
        return {each.path: each for each in self._typed.seen({file.path: file.picture for file in files})}

    def _read(self, snapshot: Snapshot) -> list[Group]:
        marks = marks_of(snapshot)
        covers = snapshot.catalogue.covers
        stars = dict(
            zip(covers[marks.stars > 0].tolist(), marks.stars[marks.stars > 0].tolist(), strict=True)
        )
        favourites = set(covers[marks.is_favourite].tolist())
        with snapshot.transaction() as db:

            def answers() -> Answers:
                with typed_database.read_transaction(self._directory) as typed:
                    return deciding.answers(typed, db)

            said = recovery.recovering(self._directory, answers)
            frames = duplicates.fingerprints_of_frames(db)
            files = neighbours.counted(db, duplicates.candidates(db))
            return groups(files, duplicates.matches(db), frames, said, favourites, stars)


def spare_paths(folder: Path, group: Group, kept: Collection[str]) -> list[str]:
    """Of the files that are not kept, without one that a kept link leads to, which is no copy."""
    files = (folder / path for path in kept)
    needed = {without_links(file) for file in files if os.path.islink(file)}
    rest = [path for path in group.paths if path not in kept]
    return [path for path in rest if without_links(folder / path) not in needed] if needed else rest


def _with_more_metadata(group: Group, kept: Collection[str]) -> list[str]:
    """Of files with the same image data, a larger one may hold a colour profile that the others lack."""
    sizes: dict[int, int] = {}  # by picture: the largest file that is kept
    for file in group.files:
        if file.path in kept:
            sizes[file.picture] = max(sizes.get(file.picture, 0), file.size)
    return [
        file.path
        for file in group.files
        if file.size >= sizes.get(file.picture, file.size) + MIN_PROFILE_BYTES
    ]
