"""A library's own folder under the home, and `library.json` in it: its identity and the user's choices."""

import json
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from photobrowser import extras, locations
from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError
from photobrowser.networks import engines
from photobrowser.photos.names import fold_name
from photobrowser.store.schema import FORMAT

FILE = "library.json"
COPY = f"backups/{FILE}"
MAX_TOPICS = 500
MAIN_ROOT = 1


@dataclass(frozen=True)
class Root:
    """One of a library's folders. Its id stays when it moves, and is never given to another."""

    id: int
    folder: str

    @property
    def prefix(self) -> str:
        """Paths in the main folder are relative, and those in other folders absolute."""
        return "" if self.id == MAIN_ROOT else Path(self.folder).as_posix().rstrip("/") + "/"

    def holds(self, folder: str | Path) -> bool:
        """Whether that is this folder or lies in it."""
        return Path(folder).is_relative_to(self.folder)

    def name_of(self, path: Path) -> str:
        """What the library calls a file or folder in this one."""
        return self.prefix + path.relative_to(self.folder).as_posix()


@dataclass(frozen=True)
class Settings:
    folder: str
    engine: str = engines.DEFAULT.name
    topic_count: int | None = None  # None suits the number to the library's size
    sidecars: bool | None = None  # whether typed captions also go to XMP sidecars; None until asked
    videos: bool | None = None  # whether they are included; None until asked
    text: bool | None = None  # whether text in pictures is read; likewise
    excluded: tuple[str, ...] = ()  # the paths of sub-folders
    other_roots: tuple[Root, ...] = ()  # as they were added, so they may lie in each other
    removed_roots: tuple[Root, ...] = ()  # what was typed there is kept under their ids
    to_copy: tuple[str, ...] = ()  # the stored libraries of added folders, until a run has copied from them
    is_engine_chosen: bool = False  # otherwise it is only the default, which the window may improve on

    @property
    def sees_videos(self) -> bool:
        """They are turned on, and their extra is there."""
        return bool(self.videos) and extras.VIDEOS.is_installed

    @property
    def roots(self) -> tuple[Root, ...]:
        """Those that have photos, the main one first. A folder in the main one is only a part of that."""
        main = Root(MAIN_ROOT, self.folder)
        return main, *(each for each in self.other_roots if not main.holds(each.folder))

    @property
    def inactive_roots(self) -> tuple[Root, ...]:
        """The other roots: removed ones, and those inside the main folder. Typed data may still name them."""
        in_use = self.roots
        return tuple(each for each in (*self.other_roots, *self.removed_roots) if each not in in_use)


def root_holding(roots: Sequence[Root], path: str | Path) -> Root | None:
    """The root that holds an absolute path: the main one if it does, and otherwise the innermost."""
    holding = [root for root in roots if root.holds(path)]
    return max(holding, key=lambda root: (root.id == MAIN_ROOT, len(root.folder)), default=None)


def _is_root(value: Any) -> bool:
    types = {key: type(each) for key, each in value.items()} if isinstance(value, dict) else None
    return types == {"id": int, "folder": str}


def _are_roots(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_root, value))


def _is_answer(value: Any) -> bool:
    return value is None or isinstance(value, bool)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


_VALID: dict[str, Callable[[Any], bool]] = {
    "format": lambda value: type(value) is int and value >= 1,
    "folder": lambda value: isinstance(value, str) and bool(value),
    "engine": lambda value: value in engines.names(),
    "is_engine_chosen": lambda value: isinstance(value, bool),
    "topic_count": lambda value: value is None or (type(value) is int and 1 <= value <= MAX_TOPICS),
    "sidecars": _is_answer,
    "videos": _is_answer,
    "text": _is_answer,
    "excluded": _are_names,
    "other_roots": _are_roots,
    "removed_roots": _are_roots,
    "to_copy": _are_names,
}


def find(folder: Path) -> Path | None:
    """Where the library of a photo folder is stored, if it has one, even one whose settings are damaged."""
    folders = {each: _folder_in(each / FILE) for each in _directories()}
    owners = [each for each, named in folders.items() if named == str(folder)]
    owners = owners or [each for each, named in folders.items() if named and _is_spelling_of(named, folder)]
    owners = owners or [each for each in folders if _was_for(each, folder)]
    return next(iter(owners), None)


def find_within(folder: Path) -> list[Path]:
    """Where the libraries of this photo folder and of the folders in it are stored."""
    owners = {each: _folder_in(each / FILE) or _folder_in(each / COPY) for each in _directories()}
    return [each for each, owner in owners.items() if owner and Path(owner).is_relative_to(folder)]


def main_folder_with(folder: Path) -> str | None:
    """That of a library in one of whose folders this one lies."""
    for directory in _directories():
        with suppress(PhotobrowserError):  # another library's damage is told when that is opened
            chosen = read(directory)
            if root_holding(chosen.roots, folder):
                return chosen.folder
    return None


def orphaned() -> list[Path]:
    """The libraries whose settings, and the copy of them, no longer name a folder."""
    return [each for each in _directories() if not (_folder_in(each / FILE) or _folder_in(each / COPY))]


def find_or_create(folder: Path) -> Path:
    with _changing():
        directory = find(folder)
        if directory is None:
            directory = locations.home() / "libraries" / uuid.uuid4().hex
            _write(directory, Settings(str(folder)))
        return directory


