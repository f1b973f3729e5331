"""Places, the map, trips and a photo's occasion, in the real window."""

import datetime
import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from photobrowser.photos.metadata.description import Position, Shot
from photobrowser.phrases import byte_count
from photobrowser.search.facets import date_phrases
from photobrowser.ui.details.camera_and_file import spoken_exposure
from photobrowser.ui.views import occasion
from photobrowser.ui.views.view import View
from tests.folders import CAT, COFFEE, DOGS, JETTY, SAMPLE, SAMPLE_PHOTOS
from tests.ui.user import LEFT, PLAIN

EDINBURGH, STIRLING, HAMBURG = (55.95, -3.19), (56.12, -3.94), (53.55, 9.99)
SCOTLAND = SAMPLE_PHOTOS[5:17]
PERSON = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:e="http://iptc.org/std/Iptc4xmpExt/2008-02-29/"><e:PersonInImage><rdf:Bag>
<rdf:li>{}</rdf:li></rdf:Bag></e:PersonInImage></rdf:Description></rdf:RDF></x:xmpmeta>"""


def tag(folder, path, taken, position):
    """Only the metadata changes, so the photo needs no analysis."""
    exif = Image.Exif()
    exif[0x0110] = "Brownie <b>2</b>"
    exif.get_ifd(0x8769).update({0x9003: taken, 0x829A: 1 / 250, 0x829D: 2.8})
    latitude, longitude = position
    sides = {1: "NS"[latitude < 0], 3: "EW"[longitude < 0]}
    exif.get_ifd(0x8825).update(sides | {2: (abs(latitude), 0, 0), 4: (abs(longitude), 0, 0)})
    block = exif.tobytes()
    data = (SAMPLE / path).read_bytes()
    (folder / path).write_bytes(data[:2] + b"\xff\xe1" + (len(block) + 2).to_bytes(2) + block + data[2:])


@pytest.fixture
def traveller(user, folder, library, quick, monkeypatch):
    monkeypatch.setattr(date_phrases, "today", lambda: datetime.date(2020, 5, 15))
    for number, path in enumerate(SCOTLAND):
        tag(
            folder, path, f"2015:05:{14 + number // 4} 1{number % 4}:00:00", (EDINBURGH, STIRLING)[number > 7]
        )
    tag(folder, CAT, "2017:09:09 14:05:00", HAMBURG)
    for path, name in {CAT: "Ann &amp; Bo", DOGS: "Ann &amp; Bo", COFFEE: "Ann &amp; Bo Smith"}.items():
        (folder / f"{path}.xmp").write_text(PERSON.format(name))
    library.index()
    user.open(folder)
    return user


def click_card(user, page, title):
    number = next(at for at, (_, card) in enumerate(page.items) if card and card.title == title)
    index = page.model().index(number, 0)
    page.scrollTo(index)
    user.click_at(page.viewport(), page.visualRect(index).center())


def test_one_step_leads_from_a_photo_to_its_day_place_trip_and_people(traveller, monkeypatch):
    user = traveller
    pages = user.browser.pages
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()) or True)
    user.click_photo(SCOTLAND[5])
    said = user.reads(user.browser.details)
    assert {"Caption", "When and where", "Camera and file", "Brownie <b>2</b>"} <= set(said.splitlines())
    assert "f/2.8 · 1/250 s" in said and "Why it matched" not in said
    for line, title, photos in (
        ("Fri 15 May 2015, 11:00", "Friday 15 May 2015", SCOTLAND[4:8]),
        ("Scotland, May 2015", "Scotland, May 2015", SCOTLAND),
    ):
        user.click(line)
        assert (pages.title.text(), set(user.shown)) == (title, set(photos))
        assert user.grid.selected == {SCOTLAND[5]}
    assert user.shown == SCOTLAND  # a trip reads from its beginning
    user.press("Ctrl+Shift+P")
    assert (pages.title.text(), set(user.shown)) == ("Edinburgh", set(SCOTLAND[:8]))
    assert not opened
    user.click("Open in a web map")
    assert opened == [occasion.web_map(Position(*EDINBURGH))]
    user.click("55.9500° N, 3.1900° W")
    assert pages.map.page.camera[:2] == pytest.approx(EDINBURGH)

    user.click_view(View.on_this_day())
    assert (pages.title.text(), set(user.shown)) == ("On this day", set(SCOTLAND[4:8]))
    user.click_view(View())
    user.click_photo(DOGS)
    assert "No date or place is recorded." in user.reads() and "web map" not in user.reads()
    assert not user.window.menus.actions["Its day"].isEnabled()
    user.click("Show all photos of Ann & Bo")
    assert set(user.shown) == {CAT, DOGS}
    user.press("Alt+Left")
    assert (len(user.shown), user.grid.selected) == (30, {DOGS})


def test_places_the_map_and_renaming_a_trip(traveller, library, qtbot):
    user = traveller
    pages = user.browser.pages
    user.click_view(View("places"))
    assert [(card.title, card.count) for card in pages.places.cards] == [
        ("United Kingdom", 12),
        ("Germany", 1),
        ("Edinburgh", 8),
        ("Stirling", 4),
        ("Hamburg", 1),
    ]
    click_card(user, pages.places, "Stirling")
    assert set(user.shown) == set(SCOTLAND[8:]) and "Scotland, United Kingdom" in user.reads(pages)

    user.click_view(View("map"))
    assert "13 of 30 photos have a position" in user.reads()
    user.search("Scotland")
    user.wait(lambda: "Show the 12 photos here" in user.reads())
    pages.map.page.camera = (*STIRLING, 12)
    user.wait(lambda: "Show the 4 photos here" in user.reads())
    user.click("Show the 4")
    assert set(user.shown) == set(SCOTLAND[8:])
    user.click("Show these photos on the map")  # with those around the area again
    assert "12 matches" in user.reads() and pages.map.page.camera == pytest.approx((*STIRLING, 12))
    user.click_view(View("trips"))
    user.press("Alt+Left")
    assert pages.map.isVisible() and pages.map.page.camera == pytest.approx((*STIRLING, 12))

    user.press("Alt+Right")
    click_card(user, pages.trips, "Scotland, May 2015")
    user.click("Show these photos on the map")  # an area of a trip's map is still within the trip
    user.wait(lambda: "Show the 12 photos here" in user.reads())
    user.click("Show the 12")
    assert JETTY in user.shown and len(user.browser.view.request.chosen) == 2
    user.click("Remove: in this area")
    user.click("Rename this trip")
    dialog = QApplication.activeModalWidget()
    qtbot.keyClicks(dialog.focusWidget(), "Granny's <80th>")
    qtbot.mouseClick(dialog.action, LEFT, PLAIN)
    user.activate()
    user.wait(lambda: pages.title.text() == "Granny's <80th>")
    assert [trip.label for trip in library.trips()] == ["Granny's <80th>"]
    user.press("Ctrl+Z")
    user.wait(lambda: pages.title.text() == "Scotland, May 2015")


def test_a_library_without_places_says_so_and_lists_none(viewing):
    assert View("places") not in viewing.browser.sidebar.entries
    for keys, said in (
        ("Ctrl+5", "No places"),
        ("Ctrl+6", "No photo has a position"),
        ("Ctrl+7", "No trips"),
        ("Ctrl+8", "Nothing on this day"),
    ):
        viewing.press(keys)
        assert said in viewing.reads()


@pytest.mark.parametrize(
    ("shot", "said"),
    [
        (Shot(None, 0.004, 2.8, 200, 23.0), "23 mm · f/2.8 · 1/250 s · ISO 200"),
        (Shot(exposure_time=0.5, f_number=1.7999, focal_length=3.99), "4 mm · f/1.8 · 0.5 s"),
        (Shot(exposure_time=30.0), "30 s"),
        (Shot(), ""),
    ],
)
def test_exposure_reads_as_on_a_camera(shot, said):
    assert spoken_exposure(shot) == said


def test_sizes():
    counts = 12, 45_600, 999_600, 3_450_001, 34_000_000, 1_500_000_000
    assert [byte_count(each) for each in counts] == ["1 kB", "46 kB", "1.0 MB", "3.5 MB", "34 MB", "1.5 GB"]


def test_a_launch_loads_neither_the_map_nor_what_reads_metadata():
    late = {"exiv2", "lxml", "tzfpy", "photobrowser.ui.map.page", "photobrowser.places.gazetteer"}
    script = f"import sys, photobrowser.ui.shell.window; print(*{late} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
