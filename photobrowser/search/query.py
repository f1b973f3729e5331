"""Reading a query as people type it. Nothing is a syntax error: what is not understood stays as words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from photobrowser.errors import PhotobrowserError
from photobrowser.language.lemmas import ENGLISH, is_stop_word
from photobrowser.language.words import words
from photobrowser.photos.names import PHOTO_EXTENSIONS

MAX_CHARACTERS = 10_000
Kind = Literal[
    "phrase", "not", "without", "folder", "outside", "captioned", "uncaptioned",
    "date", "before", "after", "since", "until",
]  # fmt: skip

_MONTHS = "january february march april may june july august september october november december".split()
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)}|sept|{'|'.join(month[:3] for month in _MONTHS)})\.?"
_YEAR = r"(?P<year>18[4-9]\d|19\d\d|20\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NUMERIC = rf"{_YEAR}(?:[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?)?"
_DATES = (rf"{_DAY}\.? (?:of )?{_MONTH},? {_YEAR}", rf"{_MONTH} (?:{_DAY},? |of )?{_YEAR}", _NUMERIC)
_DATE = "|".join(re.sub(r"\?P<\w+>", "?:", each) for each in _DATES)
_LIMITS: dict[str, Kind] = {"before": "before", "after": "after", "since": "since", "until": "until"}
_QUOTED = r'["“„«](?P<quoted>[^"“”„«»]+)["”“»]'
_VALUE = rf"(?:{_QUOTED}|(?P<bare>[^\s\0]+))"
_START, _END = r"(?<![^\s\0(,])", r"(?=[.,;)!?]?(?:[\s\0]|$))"
_EXTENSION = re.compile(rf"(?<=\S)\.(?:{'|'.join(PHOTO_EXTENSIONS)})\b", re.IGNORECASE)
_DETERMINERS = frozenset("a an the any his her its their my our other".split())
_NOUNS_IN_ING = frozenset(
    "building ceiling clothing lighting painting railing ring string swing writing".split()
)


@dataclass(frozen=True)
class Filter:
    """`value` is text, an ISO date cut to its precision, or two of those with "/" between.

    `start` and `end` are places in the query.
    """

    kind: Kind
    value: str
    start: int
    end: int

    @property
    def label(self) -> str:
        if self.kind == "date":
            return " to ".join(map(spoken, self.value.split("/")))
        if self.kind in _LIMITS:
            return f"{self.kind} {spoken(self.value)}"
        return {
            "phrase": f"“{self.value}”",
            "folder": f"in folder {self.value}",
            "outside": f"not in folder {self.value}",
            "captioned": "with a caption",
            "uncaptioned": "without a caption",
        }.get(self.kind, f"{self.kind} {self.value}")


@dataclass(frozen=True)
class Query:
    text: str
    sentence: str  # what is to be looked for
    filters: tuple[Filter, ...]

    def without(self, filter: Filter) -> str:
        """The text that is left when a chip is removed."""
        return " ".join(f"{self.text[: filter.start]} {self.text[filter.end :]}".split())


def parse(text: str) -> Query:
    if len(text) > MAX_CHARACTERS:
        raise PhotobrowserError(f"The query is above the limit of {MAX_CHARACTERS:,} characters.")
    text = re.sub(r"[\s\0]", " ", re.sub("[\ud800-\udfff]", "\ufffd", text))
    left, filters = text, list[Filter]()  # in `left`, what a filter took is blanked out with \0
    for pattern, read in _RULES:
        for match in re.finditer(pattern, left, re.IGNORECASE):
            for each in list(read(match)) if "\0" not in left[match.start() : match.end()] else []:
                filters.append(each)
                left = left[: each.start] + "\0" * (each.end - each.start) + left[each.end :]
    for each in filters:
        if each.kind == "phrase":  # its words are looked for too
            left = left[: each.start] + each.value.ljust(each.end - each.start) + left[each.end :]
    sentence = " ".join(_EXTENSION.sub("", left.replace("\0", " ")).split())
    if filters and all(is_stop_word(word, ENGLISH) or word.lower() == "taken" for word in words(sentence)):
        sentence = ""  # "photos from 2019"
    return Query(text, sentence if words(sentence) else "", tuple(sorted(filters, key=lambda f: f.start)))


def spoken(iso: str) -> str:
    """ "2021-07-04" as "4 July 2021", and "2021-07" as "July 2021"."""
    year, *rest = iso.split("-")
    return " ".join(
        [*(str(int(day)) for day in rest[1:]), *(_MONTHS[int(m) - 1].title() for m in rest[:1]), year]
    )


def _value(match: re.Match[str]) -> str:
    return (match["quoted"] or match["bare"]).strip()


def _iso(match: re.Match[str]) -> str | None:
    parts = match.groupdict()
    name = (parts.get("name") or "").lower()[:3]
    month = next((number for number, each in enumerate(_MONTHS, 1) if name and each.startswith(name)), None)
    numbers = [int(part) for part in (parts["year"], month or parts.get("month"), parts.get("day")) if part]
    try:
        return date(*[*numbers, 1, 1][:3]).isoformat()[: 1 + 3 * len(numbers)]
    except ValueError:
        return None


def _date_in(text: str) -> str | None:
    matches = (re.fullmatch(pattern, text, re.IGNORECASE) for pattern in _DATES)
    return next((_iso(match) for match in matches if match), None)


def _keyed(match: re.Match[str]) -> Iterator[Filter]:
    key, value = match["key"].lower(), _value(match)
    if key in ("has", "-has", "no") and value.lower() in ("caption", "captions"):
        yield Filter("captioned" if key == "has" else "uncaptioned", "", *match.span())
    elif key in ("folder", "-folder") and (folder := value.replace("\\", "/").strip("/")):
        yield Filter("folder" if key == "folder" else "outside", folder, *match.span())
    elif key in _LIMITS and match["quoted"] and (iso := _date_in(value)):
        yield Filter(_LIMITS[key], iso, *match.span())


def _worded(kind: Kind) -> Callable[[re.Match[str]], Iterator[Filter]]:
    def read(match: re.Match[str]) -> Iterator[Filter]:
        if words(_value(match)):
            yield Filter(kind, _value(match), *match.span())

    return read


def _dated(match: re.Match[str]) -> Iterator[Filter]:
    if iso := _iso(match):
        yield Filter(_LIMITS.get((match["limit"] or "").lower(), "date"), iso, *match.span())


def _range(match: re.Match[str]) -> Iterator[Filter]:
    first, last = _date_in(match["first"]), _date_in(match["last"])
    if first and last and first[: len(last)] <= last:
        yield Filter("date", f"{first}/{last}", *match.span())


def _decade(match: re.Match[str]) -> Iterator[Filter]:
    yield Filter("date", f"{match['decade']}0/{match['decade']}9", *match.span())


def _noun_phrases(match: re.Match[str]) -> Iterator[Filter]:
    """Each ends at punctuation, a preposition or a participle. "or" and "and" may add another."""
    start, end, phrase = match.start(), match.end(), list[str]()
    for token in re.finditer(r"\w[\w'’-]*|[^\w ]", match.string[match.end() :]):
        word = token[0].lower()
        if not phrase and word in _DETERMINERS:
            continue
        is_participle = bool(phrase) and word.endswith("ing") and word not in _NOUNS_IN_ING
        if word[0].isalnum() and not is_participle and (not is_stop_word(word, ENGLISH) or "one" in word[1:]):
            phrase.append(token[0])
            end = match.end() + token.end()
        elif phrase and word in ("or", "nor", "and"):
            yield _lowering(phrase, start, end)
            start, phrase = end, []
        else:
            break
    if phrase:
        yield _lowering(phrase, start, end)


def _lowering(phrase: list[str], start: int, end: int) -> Filter:
    value = " ".join(phrase)
    if value.lower() in ("caption", "captions"):
        return Filter("uncaptioned", "", start, end)
    return Filter("without", value, start, end)


_RULES: tuple[tuple[str, Callable[[re.Match[str]], Iterator[Filter]]], ...] = (
    (rf"{_START}(?P<key>before|after|-?folder|-?has|no): ?{_VALUE}", _keyed),
    (rf"{_START}-(?![-\d]){_VALUE}", _worded("not")),
    (rf"{_QUOTED}(?P<bare>)", _worded("phrase")),
    (rf"{_START}between (?P<first>{_DATE}) and (?P<last>{_DATE}){_END}", _range),
    (rf"{_START}from (?P<first>{_DATE}) until (?P<last>{_DATE}){_END}", _range),
    (rf"{_START}(?:from )?(?P<first>{_DATE})(?: to | ?(?:[-–]|\.\.) ?)(?P<last>{_DATE}){_END}", _range),
    (rf"{_START}(?:(?:in|from) )?(?:the )?(?P<decade>1[89]\d|20\d)0['’]?s{_END}", _decade),
    *(
        (rf"{_START}(?:(?:in|on|from) |(?P<limit>{'|'.join(_LIMITS)})(?:: ?| ))?{date}{_END}", _dated)
        for date in _DATES
    ),
    (r"\b(?:without|with no)\b", _noun_phrases),
)
