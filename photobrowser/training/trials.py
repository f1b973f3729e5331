"""Real libraries made from a data set's split, captioned at will: for fitting the ranker and measuring it."""

import csv
import random
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from photobrowser.indexing import run
from photobrowser.jobs import Control, Report
from photobrowser.language.lemmas import ENGLISH, lemmas, subject_words
from photobrowser.learning.arrays import Flags
from photobrowser.library import OpenLibrary
from photobrowser.photos.tables.reading import read_table_for
from photobrowser.search.snapshot import Snapshot

MAX_KEPT_WORDS = 2  # of a caption, in its shortened form
TUNING_PHOTOS = 800  # the first of COCO's train split; the model used for tuning is trained without them
# The one-word queries whose results are reported. Nothing is fitted on them.
REPORTED_WORDS = """airplane baseball bathroom beach bear bed bench bird boat bus cake cat clock cow dog
    elephant frisbee giraffe horse kitchen kite laptop motorcycle pizza sheep skateboard tennis toilet train
    zebra""".split()
_NAMES = "Anna Ben Clara David Emma Felix Grandma Grandpa Hana Ivan Julia Kofi Lena Mateo Nora Omar".split()
_PLACES = "Lisbon Leeds Oslo Kyoto Denver Cornwall Tuscany Nairobi Quebec Adelaide Krakow Bergen".split()
_OCCASIONS = (
    "the weekend that {} came over from {}",
    "taken by {} on the last day of our trip to {}",
    "{} says this was the summer before we moved to {}",
    "one of the best afternoons with {} and the cousins from {}",
    "scanned from the album that {} kept in {}",
)


@dataclass(frozen=True)
class CaptionedSet:
    """The photos of one split of a data set, with all their captions."""

    name: str
    folder: Path
    captions: Mapping[str, Sequence[str]]  # by file name, in the set's order

    @cached_property
    def mentions(self) -> dict[str, Counter[str]]:
        """For each photo, how many of its captions use each lemma."""
        return {
            name: Counter(word for caption in captions for word in set(lemmas(caption)))
            for name, captions in self.captions.items()
        }

    def first(self, count: int) -> "CaptionedSet":
        return CaptionedSet(f"{self.name}-{count}", self.folder, dict(list(self.captions.items())[:count]))

    def judged(self, names: Sequence[str], lemma: str) -> tuple[Flags, Flags]:
        """Relevant where two captions use the word, irrelevant where none of at least two does."""
        counts = np.array([self.mentions[name][lemma] for name in names])
        return counts >= 2, (counts == 0) & np.array([len(self.captions[name]) >= 2 for name in names])


def flickr8k(data: Path, split: str) -> CaptionedSet:
    return _split(f"flickr8k-{split}", data / f"Flickr_8k.{split}Images.txt", data / "Flickr8k.token.txt")


def coco(data: Path, split: str) -> CaptionedSet:
    """The splits are "dev", "train", and the two parts of that: "tuning" and "rest"."""
    part = {"tuning": slice(TUNING_PHOTOS), "rest": slice(TUNING_PHOTOS, None)}.get(split, slice(None))
    return _split(
        f"coco-{split}", data / f"{'dev' if split == 'dev' else 'train'}.txt", data / "captions.tsv", part
    )


def _split(name: str, listing: Path, table: Path, part: slice = slice(None)) -> CaptionedSet:
    names = listing.read_text(encoding="utf-8").split()[part]
    found = read_table_for(table, names).captions
    return CaptionedSet(
        name, table.with_name("images"), {each: [c.text for c in found[each]] for each in names}
    )


def shortened(caption: str, chance: random.Random) -> str:
    """A caption as people write their own: a word or two of what it shows, with a name or a place."""
    words = subject_words(caption, ENGLISH)
    count = min(len(words), chance.randint(0, MAX_KEPT_WORDS))
    kept = " ".join(words[at] for at in sorted(chance.sample(range(len(words)), count)))
    name = chance.choice(_NAMES)
    place = chance.choice(_PLACES)
    return chance.choice((f"{name} {kept}", f"{kept} in {place}", f"{name}, {kept} in {place}")).strip()


def personal(chance: random.Random) -> str:
    """A long caption that says nothing of what the picture shows."""
    return chance.choice(_OCCASIONS).format(chance.choice(_NAMES), chance.choice(_PLACES))


class Trial:
    """A library of copies of a set's photos."""

    def __init__(self, split: CaptionedSet, work: Path, report: Report) -> None:
        self.split = split
        self.folder = work / split.name
        self._report = report
        self.folder.mkdir(parents=True, exist_ok=True)
        for name in split.captions:
            if not (self.folder / name).exists():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(split.folder / name, self.folder / name)
        self.library = OpenLibrary.of(self.folder, create=True)

    def index(self, engine: str, captions: Mapping[str, str]) -> Snapshot:
        """With these captions and no others. Each photo goes through a network only the first time."""
        with (self.folder / "captions.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("file_name", "caption"), *captions.items()])
        self.library.change(engine=engine)
        run.index(self.library.directory, self._report, Control())
        return self.library.snapshot()
