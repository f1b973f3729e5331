"""A library's own folder under the home, and `library.json` in it: its identity and the user's choices."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from photobrowser import locations
from photobrowser.atomic import write_atomically
from photobrowser.errors import PhotobrowserError

FORMAT = 1
FILE = "library.json"
MAX_TOPICS = 500


@dataclass(frozen=True)
class Settings:
    folder: str
    engine: str = "fast"
    topic_count: int | None = None  # None suits the number to the library's size
    sidecars: bool | None = None  # whether typed captions also go to XMP sidecars; None until asked
    excluded: tuple[str, ...] = ()  # sub-folders, relative and with "/"


def find(folder: Path) -> Path | None:
    """Where the library of a photo folder is stored, if it has one."""
    for file in sorted(locations.home().glob(f"libraries/*/{FILE}")):
        try:
            if _load(file).get("folder") == str(folder):
                return file.parent
        except PhotobrowserError:
            continue  # another library's damage must not block this one
    return None


def damaged() -> list[Path]:
    """The libraries of which it cannot be told whose they are."""
    found = []
    for file in sorted(locations.home().glob(f"libraries/*/{FILE}")):
        try:
            _load(file)
        except PhotobrowserError:
            found.append(file.parent)
    return found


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
        _write(directory, replace(read(directory), folder=str(folder)))


def read(directory: Path) -> Settings:
    stored = _load(directory / FILE)
    check_format(stored.pop("format", FORMAT), directory)
    try:
        stored["excluded"] = tuple(stored.get("excluded", ()))
        return Settings(**stored)
    except TypeError as error:
        raise PhotobrowserError(f"{directory / FILE} holds a setting that is not known: {error}") from error


def change(directory: Path, **values: Any) -> None:
    with _changing():
        _write(directory, replace(read(directory), **values))


def check_format(stored: int, directory: Path) -> None:
    if stored > FORMAT:
        raise PhotobrowserError(
            f"The library in {directory} was written by a newer photobrowser (format {stored}; this one "
            f"reads up to {FORMAT}). It was left untouched. Update photobrowser to open it."
        )


def _load(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise PhotobrowserError(f"{file} cannot be read: {error}") from error


def _write(directory: Path, settings: Settings) -> None:
    write_atomically(directory / FILE, json.dumps({"format": FORMAT, **asdict(settings)}, indent=1).encode())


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
