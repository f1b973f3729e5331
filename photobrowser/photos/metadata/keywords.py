"""A photo's keywords: the flat ones, and the trees that Lightroom, digiKam and Immich keep."""

from collections.abc import Set
from dataclasses import dataclass

from photobrowser.photos.metadata.fields import Fields, distinct

Branch = tuple[str, ...]  # a keyword with its parents before it
_BOOKKEEPING_ROOTS = ("darktable", "_Digikam_Internal_Tags_")


@dataclass(frozen=True)
class Keywords:
    own: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()  # those that are not keywords themselves


def keywords_in(*files: Fields) -> list[Keywords]:
    """Of each file. What any of them shows to be a program's bookkeeping is taken out of all."""
    found = [_branches(fields) for fields in files]
    bookkeeping = {word for each in found for branch in each if _is_bookkeeping(branch) for word in branch}
    return [_keywords(branches, bookkeeping) for branches in found]


def _keywords(branches: list[Branch], bookkeeping: Set[str]) -> Keywords:
    # darktable writes each level of "darktable|format|jpg" as a flat keyword too.
    kept = [
        branch
        for branch in branches
        if not _is_bookkeeping(branch) and (len(branch) > 1 or branch[0] not in bookkeeping)
    ]
    own = dict.fromkeys(branch[-1] for branch in kept)
    return Keywords(tuple(own), distinct(word for branch in kept for word in branch if word not in own))


def _is_bookkeeping(branch: Branch) -> bool:
    return len(branch) > 1 and branch[0] in _BOOKKEEPING_ROOTS


def _branches(fields: Fields) -> list[Branch]:
    flat = (
        fields.texts("Xmp.dc.subject")
        or fields.texts("Iptc.Application2.Keywords")
        or distinct(fields.first("Exif.Image.XPKeywords").split(";"))
    )
    with_bars = flat + fields.texts("Xmp.lr.hierarchicalSubject", "Xmp.mediapro.CatalogSets")
    branches = [distinct(text.split("|")) for text in with_bars]
    # Where another field has it, that tells the slash in "AC/DC" from one between two levels.
    known = {"/".join(branch) for branch in branches}
    with_slashes = fields.texts("Xmp.digiKam.TagsList", "Xmp.MicrosoftPhoto.LastKeywordXMP")
    branches += [distinct(text.split("/")) for text in with_slashes if text not in known]
    return [branch for branch in branches if branch]
