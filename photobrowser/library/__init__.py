"""One opened folder: what the window, the command line and the Python API all call."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from photobrowser.annotations import marks
from photobrowser.annotations.targets import Target
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing import upgrading
from photobrowser.indexing.job import FILE_TIMEOUT, TASKS
from photobrowser.jobs import Control, Report, ignore
from photobrowser.library.duplicates import Duplicates
from photobrowser.library.export import caption_table, files, mark_table
from photobrowser.library.folders import Folders
from photobrowser.library.mark_edits import MarkEdits
from photobrowser.library.topic_edits import TopicEdits
from photobrowser.library.trip_edits import TripEdits
from photobrowser.library.typed_data import Encode, TypedData
from photobrowser.locations import real_folder
from photobrowser.networks import engines
from photobrowser.photos.finding import stamp_of
from photobrowser.photos.formats.source import Source
from photobrowser.photos.names import is_video_name
from photobrowser.search import topics
from photobrowser.search.references import References, path_in_library
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.snapshots import Snapshots
from photobrowser.search.topics import Topic
from photobrowser.store import (
    database,
    forgetting,
    listing,
    migrations,
    photos,
    picture_texts,
    pictures,
    problems,
    schema,
    settings,
    texts,
    videos,
)
from photobrowser.store.listing import Photo, Properties
from photobrowser.store.photos import Record
from photobrowser.store.typed import backups
from photobrowser.store.typed import database as typed_database
from photobrowser.workers import TaskFailed, Worker


class OpenLibrary:
    """Safe to use from several threads."""

    def __init__(self, directory: Path, report: Report = ignore, control: Control | None = None) -> None:
        """A library of an earlier format is upgraded first, which can take a while."""
        upgrading.upgrade(directory, report, control or Control())
        forgetting.delete_remains(directory.parent)
        self.directory = directory
        self.folder = Path(settings.read(directory).folder)
        self.folders = Folders(directory)
        self.typed = typed = TypedData(directory, self._sentence_encoder)
        self._snapshots = Snapshots(directory, typed)
        self.marks = MarkEdits(typed)
        self.duplicates = Duplicates(directory, typed)
        self.topic_edits = TopicEdits(directory, typed, self.reading)
        self.trip_edits = TripEdits(directory, typed, self.reading)

    @classmethod
    def of(cls, folder: Path, *, create: bool = False, report: Report = ignore) -> Self:
        return cls(cls.directory_of(folder, create=create), report)

    @staticmethod
    def directory_of(folder: Path, *, create: bool = False) -> Path:
        """Where the folder's library is stored."""
        schema.check_sqlite()
        folder = real_folder(folder)
        if directory := settings.find(folder):
            return directory
        if not folder.is_dir():
            raise PhotobrowserError(f"{folder} {'is not a folder' if folder.exists() else 'does not exist'}.")
        if create:
            return settings.find_or_create(folder)
        command = f'photobrowser index "{folder}"'
        if main := settings.main_folder_with(folder):
            raise PhotobrowserError(
                f'{folder} is part of the library of "{main}", so give that folder. '
                f"For a separate library, run: {command}"
            )
        raise PhotobrowserError(f"{folder} has no library yet. Run: {command}")

    @staticmethod
    def needs_upgrade(directory: Path) -> bool:
        return migrations.is_outdated(directory)

    @classmethod
    def moved(cls, old: Path, new: Path, report: Report = ignore) -> None:
        """Hand the old folder's library to the new one. Doing it twice does no harm."""
        old = real_folder(old)
        if directory := settings.find(old):
            cls(directory, report).locate(new)
        elif not settings.find(real_folder(new)):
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
        folder = real_folder(folder)
        if not folder.is_dir():
            raise PhotobrowserError(f"{folder} is not a folder.")
        directory = settings.find(folder)
        if directory and directory != self.directory and not _has_typed_data(directory):
            other = OpenLibrary(directory)  # the folder may have been opened as a new one first
            paths = [each.snapshot().catalogue.rows for each in (self, other) if each.is_indexed]
            if len(paths) < 2 or not paths[0].keys().isdisjoint(paths[1]):
                other.forget()
        settings.move(self.directory, folder)
        self.folder = folder

    def reading(self, sentence: str = "", *, of_hidden: bool = False) -> AbstractContextManager[Snapshot]:
        """For one search: all that is read within the block is of one revision of the index."""
        return self._snapshots.reading(sentence, of_hidden=of_hidden)

    def snapshot(self, *, of_hidden: bool = False) -> Snapshot:
        """For a look at the catalogue. To search, use `reading`."""
        with self.reading(of_hidden=of_hidden) as snapshot:
            return snapshot

    def photos(self) -> list[Photo]:
        return list(self.iter_photos())

    def iter_photos(self) -> Iterator[Photo]:
        """Every file, the hidden ones too. The index stays open until the last."""
        typed = self.typed.marks()
        with database.read_transaction(self.directory) as db:
            read = picture_texts.by_path(db) if self.settings.text else {}
            for each in marks.applied(db, typed, listing.every(db)):
                yield replace(each, text=read[each.path]) if each.path in read else each

    def photo(self, path: str) -> Photo | None:
        """Its rating and favourite are the file's own, without what was marked here."""
        with database.read_transaction(self.directory) as db:
            return listing.at(db, path)

    def properties(self, path: str) -> Properties | None:
        with database.read_transaction(self.directory) as db:
            return listing.properties_at(db, path)

    def problems(self) -> tuple[list[Failure], list[Failure]]:
        """Failures and warnings."""
        with database.read_transaction(self.directory) as db:
            return problems.failures(db), problems.warnings(db)

    def video_count(self) -> int:
        with database.read_transaction(self.directory) as db:
            return videos.count(db)

    def videos_left_out(self) -> int:
        """How many the last scan passed over because videos are turned off."""
        with database.read_transaction(self.directory) as db:
            return videos.left_out(db)

    def thumbnails(self, owners: Sequence[tuple[int, int]]) -> list[tuple[bytes | None, str]]:
        """For each picture and text, the thumbnail and the first line."""
        with database.read_transaction(self.directory) as db:
            return [
                (pictures.thumbnail(db, picture), "".join(texts.lines(db, text)[:1]))
                for picture, text in owners
            ]

    def record_at_hand(self, path: str) -> Record | None:
        """The photo's record, or while its file is out of reach, that of an identical file that is there."""
        with database.read_transaction(self.directory) as db:
            record = photos.record(db, path)
            if record is None or record.key is None or os.path.exists(self.folder / path):
                return record
            identical = photos.records_with_key(db, record.key)
        return next((each for each in identical if _is_as_read(self.folder, each)), record)

    def source(self, path: str, version: int, side: int, second: float | None = None) -> Source:
        """What to decode for a photo, or for a video's frame at `second`, which is by default its poster."""
        record = self.record_at_hand(path)
        if record is None:
            return Source(self.folder / path, None, version, side, second)
        if second is None and is_video_name(path):
            with database.read_transaction(self.directory) as db:
                second = videos.poster_second(db, record.picture)
        return Source(self.folder / record.path, record.orientation, version, side, second)

    def preview(self, worker: Worker, path: str, side: int, second: float | None = None) -> bytes:
        """An upright JPEG made from the file itself. The path may also be that of any other picture."""
        source = self.source(path, 0, side, second)
        arguments = str(source.file), source.orientation, side, source.second
        return bytes(worker.call(f"{TASKS}:preview", *arguments, timeout=FILE_TIMEOUT))

    def path_of(self, photo: str) -> str | None:
        """The library's own name for a photo given by any path; None for a file outside it."""
        catalogues = (self.snapshot(of_hidden=each).catalogue for each in (False, True))
        return next(filter(None, (path_in_library(each, self.folder, photo) for each in catalogues)), None)

    def targets_of(self, given: Iterable[str]) -> tuple[list[Target], list[Failure]]:
        """The photos that have these paths now, each once, and the paths that name none."""
        found = []
        failures = []
        for photo in given:
            try:
                if path := self.path_of(photo):
                    found.append(self.typed.named(path))
                else:
                    failures.append(Failure(photo, f"it is not in the library of {self.folder}"))
            except PhotobrowserError as error:
                failures.append(Failure(photo, str(error).removesuffix(".")))
        return list(dict.fromkeys(found)), failures

    def references(self, worker: Worker | None = None) -> References:
        """Pictures from outside are analysed by the worker. Closing it stops that."""
        process = worker or Worker()

        def inspect(file: str, makers: list[str]) -> Mapping[str, Any]:
            try:
                return process.call(f"{TASKS}:inspect", file, makers, timeout=FILE_TIMEOUT)
            except TaskFailed as error:
                return {"failure": str(error)}
            finally:
                process.end()

        return References(lambda: self.folder, inspect)

    def topics(self, snapshot: Snapshot) -> list[Topic]:
        return topics.of_library(snapshot)

    def export_captions(self, file: Path, *, overwrite: bool) -> int:
        """Returns how many were written. What was typed for photos that are gone is among them."""
        files.check_csv(file, overwrite=overwrite)
        return caption_table.write(file, self.photos(), self.typed.captions())

    def export_marks(self, file: Path, *, overwrite: bool) -> int:
        """Returns how many photos have any. Those that are gone are among them."""
        files.check_csv(file, overwrite=overwrite)
        return mark_table.write(file, self.photos(), self.typed.every_mark())

    def bytes_used(self) -> int:
        return sum(file.stat().st_size for file in self.directory.rglob("*") if file.is_file())

    def forget(self) -> Path | None:
        """Delete the library. Returns where its typed data was put, if it had any."""
        kept = None
        try:
            captions = self.typed.captions()  # which also restores them, while the index is still there
            if typed_database.exists(self.directory):
                kept = (
                    self.directory.parents[1] / "forgotten" / f"{self.folder.name}-{self.directory.name[:8]}"
                )
                kept.mkdir(parents=True, exist_ok=True)
                listed, marked = self._photos_if_readable(), self.typed.every_mark()
                caption_table.write(kept / "captions.csv", listed, captions)
                if marked.marks or marked.albums:
                    mark_table.write(kept / "marks.csv", listed, marked)
                shutil.copy2(self.directory / typed_database.FILE, kept)
            forgetting.delete(self.directory)
        except OSError as error:
            raise PhotobrowserError(f"Cannot delete {error.filename}: {error.strerror}.") from error
        return kept

    def _photos_if_readable(self) -> list[Photo]:
        try:
            return self.photos()
        except database.DamagedIndex:
            return []

    def _sentence_encoder(self) -> Encode | None:
        return self._snapshots.encoders.minilm.encode_texts if engines.is_ready(engines.DEFAULT) else None


def _is_as_read(folder: Path, record: Record) -> bool:
    stamp = stamp_of(folder / record.path)
    return stamp is not None and photos.stamp_text(stamp) == record.stamp


def _has_typed_data(directory: Path) -> bool:
    return typed_database.exists(directory) or bool(backups.newest_first(directory))
