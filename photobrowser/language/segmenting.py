"""Cutting Japanese and Chinese text into words, by the word lists that wordfreq ships.

The cut is the one with the greatest Σ log P(word). Search needs none: it matches character by character.
"""

import gzip
import math
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import msgpack
import regex

from photobrowser.language import frequencies
from photobrowser.language.lemmas import is_stop_word
from photobrowser.language.word_classes import WordClass

JAPANESE = "ja"
CHINESE = "zh"
# These were all chosen, not fitted. Frequencies are on Zipf's scale.
MIN_KANA_SHARE = 0.1  # of the lines with Chinese characters, for a library to be Japanese
MAX_CHARACTERS = 8  # of a listed word
UNLISTED_ZIPF = 0  # of a character that is no word
MAX_HIRAGANA_ZIPF = 4.6  # a commoner word in hiragana is grammar, unlike "さくら"
MAX_JOINED = 4  # characters of a name that no list has
MIN_CHINESE_COUNT = 3  # in jieba's dictionary

_HAN = regex.compile(r"\p{Han}+")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HIRAGANA = regex.compile(r"\p{Hiragana}[\p{Hiragana}ー]*")
_KATAKANA = regex.compile(r"(\p{Katakana}[\p{Katakana}ー]+)")
_PARTICLES = frozenset(
    "の が を と に は で も へ や から まで より にて など です でし だ たち さん ちゃん くん".split()
)
_INFLECTIONS = frozenset(
    "た て し さ する ます まし ない れ れる せ せる られ られる たい ながら てる".split()
)
_VERB_ENDINGS = tuple("うくぐすつぬぶむるっん")
_IN_NAMES = "ヶ"  # a kana that stands between the characters of a name, as in 馬ヶ背
_PREFIXES = frozenset("おご")
# After a noun they say where or when, and make no new word with it.
_LOOSE_SUFFIXES = frozenset("前後上下中内外裏側横沿越頃時用的達等産製風")
_PLACE = regex.compile(r"\p{L}{2,}(?:[山岳湖島岬峠滝寺城駅市町県]|神社|神宮|大社|公園|高原|温泉)")
_CHINESE_CLASSES = {"n": WordClass.NOUN, "s": WordClass.NOUN, "a": WordClass.ADJECTIVE, "v": WordClass.VERB}

Cut = list[tuple[str, WordClass]]


def language_of_characters(lines: Iterable[str]) -> str:
    """The language that a library's runs of Chinese characters are in, where they have no kana."""
    has_kana = [bool(_KANA.search(line)) for line in lines if not line.isascii() and _HAN.search(line)]
    return JAPANESE if sum(has_kana) > MIN_KANA_SHARE * len(has_kana) else CHINESE


@lru_cache(20_000)
def cut(run: str, language: str) -> Cut:
    """The words of a run, which join to give it again. One in another unspaced script stays whole."""
    if _KANA.search(run) or (language == JAPANESE and _HAN.search(run)):
        return _japanese(run)
    return _chinese(run) if _HAN.search(run) else [(run, WordClass.UNKNOWN)]


def names_place(word: str) -> bool:
    """By its ending, as 富士山 does. There are no capitals to tell."""
    return bool(_PLACE.fullmatch(word))


def likeliest(text: str, zipfs: Mapping[str, float], longest: int = MAX_CHARACTERS) -> list[str]:
    """The cut into words of at most so many characters."""
    log_p = [0.0] * (len(text) + 1)  # of the rest, from each start
    ends = list(range(1, len(text) + 1))  # of the rest's first word
    for start in reversed(range(len(text))):
        best = zipfs.get(text[start], UNLISTED_ZIPF) + log_p[start + 1]
        for end in range(start + 2, min(start + longest, len(text)) + 1):
            if (word := text[start:end]) in zipfs and zipfs[word] + log_p[end] >= best:
                best = zipfs[word] + log_p[end]
                ends[start] = end
        log_p[start] = best - frequencies.CERTAIN
    found = []
    start = 0
    while start < len(text):
        found.append(text[start : ends[start]])
        start = ends[start]
    return found


