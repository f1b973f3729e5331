import random

import pytest
from tokenizers import Tokenizer, Truncation

from photobrowser import locations
from photobrowser.networks import siglip, themes

pytestmark = pytest.mark.usefixtures("networks")
ODD = [*"  \t\n▁<>/.,'!-0129", "<b>", "</table>", "<eos>", "[toxicity=0]", "\n\n", "aaaa", "é", "e\u0301"]
FOREIGN = "富士山と桜 お寺の猫 Straßenbahn größer собака бежит كلب 강아지 หมา 🐕‍🦺 𓃡 \0 \x7f".split(" ")


def texts():
    chance = random.Random(0)
    words = themes.words()
    yield from ["", " ", "a " * 3000, "\n" * 3000, "x" * 5000]
    for _ in range(400):
        letters = [chr(chance.choice([chance.randrange(0xD800), chance.randrange(0xE000, 0x20000)]))]
        parts = (chance.choice(chance.choice([words, words, ODD, FOREIGN, letters])) for _ in range(40))
        yield chance.choice(["", " "]).join(list(parts)[: chance.randrange(1, 41)])


def test_it_gives_the_ids_of_the_published_tokenizer():
    published = Tokenizer.from_file(str(siglip.TOKENIZER.path))
    published.truncation = Truncation(siglip.TOKENS)
    compiled = published.compile()
    ours = siglip.load_tokenizer()
    for text in texts():
        assert ours.encode(text, siglip.TOKENS) == list(compiled.encode(text).ids), repr(text)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:100_000], lambda whole: whole[:5000] + bytes(8) + whole[5008:]],
    ids=["empty", "cut", "zeros"],
)
def test_a_table_that_is_damaged_is_made_again(tmp_path, monkeypatch, damage):
    expected = siglip.load_tokenizer().encode("a dog", 8)
    (file,) = locations.cache().glob("*-tokenizer.table")
    whole = file.read_bytes()
    (tmp_path / file.name).write_bytes(damage(whole))
    monkeypatch.setattr(siglip, "table_of", lambda _: whole)
    monkeypatch.setattr(locations, "cache", lambda: tmp_path)
    assert siglip.load_tokenizer().encode("a dog", 8) == expected
    assert (tmp_path / file.name).read_bytes() == whole
