"""Adding and removing folders, and what spans them."""

import re
import shutil

import pytest

from photobrowser import Library, PhotobrowserError
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from photobrowser.search import folder_tree
from photobrowser.search.facets import folder as folder_facet
from photobrowser.search.facets.facet import Choice
from photobrowser.search.trips import found as found_trips
from tests.folders import CAT, FLOWER, captions, contents, found, shoot, write_table


def typed_in(library, *paths):
    for path in paths:
        library.set_caption(path, "Ours")
    library.mark(*paths, rating=4, favourite=True, album=["Book"])


def marked(library):
    """The photos that bear all that `typed_in` gives."""
    return [
        each.path
        for each in library.photos()
        if (each.captions, each.rating, each.favourite, each.albums) == (("Ours",), 4, True, ("Book",))
    ]


def waiting(folder):
    return OpenLibrary.of(folder).typed.waiting_captions()


def test_the_commands_span_the_folders_and_take_their_photos(cli, folder, phone, monkeypatch):
    shoot(FLOWER, phone.with_name("Card") / "flower.jpg")
    shutil.copy(folder / "cat.jpg", phone / "same cat.jpg")
    before = contents(folder.parents[1])
    monkeypatch.chdir(phone.parent)
    (report,) = cli("index", folder, "--add", "Phone", "--add", "Card/")
    assert (report["photos"], report["analysed"], report["warnings"]) == (6, 5, [])
    coffee, flower = f"{phone.as_posix()}/coffee.jpg", f"{phone.parent.as_posix()}/Card/flower.jpg"
    listed = [each["path"] for each in cli("list", folder)]
    assert listed == [
        "cat.jpg",
        "pets/dogs.jpg",
        f"{phone.as_posix()}/DCIM/jetty.jpg",
        coffee,
        f"{phone.as_posix()}/same cat.jpg",
        flower,
    ]
    for spelling in (coffee, "Phone/coffee.jpg", "../../drive/Phone/DCIM/../coffee.jpg"):
        cli("caption", folder, spelling, f"Breakfast {len(spelling)}")
        assert captions(Library(folder))[coffee] == [f"Breakfast {len(spelling)}"]
    cli("mark", folder, coffee, "cat.jpg", "--album", "Book")
    assert found(Library(folder), "album:Book") == [coffee, "cat.jpg"]
    assert found(Library(folder), "breakfast")[0] == coffee
    assert found(Library(folder), "card") == [flower]
    assert Library(folder).search("cat").results[0].copies == (f"{phone.as_posix()}/same cat.jpg",)
    assert coffee not in [each.path for each in Library(folder).similar(coffee)]
    assert cli("describe", folder, coffee)
    assert cli("index", folder, "--remove", "Phone", "--remove", "Card")[0]["photos"] == 2
    assert contents(folder.parents[1]) == before


def test_what_cannot_be_added_or_removed_is_named_and_changes_nothing(library, folder, phone, capsys):
    library.index()
    (folder / ".hidden").mkdir()
    for flag, path, cause in (
        ("--add", phone / "absent", "does not exist"),
        ("--add", phone / "coffee.jpg", "is not a folder"),
        ("--add", folder / ".hidden", "hidden or excluded"),
        ("--add", "", "not the name of a folder"),
        ("--remove", folder, "main folder, which cannot be removed"),
        ("--remove", folder / "pets", "exclude it in Settings"),
        ("--remove", phone.parent, "not one of the library's folders"),
    ):
        assert main(["index", str(folder), "--add", str(phone), flag, str(path)]) == 1
        said = capsys.readouterr().err
        assert cause in said and str(path) in said
    assert library.index().photos == 2


@pytest.mark.links
def test_a_folder_counts_once_however_it_is_spelt(library, folder, phone):
    (phone.parent / "link").symlink_to(phone)
    spellings = [phone, f"{phone}/", phone / "DCIM" / "..", phone.parent / "link", folder, folder / "pets"]
    assert library.index(add=spellings).photos == 4
    assert library.index(add=str(phone)).photos == 4
    assert [each.name for each in OpenLibrary.of(folder).folders.every()] == ["Pictures", "Phone", "pets"]
    library.index(remove=[phone.parent / "link", phone, folder / "pets"])
    assert list(captions(library)) == ["cat.jpg", "pets/dogs.jpg"]


@pytest.mark.links
def test_a_folder_that_a_link_leads_to_counts_once_and_keeps_its_data(library, folder, phone):
    (folder / "link").symlink_to(phone)
    library.index()
    typed_in(library, "link/coffee.jpg")
    report = library.index(add=[phone])
    assert (report.photos, report.analysed, marked(library)) == (4, 0, [f"{phone.as_posix()}/coffee.jpg"])
    report = library.index(remove=[phone])
    assert (report.photos, report.analysed, marked(library)) == (4, 0, ["link/coffee.jpg"])


