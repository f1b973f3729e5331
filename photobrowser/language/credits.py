"""Credit lines, such as "Photo by Ana Ruiz" and "© 2019 Ana Ruiz", in the common languages."""

import re
from dataclasses import dataclass
from enum import Enum, auto

import regex

from photobrowser.language.lemmas import ENGLISH, is_english_name, is_in_dictionary
from photobrowser.language.noise_lists import is_place
from photobrowser.language.words import fold, words


class Certainty(Enum):
    SURE = auto()  # "Photo by Ana Ruiz"
    LIKELY = auto()  # "Photo: Ana Ruiz", but also "Photo: Machu Picchu"
    POSSIBLE = auto()  # "Foto de Ana Ruiz", which may as well show her
    IF_KNOWN = auto()  # "Sunset by Ana Ruiz", but also "Water lilies by Claude Monet"


@dataclass(frozen=True)
class Credit:
    before: str  # the rest of the clause
    after: str
    name: str  # as `name_key` gives it
    is_full_name: bool
    certainty: Certainty


_PHOTO = (
    r"(?:photo(?:graph)?s?|pics?|pictures?|images?|foto(?:'?s)?|fotograf[ií]a|bild(?:er|e)?|imagen|kuva"
    r"|zdjęcie|фото)"
)
_CUES = {
    Certainty.SURE: rf"""
        (?:(?:{_PHOTO}\ )?(?:©|\bcopyright(?:ed)?\b)[ :]*)+(?:[\d –-]{{4,}})?(?:by\ )?
      | \b(?:{_PHOTO}(?:\ taken)?|photography|photographed|shot|taken|captured
          |edited|scanned|uploaded)\ by\b:?
      | \b{_PHOTO}\ (?:credits?(?:\ to)?|courtesy(?:\ of)?)\b\ ?:?
      | \b(?:credits?|cr[ée]dit(?:s|os?|i)?(?:\ {_PHOTO})?|courtesy|source|quelle|bildquelle|fuente|fonte|bron
          |photographer|photographe|fot[oó]gra+f(?:in|o|a)?|author|auteur|autore?
          |urheber|pc|ph|автор|фотограф)\ ?:
      | \b(?:fotografiert\ von|aufgenommen\ von|(?:{_PHOTO}|prise|photographiée?)\ par
          |(?:{_PHOTO}|tomada|tirada)\ por|scattata\ da|(?:{_PHOTO}|gemaakt)\ door)\b
      | ^(?:courtesy\ of|(?:AP|AFP|EPA)\ photo/)
      | (?:撮影者|撮影|摄影师|摄影|攝影|作者|写真提供)\ ?:""",
    Certainty.LIKELY: rf"""
        \b{_PHOTO}\ ?: | ^(?:photography\ ?:|photographer\b|credit\b)
      | [📷📸]\ufe0f?\ ?(?::|by\b)? | (?:写真|图片|사진)\ ?:""",
    Certainty.POSSIBLE: rf"^(?:{_PHOTO}\ (?:von|de|di|van|av|af)|by|photo|foto)\b",
    Certainty.IF_KNOWN: r"\b(?:by|von|par|por|door|via)\b",
}
_CUE = regex.compile(
    "|".join(f"(?P<{certainty.name}>{cue})" for certainty, cue in _CUES.items()),
    regex.VERBOSE | regex.IGNORECASE,
)
# Every cue and studio has one of these, and looking for them takes a tenth of the time.
_ANY_CUE = re.compile(
    r"[©:📷📸]|by\b|via\b|von\b|par\b|por\b|door\b| da\b|copyright|courtesy|credit|oto|pic|image|bild|kuva"
    r"|zdjęcie|фото"
)
_NAME_WORD = r"(?:\p{Lu}\.|[\p{Lu}\p{Lo}][\p{L}\p{M}'’-]*)"
_PARTICLE = r"(?:(?:van|von|der|den|de|del|della|di|da|dos|la|le|and|&) )"
_NAME = regex.compile(rf" *({_NAME_WORD}(?:[ /]{_PARTICLE}*{_NAME_WORD}){{0,3}})")
_PLAIN_NAME = regex.compile(r" *(?!(?:the|an?|my|our|his|her|their) )([\w.'-]+(?: [\w.'-]+)?)$")
_STUDIO_WORD = r"(?:Photography|Photographie|Fotografie|Fotograf[ií]a|Photo|Images)"
_FULL_NAME = rf"({_NAME_WORD} {_PARTICLE}*{_NAME_WORD})"
_SIGNED = regex.compile(rf"{_FULL_NAME} (?:{_STUDIO_WORD}|©)[ ©\d–-]*")
_AGENCY = regex.compile(
    rf"(?i:\b{_PHOTO}(?: by|:) )?{_FULL_NAME}/"
    r"(?i:AP|AFP|EPA|PA|dpa|Reuters|Getty|Alamy|Shutterstock|Unsplash|Flickr|Wikimedia)\b.*"
)
_STUDIO_ENDING = re.compile(rf"{_STUDIO_WORD}$", re.IGNORECASE)


def credit_in(clause: str) -> Credit | None:
    """The first that the clause may hold."""
    if "/" in clause and (agency := _AGENCY.search(clause)):
        return _credit(clause[: agency.start()], agency[1], "", Certainty.SURE)
    if not _ANY_CUE.search(clause.lower()):
        return None
    if (signed := _SIGNED.fullmatch(clause)) and _may_be_person(signed[1]):
        return _credit("", signed[1], "", Certainty.LIKELY)
    for cue in _CUE.finditer(clause):
        certainty = Certainty[str(cue.lastgroup)]
        name = _NAME.match(clause, cue.end())
        if certainty is Certainty.SURE:
            if not name or (cue[0].endswith("by") and is_place(words(fold(name[1])))):
                name = _PLAIN_NAME.match(clause, cue.end())
                if not name or not _may_be_person(name[1]):
                    return Credit(clause[: cue.start()], clause[cue.end() :], "", False, certainty)
        elif not name or name_key(clause[name.end() :]) or not _may_be_person(name[1]):
            continue
        return _credit(clause[: cue.start()], name[1], clause[name.end() :], certainty)
    return None


def name_key(text: str) -> str:
    """The same for "Ana Ruiz", "anaruiz" and "Ana Ruiz Photography"."""
    return "".join(filter(str.isalpha, fold(_STUDIO_ENDING.sub("", text))))


def _may_be_person(name: str) -> bool:
    """Not "storm", "Northern Lights" or "Mount Fuji". The dictionary takes many a noun for a name."""
    parts = words(fold(name))
    if not parts or is_place(parts):
        return False
    if not all(is_in_dictionary(part, ENGLISH) for part in parts):
        return True
    return is_english_name(parts[0]) and (len(parts) > 1 or name.istitle())


def _credit(before: str, name: str, after: str, certainty: Certainty) -> Credit:
    is_full_name = " " in name or not name[0].isupper()  # a handle, or a name in a script without capitals
    return Credit(before, after, name_key(name), is_full_name, certainty)
