"""Which of a folder's other files accompany a photo: its sidecars, Takeout's JSON and text files."""

import os
from collections.abc import Collection, Iterable, Sequence

from photobrowser.photos.metadata.takeout_names import json_names
from photobrowser.photos.names import fold_name, split_extension

COMPANION_ENDINGS = (".xmp", ".json", ".txt", ".caption", "picasa.ini")

Companions = dict[str, list[os.DirEntry[str]]]  # those of one folder, by their folded names


def companions_of(
    name: str,
    companions: Companions,
    photo_names: Collection[str],
    has_json: bool,
    has_namesake: bool,
) -> list[os.DirEntry[str]]:
    """`photo_names` are those of the whole folder, with and without their extensions."""
    stem = split_extension(name)[0]

    def is_anothers(companion: str) -> bool:
        # A.jpg, a.jpg and a.JPG can lie side by side. What spells the name of one exactly is its alone.
        own = _subject_of(companion)
        return own not in (name, stem) and own in photo_names

    def exactness(companion: str, wanted: str) -> tuple[bool, ...]:
        return companion == wanted, companion.startswith(name), companion.startswith(stem)

    def first_of(names: Iterable[str]) -> os.DirEntry[str] | None:
        for wanted in names:
            namesakes = companions.get(fold_name(wanted), ())
            if entries := [each for each in namesakes if not is_anothers(each.name)]:
                return max(entries, key=lambda each: exactness(each.name, wanted))
        return None

    long, short = f"{name}.xmp", f"{stem}.xmp"
    sidecars = [(long, short)] if has_namesake else [(long,), (short,)]  # both only if both are its alone
    choices = (
        *sidecars,
        json_names(name) if has_json else (),
        (f"{stem}.txt",),
        (f"{name}.txt",),
        (f"{stem}.caption",),
        (f"{name}.caption",),
        (".picasa.ini", "picasa.ini"),
    )
    return [entry for entry in map(first_of, choices) if entry is not None]


def left_for_videos(photos: Sequence[os.DirEntry[str]], companions: Companions) -> Companions:
    """Those that no photo has. Beside IMG_1.jpg, an IMG_1.xmp is the photo's, and not IMG_1.mov's too."""
    stems = set(map(folded_stem, photos)) if companions else set()
    return {name: each for name, each in companions.items() if _subject_of(name) not in stems}


def folded_stem(entry: os.DirEntry[str]) -> str:
    return fold_name(split_extension(entry.name)[0])


def _subject_of(companion: str) -> str:
    """The name of the file that it accompanies, with or without its extension."""
    return split_extension(companion)[0].removesuffix(".supplemental-metadata")
