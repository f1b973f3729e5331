"""Topics from format 1, which had only the LDA model, and knew a name by the ten words of its topic."""

import numpy as np

from photobrowser.store import named_topics, properties
from photobrowser.store.database import Database
from photobrowser.store.named_topics import NamedTopic

# Format 1's own rules:
MEMBER_SHARE = 0.3  # of a photo's words, to be in a topic other than its largest
PRIOR_WORDS = 2.0  # imagined outside the topic, so that a photo with a single word is not the most typical
LABEL_WORDS = 3


def name_topics(db: Database) -> None:
    """The topics stay as they were shown, until the next fit."""
    model = properties.get_fields(db, "topic model")
    placing = properties.get_fields(db, "topic placing")
    if model is None or placing is None or not model["topic_words"]:
        return
    counts = placing["counts"]
    totals = counts.sum(axis=1, keepdims=True)
    is_member = counts >= MEMBER_SHARE * totals
    is_member[:, 0] = True
    typicality = counts / (totals + PRIOR_WORDS)
    topics = []
    for number, words in enumerate(model["topic_words"]):
        rows, ranks = np.nonzero(is_member & (totals > 0) & (placing["numbers"] == number))
        rows = rows[np.argsort(-typicality[rows, ranks], kind="stable")]
        if len(rows):
            topics.append(NamedTopic(", ".join(words[:LABEL_WORDS]), words, placing["pairs"][rows, 0]))
    named_topics.save(db, named_topics.fields_of(topics))
