"""Finding the photo that a name in a table stands for."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass

from photobrowser.photos.names import fold, is_photo_name, split_extension

_CAPTION_NUMBER = re.compile(r"#\d+$")  # Flickr8k's "a.jpg#2"
_LONGEST_PATH = 4096


@dataclass(frozen=True)
class NameIndex:
    """The photos under one folder. Keys are relative to it and folded; values are the paths as given."""

    prefix: str
    whole: dict[str, list[str]]  # by path, with and without the extension
    endings: dict[str, list[str]]  # by what is left of those without one or more leading folders
    folders: frozenset[str]


def index_names(photos: Iterable[str], prefix: str) -> NameIndex:
    whole: dict[str, list[str]] = {}
    endings: dict[str, list[str]] = {}
    folders = set()
    for photo in photos:
        path = fold(photo[len(prefix) :])
        folders.add(posixpath.dirname(path))
        for key in {path, split_extension(path)[0]}:
            whole.setdefault(key, []).append(photo)
            while key := key.partition("/")[2]:
                endings.setdefault(key, []).append(photo)
    return NameIndex(prefix, whole, endings, frozenset(folders))


def photos_named(name: str, index: NameIndex) -> list[str]:
    """Every photo that fits the name best; `is_one_photo` tells whether that settles it."""
    name = posixpath.normpath(name.strip(' \t"\u00a0\u200b\ufeff').replace("\\", "/"))
    for spelling in dict.fromkeys((name, _CAPTION_NUMBER.sub("", name), name.strip("'"))):
        if found := _look_up(spelling, index):
            exact = index.prefix + spelling
            return [exact] if len(found) > 1 and exact in found[:100] else found
    return []


def is_one_photo(name: str, photos: list[str]) -> bool:
    """A name without an extension covers a RAW file and its JPEG alike."""
    if len(photos) == 1:
        return True
    stem = split_extension(photos[0])[0]
    return not is_photo_name(name) and all(split_extension(photo)[0] == stem for photo in photos)


def _look_up(name: str, index: NameIndex) -> list[str]:
    key = fold(name)
    if found := index.whole.get(key) or index.endings.get(key):
        return found
    # The table may have been written elsewhere, with longer paths. But if it names a folder that is here,
    # its photo is gone, and a namesake higher up is another photo.
    key = key[-_LONGEST_PATH:].lstrip("/")
    while "/" in key and posixpath.dirname(key) not in index.folders:
        key = key.partition("/")[2]
        if found := index.whole.get(key):
            return found
    return []
