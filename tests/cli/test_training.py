"""`train` and `evaluate`, on a small part of Flickr8k."""

import json
import shutil
from collections import defaultdict

import pytest

from photobrowser.cli import main
from photobrowser.training.papers import nouns, scale
from photobrowser.workers import Worker
from tests.extras import needs_torch
from tests.folders import CAT, DOGS, SAMPLE_PHOTOS, found


@pytest.fixture(scope="module")
def small(shared_data, networks, tmp_path_factory):
    source, folder = shared_data / "flickr8k", tmp_path_factory.mktemp("flickr8k")
    (folder / "images").mkdir()
    for name in ("Flickr8k.token.txt", "CrowdFlowerAnnotations.txt"):
        shutil.copyfile(source / name, folder / name)
    for split, count in (("train", 260), ("dev", 40), ("test", 40)):
        names = (source / f"Flickr_8k.{split}Images.txt").read_text().split()[:count]
        (folder / f"Flickr_8k.{split}Images.txt").write_text("\n".join(names))
        for name in names:
            shutil.copyfile(source / "images" / name, folder / "images" / name)
    return folder


def test_the_default_rows_need_no_extra(plain_install, small):
    done = plain_install("evaluate", small)
    assert done.returncode == 0, done.stderr
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    pairs = [(row["image"], row["text"]) for row in rows]
    assert pairs[:3] == [("ILS", "BoW5'"), ("CapIma", "BoW5'"), ("CapIma", "BoW5'V")]
    assert len(set(pairs)) == len(pairs) == 4
    for row in rows:
        for task in ("annotation", "retrieval"):
            assert row[task]["r1"] <= row[task]["r5"] <= row[task]["r10"]
            assert row[task]["r10"] > 50  # chance is 25
            assert row[task]["mr"] < 10


@pytest.mark.parametrize(("flag", "extra"), [("--codes", "torch"), ("--baselines", "papers")])
def test_an_experiment_that_needs_an_extra_says_how_to_get_it(plain_install, tmp_path, flag, extra):
    done = plain_install("evaluate", tmp_path, flag)
    assert done.returncode == 1
    assert f'pip install ".[{extra}]"' in done.stderr


@needs_torch
def test_the_other_experiments_give_sound_figures_and_plots(cli, small, tmp_path):
    flags = """--quoted --variations --class-curve --coverage --examples --ideas --codes --topics --combined
        --baselines"""
    tables = defaultdict(list)
    for row in cli("evaluate", small, *flags.split(), "--plots", tmp_path):
        tables[row["table"]].append(row)

    def column(table, key):
        assert tables[table]
        return [row[key] for row in tables[table]]

    assert column("quoted", "retrieval")[-1] == {"r1": 7.6, "r5": 20.7, "r10": 30.1, "mr": 38}
    # Among 40 photos, chance gives an R@10 of 25.
    assert min(each["r10"] for each in column("variations", "retrieval")) > 40
    ideas = column("ideas", "r10")
    assert min(ideas) > 50 and ideas[-1] > ideas[0]
    for image in ("ILS", "CapIma"):
        curve = [row["r10"] for row in tables["class_curve"] if row["image"] == image]
        assert curve[-1] > curve[0] > 25
    assert {"dog", "man"} <= set(column("nouns", "noun")) and all(column("nouns", "CapIma"))
    for row in tables["annotation_examples"] + tables["retrieval_examples"]:
        assert row["gold_rank"] > 5 or row["gold"] in row["top"]
    assert len(column("retrieval_examples", "top")) == 3
    chance, _, tf_idf, _ = column("baselines", "agreement")
    assert tf_idf > 1.5 * chance
    for table in ("codes", "combined"):
        assert min(column(table, "agreement")) > chance
    ours, _, gensims = (row["NPMI_by_photo"] for row in tables["topics"] if "NPMI" in row)
    assert ours > gensims
    assert all(0 < weight < 1 for weight in column("combined_verdict", "weight_chosen_on_dev"))
    assert {file.stem for file in tmp_path.glob("*.png")} == {"class_curve", "combined", "coverage", "nouns"}


def test_a_table_for_people_has_its_figures(small, capsys):
    assert main(["evaluate", str(small), "--quoted"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Pyr Tri5Sem 8.3 21.6 30.3 34.0 7.6 20.7 30.1 38.0" in lines


def test_the_shipped_list_of_words_is_what_the_tagger_says(shared_data):
    made = nouns.list_not_nouns(shared_data / "flickr8k" / "Flickr8k.token.txt")
    assert made == nouns.NOT_NOUNS.read_text("utf-8")


def test_nouns_are_counted_by_their_lemma():
    assert nouns.count_nouns(["Two brown dogs are running", "A dog eats a quokka"]) == {"dog": 2, "quokka": 1}


def test_topics_at_scale_in_small():
    with Worker() as worker:
        row = worker.call(f"{scale.__name__}:measure", 400, 8)
    assert row["photos"] == 400
    assert row["recovered"] >= 4


def test_a_folder_that_is_not_flickr8k(tmp_path, capsys):
    assert main(["evaluate", str(tmp_path)]) == 1
    assert "Flickr8k.token.txt" in capsys.readouterr().err


def test_a_new_model_is_applied_without_analysing_a_photo(
    plain_install, small, library, tmp_path, monkeypatch
):
    model = tmp_path / "mine.safetensors"
    done = plain_install("train", small, "--only", small / "Flickr_8k.trainImages.txt", "--out", model)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert set(report) >= {"photos", "captions", "failed", "warnings"}
    assert (report["photos"], report["captions"]) == (260, 1299)  # one photo has the same caption twice
    before = library.search("a brown dog", blend=0, all=True).results
    monkeypatch.setenv("PHOTOBROWSER_MODEL", str(model))
    assert library.index().analysed == 0
    assert library.search("a brown dog", blend=0, all=True).results != before
    assert {CAT, DOGS} & set(found(library, "a brown dog", blend=0, all=True)[:3])
    assert {path for topic in library.topics() for path in topic.photos} <= set(SAMPLE_PHOTOS)
