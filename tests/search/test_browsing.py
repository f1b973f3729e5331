"""Similar photos, topics and suggestions."""

import pytest

from photobrowser import PhotobrowserError
from tests.folders import (
    CAT,
    COFFEE,
    DOGS,
    FLOWER,
    JETTY,
    SAMPLE_PHOTOS,
    captions,
    variant,
)


def test_similar_photos_by_picture_and_by_caption(library, folder):
    variant(CAT, folder / "another.jpg")
    library.index()
    library.set_caption(JETTY, "Chelsea the cat, who has green eyes")
    by_picture, by_caption = (library.similar(CAT, blend=blend) for blend in (0, 1))
    assert (by_picture[0].path, by_caption[0].path) == ("another.jpg", JETTY)
    assert {each.path for each in by_picture} == {*SAMPLE_PHOTOS, "another.jpg"} - {CAT}


def test_any_picture_file_is_a_reference(library, tmp_path):
    variant(DOGS, tmp_path / "outside.png")
    assert library.similar(tmp_path / "outside.png", limit=1)[0].path == DOGS
    (tmp_path / "broken.jpg").write_text("no picture")
    with pytest.raises(PhotobrowserError, match=r"broken\.jpg.*not a picture"):
        library.similar(tmp_path / "broken.jpg")


def test_the_slider_works_with_nothing_written(library, folder):
    (folder / "captions.csv").unlink()
    library.index()
    by_picture, by_words = ([each.path for each in library.similar(FLOWER, blend=blend)] for blend in (0, 1))
    assert by_picture != by_words
    assert "plants/marigold.jpg" in by_words[:3]


def test_suggestions_are_never_stored(library, folder):
    variant(COFFEE, folder / "new.jpg")
    library.index()
    suggested = library.describe("new.jpg")
    assert {"cup", "coffee", "table"} & set(suggested.words)
    assert suggested.captions[0] == captions(library)[COFFEE][0]
    assert captions(library)["new.jpg"] == []
