"""Reading a query as people type it. Nothing is a syntax error: what is not understood stays as words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from photobrowser.errors import PhotobrowserError
from photobrowser.language.lemmas import ENGLISH, is_stop_word
from photobrowser.language.words import words
from photobrowser.photos.names import MEDIA_EXTENSIONS
from photobrowser.search import word_filters
from photobrowser.search.facets import FACETS
from photobrowser.search.facets.facet import (
    OPENING_QUOTE,
    QUOTES,
    START,
    VALUE,
    Facet,
    Filter,
    Rule,
    typed_value,
)

MAX_CHARACTERS = 10_000
# Each excluded phrase costs a search of its own, and each of its words may go through a network.
MAX_FILTERS = 64
MAX_EXCLUDED_WORDS = 256
_EXTENSION = re.compile(rf"(?<=\S)\.(?:{'|'.join(MEDIA_EXTENSIONS)})\b", re.IGNORECASE)
# Words that only ask for photos, at the start. "A picture of" alone stays, as it may be one on a wall.
_ASKING = re.compile(
    r"""\ *(?:please\ +)?(?:
        (?:show|find|get|give|(?:search|look|looking)\ +for)\ +(?:me\ +)?
        (?:(?:all|the|my|an?|some|any|that)\ +)*(?:photo|picture|pic|image)s?\ +(?:of|with|showing)
      | (?:(?:all|the|my)\ +)*(?:photo|picture|pic|image)s\ +of
      | (?:show|find)\ +me
    )\ +(?=[^\ ])""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Query:
    text: str
    sentence: str  # what is to be looked for
    filters: tuple[Filter, ...]  # in the order of the text, each once
    repeats: tuple[Filter, ...]  # those that say again what an earlier one says
    words_in_place: str  # the sentence's words where the text has them, and \0 for what the filters took

    @property
    def with_repeats(self) -> tuple[Filter, ...]:
        """Every filter that stands in the text."""
        return *self.filters, *self.repeats

    def without(self, filter: Filter) -> str:
        """The text that is left when a chip is removed."""
        text = self.text
        for each in (filter, *self.repeats):
            if _meaning(each) == _meaning(filter):
                text = _overwritten(text, each, "", " ")
        return " ".join(text.split())


def parse(text: str) -> Query:
    if len(text) > MAX_CHARACTERS:
        raise PhotobrowserError(f"The query is above the limit of {MAX_CHARACTERS:,} characters.")
    if not text:  # as at each launch, which need not wait for the rules to be compiled
        return Query("", "", (), (), "")
    text = re.sub(r"[\s\0]", " ", re.sub("[\ud800-\udfff]", "\ufffd", text))
    left = finished(text).ljust(len(text))  # what a filter takes is blanked out with \0
    found: list[Filter] = []
    for rule, pattern in _compiled(tuple(FACETS)):
        for match in pattern.finditer(left):
            if "\0" in left[match.start() : match.end()]:
                continue
            for each in rule.read(match):
                found.append(each)
                left = _overwritten(left, each, "", "\0")
    if asking := _ASKING.match(left):
        left = left[asking.end() :].rjust(len(left))
    distinct: dict[Filter, Filter] = {}
    repeats = []
    for each in sorted(found, key=lambda each: each.span):
        if distinct.setdefault(_meaning(each), each) is not each:
            repeats.append(each)
        if each.facet is word_filters.PHRASE:  # its words are looked for too
            left = _overwritten(left, each, each.value, " ")
    filters = tuple(distinct.values())
    _check_limits(filters)
    return Query(text, sentence_of(left, has_filters=bool(filters)), filters, tuple(repeats), left)


def finished(text: str) -> str:
    """Without the filter at its end that is still being typed, such as `folder:` or `date:20`."""
    if not text:
        return text
    keys = "|".join(re.escape(facet.key) for facet in FACETS)
    forms = [rf"(?:{keys}): ?{OPENING_QUOTE}?", *(facet.unfinished for facet in FACETS if facet.unfinished)]
    return re.sub(rf"{START}-?(?:{'|'.join(forms)})\Z", "", text, flags=re.IGNORECASE)


@cache
def _compiled(facets: tuple[Facet, ...]) -> list[tuple[Rule, re.Pattern[str]]]:
    """They are slow to compile, and the patterns made of typed words push them out of `re`'s own cache."""
    return [(rule, re.compile(rule.pattern, re.IGNORECASE)) for rule in _rules(facets)]


def _rules(facets: tuple[Facet, ...]) -> list[Rule]:
    """In the order in which they may take a part of the text."""
    keys = "|".join(re.escape(facet.key) for facet in facets)
    return [
        Rule(
            rf"{START}(?P<minus>-)?(?P<key>{keys}):(?:{OPENING_QUOTE}(?P<open>[^{QUOTES}]+)\Z|{VALUE})",
            _keyed,
        ),
        *(rule for facet in facets for rule in facet.keyed_rules),
        word_filters.MINUS_RULE,
        word_filters.PLUS_RULE,
        word_filters.PHRASE_RULE,
        *(rule for facet in facets for rule in facet.worded_rules),
        word_filters.WITHOUT_RULE,
    ]


def _keyed(match: re.Match[str]) -> Iterator[Filter]:
    typed = match["open"].strip() if match["open"] else typed_value(match)  # its closing quote is yet to come
    for facet in FACETS:
        if facet.key == match["key"].lower() and (value := facet.read(typed)) is not None:
            yield Filter(facet, value, match.span(), is_negated=bool(match["minus"]))
            return


def _meaning(filter: Filter) -> Filter:
    return replace(filter, value=filter.value.casefold())


def _overwritten(text: str, filter: Filter, new: str, padding: str) -> str:
    """The text keeps its length, so that the spans of the other filters hold."""
    start, end = filter.span
    return text[:start] + new.ljust(end - start, padding) + text[end:]


def _check_limits(filters: Sequence[Filter]) -> None:
    if len(filters) > MAX_FILTERS:
        raise PhotobrowserError(
            f"The query has {len(filters):,} different filters, which is above the limit of {MAX_FILTERS}."
        )
    excluded = sum(len(words(each.value)) for each in filters if each.facet.lowers)
    if excluded > MAX_EXCLUDED_WORDS:
        raise PhotobrowserError(
            f"The query excludes {excluded:,} words, which is above the limit of {MAX_EXCLUDED_WORDS}."
        )


def sentence_of(left: str, has_filters: bool) -> str:
    sentence = " ".join(_EXTENSION.sub("", left.replace("\0", " ")).split())
    parts = words(sentence)
    if has_filters and all(is_stop_word(word, ENGLISH) or word.lower() == "taken" for word in parts):
        return ""  # "photos from 2019"
    return sentence if parts else ""
