"""Recognising the text that cameras and programs put where a caption belongs."""

import re

from photobrowser.photos.names import PHOTO_EXTENSIONS, fold_name, split_extension

_MAKERS = (
    "agfaphoto|benq|canon|casio|dji|exif_jpeg|fujifilm|gopro|hp|huawei|jvc|kodak|konica|konica minolta|leica"
    "|lg|medion|minolta|nikon|olympus|om|panasonic|pentax|polaroid|praktica|ricoh|samsung|sanyo|sigma|sony"
    "|toshiba|vivitar"
)
_PATTERNS = (
    rf"(({_MAKERS}) )?digital (still )?(camera|image)",
    rf"({_MAKERS}) (dsc|csc|camera|camera pictures|techwin.*)",
    r"exif_jpeg\w*|jpeg image|my beautiful picture",
    r"<[^<>]*\d[^<>]*>|<samsung[^<>]*>",
    r"(.*[\\/])?dcim[\\/]\d{3}\w+([\\/][\w.]*)?",
    r"(img|dsc|dscn|dscf|pxl|pict|cimg|gopr|dji|sam|p)[_-]?\d[\d_-]{3,}(\.\w{3,4})?",
    r"(?=.*\d)[0-9a-f]{16,}|\{?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}?",
    r"screenshot|binary comment|user comments?|default|untitled|none|null|n/a|#n/a|nan",
    r"charset=\S+( binary comment)?|ascii|unicode",
    r"created with (the )?gimp( on a mac)?|creator: gd-jpeg.*|lead technologies inc\. v[\d.]+",
    r"file written by adobe photoshop.*|acd systems digital imaging|intel\(r\) jpeg library.*",
    r"processed with vsco(cam)?( with \w+ preset)?|maker:.{0,40},date:.*",
    # The shooting modes of Huawei and Honor phones, which may be chained: "hdrpl", "oznorWO", "cof_soft".
    r"(oznor[a-z]{0,4}|ozedf|dav|r?hdr|hdrpl|sdr|cof|mde|nor|btr|bty|fbt|ptr|edf|rpt|rbt|qrf|nfd)(_[a-z]+)?",
)
_BOILERPLATE = re.compile("|".join(f"(?:{pattern})" for pattern in _PATTERNS))
_NO_WORDS = re.compile(r"[\d\s!-/:-@\[-`{-~\ufffd]*")  # emoji are words enough
_SETTING = re.compile(r"\w ?[:=] ?(-?\d)?")
_MIN_SETTINGS = 8  # a caption seldom has so many colons
_MAX_CHARACTERS_PER_SETTING = 40
_MIN_NUMERIC_SHARE = 0.25


def is_boilerplate(text: str, name: str, make: str = "", model: str = "") -> bool:
    """Whether tidied text says nothing about the photo with this file name, from this camera."""
    folded = fold_name(text)
    if _NO_WORDS.fullmatch(text) or _BOILERPLATE.fullmatch(folded):
        return True
    return (
        _is_own_name(text, name)
        or _is_camera(folded, fold_name(make), fold_name(model))
        or _is_settings(text)
    )


def is_boilerplate_title(text: str, name: str, make: str = "", model: str = "") -> bool:
    """Files are often named after their title, so a title that spells the name out in words stays."""
    stem = split_extension(name)[0]
    in_words = " " in stem or stem.isalpha()
    return is_boilerplate(text, "" if in_words and fold_name(text) == fold_name(stem) else name, make, model)


def _is_own_name(text: str, name: str) -> bool:
    stem = split_extension(name)[0]
    text_stem, extension = split_extension(text)
    if extension.lower() in PHOTO_EXTENSIONS:  # any extension, as converting a file keeps its fields
        return fold_name(text_stem) == fold_name(stem)
    # "Sunset" on sunset.jpg was typed by someone; programs copy the name letter for letter.
    return text == stem or (fold_name(text) == fold_name(stem) and not stem.isalpha())


def _is_camera(text: str, make: str, model: str) -> bool:
    if not make and not model:
        return False
    brand = make.partition(" ")[0]  # "NIKON" of "NIKON CORPORATION"
    bare_model = model.removeprefix(f"{brand} ")
    return text.strip("<> ") in (make, brand, model, bare_model, f"{make} {model}", f"{brand} {bare_model}")


def _is_settings(text: str) -> bool:
    """A dump such as "filter: 0; hdr: 1; ...": many labels, close together, many with a number."""
    if text.count(":") + text.count("=") < _MIN_SETTINGS:
        return False
    values = _SETTING.findall(re.sub(r"(?<=\d):(?=\d)", "", text))  # a time of day is no label
    is_dense = len(values) >= max(_MIN_SETTINGS, len(text) / _MAX_CHARACTERS_PER_SETTING)
    return is_dense and sum(map(bool, values)) >= _MIN_NUMERIC_SHARE * len(values)
