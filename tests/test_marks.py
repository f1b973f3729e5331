import random
import shutil

import pytest

from photobrowser import PhotobrowserError
from photobrowser.annotations.marking import Marking
from photobrowser.cli import main
from photobrowser.library import OpenLibrary
from photobrowser.search import completion
from photobrowser.search.marks import marks_of
from photobrowser.store import database, stacks, texts
from tests.folders import CAT, COFFEE, DOGS, FLOWER, JETTY, SAMPLE_PHOTOS, contents, found
from tests.topics import ANIMALS, listed, seen

COPY = "copies/of/cat.jpg"


def photo(library, path):
    return next(each for each in library.photos() if each.path == path)


def albums(opened):
    snapshot = opened.snapshot()
    paths = snapshot.catalogue.paths
    return {each.name: [paths[row] for row in each.rows] for each in marks_of(snapshot).albums}


@pytest.fixture
def opened(folder):
    return OpenLibrary.of(folder)


@pytest.fixture
def stacked(library, folder, quick):
    (folder / COPY).parent.mkdir(parents=True)
    shutil.copy(folder / CAT, folder / COPY)
    library.index()
    return library


def test_marks_are_listed_and_searched_and_no_file_changes(cli, folder, library):
    before = contents(folder)
    flags = "--rating", 4, "--favourite", "yes", "--album", "Gran's 80th", "--album", "Book"
    assert cli("mark", folder, DOGS, folder / CAT, *flags) == [{"photos": [DOGS, CAT], "warnings": []}]
    cli("mark", folder, CAT, "--rating", 2, "--favourite", "no", "--not-album", "BOOK")
    rows = {each["path"]: each for each in cli("list", folder)}
    assert [
        [rows[path][key] for key in ("rating", "favourite", "hidden", "albums")]
        for path in (DOGS, CAT, JETTY)
    ] == [
        [4, True, False, ["Gran's 80th", "Book"]],
        [2, False, False, ["Gran's 80th"]],
        [None, False, False, []],
    ]
    assert (
        found(library, "rating:4") == found(library, "is:favourite") == found(library, "album:book") == [DOGS]
    )
    assert found(library, 'album:"gran\'s 80th"') == found(library, "album:80th") == [DOGS, CAT]
    assert found(library, "a cat album:80th")[0] == CAT
    assert found(library, "rating:1 -album:book") == [CAT]
    assert contents(folder) == before


def test_a_photo_that_is_not_there_is_named_and_the_others_are_marked(cli, folder, library, capsys):
    (done,) = cli("mark", folder, "nothing.jpg", CAT, "--rating", 5)
    assert done["photos"] == [CAT] and [each["path"] for each in done["warnings"]] == ["nothing.jpg"]
    assert main(["mark", str(folder), "nothing.jpg", "--rating", "5"]) == 1
    assert "nothing.jpg: it is not in the library" in capsys.readouterr().err
    assert [each.reason for each in library.mark(CAT, not_album="zzz").warnings] == ["there is no such album"]
    for flags in ([], ["--rating", "6"], ["--hidden", "maybe"]):
        with pytest.raises(SystemExit):
            main(["mark", str(folder), CAT, *flags])
    with pytest.raises(ValueError, match="from 0 to 5"):
        library.mark(CAT, rating=6)
    for name, reason in (("  ", "needs a name"), ("x" * 201, "200 characters")):
        with pytest.raises(PhotobrowserError, match=reason):
            library.mark(CAT, rating=1, album=name)
    assert photo(library, CAT).rating == 5


def test_a_typed_mark_overrides_the_file(library, folder, quick):
    packet = '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    packet += (
        '<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="5"/></rdf:RDF></x:xmpmeta>'
    )
    (folder / f"{CAT}.xmp").write_text(packet)
    (folder / "animals/.picasa.ini").write_text("[cat.jpg]\nstar=yes\n")
    library.index()
    assert found(library, "rating:5 is:favourite") == [CAT]
    library.mark(CAT, rating=0, favourite=False)
    assert found(library, "rating:1") == found(library, "is:favourite") == []
    assert (photo(library, CAT).rating, photo(library, CAT).favourite) == (0, False)


def test_a_hidden_photo_is_only_where_it_is_asked_for(themed, library):
    library.set_caption(CAT, "Zebedee asleep")
    library.mark(CAT, hidden=True, favourite=True, album="Pets")
    for query in ("a cat", "Zebedee", "", "is:favourite", "album:pets", "-is:hidden", "folder:animals"):
        assert CAT not in found(library, query, all=True)
    assert CAT not in [each.path for each in library.similar(DOGS, limit=None)]
    assert listed(themed)["Animals"] == [each for each in ANIMALS if each != CAT]
    assert library.search("Zebedea").searched_for is None
    assert not completion.complete(themed.snapshot(), "Zebe")
    assert [each.text for each in completion.complete(themed.snapshot(), "is:h")] == ["is:hidden"]
    assert photo(library, CAT).hidden and len(library.photos()) == len(SAMPLE_PHOTOS)
    with database.read_transaction(themed.directory) as db:
        fitted_on = texts.of_analysed_stacks(db)
    assert len(fitted_on) == len(SAMPLE_PHOTOS) - 1 and "Zebedee" not in str(fitted_on)

    library.mark(COFFEE, hidden=True)
    assert set(found(library, "is:hidden", all=True)) == {CAT, COFFEE}
    assert found(library, "is:hidden a cat")[0] == CAT
    assert found(library, "is:hidden album:pets") == [CAT]
    assert CAT not in [each.path for each in library.similar(CAT)]
    library.set_caption(CAT, "Zebedee awake")
    library.mark(CAT, hidden=False)
    assert found(library, "Zebedee awake")[0] == CAT and found(library, "album:pets") == [CAT]


