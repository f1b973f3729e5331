"""Whether a word is a noun, as far as that can be told without its sentence."""

import re
import tomllib
from enum import Enum, auto
from functools import cache

from photobrowser import locations
from photobrowser.language.lemmas import ENGLISH, GERMAN, dictionary_form, lemma
from photobrowser.language.words import fold


class WordClass(Enum):
    NOUN = auto()
    NAME = auto()  # where a dictionary says so
    ADJECTIVE = auto()
    VERB = auto()
    OTHER = auto()
    UNKNOWN = auto()


# Of folded lemmas. Nouns may end so too, as "mar" does, so only a conjugated form tells a verb.
_INFINITIVES = {
    "fr": ("er", "ir", "re"),
    "es": ("ar", "er", "ir"),
    "pt": ("ar", "er", "ir"),
    "ca": ("ar", "er", "ir", "re"),
    "it": ("are", "ere", "ire"),
    "nl": ("en",),
    "ru": ("ть", "ться"),
    "uk": ("ти", "тися"),
    "pl": ("ac", "ec", "ic", "yc"),
}
_ADJECTIVES = {"ru": ("ыи", "кии", "нии"), "uk": ("ии",), "pl": ("y", "ki")}
# An unlisted one, such as "haired"; not "seaweed", "riverbed" or "moped".
_PARTICIPLE = re.compile(r"[a-z]{4,}(?<![eb])(?<!s[hl])ed")


def class_of(word: str, language: str) -> WordClass:
    if language == ENGLISH:
        return _english(word)
    if language == GERMAN:
        form = dictionary_form(word, GERMAN)
        if form[0].isupper():
            return WordClass.NOUN
        return WordClass.VERB if form.endswith(("en", "ern", "eln")) else WordClass.ADJECTIVE
    key = lemma(word, language)
    if key.endswith(_INFINITIVES.get(language, ())) and not fold(word).startswith(key):
        return WordClass.VERB
    return WordClass.ADJECTIVE if key.endswith(_ADJECTIVES.get(language, ())) else WordClass.UNKNOWN


def always_has_capital(word: str) -> bool:
    """An English adjective such as "Japanese", whose capital makes it no name."""
    return not word.islower() and word in _listed()


def _english(word: str) -> WordClass:
    listed = _listed()
    found = listed.get(word.lower(), listed.get(word.title(), WordClass.NOUN))
    if found is WordClass.VERB and word.endswith("s"):  # "leaves" goes with "leaf"
        return listed.get(lemma(word, ENGLISH), WordClass.NOUN)
    if found is WordClass.NOUN and _PARTICIPLE.fullmatch(word):
        return WordClass.ADJECTIVE
    return found


@cache
def _listed() -> dict[str, WordClass]:
    lists = tomllib.loads(locations.shipped("resources/word-classes.toml").read_text("utf-8"))
    return {word: WordClass[name.upper()] for name, words in lists.items() for word in words.split()}
