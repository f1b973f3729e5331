"""`train` and `evaluate`, on a small part of Flickr8k."""

import pytest

from photobrowser.cli import main
from photobrowser.training.papers import scale
from photobrowser.workers import Worker
from tests.folders import CAT, DOGS, SAMPLE_PHOTOS, found


@pytest.fixture(scope="module")
def small(shared_data, networks, tmp_path_factory):
    source, folder = shared_data / "flickr8k", tmp_path_factory.mktemp("flickr8k")
    (folder / "images").mkdir()
    for name in ("Flickr8k.token.txt", "CrowdFlowerAnnotations.txt"):
        (folder / name).symlink_to(source / name)
    for split, count in (("train", 260), ("dev", 40), ("test", 40)):
        names = (source / f"Flickr_8k.{split}Images.txt").read_text().split()[:count]
        (folder / f"Flickr_8k.{split}Images.txt").write_text("\n".join(names))
        for name in names:
            (folder / "images" / name).symlink_to(source / "images" / name)
    return folder


def test_the_default_rows(cli, small):
    rows = cli("evaluate", small)
    pairs = [(row["image"], row["text"]) for row in rows]
    assert pairs[:3] == [("ILS", "BoW5'"), ("CapIma", "BoW5'"), ("CapIma", "BoW5'V")]
    assert len(set(pairs)) == len(pairs) == 4
    for row in rows:
        for task in ("annotation", "retrieval"):
            assert row[task]["r1"] <= row[task]["r5"] <= row[task]["r10"]
            assert row[task]["r10"] > 50  # chance is 25
            assert row[task]["mr"] < 10


def test_the_other_experiments_print_tables_and_draw_plots(small, capsys, tmp_path):
    flags = """--quoted --variations --class-curve --coverage --examples --ideas --codes --topics --combined
        --baselines"""
    assert main(["evaluate", str(small), *flags.split(), "--plots", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    for expected in (
        "Tri5Sem",
        "Fig. 3",
        "autoencoder",
        "gensim",
        "SIFT",
        "kurtosis",
        "Going past the paper",
    ):
        assert expected in printed
    assert len(list(tmp_path.glob("*.png"))) >= 3


def test_topics_at_scale_in_small():

    with Worker() as worker:
        row = worker.call(f"{scale.__name__}:measure", 400, 8)
    assert row["photos"] == 400
    assert row["recovered"] >= 4


def test_a_folder_that_is_not_flickr8k(tmp_path, capsys):
    assert main(["evaluate", str(tmp_path)]) == 1
    assert "Flickr8k.token.txt" in capsys.readouterr().err


def test_a_new_model_is_applied_without_analysing_a_photo(cli, small, library, tmp_path, monkeypatch):
    model = tmp_path / "mine.safetensors"
    (report,) = cli("train", small, "--only", small / "Flickr_8k.trainImages.txt", "--out", model)
    assert (report["photos"], report["captions"]) == (260, 1299)  # one photo has the same caption twice
    before = library.search("a brown dog", blend=0, all=True).results
    monkeypatch.setenv("PHOTOBROWSER_MODEL", str(model))
    assert library.index().analysed == 0
    assert library.search("a brown dog", blend=0, all=True).results != before
    assert {CAT, DOGS} & set(found(library, "a brown dog", blend=0, all=True)[:3])
    assert {path for topic in library.topics() for path in topic.photos} == set(SAMPLE_PHOTOS)
