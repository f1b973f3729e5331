"""Filters as facets, and the request that the API and the window share."""

import shutil

import numpy as np
import pytest

from photobrowser import PhotobrowserError
from photobrowser.library import OpenLibrary
from photobrowser.places.address import Address, Name
from photobrowser.search import facets, request
from photobrowser.search.completion import complete
from photobrowser.search.facets import date, on_this_day, topic, trip
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets import text as text_facet
from photobrowser.search.facets.facet import Choice, Facet, Value
from photobrowser.search.overview import overview_of
from photobrowser.search.query import parse
from photobrowser.search.references import References
from photobrowser.search.request import SearchRequest
from photobrowser.store import database, photos, places
from photobrowser.workers import Worker
from tests.folders import CAT, COFFEE, DOGS, SAMPLE, SAMPLE_PHOTOS, found, variant
from tests.topics import fit


@pytest.fixture
def opened(folder):
    return OpenLibrary.of(folder)


def answered(opened, asked):
    with opened.reading() as snapshot:
        return request.answer(snapshot, asked, opened.references())


def matches(result):
    ranking = result.found.scores.rank(0.5)
    return [result.snapshot.catalogue.paths[row] for row in ranking.rows[: ranking.matches]]


def under(prefix):
    return {path for path in SAMPLE_PHOTOS if path.startswith(prefix)}


@pytest.fixture
def initial():
    """A whole facet: photos by the first letter of their name."""

    def initials(snapshot):
        return np.array([path.rpartition("/")[2][0] for path in snapshot.catalogue.paths])

    def values(snapshot):
        letters, counts = np.unique(initials(snapshot), return_counts=True)
        return [Value(each, each, n) for each, n in zip(letters.tolist(), counts.tolist(), strict=True)]

    facet = Facet(
        key="initial",
        rows=lambda snapshot, letter: initials(snapshot) == letter,
        values=values,
        label=lambda letter: f"beginning with {letter}",
        heading="Initials",
    )
    facets.FACETS.append(facet)
    yield facet
    facets.FACETS.remove(facet)


def test_a_new_facet_needs_only_its_line_in_the_list(initial, library, opened):
    with_c, with_d = ({path for path in SAMPLE_PHOTOS if f"/{letter}" in path} for letter in "cd")
    assert CAT in with_c and DOGS in with_d
    query = parse("cat initial:c -initial:d")
    assert query.sentence == "cat"
    assert [each.label for each in query.filters] == ["beginning with c", "not beginning with d"]
    assert set(found(library, "initial:c")) == with_c
    assert set(found(library, "initial:c initial:d")) == with_c | with_d
    assert set(found(library, "-initial:c -initial:d")) == set(SAMPLE_PHOTOS) - with_c - with_d
    (completion,) = complete(opened.snapshot(), "cat -initial:C")
    assert completion.text == "cat -initial:c"
    assert Value("c", "c", len(with_c)) in overview_of(opened.snapshot()).lists[initial]
    assert set(matches(answered(opened, SearchRequest(chosen=(Choice(initial, "c"),))))) == with_c


def test_every_completion_finds_its_photos_and_a_minus_finds_the_others(library, folder, opened):
    variant(CAT, folder / "New York/Zoë/a.jpg", 1, "2019:07:14 10:00:00")
    variant(DOGS, folder / "New York/b.jpg", 2, "2019:08:01 10:00:00")
    (folder / "New York/b.jpg.json").write_text(
        '{"title": "b.jpg", "people": [{"name": "Zoë Brandt"}]}', "utf-8"
    )
    library.index()
    with database.write_transaction(opened.directory) as db:
        photo = photos.ids(db)[CAT]
        places.put_address(db, [photo], Address(city=Name("São Paulo"), country=Name("Brazil")))
        sql = "UPDATE metadata SET camera = 'Canon EOS 5D', rating = 2, is_favourite = 1 WHERE photo = ?"
        db.execute(sql, (photo,))
    library.mark(CAT, DOGS, album="Zoë's pets")
    snapshot = fit(opened).snapshot()
    for facet in facets.FACETS:
        alike = [each for each in facets.FACETS if each.key == facet.key]
        counts = {value.text: value.count for each in alike for value in each.values(snapshot)}
        completions = complete(snapshot, f"{facet.key}:", limit=100)
        assert completions or facet in (trip.FACET, on_this_day.FACET, text_facet.FACET), facet
        for each in completions:
            assert len(found(library, each.text)) == counts[each.label], each
            assert len(found(library, f"-{each.text}")) == len(snapshot) - counts[each.label], each
    assert [each.text for each in complete(snapshot, 'a folder:"new y')] == [
        'a folder:"New York"',
        'a folder:"New York/Zoë"',
    ]
    assert [each.label for each in complete(snapshot, "folder:zoe")] == ["New York/Zoë"]
    assert {"July 2019", "August 2019"} < {each.label for each in complete(snapshot, "date:2019")}
    assert complete(snapshot, "folder:animals ") == complete(snapshot, "nothing:a") == []
    assert Value("2019-07", "July 2019", 1, "2019") in date.FACET.values(snapshot)


