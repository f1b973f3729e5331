"""A picture's fingerprint, its colours on a small grid, and the pairs whose fingerprints are close."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photobrowser.learning.arrays import Flags, Floats, Integers

SIDE = 8  # cells of the grid
MIN_DECODED = 32  # pixels; the decoder's own reduction is quick, and makes false patterns in fewer
BYTES = SIDE * SIDE * 3
Colours = NDArray[np.uint8]  # pictures x SIDE x SIDE x (Y, Cb, Cr)

# Chosen on the even-numbered personal photos; tests/benchmarks/duplicates.py measures them.
MAX_DISTANCE = 4.0  # grey levels between two grids, as a root mean square
MAX_SHAPE_RATIO = 1.02  # rounding to whole pixels changes a small copy's shape a little
MIN_SPREAD = 1.0  # grey levels; a black frame or a white wall has nothing to be recognised by
MAX_TONES_APART = int(2 * MAX_DISTANCE) + 1  # of two close grids: all may lie in one quarter, and be rounded
ORDERINGS = 12
HASH_BITS = 10
WINDOW = 6  # neighbours that a picture is measured against in each ordering
LARGER_PARTNERS = 2  # a second shows where a copy could be of either of two pictures


def fingerprint(jpeg: bytes) -> bytes:
    image = Image.open(io.BytesIO(jpeg))
    drafted = image.draft("YCbCr", (MIN_DECODED, MIN_DECODED))
    box = drafted[1] if drafted else None  # the decoder rounds its size up, and this leaves that margin out
    return image.convert("YCbCr").resize((SIDE, SIDE), Image.Resampling.BILINEAR, box).tobytes()


def as_colours(fingerprints: bytes) -> Colours:
    return np.frombuffer(fingerprints, np.uint8).reshape(-1, SIDE, SIDE, 3)


def tones(fingerprint: bytes) -> int:
    """The mean greys of its quarters, a byte each. The darkest comes first, so no turn changes them."""
    quarters = as_colours(fingerprint)[0, ..., 0].reshape(2, SIDE // 2, 2, SIDE // 2).mean(axis=(1, 3))
    return int.from_bytes(np.sort(quarters, axis=None).round().astype(np.uint8).tobytes())


def close_to(own: Colours, size: Integers, colours: Colours, sizes: Integers) -> Flags:
    """Which of many are close to one, as `candidates` has it."""
    rows, grids, shapes = _lying_down(colours[..., 0], sizes)
    found = np.zeros(len(colours), bool)
    for _, grid, shape in zip(*_lying_down(own[..., 0], size), strict=True):
        is_near = np.linalg.norm(grids - grid, axis=1) / SIDE <= MAX_DISTANCE
        found[rows[is_near & (np.abs(shapes - shape) <= np.log(MAX_SHAPE_RATIO))]] = True
    return found


def candidates(colours: Colours, sizes: Integers) -> Integers:
    """The pairs of rows that are worth a close look, the lower first. `sizes` has widths and heights.

    There are at most three for each picture, however many are alike: enough to connect those that are
    close, and each picture with the largest that it is close to.
    """
    pairs, distances = _close_pairs(colours, sizes)
    if not len(pairs):  # importing scipy takes longer than all else here
        return pairs
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    graph = coo_array((distances + 1, pairs.T.astype(np.int32)), (len(colours),) * 2)  # 0 would be no edge
    connecting = np.transpose(minimum_spanning_tree(graph).nonzero())
    both_ways = np.concatenate([pairs, pairs[:, ::-1]])
    distances = np.tile(distances, 2)
    own, partners = sizes.prod(axis=1)[both_ways.T]
    by_size = np.lexsort((distances, -partners))
    largest = _first_for_each(both_ways[by_size[(partners > own)[by_size]]], LARGER_PARTNERS)
    return np.unique(np.sort(np.concatenate([connecting, largest]), axis=1), axis=0)


def _first_for_each(pairs: Integers, count: int) -> Integers:
    """Of the pairs that begin with the same row, the first few."""
    pairs = pairs[np.argsort(pairs[:, 0], kind="stable")]
    return pairs[np.arange(len(pairs)) - np.searchsorted(pairs[:, 0], pairs[:, 0]) < count]


def _close_pairs(colours: Colours, sizes: Integers) -> tuple[Integers, Floats]:
    """The pairs whose grids are close, and their distances. Time and memory grow as n log n.

    The grids are sorted several times: by which side of some random planes they lie on, and then along a
    random direction. Close grids are neighbours in at least one of these orders.
    """
    rows, grids, shapes = _lying_down(colours[..., 0], sizes)
    centred = grids - grids.mean(axis=1, keepdims=True)
    random = np.random.default_rng(0)
    found = [np.zeros((0, 2), np.int64)]
    distances = [np.zeros(0, np.float32)]
    for _ in range(ORDERINGS):
        projected = centred @ random.standard_normal((SIDE * SIDE, HASH_BITS + 1), np.float32)
        order = np.lexsort((projected[:, -1], (projected[:, :-1] > 0) @ 2 ** np.arange(HASH_BITS)))
        ordered = grids[order]
        for step in range(1, WINDOW + 1):
            apart = ordered[step:] - ordered[:-step]
            distance = np.sqrt(np.einsum("ij,ij->i", apart, apart)) / SIDE
            near = np.flatnonzero(distance <= MAX_DISTANCE)
            one, other = order[near], order[near + step]
            has_same_shape = np.abs(shapes[one] - shapes[other]) <= np.log(MAX_SHAPE_RATIO)
            fits = has_same_shape & (rows[one] != rows[other])
            found.append(np.sort(np.stack([rows[one[fits]], rows[other[fits]]], axis=1), axis=1))
            distances.append(distance[near[fits]])
    pairs = np.concatenate(found)
    _, first = np.unique(pairs @ [len(colours), 1], return_index=True)
    return pairs[first], np.concatenate(distances)[first]


def _lying_down(greys: Colours, sizes: Integers) -> tuple[Integers, Floats, Floats]:
    """Each grid in every quarter turn that leaves it wider than high: its row, its cells and its log shape.

    A copy that lost its metadata may have lost its orientation with it.
    """
    shapes = np.log(sizes[:, 0] / sizes[:, 1])
    has_features = greys.std(axis=(1, 2), dtype=np.float32) >= MIN_SPREAD
    rows, grids, turned_shapes = [], [], []
    for turns in range(4):
        turned = -shapes if turns % 2 else shapes
        rows.append(np.flatnonzero(has_features & (turned >= -np.log(MAX_SHAPE_RATIO))))
        grids.append(np.rot90(greys[rows[-1]], turns, (1, 2)).reshape(-1, SIDE * SIDE))
        turned_shapes.append(turned[rows[-1]])
    return np.concatenate(rows), np.concatenate(grids, dtype=np.float32), np.concatenate(turned_shapes)
