"""Other programs' libraries, which hold previews beside the photos and must not be changed."""

import re
from pathlib import PurePath

_IPHOTO_MADE = (
    r"data|data\.noindex|modified|previews|thumbnails|database|resources|attachments|caches|projectcache"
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


def _made_in(name: str) -> re.Pattern[str] | None:
    return next((made for package, made in _PACKAGES if package.fullmatch(name.lower())), None)
