"""The slider inside a topic."""

import numpy as np

from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.search.topics import scoring as topic_scores
from tests.folders import CAT, COFFEE, DOGS, JETTY
from tests.topics import listed, named, seen


def ranked(library, name, blend):
    """The matches, and all that the window can show."""
    topic = named(library, name)
    with library.reading() as snapshot:
        ranking = topic_scores.of_topic(snapshot, topic).scores.rank(blend)
    paths = [snapshot.catalogue.paths[row] for row in ranking.rows[: ranking.allowed]]
    return paths[: ranking.matches], paths


def test_the_default_gives_every_kind_of_topic_exactly_its_members(themed):
    edits = themed.topic_edits
    edits.merge(named(themed, "Animals"), [named(themed, "Plants")])
    edits.rename(named(themed, "Things"), '?! "')
    edits.make("One", "", seen(themed, JETTY))
    for name, members in listed(themed).items():
        assert ranked(themed, name, DEFAULT_BLEND)[0] == members


def test_the_ends_go_by_looks_and_by_words_and_what_was_taken_out_stays_out(themed):
    edits = themed.topic_edits
    edits.make("Coffee", "", seen(themed, CAT, DOGS))
    assert set(ranked(themed, "Coffee", 0)[0]) == {CAT, DOGS}
    assert ranked(themed, "Coffee", 1)[0] == [COFFEE]
    edits.take_out(named(themed, "Coffee"), seen(themed, COFFEE, DOGS))
    for blend in np.linspace(0, 1, 9):
        shown = ranked(themed, "Coffee", blend)[1]
        assert CAT in shown and not {COFFEE, DOGS} & set(shown)
