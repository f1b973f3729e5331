import numkong
import numpy as np
import pytest

from photobrowser.learning.arrays import unit
from photobrowser.learning.quantising import Quantiser


@pytest.fixture(params=["all", "haswell", "serial"])
def kernels(request):
    """This processor's best, those for AVX2, and those without vector instructions."""
    present = [name for name, is_on in numkong.get_capabilities().items() if is_on]
    left_out = [] if request.param == "all" else [n for n in present if n not in ("serial", request.param)]
    for name in left_out:
        numkong.disable_capability(name)
    yield
    for name in left_out:
        numkong.enable_capability(name)


@pytest.mark.parametrize("size", [3, 258, 768])
@pytest.mark.parametrize("count", [1, 5])
def test_products_are_near_the_exact_ones_with_every_kernel(kernels, size, count):
    chance = np.random.default_rng(size)
    spread = chance.uniform(0.1, 1, size)
    vectors = unit(chance.standard_normal(size) + spread * chance.standard_normal((301, size)))
    probes = chance.standard_normal((count, size))
    probes[:, 1] = 15  # a text's vector has a few huge values
    vectors, probes = vectors.astype(np.float32), unit(probes).astype(np.float32)
    exact = probes @ vectors.T
    quantiser = Quantiser.fit(vectors)
    in_bytes = quantiser.byte_products(*quantiser.to_bytes(vectors), probes)
    in_nibbles = quantiser.nibble_products(*quantiser.to_nibbles(vectors), probes)
    assert np.sqrt(np.mean((in_bytes - exact) ** 2)) < 0.01 * exact.std(axis=1).mean()
    assert np.sqrt(np.mean((in_nibbles - exact) ** 2)) < 0.13 * exact.std(axis=1).mean()
    decoded = quantiser.from_bytes(*quantiser.to_bytes(vectors))
    assert in_bytes == pytest.approx(probes @ decoded.T, abs=1e-4)


def test_vectors_that_are_all_the_same_keep_their_value():
    vectors = np.tile(unit(np.arange(20, dtype=np.float32)), (10, 1))
    quantiser = Quantiser.fit(vectors)
    assert quantiser.byte_products(*quantiser.to_bytes(vectors), vectors[:1]) == pytest.approx(1, abs=1e-5)
    assert quantiser.nibble_products(*quantiser.to_nibbles(vectors), vectors[:1]) == pytest.approx(
        1, abs=1e-5
    )
