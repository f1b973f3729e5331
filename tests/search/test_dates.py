"""Dates as people say them."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photobrowser.search.facets import date_phrases, times_of_year
from photobrowser.search.query import parse

WEDNESDAY = date(2021, 3, 10)


@pytest.mark.parametrize(
    ("text", "sentence", "chips"),
    [
        ("summer 2014", "", ["summer 2014"]),
        ("cars in the summer of '69", "cars", ["summer 1969"]),
        ("beach last summer", "beach", ["summer 2020"]),
        ("two summers ago", "", ["summer 2019"]),
        ("this spring", "", ["spring 2021"]),
        ("this autumn", "", ["autumn 2020"]),
        ("last winter", "", ["winter 2020/21"]),
        ("winter 2014-15", "", ["winter 2014/15"]),
        ("winter 2014", "", ["winter 2013/14 or 2014/15"]),
        ("photos taken yesterday", "", ["9 March 2021"]),
        ("today", "", ["10 March 2021"]),
        ("last week", "", ["1 March 2021 to 7 March 2021"]),
        ("last weekend", "", ["6 March 2021 to 7 March 2021"]),
        ("last Wednesday", "", ["3 March 2021"]),
        ("last month", "", ["February 2021"]),
        ("3 months ago", "", ["December 2020"]),
        ("two years ago", "", ["2019"]),
        ("in the last 3 days", "", ["7 March 2021 to 10 March 2021"]),
        ("last March", "", ["March 2020"]),
        ("May last year", "", ["May 2020"]),
        ("xmas 2019", "", ["Christmas 2019"]),
        ("last Christmas", "", ["Christmas 2020"]),
        ("new years eve 2019", "", ["New Year’s Eve 2019"]),
        ("since Easter 2019", "", ["since 19 April 2019"]),
        ("summer 2014 to spring 2015", "", ["1 June 2014 to 31 May 2015"]),
        ("November to February 2020", "", ["November 2019 to February 2020"]),
        ("-date:yesterday", "", ["not 9 March 2021"]),
        ("snow in March or April", "snow", ["in March", "in April"]),
        ("Anna at Halloween", "Anna", ["at Halloween"]),
        ("on the 4th of July", "", ["on 4 July"]),
        ("-date:summer", "", ["not in summer"]),
        ("in summer", "", ["in summer"]),
        ("hot spring 2019", "hot spring", ["2019"]),
        ('"last summer"', "last summer", ["“last summer”"]),
        ("dog date:20", "dog", []),
        ("dog folder:", "dog", []),
        ('folder:"New Y', "", ["in folder New Y"]),
    ],
)
def test_dates_become_chips(monkeypatch, text, sentence, chips):
    monkeypatch.setattr(date_phrases, "today", lambda: WEDNESDAY)
    query = parse(text)
    assert (query.sentence, [each.label for each in query.filters]) == (sentence, chips)


@pytest.mark.parametrize(
    "text",
    ["summer", "a lake in winter", "at Easter Island", "our last night", "in May's garden", "999 years ago"],
)
def test_other_words_of_time_stay_words(text):
    assert (parse(text).sentence, parse(text).filters) == (text, ())


@given(
    st.dates(date(1990, 1, 1), date(2090, 1, 1)),
    st.sampled_from(times_of_year.SEASONS + times_of_year.FEASTS),
)
def test_the_last_one_is_the_latest_that_is_over(today, time):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(date_phrases, "today", lambda: today)
        (year,) = date_phrases.read(f"last {time.name}").years
        weekend = date.fromisoformat(date_phrases.read("last weekend").last)
    assert time.days(year)[1] < today <= time.days(year + 1)[1]
    assert weekend.isoweekday() == 7 and today - timedelta(7) <= weekend < today


PIECES = (
    "last this two 0 999 years ago winter 2014 / - to in at May Easter since date: today ſummer 31".split()
)


@given(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join))
def test_no_date_is_an_error(text):
    query = parse(text)
    assert all(each.label and len(query.without(each)) < len(text) for each in query.filters)
