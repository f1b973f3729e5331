"""The life of a prepared file and its download, with a small stand-in for a network."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from photobrowser import PhotobrowserError, locations
from photobrowser.jobs import Stage, ignore
from photobrowser.networks import downloads, engines, gpu, prepared, resnet
from photobrowser.networks.analyser import OnDevice
from photobrowser.networks.prepared import PreparedFile

HEAD = bytes(range(10))


@pytest.fixture
def builds():
    return []


@pytest.fixture
def engine(download, builds, monkeypatch):
    """The only one. Its two files are made from one download."""

    def build(source):
        builds.append(source)
        return source.read_bytes()[: len(HEAD)]

    files = (
        PreparedFile("table", download, 300_000_000, build, on_demand=True, replaces="old table"),
        PreparedFile("tower", download, 100_000_000, build),
    )
    analyser = replace(resnet.ANALYSER, files=files, on_device=OnDevice(download, print, 1))
    engine = engines.Engine("only", (analyser,), Stage.ANALYSING)
    monkeypatch.setattr(engines.minilm, "FILES", ())
    monkeypatch.setattr(engines, "ENGINES", (engine,))
    monkeypatch.setattr(engines, "BEST", engine)
    monkeypatch.setenv(gpu.VARIABLE, "off")
    return engine


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def damage(path):
    put(path, path.read_bytes()[::-1])
    os.utime(path, (1e9, 1e9))


def loaded(engine):
    return [file.load(Path.read_bytes) for file in engine.files]


def test_the_download_goes_and_is_not_missed(engine, download, server, monkeypatch):
    assert engines.bytes_to_download(engine) == download.size
    engines.prepare(engine, ignore)
    assert not download.path.exists()
    monkeypatch.setattr(prepared, "sha256_of", None)
    engines.prepare(engine, ignore)
    assert (engines.is_ready(engine), engines.bytes_to_download(engine)) == (True, 0)
    assert loaded(engine) == [HEAD, HEAD]
    assert server.starts == [0]


def test_it_stays_for_as_long_as_there_is_a_gpu(engine, download, monkeypatch):
    monkeypatch.setenv(gpu.VARIABLE, "cuda")
    engines.prepare(engine, ignore)
    assert download.present
    monkeypatch.setenv(gpu.VARIABLE, "off")
    engines.remove_downloads()
    assert not download.present


def test_a_supplied_file_is_hashed_once_and_stays(engine, download, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(tmp_path / "mine"))
    put(download.path, server.content)
    engines.prepare(engine, ignore)
    monkeypatch.setattr(downloads, "sha256_of", None)
    engines.prepare(engine, ignore)
    assert loaded(engine) == [HEAD, HEAD]
    assert download.present and server.starts == []


@pytest.mark.parametrize("length", [None, 100])
def test_a_supplied_file_that_is_wrong_is_named_and_left_alone(
    engine, download, server, tmp_path, monkeypatch, length
):
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(tmp_path / "mine"))
    wrong = server.content[::-1][:length]
    put(download.path, wrong)
    with pytest.raises(PhotobrowserError, match="weights is damaged, or is another file"):
        engines.prepare(engine, ignore)
    assert download.path.read_bytes() == wrong and not engines.is_ready(engine)


@pytest.mark.links
def test_a_folder_that_the_user_has_linked_to_keeps_its_files(engine, download, server, tmp_path):
    put(tmp_path / "mine" / download.repository / download.name, server.content)
    locations.cache().mkdir()
    locations.downloads().symlink_to(tmp_path / "mine")
    engines.prepare(engine, ignore)
    assert download.present


def test_a_damaged_download_of_our_own_is_fetched_again(engine, download, server):
    put(download.path, server.content[::-1])
    engines.prepare(engine, ignore)
    assert loaded(engine) == [HEAD, HEAD]


def test_the_first_releases_cache_serves_at_once_and_shrinks_without_a_download(engine, download, server):
    table, tower = engine.files
    put(download.path, server.content)
    put(tower.path, b"unrecorded")
    put(table.path.with_name(table.replaces), b"")
    assert engines.is_ready(engine) and not engines.is_built(engine)
    assert loaded(engine) == [HEAD, b"unrecorded"]
    engines.remove_downloads()
    assert download.present
    engines.prepare(engine, ignore)
    assert loaded(engine) == [HEAD, HEAD]
    assert not download.present and not table.path.with_name(table.replaces).exists()
    assert server.starts == []


@pytest.mark.parametrize("is_loaded_first", [False, True])
def test_a_file_damaged_after_its_download_went_is_restored_by_the_next_run(engine, builds, is_loaded_first):
    engines.prepare(engine, ignore)
    damage(engine.files[0].path)
    if is_loaded_first:
        with pytest.raises(PhotobrowserError, match=r"table was missing or damaged.*download of 3.1 MB"):
            loaded(engine)
        assert not engines.is_ready(engine)
    assert not engines.is_built(engine)
    engines.prepare(engine, ignore)
    assert loaded(engine) == [HEAD, HEAD] and len(builds) == 3


def test_damage_that_leaves_size_and_time_is_found_when_the_file_does_not_load(engine, server, monkeypatch):
    def read(path):
        return {HEAD: "loaded"}[path.read_bytes()]

    monkeypatch.setenv(gpu.VARIABLE, "cuda")
    engines.prepare(engine, ignore)
    tower = engine.files[1]
    before = tower.path.stat()
    damage(tower.path)
    os.utime(tower.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert tower.load(read) == "loaded" and server.starts == [0]


def test_a_sound_file_that_does_not_load_is_kept(engine):
    def read(_):
        raise MemoryError

    engines.prepare(engine, ignore)
    with pytest.raises(MemoryError):
        engine.files[1].load(read)
    assert engines.is_built(engine)


def test_a_cache_that_was_copied_needs_no_download(engine, server, tmp_path, monkeypatch):
    engines.prepare(engine, ignore)
    shutil.copytree(locations.cache(), tmp_path / "copy", copy_function=shutil.copy)
    monkeypatch.setenv("PHOTOBROWSER_CACHE", str(tmp_path / "copy"))
    engines.prepare(engine, ignore)
    assert engines.is_built(engine) and server.starts == [0]


def test_those_who_prepare_at_once_share_one_download_and_one_build(engine, server, builds):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: engines.prepare(engine, ignore), range(4)))
    assert server.starts == [0] and len(builds) == 2


class Killed(BaseException):
    pass


@pytest.mark.parametrize("steps", range(7))
def test_a_kill_at_any_step_costs_no_second_download(engine, download, server, monkeypatch, steps):
    """The steps are the download's renaming, that of two files and two records, and two removals."""
    done = []

    def dying(act):
        def step(path, *arguments, **options):
            if act is not unlink or path.name.startswith(download.name):
                if len(done) == steps:
                    raise Killed
                done.append(path)
            return act(path, *arguments, **options)

        return step

    unlink = Path.unlink
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", dying(Path.replace))
        patch.setattr(Path, "unlink", dying(unlink))
        engines.prepare(engine, ignore)
    engines.prepare(engine, ignore)
    assert loaded(engine) == [HEAD, HEAD]
    assert server.starts == [0] and not list(download.path.parent.iterdir())


def test_a_download_that_is_open_elsewhere_goes_later(engine, download, monkeypatch):
    """Windows refuses to remove it."""
    monkeypatch.setenv(gpu.VARIABLE, "cuda")
    engines.prepare(engine, ignore)
    monkeypatch.setenv(gpu.VARIABLE, "off")
    with download.path.open("rb"):
        engines.prepare(engine, ignore)
    engines.remove_downloads()
    assert not download.present


def test_a_disk_without_room_is_told_before_anything_is_fetched(engine, server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=153_000_000))
    with pytest.raises(PhotobrowserError, match=r"needs 453 MB of free disk space in .*Free 300 MB more"):
        engines.prepare(engine, ignore)
    assert server.starts == []


def test_a_disk_that_fills_up_meanwhile_is_named_and_the_download_is_kept(engine, download):
    def build(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(PhotobrowserError, match="No space left on device"):
        prepared.prepare([replace(engine.files[0], build=build)], ignore)
    assert download.present


def test_the_real_files_are_as_large_as_announced_and_under_900_mb_in_all(networks):
    for file in engines.BEST.files:
        assert 0.95 * file.size < file.path.stat().st_size <= file.size, file.name
    assert sum(file.size for file in engines.BEST.files) < 900_000_000
