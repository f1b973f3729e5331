"""The photos whose caption, keywords, folder or file name say a place, wherever they were taken."""

import re

import numpy as np

from photobrowser.language.words import is_unspaced, tokens, words
from photobrowser.learning.arrays import Flags
from photobrowser.search.snapshot import Snapshot
from photobrowser.search.where import known, names
from photobrowser.search.where.mentions import Mention
from photobrowser.search.written import lexicon, occurrences

# Both were chosen, not fitted.
MAX_OTHER_NAMES = 8  # that are looked up for one mention
MIN_LETTERS = 4  # of those; a shorter one is a code


def rows_naming(snapshot: Snapshot, mention: Mention) -> Flags:
    """The very words count on any photo, and the place's other names unless it is known to be elsewhere."""
    found = _rows_with(snapshot, mention.typed, mention.is_ordinary)
    others = np.zeros(len(snapshot), bool)
    for name in _other_names(snapshot, mention):
        others |= _rows_with(snapshot, name, _is_ordinary(snapshot, name))
    return found | (others & ~known.of(snapshot).elsewhere(mention.places)) if others.any() else found


def _is_ordinary(snapshot: Snapshot, name: str) -> bool:
    return all(names.is_ordinary(word, snapshot.languages) for word in words(name))


def _rows_with(snapshot: Snapshot, name: str, is_ordinary: bool) -> Flags:
    found = occurrences.of_text(snapshot, name)
    if not is_ordinary or is_unspaced(name):
        return found.anywhere
    # "A day in Reading" and the folder "Reading 2019" say the town, and "Reading a book" does not.
    capitalised = r"\W+".join(re.escape(word if word.isupper() else word.title()) for word in words(name))
    as_a_name = re.compile(rf"[^.!?\n/] *\b{capitalised}\b|\b{capitalised}\b(?![ _-]+[a-z])")
    said = np.zeros(len(snapshot), bool)
    rows = np.flatnonzero(found.written).tolist()
    said[rows] = [any(map(as_a_name.search, lines)) for lines in snapshot.lines(rows)]
    for row in np.flatnonzero(found.named & ~said).tolist():
        said[row] = as_a_name.search(snapshot.catalogue.paths[row].replace("_", " ")) is not None
    return said


def _other_names(snapshot: Snapshot, mention: Mention) -> list[str]:
    """Those that the library's words could spell. The name that is shown comes first."""
    typed = names.key(mention.typed)
    places = [each for each in mention.places if names.key(mention.parts[0]) in names.keys_of(each)]
    found = [each.name for each in places]
    for other in (other for place in places for name in place.names for other in name.others):
        is_long = len(other.encode()) >= MIN_LETTERS
        is_in_library = is_long and all(lexicon.has(snapshot, token) for token in tokens(words(other)))
        if is_in_library and not _is_ordinary(snapshot, other):
            found.append(other)
    return [each for each in dict.fromkeys(found) if names.key(each) != typed][:MAX_OTHER_NAMES]
