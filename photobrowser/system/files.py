"""What file systems tell about files and folders."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    from photobrowser.system import windows
else:
    import fcntl

WATCHES_EACH_FOLDER = sys.platform == "linux"  # the others watch a tree as a whole
# The longest path that always works. Windows takes longer ones only once that has been turned on.
MAX_PATH_CHARACTERS = 255 if sys.platform == "win32" else None  # a listing adds a few to its 259
_RECALL_ON_DATA_ACCESS = 0x400000  # among Windows' attributes
_DATALESS = 0x40000000  # among macOS's flags
_MAC_PATH_BYTES = 1024


def with_home(path: str | os.PathLike[str]) -> str:
    """With `~` expanded. On Windows, Python would take any `~name` for a user's home, user or not."""
    if sys.platform == "win32" and Path(path).parts[:1] != ("~",):
        return os.fspath(path)
    return os.path.expanduser(path)


def without_links(path: str | os.PathLike[str]) -> Path:
    """Absolute, and with its links followed as far as can be. Whoever opens it reports what is wrong."""
    try:
        return Path(os.path.realpath(path))
    except OSError:  # on Windows, as for a locked drive or a server that has gone
        return Path(os.path.abspath(path))


def real_path(path: str | os.PathLike[str]) -> Path:
    """Absolute and without links. Windows and macOS, which take many spellings, give the one on the disk."""
    name = os.fspath(path)
    if sys.platform == "win32":
        name = name.removesuffix('"')  # what is left of "C:\My photos\" on a command line
    name = str(without_links(name))
    if sys.platform == "darwin":
        with suppress(OSError):
            descriptor = os.open(name, os.O_EVTONLY | os.O_NONBLOCK)
            try:
                spelt = fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(_MAC_PATH_BYTES))
            finally:
                os.close(descriptor)
            name = os.fsdecode(spelt.partition(b"\0")[0])
    return Path(name)


def is_link(entry: os.DirEntry[str]) -> bool:
    """Windows' junctions too."""
    if sys.platform == "win32":
        return entry.is_symlink() or _own_status(entry).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return entry.is_symlink()


def is_hidden_folder(folder: os.DirEntry[str] | Path) -> bool:
    """By a flag and not by its name, as `AppData` and `~/Library` are."""
    with suppress(OSError):
        if sys.platform == "win32":
            return bool(_own_status(folder).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
        if sys.platform == "darwin":
            return bool(_own_status(folder).st_flags & stat.UF_HIDDEN)
    return False


def is_system_file(entry: os.DirEntry[str]) -> bool:
    """One that Explorer leaves out even among hidden files, such as the covers in a folder of music."""
    if sys.platform == "win32":
        both = stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM
        return _own_status(entry).st_file_attributes & both == both
    return False


def _own_status(entry: os.DirEntry[str] | Path) -> os.stat_result:
    """On Windows an entry has it from the listing, so that costs nothing and cannot fail."""
    return entry.stat(follow_symlinks=False)


def is_in_cloud(status: os.stat_result) -> bool:
    """Whether reading the file would make OneDrive, iCloud or their like download it."""
    attributes, flags = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(attributes & _RECALL_ON_DATA_ACCESS or flags & _DATALESS)


def change_time(file: Path, status: os.stat_result) -> int:
    """When anything about the file last changed, in nanoseconds. Windows' `st_ctime` is its creation."""
    if sys.platform == "win32":
        return max(windows.change_times(file.parent, file.name).values(), default=0) if file.name else 0
    return status.st_ctime_ns


class ChangeTimes:
    """`change_time` for many files of one folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._by_name: dict[str, int] | None = None

    def of(self, name: str, status: os.stat_result) -> int:
        if sys.platform == "win32":
            if self._by_name is None:
                self._by_name = windows.change_times(self._folder)
            return self._by_name.get(name, 0)
        return status.st_ctime_ns


def other_cause(error: OSError) -> str | None:
    """What else the system may mean where it says that a file is missing or may not be read."""
    is_long = MAX_PATH_CHARACTERS and len(str(error.filename)) > MAX_PATH_CHARACTERS
    if error.errno == errno.ENOENT and is_long:
        return "its path is too long for Windows, unless long paths are turned on there"
    if error.errno == errno.EACCES and sys.platform == "win32":
        return "another program is using it"
    if error.errno == errno.EPERM and sys.platform == "darwin":
        return "macOS has not been told to allow it, under Privacy & Security in System Settings"
    return None
