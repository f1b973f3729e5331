"""Where typed words stand in lines that were read, without a library."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.language.letters import letters_of
from photobrowser.search.in_pictures.asking import asked_by
from photobrowser.search.in_pictures.finding import Fit, find
from photobrowser.search.in_pictures.marking import stretches
from photobrowser.search.query import parse

FITS = {
    Fit.WHOLE: """total=TOTALAMOUNT amount=TOTALAMOUNT total_amount=TOTALAMOUNT cat=CATFOOD cat=Cats
        thank=THANKYOU ikea=WELCOMETOIKEA Rechnung=RECHNUNGSNUMMER price=FairPrice sale=S_A_L_E sale=SA_LE
        breadtalk=Bread_Talk diy=D.I.Y. mcdonalds=McDonald's thank_you=THANK|YOU cafe=CAFÉ strasse=STRAßE
        abc123=ＡＢＣ１２３ nike=NIKE™ 12.50=RM12.50 12.50=12,50 1250=1,250 2018=30.03.2018
        0341056485=03-41056485
        7726_2929=+60377262929 30/03/2018=30/03/201818:19 CS-20322=NO.:CS20322 東京=JR東京駅 駅=東京駅
        東京駅=東京|駅 ガス=ｶﾞｽ ラーメン=ラ一メン""",
    Fit.NEAR: "invoice=TAX_INV0ICE invoice=INVOlCE avenue=Avenu kinok=Kinokuniya 20322=120322",
    Fit.INSIDE: """cat=LOCATION cat=LOCATIONMAP cat=MUSICATNIGHT cat=CATALUNYA rice=PRICE station=STATIONERY
        ship=friendship ring=herring anna=Savannah hund=hundred 50=12.50 12.50=112.50""",
    Fit.NONE: """ikea=I_like_a_cat ikea=like_a meat=see_me_at lizard=wizard kappa=Kaopa 12.50=12:50 12.50=1250
        1250=12.50 京都=東京 $=$""",
}


@pytest.mark.parametrize(("case", "fit"), [(case, fit) for fit in FITS for case in FITS[fit].split()])
def test_how_well_a_word_fits(case, fit):
    typed, read = case.replace("_", " ").split("=")
    assert find(letters_of(read.split("|")), typed).fits.max(initial=0) == fit


@pytest.mark.parametrize(
    ("sentence", "words", "surfaces"),
    [
        ("receipt ikea 12.50", ("ikea", "12.50"), ("receipt",)),
        ("a sign saying slow", ("slow",), ("sign",)),
        ("a sign reading no entry", ("entry",), ("sign",)),
        ("red shirt that says 'no'", ("no",), ("red", "shirt")),
        ("girl reading books", ("girl", "reading", "books"), ()),
        ("receipt", ("receipt",), ()),
        ("with", ("with",), ()),
        ("a", (), ()),
    ],
)
def test_what_is_to_be_read_and_on_what(sentence, words, surfaces):
    asked = asked_by(sentence)
    assert (asked.words, asked.surfaces) == (words, surfaces)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("cat", ["Cat"]),
        ("text:cat", ["CAT", "Cat"]),
        ("amount 12.50", ["AMOUNT $12.50"]),
        ('"thank you"', ["Thank", "you"]),
        ("cafe ガス", ["ｶﾞｽ", "Cafe\u0301"]),
        ("-text:cat -total", []),
    ],
)
def test_the_stretches_to_mark(query, marked):
    lines = ["LOCATION: ｶﾞｽ Cat and Cafe\u0301", "TOTALAMOUNT $12.50 Thank", "you!"]
    assert [lines[each.line][each.start : each.end] for each in stretches(parse(query), lines)] == marked


@settings(max_examples=60)
@given(
    st.lists(st.text(max_size=12) | st.text("aB1 .,-é東ｶﾞß½", max_size=12), min_size=1, max_size=3), st.text()
)
def test_any_line_finds_itself_and_nothing_typed_fails(lines, typed):
    letters = letters_of(lines)
    assert len(letters.gaps) == len(letters.text)
    for line in filter(lambda line: letters_of([line]), lines):
        assert find(letters, line).fits.max() == Fit.WHOLE
    for each in stretches(parse(f"{typed} {lines[0]}"), lines):
        assert 0 <= each.start < each.end <= len(lines[each.line])
