"""Topics from format 1, which had only the LDA model, and knew a name by the ten words of its topic."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from photobrowser.language.overlap import overlap
from photobrowser.store import database, named_topics, pictures, properties
from photobrowser.store.database import DamagedIndex, Database
from photobrowser.store.named_topics import NamedTopic
from photobrowser.store.typed.database import Typed
from photobrowser.store.values import decode_json

# It outlasts later fits, as a backup of format 1 may be restored at any time.
_SHOWN = "topics of format 1"

# Format 1's own rules:
MEMBER_SHARE = 0.3  # of a photo's words, to be in a topic other than its largest
PRIOR_WORDS = 2.0  # imagined outside the topic, so that a photo with a single word is not the most typical
LABEL_WORDS = 3
SAME_TOPIC = 0.3  # the overlap of words from which a topic took over a name


def name_topics(db: Database) -> None:
    """The topics stay as they were shown, until the next fit."""
    model = properties.get_fields(db, "topic model")
    placing = properties.get_fields(db, "topic placing")
    db.execute("DELETE FROM properties WHERE name = 'topic model'")
    if model is None or placing is None or not model["topic_words"]:
        return
    kept = {name: model[name] for name in ("vocabulary", "fitted_on", "fitted_with")}
    properties.put_fields(db, "lda model", {**kept, "words": model["written"]})
    counts = placing["counts"]
    totals = counts.sum(axis=1, keepdims=True)
    is_member = counts >= MEMBER_SHARE * totals
    is_member[:, 0] = True
    typicality = counts / (totals + PRIOR_WORDS)
    topics = []
    for number, words in enumerate(model["topic_words"]):
        rows, ranks = np.nonzero(is_member & (totals > 0) & (placing["numbers"] == number))
        rows = rows[np.argsort(-typicality[rows, ranks], kind="stable")]
        topics.append(NamedTopic(_label(words), words, placing["pairs"][rows, 0]))
    named_topics.save(db, named_topics.fields_of([each for each in topics if len(each.pictures)]))
    properties.put(db, _SHOWN, [(each.words, each.pictures.tolist()) for each in topics])


def copy_choices(db: Typed, directory: Path) -> None:
    """Each gets the pictures of the topic on which format 1 showed it. Without one it has only its words."""
    rows = db.execute("SELECT id, words, name, is_hidden FROM topics").fetchall()
    words_of = {id: decode_json(words) for id, words, _, _ in rows}
    origins = {id: {"name": _label(words), "words": words, "keys": []} for id, words in words_of.items()}
    with suppress(DamagedIndex), database.read_transaction(directory) as index:
        shown = properties.get(index, _SHOWN, [])
        for number, id in _chosen([words for words, _ in shown], words_of).items():
            words, members = shown[number]
            origins[id] = {"name": _label(words), "words": words, "keys": pictures.keys_of(index, members)}
    for id, _, name, is_hidden in rows:
        details = json.dumps({"origin": origins[id]})
        sql = "INSERT INTO collections VALUES (?, 'topic', ?, ?, 0, NULL, ?)"
        db.execute(sql, (id, name, is_hidden, details))


def _label(words: list[str]) -> str:
    return ", ".join(words[:LABEL_WORDS])


def _chosen(topics: list[list[str]], choices: dict[int, list[str]]) -> dict[int, int]:
    """For each topic's number the id of its choice: each went to the topic most like it, and to one only."""
    pairs = [
        (overlap(words, its_words), id, number)
        for number, words in enumerate(topics)
        for id, its_words in choices.items()
    ]
    chosen: dict[int, int] = {}
    for shared, id, number in sorted(pairs, key=lambda pair: pair[:2], reverse=True):
        if shared >= SAME_TOPIC and number not in chosen and id not in chosen.values():
            chosen[number] = id
    return chosen
