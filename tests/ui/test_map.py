import itertools

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent

from photobrowser.errors import PhotobrowserError
from photobrowser.places import outlines
from photobrowser.places.address import Address, Name
from photobrowser.search.places import Addresses
from photobrowser.ui.map import colours, labels, motion, tiles
from photobrowser.ui.map.clusters import PITCH, ClusterTree
from photobrowser.ui.map.overlays import MAX_SCALE_WIDTH, scale_bar
from photobrowser.ui.map.page import MapPage
from photobrowser.ui.map.photos import CLOSE_ZOOM, MapPhotos
from photobrowser.ui.map.projection import MAX_ZOOM, Area, Camera, Size, Viewport, point_of
from photobrowser.ui.map.raster import SHADES, TileKey
from photobrowser.ui.tasks.scheduler import TaskGroup
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.widgets import theme

SIZE = Size(900, 600)
HAMBURG = (53.55, 9.99)
OSLO = (59.91, 10.75)
FIJI = [(-16.8, 179.9), (-16.8, -179.9)]
GERMANY = Name("Germany")
BY_ID = {
    1: Address(district=Name("Altona"), city=Name("Hamburg"), region=Name("Hamburg"), country=GERMANY),
    2: Address(city=Name("Hamburg"), region=Name("Hamburg"), country=GERMANY),
    3: Address(city=Name("<b>Oslo"), country=Name("Norway"), is_near=True),
    4: Address(city=Name("Suva"), country=Name("Fiji")),
}

quick = settings(max_examples=40)
position = st.tuples(st.floats(-90, 90), st.floats(-180, 180))
zooms = st.floats(1, MAX_ZOOM)


@st.composite
def libraries(draw):
    """Photos around a few spots, some of them at the very same position."""
    spots = np.array(draw(st.lists(position, min_size=1, max_size=5)))
    chance = np.random.default_rng(draw(st.integers(0, 1000)))
    spreads = chance.choice([0, 1e-4, 1e-2, 1, 20], (120, 1))
    return np.clip(chance.choice(spots, 120) + spreads * chance.normal(size=(120, 2)), (-90, -180), (90, 180))


def tree_of(positions):
    return ClusterTree(np.arange(len(positions)), np.array(positions, float))


def framing(positions):
    return MapPhotos(None, None, tree_of(positions)).framing(SIZE)


@pytest.fixture(scope="module")
def drawn():
    return tiles.load()


@quick
@given(libraries(), zooms)
@example(np.array([*FIJI, (-16.8, 180), (-16.8, -180), (90, 5), (90, -100), (89, 120), (-90, 0)]), 2)
def test_markers_keep_apart_and_each_area_holds_exactly_its_photos(positions, zoom):
    tree = tree_of(positions)
    viewport = Viewport.of(Camera(*positions[0], zoom), SIZE)
    markers = tree.markers(viewport)
    for one, other in itertools.combinations(markers, 2):
        assert max(abs(one.across - other.across), abs(one.down - other.down)) > PITCH - 0.01
    for cluster, _, _ in markers:
        assert np.flatnonzero(tree.area(cluster).holds(*positions.T)).tolist() == cluster.members.tolist()
    shown = {member for marker in markers for member in marker.cluster.members.tolist()}
    in_sight = viewport.box().area.holds(*positions.T) & (abs(positions[:, 0]) < 90)
    assert shown >= set(np.flatnonzero(in_sight).tolist())


@quick
@given(libraries(), st.floats(3, MAX_ZOOM), st.integers(-300, 300))
def test_panning_moves_markers_with_the_ground_and_changes_none(positions, zoom, step):
    def around_the_middle(viewport, shift):
        found = tree_of(positions).markers(viewport)
        near = [each for each in found if abs(each.across + shift - SIZE.width / 2) < 140.5]
        return {tuple(each.cluster.members): pytest.approx(each.across + shift, abs=0.01) for each in near}

    before = Viewport.of(Camera(*positions[0], zoom), SIZE)
    assert around_the_middle(before, 0) == around_the_middle(before.moved(step, 0), step)


@quick
@given(libraries())
@example(np.array([(90, 0), (-90, 0), (0, 180), (0, -90), (0, 90)]))
def test_framing_brings_every_photo_in_sight(positions):
    assert framing(positions).box().area.holds(*positions.T).all()


