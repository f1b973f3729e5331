"""Similar photos, topics and suggestions."""

import pytest

from photobrowser import Library, PhotobrowserError
from tests.folders import (
    CAT,
    COFFEE,
    DOGS,
    FLOWER,
    JETTY,
    SAMPLE_PHOTOS,
    captions,
    place,
    variant,
    write_table,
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


def test_a_few_more_photos_do_not_reshuffle_the_topics(library, folder):
    before = library.topics()
    assert {path for topic in before for path in topic.photos} <= set(SAMPLE_PHOTOS)
    words = {word for topic in before for word in topic.words}
    assert not words & {"the", "a", "of", *(f"{word}s" for word in words)}
    variant(CAT, folder / "new.jpg")
    library.index()
    after = library.topics()
    assert [topic.words for topic in after] == [topic.words for topic in before]
    assert any("new.jpg" in topic.photos for topic in after)
    library.index(topics=8)
    assert len(before) < len(library.topics()) <= 8


def test_topics_are_in_the_captions_language(tmp_path, networks):
    place(tmp_path, {f"{number}.jpg": path for number, path in enumerate(SAMPLE_PHOTOS[:8])})
    texts = [
        "Die Hunde spielen mit dem Ball",
        "Ein Hund und ein Ball",
        "Wir wandern in den Bergen",
        "Auf dem Berg",
    ]
    write_table(tmp_path, {f"{number}.jpg": texts[number % 4] for number in range(8)})
    library = Library(tmp_path)
    library.index()
    words = {word for topic in library.topics() for word in topic.words}
    assert {"Hund", "Ball", "Berg"} <= words
    assert not words & {"Hunde", "die", "Die", "dem", "und"}


def test_suggestions_are_never_stored(library, folder):
    variant(COFFEE, folder / "new.jpg")
    library.index()
    suggested = library.describe("new.jpg")
    assert {"cup", "coffee", "table"} & set(suggested.words)
    assert suggested.captions[0] == captions(library)[COFFEE][0]
    assert captions(library)["new.jpg"] == []
