"""Search by the text in pictures, on one small library.

What the reader finds is put in by hand, so that these tests can have misreadings and Japanese.
"""

import json
import shutil

import pytest

from photobrowser import Library
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from photobrowser.search.in_pictures import explaining, filtering, scoring
from photobrowser.search.request import SearchRequest, answer
from tests import lettering
from tests.folders import CAT, COFFEE, DOGS, SAMPLE_PHOTOS, copy_with_library, found, shoot, write_table
from tests.quick import index_in_process

MENUS = [f"m{number}.png" for number in range(scoring.MAX_MENTIONS + 1)]
SCENES = {
    "r1.jpg": "IKEA Tempe|TOTALAMOUNT 12.50|30/03/2018|Tel 03-41056485|THANK|YOU|receipt",
    "r2.jpg": "Our location|TAX INV0ICE|TOTAL 112.50|CASH 71.00|Anapurna Cafe|Zxqvbn",
    "s1.jpg": "SLOW|Life without limits|with",
    "s2.jpg": "IKEA|東京駅|Singapore Cruise|EXIT",
    "s3.jpg": "Restaurnt|a' OR 1=1 --|100% off|猫",
}
CAPTIONS = {"c1.jpg": "Annapurna, near the exit", "c2.jpg": "Shopping at Ikea", "s1.jpg": "A quiet evening"}
ANIMALS = {"p1.jpg": DOGS, "p2.jpg": CAT, "p3.jpg": COFFEE}


@pytest.fixture(scope="module")
def indexed(tmp_path_factory, networks):
    folder = tmp_path_factory.mktemp("text") / "photos"
    scenes = [path for path in SAMPLE_PHOTOS if path.startswith("landscapes/")]
    for name, source in (dict(zip({**SCENES, **CAPTIONS}, scenes, strict=False)) | ANIMALS).items():
        shoot(source, folder / name)
    shutil.copy(folder / "r1.jpg", folder / "r1 copy.jpg")
    texts = dict(SCENES)
    for number, name in enumerate(MENUS):
        dishes = [f"{kind} Dog 3.{number}0" for kind in ("Hot", "Chili", "Cheese", "Corn", "Giant", "Veggie")]
        lettering.page(
            folder / name, dishes, (240, 200 + 40 * number), f"hsl({70 * number}, 60%, 90%)", height=18
        )
        texts[name] = "|".join([*dishes, "Yesterday"])
    write_table(folder, CAPTIONS)
    in_singapore = {"title": "p3.jpg", "geoData": {"latitude": 1.29, "longitude": 103.85}}
    (folder / "p3.jpg.json").write_text(json.dumps(in_singapore))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(folder.with_name("home")))
        index_in_process(patch)
        Library(folder).index(engine="detailed")
        library = OpenLibrary.of(folder)
        lettering.put_text(library, texts)
    return library, Library(folder)


@pytest.fixture
def library(indexed, home, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(indexed[0].folder.with_name("home")))
    return indexed[1]


@pytest.fixture(params=["fast", "detailed"])
def either(request, indexed, library):
    indexed[0].change(engine=request.param)
    yield library
    indexed[0].change(engine="detailed")


def words_read(library, text):
    with library.reading() as snapshot:
        return explaining.words_read(answer(snapshot, SearchRequest(text), library.references()))


def test_telling_words_put_their_picture_first(either):
    for path, queries in {
        "r1.jpg": ["tempe", "amount", "total amount", "12.50", "0341056485", "thank you", "ikea 12.5"],
        "r2.jpg": ["invoice", "zxqvbn", "€71"],
        "s1.jpg": ["slow", "a sign saying slow", "Life without limits", "with"],
        "s2.jpg": ["東京", "駅", "singapore cruise"],
    }.items():
        for query in queries:
            for blend in (0, 0.5):
                said = either.search(query, blend=blend)
                assert (query, said.results[0].path, said.unknown_words) == (query, path, ())


def test_a_name_matches_beside_a_word_that_is_neither_read_nor_seen(either):
    assert "r1.jpg" in found(either, "tempe store")
    assert "r1.jpg" not in found(either, "tempe 99.95")
    assert either.search("receipt tempe").unknown_words == ()


def test_an_unwanted_word_that_was_read_keeps_its_picture_from_being_lifted(either):
    assert found(either, "total without tempe") == ["r2.jpg"]


def test_a_single_character_is_a_thing_to_be_seen(library):
    first, *others = found(library, "猫")
    assert (first, others[-1]) == ("p2.jpg", "s3.jpg")


