"""How the commands behave, beyond the contract."""

import json
import subprocess
import sys

import pytest

from photobrowser.cli import main
from tests.folders import CAT, COFFEE, DOGS, FLOWER, SAMPLE_PHOTOS
from tests.topics import fit


def test_a_limit_never_lifts_the_cut_off(cli, folder):
    def count(*flags):
        return len(cli("search", folder, "cat", *flags)[0]["results"])

    assert 0 < count() == count("--limit", "20") < 5
    assert (count("--all"), count("--all", "--limit", "7")) == (len(SAMPLE_PHOTOS), 7)


def test_a_query_may_begin_with_a_dash(cli, folder):
    (answer,) = cli("search", folder, "-coffee")
    paths = {each["path"] for each in answer["results"]}
    assert answer["query"] == "-coffee"
    assert COFFEE not in paths and {CAT, DOGS, FLOWER} <= paths


def test_a_query_may_follow_the_flags_and_a_double_dash(folder, capsys):
    assert main(["search", str(folder), "--json", "--", "two dogs"]) == 0
    assert json.loads(capsys.readouterr().out)["results"][0]["path"] == DOGS


def test_each_query_on_stdin_is_answered_before_the_next_is_read(folder):
    command = [sys.executable, "-m", "photobrowser", "search", folder, "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for query, expected in (("two dogs", [DOGS]), ("", []), ("coffee", [COFFEE])):
            print(query, file=process.stdin, flush=True)
            assert [each["path"] for each in json.loads(process.stdout.readline())["results"][:1]] == expected
    assert process.returncode == 0


def test_a_library_without_topics_says_so(folder, themed, cli, capsys):
    fit(themed, {})
    assert cli("topics", folder) == []
    assert main(["topics", str(folder)]) == 0
    assert "No topics yet" in capsys.readouterr().out


def test_output_for_people(folder, themed, capsys, tmp_path):
    for arguments, expected in (
        (["caption", CAT, "Red \x1b[31m cat"], ""),
        (["list"], "Two brown dogs"),
        (["search", "coffee"], COFFEE),
        (["search", "submarine"], "No good matches"),
        (["similar", CAT], DOGS),
        (["topics"], "typical:"),
        (["trips"], "No trips"),
        (["describe", FLOWER], "words:"),
        (["export", str(tmp_path / "all.csv")], "24 captions"),
    ):
        assert main([arguments[0], str(folder), *arguments[1:]]) == 0
        printed = capsys.readouterr().out
        assert expected in printed
        assert "\x1b" not in printed


@pytest.mark.parametrize(
    "arguments", [["list"], ["search", "x"], ["similar", "a.jpg"], ["topics"], ["trips"], ["describe", "a"]]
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
