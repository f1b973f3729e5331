"""What a file's name says about its role. Names are compared after `fold_name`."""

import re
import unicodedata

_PICTURES = "jpg jpeg jpe jfif mpo png apng webp tif tiff gif bmp heic heif hif avif"
_RAWS = "3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw x3f"
RAW_EXTENSIONS = frozenset(_RAWS.split())
PHOTO_EXTENSIONS = RAW_EXTENSIONS | frozenset(_PICTURES.split())
# Not ".lrv", an action camera's small copy of a video. The last three are bare streams, which are reported.
_VIDEOS = "mp4 m4v mov qt 3gp 3g2 avi mkv webm mts m2ts m2t ts mpg mpeg wmv asf hevc h265 h264"
VIDEO_EXTENSIONS = frozenset(_VIDEOS.split())
MEDIA_EXTENSIONS = PHOTO_EXTENSIONS | VIDEO_EXTENSIONS

# Other files of these extensions are music, or a program's modules.
_CAMCORDER_VIDEO = re.compile(r"mov[0-9a-f]{3}(?![a-z]).*\.[mt]od", re.DOTALL)
_TABLE = re.compile(
    r"captions\.(csv|tsv|txt|jsonl)|metadata\.(csv|jsonl)|captions.*\.json"
    r"|.+(?<!\.lemma)\.token(\.txt)?"  # Flickr8k's lemma file repeats every caption
)
_SKIPPED_FOLDER = re.compile(
    r"\..*|__macosx|@eadir|@__thumb|[#@]recycle|#snapshot|\$recycle\.bin|recycle[rd]"
    r"|system volume information|lost\+found|.*\.(lrdata|lrcat-data)",
    re.DOTALL,
)


def fold_name(name: str) -> str:
    """The form in which names are equal whatever their letter case and Unicode form."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def split_extension(name: str) -> tuple[str, str]:
    """The stem, and the extension without its dot."""
    stem, _, extension = name.rpartition(".")
    return (stem, extension) if stem else (name, "")


def extension_of(path: str) -> str:
    """In lower case and without its dot."""
    return split_extension(path)[1].lower()


def is_photo_name(name: str) -> bool:
    return extension_of(name) in PHOTO_EXTENSIONS


def is_video_name(name: str) -> bool:
    name = name.lower().rpartition("/")[2]
    return split_extension(name)[1] in VIDEO_EXTENSIONS or _CAMCORDER_VIDEO.fullmatch(name) is not None


def is_table_name(name: str) -> bool:
    name = name.lower()
    # "captions.jpg.json" is Takeout's file for a photo that happens to have this name.
    return _TABLE.fullmatch(name) is not None and MEDIA_EXTENSIONS.isdisjoint(name.split(".")[1:])


def is_skipped_file(name: str) -> bool:
    """macOS resource forks, and Android's deleted and half-written photos."""
    return name.startswith(("._", ".trashed-", ".pending-"))


def is_left_by_file_manager(name: str) -> bool:
    """What Finder and Explorer leave in a folder that was looked at."""
    return name.lower() in (".ds_store", "._.ds_store", "thumbs.db", "desktop.ini")


def is_skipped_folder(name: str) -> bool:
    return _SKIPPED_FOLDER.fullmatch(name.lower()) is not None
