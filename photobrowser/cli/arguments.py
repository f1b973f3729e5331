"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from photobrowser.annotations.marks import MAX_STARS
from photobrowser.cli import commands, evaluate
from photobrowser.jobs import Report
from photobrowser.networks import engines
from photobrowser.search.scores import DEFAULT_BLEND
from photobrowser.store.settings import MAX_TOPICS

_PHOTO = "a path relative to FOLDER, or any picture file"
# argparse loses operands around "--" where flags stand between them, and drops a second "--". So "--" becomes
# a hidden flag, and what follows it gets a mark that no flag begins with. No real argument holds a NUL.
_END_OF_FLAGS = "--\0"
_OPERAND_MARK = "\0"


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Flags and operands may come in any order, and all that follows "--" is an operand."""
    parser, command_parsers = _parsers()
    if argv and argv[0] in command_parsers:
        return _parse_command(command_parsers[argv[0]], list(argv[1:]))
    parser.parse_args(argv)  # prints the help, the version, or what is wrong
    return parser.error("the command must come first")


def _parse_command(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    if "--" in argv:
        end = argv.index("--")
        argv = [*argv[:end], _END_OF_FLAGS, *(_OPERAND_MARK + each for each in argv[end + 1 :])]
    given, rest = parser.parse_known_intermixed_args(argv)
    if given.run is commands.search:
        if given.query is None and rest and not rest[0].startswith("--"):
            given.query = _text(rest.pop(0))  # "-dog" is a query, not a flag
        if given.query is None:
            parser.error("search needs a QUERY")
    if given.run is commands.mark and not (
        given.rating is not None or given.favourite or given.hidden or given.album or given.not_album
    ):
        parser.error("mark needs --rating, --favourite, --hidden, --album or --not-album")
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(map(_text, rest))}")
    return given


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        "photobrowser",
        usage="photobrowser [FOLDER]\n       photobrowser COMMAND ...",
        description="Search your own photos by sentence and browse them by topic. With no command, it opens "
        "its window.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="photobrowser")

    def command(
        name: str, run: Callable[[argparse.Namespace, Report], None], summary: str, *, folder: bool = True
    ) -> argparse.ArgumentParser:
        # Without its -h, argparse does not take the query "-horse" for a call for help.
        each = choices.add_parser(name, help=summary, description=summary, add_help=False, allow_abbrev=False)
        help_flags = ["--help"] if name == "search" else ["-h", "--help"]
        each.add_argument(*help_flags, action="help", help="show this")
        each.add_argument(_END_OF_FLAGS, action="store_true", dest="has_end_of_flags", help=argparse.SUPPRESS)
        each.set_defaults(run=run)
        if folder:
            each.add_argument("folder", metavar="FOLDER", type=_path, help="the photo folder")
        each.add_argument("--json", action="store_true", help="print one JSON object a line")
        return each

    index = command("index", commands.index, "create or update a folder's library")
    index.add_argument("--engine", choices=engines.names(), help="detailed downloads 1.5 GB more; remembered")
    index.add_argument(
        "--topics", type=_topic_count, metavar="N", help='at most so many, or "auto"; remembered'
    )
    index.add_argument(
        "--sidecars", choices=("yes", "no"), help="also write captions and ratings to XMP; remembered"
    )
    index.add_argument("--videos", choices=("yes", "no"), help="include videos; remembered")
    index.add_argument("--text", choices=("yes", "no"), help="read the text in pictures, slowly; remembered")
    index.add_argument("--moved-from", type=Path, metavar="OLD", help="where the folder used to be")
    for flag, summary in (("--add", "add another folder to the library"), ("--remove", "take one out again")):
        index.add_argument(flag, action="append", default=[], metavar="OTHER", help=f"{summary}; repeatable")

    command("list", commands.list_photos, "print each picture file with what is written about it")

    search = command("search", commands.search, "find photos by a sentence")
    search.add_argument(
        "query", metavar="QUERY", type=_text, nargs="?", help='"-" reads one query a line from stdin'
    )
    search.add_argument("--all", action="store_true", help="rank every photo, not only the good matches")
    search.add_argument("--like", metavar="PHOTO", help=f"also look like this one: {_PHOTO}")
    similar = command("similar", commands.similar, "find photos like a given one")
    similar.add_argument("photo", metavar="PHOTO", type=_text, help=_PHOTO)
    for each, limit in ((search, None), (similar, 50)):
        each.add_argument(
            "--blend", type=_blend, default=DEFAULT_BLEND, metavar="B", help="from 0 (picture) to 1 (caption)"
        )
        each.add_argument("--limit", type=_count, default=limit, metavar="N", help="print at most so many")

    command("topics", commands.topics, "print the topics, each with its photos")
    command("trips", commands.trips, "print the trips, the newest first")
    command("duplicates", commands.duplicates, "print identical files, resized copies and bursts")
    describe = command("describe", commands.describe, "suggest words and captions for a photo")
    describe.add_argument("photo", metavar="PHOTO", type=_text, help=_PHOTO)

    caption = command("caption", commands.caption, "set a photo's caption")
    caption.add_argument("photo", metavar="PHOTO", type=_text, help="a path relative to FOLDER")
    caption.add_argument("text", metavar="TEXT", type=_text, help='"" takes a typed caption back')
    mark = command(
        "mark", commands.mark, "rate photos, make them favourites, hide them or put them in albums"
    )
    mark.add_argument("photos", metavar="PHOTO", type=_text, nargs="+", help="a path as `list` prints it")
    mark.add_argument("--rating", type=int, choices=range(MAX_STARS + 1), metavar="N", help="0 to 5 stars")
    mark.add_argument("--favourite", choices=("yes", "no"))
    mark.add_argument("--hidden", choices=("yes", "no"), help="only is:hidden finds a hidden photo")
    for flag, does in (("--album", "add them to it; a new one is made"), ("--not-album", "take them out")):
        mark.add_argument(flag, action="append", default=[], metavar="NAME", help=does)
    export = command("export", commands.export, "write all captions to a CSV file")
    export.add_argument("file", metavar="FILE.csv", type=_path)
    export.add_argument("--marks", action="store_true", help="write marks and albums instead")
    export.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    train = command("train", commands.train, "build a model like the shipped one", folder=False)
    train.add_argument(
        "folders", metavar="FOLDER", type=_path, nargs="+", help="photos with English captions"
    )
    train.add_argument(
        "--only",
        type=Path,
        action="append",
        default=[],
        metavar="LIST",
        help="a file of photo names, one a line",
    )
    train.add_argument("--out", type=Path, required=True, metavar="MODEL.safetensors")

    papers = command("evaluate", evaluate.run, "reproduce the two papers", folder=False)
    papers.add_argument(
        "flickr8k", metavar="FLICKR8K_DIR", type=_path, help="its photos, captions and splits"
    )
    evaluate.add_flags(papers)
    return parser, choices.choices


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"photobrowser {version('photobrowser')}")
        parser.exit()


def _text(operand: str) -> str:
    return operand.removeprefix(_OPERAND_MARK)


def _path(operand: str) -> Path:
    return Path(_text(operand))


def _blend(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _topic_count(text: str) -> int | str:
    if text != "auto" and not (text.isdecimal() and 2 <= int(text) <= MAX_TOPICS):
        raise argparse.ArgumentTypeError(f'{text!r} is neither "auto" nor a number from 2 to {MAX_TOPICS}')
    return text if text == "auto" else int(text)
