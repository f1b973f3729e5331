"""Exporting photos to a folder, as JPEG files or as their originals. A video is always copied as it is."""

import errno
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing.job import FILE_TIMEOUT
from photobrowser.jobs import Cancelled, Control, Progress, Report
from photobrowser.library import OpenLibrary
from photobrowser.library.export import destinations
from photobrowser.library.export.sources import Sources
from photobrowser.photos.export import naming, placing
from photobrowser.photos.export.placing import NewFile
from photobrowser.photos.export.records import Original
from photobrowser.photos.finding import stamp_of
from photobrowser.photos.names import fold_name, is_video_name
from photobrowser.workers import Pool, Worker, cores

TASKS = "photobrowser.photos.export.tasks"
STAGE = "Exporting"
MAX_WORKERS = 4  # each may hold a whole picture a few times over
# These concern one file. Any other failure to write would befall all the rest too.
_OF_ONE_FILE = errno.EFBIG, errno.EINVAL, errno.EILSEQ, errno.ENAMETOOLONG


@dataclass(frozen=True)
class ExportOptions:
    as_originals: bool = False
    is_numbered: bool = True
    longest: int | None = None  # pixels on a JPEG's longer side; None for its full size
    keeps_position: bool = True  # in a JPEG; an original or a video always does
    with_companions: bool = True  # an original's RAW file, Live Photo video and XMP sidecars


@dataclass(frozen=True)
class Exported:
    files: tuple[Path, ...]  # one for each photo, without its companions, in the order given
    failures: tuple[Failure, ...]
    was_cancelled: bool = False
    ended_by: str = ""  # why nothing more could be written


@dataclass(frozen=True)
class _Item:
    number: int
    path: str
    stem: str


def export_photos(
    library: OpenLibrary,
    paths: Sequence[str],
    folder: Path,
    options: ExportOptions,
    report: Report,
    control: Control,
) -> Exported:
    """A photo that cannot be exported is listed, and the rest go on. The folder is made if need be."""
    is_new = not os.path.lexists(folder)
    stems = naming.FreeStems(_prepare(folder))
    make = partial(_make, Sources(library), options, control)
    files: dict[int, Path] = {}
    failures: dict[int, Failure] = {}
    was_cancelled = False
    ended_by = ""

    def items() -> Iterator[_Item]:
        for number, path in enumerate(paths, 1):
            name = path.rpartition("/")[2]
            stem = naming.stem_for(
                name, number if options.is_numbered and len(paths) > 1 else None, len(paths)
            )
            yield _Item(number, path, stems.take(stem))

    def finish(item: _Item, made: "Future[list[NewFile]]") -> None:
        try:
            files[item.number] = placing.place(folder, item.stem, made.result(), stems)[0]
        except PhotobrowserError as error:
            failures[item.number] = Failure(item.path, str(error))
        except OSError as error:
            if error.errno not in _OF_ONE_FILE:
                raise
            failures[item.number] = Failure(item.path, f"it cannot be written there ({error.strerror})")

    report(Progress(STAGE, 0, len(paths)))
    try:
        with Pool(max(min(cores(), MAX_WORKERS, len(paths)), 1)) as pool:
            for item, made in pool.each(make, items(), control):
                finish(item, made)
                report(Progress(STAGE, len(files) + len(failures), len(paths)))
                if len(files) + len(failures) < len(paths):
                    control.check()
    except Cancelled:
        was_cancelled = True
    except OSError as error:
        ended_by = _why_not_written(folder, error)
    if is_new and not files:
        with suppress(OSError):
            folder.rmdir()
    return Exported(
        tuple(files[number] for number in sorted(files)),
        tuple(failures[number] for number in sorted(failures)),
        was_cancelled,
        ended_by,
    )


def _prepare(folder: Path) -> list[str]:
    """The names in it."""
    if problem := destinations.look_at(folder, ()).problem:
        raise PhotobrowserError(problem)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return os.listdir(folder) if os.access(folder, os.R_OK) else []  # a drop box cannot be listed
    except OSError as error:
        raise PhotobrowserError(_why_not_written(folder, error)) from error


def _why_not_written(folder: Path, error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The drive of {folder} is full."
    return f"Nothing can be written to {folder} ({error.strerror or error})."


def _make(
    sources: Sources, options: ExportOptions, control: Control, worker: Worker, item: _Item
) -> list[NewFile]:
    """The photo's own file is the first. An original is read only as it is written."""
    call = partial(worker.call, timeout=FILE_TIMEOUT)
    if not options.as_originals:
        if is_video_name(item.path):
            return [_copy(sources.of(item.path)[0], control)]
        content = call(f"{TASKS}:jpeg", *sources.of(item.path), options.longest, options.keeps_position)
        return [NewFile(".jpg", content)]
    files: dict[str, NewFile] = {}  # by ending, as a JPEG and its RAW file may share an `a.xmp`
    for path in [item.path, *(sources.accompanying(item.path) if options.with_companions else ())]:
        try:
            source, facts = sources.of(path)
            made = [_copy(source, control)]
            if options.with_companions and (sidecar := call(f"{TASKS}:sidecar", source, facts)):
                made.append(NewFile(*sidecar))
        except PhotobrowserError as error:
            if path == item.path:
                raise
            kind = "video" if is_video_name(path) else "RAW file"
            raise PhotobrowserError(f"its {kind} {path} cannot go with it: {error}") from error
        for file in made:
            files.setdefault(fold_name(file.ending), file)
    return list(files.values())


def _copy(source: Original, control: Control) -> NewFile:
    stamp = stamp_of(source.file)
    content = placing.chunks_of(source.file, control)
    return NewFile(source.file.suffix, content, stamp.mtime_ns if stamp else None)
