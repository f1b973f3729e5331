"""Completing the end of a query from what the library has: its words, and the values of its facets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from photobrowser.errors import PhotobrowserError
from photobrowser.language.lemmas import is_stop_word, lemma
from photobrowser.language.words import fold, is_unspaced
from photobrowser.search import request
from photobrowser.search.facets import FACETS, place
from photobrowser.search.facets.facet import QUOTES, START, Facet, Value, as_typed
from photobrowser.search.query import parse
from photobrowser.search.references import References
from photobrowser.search.request import SearchRequest
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written import lexicon, occurrences

# These were all chosen. The list lies over the results, so it is short where nobody asked for it.
MAX_COMPLETIONS = 10  # after a key
MAX_UNASKED = 6
MAX_OF_A_FACET = 2
MIN_LETTERS = 2
MAX_NAME_WORDS = 3  # at the end of a query, that may begin a name such as "Anna Maria Sch"
_KEYED = re.compile(
    rf"{START}-?(?P<key>\w+):(?P<value>[{QUOTES}](?P<quoted>[^{QUOTES}]*)|(?P<bare>[^\s{QUOTES}]*))\Z"
)
_BARE_WORD = rf"\w[^\s:{QUOTES}]*"
_KEYED_WORDS = re.compile(
    rf"{START}-?(?P<key>\w+):(?P<value> ?(?P<bare>(?:{_BARE_WORD} ){{,{MAX_NAME_WORDS}}}{_BARE_WORD}))\Z"
)
_LAST_WORD = re.compile(rf"{START}[-+]?[{QUOTES}]?(?P<word>[^\W\d_]+)\Z")


@dataclass(frozen=True)
class Completion:
    text: str  # the whole query, completed
    label: str  # the word or the value
    kind: str = ""  # such as "folder", where the query does not say so yet
    count: int | None = None  # of the matches that choosing it gives; see `count_next`


def complete(snapshot: Snapshot, text: str, limit: int = MAX_COMPLETIONS) -> list[Completion]:
    if keyed := _KEYED.search(text):
        return _after_key(snapshot, keyed, keyed["quoted"] or keyed["bare"] or "")[:limit]
    keyed = _KEYED_WORDS.search(text)  # `place:new y`, unless the value has ended and other words follow
    if keyed and (found := _after_key(snapshot, keyed, keyed["bare"])):
        return found[:limit]
    last = _LAST_WORD.search(text)
    if last is None:
        return []
    if any(each.span[0] < len(text) <= each.span[1] and each.facet.key for each in parse(text).filters):
        return []  # it ends in a filter that is whole, such as "last summer"
    is_short = len(last["word"]) < MIN_LETTERS and not is_unspaced(last["word"])
    # One letter says enough only where it goes on with a name, as in `new y`.
    starts = [start for start in _name_starts(text) if not is_short or start < last.start("word")]
    offered = [facet for facet in FACETS if facet.noun and facet.is_at_hand(snapshot)]
    named = [each for facet in offered for each in _named(snapshot, facet, text, starts)]
    named = named[: MAX_UNASKED - MAX_OF_A_FACET]
    longer = [] if is_short else _words(snapshot, last["word"], MAX_UNASKED - len(named))
    words = [Completion(text[: last.start("word")] + word, word) for word in longer]
    # A place's name as a word finds the photos taken there too, so one row is enough.
    as_words = {fold(word) for word in longer}
    named = [each for each in named if each.kind != place.FACET.noun or fold(each.label) not in as_words]
    return [*words, *named][:limit]


def count_next(
    snapshot: Snapshot,
    completions: Sequence[Completion],
    asked: SearchRequest,
    references: References,
    blend: float,
) -> list[Completion]:
    """With one more of them counted, in the scope of `asked`.

    A word also finds pictures, so only its search can count it. One at a time, the next key need not wait.
    """
    at = [each.count for each in completions].index(None)
    try:
        result = request.answer(snapshot, replace(asked, text=completions[at].text), references)
        count = result.found.scores.rank(blend).matches
    except PhotobrowserError:  # it takes the query above a limit
        count = 0
    return [*completions[:at], replace(completions[at], count=count), *completions[at + 1 :]]


def _after_key(snapshot: Snapshot, keyed: re.Match[str], prefix: str) -> list[Completion]:
    return [
        Completion(keyed.string[: keyed.start("value")] + as_typed(value.text), value.text)
        for facet in FACETS
        if facet.key == keyed["key"].lower()
        for value in _values(snapshot, facet, prefix)
    ]


def _values(snapshot: Snapshot, facet: Facet, prefix: str) -> list[Value]:
    """Those that begin with the prefix, then those with a word that does; the commonest first."""
    if facet.completions:
        return list(facet.completions(snapshot, prefix))
    prefix = fold(prefix)
    at_a_word = re.compile(rf"(?<![^\W_]){re.escape(prefix)}")
    values = [
        value
        for value in facet.values(snapshot)
        if at_a_word.search(fold(value.text)) or fold(value.id).startswith(prefix)
    ]
    return sorted(values, key=lambda value: (not fold(value.text).startswith(prefix), -value.count))


def _named(snapshot: Snapshot, facet: Facet, text: str, starts: Sequence[int]) -> list[Completion]:
    """The facet's values that the last words begin, as filters in their place."""
    for start in starts:
        values = _values(snapshot, facet, text[start:])
        found = {value.id for value in values}
        values = [value for value in values if value.parent not in found]  # not every folder below Scotland
        if values:
            return [
                Completion(f"{text[:start]}{facet.key}:{as_typed(value.text)}", value.text, facet.noun)
                for value in values[:MAX_OF_A_FACET]
            ]
    return []


def _name_starts(text: str) -> Iterator[int]:
    """The longest name first. Within quotes a filter would not be read."""
    if len(re.findall(f"[{QUOTES}]", text)) % 2 == 0:
        for count in reversed(range(MAX_NAME_WORDS)):
            if match := re.search(rf"{START}-?(?P<name>(?:\w[\w.'’-]* ){{{count}}}\w+)\Z", text):
                yield match.start("name")


def _words(snapshot: Snapshot, typed: str, limit: int) -> list[str]:
    """The commonest that begin so, in one form each, and none that is only a form of what was typed."""
    language = snapshot.languages[0]
    seen = {fold(typed), lemma(typed, language)}
    found: list[str] = []
    for token in [] if is_unspaced(typed) else lexicon.of(snapshot).beginning_with(fold(typed)):
        if len(found) == limit:
            break
        forms = {token, lemma(token, language)}
        if forms & seen or is_stop_word(token, language):
            continue
        if occurrences.of_any(snapshot, [token]).anywhere.any():  # the index keeps old captions for a while
            seen |= forms
            found.append(lexicon.spelling(snapshot, token))
    return found
