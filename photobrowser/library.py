"""One opened folder: what the window, the command line and the Python API all call."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from photobrowser.atomic import write_atomically
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS
from photobrowser.language.words import words as split_words
from photobrowser.networks import engines
from photobrowser.photos.metadata.description import TYPED
from photobrowser.photos.tables import exports
from photobrowser.search import topics
from photobrowser.search.references import Reference, References, path_in_library
from photobrowser.search.snapshot import Snapshot, Snapshots
from photobrowser.search.topics import Topic
from photobrowser.store import database, photos, pictures, problems, settings, typed
from photobrowser.store.photos import Photo
from photobrowser.store.typed import Target, TopicChoice
from photobrowser.workers import Worker, WorkerLost

if TYPE_CHECKING:
    from photobrowser.indexing.edits import Edit


class OpenLibrary:
    """Safe to use from several threads."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.folder = Path(settings.read(directory).folder)
        self._snapshots = Snapshots(directory, partial(_topic_choices, directory))

    @classmethod
    def of(cls, folder: Path, *, create: bool = False) -> Self:
        folder = Path(os.path.realpath(folder.expanduser()))
        if directory := settings.find(folder):
            return cls(directory)
        if not folder.is_dir():
            raise PhotobrowserError(f"{folder} {'is not a folder' if folder.exists() else 'does not exist'}.")
        if not create:
            raise PhotobrowserError(f'{folder} has no library yet. Run: photobrowser index "{folder}"')
        return cls(settings.find_or_create(folder))

    @classmethod
    def moved(cls, old: Path, new: Path) -> None:
        """Hand the old folder's library to the new one. Doing it twice does no harm."""
        old = Path(os.path.realpath(old.expanduser()))
        if directory := settings.find(old):
            cls(directory).locate(new)
        elif not settings.find(Path(os.path.realpath(new))):
            raise PhotobrowserError(f"There is no library for {old}, so none can be moved.")

    @property
    def settings(self) -> settings.Settings:
        return settings.read(self.directory)

    @property
    def is_indexed(self) -> bool:
        return (self.directory / database.FILE).exists()

    def change(self, **values: Any) -> None:
        settings.change(self.directory, **values)

    def locate(self, folder: Path) -> None:
        """The photos are now in this folder."""
        folder = Path(os.path.realpath(folder.expanduser()))
        if not folder.is_dir():
            raise PhotobrowserError(f"{folder} is not a folder.")
        directory = settings.find(folder)
        if directory and directory != self.directory and not typed.exists(directory):
            other = OpenLibrary(directory)  # the folder may have been opened as a new one first
            paths = [set(each.snapshot().catalogue.rows) for each in (self, other) if each.is_indexed]
            if len(paths) < 2 or paths[0] & paths[1]:
                other.forget()
        settings.move(self.directory, folder)
        self.folder = folder

    def reading(self, sentence: str = "") -> AbstractContextManager[Snapshot]:
        """For one search: all that is read within the block is of one revision of the index."""
        return self._snapshots.reading(sentence)

    def snapshot(self) -> Snapshot:
        """For a look at the catalogue. To search, use `reading`."""
        with self.reading() as snapshot:
            return snapshot

    def photos(self) -> list[Photo]:
        with database.read_transaction(self.directory) as db:
            return list(photos.every(db))

    def photo(self, path: str) -> Photo | None:
        with database.read_transaction(self.directory) as db:
            return photos.at(db, path)

    def problems(self) -> tuple[list[Failure], list[Failure]]:
        """Failures and warnings."""
        with database.read_transaction(self.directory) as db:
            return problems.failures(db), problems.warnings(db)

    def thumbnails(self, owners: Sequence[tuple[int, int]]) -> list[tuple[bytes | None, str]]:
        """For each picture and writing, the thumbnail and the first line."""
        with database.read_transaction(self.directory) as db:
            return [(pictures.thumbnail(db, p), "".join(photos.lines(db, w)[:1])) for p, w in owners]

    def preview(self, worker: Worker, path: str, side: int) -> bytes:
        """An upright JPEG made from the file itself. The path may also be that of any other picture."""
        with database.read_transaction(self.directory) as db:
            orientation = photos.orientation(db, path)
        return bytes(
            worker.call(f"{TASKS}:preview", str(self.folder / path), orientation, side, timeout=FILE_TIMEOUT)
        )

    def path_of(self, photo: str) -> str | None:
        """The library's own name for a photo given by any path; None for a file outside it."""
        return path_in_library(self.snapshot().catalogue, self.folder, photo)

    def references(self, worker: Worker | None = None) -> References:
        """Pictures from outside are analysed by the worker. Closing it stops that."""
        process = worker or Worker()

        def inspect(file: str, makers: list[str]) -> Mapping[str, Any]:
            try:
                return process.call(f"{TASKS}:inspect", file, makers, timeout=FILE_TIMEOUT)
            except WorkerLost as error:
                return {"failure": str(error)}
            finally:
                process.end()

        return References(lambda: self.folder, inspect)

    def reference(self, snapshot: Snapshot, photo: str, worker: Worker | None = None) -> Reference:
        return self.references(worker).resolve(snapshot, photo)

    def topics(self, snapshot: Snapshot) -> list[Topic]:
        return topics.of_library(snapshot)

    def choose_for_topic(self, topic: Topic, name: str, is_hidden: bool) -> None:
        """An empty name gives the topic its words back."""
        with typed.changing(self.directory) as db:
            id = topic.choice.id if topic.choice else None
            typed.put_topic_choice(db, id, topic.words, " ".join(name.split()), is_hidden)

    def target(self, path: str) -> Target:
        with database.read_transaction(self.directory) as db:
            return Target(path, pictures.key_at(db, path))

    def save_captions(self, captions: Mapping[Target, str]) -> "Edit":
        from photobrowser.indexing import edits  # loads exiv2, which searching does not need

        encode = self._snapshots.encoders.minilm.encode_texts if engines.is_ready(engines.DEFAULT) else None
        return edits.save(self.directory, captions, encode)

    def with_words_added(self, paths: list[str], words: str) -> dict[Target, str]:
        """Each photo's first caption with the words at its end, unless it has them already."""
        with database.read_transaction(self.directory) as db:
            found = {Target(path, pictures.key_at(db, path)): photos.at(db, path) for path in paths}
        first = {each: photo.captions[0] if photo and photo.captions else "" for each, photo in found.items()}
        return {each: added for each, old in first.items() if (added := with_words(old, words)) != old}

    def earlier_captions(self, path: str) -> list[str]:
        with typed.reading(self.directory) as db:
            return typed.history(db, path)

    def export_captions(self, file: Path, *, overwrite: bool) -> int:
        """Returns how many were written. What was typed for photos that are gone is among them."""
        if file.suffix.lower() != ".csv":
            raise PhotobrowserError(f"{file}: the name of an export must end in .csv.")
        if not file.parent.is_dir():
            raise PhotobrowserError(f"Cannot write {file}: there is no folder {file.parent}.")
        if file.exists() and not overwrite:
            raise PhotobrowserError(f"{file} exists. Choose another name, or allow it to be overwritten.")
        listed = self.photos()
        rows = [
            (p.path, *caption) for p in listed for caption in zip(p.captions, p.caption_sources, strict=True)
        ]
        shown = {row[:2] for row in rows}
        with typed.reading(self.directory) as db:
            lost = [each for each in typed.current(db) if each.text and (each.path, each.text) not in shown]
        rows += [(each.path, each.text, f"{TYPED}; {exports.MISSING}") for each in lost]
        try:
            write_atomically(file, exports.format(rows))
        except OSError as error:
            raise PhotobrowserError(f"Cannot write {file}: {error.strerror}.") from error
        return len(rows)

    def bytes_used(self) -> int:
        return sum(file.stat().st_size for file in self.directory.rglob("*") if file.is_file())

    def forget(self) -> Path | None:
        """Delete the library. Returns where its typed captions were put, if it had any."""
        kept = None
        try:
            if typed.exists(self.directory):
                with suppress(database.DamagedIndex):
                    self.photos()
                if database.is_damaged(self.directory):  # what was typed can be exported without it
                    database.set_aside(self.directory)
                kept = (
                    self.directory.parents[1] / "forgotten" / f"{self.folder.name}-{self.directory.name[:8]}"
                )
                kept.mkdir(parents=True, exist_ok=True)
                self.export_captions(kept / "captions.csv", overwrite=True)
                shutil.copy2(self.directory / typed.FILE, kept)
            shutil.rmtree(self.directory)
        except OSError as error:
            raise PhotobrowserError(f"Cannot delete {error.filename}: {error.strerror}.") from error
        return kept


def _topic_choices(directory: Path) -> list[TopicChoice]:
    with typed.reading(directory) as db:
        return typed.topic_choices(db)


def with_words(caption: str, words: str) -> str:
    words = " ".join(words.split())
    new, old = (" ".join(split_words(text)).casefold() for text in (words, caption))
    if not words or (new and f" {new} " in f" {old} "):
        return caption
    return f"{caption}{' ' if caption[-1] in '.,!?;:' else ', '}{words}" if caption else words
