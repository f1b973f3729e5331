"""What only FFmpeg finds: the length where no header has it, the tags of MKV and WMV, and AVCHD's records."""

from itertools import islice
from pathlib import Path

from photobrowser.photos.videos.opening import opened
from photobrowser.photos.videos.tags import makers
from photobrowser.photos.videos.tags.raw import RawTags, Tag
from photobrowser.photos.videos.timeline import Timeline

_TAGS = {
    "title": Tag.TITLE,
    "description": Tag.DESCRIPTION,
    "summary": Tag.DESCRIPTION,
    "wm/subtitle": Tag.DESCRIPTION,
    "comment": Tag.COMMENT,
    "keywords": Tag.KEYWORD_LIST,
    "wm/category": Tag.KEYWORD_LIST,
    "wm/shareduserrating": Tag.PERCENT,
    "make": Tag.MAKE,
    "model": Tag.MODEL,
    "com.android.manufacturer": Tag.MAKE,
    "com.android.model": Tag.MODEL,
    "location": Tag.POSITION,
    "location.iso6709": Tag.POSITION,
    "creationdate": Tag.RECORDED,
    "date_recorded": Tag.RECORDED,
    "date": Tag.DATE,
    "creation_time": Tag.CREATED,
}
_FIRST_PACKETS = 3


def read(path: Path, found: RawTags) -> float:
    """Gives the length in seconds."""
    with opened(path) as video:
        if video.layout.demuxer in ("matroska", "asf"):
            for name, text in video.container.metadata.items():
                if tag := _TAGS.get(name.lower().removeprefix("com.apple.quicktime.")):
                    value = text.encode(errors="surrogateescape")
                    found.add(tag, value.removesuffix(b"Z") if tag == Tag.CREATED else value)
        if video.layout.demuxer == "mpegts":
            for packet in islice(video.container.demux(video.stream), _FIRST_PACKETS):
                makers.read_avchd(bytes(packet), found)
        return Timeline(video).duration
