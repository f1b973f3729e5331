"""Drives that ignore letter case and Unicode form, as those of Windows and macOS do."""

import sys
import unicodedata
from pathlib import Path

import pytest

from photobrowser import Library, locations
from photobrowser.store import roots, settings
from tests.folders import CAT, DOGS, captions, found, place

COMPOSED = "Zoë/Café.jpg"
DECOMPOSED = unicodedata.normalize("NFD", COMPOSED)


@pytest.mark.parametrize("other", ["ÉTÉ", "e\u0301te\u0301"])
def test_two_spellings_of_one_folder_have_one_library(tmp_path, other):
    folder = tmp_path / "été"
    folder.mkdir()
    if not (tmp_path / other).exists():
        if sys.platform == "win32":
            pytest.skip("Windows tells the two Unicode forms apart")
        (tmp_path / other).symlink_to(folder)  # which `settings` does not resolve
    assert settings.find_or_create(tmp_path / other) == settings.find_or_create(folder)


def test_two_folders_that_differ_in_letter_case_have_a_library_each(tmp_path):
    (tmp_path / "a").mkdir()
    if (tmp_path / "A").exists():
        pytest.skip("this drive ignores letter case")
    (tmp_path / "A").mkdir()
    assert settings.find_or_create(tmp_path / "a") != settings.find_or_create(tmp_path / "A")


@pytest.mark.skipif(sys.platform == "linux", reason="Linux does not tell the spelling on the disk")
def test_a_folder_and_a_photo_go_by_their_names_on_the_disk(tmp_path, quick):
    folder = place(tmp_path.resolve() / "My Pictures", {"Trip/Cat.JPG": CAT})
    assert str(locations.real_folder(folder.with_name("my pictures"))) == str(folder)
    Library(folder.with_name("MY PICTURES")).index()
    Library(folder).set_caption("trip/cat.jpg", "Typed")
    assert captions(Library(folder)) == {"Trip/Cat.JPG": ["Typed"]}


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has these spellings")
def test_a_short_name_and_a_stray_quote_name_the_same_folder(tmp_path):
    import ctypes

    folder = tmp_path.resolve() / "Holiday pictures"
    folder.mkdir()
    short = ctypes.create_unicode_buffer(1000)
    assert ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short))
    assert {str(locations.real_folder(each)) for each in (short.value, f'{folder}"')} == {str(folder)}


@pytest.mark.parametrize("sidecars", [False, True])
@pytest.mark.parametrize("new", [DECOMPOSED, "ZOË/café.JPG"], ids=["form", "case"])
def test_a_caption_follows_a_change_of_spelling(tmp_path, quick, new, sidecars):
    folder = place(tmp_path / "photos", {COMPOSED: CAT, "dogs.jpg": DOGS})
    library = Library(folder)
    library.index()
    settings.change(settings.find(locations.real_folder(folder)), sidecars=sidecars)
    library.set_caption(COMPOSED, "Typed")
    parent = (folder / new).parent
    (folder / "Zoë").rename(folder / "between").rename(parent)  # Wine ignores a change of case alone
    (parent / "Café.jpg").rename(folder / "between").rename(folder / new)
    run = library.index()
    assert (run.analysed, run.warnings) == (0, ())
    assert captions(library) == {new: ["Typed"], "dogs.jpg": []}
    library.set_caption(new, "Typed again")
    library.index()
    assert captions(library)[new] == ["Typed again"]


def test_a_decomposed_name_is_typed_and_found_in_the_usual_form(tmp_path, quick):
    folder = place(tmp_path / "photos", {DECOMPOSED: CAT, "dogs.jpg": DOGS})
    (folder / DECOMPOSED).with_name("Café.txt").write_text("Beside it", "utf-8")
    library = Library(folder)
    library.index()
    library.set_caption(COMPOSED, "Typed")
    assert captions(library)[DECOMPOSED] == ["Typed", "Beside it"]
    assert found(library, "folder:Zoë") == found(library, "Café.jpg") == [DECOMPOSED]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drive letters and shares")
@pytest.mark.parametrize(("folder", "prefix"), [("D:\\", "D:/"), ("\\\\nas\\photos\\", "//nas/photos/")])
def test_a_whole_drive_or_share_can_be_a_further_folder(folder, prefix):
    main, further = settings.Root(settings.MAIN_ROOT, "C:\\Pictures"), settings.Root(2, folder)
    file = Path(folder, "Trip", "a.jpg")
    path = further.name_of(file)
    assert path == f"{prefix}Trip/a.jpg"
    assert Path(main.folder) / path == file
    assert settings.root_holding([main, further], str(file).upper()) == further
    assert roots.split({main.id: main.prefix, further.id: further.prefix}, path) == (2, b"Trip/a.jpg")
