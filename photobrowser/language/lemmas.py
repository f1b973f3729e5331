"""Lemmas and stop words, in the language that the text is written in."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from photobrowser.language.words import fold, is_unspaced, pieces, tokens, words

ENGLISH = "en"
GERMAN = "de"
# Those for which there are both lemmas and stop words, by the code that simplemma uses.
LANGUAGES = """en de fr es it pt nl sv da nb fi pl cs sk sl hu ro bg ru uk el tr ca et lv lt id ar fa he
    hi""".split()
# These were all chosen, not fitted.
MAX_LANGUAGES = 3
SAMPLE_TEXTS = 400  # texts read to tell the languages
SAMPLE_WORDS = 50  # of each, so that one long text does not decide
CANDIDATES = 3  # languages beside English whose dictionaries are loaded
PLAINLY_ENGLISH = 0.95  # the share of known words from which no other dictionary is tried
EXPLAINED = 0.85  # the fit for each word from which a text needs no further language
MIN_TELLING_WORDS = 3  # a shorter text is no evidence of a further language
STOP_WORD_BONUS = 0.5  # languages share many words, but few stop words

# Published English lists hold words such as "computer", "fire", "mug" and "room", which photos show.
_ENGLISH_STOP_WORDS = frozenset(
    """a about above across after again against all almost along alongside also although am among an and
    another any anything are around as at atop away be because been before behind being below beneath
    beside between both but by can could d did do does doing don down during each either else even ever
    every few for from front get go had has have having he her here hers herself him himself his how i
    if in inside into is it its itself just least less like ll m many may me might more most much must
    my myself near nearby neither next no nor not now of off on once one only onto or other others our
    ours out outside over past re s same several shall she should so some someone something such t than
    that the their theirs them themselves then there these they this those though through to together
    too toward towards under underneath until up upon us ve very via was we were what when where whether
    which while whilst who whom whose why with within without would yet you your yours image photo
    photograph picture pic""".split()
)
# They help a search, but no photo is about them.
_ENGLISH_VAGUE_WORDS = frozenset(
    """appear area background big close couple five four full hold large lay little look make middle place
    put side sit small stand take three top try two use wear""".split()
)
# simplemma has no context. These are the words common in captions for which its guess is wrong.
_OWN_LEMMAS = "bare fries glasses graffiti lay parking shorts sunglasses wooded woods".split()
_ENGLISH_LEMMAS = {
    **{word: word for word in _OWN_LEMMAS},
    "cutting": "cut", "feeding": "feed", "leaves": "leaf", "playing": "play", "poles": "pole",
    "singing": "sing", "sitting": "sit", "skies": "sky", "swinging": "swing",
}  # fmt: skip


def dictionary_form(word: str, language: str) -> str:
    """With its accents and its capital."""
    import simplemma  # late, as it is slow to import and most processes never need it

    # Packed, the German dictionary takes 16 MB instead of 110, and loads sooner.
    return simplemma.lemmatize(word, language, low_memory=True)


@lru_cache(50_000)
def _is_known(word: str, language: str) -> bool:
    import simplemma

    return simplemma.is_known(word, language, low_memory=True)


@lru_cache(maxsize=200_000)
def lemma(word: str, language: str) -> str:
    """The folded dictionary form of a word."""
    if is_unspaced(word) or not word.isalpha():
        return fold(word)
    if language == ENGLISH:
        word = word.lower()
        if word in _ENGLISH_LEMMAS:
            return _ENGLISH_LEMMAS[word]
    return fold(dictionary_form(word, language))


def lemmas(text: str, language: str = ENGLISH) -> list[str]:
    return [lemma(word, language) for word in words(text)]


def is_in_dictionary(word: str, language: str) -> bool:
    """With or without a capital."""
    return _is_known(word.lower(), language)


def is_english_name(word: str) -> bool:
    """The dictionary has it with a capital, and perhaps without one too."""
    return is_in_dictionary(word, ENGLISH) and dictionary_form(word.title(), ENGLISH).istitle()


def is_stop_word(word: str, language: str) -> bool:
    if language == GERMAN and word.istitle() and dictionary_form(word, language).istitle():
        return False  # a noun: the German list holds "Mann", "Ei" and "Uhr"
    stop_words = _stop_words(language)
    return word.lower() in stop_words or (language == ENGLISH and lemma(word, language) in stop_words)


def content_words(text: str, language: str) -> list[str]:
    """The words of a text that say what it is about."""
    return [word for word in words(text) if not is_stop_word(word, language)]


def subject_words(text: str, language: str) -> list[str]:
    """The content words that can name a topic: no numbers, single letters or vague words."""
    found = []
    for word in content_words(text, language):
        if is_unspaced(word):
            found += pieces(word)
        elif len(word) > 1 and not word.isdigit() and not is_vague(word, language):
            found.append(word)
    return found


def is_vague(word: str, language: str) -> bool:
    return language == ENGLISH and lemma(word, language) in _ENGLISH_VAGUE_WORDS


def searchable(lines: Sequence[str], languages: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """A photo's text as the word index holds it: its tokens, line by line, and its lemmas."""
    found = [each for line in lines for each in lemmas(line, language_of(line, languages))]
    return [tokens(words(line)) for line in lines], found


def languages_of(texts: Sequence[str]) -> list[str]:
    """The languages that the texts are written in, commonest first. Names alone count as English."""
    left = [words(text)[:SAMPLE_WORDS] for text in texts[:: 1 + len(texts) // SAMPLE_TEXTS]]
    found: list[str] = []
    while left and len(found) < MAX_LANGUAGES:
        pooled = [word for text in left for word in text]
        # Stop words name the candidates cheaply. Their dictionaries, which are slow to load, decide.
        hits = Counter(each for word in pooled for each in LANGUAGES if word.lower() in _stop_words(each))
        candidates = [ENGLISH, *(each for each, _ in hits.most_common(CANDIDATES))]
        common = [word for word in pooled if word.isalpha() and not word.istitle()]  # not names
        if sum(_is_known(word, ENGLISH) for word in common) >= PLAINLY_ENGLISH * len(common):
            candidates = [ENGLISH]
        best = max(candidates, key=lambda each: _fit(pooled, each))
        if best in found:
            break
        found.append(best)
        left = [
            text
            for text in left
            if len(text) >= MIN_TELLING_WORDS and _fit(text, best) < EXPLAINED * len(text)
        ]
    return found or [ENGLISH]


def language_of(text: str, languages: Sequence[str]) -> str:
    """Which of a library's languages a text is in."""
    if len(languages) == 1:
        return languages[0]
    return max(languages, key=partial(_fit, words(text)))


def _fit(written: Sequence[str], language: str) -> float:
    stop_words = _stop_words(language)
    return sum(_is_known(word, language) + STOP_WORD_BONUS * (word.lower() in stop_words) for word in written)


@cache
def _stop_words(language: str) -> frozenset[str]:
    if language == ENGLISH:
        return _ENGLISH_STOP_WORDS
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords({"nb": "no"}.get(language, language)))
