"""Parts of words, spelling, dates and completions, on one small library."""

import json

import pytest

from photobrowser import Library
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from photobrowser.search import completion
from photobrowser.search.facets import date_phrases
from photobrowser.search.request import SearchRequest, answer
from tests.folders import SAMPLE_PHOTOS, found, shoot, write_table
from tests.quick import index_in_process

CAPTIONS = {
    "a.jpg": "On the way to Annapurna",
    "b.jpg": "Driving through Scotland",
    "c.jpg": "A true Scot",
    "d.jpg": "Fahrradlift in Trondheim, Märchenwald, Jürgen",
    "e.jpg": "Our location in Catalonia, by the cathedral",
    "f.jpg": "A hundred masks at the carnival",
    "g.jpg": "Anna with a beer in her hand, at our house",
    "h.jpg": "Friendship in Christchurch, and a lovely walk today",
    "scan.jpg": "Christmas 2019",
}
TAKEN = {
    "SummerRegatta.jpg": "2013:10:05",
    "DSC07315.jpg": "2014:07:03",
    "IMG_4821.jpg": "2019:12:25",
    "IMG_1482.jpg": "2015:01:09",
    "Scottish Highlands/x.jpg": "2015:03:09",
    "y.jpg": "2019:03:31",
    "Receipts/z.jpg": "2012:10:05",
}


@pytest.fixture(scope="module")
def indexed(tmp_path_factory, networks):
    root = tmp_path_factory.mktemp("typing")
    sources = [path for path in SAMPLE_PHOTOS if not path.startswith("animals/")]
    for name, source in zip([*CAPTIONS, *TAKEN], sources, strict=False):
        shoot(source, root / "photos" / name, f"{TAKEN[name]} 10:00:00" if name in TAKEN else None)
    write_table(root / "photos", CAPTIONS)
    people = {"title": "g.jpg", "people": [{"name": "Anna Schmidt"}]}
    (root / "photos/g.jpg.json").write_text(json.dumps(people))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(root / "home"))
        index_in_process(patch)
        library = Library(root / "photos")
        library.index()
    return root, library


@pytest.fixture
def photos(indexed, home, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(indexed[0] / "home"))
    return indexed[0] / "photos"


@pytest.fixture
def library(indexed, photos):
    return indexed[1]


@pytest.mark.parametrize(
    ("typed", "paths"),
    [
        ("annap", ["a.jpg"]),
        ("purna", ["a.jpg"]),
        ("regat", ["SummerRegatta.jpg"]),
        ("7315", ["DSC07315.jpg"]),
        ("IMG_482", ["IMG_4821.jpg"]),
        ("IMG 4821", ["IMG_4821.jpg"]),
        ("IMG 482", ["IMG_4821.jpg"]),
        ("summer 2014", ["DSC07315.jpg"]),
        ("winter 2014/15", ["IMG_1482.jpg"]),
        ("Christmas 2019", ["IMG_4821.jpg", "scan.jpg"]),
        ("in March", ["Scottish Highlands/x.jpg", "y.jpg"]),
        ("in March 2014 to 2016", ["DSC07315.jpg", "IMG_1482.jpg", "Scottish Highlands/x.jpg"]),
        ("2014 to 2016 in March", ["Scottish Highlands/x.jpg"]),
        ("in summer without zebras", ["DSC07315.jpg"]),
        ("Juergen", ["d.jpg"]),
        ("on 25 December", ["IMG_4821.jpg"]),
        ("person:schmidt", ["g.jpg"]),
        ('"anapurna"', []),
    ],
)
def test_these_find_exactly(library, typed, paths):
    assert sorted(found(library, typed)) == paths


@pytest.mark.parametrize(
    ("typed", "path"), [("Fahrrad", "d.jpg"), ("wald", "d.jpg"), ("regatta", "SummerRegatta.jpg")]
)
def test_a_word_is_found_within_a_compound(library, typed, path):
    assert path in found(library, typed)


def test_a_word_finds_the_folder_that_is_named_by_its_plural(library):
    assert found(library, "receipt") == found(library, "receipts") == ["Receipts/z.jpg"]