def _japanese(run: str) -> Cut:
    """A run of katakana is one word. The list has no word classes, so the endings tell them."""
    parts = [
        word
        for part in _KATAKANA.split(run)
        for word in ([part] if _KATAKANA.fullmatch(part) else likeliest(part, _japanese_zipfs()))
    ]
    found: Cut = []
    for word, before, after in zip(parts, ["", *parts], [*parts[1:], ""], strict=False):
        word_class = _japanese_class(word, before, after)
        if found and word_class is WordClass.NOUN and _belongs_to(found[-1], word):
            word = found.pop()[0] + word
        found.append((word, word_class))
    return found


def _japanese_class(word: str, before: str, after: str) -> WordClass:
    if len(word) == 1 and not _HAN.match(word) and word != _IN_NAMES:
        return WordClass.OTHER
    if _HIRAGANA.fullmatch(word):
        stands_free = all(each in _PARTICLES or not _HIRAGANA.fullmatch(each) for each in (before, after))
        is_rare = _japanese_zipfs().get(word, 0) <= MAX_HIRAGANA_ZIPF
        is_noun = stands_free and is_rare and not word.endswith(("る", "く", "い"))
        return WordClass.NOUN if is_noun and not is_stop_word(word, JAPANESE) else WordClass.OTHER
    if after in _INFLECTIONS or word.endswith(_VERB_ENDINGS):
        return WordClass.VERB
    if after == "な" or word.endswith("い"):
        return WordClass.ADJECTIVE
    is_loose = word in _LOOSE_SUFFIXES and bool(before) and not _HIRAGANA.fullmatch(before)
    return WordClass.OTHER if is_loose or is_stop_word(word, JAPANESE) else WordClass.NOUN


def _belongs_to(before: tuple[str, WordClass], word: str) -> bool:
    """The list lacks most names and suffixed words, so 展望台 and 鵜戸 come in pieces."""
    earlier, word_class = before
    if earlier in _PREFIXES:
        return bool(_HAN.match(word))
    is_short = len(earlier) < MAX_JOINED or not _HAN.fullmatch(earlier)
    is_piece = any(len(each) == 1 and _HAN.match(each) for each in (earlier, word))
    return word_class is WordClass.NOUN and is_piece and is_short


def _chinese(run: str) -> Cut:
    """Traditional characters are looked up as simplified ones. Lone characters in a row are a name."""
    zipfs, classes = _chinese_words()
    found: Cut = []
    start = 0
    for word in likeliest(run.translate(_simplified()), zipfs):
        word_class = classes.get(word, WordClass.OTHER if word in zipfs else WordClass.NOUN)
        if is_stop_word(word, CHINESE):
            word_class = WordClass.OTHER
        elif len(word) == 1 and (word == run or run[:start].endswith("的")):
            word_class = WordClass.NOUN  # 花 is to spend, and a flower
        found.append((run[start : start + len(word)], word_class))
        start += len(word)
    joined: Cut = []
    for is_lone_noun, group in groupby(found, lambda each: len(each[0]) == 1 and each[1] is WordClass.NOUN):
        words = list(group)
        is_name = is_lone_noun and len(words) <= MAX_JOINED
        joined += [("".join(word for word, _ in words), WordClass.NOUN)] if is_name else words
    return joined


@cache
def _japanese_zipfs() -> dict[str, float]:
    return frequencies.every_zipf(JAPANESE)


@cache
def _chinese_words() -> tuple[dict[str, float], dict[str, WordClass]]:
    """From jieba's dictionary, whose lines give a word, its count and its class."""
    counts = {}
    classes = {}
    with _data("jieba_zh_orig.txt").open(encoding="utf-8") as file:
        for word, count, tag in map(str.split, file):
            is_saying = tag in ("i", "l", "v") and len(word) > 2  # it would hide a noun, as 吃火锅 does
            if int(count) >= MIN_CHINESE_COUNT and not is_saying:
                counts[word] = int(count)
                word_class = WordClass.NOUN if tag in ("vn", "t", "j") else _CHINESE_CLASSES.get(tag[0])
                if word_class:
                    classes[word] = WordClass.NAME if tag == "ns" and len(word) > 1 else word_class
    total = sum(counts.values())
    zipfs = {count: frequencies.CERTAIN + math.log10(count / total) for count in set(counts.values())}
    return {word: zipfs[count] for word, count in counts.items()}, classes


@cache
def _simplified() -> dict[int, str]:
    with gzip.open(_data("_chinese_mapping.msgpack.gz")) as file:
        return msgpack.load(file, strict_map_key=False)


def _data(name: str) -> Path:
    from wordfreq.util import data_path

    return Path(data_path(name))
