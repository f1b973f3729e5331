"""Which photos are screenshots and documents, and the order in which text is read."""

import shutil
import unicodedata
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from photobrowser import Library
from photobrowser.indexing import paperwork
from photobrowser.indexing.picture_text.order import likeliest_first, likely_seconds
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines, lettering
from photobrowser.networks.ocr import TextLine
from photobrowser.photos.screenshots import is_size_of_screen, says_screenshot
from photobrowser.store import database, photos, picture_texts, properties
from photobrowser.store import paperwork as stored
from photobrowser.training import made_pictures
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE, copy_with_library, found, shoot
from tests.quick import index_in_process

SCREENSHOTS = {"chat.png", "IMG_0001.PNG", "Bildschirmfoto 2024-01-02 um 10.15.00.jpg", "Screenshots/a.jpg"}
DOCUMENTS = {"page.jpg", "monitor.jpg"}
PHOTOS = {"jetty.jpg", "Screenshots/from the camera.jpg", "wallpaper.png", "sign.jpg"}
UNSEEN = 1001  # a seed that the shipped weights have not learned from
IOS = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description rdf:about="" xmlns:exif="http://ns.adobe.com/exif/1.0/">'
    "<exif:UserComment>Screenshot</exif:UserComment></rdf:Description></rdf:RDF></x:xmpmeta>"
)


@pytest.fixture(scope="module")
def indexed(tmp_path_factory, networks):
    folder = tmp_path_factory.mktemp("paperwork") / "photos"
    shoot(CAT, folder / "Bildschirmfoto 2024-01-02 um 10.15.00.jpg")
    shoot(DOGS, folder / "Screenshots/a.jpg")
    shoot(COFFEE, folder / "Screenshots/from the camera.jpg", camera="X-T4")
    shoot(JETTY, folder / "jetty.jpg")
    marked = PngImagePlugin.PngInfo()
    marked.add_itxt("XML:com.adobe.xmp", IOS)
    Image.open(SAMPLE / FLOWER).resize((200, 150)).save(folder / "IMG_0001.PNG", pnginfo=marked)
    dune = Image.open(SAMPLE / "landscapes/dune.jpg")
    dune.resize((1280, 720)).save(folder / "wallpaper.png", compress_level=0)
    grounds = [SAMPLE / "landscapes/bridge.jpg"]
    made_pictures.screenshot(Random(UNSEEN), grounds).save(folder / "chat.png")
    made_pictures.document(Random(UNSEEN), grounds).save(folder / "page.jpg")
    made_pictures.lettered(Random(UNSEEN), grounds).save(folder / "sign.jpg")
    camera = Image.Exif()
    camera[0x0110] = "X-T4"
    made_pictures.screenshot(Random(UNSEEN + 1), grounds).save(folder / "monitor.jpg", exif=camera)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHOTOBROWSER_HOME", str(folder.with_name("home")))
        index_in_process(patch)
        Library(folder).index(engine="fast")
        return OpenLibrary.of(folder)


@pytest.fixture
def folder(indexed, tmp_path, quick):
    return copy_with_library(indexed, tmp_path, "paperwork")


def test_they_are_found_without_reading_any_text_by_either_engine(folder):
    library = Library(folder)
    for engine in engines.names():
        library.index(engine=engine)
        assert set(found(library, "is:screenshot")) == SCREENSHOTS
        assert set(found(library, "is:Documents")) == DOCUMENTS
        assert set(found(library, "is:screenshot is:document")) == SCREENSHOTS | DOCUMENTS
        assert set(found(library, "-is:screenshot -is:document")) == PHOTOS
        with database.read_transaction(OpenLibrary.of(folder).directory) as db:
            paths = {photos.record(db, path).picture: path for path in SCREENSHOTS | DOCUMENTS | PHOTOS}
            order = [paths[picture] for picture in likeliest_first(db, paths)]
            assert likeliest_first(db, []) == []
        assert set(order[:3]) == DOCUMENTS | {"chat.png"}
        assert set(order[3:6]) == SCREENSHOTS - {"chat.png"}
        assert order[6] == "sign.jpg"


