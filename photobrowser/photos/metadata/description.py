"""What was written about a photo, line by line, each line with its kind and source."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from photobrowser.errors import Failure
from photobrowser.photos.metadata.stars import Ratings
from photobrowser.places.address import WrittenPlace

READER_VERSION = 5  # raise it when more is read, or read better: libraries then read their photos again
# The sources of lines. The first two can be edited.
TYPED = "typed here"
SIDECAR = "XMP sidecar"
EXIF = "EXIF"
WINDOWS_COMMENT = "Windows comment"
EXIF_COMMENT = "EXIF comment"
JPEG_COMMENT = "JPEG comment"
VIDEO_DESCRIPTION = "video description"
VIDEO_COMMENT = "video comment"
# Those that cameras fill by themselves
CAMERA_SOURCES = EXIF, WINDOWS_COMMENT, EXIF_COMMENT, JPEG_COMMENT, VIDEO_COMMENT


class Kind(StrEnum):
    CAPTION = "caption"
    TITLE = "title"
    KEYWORD = "keyword"
    PERSON = "person"
    # These do not say what a photo is about, and stay out of topics, sentence vectors and tiles.
    PLACE = "place"
    CREDIT = "credit"
    REMARK = "remark"  # such as the parent of a keyword
    FILLER = "filler"  # a description that a camera puts on all its photos


class Origin(IntEnum):
    """The first three compete to be the photo's description, and the lowest wins. The numbers are stored."""

    TYPED = 0
    SIDECAR = 1
    DESCRIPTION = 2  # the file's own, Takeout's and Picasa's, the preferred one first
    OTHER = 3  # the rest of what the file and its companions say
    TABLE = 4


@dataclass(frozen=True, slots=True)
class Line:
    origin: Origin
    kind: Kind
    source: str  # shown to people: "EXIF", "XMP sidecar", "a.txt", "captions.csv"
    text: str


@dataclass(frozen=True)
class Caption:
    text: str
    source: str


@dataclass(frozen=True)
class Written:
    """A photo's lines as people see them."""

    lines: tuple[Line, ...] = ()  # in the order of their origins

    @property
    def captions(self) -> tuple[Caption, ...]:
        candidates = [line for line in self.lines if line.kind == Kind.CAPTION]
        descriptions = [line for line in candidates if line.origin <= Origin.DESCRIPTION]
        distinct: dict[str, Caption] = {}
        for line in descriptions[:1] + candidates[len(descriptions) :]:
            distinct.setdefault(line.text, Caption(line.text, line.source))
        return tuple(distinct.values())

    @property
    def title(self) -> str | None:
        return next(iter(self._of(Kind.TITLE)), None)

    @property
    def keywords(self) -> tuple[str, ...]:
        return self._of(Kind.KEYWORD)

    @property
    def people(self) -> tuple[str, ...]:
        return self._of(Kind.PERSON)

    @property
    def remarks(self) -> tuple[str, ...]:
        """What is found by its words, but not shown or taken for what the photo is about."""
        found = [
            line.text
            for line in self.lines
            if (line.origin == Origin.DESCRIPTION and not self._is_description_replaced)
            or (line.origin == Origin.OTHER and line.kind in (Kind.REMARK, Kind.PLACE))
        ]
        shown = {self.title, *self.keywords, *(caption.text for caption in self.captions)} if found else set()
        return tuple(text for text in dict.fromkeys(found) if text not in shown)

    @property
    def _is_description_replaced(self) -> bool:
        """By the user. Programs copy the file's description to a sidecar, which replaces nothing."""
        first = self.lines[0]
        if first.origin == Origin.SIDECAR:
            return all(line.text != first.text for line in self.lines if line.origin == Origin.DESCRIPTION)
        return first.origin == Origin.TYPED

    def _of(self, kind: Kind) -> tuple[str, ...]:
        return tuple(line.text for line in self.lines if line.kind == kind)


class Former(NamedTuple):
    """An entry of a sidecar that our description took the place of, exactly as it was."""

    is_second: bool  # in the `a.xmp` of a photo that has both sidecars
    field: str
    language: str
    text: str


@dataclass(frozen=True)
class SidecarState:
    """Enough to know a sidecar that we wrote."""

    description: str = ""
    digest: str | None = None  # of its bytes; None where there is no sidecar
    key: str | None = None  # the picture that our comment in it names


class Position(NamedTuple):
    """In degrees; south and west are negative."""

    latitude: float
    longitude: float


@dataclass(frozen=True)
class Shot:
    """How a photo was taken. It is shown and not searched."""

    lens: str | None = None
    exposure_time: float | None = None  # seconds
    f_number: float | None = None
    iso: int | None = None
    focal_length: float | None = None  # millimetres
    is_screenshot: bool | None = None  # only where the system that took it says so


@dataclass(frozen=True)
class Description(Written):
    """What a photo's file and its companions say."""

    taken: str | None = None  # ISO local time without an offset, or a bare date
    orientation: int | None = None  # a sidecar's orientation where it overrides the file's
    camera: str | None = None
    camera_time: str | None = None  # the file's own, which no sidecar or name can lend it
    position: Position | None = None
    written_place: WrittenPlace | None = None
    rating: int | None = None  # 0 to 5
    ratings: Ratings = field(default_factory=Ratings)  # from which that was chosen
    is_favourite: bool = False
    shot: Shot = Shot()
    duration: float | None = None  # seconds; None for a photo, and for a video that cannot be opened
    live_id: str | None = None  # what the still and the video of one of Apple's Live Photos share
    sidecar: SidecarState = SidecarState()
    warnings: tuple[Failure, ...] = ()  # what could not be used; the photo is indexed all the same
    is_complete: bool = True  # False where a file was out of reach, and may not be next time


def describing_lines(photos: Iterable[Written]) -> list[str]:
    """The text of a stack: every caption, then each photo's title, and its keywords and people."""
    photos = list(photos)
    lines = [caption.text for photo in photos for caption in photo.captions]
    for photo in photos:
        lines += [photo.title or "", ", ".join(photo.keywords + photo.people)]
    return [line for line in dict.fromkeys(lines) if line]
