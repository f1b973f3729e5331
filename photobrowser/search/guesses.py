"""Finding uncaptioned photos by the user's own words: names, and things that no network was taught."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from photobrowser.language.lemmas import is_english_name, is_in_dictionary
from photobrowser.language.words import fold, is_unspaced, words
from photobrowser.learning.arrays import Flags, Floats, Integers
from photobrowser.search import everyday, looks, names
from photobrowser.search.names import Name
from photobrowser.search.references import Reference
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.terms import Hits
from photobrowser.store.own_words import OwnWords

# These were chosen, not fitted.
MAX_WORDS = 3  # own words in one query
# How far, in log-odds, one such word can move a photo within a longer query.
MAX_AGAINST = -6.0
MAX_FOR = 2.0
# These were chosen on the tuning photos. The engine sees a word as the user means it if fewer than so many
# everyday words fit its photos better, or if it finds this share of them by itself.
TELLING_RANK = 25
TELLING_RANK_OF_CAPITALISED = 5  # a dog does look a little like a bear
FOUND_SHARE = 0.5

Engine = Callable[[str], Floats]  # the pretrained networks' log-odds for any text


@dataclass(frozen=True)
class Guess:
    names: list[Name]  # those that the user can be asked about
    learned: list[Name]  # those of them whose photos have a common look
    picture: Floats  # log-odds for the whole query, in place of the engine's
    guessed: Flags  # the photos that match only by a learned look
    confirmed: Flags  # those of which every word is written or confirmed, and some confirmed
    refused: Flags


@dataclass(frozen=True)
class _Learned:
    name: Name
    log_odds: Floats
    is_ordinary: bool  # it may also be meant as anyone means it, as `bear` beside a dog called Bear


def guess(snapshot: Snapshot, sentence: str, hits: Hits, pretrained: Floats, engine: Engine) -> Guess | None:
    """`pretrained` is the engine's answer for the whole sentence."""
    found = names.in_sentence(snapshot, sentence, hits.terms)
    is_alone = len(found) == 1 and all(map(found[0].has, hits.terms))
    picture = pretrained
    askable = [name for name in found if name.is_corrected]
    learned = []
    for name in [each for each in found if is_alone or _may_be_own(snapshot, each)][:MAX_WORDS]:
        rank = everyday.rank(snapshot, name.typed, np.array(name.examples.rows, np.int64))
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
        picture = _by_looks(sentence, hits, learned, engine)
        guessed = (picture > 0) & ~np.all([each.name.certain for each in learned], axis=0)
        if all(each.is_ordinary for each in learned):
            picture = np.where(pretrained > 0, np.maximum(picture, pretrained), picture)
            guessed &= pretrained <= 0
    confirmed = _confirmed(snapshot, hits, askable)
    refused = np.zeros(len(snapshot), bool)
    refused[np.concatenate([name.refused for name in askable])] = True
    own = [each.name for each in learned]
    return Guess(askable, own, picture, guessed & ~refused, confirmed & ~refused, refused)


def _may_be_own(snapshot: Snapshot, name: Name) -> bool:
    """Within a longer query, where each word that is tried costs time."""
    common = snapshot.model.space.bag.columns
    is_common = all(any(lemma in common for lemma in term.lemmas) for term in name.terms)
    return name.is_corrected or name.is_capitalised or not is_common


def _is_seen(snapshot: Snapshot, name: Name, rank: int | None, engine: Engine) -> bool:
    if rank is not None and rank < (TELLING_RANK_OF_CAPITALISED if name.is_capitalised else TELLING_RANK):
        return True
    # The engine takes any dog for a Fido, and any woman for an Anna.
    if name.is_capitalised and (_is_proper_name(snapshot, name) or (rank or 0) >= TELLING_RANK):
        return False
    return bool(name.written.any() and np.mean(engine(name.typed)[name.written] > 0) >= FOUND_SHARE)


def _is_proper_name(snapshot: Snapshot, name: Name) -> bool:
    """As opposed to a noun that begins its captions, or a German one."""
    is_in_a_dictionary = any(is_in_dictionary(name.text, language) for language in snapshot.languages)
    return not is_in_a_dictionary or is_english_name(name.text)


def _by_looks(sentence: str, hits: Hits, learned: list[_Learned], engine: Engine) -> Floats:
    """All the looks must fit, and the engine has the rest of the sentence."""
    each_look = [
        np.where(each.name.certain, np.maximum(each.log_odds, MAX_FOR), each.log_odds) for each in learned
    ]
    least: Floats = np.min(each_look, axis=0)
    if all(any(each.name.has(term) for each in learned) for term in hits.terms):
        return least
    own = [term.word for each in learned for term in each.name.terms]
    rest = " ".join(word for word in words(sentence) if fold(word) not in map(fold, own))
    for piece in filter(is_unspaced, own):
        rest = rest.replace(piece, " ")
    z = engine(rest) + np.clip(each_look, MAX_AGAINST, MAX_FOR).sum(axis=0)
    # However well the rest fits, a photo without the look is no match.
    return np.where(least > 0, z, np.minimum(z, least))


def _confirmed(snapshot: Snapshot, hits: Hits, askable: list[Name]) -> Flags:
    some = np.zeros(len(snapshot), bool)
    some[np.concatenate([name.confirmed for name in askable])] = True
    for term, written, named in zip(hits.terms, hits.written, hits.named, strict=True):
        some &= np.any([written, named, *(name.certain for name in askable if name.has(term))], axis=0)
    return some


def likely_words(own: OwnWords, reference: Reference) -> Integers:
    """The own words that fit one picture, best first, by the best engine that it has had."""
    for each in reversed(own.classifiers):
        if each.weights.any() and all(maker in reference.vectors for maker in each.makers):
            direct = [reference.vectors[maker] for maker in each.makers]
            z = each.weights @ np.concatenate([reference.code, reference.projection, *direct, [1]])
            return np.argsort(-z, kind="stable")[: np.count_nonzero(z > 0)]
    return np.zeros(0, np.int64)
