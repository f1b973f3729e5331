"""The stored library of format 1 opens whole. It is never made again.

It is of six sample photos, with both engines, two typed captions and a renamed topic.
"""

import shutil
from pathlib import Path

from photobrowser import Library
from photobrowser.library import OpenLibrary
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, captions, found, place, write_table

PHOTOS = {
    "cat.jpg": CAT,
    "dogs.jpg": DOGS,
    "coffee.jpg": COFFEE,
    "out/flower.jpg": FLOWER,
    "out/Überfahrt.jpg": JETTY,
}


def test_it_opens_whole(home, tmp_path, networks):
    shutil.copytree(Path(__file__).with_name("format-1"), home / "libraries" / "stored")
    OpenLibrary(home / "libraries" / "stored").locate(tmp_path)
    library = Library(tmp_path)

    def check():
        assert captions(library) == {
            "cat.jpg": ["Chelsea, typed again"],
            "coffee.jpg": [],
            "dogs.jpg": ["Two dogs at a window"],
            "out/copy of cat.jpg": [],
            "out/flower.jpg": [],
            "out/Überfahrt.jpg": ["Zoë am Steg"],
        }
        assert OpenLibrary.of(tmp_path).typed.earlier_captions("cat.jpg") == [
            "Chelsea, typed again",
            "Chelsea",
        ]
        assert found(library, "zoe")[0] == "out/Überfahrt.jpg"
        assert "Our things" in [topic.label for topic in library.topics()]

    check()
    write_table(place(tmp_path, PHOTOS | {"out/copy of cat.jpg": CAT}), {"dogs.jpg": "Two dogs at a window"})
    assert library.index().analysed == 0
    check()
    assert found(library, "eine Tasse Kaffee")[0] == "coffee.jpg"
