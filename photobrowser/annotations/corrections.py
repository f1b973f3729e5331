"""Corrections: the user's answers to guesses, which say that a photo does or does not show a word."""

from dataclasses import dataclass

from photobrowser.annotations.targets import Target, record_of
from photobrowser.language.words import tokens, words
from photobrowser.store.database import Database
from photobrowser.store.typed import annotations
from photobrowser.store.typed.database import Typed

YES = "yes"
NO = "no"


@dataclass(frozen=True)
class Correction:
    anchor: int
    target: Target  # the photo, as it was last seen
    word: str  # or a name of several
    is_yes: bool


def every(typed: Typed) -> list[Correction]:
    """Oldest first, and without those whose photo is gone."""
    return [
        Correction(anchor, Target(path, key, stamp), word, value == YES)
        for anchor, path, key, stamp, word, value in annotations.corrections(typed)
    ]


def photo_of(db: Database, correction: Correction) -> int | None:
    """None while its photo is not where it was last seen: the name may be another picture's by now."""
    record = record_of(db, correction.target)
    return record.id if record else None


def is_same_word(one: str, other: str) -> bool:
    """But for case and accents."""
    return tokens(words(one)) == tokens(words(other))
