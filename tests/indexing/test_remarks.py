"""Text that is searched and is no caption, and filler that only the whole library shows."""

import pytest
from PIL import Image

from photobrowser import Library
from photobrowser.library import OpenLibrary
from photobrowser.photos.metadata.fillers import is_filler
from photobrowser.store import database, texts
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, captions, found, shoot
from tests.photos.packets import bag, xmp

YEAR = ["2019-01-05", "2019-04-20", "2019-11-02"]


@pytest.mark.parametrize(
    ("bearers", "photos", "days", "expected"),
    [
        (3, 3, YEAR, True),
        (95, 100, YEAR, True),
        (50, 100, YEAR, False),
        (9, 9, [f"2019-07-{day:02}" for day in range(1, 28, 3)], False),
        (9, 9, ["2000-01-01", "2019-07-01", "2019-07-09"], False),
    ],
)
def test_filler_is_on_a_cameras_photos_whatever_the_occasion(bearers, photos, days, expected):
    assert is_filler(bearers, photos, days) == expected


def test_remarks_are_found_and_never_shown(tmp_path, quick):
    folder = tmp_path / "photos"
    for number, (source, day) in enumerate(zip((CAT, DOGS, COFFEE), YEAR, strict=True)):
        shoot(source, folder / f"{number}.jpg", f"{day} 10:15:00", "Acme 1", "Zorbex Vivid")
    with Image.open(folder / "0.jpg") as image:
        image.load()
        image.save(folder / "0.jpg", exif=image.getexif(), xmp=xmp("Asleep again").encode())
    shoot(JETTY, folder / "jetty.jpg", description="Somewhere north")
    (folder / "jetty.jpg.json").write_text('{"description": "Evening at Tarnwick"}')
    shoot(FLOWER, folder / "tagged.jpg")
    (folder / "tagged.xmp").write_text(xmp(more=bag("digiKam:TagsList", "Allotments/Quillfeld/Plot")))
    library = Library(folder)
    library.index()
    shown = {"0.jpg": ["Asleep again"], "1.jpg": [], "2.jpg": [], "jetty.jpg": ["Evening at Tarnwick"]}
    assert captions(library) == shown | {"tagged.jpg": []}
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        in_use = sorted(line for _, _, lines in texts.of_analysed_stacks(db) for line in lines)
    assert in_use == ["Asleep again", "Evening at Tarnwick", "Plot"]
    assert sorted(found(library, "zorbex")) == ["0.jpg", "1.jpg", "2.jpg"]
    assert found(library, "Quillfeld") == ["tagged.jpg"]
    assert found(library, "allotment")[0] == "tagged.jpg"
    assert found(library, '"somewhere north"') == ["jetty.jpg"]

    library.set_caption("jetty.jpg", "A jetty")
    assert found(library, '"somewhere north"') == found(library, '"Tarnwick"') == []
    library.set_caption("jetty.jpg", "")
    assert found(library, '"somewhere north"') == ["jetty.jpg"]

    # With one photo gone the rest are too few to tell, and a new .picasa.ini is noticed.
    (folder / "0.jpg").unlink()
    (folder / ".picasa.ini").write_text("[tagged.jpg]\ncaption=Yellow\nstar=yes")
    assert library.index().analysed == 0
    now = captions(library)
    assert (now["1.jpg"], now["tagged.jpg"]) == (["Zorbex Vivid"], ["Yellow"])
    assert [photo.path for photo in library.photos() if photo.favourite] == ["tagged.jpg"]
