"""The names that Google Takeout gives to a photo's JSON file."""

import re
import unicodedata
from collections.abc import Iterator

from photobrowser.photos.names import split_extension

_UNITS = 46  # Takeout allows 51 UTF-16 units, of which ".json" takes five
EDIT_SUFFIXES = (
    "edited|bearbeitet|modifié|modificato|editado|ha editado|editat|bewerkt|edytowane"
    "|redigerad|redigert|redigeret|muokattu|upraveno|upravené|szerkesztett|düzenlendi|изменено|измененный"
    "|編集済み|수정됨|已修改|已編輯"
)
CREATION_SUFFIXES = "EFFECTS|SMILE|MIX"
_EDIT = re.compile(rf"(?<=.)-(?:{EDIT_SUFFIXES}|{CREATION_SUFFIXES})(?=(\(\d+\))?$)", re.IGNORECASE)
_NUMBER = re.compile(r"(?<=.)\(\d+\)$")


def json_names(photo_name: str) -> Iterator[str]:
    """The names that this photo's JSON may have, the most specific first."""
    stem, extension = split_extension(unicodedata.normalize("NFC", photo_name))
    # The name as it stands comes first, as "(1)" or "-edited" may have been part of it before the upload.
    for unedited in dict.fromkeys((stem, _EDIT.sub("", stem))):
        numbered = _NUMBER.search(unedited)
        if numbered:
            yield from _spellings(unedited, extension, "", keep=len(unedited))
            yield from _spellings(unedited[: numbered.start()], extension, numbered[0], keep=0)
        else:
            yield from _spellings(unedited, extension, "", keep=0)


def _spellings(stem: str, extension: str, number: str, keep: int) -> Iterator[str]:
    """A cut must leave `keep` characters: one that drops "(1)" would name another photo's JSON."""
    for base in (f"{stem}.{extension}", stem):
        for whole in (f"{base}.supplemental-metadata", base):
            yield f"{whole}{number}.json"
            cut = _cut(whole)
            if keep <= len(cut) < len(whole):
                yield f"{cut}{number}.json"


def _cut(name: str) -> str:
    name = name[:_UNITS]
    while not name.isascii() and len(name.encode("utf-16-le", "surrogatepass")) > 2 * _UNITS:
        name = name[:-1]
    return name
