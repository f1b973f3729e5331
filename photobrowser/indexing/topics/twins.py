"""Which candidates become topics, so that no two have one name or share half of the smaller one's photos."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from photobrowser.indexing.topics.candidates import Candidate, Kind

# These were chosen, not fitted.
TWIN_SHARE = 0.5  # of the smaller one's photos
KEPT_SHARE = 0.4  # of them, that the larger one may go on sharing
SAME_SHARE = 0.6  # of the larger one's photos: the two are one topic
MAIN_PART_SHARE = 0.6  # of a wider theme: a part as large is its better name


def distinct(found: Sequence[Candidate], least: int, least_of_part: float) -> list[Candidate]:
    """A wider theme has those of its photos that no narrower one has, as where its parts are too small."""
    wider_names = {each.wider for each in found}
    themes = [each.convincing() for each in found if each.kind is Kind.THEME]
    sizes = {each.name: len(each) for each in themes}
    chosen = [
        each
        for each in themes
        if each.name not in wider_names
        and len(each) >= min(least_of_part, MAIN_PART_SHARE * sizes.get(each.wider, 0))
    ]
    chosen = _separated(chosen, least)
    for each in sorted(found, key=len, reverse=True):
        if each.kind is not Kind.THEME and len(each) >= least_of_part and _is_news(each, chosen):
            chosen.append(each)
    chosen = _separated(chosen, least)
    in_themes = np.array([row for each in chosen if each.kind is Kind.THEME for row in each.rows], np.int64)
    for each in found:
        if each.kind is Kind.THEME and each.name in wider_names and not any(map(each.has_name_of, chosen)):
            chosen.append(each.without(in_themes).convincing())
    return _separated(chosen, least)


def _is_news(new: Candidate, chosen: Sequence[Candidate]) -> bool:
    """Whether it adds to the chosen ones. Beside Cats, a cat's name does, and "kitten" does not."""
    if new.kind is Kind.PROPER_NAME:
        return not any(map(new.has_name_of, chosen))
    return not any(
        new.is_said_by(each) or len(new.shared(each)) >= TWIN_SHARE * min(len(new), len(each))
        for each in chosen
    )


def _separated(candidates: Sequence[Candidate], least: int) -> list[Candidate]:
    """Twins become one, the earlier in a tie, or the larger gives up the photos that fit the smaller best."""
    left = [each for each in candidates if len(each) >= least]
    while twins := _closest_twins(left):
        smaller, larger = sorted(twins, key=len)
        shared = smaller.shared(larger)
        if len(shared) >= SAME_SHARE * len(larger):
            left.remove(min(reversed(twins), key=lambda each: (each.kind is Kind.PROPER_NAME, each.interest)))
        else:
            given_up = shared[: len(shared) - int(KEPT_SHARE * len(smaller))]
            left[left.index(larger)] = larger.without(given_up).convincing()
        left = [each for each in left if len(each) >= least]
    return left


def _closest_twins(candidates: Sequence[Candidate]) -> tuple[Candidate, Candidate] | None:
    if len(candidates) < 2:
        return None
    sizes = np.array([len(each) for each in candidates])
    rows = np.concatenate([each.rows for each in candidates])
    members = sparse.csr_array((np.ones(len(rows), np.int32), rows, np.r_[0, np.cumsum(sizes)]))
    shared = np.triu((members @ members.T).toarray(), 1)
    are_twins = shared >= TWIN_SHARE * np.minimum.outer(sizes, sizes)
    one, other = divmod(int((are_twins * shared / np.maximum.outer(sizes, sizes)).argmax()), len(sizes))
    return (candidates[one], candidates[other]) if are_twins.any() else None
