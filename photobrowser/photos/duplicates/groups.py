"""Groups of duplicates, each with its best photo first and the reason for that."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum

from photobrowser.photos.copy_names import is_filed_as_copy, is_named_as_copy
from photobrowser.photos.duplicates.bursts import bursts, sharpness
from photobrowser.photos.duplicates.families import Answers, Families, Match
from photobrowser.photos.duplicates.files import Candidate

LOSSLESS = frozenset({"png", "tif", "tiff", "bmp"})
_SAME_FORMAT = {"jpeg": "jpg", "jpe": "jpg", "jfif": "jpg", "heif": "heic"}


class Kind(StrEnum):
    """The command line prints these."""

    IDENTICAL = "identical"
    RESIZED = "resized"
    BURST = "burst"


@dataclass(frozen=True)
class Group:
    kind: Kind
    files: tuple[Candidate, ...]  # the best first
    reason: str  # why that is the best
    # These two are made at once, as the window's thread reads them of every group.
    paths: tuple[str, ...] = field(init=False)
    is_certain: bool = field(init=False)  # it is one stack, which only identical files and certain copies are

    def __post_init__(self) -> None:
        is_certain = self.kind != Kind.BURST and len({file.stack for file in self.files}) == 1
        object.__setattr__(self, "paths", tuple(file.path for file in self.files))
        object.__setattr__(self, "is_certain", is_certain)

    def __hash__(self) -> int:
        return hash(self.files[0])  # and not all of what may be thousands


Merit = tuple[str, Callable[[Candidate], float]]  # a reason, and how much a file has of it


def groups(
    files: Sequence[Candidate],
    matches: Sequence[Match],
    fingerprints: Mapping[int, bytes],
    answers: Answers,
    favourites: Set[int],
    stars: Mapping[int, int],
) -> list[Group]:
    """By kind, and the newest first. `favourites` and `stars` go by the ids of stacks' covers."""
    families = Families(files, matches, answers)
    related = defaultdict(list)
    for file in files:
        if not file.is_hidden:
            related[families.of(file.picture)].append(file)
    marks: list[Merit] = [
        ("Your favourite", lambda file: file.stack in favourites),
        ("Your highest rating", lambda file: stars.get(file.stack, 0)),
    ]
    found = [
        group for family in related.values() if len(family) > 1 and (group := _copies(family, answers, marks))
    ]
    lesser = {file.id for group in found for file in group.files[1:]}
    frames = [
        file for file in files if file.id == file.stack and not file.is_hidden and file.id not in lesser
    ]
    found += [_burst(each, marks) for each in bursts(frames, fingerprints, answers)]
    found.sort(key=lambda group: group.files[0].path)
    found.sort(key=lambda group: group.files[0].taken or "", reverse=True)
    return [group for kind in Kind for group in found if group.kind == kind]


def _burst(frames: Sequence[Candidate], marks: Sequence[Merit]) -> Group:
    """After the best, the frames stay in the order in which they were taken."""
    measured = sharpness(frames)
    merits: list[Merit] = [*marks, ("Sharpest", lambda file: measured[file.id])]
    ranked = _ranked(frames, merits)
    others = (file for file in frames if file is not ranked[0])
    return Group(Kind.BURST, (ranked[0], *others), _reason(ranked, merits))


def _copies(family: Sequence[Candidate], answers: Answers, marks: Sequence[Merit]) -> Group | None:
    # Only stacks compete: a stack's cover is the best of its files.
    tops = {file.stack: file for file in reversed(_ranked(family, _OF_ONE_STACK))}
    is_one_format = len({_SAME_FORMAT.get(top.extension, top.extension) for top in tops.values()}) == 1
    # A PNG made from a JPEG is larger and no better, so sizes count only within a format.
    size: Merit = ("Less compressed", lambda file: file.size if is_one_format else 0)
    smaller: Merit = ("The same picture in a smaller file", lambda file: file.extension not in LOSSLESS)
    merits = [_PIXELS, _METADATA, *marks, size, smaller]
    stacks = {top.stack: rank for rank, top in enumerate(_ranked(tops.values(), merits))}
    files = _not_told_apart(
        sorted(_ranked(family, _OF_ONE_STACK), key=lambda file: stacks[file.stack]), answers
    )
    if len(files) < 2:
        return None
    if len({file.picture for file in files}) == 1:
        return Group(Kind.IDENTICAL, tuple(files), _reason(files, _OF_ONE_PICTURE))
    rivals = [file for file in files if file.picture != files[0].picture]
    return Group(Kind.RESIZED, tuple(files), _reason([files[0], *rivals], merits))


def _not_told_apart(files: Iterable[Candidate], answers: Answers) -> list[Candidate]:
    kept = []
    said: set[str] = set()
    for file in files:
        if said.isdisjoint(own := answers.get(file.id, ())):
            kept.append(file)
            said.update(own)
    return kept


def _ranked(files: Iterable[Candidate], merits: Sequence[Merit]) -> list[Candidate]:
    """Among equals the shortest path leads, as it does in a stack: a copy's name is often the longer."""
    return sorted(files, key=lambda file: (*(-of(file) for _, of in merits), len(file.path), file.path))


def _reason(ranked: Sequence[Candidate], merits: Sequence[Merit]) -> str:
    """The first merit in which the best beats the next, or else the one that would lead by its path."""
    best, second = ranked[:2]
    by_path = _ranked(ranked[1:], [])[0]
    for rival in (second, by_path):
        for reason, of in merits:
            if of(best) > of(rival):
                return reason
    if len(best.path) < len(by_path.path):
        return "Shortest path"
    is_first = (len(best.path), best.path) < (len(by_path.path), by_path.path)
    return "First by name" if is_first else "On top of its stack"


_PIXELS: Merit = ("Most pixels", lambda file: file.pixels)
_METADATA: Merit = (
    "Has its metadata",
    lambda file: bool(file.camera_time) + bool(file.camera) + file.has_position,
)
_OF_ONE_PICTURE: list[Merit] = [  # in the order in which a stack's cover is chosen
    _METADATA,
    ("Not filed as a copy", lambda file: not is_filed_as_copy(file.path)),
    ("Not named as a copy", lambda file: not is_named_as_copy(file.path)),
    ("With its day's photos", lambda file: file.neighbours),
]
_OF_ONE_STACK: list[Merit] = [("", lambda file: file.id == file.stack), _PIXELS, *_OF_ONE_PICTURE]
