"""The manual's links lead somewhere, and its commands are ones that the command line takes."""

import re
import shlex
from pathlib import Path

import pytest

from photobrowser.cli import arguments, opening

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("models/*.md"),
    *ROOT.glob("resources/*/*.md"),
]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each file in the repository that it links to or shows, with the anchor."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def commands(page):
    """The arguments of each `photobrowser` command, but for a bare name in a sentence."""
    blocks = [code for kind, code in FENCED.findall(page.read_text("utf-8")) if kind in ("sh", "console")]
    lines = "".join(blocks).replace("\\\n", " ").splitlines() + re.findall(r"`([^`]+)`", prose(page))
    found = (re.fullmatch(r"(?:\$ )?photobrowser (\S+ .+)", line, re.DOTALL) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


@each_page
def test_links_and_pictures_lead_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {file for page in PAGES for file, _ in links(page)}


def test_the_commands_parse():
    found = [command for page in PAGES for command in commands(page)]
    assert {"index", "search", "train"} <= {command[0] for command in found}
    for command in found:
        assert (opening.parse(command) or arguments.parse(command)).run, command
