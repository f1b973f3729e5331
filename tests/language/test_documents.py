import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.indexing.topics import documents
from photobrowser.language import segmenting
from photobrowser.language.collocations import MAX_WORDS, known_keys

ENGLISH = [
    "Northern lights over the fjord",
    "We waited for the northern lights",
    "Green northern lights above Reine",
    "Ferry to the Isle of Mull",
    "Sheep on the Isle of Mull",
    "Fog under the Golden Gate Bridge",
    "Cycling across the Golden Gate Bridge",
    "On the Great Wall",
    "Great Wall in winter",
    "Mt. Fuji at dawn",
    "Snow on Mt. Fuji",
    "A brown dog runs on the beach",
    "The dog runs after a ball",
    "Our dog runs in the park",
    "A bowl of ramen",
    "Another bowl of ramen",
    "A bowl of ramen for lunch",
    "A sunny day with Rose and a beautiful view",
    "A bear beside our van, with my old Canon",
    "Lunch in a Japanese garden on Saturday",
    "Evening light on 3 boats in Lofoten",
    "Tents at Joshua Tree",
    "#GoldenGateBridge",
]


def read(captions, language="en", **known):
    return documents.of([(at, at, [each]) for at, each in enumerate(captions)], [language], **known)


@pytest.fixture(scope="module")
def english():
    return read(ENGLISH)


def test_a_small_library_has_phrases_as_they_were_written(english):
    assert {key: english.spelling(key) for key in english.forms if " " in key} == {
        "northern light": "northern lights",
        "isle of mull": "Isle of Mull",
        "golden gate bridge": "Golden Gate Bridge",
        "great wall": "Great Wall",
        "mt fuji": "Mt. Fuji",
    }
    assert english.written[0] == ["northern light", "fjord"]
    assert english.written[-1] == ["golden gate bridge"]


def test_only_what_suits_a_cover_names_a_topic(english):
    good = "northern light, isle of mull, dog, ramen, bear, van, lofoten, garden, rose".split(", ")
    bad = "view, day, saturday, sunny, brown, japanese, run, wait, 3, joshua, canon, unwritten".split(", ")
    assert [key for key in good + bad if english.can_name(key)] == good


def test_names_are_told_from_words_that_begin_a_caption(english):
    found = {english.spelling(key) for key in english.forms if english.is_proper(key)}
    assert found == {
        "Isle of Mull",
        "Golden Gate Bridge",
        "Great Wall",
        "Mt. Fuji",
        "Reine",
        "Lofoten",
        "Rose",
    }


@pytest.mark.parametrize("name", ["Sandy", "May", "Will Smith"])
def test_a_tagged_person_is_a_name_whatever_the_word(name):
    found = read([name, f"beach, {name}", "Sandy at home"], tagged=[name])
    assert found.is_proper(name.lower())


@pytest.mark.parametrize(
    ("language", "captions", "names"),
    [
        (
            "de",
            ["Blick auf den Kölner Dom", "Kölner Dom am Abend", "Ein kleiner Hund spielt am Kölner Dom"],
            {"Kölner Dom", "Hund"},
        ),
        (
            "es",
            ["La aurora boreal", "Vista de una aurora boreal", "Aurora boreal", "Los perros negros juegan"],
            {"aurora boreal", "perros"},
        ),
    ],
)
def test_names_in_other_languages(language, captions, names):
    found = read(captions, language)
    assert {found.spelling(key) for key in found.forms if found.can_name(key)} == names


def test_a_pasted_line_counts_on_a_few_photos_and_a_keyword_on_all():
    found = read(["A week of sailing and swimming with friends"] * 10 + ["Lofoten"] * 10)
    assert sum("friend" in each for each in found.counted) == documents.MAX_COPIES
    assert sum("friend" in each for each in found.written) == found.counted.count(["lofoten"]) == 10
    assert not any(" " in key for key in found.forms)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Isle of Mull", ["Isle of Mull"]),
        ("Our week on the Isle of Mull with friends", ["Isle of Mull"]),
        ("{}. Our week on the Isle of Mull with friends", ["Isle of Mull"]),
        ("isle of mull, scotland, nature, wooden bridge", ["Isle of Mull", "Scotland"]),
        ("{}, lofoten, Samyang 14mm", ["Lofoten"]),
    ],
)
def test_the_place_of_an_album_is_a_name_that_counts_on_all_its_photos(line, names):
    album = [line.format(each) for each in ("fox", "owl", "oak", "barn", "elk", "hut")]
    found = read([f"A dog {number}" for number in range(20)] + album)
    assert [found.spelling(key) for key in found.counted[-1] if found.is_proper(key)] == names


def test_japanese_captions_give_words():
    captions = [
        "キャンプ場から撮影した星空の写真",
        "公園を走る犬とさくら",
        "美しい紅葉と展望台",
        "東京駅の馬ヶ背",
    ]
    found = read(captions)
    assert [key for key in found.forms if found.is_proper(key)] == ["東京駅"]
    assert found.written == [
        ["キャンプ場", "星空"],
        ["公園", "犬", "さくら"],
        ["紅葉", "展望台"],
        ["東京駅", "馬ヶ背"],
    ]


def test_chinese_captions_give_words_in_either_script():
    found = read(["我们在西湖边看日落", "和家人一起吃火锅", "老街的紅燈籠", "漂亮的花"])
    assert found.written == [["西湖", "日落"], ["家人", "火锅"], ["老街", "紅燈籠"], ["花"]]
    assert [key for key in found.forms if found.is_proper(key)] == ["西湖"]


def test_a_query_gives_the_keys_of_a_vocabulary():
    vocabulary = {"northern light", "light", "isle of mull", "boat", "灯台", "展望台", "展望"}
    found = known_keys("boats, Northern Lights on the isle of mull 灯台の展望台", ["en"], vocabulary)
    assert found == ["boat", "northern light", "isle of mull", "灯台", "展望台"]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text("灯台のがしたキャンー々ヶ長城ภา", min_size=1), st.sampled_from(["ja", "zh"]))
def test_cutting_a_run_loses_nothing(run, language):
    assert "".join(word for word, _ in segmenting.cut(run, language)) == run


PARTS = st.sampled_from(["Isle", "of", "Mull", "red", "Fox", "'s", "-", ",", "灯台", "の", "#BigBen", "2"])


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(PARTS | st.text(max_size=5)).map(" ".join), max_size=6))
def test_any_captions_give_keys_that_can_be_shown(captions):
    found = read(captions * 2)
    for key in {key for document in found.written for key in document}:
        assert found.spelling(key).strip()
        assert 1 <= len(key.split()) <= MAX_WORDS
        assert found.can_name(key) or not found.is_proper(key)
