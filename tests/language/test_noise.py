import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photobrowser.language.noise import Noise
from photobrowser.language.subjects import subjects
from tests.benchmarks import noise as benchmark


def left(line, noise=None, language="en"):
    clauses, _ = (noise or Noise()).clauses(line, [language])
    return " ".join(word for clause in clauses for word in subjects(clause, language))


@pytest.mark.parametrize(
    ("line", "language", "expected"),
    [
        ("Heron. Canon EOS 5D Mark III, EF 50mm f/1.4, bokeh, dof", "en", "Heron"),
        ("Long exposure of a waterfall, shot with a Sony A7 III at ISO 100", "en", "waterfall"),
        ("Harbour. Photo by Ana Ruiz, all rights reserved", "en", "Harbour"),
        ("Harbour © 2019 Ana Ruiz https://example.org/ana @anaruiz geo:lat=35.01", "en", "Harbour"),
        ("Owl. View on black! Thanks for the faves", "en", "Owl"),
        ("#sunset #instagood #nikond750 #streetphotography #picoftheday", "en", "sunset"),
        ("Puffin. Many thanks everyone for your kind comments", "en", "Puffin"),
        ("Market (Jens Meyer/AP) via ift.tt/2abc", "en", "Market"),
        ("aurora, a7iii, nd110, samyang14mm, 8 sec, shot on Pixel 8 Pro", "en", "aurora"),
        ("Hafen. Vielen Dank für eure Kommentare", "de", "Hafen"),
        ("Blick auf den Hafen, Langzeitbelichtung. Foto: Jan Roth", "de", "Hafen"),
        ("Vue du port, pose longue. Crédit photo : Luc Morel", "fr", "port"),
        ("Playa, larga exposición. Todos los derechos reservados", "es", "Playa"),
        ("桜、玉ボケ、ニコン D750。撮影：山田太郎", "en", "桜"),
    ],
)
def test_noise_is_left_out(line, language, expected):
    assert left(line, language=language) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Mount Fuji",
        "Canon City",
        "raw fish",
        "Sonya",
        "Kodakara baths",
        "Mount Olympus",
        "apple",
        "film festival",
        "Trafalgar Square",
        "Nikita",
        "Milky Way galaxy",
    ],
)
def test_subjects_that_sound_like_gear_survive(line):
    assert left(line) == line


@pytest.mark.parametrize(
    "added",
    """Photo - Ana Ruiz|(AP Photo/Ana Ruiz)|Courtesy of Ana Ruiz|© 2019, Ana Ruiz|Ana Ruiz © 2019|IG: anaruiz
    |Photographer Ana Ruiz|photo by john smith|Photo by Ana Ruiz and Ben Cole|Foto: Jan Roth/dpa|ANARUIZ.COM
    |canon5d, 5dmarkiii, sigmalens, depthoffield""".split("|"),
)
def test_other_forms_of_noise_are_left_out(added):
    assert left(f"Heron. {added.strip()}") == "Heron"


@pytest.mark.parametrize(
    ("line", "subject"),
    [
        ("The castle was taken by storm", "storm"),
        ("Photo by night", "night"),
        ("Taken by Loch Ness", "Loch Ness"),
        ("Day 3. Photo: Mount Fuji", "Mount Fuji"),
        ("Dawn, Northern Lights Photography", "Northern Lights"),
    ],
)
def test_a_subject_beside_a_cue_is_no_photographer(line, subject):
    noise = Noise.learn([line] * 5, ["en"])
    assert subject in left(line, noise)
    assert left(subject, noise) == subject


@pytest.mark.parametrize("line", ["Foto: Ana Ruiz", "Ana Ruiz Photography"])
def test_a_credit_that_is_the_whole_caption_of_many_photos_is_noise(line, monkeypatch):
    monkeypatch.setattr("photobrowser.language.noise.MAX_LEARNED_LINES", 1)
    assert left(line, Noise.learn(["Fox", line, line, line], ["en"])) == ""


def test_a_name_that_sounds_like_praise_survives():
    assert left("A nice beach in Nice, Lofoten2019") == "beach Nice Lofoten"


def test_a_credited_name_is_noise_without_its_mark_unless_that_person_is_tagged():
    lines = ["Harbour. Photo by Ana Ruiz", "boats, Ana Ruiz"]
    assert left(lines[1], Noise.learn(lines, ["en"])) == "boats"
    assert left(lines[1], Noise.learn(lines, ["en"], people=["Ana Ruiz"])) == "boats Ana Ruiz"


def test_a_painter_is_no_photographer():
    lines = [f"{each} by Claude Monet" for each in ("Lilies", "Haystacks", "Poplars", "Poppies")]
    assert left(lines[0], Noise.learn(lines, ["en"])) == "Lilies Claude Monet"


def test_the_cameras_that_files_name_are_noise():
    noise = Noise.learn([], ["en"], cameras=["Fairphone FP4", "Motorola Edge 30", "Apple iPhone 12"])
    assert left("cliff edge, apple, fairphone, Motorola Edge 30, edge 30", noise) == "cliff edge apple"


def test_a_maker_that_is_a_subject_too_is_noise_alone_where_files_name_it():
    noise = Noise.learn([], ["en"], cameras=["OLYMPUS E-M1"])
    assert left("Mount Olympus, olympus, Fuji", noise) == "Mount Olympus Fuji"


def test_an_unlisted_lens_is_learned_from_its_company():
    subjects_ = "fox", "owl", "oak", "barn", "Lofoten"
    lines = [f"{each}, Nikon Z6, trioplan" for each in subjects_] + ["Lofoten, fjord"]
    assert left(lines[4], Noise.learn(lines, ["en"])) == "Lofoten"


def test_a_signature_under_every_caption_is_noise():
    lines = [
        f"{each}. Greetings from the old Hillside Studio" for each in ("Fox", "Owl", "Oak", "Barn", "Elk")
    ]
    assert left(lines[0], Noise.learn(lines, ["en"])) == "Fox"


@pytest.mark.parametrize("seed", range(3))
def test_added_keywords_and_credits_change_no_subject(seed):
    plain = ["Mt. Fuji at dawn", "Raw fish for lunch", "Maria on her bike", "", "Canon City station"]
    captions = {str(number): plain[number % len(plain)] for number in range(60)}
    noisy = benchmark.added(captions, seed)
    noise = Noise.learn(noisy.values(), ["en"])
    assert [left(each, noise) for each in noisy.values()] == [left(each) for each in captions.values()]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.sampled_from(["Photo by", "©", "Nikon", "50mm", ",", "ニコン", "Foto:"])))
def test_any_text_is_cleaned_into_clauses(parts):
    line = " ".join(parts)
    assert all(clause.strip() for each in Noise.learn([line], ["en"]).clean(line) for clause in each)
