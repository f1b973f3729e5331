"""The names that people and file managers give to copies, and to the folders that they copy photos into."""

import re
from functools import lru_cache

from photobrowser.photos.names import fold_name

_COPY = "copy|kopie|copie|copia|kopia|kopi|копия|コピー|副本"
# As in "Copy of a.jpg", "a copy 2.jpg" and "a - Copy (2).jpg".
_NAME = re.compile(rf"^(?:{_COPY}) (?:of|von|de|di|van) |[-_ (の](?:{_COPY})[ ()\d]*\.\w+$")
_FOLDER = re.compile(
    rf"(?<![^\W\d_])(?:{_COPY}|copies|duplicates?|back ?ups?|exports?|exported|prints?|sent|to send"
    r"|whatsapp|downloads?)(?![^\W\d_])"
)


def is_named_as_copy(path: str) -> bool:
    return _NAME.search(fold_name(path.rpartition("/")[2])) is not None


def is_filed_as_copy(path: str) -> bool:
    """In a folder such as "Backup 2019" or "To print", or below one."""
    return _is_for_copies(path.rpartition("/")[0])


@lru_cache(4096)
def _is_for_copies(folder: str) -> bool:
    return _FOLDER.search(fold_name(folder)) is not None
