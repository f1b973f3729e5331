"""Families: the pictures that are resized or re-saved copies of one another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from photobrowser.photos import stacks
from photobrowser.photos.duplicates.comparing import Verdict
from photobrowser.photos.duplicates.files import Candidate

MAX_COPY_PIXELS = 0.95  # of its original's, for a copy to be stacked under that
MAX_FRAME_SIZE_RATIO = 1.1  # between the files of two frames from a tripod
_OF_SEVERAL_PICTURES = frozenset({"gif", "apng", "tif", "tiff"})  # a thumbnail shows only the first
Answers = Mapping[int, Set[str]]  # by photo: the times that the user said "Not the same" of a group with it


class Match(NamedTuple):
    """Two pictures whose thumbnails agree."""

    one: int
    other: int
    verdict: Verdict


@dataclass
class _Family:
    pictures: list[int]
    second: str | None  # at which its camera says that it was taken
    apart: set[int | str]  # its stacks and its answers: no two of its pictures may share one


class Families:
    """Pixels propose a family. What the files say of themselves, and what the user said, can forbid it."""

    def __init__(self, files: Sequence[Candidate], matches: Sequence[Match], answers: Answers) -> None:
        """`matches` has the closest first. With a file, `files` has all the others of its stack."""
        self._files: dict[int, list[Candidate]] = defaultdict(list)
        for file in files:
            self._files[file.picture].append(file)
        developed = {picture for picture, held in self._files.items() if not held[0].is_raw}
        self._matches = [each for each in matches if each.one in developed and each.other in developed]
        matched = {picture for each in self._matches for picture in each[:2]}
        concerned = {file.stack for picture in matched for file in self._files[picture]}
        # An edit and its original are one stack by their names, and no copies of each other.
        covers = stacks.covers(
            [
                stacks.File(file.id, file.path, file.picture, file.taken, file.camera_time)
                for file in files
                if file.stack in concerned
            ]
        )
        pictures = {file.id: file.picture for file in files}
        versions = ((pictures[file], pictures[cover]) for file, cover in covers.items())
        self._have_versions = {picture for pair in versions if pair[0] != pair[1] for picture in pair}
        self._of = {picture: self._alone(picture, covers, answers) for picture in matched}
        for match in self._matches:
            if not self._are_frames(match):
                self._join(self._of[match.one], self._of[match.other])

    def of(self, picture: int) -> int:
        """A number that is the same for the pictures of one family."""
        return self._of[picture].pictures[0] if picture in self._of else picture

    def originals(self) -> dict[int, int]:
        """For each picture that certainly is a smaller copy, the picture of which it is one."""
        doubtful = set(self._have_versions)  # their edits and RAW files would go along
        doubtful |= {each for each in self._of if self._files[each][0].extension in _OF_SEVERAL_PICTURES}
        larger = defaultdict(list)
        for match in self._matches:
            copy, original = sorted(match[:2], key=self._pixels)
            if self._pixels(copy) > MAX_COPY_PIXELS * self._pixels(original):
                continue
            if self.of(copy) != self.of(original):  # it could as well be of another frame or version
                doubtful.add(copy)
            elif match.verdict == Verdict.CERTAIN and (self._second(original) or not self._second(copy)):
                larger[copy].append(original)  # and not an enlargement, which would lack the metadata
        return {copy: max(found, key=self._pixels) for copy, found in larger.items() if copy not in doubtful}

    def _alone(self, picture: int, covers: Mapping[int, int], answers: Answers) -> _Family:
        files = self._files[picture]
        said = {answer for file in files for answer in answers.get(file.id, ())}
        return _Family([picture], self._second(picture), {covers.get(files[0].id, files[0].id), *said})

    def _join(self, one: _Family, other: _Family) -> None:
        large, small = (one, other) if len(one.pictures) >= len(other.pictures) else (other, one)
        were_taken_apart = large.second and small.second and large.second != small.second
        if large is small or were_taken_apart or not large.apart.isdisjoint(small.apart):
            return
        large.pictures += small.pictures
        large.second = large.second or small.second
        large.apart |= small.apart
        self._of.update(dict.fromkeys(small.pictures, large))

    def _are_frames(self, match: Match) -> bool:
        """A camera can take several in a second. Saving again would have changed the file's size."""
        one, other = self._files[match.one][0], self._files[match.other][0]
        if not (one.camera_time and other.camera_time):
            return False
        if "." in one.camera_time and "." in other.camera_time and one.moment != other.moment:
            return True
        is_as_large = max(one.size, other.size) <= MAX_FRAME_SIZE_RATIO * min(one.size, other.size)
        return is_as_large and (one.pixels, one.extension) == (other.pixels, other.extension)

    def _pixels(self, picture: int) -> int:
        return self._files[picture][0].pixels

    def _second(self, picture: int) -> str | None:
        """Without its fraction, which some programs drop."""
        times = (file.camera_time for file in self._files[picture] if file.camera_time)
        return next((time.partition(".")[0] for time in times), None)
