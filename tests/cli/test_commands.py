"""The command line's contract."""

import json
import subprocess
import sys

import pytest

import photobrowser
from photobrowser.cli import main
from tests.folders import CAT, COFFEE, DOGS, FLOWER, SAMPLE_PHOTOS

RESULT = {"path", "score", "picture", "caption", "copies"}


def test_the_json_keys(cli, folder):
    (folder / "empty.jpg").touch()
    (report,) = cli("index", folder)
    assert (report["photos"], report["analysed"]) == (len(SAMPLE_PHOTOS), 0)
    assert report["failed"] == [{"path": "empty.jpg", "reason": "the file is empty"}]
    listed = cli("list", folder)
    assert [photo["path"] for photo in listed] == SAMPLE_PHOTOS
    assert set(listed[0]) >= {"path", "captions", "title", "keywords", "people", "taken", "width", "height"}
    assert (listed[0]["title"], listed[0]["keywords"]) == (None, [])
    (answer,) = cli("search", folder, "a cat")
    assert (answer["query"], answer["results"][0]["path"]) == ("a cat", CAT)
    assert set(answer["results"][0]) >= RESULT
    (alike,) = cli("similar", folder, CAT, "--limit", "3", "--blend", "0.2")
    assert (alike["photo"], len(alike["results"])) == (CAT, 3)
    assert set(alike["results"][0]) >= RESULT
    assert all(set(topic) >= {"label", "words", "photos"} for topic in cli("topics", folder))
    (described,) = cli("describe", folder, FLOWER)
    assert described["photo"] == FLOWER
    assert described["words"]
    assert described["captions"]


def test_a_limit_never_lifts_the_cut_off(cli, folder):
    def count(*flags):
        return len(cli("search", folder, "cat", *flags)[0]["results"])

    assert count() == count("--limit", "20") < 5
    assert (count("--all"), count("--all", "--limit", "7")) == (len(SAMPLE_PHOTOS), 7)


def test_a_query_may_begin_with_a_dash(cli, folder):
    assert len(cli("search", folder, "-house")[0]["results"]) < len(SAMPLE_PHOTOS)


def test_each_query_on_stdin_is_answered_before_the_next_is_read(folder):
    command = [sys.executable, "-m", "photobrowser", "search", folder, "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for query, expected in (("two dogs", [DOGS]), ("", []), ("coffee", [COFFEE])):
            print(query, file=process.stdin, flush=True)
            assert [each["path"] for each in json.loads(process.stdout.readline())["results"][:1]] == expected
    assert process.returncode == 0


def test_output_for_people(folder, capsys, tmp_path):
    for arguments, expected in (
        (["caption", CAT, "Red \x1b[31m cat"], ""),
        (["list"], "Two brown dogs"),
        (["search", "coffee"], COFFEE),
        (["search", "submarine"], "No good matches"),
        (["similar", CAT], DOGS),
        (["topics"], "typical:"),
        (["describe", FLOWER], "words:"),
        (["export", str(tmp_path / "all.csv")], "24 captions"),
    ):
        assert main([arguments[0], str(folder), *arguments[1:]]) == 0
        printed = capsys.readouterr().out
        assert expected in printed
        assert "\x1b" not in printed


@pytest.mark.parametrize(
    "arguments", [["list"], ["search", "x"], ["similar", "a.jpg"], ["topics"], ["describe", "a"]]
)
def test_without_a_library_it_says_what_to_run(tmp_path, home, capsys, arguments):
    assert main([arguments[0], str(tmp_path), *arguments[1:]]) == 1
    assert "photobrowser index" in capsys.readouterr().err
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [["search", "."], ["search", ".", "x", "--blend", "2"], ["index", ".", "--engine", "x"], ["list"]],
)
def test_wrong_usage(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


def test_a_search_loads_no_heavy_library_and_turns_telemetry_off(folder):
    script = (
        "import os, sys, photobrowser; photobrowser.Library(sys.argv[1]).search('a cat');"
        "print(os.environ['ORT_DISABLE_TELEMETRY']);"
        "print(*{'torch', 'gensim', 'sklearn', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, folder], text=True).split() == ["1"]


def test_the_public_names():
    names = "Answer Failure IndexReport Library Photo PhotobrowserError Progress Result Suggestions Topic"
    assert [getattr(photobrowser, name).__name__ for name in photobrowser.__all__] == names.split()