@pytest.mark.parametrize("blend", [0.5, 1])
def test_whole_words_rank_first(library, blend):
    first, *others = found(library, "scot", blend=blend)
    assert first == "c.jpg" and {"b.jpg", "Scottish Highlands/x.jpg"} <= set(others)


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("cat", "e.jpg"),
        ("red", "f.jpg"),
        ("car", "f.jpg"),
        ("Hund", "f.jpg"),
        ("Anna", "a.jpg"),
        ("march", "d.jpg"),
        ("ship", "h.jpg"),
        ("church", "h.jpg"),
    ],
)
def test_an_ordinary_word_is_not_part_of_another(library, typed, path):
    assert path not in found(library, typed, blend=1)


def test_a_plus_keeps_the_photos_that_have_a_word(library):
    assert found(library, "scot +driving") == ["b.jpg"]


def test_a_misspelling_is_corrected_in_its_place(library):
    said = library.search("anapurna -folder:trondhiem")
    assert (said.searched_for, said.results[0].path) == ("Annapurna -folder:trondhiem", "a.jpg")


@pytest.mark.parametrize("typed", ["horse", "Hund", "bear", "hause", "mouse", "marks", "annap", '"anapurna"'])
def test_a_real_word_a_beginning_and_a_quoted_word_are_not_corrected(library, typed):
    assert library.search(typed).searched_for is None


def test_the_command_line_says_what_it_searched_for(photos, cli, capsys):
    assert cli("search", photos, "anapurna")[0]["searched_for"] == "Annapurna"
    assert "searched_for" not in cli("search", photos, "Annapurna")[0]
    main(["search", str(photos), "anapurna"])
    assert "Searched for “Annapurna”" in capsys.readouterr().out


def test_index_hints_at_the_detailed_engine_but_not_beside_json(photos, quick, capsys, monkeypatch):
    monkeypatch.setattr("photobrowser.networks.engines.bytes_to_download", lambda engine: 1_500_000_000)
    main(["index", str(photos)])
    said = capsys.readouterr()
    assert "--engine detailed" in said.err and "1.5 GB" in said.err and "detailed" not in said.out
    main(["index", str(photos), "--json"])
    assert "detailed" not in "".join(capsys.readouterr())


def test_a_bare_season_or_feast_is_written_or_taken_then(library):
    assert {"SummerRegatta.jpg", "DSC07315.jpg"} <= set(found(library, "summer"))
    christmas = found(library, "Christmas")
    assert christmas.index("scan.jpg") < christmas.index("IMG_4821.jpg")


def test_a_refused_photo_does_not_match_a_name_by_its_date(library, photos):
    typed = OpenLibrary.of(photos).typed
    edit = typed.correct({"DSC07315.jpg": None}, "Summer", is_yes=False)
    try:
        assert "DSC07315.jpg" not in found(library, "Summer")
    finally:
        typed.undo(edit.id)
    assert "DSC07315.jpg" in found(library, "Summer")


def test_a_result_says_which_photos_were_taken_then(photos):
    opened = OpenLibrary.of(photos)
    with opened.reading() as snapshot:
        result = answer(snapshot, SearchRequest("xmas photos"), opened.references())
    times = {path: result.time_taken(row) for path, row in snapshot.catalogue.rows.items()}
    assert {path: time for path, time in times.items() if time} == {"IMG_4821.jpg": "Christmas"}


def test_a_caption_that_says_today_is_found_by_its_words_only(library, monkeypatch):
    monkeypatch.setattr(date_phrases, "today", lambda: date_phrases.date(2014, 7, 3))
    assert found(library, "today") == ["DSC07315.jpg"]
    assert found(library, "lovely walk today")[0] == "h.jpg"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ann", ["Anna", "Annapurna", 'person:"Anna Schmidt"']),
        ("anna sch", ["anna Schmidt", 'person:"Anna Schmidt"']),
        ("lake -high", ["lake -Highlands", 'lake -folder:"Scottish Highlands"']),
        ("last summer", []),
    ],
)
def test_a_completion_counts_what_choosing_it_gives(library, photos, typed, offered):
    opened = OpenLibrary.of(photos)
    with opened.reading() as snapshot:
        completions = completion.complete(snapshot, typed)
        for _ in range(len(completions)):
            completions = completion.count_next(
                snapshot, completions, SearchRequest(), opened.references(), 0.5
            )
    assert {each.text: each.count for each in completions} == {
        text: len(found(library, text)) for text in offered
    }
