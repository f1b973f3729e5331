"""Finding the photo that a name in a table stands for."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from photobrowser.photos.names import extension_of, fold_name, is_photo_name, is_video_name, split_extension

_CAPTION_NUMBER = re.compile(r"#\d+$")  # Flickr8k's "a.jpg#2"
_MAX_PATH_CHARACTERS = 4096


@dataclass(frozen=True)
class NameIndex:
    """The photos under one folder. Keys are relative to it and folded; values are the paths as given."""

    prefix: str
    photos: frozenset[str]
    whole: dict[str, list[str]]  # by path, with and without the extension
    endings: dict[str, list[str]]  # by what is left of those without one or more leading folders
    folders: frozenset[str]


def index_names(photos: Collection[str], prefix: str) -> NameIndex:
    whole: dict[str, list[str]] = {}
    endings: dict[str, list[str]] = {}
    folders = set()
    for photo in photos:
        path = fold_name(photo[len(prefix) :])
        folders.add(posixpath.dirname(path))
        for key in {path, split_extension(path)[0]}:
            whole.setdefault(key, []).append(photo)
            while key := key.partition("/")[2]:
                endings.setdefault(key, []).append(photo)
    return NameIndex(prefix, frozenset(photos), whole, endings, frozenset(folders))


def photos_named(name: str, index: NameIndex) -> list[str]:
    """Every photo that fits the name best; `is_one_photo` tells whether that settles it."""
    if index.prefix + name in index.photos:  # a space or a quotation mark may be part of it
        return [index.prefix + name]
    name = posixpath.normpath(name.strip().strip(' \t"\u00a0\u200b\ufeff').replace("\\", "/"))
    for spelling in dict.fromkeys((name, _CAPTION_NUMBER.sub("", name), name.strip("'"))):
        if found := _look_up(spelling, index):
            exact = index.prefix + spelling
            return [exact] if exact in index.photos else found
    return []


def photos_exported(names: Iterable[str], index: NameIndex) -> dict[str, list[str]]:
    """The photos for each name in one of our exports, which spells every path exactly.

    Letter case and Unicode form may have changed on another drive. But a photo with a row of its own never
    takes that of a twin, and where the paths start in this folder, a namesake elsewhere is another photo.
    """
    wanted = set(names)
    exact = index.photos.intersection(index.prefix + name for name in wanted)
    starts_here = any(fold_name(name) in index.whole for name in wanted)

    def photos_of(name: str) -> list[str]:
        if index.prefix + name in exact:
            return [index.prefix + name]
        if starts_here:
            found = index.whole.get(fold_name(name), [])
        elif _has_extension(name):
            found = _look_up(name, index) or _look_up(name.replace("\\", "/"), index)
        else:  # typed in by hand
            found = photos_named(name, index)
        if _has_extension(name):  # a.jpg is also the stem of a.jpg.png
            extension = extension_of(name)
            found = [each for each in found if extension_of(each) == extension]
            found = [each for each in found if each not in exact]
        return [each for each in found if not is_video_name(each)] or found

    return {name: photos_of(name) for name in wanted}


def photos_of_several_folders(
    names: Iterable[str], folder: Path, table: str, photos: Collection[str]
) -> dict[str, list[str]]:
    """The photos for each name in the export of a library of several folders. `folder` is the main one here.

    Cameras count alike, so only the very path will do. The relative names are of that library's main folder,
    which is not this one if it was among the others there.
    """
    files = {name: Path(name) for name in names}
    inside = {name for name, file in files.items() if file.is_relative_to(folder)}
    beside = "" if os.path.isabs(table) else table[: table.rfind("/") + 1]
    known = set(photos)

    def paths_of(name: str) -> list[str]:
        if name in inside:
            return [files[name].relative_to(folder).as_posix()]
        if files[name].is_absolute():
            return [name]
        return [] if inside else [beside + name, name]

    return {name: [path for path in paths_of(name) if path in known][:1] for name in files}


def stills_or_videos_named(name: str, stills: NameIndex, videos: NameIndex) -> list[str]:
    """Videos take no row from a photo, nor make one ambiguous."""
    found = photos_named(name, stills)
    if videos.photos and (not found or is_video_name(name.strip())):
        return found + photos_named(name, videos)
    return found


def is_one_photo(name: str, photos: list[str]) -> bool:
    """A name without an extension covers a RAW file and its JPEG alike."""
    if len(photos) == 1:
        return True
    videos = list(filter(is_video_name, photos))
    if 0 < len(videos) < len(photos):  # a.mov is also the stem of a.mov.jpg
        return len(videos) == 1 and is_one_photo(name, [each for each in photos if each not in videos])
    stem = split_extension(photos[0])[0]
    return not is_photo_name(name.strip()) and all(split_extension(photo)[0] == stem for photo in photos)


def _has_extension(name: str) -> bool:
    return is_photo_name(name) or is_video_name(name)


def _look_up(name: str, index: NameIndex) -> list[str]:
    key = fold_name(name)
    if found := index.whole.get(key) or index.endings.get(key):
        return found
    # The table may have been written elsewhere, with longer paths. But if it names a folder that is here,
    # its photo is gone, and a namesake higher up is another photo.
    key = key[-_MAX_PATH_CHARACTERS:].lstrip("/")
    while "/" in key and posixpath.dirname(key) not in index.folders:
        key = key.partition("/")[2]
        if found := index.whole.get(key):
            return found
    return []
