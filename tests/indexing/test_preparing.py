"""The detailed engine's download, beside the fast pass."""

import threading
import time

import pytest

from photobrowser.cli import main
from photobrowser.indexing import run
from photobrowser.indexing.accelerator import Accelerator
from photobrowser.jobs import Cancelled, Control, Stage
from photobrowser.library import OpenLibrary
from photobrowser.networks import minilm, resnet
from tests.folders import CAT, found, variant
from tests.mirror import MISSING, TIMEOUT, serving, use_cache_without


def test_the_download_begins_before_the_fast_pass_ends_and_stops_with_the_run(
    library, folder, tmp_path, monkeypatch
):
    variant(CAT, folder / "new.jpg")
    opened = OpenLibrary.of(folder)
    opened.change(engine="detailed")
    monkeypatch.setattr("photobrowser.indexing.topics.passes.update", lambda *_: None)
    control = Control()
    reports = []
    threads = set(threading.enumerate())

    def report(progress):
        assert threading.current_thread() is threading.main_thread()
        reports.append(progress)
        deadline = time.monotonic() + TIMEOUT
        while progress.stage == Stage.ANALYSING and not mirror.starts:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        if progress.stage == Stage.DOWNLOADING and progress.done:
            control.cancel()

    with serving(tmp_path / "networks", monkeypatch) as mirror:
        with pytest.raises(Cancelled):
            run.index(opened.directory, report, control)
        assert not MISSING.present
        assert all(each.beside for each in reports if each.stage == Stage.ANALYSING)
        assert set(found(library, "a cat")[:2]) == {CAT, "new.jpg"}
    assert not [each for each in set(threading.enumerate()) - threads if not each.daemon]


@pytest.mark.parametrize("is_down", [False, True])
def test_a_gpu_that_appears_later_gets_its_weights_or_leaves_the_work_to_the_cpu(
    library, folder, tmp_path, monkeypatch, is_down
):
    weights = resnet.WEIGHTS.path.read_bytes()
    variant(CAT, folder / "new.jpg")
    monkeypatch.setenv("PHOTOBROWSER_TORCH_DEVICE", "cpu")
    monkeypatch.setattr("photobrowser.indexing.topics.passes.update", lambda *_: None)
    monkeypatch.setattr(Accelerator, "encode", lambda *_: None)
    with serving(tmp_path / "networks", monkeypatch) as mirror:
        mirror.content = weights
        mirror.is_down = is_down
        mirror.go_on.set()
        report = library.index()
        assert report.analysed == 1
        assert resnet.WEIGHTS.present != is_down
        assert ["could not be downloaded" in each.reason for each in report.warnings] == [True] * is_down


def test_a_search_says_that_it_lacks_a_network(folder, tmp_path, monkeypatch, capsys):
    assert main(["search", str(folder), "a cat"]) == 0
    assert "network" not in capsys.readouterr().err
    use_cache_without([minilm.NETWORK], tmp_path / "networks", monkeypatch)
    assert main(["search", str(folder), "a cat"]) == 0
    assert "A network is missing" in capsys.readouterr().err
