"""Caption-picture agreement: how far what is written about each photo repeats what its picture shows."""

from dataclasses import dataclass

import numpy as np

from photobrowser.learning.arrays import Floats, Integers
from photobrowser.search.snapshot import Snapshot
from photobrowser.store import spaces

CHUNK = 4096  # photos whose vectors are held at a time


@dataclass(frozen=True)
class _Known:
    """By picture. Neither a picture's vector nor a text's ever changes, so this holds in any revision."""

    texts: Integers  # that each was compared with; 0 for none
    cosines: Floats


def agreement(snapshot: Snapshot) -> Floats:
    """Zero where there is no caption."""
    return snapshot.remembered("agreement", lambda: _measured(snapshot))


def _measured(snapshot: Snapshot) -> Floats:
    cosines = np.zeros(len(snapshot), np.float32)
    if not snapshot.is_written.any():
        return cosines
    sentences = snapshot.vectors(spaces.SENTENCES)
    projections = snapshot.vectors(spaces.projections(snapshot.model))
    both = np.flatnonzero(sentences.present & projections.present)
    pictures = snapshot.catalogue.pictures[both]
    texts = snapshot.catalogue.text_ids[both]
    key = f"agreement by {snapshot.model.name}"
    before = snapshot.carried.get(key) or _Known(np.zeros(0, np.int32), np.zeros(0, np.float32))
    lacking = max(int(pictures.max(initial=0)) + 1 - len(before.texts), 0)
    known = _Known(np.pad(before.texts, (0, lacking)), np.pad(before.cosines, (0, lacking)))
    cosines[both] = known.cosines[pictures]
    new = both[known.texts[pictures] != texts]
    for start in range(0, len(new), CHUNK):
        rows = new[start : start + CHUNK]
        cosines[rows] = snapshot.model.space.agreement(sentences[rows], projections[rows])
    # Two rows may share a picture, and then its text and its cosine must come from the same one.
    pictures, first = np.unique(snapshot.catalogue.pictures[new], return_index=True)
    known.texts[pictures] = snapshot.catalogue.text_ids[new[first]]
    known.cosines[pictures] = cosines[new[first]]
    snapshot.carried[key] = known
    return cosines
