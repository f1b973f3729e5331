"""Videos in a library: finding them, their frames, and turning them off and on."""

import io
import os
import shutil
import time
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageOps

from photobrowser import Library, extras
from photobrowser.indexing import accelerator, analysis, tasks, video_tasks
from photobrowser.jobs import Control, ignore
from photobrowser.library import OpenLibrary
from photobrowser.library.export.photos import ExportOptions, export_photos
from photobrowser.library.open_photo import OpenPhoto
from photobrowser.networks import kcca_model, resnet, siglip
from photobrowser.photos.formats import decoding
from photobrowser.store import database, hung_videos, kept_pixels, pictures, spaces, vectors, videos
from photobrowser.workers import TimedOut, Worker
from tests.clips import make_clip, scene
from tests.folders import CAT, DOGS, JETTY, SAMPLE, captions, contents, shoot

pytestmark = pytest.mark.usefixtures("quick")
CLIP = "clip.mp4"


@pytest.fixture
def folder(tmp_path):
    """A photo, and a video of a cat and then of dogs."""
    shoot(JETTY, tmp_path / "photos/jetty.jpg")
    make_clip(tmp_path / "photos" / CLIP, [SAMPLE / CAT, SAMPLE / DOGS], 3)
    return (tmp_path / "photos").resolve()


@pytest.fixture(autouse=True)
def never_read_whole(monkeypatch):
    read_photo = decoding.read_photo

    def read(file):
        assert file.suffix.lower() not in (".mp4", ".mov"), f"{file} was read whole"
        return read_photo(file)

    monkeypatch.setattr(decoding, "read_photo", read)


def frames(folder, space):
    """For each frame in the index, its second and whether it has a thumbnail and a vector."""
    with database.read_transaction(OpenLibrary.of(folder).directory) as db:
        every = videos.frames(db)
        return [
            (second, pictures.thumbnail(db, frame) is not None, vectors.one(db, space, frame) is not None)
            for frame, second in zip(every.pictures.tolist(), every.seconds.tolist(), strict=True)
        ]


def has_both_scenes(folder, space):
    found = frames(folder, space)
    return [(second < 3, *rest) for second, *rest in found] == [(True, True, True), (False, True, True)]


def forbid_decoding(patch):
    for name in ("read_video", "frame_at"):
        patch.setattr(video_tasks, name, lambda file, *_: pytest.fail(f"{file} was decoded again"))


def test_videos_are_counted_until_they_are_turned_on(library, folder):
    report = library.index()
    assert (report.photos, report.videos_left_out, report.failed, report.warnings) == (1, 1, (), ())
    assert OpenLibrary.of(folder).videos_left_out() == 1
    report = library.index(videos=True)
    assert (report.photos, report.analysed, report.videos_left_out) == (2, 1, 0)
    assert [(each.kind, each.duration, each.width) for each in library.photos()] == [
        ("video", pytest.approx(6), 160),
        ("photo", None, 320),
    ]
    assert has_both_scenes(folder, spaces.projections(kcca_model.current()))
    assert library.similar(str(SAMPLE / CAT))[0].path == CLIP


def test_a_move_and_a_copy_cost_no_analysis_and_keep_what_was_typed(library, folder, monkeypatch):
    library.index(videos=True, sidecars=True)
    library.set_caption(CLIP, "Pets")
    assert b"Pets" in (folder / "clip.mp4.xmp").read_bytes()
    forbid_decoding(monkeypatch)
    (folder / CLIP).rename(folder / "renamed.mp4")
    assert library.index().analysed == 0
    assert captions(library)["renamed.mp4"] == ["Pets"]
    shutil.copy(folder / "renamed.mp4", folder / "the copy.mp4")
    assert library.index().analysed == 0
    assert [(each.kind, each.photos) for each in library.duplicates()] == [
        ("identical", ("renamed.mp4", "the copy.mp4"))
    ]


@pytest.mark.parametrize(("then", "expected"), [((DOGS,), ["Pets"]), ((JETTY,), [])])
def test_a_caption_passes_to_an_edit_and_not_to_a_video_with_the_same_start(library, folder, then, expected):
    library.index(videos=True)
    library.set_caption(CLIP, "Pets")
    make_clip(folder / CLIP, [SAMPLE / each for each in (CAT, *then)], 2, size=(128, 96))
    library.index()
    assert captions(library)[CLIP] == expected


def test_one_poster_makes_no_duplicates(library, folder):
    (folder / CLIP).unlink()
    scene(1, (320, 240)).save(folder / "still.jpg")
    for name, then, size in (("a.mp4", 2, (320, 240)), ("b.mp4", 3, (160, 120))):
        make_clip(folder / name, [scene(1), scene(then)], size=size)
    library.index(videos=True)
    assert library.duplicates() == []
    assert len(OpenLibrary.of(folder).snapshot()) == 4


