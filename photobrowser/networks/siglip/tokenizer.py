"""SigLIP 2's byte-pair encoding, from a table of 10 MB that is made once from the published tokenizer.

The tokenizers library gives the same ids, but takes over two seconds and 300 MB to load these 580,000 merges.
"""

import json
import re
from pathlib import Path

import numpy as np
import safetensors.numpy

MAX_CHARACTERS = 4096  # of a text; no token has over 31, and the network reads 64 tokens
_ID_BITS = 18
_NO_RANK = 2**31


def table_of(published: Path) -> bytes:
    described = json.loads(published.read_bytes())
    ids = described["model"]["vocab"]
    merges = np.array([(ids[a], ids[b], ids[a + b]) for a, b in described["model"]["merges"]], np.int64)
    pairs = merges[:, 0] << _ID_BITS | merges[:, 1]
    ranks = np.argsort(pairs)
    pieces = {
        "characters": {piece: id for piece, id in ids.items() if len(piece) == 1},
        "bytes": [ids.get(f"<0x{byte:02X}>", ids["<unk>"]) for byte in range(256)],
        "whole": {each["content"]: each["id"] for each in described["added_tokens"]},
    }
    return safetensors.numpy.save(
        {
            "pairs": pairs[ranks],
            "ranks": ranks.astype(np.int32),
            "merged": merges[:, 2].astype(np.int32),
            "pieces": np.frombuffer(json.dumps(pieces).encode(), np.uint8),
        }
    )


class Tokenizer:
    def __init__(self, table: bytes) -> None:
        arrays = safetensors.numpy.load(table)
        self._pairs = arrays["pairs"]  # of ids, ascending
        self._ranks = arrays["ranks"]  # of those; the lowest merges first
        self._merged = arrays["merged"]  # by rank
        pieces = json.loads(arrays["pieces"].tobytes())
        self._characters: dict[str, int] = pieces["characters"]
        self._bytes: list[int] = pieces["bytes"]
        self._whole: dict[str, int] = pieces["whole"]  # they are taken out of a text first, longest first
        self._splitter = re.compile(f"({'|'.join(map(re.escape, sorted(self._whole, reverse=True)))})")

    def encode(self, text: str, length: int) -> list[int]:
        """Cut and padded to this many ids, as the network was trained."""
        ids = []
        for part in self._splitter.split(text[:MAX_CHARACTERS]):
            ids += [self._whole[part]] if part in self._whole else self._merge(self._spell(part))
        ids = [*ids[: length - 1], self._whole["<eos>"]]
        return ids + [self._whole["<pad>"]] * (length - len(ids))

    def _spell(self, text: str) -> list[int]:
        ids = []
        for character in text.replace(" ", "▁"):
            if character in self._characters:
                ids.append(self._characters[character])
            else:
                ids += [self._bytes[byte] for byte in character.encode(errors="replace")]
        return ids

    def _merge(self, ids: list[int]) -> list[int]:
        ranks = [self._rank(ids, at) for at in range(len(ids))]
        while (rank := min(ranks, default=_NO_RANK)) != _NO_RANK:
            at = ranks.index(rank)
            ids[at : at + 2] = [int(self._merged[rank])]
            ranks[at : at + 2] = [self._rank(ids, at)]
            if at:
                ranks[at - 1] = self._rank(ids, at - 1)
        return ids

    def _rank(self, ids: list[int], at: int) -> int:
        """Of the merge of this id with the next."""
        if at + 1 == len(ids):
            return _NO_RANK
        pair = ids[at] << _ID_BITS | ids[at + 1]
        row = min(int(self._pairs.searchsorted(pair)), len(self._pairs) - 1)
        return int(self._ranks[row]) if self._pairs[row] == pair else _NO_RANK
