"""The pass that gives photos their addresses."""

import pytest
from PIL import Image

from photobrowser import Library
from photobrowser.errors import Offline
from photobrowser.library import OpenLibrary
from photobrowser.places import gazetteer, table
from photobrowser.store import database, places
from tests.folders import CAT, shoot
from tests.photos.packets import xmp


def test_addresses_follow_the_photos_and_the_table(tmp_path, quick, monkeypatch):
    folder = tmp_path / "photos"
    shoot(CAT, folder / "cat.jpg")
    loads = []
    loaded = table.load()
    monkeypatch.setattr(table, "load", lambda: loads.append(1) or loaded)
    library = Library(folder)

    def stored():
        with database.read_transaction(OpenLibrary.of(folder).directory) as db:
            return [address.label for address in places.addresses(db).values()]

    library.index()
    assert (stored(), len(loads)) == ([], 0)

    exif = Image.Exif()
    exif.get_ifd(0x8825).update({1: "N", 2: (53.552, 0, 0), 3: "E", 4: (9.935, 0, 0)})
    Image.open(folder / "cat.jpg").copy().save(folder / "cat.jpg", exif=exif)
    library.index()
    library.index()
    library.search("Hamburg")
    assert (stored(), len(loads)) == (["Altona, Hamburg, Germany"], 1)

    city = '<photoshop:City xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/">München</photoshop:City>'
    (folder / "cat.xmp").write_text(xmp(more=city), "utf-8")
    library.index()
    assert (stored(), len(loads)) == (["Munich, Bavaria, Germany"], 2)

    monkeypatch.setattr(gazetteer, "METHOD", gazetteer.METHOD + 1)
    folder.rename(tmp_path / "unplugged")
    with pytest.raises(Offline):
        library.index()
    assert len(loads) == 3
    assert [photo.place.city for photo in library.photos()] == ["Munich"]
