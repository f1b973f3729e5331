"""Names for exported files that every file system takes, and that no other file there has."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from photobrowser.photos.names import fold_name, split_extension

# A name may have 255 bytes. The rest is room for " (100000)" and ".jpeg.xmp".
MAX_STEM_BYTES = 230
MIN_DIGITS = 2
# What FAT, exFAT and Windows refuse, and the bytes of a name that is not UTF-8
_REFUSED = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def portable(name: str) -> str:
    """Not hidden, not too long, and fit for a memory stick. Empty only if nothing of the name is left."""
    name = unicodedata.normalize("NFC", _REFUSED.sub("_", name)).lstrip(". ")
    if _DEVICE.match(name):
        name = f"_{name}"
    return name.encode()[:MAX_STEM_BYTES].decode(errors="ignore").rstrip(". ")


def stem_for(name: str, number: int | None, total: int) -> str:
    """Numbers of equal width sort in order in any program."""
    stem = portable(split_extension(name)[0]) or "photo"
    if number is None:
        return stem
    return portable(f"{number:0{max(len(str(total)), MIN_DIGITS)}} {stem}")


class FreeStems:
    """Hands out each stem once, whatever its letter case or Unicode form.

    A stem is in use with any ending. Otherwise one photo's `a.xmp` or `a.cr2` would pass for another's.
    """

    def __init__(self, names: Iterable[str]) -> None:
        """`names` are those that the folder holds."""
        self._used: set[str] = set()
        self._counts: dict[str, int] = {}  # so that a thousand equal names are not each tried in turn
        for name in map(fold_name, names):
            stem, extension = split_extension(name)
            self._used.add(stem)
            if extension in ("xmp", "json", "txt", "caption"):
                self._used.add(split_extension(stem)[0])

    def take(self, stem: str) -> str:
        """The second "a" is "a (2)"."""
        key = fold_name(stem)
        for count in itertools.count(self._counts.get(key, 0) + 1):
            free = stem if count == 1 else f"{stem} ({count})"
            if fold_name(free) not in self._used:
                break
        self._counts[key] = count
        self._used.add(fold_name(free))
        return free