def test_framing_goes_the_short_way_round_and_keeps_its_distance_from_one_spot():
    assert abs(framing(FIJI).camera.longitude) == pytest.approx(180)
    assert framing(FIJI).zoom > 10
    assert framing([HAMBURG, HAMBURG]).camera == pytest.approx((*HAMBURG, CLOSE_ZOOM))
    assert framing([(np.nan, np.nan)]) is None


def test_the_best_photo_with_a_position_is_the_cover():
    tree = ClusterTree(np.array([2, 3, 0]), np.array([HAMBURG, HAMBURG, (np.nan, np.nan), HAMBURG]))
    assert (tree.cover(tree.root), len(tree.root.members)) == (3, 2)


@quick
@given(st.floats(-60, 60), st.floats(-180, 180), st.floats(4, MAX_ZOOM), st.floats(4, 20), st.floats(0, 1))
def test_the_point_under_the_pointer_stays_there_throughout_a_zoom(latitude, longitude, zoom, goal, share):
    start = Viewport.of(Camera(latitude, longitude, zoom), Size(900, 600, 1.5))
    between = start.towards(start.zoomed(goal, 100, 500), share)
    assert between.pixel_of(*start.point_at(100, 500)) == pytest.approx((100, 500), abs=0.01)
    text, length = scale_bar(between.metres_per_pixel)
    assert MAX_SCALE_WIDTH / 2.6 < length <= MAX_SCALE_WIDTH + 0.01
    assert text[0] in "125"


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ([1], "Altona, Hamburg, Germany"),
        ([1] * 50 + [2, 0], "Hamburg, Germany"),
        ([3], "near <b>Oslo, Norway"),
        ([1, 3, 3], "Norway and Germany"),
        ([1, 2, 3, 4], "Germany, Norway and elsewhere"),
        ([0], ""),
    ],
)
def test_a_cluster_is_described_by_what_its_photos_share(ids, expected):
    assert labels.description(Addresses(np.array(ids), BY_ID), np.arange(len(ids))) == expected


def test_land_and_water_are_where_they_belong_at_every_level(drawn):
    land = {"Paris": (48.86, 2.35), "pole": (-90, 0), "Chukotka": (67, 179.999), "its east": (67, -179.999)}
    water = {"Atlantic": (0, 0), "Caspian": (42, 50.5), "Superior": (47.6, -87), "Arctic": (90, 0)}
    for (name, place), level in itertools.product((land | water).items(), (4, 9, 18)):
        x, y = (min(each, 1 - 1e-12) * 2**level for each in point_of(*place))
        shades = drawn[0].draw(TileKey(level, int(x), int(y)), 64, 1)
        shade = shades[int(y % 1 * len(shades)), int(x % 1 * len(shades))]
        assert shade % SHADES == (SHADES - 1 if name in land else 0), (name, level)


def test_countries_are_named_from_afar_and_towns_from_close_by(drawn):
    def named(zoom):
        return {label.text for label in drawn[1].in_sight(Viewport.of(Camera(*HAMBURG, zoom), SIZE))}

    assert {"Germany", "Denmark", "Berlin"} <= named(5)
    assert {"Hamburg", "Ahrensburg"} <= named(10)
    assert "Ahrensburg" not in named(5)


def test_damaged_outlines_are_named(monkeypatch, tmp_path):
    (tmp_path / "outlines.npz").write_bytes(b"PK\x03\x04 cut short")
    monkeypatch.setattr(outlines, "FILE", tmp_path / "outlines.npz")
    with pytest.raises(PhotobrowserError, match=r"outlines\.npz"):
        outlines.read()


