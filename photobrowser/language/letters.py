"""Text as one row of folded letters and digits, with the gaps beside it.

The reader of text in pictures often drops a space or adds one, so such text is not searched word by word.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import regex

from photobrowser.language.words import fold, is_unspaced


class Gap(IntEnum):
    """What stood before a letter."""

    NONE = 0
    JOINT = 1  # nothing, but a word may begin here: FairPrice, RM33, and at each character of Japanese
    POINT = 2  # a full stop or a comma between two digits
    MARK = 3  # other punctuation
    SPACE = 4
    LINE = 5
    START = 6  # of the whole text


@dataclass(frozen=True)
class Letters:
    text: bytes  # UTF-8
    gaps: bytes  # a `Gap` for each byte of the text

    def __len__(self) -> int:
        return len(self.text)


@dataclass(frozen=True)
class Stretch:
    """`lines[line][start:end]`."""

    line: int
    start: int
    end: int


_CHARACTER = regex.compile(r"\X")
_NO_LETTER = regex.compile(r"[^\p{L}\p{N}\p{M}]|^\p{M}+|[\ufe00-\ufe0f\u20e3]")
# A reader cannot tell these apart: kana and the Chinese characters that they resemble, and small kana.
_ALIKE = str.maketrans(
    "ーカロエニタトハァィゥェォッャュョっゃゅょ", "一力口工二夕卜八アイウ工オツヤユヨつやゆよ"
)


def letters_of(lines: Sequence[str]) -> Letters:
    text = bytearray()
    gaps = bytearray()
    for letter, gap, _ in _letters(lines):
        text += letter
        gaps.append(gap)
        gaps += bytes(len(letter) - 1)
    return Letters(bytes(text), bytes(gaps))


def sources(lines: Sequence[str]) -> list[Stretch]:
    """The character that each byte of their `Letters` comes from."""
    return [Stretch(*source) for letter, _, source in _letters(lines) for _ in letter]


def _letters(lines: Sequence[str]) -> Iterator[tuple[bytes, Gap, tuple[int, int, int]]]:
    gap = Gap.START
    before = ""
    for number, line in enumerate(lines):
        gap = max(gap, Gap.LINE)
        end = 0
        for character in line if line.isascii() else _CHARACTER.findall(line):
            start = end
            end += len(character)
            letter, kind = _folded(character)
            if not letter:
                if kind == "point" and before == "digit" and gap == Gap.NONE:
                    gap = Gap.POINT
                else:
                    gap = max(gap, Gap.SPACE if kind == "space" else Gap.MARK)
                continue
            if gap == Gap.POINT and kind != "digit":
                gap = Gap.MARK
            is_joint = kind == "unspaced" or (kind != before and (before, kind) != ("capital", "small"))
            yield letter, gap or (Gap.JOINT if is_joint else Gap.NONE), (number, start, end)
            gap = Gap.NONE
            before = kind


@lru_cache(20_000)
def _folded(character: str) -> tuple[bytes, str]:
    """What is kept of it, and its kind."""
    if character.isspace():
        return b"", "space"
    folded = fold(character)
    if regex.match(r"\p{So}", character):  # ™ and ® fold to letters, and are no part of their word
        folded = folded if is_unspaced(folded.strip("()")) else ""
    letter = _NO_LETTER.sub("", folded.lower())
    if not letter:
        return b"", "point" if folded in (".", ",") else "mark"
    if is_unspaced(letter):
        return letter.translate(_ALIKE).encode(), "unspaced"
    if letter.isdigit():
        return letter.encode(), "digit"
    return letter.encode(), "capital" if character.isupper() else "small"
