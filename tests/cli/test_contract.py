"""What docs/command-line.md of the first release promises. More may be added, and none of this may go."""

import dataclasses
import inspect
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import photobrowser
from photobrowser import Library, PhotobrowserError, locations
from photobrowser.cli import main
from photobrowser.cli.arguments import parse
from photobrowser.jobs import Stage
from photobrowser.library import OpenLibrary
from tests.extras import needs_torch
from tests.folders import CAT, COFFEE, FLOWER, SAMPLE, SAMPLE_PHOTOS, variant
from tests.topics import fit

# The fields, in their order, are also the JSON keys.
FIELDS = {
    "Answer": "query results unknown_words",
    "Failure": "path reason",
    "IndexReport": "photos analysed failed warnings",
    "Photo": "path captions caption_sources title keywords people taken width height",
    "Progress": "stage done total",
    "Result": "path score picture caption copies match guess",
    "Suggestions": "words captions",
    "Topic": "label words photos",
}
# Each method's positional parameters, and its keywords with their defaults
METHODS = {
    "__init__": ("folder", {}),
    "index": ("", {"engine": None, "topics": None, "sidecars": None, "moved_from": None}),
    "photos": ("", {}),
    "search": ("query", {"blend": 0.5, "limit": None, "all": False, "like": None}),
    "similar": ("photo", {"blend": 0.5, "limit": 50}),
    "topics": ("", {}),
    "describe": ("photo", {}),
    "set_caption": ("photo caption", {}),
    "export_captions": ("file", {"overwrite": False}),
}
STAGES = {
    "Waiting for another photobrowser that is indexing this folder",
    "Looking for photos",
    "Reading captions",
    "Reading caption tables",
    "Indexing words",
    "Downloading networks (MB)",
    "Preparing networks",
    "Analysing photos",
    "Applying the model",
    "Analysing captions",
    "Learning your words",
    "Finding topics",
    "Analysing in detail",
}


def have_keys(objects, name):
    return len(objects) > 0 and all(set(each) >= set(FIELDS[name].split()) for each in objects)


def are(values, name):
    return len(values) > 0 and all(isinstance(each, getattr(photobrowser, name)) for each in values)


def test_the_exported_names():
    names = {*FIELDS, "Library", "PhotobrowserError"}
    assert set(photobrowser.__all__) >= names
    assert {getattr(photobrowser, name).__name__ for name in names} == names
    assert issubclass(PhotobrowserError, Exception)


@pytest.mark.parametrize("name", FIELDS)
def test_the_fields_of_the_frozen_dataclasses(name):
    fields = FIELDS[name].split()
    record = getattr(photobrowser, name)
    assert [each.name for each in dataclasses.fields(record)][: len(fields)] == fields
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(record(*fields), fields[0], None)  # made as before, so later fields have defaults


@pytest.mark.parametrize("method", METHODS)
def test_the_signatures(method):
    positional, keywords = METHODS[method]
    signature = inspect.signature(getattr(Library, method))
    assert list(signature.bind("self", *positional.split()).arguments) == ["self", *positional.split()]
    assert {name: signature.parameters[name].default for name in keywords} == keywords


def test_what_the_methods_return(library, folder, tmp_path):
    assert are([library.index()], "IndexReport")
    fit(OpenLibrary.of(folder))
    answer = library.search("a cat", blend=0.4, limit=3, all=True, like=Path(CAT))
    assert are([answer], "Answer") and are(answer.results, "Result")
    for found, name in (
        (library.photos(), "Photo"),
        (library.similar(CAT), "Result"),
        (library.topics(), "Topic"),
    ):
        assert isinstance(found, list) and are(found, name)
    assert are([library.describe(CAT)], "Suggestions")
    assert library.set_caption(FLOWER, "A flower") == ()
    assert library.export_captions(tmp_path / "all.csv") == 24
    library.index(sidecars=True)
    (folder / f"{CAT}.xmp").mkdir()
    assert are(library.set_caption(CAT, "Its sidecar cannot be written"), "Failure")


def test_what_the_methods_raise(library, tmp_path):
    for call in (Library(tmp_path / "none").photos, lambda: library.set_caption("none.jpg", "Text")):
        with pytest.raises(PhotobrowserError):
            call()
    for call in (
        lambda: library.search("cat", blend=2),
        lambda: library.similar(CAT, limit=-1),
        lambda: library.index(engine="other"),
        lambda: library.index(topics=1),
    ):
        with pytest.raises(ValueError):
            call()


def test_a_stage_is_a_plain_string_with_its_old_wording(library, folder):
    assert set(Stage) >= STAGES
    variant(CAT, folder / "another.jpg")
    reports = []
    library.index(progress=reports.append)
    assert are(reports, "Progress")
    assert {(type(each.stage), type(each.done), type(each.total)) for each in reports} == {(str, int, int)}
    assert {"Looking for photos", "Analysing photos"} <= {each.stage for each in reports} <= set(Stage)


