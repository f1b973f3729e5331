"""What each command does, and how it prints for people and as JSON."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from photobrowser import extras
from photobrowser.api import Answer, Library, Result
from photobrowser.cli.output import remark, say, say_json
from photobrowser.errors import Failure, PhotobrowserError
from photobrowser.indexing import warming
from photobrowser.jobs import Report
from photobrowser.library import OpenLibrary
from photobrowser.networks import engines
from photobrowser.phrases import clock_time, counted, photos_and_videos
from photobrowser.search import notices
from photobrowser.search.facets import kind, text
from photobrowser.search.query import parse


def _on_library(command: Callable[[Library, Namespace], None]) -> Callable[[Namespace, Report], None]:
    """Shows the progress of an upgrade before the command, and tells of a restore after it."""

    def run(given: Namespace, report: Report) -> None:
        typed = OpenLibrary.of(given.folder, report=report).typed
        command(Library(given.folder), given)
        if notice := typed.restore_notice():
            _remark_on((), [notice])
            typed.dismiss_restore_notice()

    return run


def index(given: Namespace, report: Report) -> None:
    if warming.is_new(given.folder):
        warming.get_ready()  # its workers start on the other cores while this process loads the passes
    done = Library(given.folder).index(
        engine=given.engine,
        topics=given.topics,
        sidecars=_is_yes(given.sidecars),
        videos=_is_yes(given.videos),
        text=_is_yes(given.text),
        moved_from=given.moved_from,
        add=given.add,
        remove=given.remove,
        progress=report,
    )
    _remark_on(done.failed, done.warnings)
    library = OpenLibrary.of(given.folder)
    if waiting := library.typed.waiting_captions():
        remark(
            f"Typed captions that wait for their photo: {len(waiting):,}. The window and `export` list them."
        )
    if done.videos_left_out:
        remark(_videos_hint(done.videos_left_out))
    if given.json:
        say_json(done)
        return
    held = photos_and_videos(done.photos, library.video_count())
    say(f"{held}; {done.analysed:,} analysed now; {len(done.failed):,} failed")
    if library.settings.engine != engines.BEST.name:
        remark(_engine_hint())


def _videos_hint(count: int) -> str:
    how = "`index --videos yes` includes videos." if extras.VIDEOS.is_installed else extras.VIDEOS.advice
    return f"{counted(count, 'video')} left out. {how}"


def _engine_hint() -> str:
    missing = engines.bytes_to_download(engines.BEST)
    download = f"a download of {missing / 1e9:.1f} GB" if missing else "its networks are there"
    return f"Hint: `index --engine {engines.BEST.name}` finds photos far more reliably ({download})."


@_on_library
def list_photos(_: Library, given: Namespace) -> None:
    for photo in OpenLibrary.of(given.folder).iter_photos():
        if given.json:
            say_json(photo)
            continue
        size = photo.width and f"{photo.width} x {photo.height}"
        say("  ".join(filter(None, [photo.path, size or "", (photo.taken or "").replace("T", " ")])))
        others = {
            "video": photo.duration is not None and clock_time(photo.duration),
            "title": photo.title,
            "keywords": ", ".join(photo.keywords),
            "people": ", ".join(photo.people),
            "place": photo.place and ", ".join(dict.fromkeys(filter(None, vars(photo.place).values()))),
            "position": photo.latitude is not None and f"{photo.latitude:.5f}, {photo.longitude:.5f}",
            "camera": photo.camera,
            "rating": photo.rating and f"{photo.rating} of 5",
            "favourite": photo.favourite and "yes",
            "hidden": photo.hidden and "yes",
            "albums": ", ".join(photo.albums),
            "text": photo.text and photo.text.replace("\n", " / "),
        }
        for line in (*photo.captions, *(f"{name}: {value}" for name, value in others.items() if value)):
            say(f"    {line}")


@_on_library
def search(library: Library, given: Namespace) -> None:
    def ask(query: str) -> Answer:
        answer = library.search(query, blend=given.blend, limit=given.limit, all=given.all, like=given.like)
        _remark_on_what_is_off(given.folder, query)
        return answer

    if given.query != "-":
        _say_answer(ask(given.query), given.json)
        return
    ask("")  # a folder without a library is refused before any input is waited for
    for line in sys.stdin.buffer:
        query = line.decode("utf-8-sig", "replace").rstrip("\r\n")
        try:
            answer = ask(query)
        except PhotobrowserError as error:
            remark(f"photobrowser: {error}")
            answer = Answer(query, (), ())
        if not given.json:
            say(f"> {query}")
        _say_answer(answer, given.json)
        sys.stdout.flush()


@_on_library
def similar(library: Library, given: Namespace) -> None:
    results = library.similar(given.photo, blend=given.blend, limit=given.limit)
    if given.json:
        say_json({"photo": given.photo, "results": [_result_json(each) for each in results]})
    else:
        _say_results(results)


@_on_library
def topics(library: Library, given: Namespace) -> None:
    found = library.topics()
    if not found and not given.json:
        say("No topics yet. One appears when several photos show the same thing.")
    for topic in found:
        if given.json:
            say_json({**vars(topic), "count": topic.count})
        else:
            say(f"{topic.label} ({counted(topic.count, 'photo')})")
            say(f"    words: {', '.join(topic.words)}\n    typical: {', '.join(topic.photos[:3])}")


@_on_library
def trips(library: Library, given: Namespace) -> None:
    found = library.trips()
    if not found and not given.json:
        say("No trips. They are found from when and where photos were taken, and from the names of folders.")
    for trip in found:
        if given.json:
            say_json(trip)
        else:
            days = trip.first if trip.first == trip.last else f"{trip.first} to {trip.last}"
            say(f"{trip.label} ({counted(len(trip.photos), 'photo')}, {days})")


@_on_library
def duplicates(library: Library, given: Namespace) -> None:
    found = library.duplicates()
    if not OpenLibrary.of(given.folder).duplicates.is_all_compared():
        remark(f'Not all photos have been compared yet. Run: photobrowser index "{given.folder}"')
    elif not found and not given.json:
        say("No duplicates.")
    for group in found:
        if given.json:
            say_json({"kind": group.kind, "photos": group.photos})
            continue
        say(f"{group.kind} ({counted(len(group.photos), 'photo')})")
        say(f"    {group.photos[0]}  (best: {group.reason.lower()})")
        for path in group.photos[1:]:
            say(f"    {path}")


@_on_library
def describe(library: Library, given: Namespace) -> None:
    suggested = library.describe(given.photo)
    if given.json:
        say_json({"photo": given.photo, **vars(suggested)})
        return
    say(f"words: {', '.join(suggested.words)}")
    for each in suggested.captions:
        say(f"caption: {each}")


@_on_library
def caption(library: Library, given: Namespace) -> None:
    warnings = library.set_caption(given.photo, given.text)
    _remark_on((), warnings)
    if given.json:
        say_json({"photo": given.photo, "warnings": warnings})


@_on_library
def mark(library: Library, given: Namespace) -> None:
    done = library.mark(
        *given.photos,
        rating=given.rating,
        favourite=_is_yes(given.favourite),
        hidden=_is_yes(given.hidden),
        album=given.album,
        not_album=given.not_album,
    )
    _remark_on((), done.warnings)
    if given.json:
        say_json(done)
    else:
        say(f"{counted(len(done.photos), 'photo')} marked")


@_on_library
def export(library: Library, given: Namespace) -> None:
    if given.marks:
        count = library.export_marks(given.file, overwrite=given.overwrite)
        key, what = "photos", f"The marks of {counted(count, 'photo')}"
    else:
        count = library.export_captions(given.file, overwrite=given.overwrite)
        key, what = "captions", counted(count, "caption")
    if given.json:
        say_json({key: count})
    else:
        say(f"{what} written to {given.file}")


def train(given: Namespace, report: Report) -> None:
    from photobrowser.training.train import train

    done = train(given.folders, given.only, given.out, report)
    _remark_on(done.failed, done.warnings)
    if given.json:
        say_json(done)
    else:
        say(f"Trained on {counted(done.photos, 'photo')}. To use it, set PHOTOBROWSER_MODEL={given.out}")


def _is_yes(answer: str | None) -> bool | None:
    return None if answer is None else answer == "yes"


def _remark_on(failed: Iterable[Failure], warnings: Iterable[Failure]) -> None:
    for label, found in (("warning", warnings), ("failed", failed)):
        for each in found:
            remark(f"{label}: {each.path}: {each.reason}")


def _remark_on_what_is_off(folder: Path, query: str) -> None:
    library = OpenLibrary.of(folder)
    filters = parse(query).filters
    if any(each.facet is text.FACET for each in filters) and not library.settings.text:
        remark("Text in pictures is not read. `index --text yes` reads it.")
    if any(map(kind.asks_for_videos, filters)) and (count := library.videos_left_out()):
        remark(_videos_hint(count))
    if query and not engines.is_ready(engines.named(library.settings.engine)):
        remark("A network is missing or was damaged, so search finds less. `index` downloads it.")


def _result_json(result: Result) -> dict[str, object]:
    """Only a video has a time."""
    return {key: value for key, value in vars(result).items() if key != "time" or value is not None}


def _say_answer(answer: Answer, as_json: bool) -> None:
    if as_json:
        values = {key: value for key, value in vars(answer).items() if value is not None}
        say_json(values | {"results": [_result_json(each) for each in answer.results]})
        return
    if answer.searched_for:
        say(f"Searched for “{answer.searched_for}”. Put a word in quotes to insist on its spelling.")
    if answer.unknown_words:
        notice = notices.unknown_words(
            parse(answer.searched_for or answer.query).sentence, answer.unknown_words
        )
        remark(f"{notice} `index --engine {engines.BEST.name}` knows far more words.")
    if answer.results:
        _say_results(answer.results)
    else:
        say("No good matches. --all ranks every photo.")


def _say_results(results: Sequence[Result]) -> None:
    say("score  picture  caption  photo")
    for each in results:
        caption = "-" if each.caption is None else f"{each.caption:.2f}"
        notes = ["a guess"] if each.guess else []
        if each.time is not None:
            notes.append(f"video, at {clock_time(each.time)}")
        if each.copies:
            notes.append(f"+{counted(len(each.copies), 'file')}")
        line = f"{each.score:5.2f}  {each.picture:7.2f}  {caption:>7}  {each.path}"
        say(f"{line}  ({', '.join(notes)})" if notes else line)
