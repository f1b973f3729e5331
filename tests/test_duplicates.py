"""Finding duplicates in a library, stacking them, and what the user decides about them."""

import os
import shutil
from datetime import datetime

import numpy as np
import pytest

from photobrowser import Library, PhotobrowserError
from photobrowser.cli import main
from photobrowser.indexing import duplicates as finding
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.library.export.files import save_paths
from photobrowser.library.export.photos import ExportOptions, export_photos
from photobrowser.library.open_photo import OpenPhoto
from photobrowser.store import database
from photobrowser.workers import Worker
from tests.copies import COPIES, noisy, saved, scaled
from tests.duplicated import (  # noqa: F401
    BURST,
    CERTAIN,
    GROUPS,
    IDENTICAL,
    LIKELY,
    copied,
    indexed_copies,
    sample,
    write,
)
from tests.folders import CAT, DOGS, contents

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture
def folder(copied):  # noqa: F811
    return copied


@pytest.fixture
def opened(folder):
    return OpenLibrary.of(folder)


def listed(library):
    return [(each.kind, each.photos) for each in library.duplicates()]


def stacks(library):
    return {each.path: set(each.copies) for each in library.search("", all=True).results}


def group(opened, wanted):
    with opened.reading() as snapshot:
        return next(each for each in opened.duplicates.groups(snapshot) if each.paths[0] == wanted[1][0])


def hide_rest(opened, wanted, *kept):
    return opened.duplicates.hide_rest([(group(opened, wanted), kept or wanted[1][:1])])


def by_path(library):
    return {photo.path: photo for photo in library.photos()}


def hidden(library):
    return {photo.path for photo in library.photos() if photo.hidden}


def test_the_command_lists_each_kind_with_the_best_first(folder, library, cli, capsys):
    assert cli("duplicates", folder) == [{"kind": kind, "photos": list(paths)} for kind, paths in GROUPS]
    reasons = [each.reason for each in library.duplicates()]
    assert reasons == ["Not filed as a copy", "Most pixels", "Has its metadata", "Sharpest"]
    assert main(["duplicates", str(folder)]) == 0
    assert "holiday/dogs.jpg  (best: most pixels)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("original", "copies", "reason"),
    [
        ("Japan/Nagasaki/1.jpg", ["To print/1.jpg"], "Not filed as a copy"),
        ("Japan/Nagasaki/1.jpg", ["Best/1.jpg", "1.jpg"], "With its day's photos"),
        ("Japan/Nagasaki/1.jpg", ["Japan/Nagasaki/1 (2).jpg", "Best/1.jpg"], "With its day's photos"),
        ("Japan/Nagasaki/1.jpg", ["Japan/Nagasaki/1 (2).jpg"], "Shortest path"),
        ("Blueprints and presents/1.jpg", ["1 - Copy (2).jpg", "Copy of 1.jpg"], "Not named as a copy"),
    ],
)
def test_of_identical_files_the_original_is_the_best_and_lies_on_top(
    folder, library, original, copies, reason
):
    photo, neighbour = (
        saved(sample(path).rotate(180), taken=datetime(2025, 7, 5, hour))
        for path, hour in ((CAT, 9), (DOGS, 15))
    )
    write(folder, dict.fromkeys([*copies, original], photo) | {"Japan/Nagasaki/2.jpg": neighbour})
    library.index()
    (found,) = (each for each in library.duplicates() if original in each.photos)
    assert (found.photos[0], found.reason) == (original, reason)
    assert stacks(library)[original] == set(copies)


def test_the_original_comes_to_lie_on_top_when_its_neighbours_arrive(folder, library):
    photo = saved(sample(CAT).rotate(180), taken=datetime(2025, 7, 5, 9))
    write(folder, {"Best/1.jpg": photo, "Nagasaki/1.jpg": photo})
    library.index()
    assert "Best/1.jpg" in stacks(library)
    write(folder, {"Nagasaki/2.jpg": saved(sample(DOGS).rotate(180), taken=datetime(2025, 7, 5, 15))})
    library.index()
    assert stacks(library)["Nagasaki/1.jpg"] == {"Best/1.jpg"}


def test_only_a_certain_copy_lies_under_its_original_and_it_returns_when_that_goes(folder, library):
    found = stacks(library)
    assert found["holiday/dogs.jpg"] == {"sent.jpg"}
    assert found["coffee.jpg"] == found["coffee.png"] == found["burst/1.jpg"] == set()
    (folder / "holiday/dogs.jpg").unlink()
    library.index()
    assert "sent.jpg" in stacks(library)
    assert CERTAIN not in listed(library)


def test_a_copy_that_could_be_of_either_of_two_frames_is_not_stacked(folder, library):
    frame = noisy(sample(DOGS), np.random.default_rng(0))
    write(folder, {"holiday/next.jpg": saved(frame, taken=datetime(2024, 4, 1, 9, 0, 1))})
    library.index()
    assert {"holiday/dogs.jpg", "holiday/next.jpg", "sent.jpg"} <= stacks(library).keys()
    assert {"holiday/dogs.jpg", "holiday/next.jpg"} in [
        set(paths) for kind, paths in listed(library) if kind == "burst"
    ]


