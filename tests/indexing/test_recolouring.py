import io

from PIL import Image

from photobrowser import Library
from photobrowser.indexing.recolouring import UNCHECKED
from photobrowser.library import OpenLibrary
from photobrowser.photos.formats import colour_codes
from photobrowser.store import database, photos, pictures, properties
from tests.folders import captions
from tests.photos.test_colour_codes import RED, coded, light_of


def test_an_upgraded_library_analyses_just_its_hdr_photos_again(tmp_path, quick, monkeypatch):
    def stored():
        with database.read_transaction(directory) as db:
            record = photos.record(db, "hdr.png")
            return record.key, Image.open(io.BytesIO(pictures.thumbnail(db, record.picture))).getpixel((9, 9))

    folder = tmp_path / "photos"
    folder.mkdir()
    (folder / "hdr.png").write_bytes(coded("PNG", light_of(RED), 9, 16))
    (folder / "plain.png").write_bytes(coded("PNG", light_of(RED), 1, 13))
    library = Library(folder)
    with monkeypatch.context() as first_release:
        first_release.setattr(colour_codes, "of_file", lambda _: None)
        library.index()
    library.set_caption("hdr.png", "Red")
    directory = OpenLibrary.of(folder).directory
    key, dull = stored()
    with database.write_transaction(directory) as db:
        properties.put(db, UNCHECKED, None)
    assert [library.index().analysed for _ in range(2)] == [1, 0]
    assert stored()[0] == key and stored()[1][0] > 210 > dull[0]
    assert captions(library) == {"hdr.png": ["Red"], "plain.png": []}