@pytest.mark.parametrize("scheduler", [True], indirect=True)
def test_the_map_by_mouse_and_keys(qtbot, qapp, scheduler, indexed_sample, drawn, monkeypatch):
    monkeypatch.setattr(tiles, "load", lambda: drawn)
    monkeypatch.setattr(motion, "GLIDE_MS", 0)
    theme.apply("light")
    catalogue = indexed_sample.snapshot().catalogue
    positions = np.full((len(catalogue), 2), np.nan)
    positions[:3] = [HAMBURG, (53.56, 9.93), OSLO]
    ids = np.zeros(len(catalogue), int)
    ids[:3] = [2, 1, 3]
    tasks = TaskGroup(scheduler)
    thumbnails = Thumbnails(indexed_sample, tasks, qapp)
    page = MapPage(thumbnails, tasks)
    qtbot.addWidget(page)
    canvas = page.canvas
    chosen = []
    page.area_chosen.connect(lambda *area: chosen.append(np.flatnonzero(Area(*area).holds(*positions.T))))

    def show(rows, fit):
        page.show_photos(catalogue, np.array(rows, int), positions, Addresses(ids, BY_ID), fit=fit)

    def markers():
        qtbot.waitUntil(lambda: canvas.motion.now == canvas.motion.goal)
        return {len(cluster.members): point.toPoint() for cluster, point in canvas.markers()}

    def colour_at(point):
        return canvas.grab().toImage().pixelColor(point * canvas.devicePixelRatioF())

    def move(point, buttons=Qt.MouseButton.NoButton):
        at = QPointF(point)
        kind = QEvent.Type.MouseMove
        qapp.sendEvent(canvas, QMouseEvent(kind, at, at, Qt.MouseButton.NoButton, buttons, plain))

    def drag(start, end, modifier):
        qtbot.mousePress(canvas, left, modifier, start)
        move(end, left)
        qtbot.wait(100)  # comes to rest, or the map would glide on
        qtbot.mouseRelease(canvas, left, modifier, end)

    left = Qt.MouseButton.LeftButton
    plain = Qt.KeyboardModifier.NoModifier
    show(range(len(catalogue)), fit=True)
    page.resize(700, 500)
    page.show()
    qtbot.waitExposed(page)
    framed = page.camera
    at = markers()
    assert sorted(at) == [1, 2]
    assert all(canvas.rect().contains(point) for point in at.values())
    assert page.show_here.text() == "Show the 3 photos here"
    north_sea = QPointF(*canvas.motion.now.pixel_of(*point_of(56, 4))).toPoint()
    assert colour_at(north_sea) == QColor(colours.LIGHT.water)
    qtbot.waitUntil(lambda: colour_at(at[2]) not in (theme.colour("pressed"), QColor(colours.LIGHT.land)))
    assert (
        colour_at(QPointF(*canvas.motion.now.pixel_of(*point_of(58, 15.5))).toPoint()) == colours.LIGHT.land
    )

    move(at[2])
    assert canvas.describe(canvas.pointed) == "Hamburg, Germany\n2 photos"
    qtbot.mouseClick(canvas, left, plain, at[2])
    drag(at[1] + QPoint(40, 40), at[1] - QPoint(40, 40), Qt.KeyboardModifier.ShiftModifier)
    drag(QPoint(5, 5), QPoint(50, 50), Qt.KeyboardModifier.ShiftModifier)  # holds none
    qtbot.mouseClick(page.show_here, left)
    assert [each.tolist() for each in chosen] == [[0, 1], [2], [0, 1, 2]]

    drag(at[2], at[2] - QPoint(60, 30), plain)
    pointer = markers()[2]
    assert pointer == at[2] - QPoint(60, 30)
    assert len(chosen) == 3
    point = QPointF(pointer)
    wheel = (QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, plain, Qt.ScrollPhase.NoScrollPhase, False)
    qapp.sendEvent(canvas, QWheelEvent(point, point, *wheel))
    pinch = (Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice(), 2)
    qapp.sendEvent(canvas, QNativeGestureEvent(*pinch, point, point, point, 1.0, QPointF()))
    assert (markers()[2] - pointer).manhattanLength() <= 4
    assert page.camera.zoom == pytest.approx(framed.zoom + 2)
    qtbot.keyClick(canvas, Qt.Key.Key_Return)
    assert chosen[-1].tolist() == [0, 1]

    before = page.camera
    qtbot.keyClick(canvas, Qt.Key.Key_Right)
    qtbot.keyClick(canvas, Qt.Key.Key_Minus)
    assert page.camera.longitude > before.longitude
    assert page.camera.zoom == pytest.approx(before.zoom - 1)
    qtbot.mouseDClick(canvas, left, plain, QPoint(20, 20))
    assert page.camera.zoom == pytest.approx(before.zoom)
    qtbot.keyClick(canvas, Qt.Key.Key_Home)
    assert page.camera == pytest.approx(framed)

    show([2], fit=False)
    assert (page.camera, list(markers())) == (pytest.approx(framed), [1])
    page.focus_on(*OSLO)
    assert markers() == {1: QPoint(350, 250)}
    page.camera = before
    assert page.camera == pytest.approx(before)
    show([], fit=True)
    assert not markers()
    assert page.show_here.isHidden()
    thumbnails.close()
