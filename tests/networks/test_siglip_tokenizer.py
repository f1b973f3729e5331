import random

import pytest
from tokenizers import Tokenizer, Truncation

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