def test_removing_keeps_what_was_typed_until_the_folder_is_back(library, folder, phone, tmp_path):
    coffee = f"{phone.as_posix()}/coffee.jpg"
    shutil.copy(coffee, folder / "copy.jpg")
    library.index(add=[phone])
    typed_in(library, coffee)
    edit = OpenLibrary.of(folder).typed.save_caption_by_name(coffee, "A slip")
    report = library.index(remove=[phone])
    assert (report.photos, report.warnings, marked(library), waiting(folder)) == (3, (), [], [])
    OpenLibrary.of(folder).typed.undo(edit.id)
    library.export_captions(tmp_path / "all.csv")
    assert f'"{coffee}","Ours"' in (tmp_path / "all.csv").read_text()
    assert library.index(add=[phone]).analysed == 0
    assert marked(library) == [coffee]


class TestAFolderThatIsOffline:
    @pytest.fixture
    def away(self, library, phone):
        library.index(add=[phone])
        typed_in(library, f"{phone.as_posix()}/coffee.jpg")
        return phone.rename(phone.with_name("Away"))

    def test_it_is_named_and_can_be_located(self, library, folder, phone, away):
        report = library.index()
        assert (report.photos, [each.path for each in report.warnings]) == (4, [str(phone)])
        folders = OpenLibrary.of(folder).folders
        (offline,) = [each for each in folders.every() if each.offline]
        folders.locate(offline.id, away)
        report = library.index()
        assert (report.analysed, report.warnings, marked(library)) == (
            0,
            (),
            [f"{away.as_posix()}/coffee.jpg"],
        )
        assert len(found(library, "away", blend=1)) == 2

    def test_it_can_be_removed_and_added_where_it_is_now(self, library, folder, phone, away):
        assert library.index(remove=[phone]).photos == 2
        report = library.index(add=[away])
        assert (report.analysed, marked(library), waiting(folder)) == (
            0,
            [f"{away.as_posix()}/coffee.jpg"],
            [],
        )

    def test_it_can_be_located_in_the_main_folder(self, library, folder, away):
        moved = away.rename(folder / "Phone")
        assert library.index().photos == 6
        OpenLibrary.of(folder).folders.locate(2, moved)
        assert (library.index().photos, marked(library), waiting(folder)) == (4, ["Phone/coffee.jpg"], [])

    def test_a_photo_moves_out_of_it_and_into_it(self, library, folder, phone, away):
        typed_in(library, "cat.jpg")
        library.mark(f"{phone.as_posix()}/coffee.jpg", hidden=True)
        (away / "coffee.jpg").rename(folder / "from there.jpg")
        (folder / "cat.jpg").rename(away / "from here.jpg")
        assert library.index().analysed == 0
        away.rename(phone)
        assert library.index().analysed == 0
        assert (marked(library), waiting(folder)) == (
            ["from there.jpg", f"{phone.as_posix()}/from here.jpg"],
            [],
        )
        assert [each.path for each in library.photos() if each.hidden] == ["from there.jpg"]


def test_a_folder_whose_photos_all_moved_to_another_is_not_offline(library, folder, phone):
    library.index(add=[phone])
    typed_in(library, f"{phone.as_posix()}/coffee.jpg")
    for name in ("coffee.jpg", "DCIM"):
        (phone / name).rename(folder / name)
    report = library.index()
    assert (report.photos, report.analysed, report.warnings, marked(library)) == (4, 0, (), ["coffee.jpg"])


def test_deleting_a_hidden_copy_does_not_hide_the_kept_one(library, folder, phone):
    shutil.copy(folder / "cat.jpg", phone / "cat.jpg")
    library.index(add=[phone])
    library.mark(phone / "cat.jpg", hidden=True, rating=3)
    (phone / "cat.jpg").unlink()
    library.index()
    assert [(each.hidden, each.rating) for each in library.photos() if each.path == "cat.jpg"] == [(False, 3)]


@pytest.mark.parametrize("is_captioned", [False, True])
@pytest.mark.parametrize("is_spare_deleted", [False, True])
def test_a_kept_file_returns_in_sight(library, folder, phone, is_spare_deleted, is_captioned):
    shutil.copy(phone / "coffee.jpg", folder / "a spare copy.jpg")
    shutil.copy(phone / "coffee.jpg", phone / "another spare copy.jpg")
    library.index(add=[phone])
    library.mark(phone / "another spare copy.jpg", hidden=True)
    if is_captioned:
        library.set_caption(phone / "coffee.jpg", "Breakfast")
    OpenLibrary.of(folder).marks.hide_files({"a spare copy.jpg": None})
    library.index(remove=[phone])
    if is_spare_deleted:
        (folder / "a spare copy.jpg").unlink()
        library.index()
    library.index(add=[phone])
    hidden = {each.path.rpartition("/")[2] for each in library.photos() if each.hidden}
    assert hidden == {"another spare copy.jpg", *([] if is_spare_deleted else ["a spare copy.jpg"])}


