"""`photobrowser train`: from captioned folders to a model file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.jobs import Progress, Report
from photobrowser.networks import kcca_model
from photobrowser.photos import finding
from photobrowser.photos.limits import MAX_TABLE_BYTES
from photobrowser.photos.metadata import describing
from photobrowser.photos.tables.matching import index_names, photos_named
from photobrowser.photos.tables.reading import read_tables
from photobrowser.photos.text import read_text, split_lines
from photobrowser.training import features, model

MIN_PHOTOS = 20


@dataclass(frozen=True)
class TrainingReport:
    photos: int
    captions: int
    failed: tuple[Failure, ...]
    warnings: tuple[Failure, ...]


def train(folders: Sequence[Path], lists: Sequence[Path], out: Path, report: Report) -> TrainingReport:
    """With `lists`, only the photos that they name are used."""
    if out.is_dir() or (out.exists() and out.suffix != ".safetensors"):
        raise PhotobrowserError(f"{out} exists and is not a model. Name a file that ends in .safetensors.")
    names = {name: str(file) for file in lists for name in lines_of(file, "the list of photos ")}
    captions: dict[Path, list[str]] = {}
    warnings: list[Failure] = []
    unmatched = dict(names)
    for folder in folders:
        report(Progress(f"Reading the captions in {folder}"))
        found = finding.scan(folder)
        paths = [photo.stamp.path for photo in found.photos]
        chosen = set() if lists else set(paths)
        index = index_names(paths, "")
        for name in names:
            if named := photos_named(name, index):
                chosen.update(named)
                unmatched.pop(name, None)
        captions |= _captions(folder, found, chosen, warnings)
    for file in dict.fromkeys(unmatched.values()):
        missing = [name for name, source in unmatched.items() if source == file]
        warnings.append(Failure(file, f'{len(missing):,} of its names fit no photo (first: "{missing[0]}")'))
    analysed = features.of_files(list(captions), report)
    texts = [each for each, readable in zip(captions.values(), analysed.readable, strict=True) if readable]
    # Copies have the same features, and count once.
    rows = sorted({row.tobytes(): number for number, row in enumerate(analysed.rows)}.values())
    if len(rows) < MIN_PHOTOS:
        raise PhotobrowserError(f"Training needs {MIN_PHOTOS} captioned photos or more; found {len(rows)}.")
    texts = [texts[row] for row in rows]
    encode = partial(features.of_sentences, report=report)
    kcca_model.save(model.Training(analysed.rows[np.array(rows)], texts, encode, report).model(), out)
    return TrainingReport(len(rows), sum(map(len, texts)), tuple(analysed.failed), tuple(warnings))


def _captions(
    folder: Path, found: finding.FolderContents, chosen: set[str], warnings: list[Failure]
) -> dict[Path, list[str]]:
    paths = [photo.stamp.path for photo in found.photos]
    from_tables = read_tables(folder, [table.path for table in found.tables], paths)
    warnings += from_tables.warnings
    captions = {}
    for photo in found.photos:
        if (path := photo.stamp.path) in chosen:
            own = describing.describe(folder, path, [each.path for each in photo.companions])
            warnings += own.warnings
            if written := [*own.captions, *from_tables.captions.get(path, [])]:
                captions[folder / path] = [caption.text for caption in written]
    return captions


def lines_of(file: Path, title: str = "") -> list[str]:
    """Those that are not empty. An error has the title before the file's name."""
    try:
        return [line.strip() for line in split_lines(read_text(file, MAX_TABLE_BYTES)) if line.strip()]
    except PhotobrowserError as error:
        raise PhotobrowserError(f"Cannot read {title}{file}: {error}.") from error
