import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser import PhotobrowserError
from photobrowser.search.query import MAX_CHARACTERS, MAX_EXCLUDED_WORDS, MAX_FILTERS, parse


@pytest.mark.parametrize(
    ("text", "sentence", "filters"),
    [
        ("beach 2019", "beach", ["2019"]),
        ("photos from July 2021", "", ["July 2021"]),
        ("cake on 2021-07-04", "cake", ["4 July 2021"]),
        ("cake on the 4th of jul 2021", "cake on the", ["4 July 2021"]),
        ("dog before:2015 after:2010-06", "dog", ["before 2015", "after June 2010"]),
        ("snow from 2019 to March 2021", "snow", ["2019 to March 2021"]),
        ("between 2019 and 2021", "", ["2019 to 2021"]),
        ("2019-2021 boats", "boats", ["2019 to 2021"]),
        ("2019 and 2021", "", ["2019", "2021"]),
        ("cars in the 1970s", "cars", ["1970 to 1979"]),
        ("since 2020 until May 2021", "", ["since 2020", "until May 2021"]),
        ("after:July 2020 -folder:scans", "", ["after July 2020", "not in folder scans"]),
        (
            "date:2019..2021 -date:July 2020 -before:2019-03",
            "",
            ["2019 to 2021", "not July 2020", "not before March 2019"],
        ),
        ('folder:"New York" has:caption', "", ["in folder New York", "with a caption"]),
        ("folder: scans no: caption", "", ["in folder scans", "without a caption"]),
        ("-has:caption no:captions without a caption", "", ["without a caption"]),
        ('topic:beach -TOPIC:"old town"', "", ["in topic beach", "not in topic old town"]),
        ("a hot topic: dogs", "a hot topic: dogs", []),
        ("“red kite” -beach", "red kite", ["“red kite”", "not beach"]),
        ("a beach without people at sunset", "a beach at sunset", ["without people"]),
        ("park without dogs or cars", "park", ["without dogs", "without cars"]),
        ("a t-shirt with the number 28", "a t-shirt with the number 28", []),
        ('before:soon "unclosed', 'before:soon "unclosed', []),
        ("IMG_2019.jpg", "IMG_2019", []),
    ],
)
def test_queries_as_people_type_them(text, sentence, filters):
    query = parse(text)
    assert (query.sentence, [each.label for each in query.filters]) == (sentence, filters)


def test_removing_a_chip_leaves_the_rest():
    query = parse("dog in July 2021 -cat")
    assert {each.label: query.without(each) for each in query.filters} == {
        "July 2021": "dog -cat",
        "not cat": "dog in July 2021",
    }


PIECES = [
    '"',
    "-",
    "topic:",
    "date:",
    "no:",
    " ",
    "without ",
    "folder:",
    "before:",
    "2019",
    "july ",
    "dog",
    "/",
    "\0",
    "\udce9",
    "31 ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_no_text_is_a_syntax_error(text):
    query = parse(text)
    for one, following in zip(query.filters, query.filters[1:], strict=False):
        assert one.span[1] <= following.span[0]
    assert all(each.label and len(query.without(each)) < len(text) for each in query.filters)


def test_a_repeated_filter_counts_once_and_goes_with_its_chip():
    query = parse("cat " + "-dog -Dog " * 950 + "2019")
    assert {each.label: query.without(each) for each in query.filters[:1]} == {"not dog": "cat 2019"}
    assert len(query.filters) == 2


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda count: "a" * count, MAX_CHARACTERS),
        (lambda count: " ".join(f"-dog{number}" for number in range(count)), MAX_FILTERS),
        (lambda count: "without " + "dog " * count, MAX_EXCLUDED_WORDS),
    ],
)
def test_the_limits_are_stated(make, limit):
    assert parse(make(limit)).text == make(limit)
    with pytest.raises(PhotobrowserError, match=f"limit of {limit:,}"):
        parse(make(limit + 1))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("show me photos of the beach", "the beach"),
        ("Please find the photo of a red sofa", "a red sofa"),
        ("all my pictures of Anna in 2019", "Anna"),
        ("show me photos from 2019", ""),
        ("show me the garden", "the garden"),
        ("a picture of a horse on the wall", "a picture of a horse on the wall"),
        ("show jumping", "show jumping"),
        ("find of the day", "find of the day"),
        ("show me", "show me"),
    ],
)
def test_words_that_only_ask_for_photos_are_not_searched_for(text, sentence):
    query = parse(text)
    assert query.sentence == sentence
    assert len(query.words_in_place) == len(text)
