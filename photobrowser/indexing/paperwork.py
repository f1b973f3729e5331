"""Telling screenshots and documents from photos: by name and metadata, by look, and by the text in them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from photobrowser.learning.arrays import Integers
from photobrowser.networks import engines, lettering, ocr
from photobrowser.networks.ocr import TextLine
from photobrowser.photos.screenshots import is_size_of_screen, says_screenshot
from photobrowser.store import analyses, paperwork, picture_texts, spaces, vectors
from photobrowser.store.database import Database
from photobrowser.store.paperwork import File, Paperwork, Scores

RULES_VERSION = 1  # raise it with any change here or in photos/screenshots.py
# What each sign adds to the log-odds from the look. They were chosen, not fitted.
PNG = 1.5
SIZE_OF_SCREEN = 1.5
MUCH_TEXT = 3.0
NO_TEXT = -1.0  # little, as the page may be handwritten, or in a script that is not read
# A picture has much text when it has this many letters, and they cover this share of it.
MANY_LETTERS = 60
WIDE_COVER = 0.1


def method() -> list[object]:
    """It changes with all that ships and has a part in the result."""
    return [RULES_VERSION, *(lettering.method(each.space) for each in engines.BEST.analysers)]


def update(db: Database, photos: Integers | None = None) -> None:
    """Classify these photos, or all. The scores of a few are not worth storing."""
    if photos is None:
        scores, has_new = scores_of(db, paperwork.pictures_of_stills(db))
        found = _classified(db, paperwork.files(db), scores)
        if has_new:
            paperwork.save_scores(db, scores)
        paperwork.save(db, found)
    elif len(photos):
        files = list(paperwork.files(db, photos.tolist()))
        scores, _ = scores_of(db, np.array([file.picture for file in files], np.int64))
        old, new = paperwork.load(db), _classified(db, files, scores)
        screenshots = np.union1d(np.setdiff1d(old.screenshots, photos), new.screenshots)
        documents = np.union1d(np.setdiff1d(old.documents, photos), new.documents)
        paperwork.save(db, Paperwork(screenshots, documents))


def _classified(db: Database, files: Iterable[File], scores: Scores) -> Paperwork:
    screenshots: list[int] = []
    documents: list[int] = []
    for file in files:
        if is_known_screenshot(file):
            screenshots.append(file.photo)
        elif file.picture < len(scores.values) and scores.scored_with[file.picture]:
            looks = scores.values[file.picture].tolist()
            as_screenshot = looks[lettering.SCREENSHOT] + _signs_of_screen(file)
            as_document = looks[lettering.DOCUMENT]
            if _is_enough(db, file.picture, max(as_screenshot, as_document)):
                # A photo of a screen is a document.
                is_screenshot = as_screenshot > as_document and not file.is_from_camera
                (screenshots if is_screenshot else documents).append(file.photo)
    return Paperwork(*(np.array(sorted(each), np.int64) for each in (screenshots, documents)))


def scores_of(db: Database, pictures: Integers) -> tuple[Scores, bool]:
    """The pictures' scores, and whether any of them was not stored yet.

    The kind is judged by the best network that has seen a picture. For the words, two guess better than one.
    """
    ways = spaces.by_method(db, lettering.method)
    scores = paperwork.load_scores(db, list(ways), int(pictures.max(initial=0)))
    has_new = False
    for number, space in enumerate(ways.values(), 1):
        lacking = np.unique(pictures[scores.scored_with[pictures] < number])
        for ids, chunk in vectors.chunks(db, space, lacking):
            new = lettering.scores(space, chunk.astype(np.float32))
            mean = (scores.values[ids, lettering.WORDS] + new[:, lettering.WORDS]) / 2
            np.copyto(new[:, lettering.WORDS], mean, where=scores.scored_with[ids] > 0)
            scores.values[ids] = new
            scores.scored_with[ids] = number
            has_new = True
    return scores, has_new


def is_known_screenshot(file: File) -> bool:
    """By its metadata, its name or its folder's name, whatever it shows."""
    folder, _, name = file.path.rpartition("/")
    return file.is_marked or says_screenshot(name) or (_holds_screenshots(folder) and not file.is_from_camera)


@lru_cache(1024)
def _holds_screenshots(folder: str) -> bool:
    return any(map(says_screenshot, folder.split("/")))


def _signs_of_screen(file: File) -> float:
    if file.is_from_camera:
        return 0
    odds = PNG if file.path.lower().endswith(".png") else 0
    return odds + SIZE_OF_SCREEN if is_size_of_screen(file.width, file.height) else odds


def _is_enough(db: Database, picture: int, odds: float) -> bool:
    """Whether it is paperwork by these log-odds and its text, which is read only if it can tip them."""
    if -MUCH_TEXT < odds <= -NO_TEXT and ocr.ANALYSER.maker in analyses.done(db, picture):
        odds += sign_of_text(picture_texts.of(db, picture))
    return odds > 0


def sign_of_text(lines: Sequence[TextLine]) -> float:
    """From `NO_TEXT` to `MUCH_TEXT`. A sign has few letters, and those of a street cover little of it."""
    letters = sum(character.isalpha() for line in lines for character in line.text)
    cover = sum(map(_area, lines))
    return NO_TEXT + (MUCH_TEXT - NO_TEXT) * min(letters / MANY_LETTERS, cover / WIDE_COVER, 1)


def _area(line: TextLine) -> float:
    """Half the cross product of its diagonals."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = line.corners
    return abs((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2