@pytest.mark.parametrize("name", ["animation.gif", "pages.tif"])
def test_a_file_of_several_pictures_is_no_certain_copy_of_the_first(folder, library, name):
    (folder / "sent.jpg").unlink()
    first = scaled(sample(DOGS), 0.75)
    first.save(folder / name, save_all=True, append_images=[sample(CAT).resize(first.size)])
    library.index()
    assert ("resized", ("holiday/dogs.jpg", name)) in listed(library)
    assert stacks(library)["holiday/dogs.jpg"] == set()


def test_an_enlargement_does_not_cover_the_original_nor_a_stripped_file_its_twin(folder, library):
    cat = sample(CAT)
    write(folder, {"big.jpg": saved(scaled(cat, 1.1)), "c.jpg": saved(cat)})
    library.index()
    assert stacks(library)["cat.jpg"] == {"backup/cat.jpg", "c.jpg"}


def test_a_favourite_is_the_best_of_a_burst_and_hidden_photos_are_left_out(library):
    library.mark("burst/2.jpg", favourite=True)
    library.mark("burst/0.jpg", "sent.jpg", "cat.jpg", hidden=True)
    assert listed(library) == [LIKELY, ("burst", ("burst/2.jpg", "burst/1.jpg"))]
    assert library.duplicates()[-1].reason == "Your favourite"


def test_the_larger_file_covers_a_copy_while_the_usual_cover_is_hidden(folder, library, opened):
    shutil.copy(folder / "holiday/dogs.jpg", folder / "holiday/dogs again.jpg")
    library.index()
    hide_rest(opened, CERTAIN, "holiday/dogs again.jpg", "sent.jpg")
    assert stacks(library)["holiday/dogs again.jpg"] == {"sent.jpg"}


def test_not_the_same_parts_the_stack_follows_the_photos_and_is_undone(folder, library, opened):
    edit = opened.duplicates.dismiss(group(opened, CERTAIN), are_different=True)
    assert listed(library) == [IDENTICAL, LIKELY, BURST]
    assert stacks(library)["sent.jpg"] == set()
    (folder / "sent.jpg").rename(folder / "holiday/small.jpg")
    library.index()
    (opened.directory / database.FILE).unlink()
    library.index()
    assert listed(library) == [IDENTICAL, LIKELY, BURST]
    assert stacks(library)["holiday/small.jpg"] == set()
    opened.typed.undo(edit.id)
    assert stacks(library)["holiday/dogs.jpg"] == {"holiday/small.jpg"}


def test_any_group_can_be_dismissed_and_a_later_copy_is_still_offered(folder, library, opened):
    for each in GROUPS:
        opened.duplicates.dismiss(group(opened, each), are_different=False)
    assert listed(library) == []
    assert stacks(library)["holiday/dogs.jpg"] == {"sent.jpg"}
    write(folder, {"small cat.jpg": COPIES["75%, quality 85"](sample(CAT))})
    library.index()
    assert listed(library) == [("resized", ("cat.jpg", "small cat.jpg"))]


def test_the_kept_copy_takes_over_caption_and_marks_in_one_step(folder, library, opened):
    before = contents(folder)
    library.set_caption("coffee.png", "Espresso in Trieste")
    library.mark("coffee.png", rating=4, favourite=True, album="Book")
    library.mark("coffee.jpg", rating=2)
    edit, tally = hide_rest(opened, LIKELY)
    kept = by_path(library)["coffee.jpg"]
    assert (kept.captions, kept.rating, kept.favourite) == (("Espresso in Trieste",), 4, True)
    assert kept.albums == ("Book",)
    assert (tally.hidden, hidden(library)) == (1, {"coffee.png"})
    opened.typed.undo(edit.id)
    kept = by_path(library)["coffee.jpg"]
    assert (kept.captions, kept.rating, kept.favourite, kept.albums) == ((), 2, False, ())
    assert (listed(library), contents(folder)) == (GROUPS, before)


def test_a_copy_with_another_caption_and_a_marked_frame_are_spared(library, opened):
    library.set_caption("cat.jpg", "Tom")
    library.set_caption("backup/cat.jpg", "Tom on his last day")
    library.mark("burst/2.jpg", album="Book")
    _, tally = opened.duplicates.hide_rest(
        [(group(opened, each), each[1][:1]) for each in (IDENTICAL, BURST)]
    )
    assert tally.spared == ["backup/cat.jpg", "burst/2.jpg"]
    assert hidden(library) == {"burst/0.jpg"}


def test_a_frame_is_hidden_with_its_stack_and_those_kept_are_not_offered_again(folder, library, opened):
    shutil.copy(folder / "burst/0.jpg", folder / "burst/0-edited.jpg")
    library.index()
    hide_rest(opened, BURST, "burst/1.jpg", "burst/2.jpg")
    assert hidden(library) == {"burst/0.jpg", "burst/0-edited.jpg"}
    assert listed(library) == [IDENTICAL, CERTAIN, LIKELY]