@pytest.mark.parametrize(
    "line",
    [
        "index f --engine fast --topics 12 --sidecars yes --moved-from old",
        "index f --engine detailed --topics auto --sidecars no",
        "list f",
        "search f query --blend 0 --limit 0 --all --like a.jpg",
        "search f -",
        "similar f a.jpg --blend 1 --limit 5",
        "topics f",
        "describe f a.jpg",
        "caption f a.jpg text",
        "export f all.csv --overwrite",
        "train f g --only one.txt --only two.txt --out m.safetensors",
        "evaluate f --coco c --plots p --all --systems --quoted --variations --class-curve --coverage",
        "evaluate f --examples --ideas --codes --topics --combined --baselines --scale",
    ],
)
def test_every_command_takes_its_flags_and_json(line):
    assert (parse(line.split()).json, parse([*line.split(), "--json"]).json) == (False, True)


def test_the_json_of_index_and_list(cli, folder):
    (folder / "empty.jpg").touch()
    (folder / f"{CAT}.xmp").write_text("no XMP")
    (report,) = cli("index", folder)
    assert have_keys([report], "IndexReport")
    assert have_keys(report["failed"], "Failure") and have_keys(report["warnings"], "Failure")
    assert (report["photos"], report["analysed"]) == (len(SAMPLE_PHOTOS), 0)
    assert report["failed"] == [{"path": "empty.jpg", "reason": "the file is empty"}]
    listed = cli("list", folder)
    assert have_keys(listed, "Photo")
    assert [photo["path"] for photo in listed] == SAMPLE_PHOTOS
    assert (listed[0]["title"], listed[0]["keywords"]) == (None, [])


def test_the_json_of_search_and_similar(cli, folder):
    (answer,) = cli("search", folder, "a cat", "--all")
    assert have_keys([answer], "Answer") and have_keys(answer["results"], "Result")
    assert (answer["query"], answer["results"][0]["path"]) == ("a cat", CAT)
    for each in answer["results"]:
        assert all(0 <= (each[key] or 0) <= 1 for key in ("score", "picture", "caption"))
        assert each["score"] >= 0.5 if each["match"] else each["score"] <= 0.5
    assert [each["caption"] for each in answer["results"] if each["path"] == FLOWER] == [None]
    (alike,) = cli("similar", folder, CAT)
    assert alike["photo"] == CAT and have_keys(alike["results"], "Result")
    assert {each["path"] for each in alike["results"]} == set(SAMPLE_PHOTOS) - {CAT}
    (outside,) = cli("similar", folder, SAMPLE / COFFEE, "--limit", "3", "--blend", "0.2")
    assert len(outside["results"]) == 3


def test_the_json_of_topics_and_describe(cli, folder, themed):
    topics = cli("topics", folder)
    assert have_keys(topics, "Topic")
    assert all(topic["label"] and topic["words"] and topic["photos"] for topic in topics)
    assert {path for topic in topics for path in topic["photos"]} <= set(SAMPLE_PHOTOS)
    assert all(topic["count"] == len(topic["photos"]) for topic in topics)
    (described,) = cli("describe", folder, FLOWER)
    assert described["photo"] == FLOWER and described["words"] and described["captions"]


def test_the_json_of_caption_and_export(cli, folder, tmp_path):
    file = tmp_path / "all.csv"
    (saved,) = cli("caption", folder, FLOWER, "A flower")
    assert (saved["photo"], saved["warnings"]) == (FLOWER, [])
    assert cli("export", folder, file)[0]["captions"] == 24
    cli("caption", folder, FLOWER, "")
    assert main(["export", str(folder), str(file)]) == 1
    assert cli("export", folder, file, "--overwrite")[0]["captions"] == 23


def test_a_moved_folder_keeps_its_library(cli, folder):
    moved = folder.rename(folder.with_name("moved"))
    (report,) = cli("index", moved, "--moved-from", folder)
    assert (report["photos"], report["analysed"]) == (len(SAMPLE_PHOTOS), 0)


def test_the_exit_status_and_the_two_outputs(folder):
    def run(*arguments):
        command = [sys.executable, "-m", "photobrowser", *arguments, "--json"]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    (folder / "empty.jpg").touch()
    done = run("index", folder)
    assert (done.returncode, len(json.loads(done.stdout)["failed"])) == (0, 1)
    assert "empty.jpg" in done.stderr
    for status, refused in ((1, run("list", folder / "none")), (2, run("list"))):
        assert (refused.returncode, refused.stdout) == (status, "")
        assert "photobrowser" in refused.stderr and "Traceback" not in refused.stderr


def test_the_variables_that_name_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(tmp_path / "networks"))
    monkeypatch.setenv("PHOTOBROWSER_CACHE", str(tmp_path / "cache"))
    assert (locations.home(), locations.downloads()) == (tmp_path / "home", tmp_path / "networks")
    assert locations.cache() == tmp_path / "cache"


def test_the_variable_that_names_a_model(folder, tmp_path):
    environment = {**os.environ, "PHOTOBROWSER_MODEL": str(tmp_path / "absent.safetensors")}
    command = [sys.executable, "-m", "photobrowser", "index", folder]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and "absent.safetensors" in done.stderr


@needs_torch
def test_the_variable_that_names_a_device(library, folder, monkeypatch):
    monkeypatch.setenv("PHOTOBROWSER_TORCH_DEVICE", "no-such-device")
    variant(CAT, folder / "first.jpg")
    report = library.index()
    assert report.analysed == 1 and "no-such-device" in str(report.warnings)
    monkeypatch.setenv("PHOTOBROWSER_TORCH_DEVICE", "off")
    variant(COFFEE, folder / "second.jpg")
    report = library.index()
    assert (report.analysed, report.warnings) == (1, ())