def move(directory: Path, folder: Path) -> None:
    """Record that a library's photos are now in another folder."""
    with _changing():
        if find(folder) not in (None, directory):
            raise PhotobrowserError(
                f"{folder} has a library of its own, with other photos or with typed captions. "
                'To replace it, open that folder and choose "Forget this library" in Settings.'
            )
        _write(directory, with_folder_moved(read(directory), MAIN_ROOT, folder))


def with_folder_moved(chosen: Settings, root: int, folder: Path) -> Settings:
    """The roots and the excluded folders that lay in the root move with it."""
    old = next(each for each in (*chosen.roots, *chosen.other_roots) if each.id == root)

    def moved(path: str) -> str:
        return str(folder / Path(path).relative_to(old.folder)) if old.holds(path) else path

    def all_moved(roots: Sequence[Root]) -> tuple[Root, ...]:
        return tuple(Root(each.id, moved(each.folder)) for each in roots)

    others = all_moved(chosen.other_roots)
    first = {each.folder: each for each in reversed(others)}  # it may have moved to where another is
    repeated = tuple(each for each in others if each != first[each.folder])
    return replace(
        chosen,
        folder=str(folder) if root == MAIN_ROOT else chosen.folder,
        other_roots=tuple(each for each in others if each not in repeated),
        removed_roots=all_moved(chosen.removed_roots) + repeated,
        excluded=tuple(Path(moved(each)).as_posix() for each in chosen.excluded),
    )


def read(directory: Path) -> Settings:
    """It reads every format so far, as later ones have only added settings."""
    stored = _checked(directory)
    del stored["format"]
    for name in ("excluded", "to_copy"):
        stored[name] = tuple(stored.get(name, ()))
    for name in ("other_roots", "removed_roots"):
        stored[name] = tuple(Root(**each) for each in stored.get(name, ()))
    return Settings(**stored)


def format_of(directory: Path) -> int:
    return int(_checked(directory)["format"])


def change(directory: Path, **values: Any) -> None:
    """The file is written in the present format."""
    if "engine" in values:
        values["is_engine_chosen"] = True
    update(directory, lambda chosen: replace(chosen, **values))


def update(directory: Path, changed: Callable[[Settings], Settings]) -> None:
    """For a change that depends on what is there. No other comes between the reading and the writing."""
    with _changing():
        _write(directory, changed(read(directory)))


def check_format(stored: int, directory: Path) -> None:
    if stored > FORMAT:
        raise PhotobrowserError(
            f"The library in {directory} was written by a newer photobrowser (format {stored}; this one "
            f"reads up to {FORMAT}). It was left untouched. Update photobrowser to open it."
        )


def _directories() -> list[Path]:
    """A library that has lost its settings altogether still has their copy."""
    files = [file for name in (FILE, COPY) for file in locations.home().glob(f"libraries/*/{name}")]
    libraries = locations.home() / "libraries"
    return sorted({libraries / file.relative_to(libraries).parts[0] for file in files})


def _folder_in(file: Path) -> str | None:
    with suppress(OSError, ValueError, TypeError):  # another library's damage must not block this one
        folder = _load(file).get("folder")
        return folder if isinstance(folder, str) else None
    return None


def _is_spelling_of(named: str, folder: Path) -> bool:
    """A drive may ignore letter case and Unicode form. The names come first, so no other drive is woken."""
    with suppress(OSError):
        return fold_name(named) == fold_name(str(folder)) and folder.samefile(named)
    return False


def _was_for(directory: Path, folder: Path) -> bool:
    """Whether settings that name no folder any more were this one's, by their copy or by what is left."""
    if _folder_in(directory / FILE):
        return False
    with suppress(OSError):
        if json.dumps(str(folder)).encode() in (directory / FILE).read_bytes():
            return True
    return _folder_in(directory / COPY) == str(folder)


def _load(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes()))


def _checked(directory: Path) -> dict[str, Any]:
    try:
        stored = _load(directory / FILE)
    except OSError as error:
        raise _damaged(directory, str(error.strerror)) from error
    except (ValueError, TypeError) as error:
        raise _damaged(directory, f"it is not valid JSON ({error})") from error
    if _VALID["format"](stored.get("format")):
        check_format(stored["format"], directory)
    for name, value in stored.items():
        if name not in _VALID:
            raise _damaged(directory, f"it holds a setting that is not known, {json.dumps(name)}")
        if not _VALID[name](value):
            raise _damaged(directory, f'"{name}" cannot be {json.dumps(value)[:100]}')
    for name in ("format", "folder"):
        if name not in stored:
            raise _damaged(directory, f'"{name}" is missing')
    return stored


def _damaged(directory: Path, cause: str) -> PhotobrowserError:
    remedy = f", or replace it with its copy, {directory / COPY}" if (directory / COPY).exists() else ""
    return PhotobrowserError(f"{directory / FILE} cannot be used: {cause}. Correct it{remedy}.")


def _write(directory: Path, settings: Settings) -> None:
    """A value that `read` would refuse is refused here, or the library could not be opened again."""
    content = json.dumps({"format": FORMAT, **asdict(settings)}, indent=1).encode()
    for name, value in json.loads(content).items():
        if not _VALID[name](value):
            raise ValueError(f"the setting {name} cannot be {value!r}")
    for name in (FILE, COPY):
        write_atomically(directory / name, content)


@contextmanager
def _changing() -> Iterator[None]:
    from filelock import FileLock

    try:
        # Private, as it will hold thumbnails and captions.
        locations.home().mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(locations.home() / "settings.lock"):
            yield
    except OSError as error:
        raise PhotobrowserError(f"Cannot write to {locations.home()}: {error.strerror}.") from error
