"""Taking cameras, lenses, settings, technique and tags out of a clause."""

import re
from collections.abc import Collection, Sequence

from photobrowser.language import noise_lists
from photobrowser.language.lemmas import ENGLISH, is_stop_word
from photobrowser.language.noise_lists import TOKEN, NoiseKind
from photobrowser.language.words import fold, is_unspaced

# Both were chosen, not fitted.
MAX_MODEL_WORDS = 2  # unknown ones between a maker and a number, as in "Zeiss Planar 50"
MAX_INITIALS = 4  # letters of an abbreviation such as "USM"

_ASCII_TOKEN = re.compile(r"[A-Za-z0-9]+")  # twice as fast
_SETTING = re.compile(r"[a-z]*\d+mm\w*|iso\d+")
_SECONDS = "sec", "secs", "sek"
_YEAR = re.compile(r"(?:19|20)\d\d")
# Letters beside digits, but no word as in "Lofoten2019".
_CODE = re.compile(r"(?=.*\d)(?!.*[a-z]{5})[a-z\dα]+")
_CERTAIN = NoiseKind.GEAR, NoiseKind.TECHNIQUE, NoiseKind.TAG


def without_gear(clause: str, namesakes: Collection[str], learned: Collection[str]) -> tuple[list[str], bool]:
    """The parts of the clause that are left, and whether it named gear or technique.

    The namesakes and the learned words, both folded, count as gear beside the listed ones.
    """
    if not clause.isascii():
        if noise_lists.unspaced(NoiseKind.NOTICE).search(clause):
            return [], False
        parts = noise_lists.unspaced(*_CERTAIN).split(clause)
        if len(parts) > 1:  # a model's name may follow, so each part is read as if a maker stood before it
            return [left for part in parts for left in _left(part, namesakes, learned, True)[0]], True
    return _left(clause, namesakes, learned, False)


def _left(
    clause: str, namesakes: Collection[str], learned: Collection[str], follows_gear: bool
) -> tuple[list[str], bool]:
    written = (_ASCII_TOKEN if clause.isascii() else TOKEN).findall(clause)
    tokens = list(map(str.lower if clause.isascii() else fold, written))
    kinds = _kinds(tokens, namesakes, learned)
    if NoiseKind.NOTICE in kinds or not tokens or noise_lists.is_thanks_to_viewers(tokens):
        return [], False
    if not any(kinds) and not follows_gear:
        return [clause], False
    is_noise = [kind in _CERTAIN for kind in kinds]
    for at, kind in enumerate(kinds):
        if kind is NoiseKind.GEAR or (kind is NoiseKind.DOUBTFUL and _is_beside_gear(tokens, kinds, at)):
            end = _model_end(written, tokens, kinds, at + 1)
            is_noise[at:end] = [True] * (end - at)
    if follows_gear:
        end = _model_end(written, tokens, kinds, 0)
        is_noise[:end] = [True] * end
    names_gear = any(noise and kind is not NoiseKind.TAG for noise, kind in zip(is_noise, kinds, strict=True))
    rest = [at for at, kind in enumerate(kinds) if not is_noise[at] and kind is not NoiseKind.DOUBTFUL]
    if all(_is_filler(tokens[at]) for at in rest) and _is_plain(written, kinds):
        return [], names_gear
    return _cut(clause, is_noise), names_gear


def _kinds(
    tokens: Sequence[str], namesakes: Collection[str], learned: Collection[str]
) -> list[NoiseKind | None]:
    kinds: list[NoiseKind | None] = [None] * len(tokens)
    for span, listed in noise_lists.entries_in(tokens):
        kinds[span.start : span.stop] = [listed] * len(span)
    for at, token in enumerate(tokens):
        if token in learned or (not token.isalpha() and _SETTING.fullmatch(token)):
            kinds[at] = NoiseKind.GEAR
        elif token in _SECONDS and at > 0 and tokens[at - 1].isdigit():
            kinds[at] = NoiseKind.TECHNIQUE
        elif token in namesakes and (at == 0 or _is_filler(tokens[at - 1])):  # not "Mount Fuji"
            kinds[at] = NoiseKind.DOUBTFUL
    return kinds


def _is_beside_gear(tokens: Sequence[str], kinds: Sequence[NoiseKind | None], at: int) -> bool:
    if at + 1 == len(tokens):
        return False
    code_at = at + 2 if len(tokens[at + 1]) <= 2 and at + 2 < len(tokens) else at + 1  # "X-T3", "EF 50"
    is_model = any(_is_code(token) and not token.isdigit() for token in tokens[at + 1 : code_at + 1])
    is_model |= tokens[at + 1].isdigit() and kinds[code_at] is NoiseKind.MODEL  # "Pixel 8 Pro"
    return kinds[at + 1] is NoiseKind.GEAR or (is_model and not _is_stop_word(tokens[at + 1]))


def _model_end(
    written: Sequence[str], tokens: Sequence[str], kinds: Sequence[NoiseKind | None], start: int
) -> int:
    """Where the name of a model ends that begins here: "5D Mark III", "12 Pro Max"."""
    end = start
    for at in range(start, len(tokens)):
        is_initials = len(tokens[at]) == 1 or (written[at].isupper() and len(tokens[at]) <= MAX_INITIALS)
        is_listed = kinds[at] in (NoiseKind.GEAR, NoiseKind.DOUBTFUL, NoiseKind.MODEL)
        if is_unspaced(tokens[at]):
            break
        if _is_code(tokens[at]) or (at == end and (is_initials or is_listed)):
            end = at + 1
        elif end > start or at - start == MAX_MODEL_WORDS or not written[at][0].isupper():
            break
    return end


def _is_plain(written: Sequence[str], kinds: Sequence[NoiseKind | None]) -> bool:
    """False for a name that is made of doubtful words and chatter, as "Great Square" is."""
    return (
        len(written) == 1
        or all(kinds)
        or any(kind in _CERTAIN for kind in kinds)
        or not all(word.istitle() for word in written)
    )


def _is_code(token: str) -> bool:
    return bool(_CODE.fullmatch(token)) and not _YEAR.fullmatch(token)


def _is_stop_word(token: str) -> bool:
    return len(token) > 1 and is_stop_word(token, ENGLISH)


def _is_filler(token: str) -> bool:
    if is_unspaced(token):
        return False
    is_word = len(token) > 2 and not _CODE.fullmatch(token)
    return not is_word or _is_stop_word(token) or noise_lists.is_chatter(token, ENGLISH)


def _cut(clause: str, is_noise: Sequence[bool]) -> list[str]:
    parts = []
    start = 0
    for token, noise in zip(TOKEN.finditer(clause), is_noise, strict=True):
        if noise:
            parts.append(clause[start : token.start()])
            start = token.end()
    return [part.strip() for part in [*parts, clause[start:]] if TOKEN.search(part)]