def test_it_counts_on_the_side_of_the_picture(either):
    (result, *_) = either.search("tempe").results
    assert result.picture > 0.7
    assert result.caption is None
    assert result.copies == ("r1 copy.jpg",)
    assert "r1.jpg" not in found(either, "tempe", blend=1)


def test_a_caption_goes_before_a_sign(either):
    assert found(either, "exit")[:2] == ["c1.jpg", "s2.jpg"]
    first, *others = found(either, "ikea")[:3]
    assert (first, set(others)) == ("c2.jpg", {"r1.jpg", "s2.jpg"})
    assert found(either, "receipt ikea")[0] == "r1.jpg"
    assert found(either, "singapore")[:2] == ["p3.jpg", "s2.jpg"]  # and so does a place


@pytest.mark.parametrize("blend", [0, 0.5])
def test_menus_neither_lead_nor_flood(either, blend):
    first, *others = found(either, "dog", blend=blend)
    assert first == "p1.jpg"
    assert len(set(others) & set(MENUS)) == scoring.MAX_MENTIONS
    assert set(found(either, "menu that says dog", blend=blend)[: len(MENUS)]) == set(MENUS)
    assert "r2.jpg" not in found(either, "cat", blend=blend)


def test_the_pictures_that_were_left_out_are_offered(indexed, library, monkeypatch):
    assert words_read(indexed[0], "dog").for_all == explaining.TextSearch("text:dog", len(MENUS))
    assert words_read(indexed[0], "ikea").for_all is None
    assert set(found(library, "yesterday")) == set(MENUS)
    monkeypatch.setattr(filtering, "MAX_BY_A_PERIOD", len(MENUS) - 1)
    assert found(library, "yesterday") == []
    assert words_read(indexed[0], "yesterday").for_all.query == "text:yesterday"


@pytest.mark.parametrize(
    ("query", "paths"),
    [
        ("text:cat", {"r2.jpg"}),
        ("text:dog", set(MENUS)),
        ('text:"thank you"', {"r1.jpg"}),
        ("text:total text:ikea", {"r1.jpg"}),
        ("text:total -text:ikea", {"r2.jpg"}),
        ("text:total -ikea", {"r2.jpg"}),
        ("text:total +ikea", {"r1.jpg"}),
        ('"singapore cruise"', {"s2.jpg"}),
        ('"cruise singapore"', set()),
        ('"hot dog"', set(MENUS)),
        ("dog text:yesterday", set(MENUS)),
        ("text:receiptour", set()),  # from one picture into the next
        ("30 March 2018", {"r1.jpg"}),
        ("March 2018", {"r1.jpg"}),
        ("April 2018", set()),
        ("2018", {"r1.jpg"}),
        ("date:2018", set()),
        ("place:singapore", {"p3.jpg"}),
        ("""text:"a' OR 1=1 --" """, {"s3.jpg"}),
        ("text:%", set()),
        ("text:t*tal", set()),
    ],
)
def test_filters(library, query, paths):
    assert set(found(library, query)) == paths


def test_what_was_read_is_neither_corrected_nor_a_correction(library):
    said = library.search("anapurna")
    assert (said.searched_for, said.results[0].path) == (None, "r2.jpg")
    assert library.search("annapruna").searched_for == "Annapurna"
    assert library.search("restaurnts").searched_for is None


def test_the_words_of_each_picture_are_told(indexed, library):
    rows = indexed[0].snapshot().catalogue.rows
    read = words_read(indexed[0], "total invoice")
    assert (read.whole(rows["r2.jpg"]), read.nearly(rows["r2.jpg"])) == (["total"], ["invoice"])
    assert words_read(indexed[0], "total amount").whole(rows["r1.jpg"]) == ["total amount"]


def test_hidden_photos_and_turning_it_off(indexed, tmp_path, quick):
    folder = copy_with_library(indexed[0], tmp_path, "text")
    library = Library(folder)
    OpenLibrary.of(folder).change(engine="fast")
    assert main(["mark", str(folder), "s2.jpg", "--hidden", "yes"]) == 0
    assert found(library, "text:ikea") == ["r1.jpg"]
    assert found(library, "text:ikea is:hidden") == ["s2.jpg"]
    assert library.search("駅").unknown_words == ("駅",)
    OpenLibrary.of(folder).change(text=False)
    assert found(library, "text:ikea") == found(library, "tempe") == []
