"""The names that phones and editors give to the other files of one shot."""

import re
from enum import IntEnum
from typing import NamedTuple

from photobrowser.photos.metadata.takeout_names import CREATION_SUFFIXES, EDIT_SUFFIXES
from photobrowser.photos.names import RAW_EXTENSIONS, fold_name

_RAW = "|".join(sorted(RAW_EXTENSIONS))
_COPY = r"(?: ?\(\d+\))?$"  # a second file of that name, whose number stays in the name of its shot
_EDIT_ENDINGS = (
    rf"[-_ ](?:{EDIT_SUFFIXES}|edit)(?:-\d+)?| \(edited\)",
    r"-enhanced(?:-(?:nr|sr|rr))?(?:-\d+)?",  # Lightroom
    rf"(?:[-_](?:{_RAW}))?[-_]dxo(?:[-_ ]deepprime[ \w]*)?",
    rf"_modified|_(?:{_RAW})_(?:embedded|shotwell)",  # Shotwell
    r"_edit_\d{6,}",  # Huawei
    r"(?<=.{8})~\d+",  # Google Photos. The shorter HOLIDA~1 and HOLIDA~2 are DOS's names for different files.
    r"(?<=.{4}\d{4})(?:__\d\d|_bokeh|_v\d+)",  # OnePlus and digiKam, after a camera's number
)
_EDIT = re.compile(
    rf"(?=[-_ ~])(?<=.)(?:{'|'.join(_EDIT_ENDINGS)})(?={_COPY})"
    rf"|e(?<=^img_e)(?=\d+{_COPY})"  # iPhone
)
_CREATION = re.compile(rf"(?<=.)-(?:{CREATION_SUFFIXES})\b")  # in capitals, unlike "cake-mix"
_SNAPSEED = re.compile(r"((?:img|pxl|dsc)_\d{4,}(?:_\d{6,})?)(?:-0\d)+\.jpeg")
# What a camera app saves for one press of the shutter. The frames of a burst are shots of their own.
_ONE_PRESS = re.compile(
    r"(pxl_\d{8}_\d{9})(?:\.(?!burst|ts-)[a-z][-\w]*)*"
    r"|(.+)\.(?:raw|portrait)-0[12](?:\.mp)?\.(?:cover|original)"
    r"|(?:\d{5}[a-z]*portrait_\d{5}|00000img_00000)_(burst\d{14,})(?:_cover)?"  # the first Pixels' portraits
    r"|([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})_4"  # the RAW half of a pair in Apple's Photos
)
_UNTOUCHED = re.compile(r"\.orig|^00000(?!.*_cover)")
_PLAIN = re.compile(r"([a-z]*(?:_?\d+)(?:_\d+)*)\.\w+")  # most names are, and need no closer look
_CONVERTED = re.compile(rf"(?<=.)\.(?:{_RAW})$")  # a.nef.jpg


class Version(IntEnum):
    """The lowest is the one that people want to see."""

    EDIT = 0
    CAMERAS_CHOICE = 1  # such as a portrait with its background blurred
    ORIGINAL = 2


class Named(NamedTuple):
    shot: str  # the same for the files of one shot
    version: Version


def read_name(name: str) -> Named:
    folded = fold_name(name)
    if plain := _PLAIN.fullmatch(folded):
        return Named(plain[1], Version.ORIGINAL)
    if snapseed := _SNAPSEED.fullmatch(folded):
        return Named(snapseed[1], Version.EDIT)
    stem = fold_name(_CREATION.sub("", name)).rpartition(".")[0]
    while (shorter := _EDIT.sub("", stem)) != stem:  # an edit can be edited again
        stem = shorter
    is_edit = stem != folded.rpartition(".")[0]
    version = Version.ORIGINAL
    if press := _ONE_PRESS.fullmatch(stem):
        shot = next(filter(None, press.groups()))
        if shot != stem and not _UNTOUCHED.search(stem):
            version = Version.CAMERAS_CHOICE
    else:
        shot = _CONVERTED.sub("", stem)
    return Named(shot, Version.EDIT if is_edit else version)
