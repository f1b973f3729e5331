"""Which files are one photo: identical copies, a RAW file and its JPEG, an edit and its original."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from photobrowser.photos.metadata.takeout_names import CREATION_SUFFIXES, EDIT_SUFFIXES
from photobrowser.photos.names import RAW_EXTENSIONS, fold_name

_EDIT = re.compile(
    rf"(?<=.)(?:[-_ ](?:{EDIT_SUFFIXES}|edit)(?:-\d+)?| \(edited\))(?=(\(\d+\))?$)|(?<=^img_)e(?=\d+$)"
)
_CREATION = re.compile(rf"(?<=.)-(?:{CREATION_SUFFIXES})\b")  # in capitals, unlike "cake-mix"


class File(NamedTuple):
    id: int
    path: str
    picture: int | None
    taken: str | None


class _Rank(NamedTuple):
    """The lowest lies on top."""

    is_raw: bool
    is_unedited: bool
    length: int
    path: str

    @property
    def is_plain(self) -> bool:
        return self.is_unedited and not self.is_raw


def covers(files: Sequence[File]) -> dict[int, int]:
    """For each file that lies under another, the one on top: an edit first, and a RAW file last."""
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
    namesakes: dict[tuple[str, str], list[File]] = defaultdict(list)
    for file in files:
        folder, _, name = file.path.rpartition("/")
        stem, _, extension = fold_name(name).rpartition(".")
        original = _EDIT.sub("", fold_name(_CREATION.sub("", name)).rpartition(".")[0])
        ranks[file.id] = _Rank(extension in RAW_EXTENSIONS, original == stem, len(file.path), file.path)
        namesakes[folder, original].append(file)
        if file.picture:
            join(file.id, first_with_picture.setdefault(file.picture, file.id))
    for group in namesakes.values():
        if len(group) > 1:
            for file, partner in _partners(group, ranks):
                join(file.id, partner.id)
    return {file: top(file) for file in list(parents)}


def _partners(namesakes: Sequence[File], ranks: dict[int, _Rank]) -> Iterator[tuple[File, File]]:
    """Each edit or RAW file with one of its day: a plain one of its type, else any plain one, else any.

    Two plain files of one name, a.jpg and a.png, need not be related; nor need two from different days.
    """
    plain = [file for file in namesakes if ranks[file.id].is_plain]
    by_extension = defaultdict(list)
    for file in plain:
        by_extension[_extension(file)].append(file)
    of_type = {extension: _ByDay(files) for extension, files in by_extension.items()}
    plain_first = _ByDay([*plain, *(file for file in namesakes if not ranks[file.id].is_plain)])
    for file in namesakes:
        if not ranks[file.id].is_plain:
            preferred = of_type.get(_extension(file), plain_first)
            if partner := preferred.first_for(file) or plain_first.first_for(file):
                yield file, partner


class _ByDay:
    """Finds the first other file of the same day without a search. An undated file suits any day."""

    def __init__(self, files: Sequence[File]) -> None:
        self._files = files
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, file in enumerate(files):
            self._positions[_day(file)].append(position)

    def first_for(self, file: File) -> File | None:
        # Two of each are enough, as only one can be the file itself.
        positions: Iterable[int] = range(len(self._files))[:2]
        if file.taken:
            positions = sorted(self._positions[_day(file)][:2] + self._positions[""][:2])
        return next((self._files[each] for each in positions if self._files[each] != file), None)


def _day(file: File) -> str:
    return (file.taken or "").partition("T")[0]


def _extension(file: File) -> str:
    return file.path.rpartition(".")[2].lower()