def test_with_everything_hidden_the_library_still_indexes_and_answers(library, quick):
    library.mark(*SAMPLE_PHOTOS, hidden=True)
    assert not library.index().failed
    assert found(library, "a cat", all=True) == library.topics() == library.trips() == []
    assert found(library, "is:hidden a cat")[0] == CAT


def test_hiding_a_cover_hides_its_stack_and_hiding_a_copy_leaves_the_cover(stacked, opened):
    def stacks(query):
        return {
            each.path: each.copies
            for each in stacked.search(f"{query} cat", all=True).results
            if "cat.jpg" in each.path
        }

    stacked.mark(COPY, hidden=True)
    for _ in range(2):
        assert (stacks(""), stacks("is:hidden")) == ({CAT: ()}, {COPY: ()})
        stacked.index()
    stacked.mark(COPY, hidden=False)
    stacked.mark(CAT, hidden=True)
    assert (stacks(""), stacks("is:hidden")) == ({}, {CAT: (COPY,)})
    stacked.mark(CAT, hidden=False)
    edit = opened.marks.hide_files(seen(opened, CAT))
    assert (stacks(""), stacks("is:hidden")) == ({COPY: ()}, {CAT: ()})
    opened.typed.undo(edit.id)
    assert (stacks(""), stacks("is:hidden")) == ({CAT: (COPY,)}, {})


def test_taking_a_mark_from_a_stack_takes_it_from_each_file(stacked, opened):
    stacked.mark(COPY, rating=5, favourite=True, album="Pets")
    assert found(stacked, "rating:5 is:favourite album:pets") == [CAT]
    stacked.mark(CAT, album="Pets")
    assert albums(opened) == {"Pets": [CAT]}
    stacked.mark(CAT, rating=3, favourite=False, not_album="Pets")
    assert [found(stacked, each) for each in ("rating:4", "is:favourite", "album:pets")] == [[], [], []]


def test_a_stack_is_read_once_however_many_of_its_files_are_marked(stacked, monkeypatch):
    read = []
    members = stacks.members
    monkeypatch.setattr(stacks, "members", lambda db, cover: read.append(cover) or members(db, cover))
    stacked.mark(CAT, COPY, rating=2)
    assert len(read) == 1 and [photo(stacked, each).rating for each in (CAT, COPY)] == [2, 2]


def test_an_album_is_renamed_covered_and_deleted_and_each_step_undone(opened):
    def album():
        snapshot = opened.snapshot()
        return [(each.name, snapshot.catalogue.paths[each.cover]) for each in marks_of(snapshot).albums]

    steps = [opened.marks.create_album("Book", seen(opened, JETTY, FLOWER))]
    id = marks_of(opened.snapshot()).albums[0].id
    with pytest.raises(PhotobrowserError, match="Another album has that name"):
        opened.marks.create_album(" book ", {})
    assert opened.marks.mark(seen(opened, JETTY), Marking(albums=["book"])).is_empty
    states = [[], album()]
    for step in (
        lambda: opened.marks.set_cover(id, seen(opened, FLOWER)),
        lambda: opened.marks.rename_album(id, "<b>BOOK</b>"),
        lambda: opened.marks.take_out_of_album(id, seen(opened, FLOWER)),
        lambda: opened.marks.delete_album(id),
    ):
        steps.append(step())
        states.append(album())
    assert states[1:] == [
        [("Book", JETTY)],
        [("Book", FLOWER)],
        [("<b>BOOK</b>", FLOWER)],
        [("<b>BOOK</b>", JETTY)],
        [],
    ]
    with pytest.raises(PhotobrowserError, match="no longer there"):
        opened.marks.add_to_album(id, seen(opened, CAT))
    for edit, state in zip(reversed(steps), reversed(states[:-1]), strict=True):
        opened.typed.undo(edit.id)
        assert album() == state


def test_an_album_keeps_the_order_of_any_series_of_moves(opened):
    chance = random.Random(14)
    order = SAMPLE_PHOTOS[:8]
    opened.marks.create_album("Book", seen(opened, *order))
    id = marks_of(opened.snapshot()).albums[0].id
    for step in range(40):
        # The first moves all go into one gap, until it has no room left.
        moved = order[-1:] if step < 14 else chance.sample(order, chance.randint(1, 3))
        rest = [each for each in order if each not in moved]
        at = 1 if step < 14 else chance.randint(0, len(rest))
        opened.marks.move_in_album(id, seen(opened, *moved), next(iter(rest[at:]), None))
        order = [*rest[:at], *moved, *rest[at:]]
        assert albums(opened) == {"Book": order}