def test_nothing_is_hidden_where_the_kept_file_has_gone_since_it_was_shown(folder, library, opened):
    shown = [(group(opened, each), each[1][:1]) for each in (CERTAIN, LIKELY)]
    (folder / "holiday/dogs.jpg").unlink()
    library.index()
    library.mark("coffee.jpg", hidden=True)
    edit, _ = opened.duplicates.hide_rest(shown)
    assert edit.is_empty


def test_saved_paths_are_whole_and_overwrite_nothing_unasked(folder, tmp_path):
    paths, file = [folder / "sent.jpg", folder / "burst/0.jpg"], tmp_path / "rest.txt"
    save_paths(file, paths, overwrite=False)
    assert file.read_text().splitlines() == list(map(os.fspath, paths))
    with pytest.raises(PhotobrowserError, match=r"rest\.txt exists"):
        save_paths(file, paths, overwrite=False)
    with pytest.raises(PhotobrowserError, match=r"must end in \.txt"):
        save_paths(folder / "cat.jpg", paths, overwrite=True)
    with pytest.raises(PhotobrowserError, match="line break"):
        save_paths(file, [folder / "two\nlines"], overwrite=True)


def test_no_file_is_listed_whose_loss_would_cost_something(folder, library, opened):
    def safe(which, kept):
        return opened.duplicates.safe_to_delete(folder, [(group(opened, which), {kept})])

    assert safe(CERTAIN, "holiday/dogs.jpg") == (["sent.jpg"], 0)
    assert safe(CERTAIN, "sent.jpg") == ([], 1)  # the other has the date
    _, tally = opened.duplicates.hide_rest([(group(opened, CERTAIN), {"sent.jpg"})])
    assert (tally.hidden, tally.spared) == (0, ["holiday/dogs.jpg"])
    library.mark("burst/0.jpg", album="Book")
    assert safe(BURST, "burst/1.jpg") == (["burst/2.jpg"], 1)
    (folder / "holiday").rename(folder.with_name("unplugged"))
    assert safe(CERTAIN, "holiday/dogs.jpg") == ([], 1)
    data = (folder / "cat.jpg").read_bytes()
    (folder / "backup/cat.jpg").write_bytes(data[:2] + b"\xff\xe2\x02\x02" + bytes(512) + data[2:])
    library.index()
    assert safe(IDENTICAL, "cat.jpg") == ([], 1)


def test_an_identical_file_stands_in_for_one_that_is_out_of_reach(folder, library, opened, tmp_path):
    library.index()
    meant = (folder / "cat.jpg").read_bytes()
    (folder / "cat.jpg").rename(tmp_path / "unplugged.jpg")
    with Worker() as worker:
        assert OpenPhoto.of(opened, worker, "cat.jpg", 1, 100).size == sample(CAT).size
    done = export_photos(
        opened, ["cat.jpg"], tmp_path / "out", ExportOptions(as_originals=True), ignore, Control()
    )
    assert [file.read_bytes() for file in done.files] == [meant]


@pytest.mark.links
def test_the_file_that_a_kept_link_leads_to_is_not_listed_as_its_copy(folder, library, opened):
    (folder / "c.jpg").symlink_to(folder / "cat.jpg")
    (folder / "f.jpg").symlink_to(folder / "flower, cropped.jpg")
    library.index()
    assert listed(library) == [("identical", ("c.jpg", "backup/cat.jpg")), *GROUPS[1:]]
    identical = [each for each in opened.duplicates.groups(opened.snapshot()) if each.kind == "identical"]
    paths, _ = opened.duplicates.safe_to_delete(folder, [(each, each.paths[:1]) for each in identical])
    assert paths == ["backup/cat.jpg"]


def test_an_older_library_gains_them_without_analysis_and_a_damaged_thumbnail_costs_one_photo(
    folder, library, opened, monkeypatch, capsys
):
    library.index()
    with database.write_transaction(opened.directory) as db:
        db.execute("DELETE FROM fingerprints")
        db.execute("DELETE FROM comparisons")
        db.execute("DELETE FROM properties WHERE name IN ('duplicates method', 'pictures compared')")
        damaged = "SELECT picture FROM photos WHERE path = CAST('coffee.png' AS BLOB)"
        db.execute(f"UPDATE thumbnails SET jpeg = substr(jpeg, 1, 700) WHERE picture = ({damaged})")
    assert main(["duplicates", str(folder)]) == 0
    assert "Not all photos have been compared yet" in capsys.readouterr().err
    assert library.index().analysed == 0
    assert listed(library) == [IDENTICAL, CERTAIN, BURST]
    compared = []
    monkeypatch.setattr(finding.comparing, "compare", lambda *pair: compared.append(pair))
    (folder / "backup/cat.jpg").unlink()
    (folder / "flower, cropped.jpg").unlink()
    Library(folder).index()
    assert compared == []
