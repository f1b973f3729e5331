"""Walking a library's folder for photos, the files that accompany them, and caption tables."""

import os
import re
import stat
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path

from photobrowser.errors import Failure, Offline
from photobrowser.photos.companions import (
    COMPANION_ENDINGS,
    Companions,
    companions_of,
    folded_stem,
    left_for_videos,
)
from photobrowser.photos.limits import cause_of
from photobrowser.photos.names import (
    fold_name,
    is_left_by_file_manager,
    is_photo_name,
    is_skipped_file,
    is_skipped_folder,
    is_table_name,
    is_video_name,
    split_extension,
)
from photobrowser.photos.packages import holds_previews
from photobrowser.system.files import (
    ChangeTimes,
    change_time,
    is_hidden_folder,
    is_in_cloud,
    is_link,
    is_system_file,
    without_links,
)

_EDITING_ENDINGS = (".aae", ".acr", ".on1", ".pp3", ".dop")  # what editors note about a photo
# Where a Sony camera keeps small copies of its videos.
_PROXIES = re.compile(r"(?:^|/)(?:m4|xd)root/sub/$", re.IGNORECASE)
_SOURCE_CODE_ENDINGS = (".ts", ".mts")  # TypeScript has the extensions of MPEG's transport streams
_MAX_SOURCE_CODE_BYTES = 20_000_000
ONLY_IN_CLOUD = (
    "what is only in the cloud is not downloaded. Tell OneDrive, iCloud or the like to keep the folder "
    "on this computer"
)


@dataclass(frozen=True, slots=True)
class Stamp:
    """What tells whether a file has changed. A digest of its `repr` is stored, so its names must stay."""

    path: str
    size: int
    mtime_ns: int
    ctime_ns: int  # some editors keep both the size and the time of a file that they change
    # Reading it would download it. It is no part of `repr`.
    is_in_cloud: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class PhotoFile:
    stamp: Stamp
    companions: tuple[Stamp, ...]  # its XMP sidecars, Takeout JSON, text files and its folder's .picasa.ini
    has_namesake: bool = False  # another file of its stem, such as a video, to which an `a.xmp` may belong


@dataclass(frozen=True)
class FolderContents:
    photos: list[PhotoFile] = field(default_factory=list)  # with the videos, where those are wanted
    left_out: list[str] = field(default_factory=list)  # the videos, where they are not
    tables: list[Stamp] = field(default_factory=list)
    unreadable: list[Failure] = field(default_factory=list)  # sub-folders that could not be listed
    empty: list[str] = field(default_factory=list)  # sub-folders with nothing at all, and links to nowhere
    links: list[str] = field(default_factory=list)  # to folders, which the walk of a `Part` does not follow

    def add(self, other: "FolderContents") -> None:
        for name, found in vars(other).items():
            getattr(self, name).extend(found)

    def sort(self) -> None:
        self.photos.sort(key=lambda photo: photo.stamp.path)
        self.tables.sort(key=lambda table: table.path)
        self.unreadable.sort(key=lambda failure: failure.path)


@dataclass(frozen=True)
class Part:
    """Some folders of a root. Each is given as the prefix of its files' paths."""

    folders: frozenset[str]  # without their sub-folders
    trees: frozenset[str]  # with them; each lies in one of `folders`

    def holds(self, prefix: str) -> bool:
        return prefix in self.folders or not self.trees.isdisjoint(_prefixes_of(prefix))

    def touches(self, prefix: str) -> bool:
        """Whether it holds this folder or one below it."""
        return prefix in self._on_the_way or self.holds(prefix)

    @cached_property
    def _on_the_way(self) -> set[str]:
        return {"", *(each for folder in self.folders for each in _prefixes_of(folder))}


def scan(folder: Path, excluded: Collection[str] = (), *, with_videos: bool = False) -> FolderContents:
    """Everything of interest under the folder, sorted by path."""
    found = FolderContents()
    for _, contents in walk(folder, excluded, with_videos=with_videos):
        found.add(contents)
    found.sort()
    return found


def walk(
    folder: Path,
    excluded: Collection[str] = (),
    root_prefix: str = "",
    claim: Callable[[Path], bool] = lambda real: True,
    *,
    with_videos: bool = False,
    part: Part | None = None,
) -> Iterator[tuple[str, FolderContents]]:
    """Each folder's prefix, which begins with `root_prefix`, and what is in the folder itself.

    `claim` gets the real path of each folder, and refuses those that the walk of another folder lists.
    The folders that only lead to a `part` come without their files.
    """
    root = without_links(folder)
    visited = set(root.parents)  # a link to a folder above would pull in the library's neighbours
    wants_previews = holds_previews(without_links(root / root_prefix))  # the user chose just those
    waiting = deque([root_prefix])
    while waiting:
        prefix = waiting.pop()
        real = without_links(root / prefix)
        if real in visited or (holds_previews(real) and not wants_previews) or not claim(real):
            continue
        visited.add(real)
        found = FolderContents()
        try:
            with os.scandir(real) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            if prefix == root_prefix:
                raise Offline(why_not_listed(folder, error)) from error
            found.unreadable.append(Failure(prefix.rstrip("/"), cause_of(error)))
            yield prefix, found
            continue
        if prefix != root_prefix and all(is_left_by_file_manager(entry.name) for entry in entries):
            found.empty.append(prefix.rstrip("/"))
        files = []
        for entry in entries:
            if not _is_folder(entry):
                files.append(entry)
                is_dangling = is_link(entry) and not os.path.exists(entry)
                if is_dangling and (part is None or part.touches(f"{prefix}{entry.name}/")):
                    found.empty.append(prefix + entry.name)
            elif not _is_passed_over(entry) and prefix + entry.name not in excluded:
                inner = f"{prefix}{entry.name}/"
                if part is None:
                    # Links wait until last, so that a photo is listed under its real path where it has one.
                    (waiting.appendleft if is_link(entry) else waiting.append)(inner)
                elif part.touches(inner):
                    (found.links if is_link(entry) else waiting).append(inner)
        if part is None or part.holds(prefix):
            _add_files(found, real, prefix, files, with_videos)
        yield prefix, found


