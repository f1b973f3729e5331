import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser import PhotobrowserError
from photobrowser.search.query import MAX_CHARACTERS, parse


@pytest.mark.parametrize(
    ("text", "sentence", "filters"),
    [
        ("beach 2019", "beach", [("date", "2019")]),
        ("photos from July 2021", "", [("date", "2021-07")]),
        ("cake on 4 July 2021", "cake", [("date", "2021-07-04")]),
        ("dog before:2015 after:2010-06", "dog", [("before", "2015"), ("after", "2010-06")]),
        ("snow from 2019 to March 2021", "snow", [("date", "2019/2021-03")]),
        ("between 2019 and 2021", "", [("date", "2019/2021")]),
        ("2019-2021 boats", "boats", [("date", "2019/2021")]),
        ("2019 and 2021", "", [("date", "2019"), ("date", "2021")]),
        ("cars in the 1970s", "cars", [("date", "1970/1979")]),
        ("since 2020 until May 2021", "", [("since", "2020"), ("until", "2021-05")]),
        ("after:July 2020 -folder:scans", "", [("after", "2020-07"), ("outside", "scans")]),
        ('folder:"New York" has:caption', "", [("folder", "New York"), ("captioned", "")]),
        ("“red kite” -beach", "red kite", [("phrase", "red kite"), ("not", "beach")]),
        ("a beach without people at sunset", "a beach at sunset", [("without", "people")]),
        ("park without dogs or cars", "park", [("without", "dogs"), ("without", "cars")]),
        ("a t-shirt with the number 28", "a t-shirt with the number 28", []),
        ('before:soon "unclosed', 'before:soon "unclosed', []),
        ("IMG_2019.jpg", "IMG_2019", []),
    ],
)
def test_queries_as_people_type_them(text, sentence, filters):
    query = parse(text)
    assert (query.sentence, [(each.kind, each.value) for each in query.filters]) == (sentence, filters)


def test_removing_a_chip_leaves_the_rest():
    query = parse("dog in July 2021 -cat")
    assert {each.label: query.without(each) for each in query.filters} == {
        "July 2021": "dog -cat",
        "not cat": "dog in July 2021",
    }


PIECES = ['"', "-", " ", "without ", "folder:", "before:", "2019", "july ", "dog", "/", "\0", "\udce9", "31 "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_no_text_is_a_syntax_error(text):
    query = parse(text)
    for one, following in zip(query.filters, query.filters[1:], strict=False):
        assert one.end <= following.start
    assert all(each.label and len(query.without(each)) < len(text) for each in query.filters)


def test_the_limit_is_stated():
    with pytest.raises(PhotobrowserError, match="10,000"):
        parse("a" * (MAX_CHARACTERS + 1))
