import pytest

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.photos import stacks
from photobrowser.search.ranking import evidence
from photobrowser.search.written import terms
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE_PHOTOS, found, place, variant, write_table


@pytest.fixture
def nameless(tmp_path, networks):
    """The sample photos with no captions and no telling names."""
    names = {path: f"{number:03}.jpg" for number, path in enumerate(SAMPLE_PHOTOS)}
    library = Library(place(tmp_path, {name: path for path, name in names.items()}))
    library.index()
    return library, names


def test_pictures_alone_are_found_by_both_engines(nameless):
    library, names = nameless
    fast = library.search("a cup of coffee on a table", all=True).results
    assert fast[0].path == names[COFFEE]
    assert {result.caption for result in fast} == {None}
    assert found(library, "cat") == [names[CAT]]
    assert library.search("ladybird").unknown_words == ("ladybird",)
    assert found(library, "a red double-decker bus in traffic") == []
    assert len(library.topics()) >= 2

    assert library.index(engine="detailed").analysed == len(names)
    assert found(library, "ladybird") == [names["animals/ladybird.jpg"]]
    assert found(library, "eine Tasse Kaffee")[0] == names[COFFEE]
    assert found(library, "submarine") == []

    assert library.index(engine="fast").analysed == 0
    assert library.search("a cup of coffee on a table", all=True).results == fast
    assert library.index(engine="detailed").analysed == 0


def test_an_uncaptioned_photo_does_not_sink(library, folder):
    (folder / FLOWER).rename(folder / "x.jpg")
    variant(CAT, folder / "y.jpg")
    library.index()
    assert set(found(library, "a close-up of a cat")[:2]) == {CAT, "y.jpg"}
    flowers = found(library, "yellow flowers")
    assert set(flowers[: flowers.index("x.jpg")]) <= set(
        found(library, '"flower"') + found(library, '"flowers"')
    )


def test_the_slider_goes_from_picture_to_caption(library):
    library.set_caption(JETTY, "Where we scattered the ashes of our old cat")
    library.set_caption(CAT, "Chelsea")
    by_picture, by_caption = (library.search("our old cat", blend=each, all=True).results for each in (0, 1))
    assert (by_picture[0].path, by_caption[0].path) == (CAT, JETTY)
    assert by_caption[-1].caption is None
    for result in by_picture:
        assert 0 <= result.picture <= 1
        assert result.score == pytest.approx(result.picture)


def test_what_is_written_matches_in_any_case_and_script(library, folder):
    written = {
        "zurich": (JETTY, "Zoë in ZÜRICH"),
        "東京": (FLOWER, "去年の東京旅行"),
        "москва": (DOGS, "Москва, зима"),
        "长城": (COFFEE, "我们在长城上"),
    }
    for path, caption in written.values():
        library.set_caption(path, caption)
    variant(CAT, folder / "Kraków" / "DSC_0042.jpg")
    library.index()
    for query, (path, _) in written.items():
        assert found(library, query)[0] == path
    for query in ("krakow", "dsc_0042", "DSC_0042.jpg"):
        assert found(library, query)[0] == "Kraków/DSC_0042.jpg"


def test_a_plural_finds_a_file_name(library):
    assert found(library, "jetties")[0] == JETTY


def test_a_file_name_does_not_match_the_cameras_other_files(library, folder):
    for number, source in enumerate((CAT, DOGS, JETTY), 41):
        variant(source, folder / f"IMG_00{number}.jpg")
    library.index()
    assert found(library, "IMG_0042") == ["IMG_0042.jpg"]


def test_filters(library, folder):
    variant(CAT, folder / "a.jpg", 1, "2019:07:14 10:00:00")
    variant(CAT, folder / "b.jpg", 2, "2021:07:01 10:00:00")
    variant(DOGS, folder / "scan.jpg", 1, "2021:01:01 10:00:00")
    library.index()
    library.set_caption("scan.jpg", "The farm dogs, 1974")
    assert found(library, "cat 2019") == ["a.jpg"]
    assert found(library, "July 2021") == ["b.jpg"]
    assert found(library, "1974") == ["scan.jpg"]
    assert found(library, "cat after:2019 before:2022") == ["b.jpg"]
    assert set(found(library, "cat 2019 to July 2021")) == {"a.jpg", "b.jpg"}
    assert found(library, "cat since 2021") == ["b.jpg"]
    assert found(library, "the 1970s") == ["scan.jpg"]
    assert set(found(library, "cat -folder:animals")) == {"a.jpg", "b.jpg"}
    assert found(library, "cat has:caption") == [CAT]
    assert found(library, '"wooden house"') == [DOGS]
    assert found(library, '"house wooden"') == []
    assert {path.split("/")[0] for path in found(library, "red folder:plants")} == {"plants"}
    assert set(found(library, "sunset")) - set(found(library, "sunset -boats")) >= {"landscapes/boats.jpg"}