def test_a_topic_is_found_by_its_name_or_a_word_unless_it_is_hidden(library, opened, themed):
    first, second = opened.topics(opened.snapshot())[:2]
    photos = [each.photos for each in library.topics()]
    opened.topic_edits.rename(first, "Quorn Holidays")
    opened.topic_edits.rename(second, "Xyzzy")
    opened.topic_edits.set_hidden(second, True)
    assert set(found(library, "topic:quorn")) == set(photos[0])
    assert set(found(library, f"topic:{first.words[0]}")) >= set(photos[0])
    assert found(library, "topic:quor") == found(library, "topic:Xyzzy") == []


def test_a_chosen_folder_is_exact_and_a_typed_one_is_any_of_that_name(library, folder, opened):
    variant(CAT, folder / "old/animals/tom.jpg")
    library.index()
    chosen = (Choice(folder_facet.FACET, "animals"),)
    assert set(found(library, "folder:animals")) == under("animals/") | {"old/animals/tom.jpg"}
    assert set(matches(answered(opened, SearchRequest(chosen=chosen)))) == under("animals/")
    assert matches(answered(opened, SearchRequest("a close-up of a cat", chosen=chosen)))[0] == CAT
    assert set(matches(answered(opened, SearchRequest(like=CAT, chosen=chosen)))) == under("animals/") - {CAT}


def test_a_chosen_topic_keeps_its_order_and_meets_a_chosen_folder(library, opened, themed):
    listed = next(each for each in opened.topics(opened.snapshot()) if len(each.rows) > 2)
    paths = opened.snapshot().catalogue.paths
    choice = Choice(topic.FACET, str(listed.number))
    assert answered(opened, SearchRequest(chosen=(choice,))).scope.tolist() == listed.rows.tolist()
    assert choice.label(opened.snapshot()) == f"in topic {listed.label}"
    name = paths[listed.rows[0]].partition("/")[0]
    both = answered(opened, SearchRequest(chosen=(choice, Choice(folder_facet.FACET, name))))
    assert both.scope.tolist() == [row for row in listed.rows if paths[row].startswith(f"{name}/")]
    assert matches(answered(opened, SearchRequest("cat", chosen=(Choice(topic.FACET, "999"),)))) == []


def test_the_overview_is_the_same_object_until_what_it_shows_changes(opened, themed):
    with opened.reading() as snapshot:
        before = overview_of(snapshot)
        assert overview_of(snapshot) is before
    assert [facet.heading for facet in before.lists] == ["Albums", "Topics", "Folders"]
    cover = snapshot.catalogue.paths[before.topics[0].rows[0]]
    own = before.topics_of(cover)[0]
    assert own.topic is before.topics[0]
    assert before.side_by_side(cover)[0] == own
    hidden = before.related_topics(own.topic.number)[0]
    opened.topic_edits.set_hidden(hidden, True)
    with opened.reading() as snapshot:
        after = overview_of(snapshot)
    assert hidden.number not in [each.number for each in after.related_topics(own.topic.number)]
    assert len(after.lists[topic.FACET]) == len(before.lists[topic.FACET]) - 1


@pytest.mark.parametrize("text", ["has:caption", "no:caption", "folder:landscapes folder:plants", "outdoors"])
def test_each_refinement_leaves_some_of_the_matches(opened, text):
    result = answered(opened, SearchRequest(text))
    assert result.refinements() or text != "has:caption"
    for each in result.refinements():
        assert set() < set(matches(answered(opened, SearchRequest(f"{text} {each}")))) < set(matches(result))


def test_few_matches_and_browsing_have_no_refinements(opened):
    assert answered(opened, SearchRequest("coffee")).refinements() == []
    browsing = answered(opened, SearchRequest())
    assert (browsing.refinements(), browsing.is_ranked) == ([], False)


def test_a_picture_from_outside_is_analysed_once_until_it_changes(opened, tmp_path):
    def inspect(file, makers):
        asked.append(file)
        return worker.call("photobrowser.indexing.tasks:inspect", file, makers)

    def most_alike():
        with opened.reading() as snapshot:
            return matches(request.answer(snapshot, SearchRequest(like=str(file)), references))[0]

    asked = []
    file = tmp_path / "outside.jpg"
    references = References(lambda: opened.folder, inspect)
    with Worker() as worker:
        with pytest.raises(PhotobrowserError, match="no such file"):
            most_alike()
        shutil.copyfile(SAMPLE / DOGS, file)
        assert [most_alike(), most_alike(), len(asked)] == [DOGS, DOGS, 2]
        shutil.copyfile(SAMPLE / COFFEE, file)
        assert most_alike() == COFFEE


def test_the_longest_span_of_years_finds_a_year_that_is_only_written(library):
    library.set_caption(DOGS, "The farm dogs, 1874")
    assert DOGS in found(library, "1840 to 2099")
    assert found(library, "1840 to 1900") == [DOGS]


def test_a_long_phrase_must_be_written_to_its_end(library):
    beginning = "one two three four five six seven eight nine"
    library.set_caption(DOGS, f"{beginning} dogs")
    assert (found(library, f'"{beginning} dogs"'), found(library, f'"{beginning} cats"')) == ([DOGS], [])


def test_a_repeated_filter_lowers_once(library):
    assert library.search("animals" + " -dog" * 1900, all=True).results == (
        library.search("animals -dog", all=True).results
    )
