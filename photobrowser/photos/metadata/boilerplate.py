"""Recognising the text that cameras and programs put where a caption belongs."""

import re

from photobrowser.photos.names import MEDIA_EXTENSIONS, fold_name, split_extension

_MAKERS = (
    "acer|agfa|agfaphoto|aiptek|benq|canon|casio|concord|dji|epson|exif_jpeg|fujifilm|ge|gopro|hitachi|hp"
    "|huawei|jenoptik|jvc|kodak|konica|konica minolta|kyocera|leica|lg|maginon|medion|minolta|motorola|mustek"
    "|nikon|nokia|olympus|om|panasonic|pentax|polaroid|praktica|ricoh|rollei|samsung|sanyo|sharp|sigma|sony"
    "|toshiba|traveler|vivitar"
)
# The shooting modes of Huawei and Honor phones, which are chained: "hdrpl", "btfmdn", "sdr_HDRB".
_MODES = (
    "bsh|bst|btf|btr|bty|cof|cuva|dav|edf|fbt|fpt|frem|frontb|fsh|hdp|hdr|hdrpl|mde|mdn|nfd|nor|ozedf"
    "|oznor[a-z]{0,4}|ptf|ptr|qrf|rbt|rhdr|rpt|sdr"
)
_PATTERNS = (
    rf"(({_MAKERS}) )?digital (still ?)?(camera|image)( pictures?| images?| photos?)?",
    rf"({_MAKERS}) (dsc|csc|camera|techwin.*)( pictures?| images?)?",
    r"exif[_ ]jpeg\w*|(exif|jpeg) (image|picture)|my beautiful picture|hello ?moto|(mediatek|mtk) camera.*",
    r"(dcf|dvc|exif|jfif|ver\.?|version|firmware) ?v?\d+\.\d+( hdmi)?|oplus_\w+|icm\d{3}[a-z]?",
    r"<[^<>]*\d[^<>]*>|<samsung[^<>]*>",
    r"(.*[\\/])?dcim[\\/]\d{3}\w+([\\/][\w.]*)?",
    r"(img|dsc|dscn|dscf|pxl|pict|cimg|gopr|dji|sam|p)[_-]?\d[\d_-]{3,}(\.\w{3,4})?",
    r"(?=.*\d)[0-9a-f]{16,}|\{?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}?",
    r"screenshot|binary comment|user comments?|default|untitled|none|null|n/a|#n/a|nan",
    r"charset=\S+( binary comment)?|ascii|unicode",
    r"created with (the )?gimp( on a mac)?|creator: gd-jpeg.*|lead technologies inc\. v[\d.]+",
    r"file written by adobe photoshop.*|acd systems digital imaging|intel\(r\) jpeg library.*",
    r"processed with vsco(cam)?( with \w+ preset)?|maker:.{0,40},date:.*",
    r"created by imlib|applemark|lav[cf][\d.]+|optimized by jpegmini.*|created by accusoft.*",
    rf"_?(?:{_MODES}){{1,3}}(_[a-z]+)?",
)
_BOILERPLATE = re.compile("|".join(f"(?:{pattern})" for pattern in _PATTERNS))
# These are words too, so they count only as the devices spell them.
_MODE_WORDS = frozenset("smart smartcapture burst mon rem soft dig Scanner".split())
# One made-up word: "XJ450B", "vivo_12", "_night", "mtkhdr". "Paris2019" and "A380" are neither.
_CODE = re.compile(
    r"[A-Z]{2,}-?(?!(19|20)\d\d$)\d{3,}[A-Z]{0,2}|_[a-z]+|[a-z]+_(\d|\d{5,})|[b-df-hj-np-tv-xz]{4,10}"
)
_SIGNS_OF_A_PROGRAM = (
    r"^(created|generated|converted|compressed|optimi[sz]ed|resized|cropped|encoded|exported|processed"
    r"|rendered|edited) (by|with|using)\b",
    r"^(creator|software|generator|file source|encoder) ?:|^(copyright|\(c\)|©|[{<]|picasa$)",
    r"^[!-~]{30,}$|^\w+://\S*$|\w=\S",  # a key, an address or a setting
    r"\bv(er|ersion)?[. ]*\d+\.\d|\b\d\.\d+\.\d{1,3}\b",  # a version, and no date such as 2.5.1974
    r"\bjpe?g ?(library|encoder|codec|compress|optim|mini|tran)|\b(libjpeg|mozjpeg|jfif|ijg)\b|, inc\b",
    r"\b(imagemagick|graphicsmagick|photoshop|gimp|matlab|ezgif|irfanview|u-?lead|paint ?shop|ffmpeg)\b",
)
_BY_A_PROGRAM = re.compile("|".join(_SIGNS_OF_A_PROGRAM), re.IGNORECASE | re.ASCII)
_VIDEO_PROGRAMS = (
    "adobe|animoto|any video converter|bandicam|camtasia|canva|capcut|clideo|clipchamp|davinci|ezgif|ffmpeg"
    "|filmora|final cut|handbrake|imovie|inshot|kapwing|kdenlive|kinemaster|mencoder|movavi|openshot|quik"
    "|shotcut|veed|vivavideo|windows( live)? movie maker|wondershare"
)
_VIDEO_FILLERS = (
    r"(my |new |untitled )?(video|movie|clip|project|sequence|timeline)( ?\d{1,3})?|vid:\w+",
    r"this video is about .*|create videos with .*|packed by .*|.*\b(video|sound|media) ?handler",
    rf"(made|created|encoded|edited|recorded|produced) (with|by|in|using|on) (\w+ )?({_VIDEO_PROGRAMS})\b.*",
    rf"({_VIDEO_PROGRAMS}) v?\d+\.\d.*|https?://\S+",
    rf"({_MAKERS}) digital camera\b.*|eastman kodak company.*",
)
_VIDEO_FILLER = re.compile("|".join(f"(?:{pattern})" for pattern in _VIDEO_FILLERS))
_ONLY_WORDS = re.compile(r"(?:[^\W\d_]+[ ,.!'’]+){2,}[^\W\d_]*")
_NO_WORDS = re.compile(r"[\d\s!-/:-@\[-`{-~\ufffd]*")  # emoji are words enough
_SETTING = re.compile(r"\w ?[:=] ?(-?\d)?")
_MIN_SETTINGS = 8  # a caption seldom has so many colons
_MAX_CHARACTERS_PER_SETTING = 40
_MIN_NUMERIC_SHARE = 0.25


