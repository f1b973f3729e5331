"""What is carried over or computed in part gives what the plain way gives."""

import random
import re
from dataclasses import astuple

import numpy as np
import pytest
import wordfreq
from rapidfuzz.distance import Levenshtein

from photobrowser.language import frequencies
from photobrowser.language.letters import letters_of
from photobrowser.library import OpenLibrary
from photobrowser.places.address import Address, Name
from photobrowser.search import recent, substrings
from photobrowser.search.in_pictures import finding
from photobrowser.search.in_pictures import lookup as in_pictures
from photobrowser.search.places import Addresses
from photobrowser.search.ranking import evidence, ranker
from photobrowser.search.where.known import KnownPlaces
from photobrowser.search.where.names import PlaceNames
from photobrowser.search.written import file_numbers, lexicon, terms
from photobrowser.store import database, picture_words, word_index
from tests.folders import SAMPLE_PHOTOS

NAMES = ["", "Alba", "Bad Alba", "Cove", "Dale", "Cove End"]


def some_address(chance, vagueness):
    def name():
        text = chance.choices(NAMES, [vagueness, 1, 1, 1, 1, 1])[0]
        return Name(text, ("Elm",) if text and chance.random() < 0.1 else ())

    island = name() if chance.random() < 0.2 else Name()
    return Address(name(), Name(), name(), name(), name(), chance.random() < 0.5, island)


def told(known, names):
    lookups = names.named, names.with_word, names.with_word_beginning, names.with_name_beginning
    keys = "alba", "cove", "elm", "b"
    found = [sorted(each.path for each in find(key)) for find in lookups for key in keys]
    places = {
        path: (set(each.names), *astuple(each)[2:], known.completed(("", "", each.name)))
        for path, each in known.by_path.items()
    }
    return places, found, names.spelled_words


@pytest.mark.parametrize("seed", range(8))
def test_places_that_follow_the_last_revision_are_those_made_anew(seed):
    chance = random.Random(seed)
    addresses = {}
    ids = []
    known = names = None
    shared = 0
    for _ in range(30):
        if ids and chance.random() < 0.3:
            ids.pop(chance.randrange(len(ids)))
        elif ids and chance.random() < 0.4:
            ids.append(chance.choice([0, *addresses]))
        else:
            addresses[len(addresses) + 1] = some_address(chance, vagueness=seed % 3 / 2)
            ids.append(len(addresses))
        of_rows = Addresses(np.array(ids, int), {id: each for id, each in addresses.items() if id in ids})
        earlier, earlier_names = known, names
        before = earlier and told(earlier, earlier_names)
        known = KnownPlaces(of_rows, earlier)
        names = PlaceNames(known.by_path, earlier_names)
        anew = KnownPlaces(of_rows)
        assert told(known, names) == told(anew, PlaceNames(anew.by_path))
        assert before == (earlier and told(earlier, earlier_names))
        shared += bool(earlier and set(earlier.by_path.values()) & set(known.by_path.values()))
    assert shared


@pytest.mark.parametrize("may_end", [False, True])
@pytest.mark.parametrize("digits", ["0", "00", "1", "10", "012", "121"])
def test_numbers_are_found_in_names_as_a_pattern_finds_them(digits, may_end):
    chance = random.Random(0)
    names = ["".join(chance.choices("00112é_.", k=chance.randrange(1, 9))) for _ in range(2000)]
    joined = np.frombuffer("".join(f"{name}\0" for name in names).encode(), np.uint8)
    ending = rf"|{digits}(?!\d)" if may_end else ""
    patterns = rf"(?<!\d)0*{digits}(?!\d).*\.", rf"(?:(?<!\d)0*{digits}{ending}).*\."
    found = file_numbers.in_names(joined, digits.encode(), may_end=may_end)
    for pattern, places in zip(patterns, found, strict=True):
        numbers = set(np.searchsorted(np.flatnonzero(joined == 0), places).tolist())
        assert numbers == {at for at, name in enumerate(names) if re.search(pattern, name)} != set()


@pytest.mark.parametrize("indexed", [0, 271, 272, 20_000, 30_000])
def test_trigrams_find_what_a_scan_finds_in_a_text_that_has_grown(indexed, monkeypatch):
    monkeypatch.setattr(substrings, "_CHUNK", 2048)
    chance = random.Random(indexed)
    text = bytes(chance.choices(b"aaeeiobcdfghlmnrst\xe6", k=29_000)) + b"ab" * 500
    array = np.frombuffer(text, np.uint8)
    trigrams = substrings.Trigrams(array[:indexed])
    places = [*chance.choices(range(len(text)), k=30), 0, 250, 255, 256, 19_960, len(text) - 30]
    for part in (text[at : at + size] for at in places for size in (2, 3, 5, 16, 17, 40)):
        expected = [each.start() for each in re.finditer(b"(?=%s)" % part, text)]
        assert trigrams.starts_of(part, array).tolist() == expected