def test_what_was_typed_on_a_kept_file_does_not_go_to_its_hidden_copy(library, folder, phone):
    shutil.copy(phone / "coffee.jpg", folder / "spare.jpg")
    library.index(add=[phone])
    library.set_caption(phone / "coffee.jpg", "Breakfast")
    library.mark(phone / "coffee.jpg", album="Book")
    OpenLibrary.of(folder).marks.hide_files({"spare.jpg": None})
    unplugged = phone.rename(phone.with_name("unplugged"))
    library.index(remove=[phone])
    unplugged.rename(phone)
    library.index(add=[phone])
    typed = [(each.path, each.captions, each.albums) for each in library.photos() if each.albums]
    assert typed == [(f"{phone.as_posix()}/coffee.jpg", ("Breakfast",), ("Book",))]


def test_a_picture_that_was_hidden_in_two_folders_stays_hidden_without_one(library, folder, phone):
    shutil.copy(folder / "cat.jpg", phone / "cat.jpg")
    library.index(add=[phone])
    library.mark("cat.jpg", hidden=True)
    library.index(remove=[phone])
    shutil.copy(folder / "cat.jpg", folder / "copy.jpg")
    library.index()
    assert [each.path for each in library.photos() if each.hidden] == ["cat.jpg", "copy.jpg"]


def test_each_folder_is_a_top_line_under_its_own_name(library, folder, phone):
    shoot(FLOWER, phone.parent / "Card/Pictures/flower.jpg")
    library.index(add=[phone, phone.parent / "Card/Pictures"])
    snapshot = OpenLibrary.of(folder).snapshot()
    values = folder_facet.FACET.values(snapshot)
    assert [(each.text, each.count, each.parent) for each in values] == [
        ("home/Pictures", 2, ""),
        ("Card/Pictures", 1, ""),
        ("home/Pictures/pets", 1, folder_tree.MAIN_ID),
        ("Phone", 2, ""),
        ("Phone/DCIM", 1, phone.as_posix()),
    ]
    for value in values:
        assert len(Choice(folder_facet.FACET, value.id).rows(snapshot)) == value.count
        assert len(found(library, f"folder:{value.text}")) == value.count
    assert found(library, f'folder:"{phone / "DCIM"}"') == [f"{phone.as_posix()}/DCIM/jetty.jpg"]
    assert found(library, "folder:drive") == []
    names = {name for path in found_trips.clues_of(snapshot).folders for name in path.split("/")}
    assert "Phone" in names and "drive" not in names
    assert OpenLibrary.of(folder).folders.title() == "home/Pictures and 2 more folders"


def test_tables_and_exports_give_no_caption_to_a_namesake(library, folder, phone):
    shoot(CAT, phone / "pets/dogs.jpg")
    shoot(FLOWER, folder / "coffee.jpg")
    write_table(phone, {"coffee.jpg": "From the table"})
    write_table(folder, {"dogs.jpg": "At the window"})
    library.index(add=[phone])
    expected = {f"{phone.as_posix()}/coffee.jpg": ["From the table"], "pets/dogs.jpg": ["At the window"]}

    def captioned(library):
        assert library.index().failed == ()
        return {path: each for path, each in captions(library).items() if each}

    assert captioned(library) == expected
    library.export_captions(folder / "captions.csv", overwrite=True)
    (phone / "captions.csv").unlink()
    assert captioned(library) == expected
    (folder / "captions.csv").rename(phone / "captions.csv")
    assert captioned(library) == expected
    assert captioned(Library(phone)) == {"coffee.jpg": ["From the table"]}


def test_a_folder_that_was_removed_cannot_be_located(library, folder, phone):
    library.index(add=[phone], remove=[phone])
    with pytest.raises(PhotobrowserError, match="no longer in the library"):
        OpenLibrary.of(folder).folders.locate(2, phone)


def test_a_part_of_a_library_names_the_folder_to_give(folder, phone):
    Library(folder).index(add=[phone])
    for part in (folder / "pets", phone, phone / "DCIM"):
        with pytest.raises(PhotobrowserError, match=re.escape(f'part of the library of "{folder}"')):
            Library(part).search("a cat")
    with pytest.raises(PhotobrowserError, match="has no library yet"):
        Library(folder.parent).search("a cat")
