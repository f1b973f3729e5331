"""The searches that are suggested to someone who has typed nothing."""

from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from photobrowser.library import OpenLibrary
from photobrowser.search import examples, request, topics
from photobrowser.search.request import SearchRequest
from photobrowser.search.scores import DEFAULT_BLEND
from tests.folders import found


def suggested(library):
    with library.reading() as snapshot:
        return examples.of_library(snapshot, library.references())


def matches(library, text, blend=DEFAULT_BLEND):
    with library.reading() as snapshot:
        ranking = request.answer(snapshot, SearchRequest(text), library.references()).found.scores.rank(blend)
    return {snapshot.catalogue.paths[row] for row in ranking.rows[: ranking.matches]}


def test_the_samples_first_search_shows_the_slider_and_the_others_find_other_photos(whole_sample):
    first, *others = suggested(whole_sample)
    by_picture, by_caption = (matches(whole_sample, first.text, blend) for blend in (0, 1))
    assert first.shows_slider
    assert min(map(len, (by_picture - by_caption, by_picture & by_caption, by_caption - by_picture))) >= 4
    assert "people-and-things/pancakes.jpg" in by_caption - by_picture  # the README's screenshot shows it
    assert len(others) == 2
    assert all(len(matches(whole_sample, each.text) - by_picture - by_caption) > 3 for each in others)


def test_without_captions_they_find_something_and_promise_nothing_of_the_slider(quick, library, folder):
    (folder / "captions.csv").unlink()
    library.index()
    searches = suggested(OpenLibrary.of(folder))
    assert searches and all(found(library, each.text) and not each.shows_slider for each in searches)


def test_there_are_none_before_anything_is_indexed(tmp_path):
    assert suggested(OpenLibrary.of(tmp_path, create=True)) == []


def test_they_find_something_whatever_the_topics_are_called(whole_sample, monkeypatch):
    with whole_sample.reading() as snapshot:
        topic = topics.of_library(snapshot)[0]

    @settings(max_examples=5)
    @given(st.lists(st.text(max_size=12), min_size=3, max_size=3))
    @example(["a wedding in a church", "folder:sky", "flowerss"])
    @example(['"', "-bird", "date:never"])
    def check(names):
        monkeypatch.setattr(topics, "of_library", lambda _: [replace(topic, label=name) for name in names])
        texts = [each.text for each in suggested(whole_sample)]
        assert len(texts) > 1 and all(matches(whole_sample, text) for text in texts)
        assert {"Folder:sky", "Flowerss", "-bird"}.isdisjoint(texts)

    check()