@pytest.mark.parametrize("word", ["xqxqxq", "qqqqqq", "xxqqqxx"])
def test_a_misreading_is_one_edit_away(word):
    chance = random.Random(0)
    read = ["".join(chance.choices("xq", k=chance.randrange(5, 9))) for _ in range(600)]
    letters = letters_of(read)
    places = finding.find(letters, word)
    found = {letters.text[start:end].decode() for start, end in zip(places.starts, places.ends, strict=True)}
    assert found - {word} == {each for each in read if Levenshtein.distance(each, word) == 1} != set()


def test_text_in_pictures_is_followed_from_one_revision_to_the_next(folder):
    opened = OpenLibrary.of(folder)
    opened.change(text=True)
    pictures = opened.snapshot().catalogue.pictures.tolist()
    steps = [(2, "Quokka", [2]), (0, "a quokka", [0, 2]), (1, "", [0, 2]), (2, "wombat", [0]), (0, "", [])]
    for row, line, rows in steps:
        with database.write_transaction(opened.directory) as db:
            picture_words.put(db, pictures[row], [line, "filler " * 100 * bool(line)])
        with opened.reading() as snapshot:
            assert np.flatnonzero(in_pictures.has_whole(snapshot, "quokka")).tolist() == rows
            in_pictures.warm_up(snapshot)


def test_the_lexicon_follows_edits_without_counting_all_words_again(library, folder, monkeypatch):
    monkeypatch.setattr(lexicon, "RECOUNT_SHARE", 100)
    opened = OpenLibrary.of(folder)
    lexicon.of(opened.snapshot())
    steps = [
        (0, "with zofia on Skye", "zofia"),
        (0, "with Zofia, Zofia in Łódź, 東京 12", "Zofia"),
        (1, "by Zoltan", "Zofia"),
        (2, "and Zoltan", "Zofia"),
        (3, "for Zoltan", "Zofia"),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(word_index, "counts", None)
        for photo, caption, spelled in steps:
            library.set_caption(SAMPLE_PHOTOS[photo], caption)
            with opened.reading() as snapshot:
                assert lexicon.spelling(snapshot, "zofia") == spelled
                followed = [each for each in lexicon.of(snapshot).tokens if lexicon.has(snapshot, each)]
    assert (
        {"zofia", "lodz", "京"} <= set(followed) == set(lexicon.of(OpenLibrary.of(folder).snapshot()).tokens)
    )
    assert followed.index("zoltan") < followed.index("zofia")


def test_a_hidden_word_is_no_reason_to_take_a_query_for_its_part_or_to_pass_over_a_correction(library):
    library.set_caption(SAMPLE_PHOTOS[1], "with Bartholomeus")
    before = library.search("xqzvw").unknown_words, library.search("bartholomuex").searched_for
    library.set_caption(SAMPLE_PHOTOS[0], "xqzvwabc bartholomuez")
    library.mark(SAMPLE_PHOTOS[0], hidden=True)
    assert (library.search("xqzvw").unknown_words, library.search("bartholomuex").searched_for) == before
    assert before == (("xqzvw",), "Bartholomeus")


@pytest.mark.parametrize("sentence", ["castle", "an old castle on a hill", "animals", "zzyzx"])
def test_captions_weigh_the_same_among_the_written_rows_as_among_all(whole_sample, sentence):
    with whole_sample.reading() as snapshot:
        hits = terms.hits(snapshot, sentence)
        seen = evidence.of_pictures(snapshot, sentence)
        pictures = ranker.picture(seen)
        rows = np.flatnonzero(snapshot.is_written | (hits.share > 0))
        every = ranker.caption(seen, evidence.of_captions(snapshot, sentence, hits, seen.unknown), pictures)
        columns = evidence.of_captions(snapshot, sentence, hits, seen.unknown, rows, ranker.unweighted(seen))
    some = ranker.caption(seen, columns, pictures[rows])
    assert len(rows) < len(pictures) and not np.delete(every.added, rows).any()
    assert np.allclose(some.added, every.added[rows], atol=1e-6) and some.needed == every.needed


def test_recent_flags_are_made_once_while_they_are_in_use(monkeypatch):
    monkeypatch.setattr(recent, "MAX_REMEMBERED", 2)
    remembered = recent.RecentFlags(11)
    made = []
    for step in (2, 3, 2, 4, 2, 3):
        flags = remembered.get(step, lambda step=step: made.append(step) or np.arange(11) % step == 0)
        assert np.flatnonzero(flags).tolist() == list(range(0, 11, step))
        flags[:] = True
    assert made == [2, 3, 4, 3]


def test_the_lists_of_words_are_where_wordfreq_says():
    for size, languages in (("large", frequencies.MAIN_LANGUAGES), ("small", frequencies.OTHER_LANGUAGES)):
        for each in languages:
            assert frequencies.file_of(each, size).samefile(wordfreq.available_languages(size)[each])