@pytest.mark.parametrize("is_alone", [False, True])
def test_turning_them_off_and_on_loses_nothing_and_alarms_nobody(library, folder, is_alone):
    if is_alone:
        (folder / "jetty.jpg").unlink()
    (folder / "captions.csv").write_text("file,caption\nclip.mp4,From the table\n")
    library.index(videos=True)
    library.set_caption(CLIP, "Pets")
    library.mark(CLIP, rating=4, album="Best", hidden=True)
    before = library.photos()
    assert before[0].captions == ("Pets", "From the table")

    report = library.index(videos=False)
    assert (report.photos, report.videos_left_out, report.failed, report.warnings) == (
        1 - is_alone,
        1,
        (),
        (),
    )
    typed = OpenLibrary.of(folder).typed
    assert typed.waiting_captions() == typed.waiting_marks() == []
    assert CLIP not in [each.path for each in library.search("cat", all=True).results]
    assert not any(has_thumbnail for _, has_thumbnail, _ in frames(folder, spaces.FEATURES))

    assert library.index(videos=True).analysed == 0
    assert library.photos() == before
    assert has_both_scenes(folder, spaces.FEATURES)


def test_without_the_extra_videos_stay_as_they_are(library, folder, monkeypatch):
    library.index(videos=True)
    library.set_caption(CLIP, "Pets")
    before = library.photos()
    make_clip(folder / "new.mp4", [scene(1)])
    monkeypatch.setattr(extras, "VIDEOS", replace(extras.VIDEOS, module="not_installed"))
    forbid_decoding(monkeypatch)
    report = library.index()
    assert (library.photos(), report.failed, report.videos_left_out) == (before, (), 0)
    (warning,) = report.warnings
    assert "pip install" in warning.reason


def test_the_later_engine_has_the_frames_from_kept_pixels(library, folder, monkeypatch):
    (folder / "jetty.jpg").unlink()
    analyse, kept = analysis.analyse, []

    def after_each_pass(job, *rest):
        analysed = analyse(job, *rest)
        kept.append(len(kept_pixels.names(job.directory)))
        forbid_decoding(monkeypatch)
        return analysed

    monkeypatch.setattr(analysis, "analyse", after_each_pass)
    library.index(videos=True, engine="detailed")
    assert kept == [2, 0]
    assert has_both_scenes(folder, siglip.ANALYSER.space)


def test_frames_whose_thumbnails_are_too_small_are_decoded_again(library, folder):
    make_clip(folder / CLIP, [scene(1)], size=(960, 240))
    library.index(videos=True)
    opened = OpenLibrary.of(folder)
    video = opened.record_at_hand(CLIP)
    seen = tasks.analyse(folder / CLIP, None, [siglip.NAME], opened.directory, video.picture, [siglip.NAME])
    assert seen.key == video.key
    assert list(seen.frames) == [second for second, *_ in frames(folder, spaces.FEATURES)]
    assert list(seen.shown.pixels) == [siglip.NAME]


def test_the_networks_get_no_black_bars_inside_the_library_or_outside(library, folder):
    make_clip(folder / CLIP, [ImageOps.pad(scene(1, (160, 60)), (160, 120))])
    library.index(videos=True)
    opened = OpenLibrary.of(folder)
    video = opened.record_at_hand(CLIP).picture
    for stored in ((opened.directory, video), (None, None)):
        seen = tasks.analyse(folder / CLIP, None, [siglip.NAME], *stored, [siglip.NAME])
        assert seen.shown.pixels[siglip.NAME][:20].mean() > 50
    with database.read_transaction(opened.directory) as db:
        inside = vectors.one(db, spaces.FEATURES, video)
    assert np.array_equal(tasks.inspect(str(folder / CLIP), [resnet.NAME])["vectors"][resnet.NAME], inside)


def test_frames_go_through_a_gpu_in_batches(library, folder, monkeypatch):
    batches = []

    def encode(self, pixels):
        batches.append(len(pixels))
        return np.stack([resnet.ANALYSER.run(each) for each in pixels])

    monkeypatch.setenv("PHOTOBROWSER_TORCH_DEVICE", "cpu")
    monkeypatch.setattr(accelerator.Accelerator, "encode", encode)
    monkeypatch.setattr(analysis, "BATCH", 2)
    assert library.index(videos=True).analysed == 2
    assert batches == [2, 1]
    assert has_both_scenes(folder, spaces.FEATURES)


