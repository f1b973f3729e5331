"""What a sentence asks to have read in a picture, and on what."""

import re
from dataclasses import dataclass

import regex

from photobrowser.language.lemmas import ENGLISH, is_stop_word, lemma
from photobrowser.language.letters import letters_of
from photobrowser.language.words import is_unspaced, pieces, words
from photobrowser.search.written.terms import MAX_TERMS

# Things that are made to be written on. Beside other words, one says where those are to be read.
SURFACES = frozenset(
    """advert advertisement banner bill billboard board brochure card certificate chat document email flyer
    graffiti headline invoice label leaflet letter logo map menu message newspaper note notice page placard
    plaque poster receipt recipe screenshot sign signboard signpost slide sticker text ticket whiteboard word
    writing""".split()
)
_SAYING = re.compile(
    r"(?P<surface>.*?)\b(?:(?:(?:that|which) )?(?:says|said)|saying|(?:that|which) (?:say|reads?)"
    r"|with the (?:words?|text)|labell?ed"
    rf"|(?P<named>{'|'.join(sorted(SURFACES))})s? read(?:ing|s))\b(?P<said>.+)",
    re.IGNORECASE,
)
_SHORT_PRICE = re.compile(r"[A-Za-z]*\d+(?P<tenths>[.,]\d)?")
_POSSESSIVE = regex.compile(r"(?<=\p{L})['’]s\b")
_EDGES = regex.compile(r"^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}\p{M}])[^\p{L}\p{N}\p{M}]+$")


@dataclass(frozen=True)
class TextQuery:
    phrase: str  # all that is to be read, in its order
    words: tuple[str, ...]  # those of its words that matter. A number such as 12.50 is one.
    surfaces: tuple[str, ...] = ()  # the words for what it stands on
    is_explicit: bool = False  # the sentence says that these are words, as "a sign saying slow" does


def asked_by(sentence: str) -> TextQuery:
    saying = _SAYING.match(sentence)
    if saying and words(saying["said"]) and (surface := saying["surface"] + (saying["named"] or "")):
        surfaces = [word for word in _words(surface) if not is_stop_word(word, ENGLISH)]
        return TextQuery(saying["said"].strip(), _words(saying["said"]), tuple(surfaces), is_explicit=True)
    every = _words(sentence)
    others = tuple(word for word in every if not is_surface(word))
    if not others:
        return TextQuery(sentence, every)
    return TextQuery(sentence, others, tuple(filter(is_surface, every)))


def forms(word: str) -> list[str]:
    """A price is printed with its cents, and a plural also stands for its singular.

    The other way round, the word is found in the longer run.
    """
    if price := _SHORT_PRICE.fullmatch(word):
        return [word, word + ("0" if price["tenths"] else ".00")]
    singular = lemma(word, ENGLISH)
    is_plural = word.lower() in (f"{singular}s", f"{singular}es") and len(singular) > 2
    return [word, singular] if is_plural else [word]


def is_surface(word: str) -> bool:
    return lemma(word, ENGLISH) in SURFACES


def _words(text: str) -> tuple[str, ...]:
    """Stop words count only where there are no others, and a lone letter or digit never does."""
    found = []
    for chunk in _POSSESSIVE.sub("", text).split():
        parts = words(chunk)
        if any(map(is_unspaced, parts)):
            found += [each for part in parts for each in (pieces(part) if is_unspaced(part) else [part])]
        elif any(map(str.isdigit, chunk)):
            found.append(_EDGES.sub("", chunk))
        else:
            found += [_EDGES.sub("", each) for each in re.split("[,;/]", chunk)]
    distinct = {letters_of([word]).text: word for word in found}
    found = [word for letters, word in distinct.items() if len(letters) > 1]
    return tuple([word for word in found if not is_stop_word(word, ENGLISH)] or found)[:MAX_TERMS]