def test_without_lowers_only_what_follows(library):
    assert found(library, "wooden table")[:2] in (
        [COFFEE, "people-and-things/wine.jpg"],
        ["people-and-things/wine.jpg", COFFEE],
    )
    assert found(library, "wooden table without wine", all=True)[0] == COFFEE
    assert COFFEE not in found(library, "wooden table without coffee")


def test_a_photo_and_words_count_together(library):
    alike = [result.path for result in library.similar("landscapes/stream.jpg")]
    boats = "landscapes/boats.jpg"
    assert found(library, "boats", like="landscapes/stream.jpg").index(boats) < alike.index(boats)


@pytest.mark.parametrize(
    "text", ['<b>Tom & "Jerry"</b>', "NEAR(a b) OR lemmas:x* ^y", "'); DROP TABLE photos;--"]
)
def test_markup_and_operators_are_text(library, text):
    library.set_caption(JETTY, text)
    assert found(library, text)[0] == JETTY


def test_a_stack_is_one_result(library, folder):
    place(folder, {"backup/of/animals/cat.jpg": CAT})
    variant(CAT, folder / "animals/cat-edited.jpg")
    assert library.index().photos == len(SAMPLE_PHOTOS) + 2
    (result,) = library.search("Chelsea").results[:1]
    assert (result.path, set(result.copies)) == ("animals/cat-edited.jpg", {CAT, "backup/of/animals/cat.jpg"})
    assert len(found(library, "cat", all=True)) == len(SAMPLE_PHOTOS)


def test_only_googles_own_suffixes_make_a_stack():
    names = ["cake.jpg", "cake mix.jpg", "cake-smile.jpg", "cake-EFFECTS.jpg"]
    assert stacks.covers([stacks.File(n, name, None, None) for n, name in enumerate(names)]) == {0: 3}


def test_a_photo_is_not_similar_to_itself_however_it_is_named(library):
    assert CAT not in [result.path for result in library.similar(f"animals/../{CAT}")]


def test_a_name_in_a_few_captions_finds_the_uncaptioned_photos_too(library, folder):
    for number in range(1, 8):
        variant(DOGS, folder / f"{number}.jpg", number)
    write_table(folder, {f"{number}.jpg": "Bolek and Lolek" for number in range(1, 5)} | {JETTY: "Our jetty"})
    library.index()
    results = library.search("Bolek").results
    assert {(each.path, each.guess) for each in results[:4]} == {(f"{n}.jpg", False) for n in range(1, 5)}
    assert {(each.path, each.guess) for each in results[4:]} == {
        (n, True) for n in ("5.jpg", "6.jpg", "7.jpg", DOGS)
    }
    assert "Bolek" in library.describe("7.jpg").words
    assert "Bolek" not in library.describe(COFFEE).words
    assert found(library, "a cup of coffee")[0] == COFFEE


def test_half_of_a_short_query_in_a_caption_counts_only_if_no_picture_could_tell(library, folder):
    variant(CAT, folder / "y.jpg")
    write_table(folder, {JETTY: "The brown jetty", COFFEE: "Zofia"})
    library.index()
    ranked = found(library, "brown cat", all=True)
    assert ranked.index("y.jpg") < ranked.index(JETTY)
    assert found(library, "Zofia outdoors", all=True)[0] == COFFEE


def test_a_caption_that_describes_its_picture_has_the_greater_agreement(library, folder):
    for path in (JETTY, FLOWER):
        library.set_caption(path, "A wooden pier on a calm lake")
    snapshot = OpenLibrary.of(folder).snapshot()
    agreement = dict(zip(snapshot.catalogue.paths, evidence.agreement(snapshot), strict=True))
    assert agreement[JETTY] > agreement[FLOWER] + 0.2
    assert not evidence.agreement(snapshot)[~snapshot.is_written].any()


def test_a_word_that_is_only_seen_counts_against_no_caption(whole_sample):
    snapshot = whole_sample.snapshot()

    def shared_topics(word):
        return evidence.of_captions(snapshot, word, terms.hits(snapshot, word), [])["topics"]

    assert "insect" in snapshot.topics.model.columns
    assert not shared_topics("insect").any()
    assert shared_topics("castle").any()
