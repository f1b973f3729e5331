"""Flickr8k and the COCO subset: their splits, captions and features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from photobrowser.errors import PhotobrowserError
from photobrowser.jobs import Report
from photobrowser.language.lemmas import lemmas
from photobrowser.learning.arrays import Floats
from photobrowser.photos.tables.reading import read_table_for
from photobrowser.training import features
from photobrowser.training.train import MIN_PHOTOS, lines_of

FLICKR_CAPTIONS = "Flickr8k.token.txt"
FLICKR_LISTS = ("Flickr_8k.trainImages.txt", "Flickr_8k.devImages.txt", "Flickr_8k.testImages.txt")
FLICKR_QUERY = 2  # the paper's "caption 2"
COCO_CAPTIONS = "captions.tsv"
COCO_LIST = "dev.txt"
PHOTO_FOLDERS = ("images", "Images", "Flicker8k_Dataset", "Flickr8k_Dataset")  # the third is the original's


@dataclass(frozen=True)
class PhotoSet:
    """The photos of a split, before any is analysed."""

    files: Sequence[Path]
    captions: Sequence[Sequence[str]]
    query: int  # which of a photo's captions is ranked

    def analyse(self, report: Report) -> "AnalysedSet":
        analysed = features.of_files(self.files, report)
        if analysed.failed:
            first = analysed.failed[0]
            raise PhotobrowserError(
                f"{len(analysed.failed):,} photos cannot be read (first: {first.path}: {first.reason})."
            )
        return AnalysedSet(self.files, self.captions, self.query, analysed.rows)


@dataclass(frozen=True)
class AnalysedSet(PhotoSet):
    features: Floats

    @property
    def queries(self) -> list[str]:
        return [each[self.query] for each in self.captions]

    @cached_property
    def pooled(self) -> list[list[str]]:
        """The lemmas of all of each photo's captions."""
        return [[word for caption in each for word in lemmas(caption)] for each in self.captions]


@dataclass(frozen=True)
class Flickr8k:
    folder: Path
    train: PhotoSet
    dev: PhotoSet
    test: PhotoSet


def list_flickr8k(folder: Path) -> Flickr8k:
    return Flickr8k(folder, *_photo_sets(folder, "Flickr8k", FLICKR_CAPTIONS, FLICKR_LISTS, FLICKR_QUERY))


def list_coco(folder: Path) -> PhotoSet:
    """The dev split, with each photo's first caption as its query."""
    return _photo_sets(folder, "the COCO subset", COCO_CAPTIONS, [COCO_LIST], 0)[0]


def _photo_sets(folder: Path, title: str, table: str, lists: Sequence[str], query: int) -> list[PhotoSet]:
    if not folder.is_dir():
        raise PhotobrowserError(f"{folder} is not a folder. Name the one that holds {title}.")
    photos = next((folder / name for name in PHOTO_FOLDERS if (folder / name).is_dir()), None)
    missing = [name for name in (table, *lists) if not (folder / name).is_file()]
    if missing or photos is None:
        if photos is None:
            missing.append(f"{PHOTO_FOLDERS[0]}/ (the photos)")
        raise PhotobrowserError(f"{folder} is not {title}: it lacks {', '.join(missing)}.")
    splits = [lines_of(folder / name) for name in lists]
    captions = read_table_for(folder / table, sorted({name for names in splits for name in names})).captions
    for source, names in zip(lists, splits, strict=True):
        problems = {
            f"missing from {photos}": [name for name in names if not (photos / name).is_file()],
            f"without caption #{query} in {table}": [n for n in names if len(captions.get(n, [])) <= query],
        }
        for problem, which in problems.items():
            if which:
                raise PhotobrowserError(f"{source} names photos {problem}: {len(which):,}, first {which[0]}.")
        if len(names) < MIN_PHOTOS:
            raise PhotobrowserError(f"{source} names {len(names)} photos, and {MIN_PHOTOS} are needed.")
    return [
        PhotoSet([photos / name for name in names], [[c.text for c in captions[n]] for n in names], query)
        for names in splits
    ]
