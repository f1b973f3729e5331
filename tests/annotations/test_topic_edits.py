"""What the user makes of topics, and that it lasts."""

import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from PIL import ImageEnhance

from photobrowser import Library, PhotobrowserError
from photobrowser.annotations.topic_matching import plain
from photobrowser.library import OpenLibrary
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE_PHOTOS, contents, found, place, retouch
from tests.topics import ANIMALS, LANDSCAPES, PLANTS, THEMES, THINGS, fit, listed, named, seen


@pytest.fixture
def opened(themed, quick):
    return themed


@pytest.fixture
def edits(opened):
    return opened.topic_edits


def without(paths, *gone):
    return [path for path in paths if path not in gone]


def test_merged_topics_show_all_their_parts_and_come_apart_as_they_were(opened, edits):
    edits.rename(named(opened, "Plants"), "Garden")
    edits.take_out(named(opened, "Garden"), seen(opened, FLOWER))
    before = listed(opened)
    edits.merge(named(opened, "Animals"), [named(opened, "Garden")])
    assert listed(opened)["Animals"][:3] == [ANIMALS[0], PLANTS[0], ANIMALS[1]]
    assert named(opened, "Animals").words[:2] == ["cat", "dandelions"]
    edits.merge(named(opened, "Things"), [named(opened, "Animals")])
    assert list(listed(opened)) == ["Landscapes", "Things"]
    assert sorted(listed(opened)["Things"]) == without(ANIMALS + THINGS + PLANTS, FLOWER)
    edits.separate(named(opened, "Things"))
    assert listed(opened) == before


def test_taking_a_photo_out_of_a_merged_topic_moves_no_other(opened, edits):
    edits.merge(named(opened, "Animals"), [named(opened, "Landscapes")])
    before = listed(opened)["Animals"]
    edits.take_out(named(opened, "Animals"), seen(opened, CAT))
    assert listed(opened)["Animals"] == without(before, CAT)


def test_a_merge_brings_no_photo_back_under_the_name_that_it_was_taken_out_of(opened, edits):
    fit(opened, {"Pets": [CAT, DOGS, JETTY], "Others": [CAT, DOGS, JETTY, FLOWER]})
    edits.take_out(named(opened, "Pets"), seen(opened, JETTY))
    edits.take_out(named(opened, "Others"), seen(opened, DOGS))
    edits.merge(named(opened, "Pets"), [named(opened, "Others")])
    assert listed(opened) == {"Pets": [CAT, DOGS, FLOWER]}


def test_two_topics_that_were_given_one_name_keep_their_numbers_after_a_fit(opened):
    for label in ("Animals", "Plants"):
        opened.topic_edits.rename(named(opened, label), f"My {label}")
        choice = named(opened, f"My {label}").parts[0].choice
        opened.typed.edit(lambda *_, choice=choice: [replace(choice, name="Mine")])  # as format 1 allowed
    fit(opened, {"Plants": PLANTS, "Animals": ANIMALS})
    assert listed(opened) == {"Mine": ANIMALS, "Mine 2": PLANTS}


def test_filters_the_api_and_the_command_line_see_the_result(opened, edits, library, folder, cli):
    edits.take_out(named(opened, "Animals"), seen(opened, CAT))
    edits.make("Breakfast & 'more'", "a cup", seen(opened, JETTY, COFFEE))
    edits.set_hidden(named(opened, "Things"), True)
    assert sorted(found(library, "topic:animals")) == without(ANIMALS, CAT)
    assert sorted(found(library, "topic:breakfast")) == [JETTY, COFFEE]
    assert [each.label for each in library.topics()] == list(listed(opened))
    made, *others = cli("topics", folder)
    assert made == {"label": "Breakfast & 'more'", "words": ["a cup"], "photos": [JETTY, COFFEE], "count": 2}
    assert [each["count"] for each in others] == [len(ANIMALS) - 1, len(LANDSCAPES), len(PLANTS)]


def test_what_cannot_be_done_is_refused_in_words(opened, edits):
    edits.set_hidden(named(opened, "Things"), True)
    edits.make("Mine", "", seen(opened, CAT))
    mine, animals = named(opened, "Mine"), named(opened, "Animals")
    before = listed(opened)
    for attempt, message in [
        (lambda: edits.rename(animals, " PLÄNTS! "), "Another topic has that name"),
        (lambda: edits.make("things", "", seen(opened, CAT)), "A hidden topic has that name"),
        (lambda: edits.rename(mine, " "), "needs a name"),
        (lambda: edits.rename(mine, "x" * 101), "100 characters"),
        (lambda: edits.make("Nothing", "", {"no such.jpg": None}), "None of these photos"),
        (lambda: edits.put_back(animals, [CAT]), "None of these photos"),
        (lambda: edits.merge(animals, [animals]), "one topic already"),
        (lambda: edits.remove(animals), "only be hidden"),
    ]:
        with pytest.raises(PhotobrowserError, match=message):
            attempt()
    assert listed(opened) == before
    edits.remove(mine)
    with pytest.raises(PhotobrowserError, match="no longer there"):
        edits.rename(mine, "Again")


