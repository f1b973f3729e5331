"""Search over the frames of videos."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.networks import siglip
from photobrowser.search import completion, request, stills
from photobrowser.search.request import SearchRequest
from photobrowser.search.stills import Stills
from photobrowser.store import database, videos
from tests.clips import make_clip, scene
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE, copy_with_library, place
from tests.pets import NAME, guesses
from tests.quick import index_in_process

SECONDS = 2
SIZE = 320, 240
SHORT = "short.mp4"
SCENES = [COFFEE, DOGS, CAT]
LONG = "long.mov"  # the cat among eleven patterns


@pytest.fixture(scope="module")
def indexed(indexed_pets, tmp_path_factory):
    root = tmp_path_factory.mktemp("frames")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(root / "home"))
        index_in_process(patch)
        folder = copy_with_library(indexed_pets, root, "frames")
        make_clip(folder / SHORT, [SAMPLE / each for each in SCENES], SECONDS, size=SIZE)
        make_clip(folder / LONG, [*map(scene, range(11)), SAMPLE / CAT], SECONDS, size=SIZE)
        Library(folder).index(videos=True)
        return OpenLibrary.of(folder)


@pytest.fixture
def library(indexed, tmp_path):
    return Library(copy_with_library(indexed, tmp_path, "frames"))


def results(library, *arguments, **options):
    return {each.path: each for each in library.search(*arguments, **options).results}


def scene_of(result):
    return SCENES[int(result.time // SECONDS)]


def answer(library, text):
    with library.reading() as snapshot:
        return request.answer(snapshot, SearchRequest(text), library.references())


def test_a_sentence_finds_a_video_at_the_time_of_its_best_frame(library):
    for query, sought in (("dogs", DOGS), ("a cat", CAT)):
        for blend in (0, 0.5):
            found = results(library, query, blend=blend)
            assert scene_of(found[SHORT]) == sought
            assert found[sought].time is None
    assert LONG not in results(library, "dogs")


def test_the_same_frame_counts_for_less_among_many_others(library):
    found = results(library, "a cat", all=True)
    assert found[LONG].time // SECONDS == 11
    assert found[LONG].picture < found[SHORT].picture - 0.05


def test_a_video_that_shows_an_unwanted_thing_at_any_time_is_lowered(library):
    assert {CAT, SHORT} <= set(results(library, "cat"))
    for query in ("cat -dog", "cat without dogs"):
        found = results(library, query)
        assert CAT in found and SHORT not in found
    assert list(results(library, "is:video +dog")) == [SHORT]


def test_a_photo_and_the_video_that_shows_it_find_each_other(library):
    for photo in SCENES:
        found = {each.path: each for each in library.similar(photo)}
        assert scene_of(found[SHORT]) == photo
        assert found[SHORT].picture > 0.5
    alike = {each.path for each in library.similar(SHORT) if each.picture > 0.5}
    assert set(SCENES) <= alike and not {SHORT, JETTY, FLOWER} & alike


def test_own_words_find_a_frame_and_learn_from_it(library, tmp_path):
    pets = OpenLibrary.of(tmp_path / "photos")
    assert SHORT in guesses(pets) and LONG not in guesses(pets)
    assert scene_of(results(library, NAME)[SHORT]) == DOGS
    pets.typed.correct({SHORT: None}, NAME, True)
    found = results(library, NAME)
    assert scene_of(found[SHORT]) == DOGS and not found[SHORT].guess
    assert COFFEE not in found, "the poster was taken for an example"
    pets.typed.correct({SHORT: None}, NAME, False)
    assert SHORT not in results(library, NAME)


def test_a_video_found_only_by_its_name_shows_its_poster(indexed):
    for query in ("short", SHORT):
        found = answer(indexed, query)
        row = found.snapshot.catalogue.rows[SHORT]
        ranking = found.found.scores.rank(0.5)
        assert row in ranking.rows[: ranking.matches]
        assert row not in found.found.frames


def test_each_frame_is_scored_by_the_best_engine_that_it_has_had(tmp_path, quick):
    folder = place(tmp_path / "photos", {JETTY: JETTY, FLOWER: FLOWER})
    make_clip(folder / SHORT, [SAMPLE / each for each in SCENES], SECONDS, size=SIZE)
    Library(folder).index(engine="detailed", videos=True)
    assert scene_of(results(Library(folder), "eine Katze")[SHORT]) == CAT
    with database.open_for_writing(OpenLibrary.of(folder).directory) as db:
        dogs = int(videos.frames(db).pictures[1])
        db.execute("DELETE FROM vectors WHERE maker = ? AND owner = ?", (siglip.ANALYSER.space.maker, dogs))
        database.commit(db)
    half_done = Library(folder)
    assert scene_of(results(half_done, "dogs")[SHORT]) == DOGS
    assert scene_of(results(half_done, "eine Katze")[SHORT]) == CAT


def test_the_filter_for_videos_with_its_chips_and_completion(library, indexed):
    assert set(results(library, "is:video")) == set(results(library, "is:Videos")) == {SHORT, LONG}
    photos = set(results(library, "is:photo"))
    assert CAT in photos and not {SHORT, LONG} & photos
    assert set(results(library, "-is:video")) == photos
    assert answer(indexed, "dog is:vid").query.sentence == "dog"
    assert [each.label for each in answer(indexed, "is:video -is:photo").query.filters] == [
        "videos",
        "no photos",
    ]
    with indexed.reading() as snapshot:
        assert [each.text for each in completion.complete(snapshot, "is:v")] == ["is:video"]


@pytest.mark.parametrize(
    ("text", "sentence", "without_chip"),
    [
        ("a video of a dog", "a dog", "a dog"),
        ("dog Videos", "dog", "dog"),
        ("dog videos 2019", "dog", "dog 2019"),
        ("my videos", "", ""),
        ("video game", "video game", None),
        ("man watching a video", "man watching a video", None),
        ('"dog video"', "dog video", None),
    ],
)
def test_the_word_video_narrows_where_it_is_what_is_asked_for(indexed, text, sentence, without_chip):
    query = answer(indexed, text).query
    chip = next((each for each in query.filters if each.label == "videos"), None)
    assert (query.sentence, chip and query.without(chip)) == (sentence, without_chip)


def test_without_videos_the_word_is_looked_for(indexed_pets):
    query = answer(indexed_pets, "dog videos").query
    assert (query.sentence, query.filters) == ("dog videos", ())


@settings(max_examples=40)
@given(st.lists(st.lists(st.floats(-40, 20, width=32), max_size=40), min_size=1, max_size=6))
def test_a_video_has_its_best_frames_score_and_at_most_a_few_times_the_mean_odds(rows):
    own = np.arange(len(rows), dtype=np.float32)
    counts = np.array([len(each) for each in rows])
    frames = np.array([z for each in rows for z in each], np.float32)
    every = Stills(np.flatnonzero(counts), counts[counts > 0], np.arange(len(frames)), np.arange(len(frames)))
    z = np.concatenate([own, frames])
    scores = every.by_row(z)
    best = every.best_frames(z)
    for row, each in enumerate(rows):
        if not each:
            assert scores[row] == own[row] and row not in best
            continue
        assert best[row].picture == counts[:row].sum() + np.argmax(each)
        assert scores[row] <= min(max(each), np.log(stills.FREE_FRAMES * np.exp(each).mean())) + 1e-4
        if len(each) <= stills.FREE_FRAMES or len(set(each)) == 1:
            assert scores[row] == max(each)


def test_by_chance_a_long_video_leads_no_more_often_than_a_clip_of_five_scenes():
    chance = np.random.default_rng(0)

    def leading(frames, count=20_000):
        every = Stills(np.arange(count), np.full(count, frames), np.arange(count * frames))
        return np.mean(every.by_row(chance.normal(-7, 3, count + count * frames)) > 0)

    assert leading(40) < leading(20) < leading(5) < 5 * leading(1)
