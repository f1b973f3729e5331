"""Finding uncaptioned photos by the user's own words: names, and things that no network was taught."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import GERMAN, is_in_dictionary
from photobrowser.language.words import fold, is_unspaced, words
from photobrowser.learning.arrays import Flags, Floats, Integers, evenly_spaced
from photobrowser.search import stills
from photobrowser.search.own_words import everyday, looks
from photobrowser.search.own_words.names import Name
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.written.terms import Hits

# These were chosen, not fitted.
MAX_WORDS = 3  # own words in one query
MIN_PHOTOS_OF_PLAIN_WORD = 5  # three concerts that were "amazing" do not make that a name
# How far, in log-odds, one such word can move a photo within a longer query.
MAX_AGAINST = -6.0
MAX_FOR = 2.0
CONFIRMED = 4.0  # log-odds at least, for a photo that the user said "Yes" to
REFUSED = -8.0  # at most, after "Not this"
# These were chosen by trying words and pets' names on a few photos. The engine sees a word as the user means
# it if hardly any everyday word fits its photos better, or if it finds a share of them by itself.
TELLING_RANK = 5
FITTING_RANK = 25  # "bear" can come this early for a dog
FOUND_SHARE = 0.5
FOUND_SHARE_IF_FITTING = 0.2

Scorer = Callable[[str], Floats]  # the pretrained networks' log-odds for any text, by still


@dataclass(frozen=True)
class Guess:
    names: list[Name]  # those that the user can be asked about
    learned: list[Name]  # those of them whose photos have a common look
    picture: Floats  # log-odds by still for the whole query, in place of the engine's
    guessed: Flags  # the photos that match only by a learned look
    confirmed: Flags  # those of which every word is written or confirmed, and some confirmed
    refused: Flags


@dataclass(frozen=True)
class _Learned:
    name: Name
    log_odds: Floats
    is_ordinary: bool  # it may also be meant as anyone means it, as `bear` beside a dog called Bear


def guess(
    snapshot: Snapshot, sentence: str, hits: Hits, found: list[Name], pretrained: Floats, engine: Scorer
) -> Guess | None:
    """`found` are the sentence's names, and `pretrained` is the engine's answer for all of it."""
    is_alone = len(found) == 1 and all(map(found[0].has, hits.terms))
    picture = pretrained
    askable = [name for name in found if name.is_corrected]
    learned = []
    for name in [each for each in found if _may_be_own(snapshot, each, is_alone)][:MAX_WORDS]:
        if not is_alone and not looks.may_be_common(snapshot, name.examples):
            continue
        rank = everyday.rank(snapshot, name.typed, _some_of(name.written))
        if _is_seen(snapshot, name, rank, (lambda _: pretrained) if is_alone else engine):
            continue
        look = looks.learn(snapshot, name.examples)
        if look and look.is_common:
            is_proper = name.is_capitalised and (rank is None or name.typed[0].isupper())
            is_ordinary = not is_proper and (is_alone or rank is not None)
            learned.append(_Learned(name, look.log_odds, is_ordinary))
        elif look and is_alone and name.is_capitalised:
            # Nothing is guessed, but the likeliest photos lead the weaker matches, where "Yes" can teach it.
            picture = np.where(pretrained > 0, pretrained, look.log_odds)
        else:
            continue
        if not name.is_corrected:
            askable.append(name)
    if not askable:
        return None
    guessed = np.zeros(len(snapshot), bool)
    if learned:
        picture = _by_looks(snapshot, sentence, hits, learned, engine)
        by_row = stills.stills_of(snapshot).by_row
        guessed = (by_row(picture) > 0) & ~np.all([each.name.certain for each in learned], axis=0)
        if all(each.is_ordinary for each in learned):
            picture = np.where(pretrained > 0, np.maximum(picture, pretrained), picture)
            guessed &= by_row(pretrained) <= 0
    confirmed = _confirmed(snapshot, hits, askable)
    refused = snapshot.catalogue.with_rows(name.refused for name in askable)
    own = [each.name for each in learned]
    return Guess(askable, own, picture, guessed & ~refused, confirmed & ~refused, refused)


def _may_be_own(snapshot: Snapshot, name: Name, is_alone: bool) -> bool:
    """Within a longer query, where each word that is tried costs time, the commonest words are not."""
    if name.is_corrected or name.is_capitalised:
        return True
    if np.count_nonzero(name.written) < MIN_PHOTOS_OF_PLAIN_WORD and _is_in_a_dictionary(snapshot, name):
        return False
    common = snapshot.model.space.bag.columns
    return is_alone or not all(any(lemma in common for lemma in term.lemmas) for term in name.terms)


def _is_seen(snapshot: Snapshot, name: Name, rank: int | None, engine: Scorer) -> bool:
    """Whether the engine already finds what the user means by the word, so that nothing need be learned."""
    if rank is not None and rank < TELLING_RANK:
        return True
    is_fitting = rank is not None and rank < FITTING_RANK
    # The engine takes any dog for a Rex, and any woman for an Anna. But German gives every noun a capital.
    may_be_a_noun = GERMAN in snapshot.languages and is_in_dictionary(name.text, GERMAN) and rank is None
    if not name.written.any() or (name.is_capitalised and not is_fitting and not may_be_a_noun):
        return False
    found = np.mean(stills.stills_of(snapshot).by_row(engine(name.typed))[name.written] > 0)
    return bool(found >= (FOUND_SHARE_IF_FITTING if is_fitting and not name.is_capitalised else FOUND_SHARE))


def _is_in_a_dictionary(snapshot: Snapshot, name: Name) -> bool:
    return any(is_in_dictionary(name.text, language) for language in snapshot.languages)


def _by_looks(
    snapshot: Snapshot, sentence: str, hits: Hits, learned: list[_Learned], engine: Scorer
) -> Floats:
    """All the looks must fit. For "Rex swimming", the engine is asked for "swimming" and "dog swimming"."""
    spread = stills.stills_of(snapshot).spread
    each_look = [
        np.where(spread(each.name.certain), np.maximum(each.log_odds, MAX_FOR), each.log_odds)
        for each in learned
    ]
    least: Floats = np.min(each_look, axis=0)
    if all(any(each.name.has(term) for each in learned) for term in hits.terms):
        return least
    by_rest = engine(_with_stand_ins(sentence, learned, lambda _: ""))
    described = _with_stand_ins(
        sentence, learned, lambda name: everyday.best(snapshot, _some_of(name.certain))
    )
    z = np.maximum(by_rest + np.clip(each_look, MAX_AGAINST, MAX_FOR).sum(axis=0), engine(described))
    # However well the rest fits, a photo without the look is no match.
    return np.where(least > 0, z, np.minimum(z, least))


def _with_stand_ins(sentence: str, learned: list[_Learned], stand_in: Callable[[Name], str]) -> str:
    parts = words(sentence)
    for name in (each.name for each in learned):
        for term in name.terms:
            text = stand_in(name) if term is name.terms[0] else ""
            if is_unspaced(term.word):
                parts = [part.replace(term.word, f" {text} ") for part in parts]
            else:
                parts = [text if fold(part) == fold(term.word) else part for part in parts]
    return " ".join(" ".join(parts).split())


def _some_of(photos: Flags) -> Integers:
    return evenly_spaced(np.flatnonzero(photos), looks.MAX_EXAMPLES)


def _confirmed(snapshot: Snapshot, hits: Hits, askable: list[Name]) -> Flags:
    some = snapshot.catalogue.with_rows(name.confirmed for name in askable)
    for term, written, named in zip(hits.terms, hits.written, hits.named, strict=True):
        some &= np.any([written, named, *(name.certain for name in askable if name.has(term))], axis=0)
    return some
