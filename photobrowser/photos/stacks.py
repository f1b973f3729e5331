"""Which files are one photo: identical or smaller copies, RAW and JPEG, edits, a Live Photo's video."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from photobrowser.photos import live
from photobrowser.photos.copy_names import is_filed_as_copy, is_named_as_copy
from photobrowser.photos.live import File as File
from photobrowser.photos.names import RAW_EXTENSIONS, extension_of, is_video_name
from photobrowser.photos.packages import originals_folder
from photobrowser.photos.versions import Version, read_name


class _Rank(NamedTuple):
    """The lowest lies on top."""

    is_video: bool
    is_smaller_copy: bool
    is_raw: bool
    version: Version
    is_stripped: bool  # of its metadata
    is_filed_as_copy: bool
    is_named_as_copy: bool
    loneliness: int
    length: int
    path: str

    @classmethod
    def of(cls, file: File, version: Version) -> "_Rank":
        return cls(
            is_video=file.duration is not None,
            is_smaller_copy=bool(file.original),
            is_raw=extension_of(file.path) in RAW_EXTENSIONS,
            version=version,
            is_stripped=not file.camera_time,
            is_filed_as_copy=is_filed_as_copy(file.path),
            is_named_as_copy=is_named_as_copy(file.path),
            loneliness=-file.neighbours,
            length=len(file.path),
            path=file.path,
        )

    @property
    def is_plain(self) -> bool:
        return self.version == Version.ORIGINAL and not self.is_raw


def covers(files: Sequence[File]) -> dict[int, int]:
    """For each file that lies under another, the one on top: an edit first, and RAW or smaller files last."""
    parents: dict[int, int] = {}
    ranks: dict[int, _Rank] = {}

    def top(file: int) -> int:
        chain = []
        while file in parents:
            chain.append(file)
            file = parents[file]
        for each in chain:  # so that no chain is walked twice
            parents[each] = file
        return file

    def join(one: int, other: int) -> None:
        best, rest = sorted((top(one), top(other)), key=ranks.__getitem__)
        if best != rest:
            parents[rest] = best

    first_with_picture: dict[int, int] = {}
    namesakes: dict[tuple[str, str, bool], list[File]] = defaultdict(list)
    for file in files:
        folder, _, name = file.path.rpartition("/")
        shot, version = read_name(name)
        if originals := originals_folder(folder):
            folder, version = originals, Version.EDIT
        ranks[file.id] = _Rank.of(file, version)
        # A Pixel's name is its moment in UTC, so one dated by that alone may seem to be of another day.
        dated = file._replace(taken=None) if shot.startswith("pxl_") else file
        namesakes[folder, shot, file.duration is None].append(dated)
        if file.picture:
            join(file.id, first_with_picture.setdefault(file.picture, file.id))
    for file in files:
        if file.original and file.original in first_with_picture:
            join(file.id, first_with_picture[file.original])
    for group in namesakes.values():
        if len(group) > 1:
            for file, partner in _partners(group, ranks):
                join(file.id, partner.id)
    if videos := [file for file in files if file.duration is not None]:
        for video, still in live.pairs(videos, [file for file in files if file.duration is None]):
            if ranks[top(video.id)].is_video:  # or its copies would join two stills
                join(video.id, still.id)
    return {file: top(file) for file in list(parents)}


def shots_of(path: str) -> set[tuple[str, str]]:
    """Each a folder and a shot. Two files are stacked by their names only if they have one in common."""
    folder, _, name = path.rpartition("/")
    shots = {read_name(name).shot}
    if is_video_name(name):
        shots.add(live.shot_of_video(name))
    return {(originals_folder(folder) or folder, shot) for shot in shots}


def on_top(paths: Mapping[int, str], originals: Mapping[int, int | None] | None = None) -> int:
    """The file that would lie on top of these, judged by their paths. All go by id.

    `originals` has the picture of which each is a smaller copy, if any.
    """

    def rank(id: int) -> _Rank:
        duration = 0.0 if is_video_name(paths[id]) else None
        file = File(id, paths[id], None, None, None, (originals or {}).get(id), duration)
        return _Rank.of(file, read_name(file.path.rpartition("/")[2]).version)

    return min(paths, key=rank)


def _partners(namesakes: Sequence[File], ranks: dict[int, _Rank]) -> Iterator[tuple[File, File]]:
    """Each edit or RAW file with one of its day: a plain one of its type, else any plain one, else any.

    Two plain files of one name, a.jpg and a.png, need not be related; nor need two from different days.
    """
    plain = [file for file in namesakes if ranks[file.id].is_plain]
    by_extension = defaultdict(list)
    for file in plain:
        by_extension[extension_of(file.path)].append(file)
    of_type = {extension: _ByDay(files) for extension, files in by_extension.items()}
    plain_first = _ByDay([*plain, *(file for file in namesakes if not ranks[file.id].is_plain)])
    for file in namesakes:
        if not ranks[file.id].is_plain:
            preferred = of_type.get(extension_of(file.path), plain_first)
            if partner := preferred.first_for(file) or plain_first.first_for(file):
                yield file, partner


class _ByDay:
    """Finds the first other file of the same day without a search. An undated file suits any day."""

    def __init__(self, files: Sequence[File]) -> None:
        self._files = files
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, file in enumerate(files):
            for day in _days(file):
                self._positions[day].append(position)

    def first_for(self, file: File) -> File | None:
        # Two of each are enough, as only one can be the file itself.
        positions: Iterable[int] = range(len(self._files))[:2]
        if file.taken:
            positions = sorted(each for day in {*_days(file), ""} for each in self._positions[day][:2])
        return next((self._files[each] for each in positions if self._files[each] != file), None)


def _days(file: File) -> set[str]:
    """By the date taken, and by the camera's own time."""
    if not file.taken:
        return {""}
    return {moment.partition("T")[0] for moment in (file.taken, file.camera_time) if moment}
