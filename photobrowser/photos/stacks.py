"""Which files are one photo: identical copies, a RAW file and its JPEG, an edit and its original."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from photobrowser.photos.metadata.takeout_names import CREATION_SUFFIXES, EDIT_SUFFIXES
from photobrowser.photos.names import RAW_EXTENSIONS, fold

_EDIT = re.compile(
    rf"(?<=.)(?:[-_ ](?:{EDIT_SUFFIXES}|edit)(?:-\d+)?| \(edited\))(?=(\(\d+\))?$)|(?<=^img_)e(?=\d+$)"
)
_CREATION = re.compile(rf"(?<=.)-(?:{CREATION_SUFFIXES})\b")  # in capitals, unlike "cake-mix"


class File(NamedTuple):
    id: int
    path: str
    picture: int | None
    taken: str | None


def covers(files: Sequence[File]) -> dict[int, int]:
    """For each file that lies under another, the one on top: an edit first, and a RAW file last."""
    parents: dict[int, int] = {}
    merits: dict[int, tuple[bool, bool, int, str]] = {}

    def top(file: int) -> int:
        while file in parents:
            file = parents[file]
        return file

    def join(one: int, other: int) -> None:
        best, rest = sorted((top(one), top(other)), key=merits.__getitem__)
        if best != rest:
            parents[rest] = best

    first_with_picture: dict[int, int] = {}
    namesakes: dict[tuple[str, str], list[File]] = defaultdict(list)
    for file in files:
        folder, _, name = file.path.rpartition("/")
        stem, _, extension = fold(name).rpartition(".")
        original = _EDIT.sub("", fold(_CREATION.sub("", name)).rpartition(".")[0])
        merits[file.id] = extension in RAW_EXTENSIONS, original == stem, len(file.path), file.path
        namesakes[folder, original].append(file)
        if file.picture:
            join(file.id, first_with_picture.setdefault(file.picture, file.id))
    for group in namesakes.values():
        # Two plain files of one name, a.jpg and a.png, need not be related; nor need two from different days.
        plain = [file for file in group if merits[file.id][:2] == (False, True)]
        for file in group:
            if file not in plain:
                alike = [each for each in (*plain, *group) if each != file and _same_day(each, file)]
                extension = file.path.rpartition(".")[2].lower()
                alike.sort(key=lambda each: each not in plain or not each.path.lower().endswith(extension))
                if alike:
                    join(file.id, alike[0].id)
    return {file: top(file) for file in parents}


def _same_day(one: File, other: File) -> bool:
    return not one.taken or not other.taken or one.taken[:10] == other.taken[:10]
