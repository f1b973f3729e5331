"""A topic's two scores for every photo: how much it looks like the topic, and whether it was described so."""

import numpy as np

from photobrowser.learning.arrays import TINY, Flags, Floats, Integers, thinned, unit
from photobrowser.search.ranking import pacing
from photobrowser.search.scores import MARGIN, Scores, above_cut_off
from photobrowser.search.sentences import STEEPNESS, Found
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.topics import Topic, related
from photobrowser.search.written import occurrences, terms
from photobrowser.store import spaces

# These were all chosen, not fitted, from contact sheets of the personal photos' topics.
MAX_EXAMPLES = 500  # of the members, and of the library, whose vectors are averaged
PICTURE_GAIN = 4.0  # log-odds for each deviation of the library's cosines
UNTYPICAL = 0.25  # the share of the members that another photo must outdo to look like the topic
MAX_LOOKALIKES = 0.5  # other photos that look like it, for each member
TELLING_WORDS = 8  # of the topic's own, beside its name
WORD_GAIN = 6.0  # log-odds for a word that only members bear
MEANING_GAIN = 12.0  # for the sentence cosine
CAPTION_NEEDED = 6.0  # what the two must add up to
_STEP = 1e-4  # between two members at the default, so that rounding keeps their order


def of_topic(snapshot: Snapshot, topic: Topic) -> Found | None:
    """At the default blend, the matches are the topic's members in its order. None if nothing is written."""
    if not snapshot.is_written.any() or not len(topic.rows):
        return None
    is_member = snapshot.catalogue.with_rows([topic.rows])
    caption, written = _described(snapshot, topic, is_member)
    picture = _looks(snapshot, topic.rows, is_member)
    # A member that no caption accounts for is there for its picture.
    picture = np.where(is_member & (caption <= 0), above_cut_off(picture), picture)
    allowed = ~snapshot.catalogue.with_rows([topic.taken_out])
    shift = _at_default(picture + np.maximum(caption, 0), topic.rows) - picture - caption
    scores = Scores(picture, caption, written, allowed, steepness=STEEPNESS, shift=shift)
    return Found(pacing.paced(scores))


def _looks(snapshot: Snapshot, members: Integers, is_member: Flags) -> Floats:
    """By the cosine with what sets the members' mean vector apart from the library's.

    A member need only be nearer to the first than to the second. Any other photo must rival the members.
    """
    vectors = related.best_vectors(snapshot)
    seen = members[vectors.present[members]]
    if not len(seen):
        return np.zeros(len(snapshot), np.float32)
    own = vectors[thinned(seen, MAX_EXAMPLES)].mean(axis=0)
    usual = vectors[thinned(np.flatnonzero(vectors.present), MAX_EXAMPLES)].mean(axis=0)
    direction = unit(own - usual)
    cosines = vectors @ direction
    spread = cosines[vectors.present].std() + TINY
    cosines = np.where(vectors.present, cosines, cosines.min())
    level = np.quantile(cosines[seen], UNTYPICAL)
    others = cosines[~is_member]
    most = MAX_LOOKALIKES * len(members)
    if len(others) > most:
        level = max(level, np.quantile(others, 1 - most / len(others)))
    z = (PICTURE_GAIN * (cosines - level) / spread).astype(np.float32)
    is_nearer_own = cosines > (own + usual) @ direction / 2
    return np.where(is_member & is_nearer_own, above_cut_off(z), z)


def _described(snapshot: Snapshot, topic: Topic, is_member: Flags) -> tuple[Floats, Flags]:
    """The caption scores, and where they apply. A word tells as far as its bearers are members."""
    words = topic.words[:TELLING_WORDS]
    names = list(dict.fromkeys(filter(None, [topic.label, *(part.found_name for part in topic.parts)])))
    asked = [terms.term(each, snapshot.languages) for each in (*names, *words)]
    bearers = [each.anywhere for each in occurrences.of_phrases(snapshot, [each.phrase for each in asked])]
    is_named = np.logical_or.reduce(bearers[: len(names)])
    telling = np.zeros(len(snapshot))
    for bears in bearers[len(names) :]:
        share = np.count_nonzero(bears & is_member) / (np.count_nonzero(bears) + 1)
        telling = np.maximum(telling, share**2 * bears)
    caption = WORD_GAIN * np.maximum(telling, is_named) - CAPTION_NEEDED
    if (vector := snapshot.encoders.sentence(", ".join([*names, *words]))) is not None:
        caption += MEANING_GAIN * np.nan_to_num(snapshot.vectors(spaces.SENTENCES) @ vector)
    written = snapshot.is_written | is_named | (telling > 0)
    caption = np.where(is_named, above_cut_off(caption), caption)
    return (written * caption).astype(np.float32), written


def _at_default(z: Floats, members: Integers) -> Floats:
    """Members take one another's scores in the topic's order, and all other photos go below the cut-off."""
    wanted = -MARGIN - above_cut_off(-z)
    wanted[members] = above_cut_off(np.sort(z[members])[::-1]) + _STEP * np.arange(len(members))[::-1]
    return wanted