def test_edits_of_a_topic_as_it_was_seen_earlier_add_up(opened, edits):
    animals = named(opened, "Animals")
    edits.take_out(animals, seen(opened, CAT))
    fit(opened, {"Plants": PLANTS, "Creatures": ANIMALS})
    edits.take_out(animals, seen(opened, DOGS))
    edits.rename(animals, "Small ones")
    assert listed(opened) == {"Plants": PLANTS, "Small ones": without(ANIMALS, CAT, DOGS)}
    edits.rename(named(opened, "Small ones"), "")
    edits.put_back(named(opened, "Creatures"), [CAT, DOGS])
    assert listed(opened) == {"Plants": PLANTS, "Creatures": ANIMALS}


def test_an_emptied_topic_can_be_filled_again(opened, edits, library):
    edits.take_out(named(opened, "Plants"), seen(opened, *PLANTS))
    assert "Plants" not in [each.label for each in library.topics()]
    edits.put_back(named(opened, "Plants"), [FLOWER])
    assert listed(opened)["Plants"] == [FLOWER]


@pytest.mark.parametrize(
    ("refitted", "expected"),
    [
        ({"Creatures": ANIMALS[1:] + PLANTS[:1]}, {"Zoo": ANIMALS[1:] + PLANTS[:1]}),  # by its photos
        ({"Animals": ANIMALS[:2] + THINGS}, {"Zoo": ANIMALS[:2] + THINGS}),  # by its name
        ({"Animals": PLANTS}, {"Zoo": ANIMALS, "Animals": PLANTS}),  # a namesake
        ({"Zoo": PLANTS}, {"Zoo": ANIMALS, "Zoo 2": PLANTS}),
        ({"Nature": ANIMALS + PLANTS}, {"Zoo": ANIMALS, "Nature": ANIMALS + PLANTS}),
        ({"Pets": ANIMALS[:2]}, {"Zoo": ANIMALS, "Pets": ANIMALS[:2]}),
        ({}, {"Zoo": ANIMALS}),
    ],
)
def test_a_name_goes_to_its_own_topic_or_else_stays_with_its_photos(opened, edits, refitted, expected):
    edits.rename(named(opened, "Animals"), "Zoo")
    assert listed(fit(opened, refitted)) == expected


def test_merges_and_hiding_last_through_other_fits(opened, edits):
    edits.merge(named(opened, "Animals"), [named(opened, "Plants")])
    edits.take_out(named(opened, "Animals"), seen(opened, CAT))
    edits.set_hidden(named(opened, "Things"), True)
    merged = without(ANIMALS + PLANTS, CAT)
    for refitted in (
        {"Flowers": [*PLANTS, CAT], "Creatures": ANIMALS[1:], "Objects": THINGS},
        {"Nature": ANIMALS + PLANTS},
        {},
    ):
        assert [sorted(paths) for paths in listed(fit(opened, refitted)).values()] == [merged]
    assert len(opened.topics(opened.snapshot())) == 1  # the hidden one has gone with its fit
    edits.separate(opened.topics(opened.snapshot())[0])
    assert sorted(listed(opened).values()) == [without(ANIMALS, CAT), PLANTS]


def test_a_name_follows_a_growing_topic_but_does_not_drift(opened, edits, library, folder):
    edits.rename(named(opened, "Landscapes"), "Walks")
    chain = LANDSCAPES + THINGS + PLANTS
    for step in (3, 6, 9):
        fit(opened, {f"Step {step}": chain[step : step + len(LANDSCAPES)]})
    assert listed(opened)["Walks"] == LANDSCAPES

    edits.rename(named(fit(opened, {"Pets": [CAT, DOGS]}), "Pets"), "Ours")
    pets = [CAT, DOGS]
    for number in (1, 2):
        pets.append(f"{number}.jpg")
        place(folder, {pets[-1]: CAT})
        retouch(folder / pets[-1], lambda image, number=number: image.rotate(90 * number))
        library.index()
        fit(opened, {"Pets": pets})
    assert listed(fit(opened, {"Cats": pets}))["Ours"] == pets


