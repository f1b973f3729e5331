"""Splitting text into words, and folding them so that case and accents do not matter."""

import unicodedata
from collections.abc import Iterable

import regex

# These scripts put no spaces between words, so each character counts as one and is matched in sequence.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
# Korean joins particles to a name, so it is matched by syllable too.
_BY_CHARACTER = rf"[[{_UNSPACED}\p{{Hangul}}]&&[\p{{L}}\p{{N}}]]"
_LETTER = rf"[\p{{L}}--{_BY_CHARACTER}]"
_WORD = regex.compile(
    rf"(?:{_BY_CHARACTER}\p{{M}}*)+|{_LETTER}(?:{_LETTER}|\p{{M}})*|\p{{N}}+|\p{{So}}", regex.VERSION1
)
_GAP_AND_WORD = regex.compile(rf"\G((?:['’]s\b)?.*?)({_WORD.pattern})", regex.VERSION1 | regex.DOTALL)
_CHARACTER = regex.compile(rf"{_BY_CHARACTER}\p{{M}}*", regex.VERSION1)
_PIECE = regex.compile(r"[\p{Han}--[的在和了是与]]+|[^\p{Han}\p{Hiragana}]+", regex.VERSION1)
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})", regex.VERSION1)
_POSSESSIVE = regex.compile(r"(?<=\p{L}) ?['’]s\b")
# Accents and vowel points, which people leave out. Marks that spell a word, as in Hindi or Japanese, stay.
_OPTIONAL_MARKS = regex.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


def words(text: str) -> list[str]:
    """The words, numbers and emoji of a text as written. A run of an unspaced script is one word."""
    return _WORD.findall(_POSSESSIVE.sub("", unicodedata.normalize("NFKC", text)))


def words_with_gaps(text: str) -> list[tuple[str, str]]:
    """Each word after what stands between it and the one before."""
    return _GAP_AND_WORD.findall(unicodedata.normalize("NFKC", text))


def humps(word: str) -> list[str]:
    """The parts of a word such as "SummerRegatta" or "NYCMarathon"."""
    return _HUMP.split(word)


def fold(text: str) -> str:
    """In lower case and without accents, as texts are compared."""
    if text.isascii():
        return text.lower()
    plain = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS)


def without_umlauts(text: str) -> str:
    """As it is typed on a keyboard that lacks them: "Muenchen"."""
    return text.translate(_WITHOUT_UMLAUTS)


def is_unspaced(word: str) -> bool:
    """Whether it is in a script that puts no spaces between words, such as Japanese."""
    return not word.isascii() and _CHARACTER.match(word) is not None


def pieces(run: str) -> list[str]:
    """Likely words in a run of an unspaced script: pairs of Chinese characters, and no Japanese particles."""
    found = []
    for part in _PIECE.findall(run):
        is_long_han = len(part) > 2 and regex.match(r"\p{Han}", part)
        found += [part[start : start + 2] for start in range(len(part) - 1)] if is_long_han else [part]
    return found or [run]


def tokens(of: Iterable[str]) -> list[str]:
    """Words as the word index holds them: folded, and character by character in unspaced scripts."""
    return [
        token for word in of for token in (_CHARACTER.findall(word) if is_unspaced(word) else [fold(word)])
    ]
