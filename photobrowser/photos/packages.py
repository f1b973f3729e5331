"""Other programs' libraries, which hold previews beside the photos and must not be changed."""

import re
from pathlib import PurePath

_IPHOTO_MADE = (
    r"data|data\.noindex|previews|thumbnails|database|resources|attachments|caches|projectcache"
    r"|contents|ilifeshared|backup|(ipod|apple tv) photo cache"
    r"|(\d{4}|.*\.approject)/(.*/)?(thumbs|thumbnails|previews)"  # the layouts before iPhoto 6 and Aperture 3
)
# By a package's name: the folders in it whose pictures its program has made from the originals.
_MADE_BY_NAME = {
    r".*\.photoslibrary": r"(?!originals/|masters/).+",
    r".*\.(migrated)?(photolibrary|aplibrary)|.*\.apvault|iphoto library": _IPHOTO_MADE,
    r".*\.(lrdata|lrcat-data)": r".*",
    r".*\.lrlibrary": r"[^/]+/(?!originals/)(?<!^originals/).+",
    r".*\.cocatalog": r"(?!originals/).+",
    r"photo booth library": r"originals|contents",  # "Pictures" has each shot, with its effect
}
_PACKAGES = [
    (re.compile(name, re.DOTALL), re.compile(rf"(?:{made})/", re.DOTALL))
    for name, made in _MADE_BY_NAME.items()
]
# By a preview's path, that of its original without the extension. The layouts are those of Photos,
# iPhoto 6 to 8, and iPhoto 9 and Aperture 3, which put some previews in a folder of their own.
_IMPORT = r"(?:previews|thumbnails)/(\d{4}/\d\d/\d\d/\d{8}-\d{6})/(?:[^/]{22}/)?"
_ORIGINAL_BY_PREVIEW = {
    r"resources/(?:derivatives|renders)/(?:masters/)?(\w)/([-0-9a-f]{36})(?:_\w+)?": r"\1originals/\2/\3",
    r"data(?:\.noindex)?/(\d{4}/[^/]+/[^/]+)": r"\1originals/\2",
    _IMPORT + r"([^/]+)": r"\1masters/\2/\3",
    _IMPORT + r"thumb_([^/]+)": r"\1masters/\2/\3",
    _IMPORT + r"(?:thumb_)?([^/]+)_1024": r"\1masters/\2/\3",
}
_IPHOTO_EDITS = re.compile(r"(.*/)?Modified(/\d{4}/[^/]+)", re.DOTALL)
_IPHOTO_ORIGINALS = re.compile(r"(.*/)?Originals(/\d{4}/[^/]+)", re.DOTALL)


def package_of(folder: PurePath) -> str | None:
    """The name of the package that a folder is, or lies in. Links in the path must be resolved."""
    return next((part for part in folder.parts if _made_in(part)), None)


def holds_previews(folder: PurePath) -> bool:
    """Whether it is a part of a package that repeats the originals. Links in the path must be resolved."""
    for depth, part in enumerate(folder.parts):
        made = _made_in(part)
        if made and made.match("/".join(folder.parts[depth + 1 :]).lower() + "/"):
            return True
    return False


def original_stems(preview: str) -> set[str]:
    """The paths, in lower case and without an extension, that the original of a preview can have."""
    stem = preview.lower().rpartition(".")[0]
    return {
        match.expand(original)
        for pattern, original in _ORIGINAL_BY_PREVIEW.items()
        if (match := re.fullmatch(f"(.*/)?{pattern}", stem, re.DOTALL))
    }


def originals_folder(folder: str) -> str | None:
    """For a folder in which iPhoto keeps edited photos, the one with their originals."""
    match = _IPHOTO_EDITS.fullmatch(folder) if "Modified/" in folder else None
    return match.expand(r"\1Originals\2") if match else None


def edits_folder(folder: str) -> str | None:
    """The reverse of `originals_folder`."""
    match = _IPHOTO_ORIGINALS.fullmatch(folder) if "Originals/" in folder else None
    return match.expand(r"\1Modified\2") if match else None


def _made_in(name: str) -> re.Pattern[str] | None:
    return next((made for package, made in _PACKAGES if package.fullmatch(name.lower())), None)