def test_frames_are_projected_again_and_go_with_their_video(library, folder):
    library.index(videos=True)
    opened, space = OpenLibrary.of(folder), spaces.projections(kcca_model.current())
    with database.write_transaction(opened.directory) as db:
        vectors.remove(db, space)
    assert library.index().analysed == 0
    assert has_both_scenes(folder, space)
    video = opened.record_at_hand(CLIP).picture
    with database.write_transaction(opened.directory) as db:
        pictures.forget(db, video)
        assert (len(videos.frames(db).pictures), vectors.extent(db, space)[0]) == (0, 1)


def test_an_added_folder_brings_its_frames(library, folder, tmp_path, monkeypatch):
    library.index(videos=True)
    shoot(DOGS, tmp_path / "main/dogs.jpg")
    forbid_decoding(monkeypatch)
    assert Library(tmp_path / "main").index(videos=True, add=[folder]).analysed == 1
    assert has_both_scenes(tmp_path / "main", spaces.FEATURES)


def test_previews_and_the_viewer_show_the_poster_or_any_frame(library, folder):
    make_clip(folder / CLIP, [Image.new("RGB", (8, 6)), scene(1), scene(2)], 2, size=(640, 480))
    library.index(videos=True)
    opened, worker = OpenLibrary.of(folder), Worker()
    for second, seed in ((None, 1), (5, 2)):
        expected = np.asarray(scene(seed, (64, 48)), int)
        preview = Image.open(io.BytesIO(opened.preview(worker, CLIP, 64, second)))
        viewed = OpenPhoto.of(opened, worker, CLIP, 1, 48, second)
        part = Image.frombytes("RGB", (64, 48), viewed.part((64, 48), (0, 0, 64, 48)))
        assert viewed.size == (640, 480)
        assert max(np.abs(np.asarray(each) - expected).mean() for each in (preview, part)) < 8


def test_an_export_copies_videos_as_they_are(library, folder, tmp_path):
    make_clip(folder / "jetty.mov", [SAMPLE / JETTY], 2)
    library.index(videos=True)
    library.set_caption(CLIP, "Pets")
    os.utime(folder / CLIP, (0, 0))  # so that its key is read again

    def exported(name, **options):
        options = ExportOptions(is_numbered=False, **options)
        done = export_photos(
            OpenLibrary.of(folder), [CLIP, "jetty.jpg"], tmp_path / name, options, ignore, Control()
        )
        assert done.failures == ()
        return contents(tmp_path / name)

    ours, small, originals = (
        contents(folder),
        exported("small", longest=64),
        exported("whole", as_originals=True),
    )
    assert (list(small), small[CLIP]) == ([CLIP, "jetty.jpg"], ours[CLIP])
    assert originals.pop("clip.mp4.xmp")
    assert originals == ours
    assert b"Pets" in (tmp_path / "whole/clip.mp4.xmp").read_bytes()


def test_broken_videos_are_named_and_the_rest_goes_on(library, folder):
    whole = make_clip(folder / "cut.mp4", [scene(1), scene(2)]).read_bytes()
    (folder / "cut.mp4").write_bytes(whole[: len(whole) // 2])
    (folder / "empty.mov").touch()
    (folder / "clip.jpg").write_bytes(whole)
    report = library.index(videos=True)
    assert {each.path: each.reason for each in report.failed} == {
        "cut.mp4": "the file is cut off",
        "empty.mov": "the file is empty",
        "clip.jpg": "it is a video with the extension of a picture",
    }
    assert (report.photos, report.warnings) == (2, ())
    (folder / "cut.mp4").write_bytes(whole)
    assert library.index().photos == 3


@pytest.mark.parametrize("task", ["describe", "analyse"])
def test_a_video_that_hangs_is_waited_for_once_a_day(library, folder, monkeypatch, task):
    call, tries, now = Worker.call, [], time.time()

    def hanging(worker, name, *arguments, **options):
        if name.endswith(task) and CLIP in repr(arguments):
            tries.append(name)
            raise TimedOut("reading it took too long")
        return call(worker, name, *arguments, **options)

    monkeypatch.setattr(Worker, "call", hanging)
    for _ in range(2):
        report = library.index(videos=True)
        assert [(each.path, each.reason) for each in report.failed] == [(CLIP, hung_videos.REASON)]
        assert (report.photos, len(tries)) == (1, 1)
    (folder / CLIP).touch()
    library.index()
    assert len(tries) == 2
    monkeypatch.setattr(Worker, "call", call)
    monkeypatch.setattr(time, "time", lambda: now + 2 * hung_videos.PAUSE)
    report = library.index()
    assert (report.photos, report.failed, report.warnings) == (2, (), ())