def is_boilerplate(text: str, name: str, make: str = "", model: str = "") -> bool:
    """Whether tidied text says nothing about the photo with this file name, from this camera."""
    folded = fold_name(text)
    if _NO_WORDS.fullmatch(text) or _BOILERPLATE.fullmatch(folded) or text in _MODE_WORDS:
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


def is_video_filler(text: str) -> bool:
    """What editors, encoders and cameras put into a video's title, description or comment."""
    return _VIDEO_FILLER.fullmatch(fold_name(text)) is not None


def looks_like_a_code(text: str) -> bool:
    """In a field that cameras fill, this is likely theirs. It is a guess, so the text stays searchable."""
    return _CODE.fullmatch(text) is not None


def is_by_a_program(comment: str) -> bool:
    """Most JPEG comments are: they name an encoder, its version or its settings."""
    return _BY_A_PROGRAM.search(comment) is not None


def may_be_by_a_person(comment: str) -> bool:
    """Of those that seem to be by a program: "Edited by hand in the garden" has nothing but words."""
    return _ONLY_WORDS.fullmatch(comment) is not None


def _is_own_name(text: str, name: str) -> bool:
    stem = split_extension(name)[0]
    text_stem, extension = split_extension(text)
    if extension.lower() in MEDIA_EXTENSIONS:  # any extension, as converting a file keeps its fields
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