def test_a_document_is_expected_to_take_longer_than_a_large_photo_and_that_than_a_small_one(indexed):
    with database.read_transaction(indexed.directory) as db:
        unread = picture_texts.unread(db)
        page, small = (unread[photos.record(db, path).picture] for path in ("page.jpg", "jetty.jpg"))
        seconds = likely_seconds(db, [page, replace(small, pixels=12_000_000), small])
    assert seconds[0] > 2 * seconds[1] > 3 * seconds[2] > 0


def test_a_new_name_counts_and_a_copy_is_one_with_its_stack(folder):
    (folder / "Screenshots/a.jpg").rename(folder / "dogs.jpg")
    shutil.copy(folder / "jetty.jpg", folder / "スクリーンショット 2024-01-02.jpg")
    library = Library(folder)
    library.index()
    assert set(found(library, "is:screenshot")) == SCREENSHOTS - {"Screenshots/a.jpg"} | {"jetty.jpg"}


def test_a_run_that_finds_the_same_writes_nothing(indexed):
    with database.open_for_writing(indexed.directory) as db:
        before = properties.revision(db)
        paperwork.update(db)
        database.commit(db)
        assert properties.revision(db) == before


def rows_of_text(count, letters, height):
    tops = np.arange(count) * height
    return [
        TextLine("x" * letters, ((0.1, y), (0.9, y), (0.9, y + height), (0.1, y + height)), 1) for y in tops
    ]


@pytest.mark.parametrize(
    ("odds", "lines", "is_document"),
    [
        (-1.5, None, False),
        (-1.5, rows_of_text(8, 20, 0.04), True),
        (-1.5, rows_of_text(1, 8, 0.3), False),  # a large sign
        (-1.5, rows_of_text(8, 20, 0.002), False),  # a street of shops
        (-6, rows_of_text(8, 20, 0.04), False),
        (0.5, None, True),
        (0.5, [], False),
        (3, [], True),  # in a script that is not read
    ],
)
def test_the_text_decides_where_the_look_leaves_doubt(folder, odds, lines, is_document):
    with database.write_transaction(OpenLibrary.of(folder).directory) as db:
        record = photos.record(db, "sign.jpg")
        scores, _ = paperwork.scores_of(db, np.array([record.picture]))
        scores.values[record.picture, lettering.DOCUMENT] = odds
        stored.save_scores(db, scores)
        if lines is not None:
            picture_texts.put(db, record.picture, lines)
        paperwork.update(db)
        assert (record.id in stored.load(db).documents) == is_document


@pytest.mark.parametrize(
    "name",
    [
        "Screenshot_20240102_101500_Calendar.jpg",
        "Screen Shot 2019-07-14 at 10.15.00.png",
        "Capture d’écran 2024-01-02 à 10.15.00.png",
        "Capture d'écran (3).png",
        "Captura_de_pantalla_2024.png",
        "Снимок экрана 2024-01-02 в 10.15.00.png",
        "Ekran Görüntüsü (1).png",
        "스크린샷 2024-01-02.png",
        "屏幕截图 2024-01-02 101500.png",
        "QQ截图20240102101500.png",
        "Ảnh màn hình 2024-01-02.png",
    ],
)
def test_names_of_screenshots_in_either_unicode_form(name):
    assert all(says_screenshot(unicodedata.normalize(form, name)) for form in ("NFC", "NFD"))


def test_names_and_sizes_of_photos():
    assert not any(
        map(says_screenshot, ["", "IMG_0001.PNG", "Capture One", "sunscreen shot.jpg", "a\udcff.jpg"])
    )
    assert not any(is_size_of_screen(*size) for size in [(4032, 3024), (1080, 1080), (1440, 1920), (0, 0)])
    assert all(is_size_of_screen(*size) for size in [(1170, 2532), (2400, 1080), (1920, 1080)])
