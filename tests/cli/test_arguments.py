from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from photobrowser.cli import arguments, opening
from photobrowser.cli.arguments import parse

F = Path("-f")


@pytest.mark.parametrize(
    ("command", "operands", "flag", "expected"),
    [
        ("index", ["f"], ["--topics", "5"], {"folder": Path("f"), "topics": 5}),
        ("list", ["-f"], [], {"folder": F}),
        ("topics", ["--json"], [], {"folder": Path("--json")}),
        ("search", ["f", "dog"], ["--limit", "3"], {"folder": Path("f"), "query": "dog", "limit": 3}),
        (
            "search",
            ["-f", "--all"],
            ["--like=-a"],
            {"folder": F, "query": "--all", "all": False, "like": "-a"},
        ),
        ("search", ["f", "--"], [], {"query": "--"}),
        ("search", ["f", ""], [], {"query": ""}),
        ("similar", ["f", "-a.jpg"], ["--blend", "0"], {"photo": "-a.jpg", "blend": 0}),
        ("describe", ["f", "a.jpg"], [], {"photo": "a.jpg"}),
        ("caption", ["f", "a.jpg", "--"], [], {"photo": "a.jpg", "text": "--"}),
        ("caption", ["f", "a.jpg", "-h"], [], {"photo": "a.jpg", "text": "-h"}),
        ("export", ["f", "-f"], ["--overwrite"], {"file": F, "overwrite": True}),
        ("train", ["a", "b", "-f"], ["--out", "m"], {"folders": [Path("a"), Path("b"), F], "out": Path("m")}),
        ("evaluate", ["-f"], ["--coco", "c"], {"flickr8k": F, "coco": Path("c")}),
    ],
)
def test_flags_and_the_double_dash_come_in_any_order(command, operands, flag, expected):
    plain = next((at for at, each in enumerate(operands) if each.startswith("-")), len(operands))
    for first, second, end in combinations_with_replacement(range(plain + 1), 3):
        head = [*operands[:first], "--json", *operands[first:second], *flag, *operands[second:end]]
        for tail in [["--", *operands[end:]]] + ([[]] if end == len(operands) else []):
            given = vars(parse([command, *head, *tail]))
            assert {key: given[key] for key in (*expected, "json")} == {**expected, "json": True}


@pytest.mark.parametrize("query", ["-dog", "-horse", "-dog cat", "-", "-5"])
def test_a_query_needs_no_double_dash(query):
    for argv in (["f", query, "--json"], ["f", "--json", query], ["--json", "f", query, "--"]):
        assert parse(["search", *argv]).query == query


@pytest.mark.parametrize(
    ("argv", "folder"), [([], None), (["f"], Path("f")), (["--", "-f"], F), (["--", "index"], Path("index"))]
)
def test_without_a_command_the_window_opens(argv, folder):
    assert vars(opening.parse(argv)) == {"run": opening.window, "folder": folder}


def test_no_command_is_taken_for_a_folder():
    assert set(arguments._parsers()[1]) == opening.COMMANDS
    assert opening.parse(["index"]) is None


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["search", "f", "--"], "needs a QUERY"),
        (["search", "f", "--jsno"], "needs a QUERY"),
        (["search", "f", "x", "--like", "--", "a.jpg"], "--like: expected one argument"),
        (["list", "f", "--", "--json"], "unrecognized arguments: --json"),
        (["serch", "f", "x"], "invalid choice"),
        (["--json", "list", "f"], "unrecognized arguments: --json"),
    ],
)
def test_wrong_usage_is_explained(argv, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(argv)
    printed = capsys.readouterr().err
    assert message in printed and "\0" not in printed