def test_places_in_topics_follow_a_photo_and_wait_for_it(opened, edits, library, folder, tmp_path):
    library.index(sidecars=True)
    files = contents(folder)
    edits.take_out(named(opened, "Animals"), seen(opened, CAT))
    edits.make("Mine", "", seen(opened, COFFEE, JETTY, FLOWER))
    library.index()
    assert contents(folder) == files
    (folder / CAT).rename(folder / "moved.jpg")
    (folder / DOGS).rename(folder / CAT)
    retouch(folder / COFFEE, lambda image: ImageEnhance.Brightness(image).enhance(1.2))
    (folder / JETTY).rename(tmp_path / "away.jpg")
    (folder / THINGS[0]).rename(folder / JETTY)
    library.index()
    assert listed(opened)["Animals"] == [CAT, *ANIMALS[2:]]
    assert listed(opened)["Mine"] == [COFFEE, FLOWER]
    assert opened.typed.waiting_captions() == []
    (tmp_path / "away.jpg").rename(folder / "back.jpg")
    library.index()
    assert listed(opened)["Mine"] == [COFFEE, "back.jpg", FLOWER]


@pytest.mark.parametrize("damage", ["lost", "garbled"])
def test_it_comes_back_from_the_backup(opened, edits, damage):
    edits.merge(named(opened, "Animals"), [named(opened, "Plants")])
    edits.make("Mine", "", seen(opened, COFFEE))
    before = listed(opened)
    file = opened.directory / "typed.sqlite"
    if damage == "lost":
        file.unlink()
    else:
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("UPDATE collections SET details = replace(details, 'keys', 'keyr')")
    assert listed(OpenLibrary(opened.directory)) == before
    assert "restored" in opened.typed.restore_notice().reason


def test_all_of_it_lasts_through_a_real_refit_and_a_rebuilt_index(tmp_path, networks):
    library = Library(place(tmp_path, {path: path for path in ANIMALS + PLANTS}))
    library.index()
    opened = fit(OpenLibrary.of(tmp_path), {"A": ANIMALS, "B": PLANTS[:3], "C": PLANTS[3:]})
    edits = opened.topic_edits
    edits.rename(named(opened, "A"), "Zoo")
    edits.take_out(named(opened, "Zoo"), seen(opened, DOGS))
    edits.merge(named(opened, "B"), [named(opened, "C")])
    edits.rename(named(opened, "B"), "Our garden")
    edits.make("Mine", "", seen(opened, FLOWER, CAT))
    (opened.directory / "index.sqlite").unlink()
    shutil.move(tmp_path / "animals", tmp_path / "zoo")  # so the new index numbers the pictures otherwise
    library.index(topics=3)
    after = {
        name: [path.replace("zoo/", "animals/") for path in paths] for name, paths in listed(opened).items()
    }
    assert after["Mine"] == [FLOWER, CAT]
    assert DOGS not in after["Zoo"]
    for name, own in (("Zoo", ANIMALS), ("Our garden", PLANTS)):
        assert len(set(after[name]) & set(own)) > len(after[name]) / 2


@pytest.mark.parametrize("seed", range(2))
def test_any_series_of_edits_keeps_names_distinct_and_is_undone_step_by_step(opened, edits, seed):
    chance = random.Random(seed)
    states = [listed(opened)]
    steps = []
    while len(steps) < 12:
        topic, other = chance.choices(opened.topics(opened.snapshot()), k=2)
        name = chance.choice(["", "plants", "Mine", "mine 2", "Things", "🐕"])
        photos = seen(opened, *chance.sample(SAMPLE_PHOTOS, 8))
        method, *arguments = chance.choice(
            [
                (edits.rename, topic, name),
                (edits.set_hidden, topic, not topic.is_hidden),
                (edits.merge, topic, [other]),
                (edits.separate, topic),
                (edits.take_out, topic, photos),
                (edits.put_back, topic, photos),
                (edits.make, name, "", photos),
                (edits.remove, topic),
            ]
        )
        try:
            steps.append(method(*arguments))
            states.append(listed(opened))
        except PhotobrowserError:
            assert listed(opened) == states[-1]
        names = [plain(each.label) for each in opened.topics(opened.snapshot())]
        assert all(names) and len(set(names)) == len(names)
    redos = []
    for step, state in zip(reversed(steps), reversed(states[:-1]), strict=True):
        redos.append(opened.typed.undo(step.id))
        assert listed(opened) == state
    assert listed(opened) == THEMES
    for step, state in zip(reversed(redos), states[1:], strict=True):
        opened.typed.undo(step.id)
        assert listed(opened) == state