def scan_one(folder: Path, prefix: str = "") -> list[PhotoFile]:
    """The photos and videos in the folder itself; none if it cannot be listed."""
    found = FolderContents()
    with suppress(OSError), os.scandir(folder) as listing:
        files = (entry for entry in listing if not _is_folder(entry))
        _add_files(found, folder, prefix, sorted(files, key=lambda entry: entry.name), with_videos=True)
    return found.photos


def files_by_name(folder: Path) -> dict[str, PhotoFile]:
    return {photo.stamp.path: photo for photo in scan_one(folder)}


def stamp_of(file: Path) -> Stamp | None:
    """None where it is out of reach."""
    with suppress(OSError):
        status = file.stat()
        changed = change_time(file, status)
        return Stamp(file.name, status.st_size, status.st_mtime_ns, changed, is_in_cloud(status))
    return None


def is_only_in_cloud(file: Path) -> bool:
    """Reading it would download it, which no work on many photos may do unasked."""
    with suppress(OSError):
        return is_in_cloud(file.stat())
    return False


def _prefixes_of(prefix: str) -> Iterator[str]:
    """Its own and those of the folders above it."""
    return accumulate(f"{name}/" for name in prefix.split("/")[:-1])


def why_not_listed(folder: Path, error: OSError) -> str:
    if os.path.isfile(folder):  # each system has its own error for that
        return f"{folder} is not a folder."
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"The folder {folder} does not exist. If it is on a drive, connect the drive."
    return f"The folder {folder} cannot be listed: {cause_of(error)}."


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads back to itself
        return False


def _is_passed_over(folder: os.DirEntry[str]) -> bool:
    return is_skipped_folder(folder.name) or is_hidden_folder(folder)


def _add_files(
    found: FolderContents, folder: Path, prefix: str, files: Iterable[os.DirEntry[str]], with_videos: bool
) -> None:
    stamp = partial(_stamp, ChangeTimes(folder), prefix)
    photos = []
    videos = []
    others = []
    companions: Companions = {}
    for entry in files:
        if is_skipped_file(entry.name):
            continue
        if is_photo_name(entry.name):
            if not is_system_file(entry):
                photos.append(entry)
        elif is_table_name(entry.name):
            if table := stamp(entry):
                found.tables.append(table)
        elif entry.name.lower().endswith(COMPANION_ENDINGS):
            companions.setdefault(fold_name(entry.name), []).append(entry)
        elif is_video_name(entry.name) and not _PROXIES.search(prefix) and not _is_source_code(entry):
            videos.append(entry)
        elif not entry.name.lower().endswith(_EDITING_ENDINGS):
            others.append(entry)
    stems = Counter(map(folded_stem, photos + videos + others)) if companions else Counter()
    found.photos.extend(_with_companions(stamp, photos, companions, stems))
    if not with_videos:
        found.left_out.extend(prefix + entry.name for entry in videos)
    elif videos:
        found.photos.extend(_with_companions(stamp, videos, left_for_videos(photos, companions), stems))


def _is_source_code(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        is_candidate = entry.name.endswith(_SOURCE_CODE_ENDINGS) and entry.is_file()
        if is_candidate and entry.stat().st_size <= _MAX_SOURCE_CODE_BYTES and not is_in_cloud(entry.stat()):
            with Path(entry).open("rb") as file:
                return b"\0" not in file.read(8192)
    return False


def _with_companions(
    stamp: Callable[[os.DirEntry[str]], Stamp | None],
    files: Sequence[os.DirEntry[str]],
    companions: Companions,
    stems: Counter[str],
) -> Iterator[PhotoFile]:
    has_json = any(name.endswith(".json") for name in companions)
    names = {entry.name for entry in files} if companions else set()
    names |= {split_extension(name)[0] for name in names}
    for entry in files:
        if its_stamp := stamp(entry):
            has_namesake = bool(stems) and stems[folded_stem(entry)] > 1
            own = companions_of(entry.name, companions, names, has_json, has_namesake) if companions else []
            yield PhotoFile(its_stamp, tuple(filter(None, map(stamp, own))), has_namesake)


def _stamp(times: ChangeTimes, prefix: str, entry: os.DirEntry[str]) -> Stamp | None:
    try:
        status = entry.stat()  # the entry keeps the answer, so a shared sidecar costs one call
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not entry.is_symlink():
            return None
        # It stays in the list, and reading it will report the cause.
        return Stamp(prefix + entry.name, 0, 0, 0)
    if not stat.S_ISREG(status.st_mode):
        return None
    changed = times.of(entry.name, status)
    return Stamp(prefix + entry.name, status.st_size, status.st_mtime_ns, changed, is_in_cloud(status))
