import numpy as np
import pytest

from photobrowser.search.ordering import descending, leading


@pytest.mark.parametrize("distinct", [1, 3, 50, 10**6])
@pytest.mark.parametrize("size", [0, 1, 17, 400, 5000])
def test_the_leading_rows_are_those_of_a_stable_sort(size, distinct):
    chance = np.random.default_rng(size + distinct)
    values = (chance.integers(distinct, size=size) - distinct // 2).astype(np.float32) / 8
    values *= chance.choice(np.float32([1, -1]), size)  # so that there are both zeros
    for each in (values, np.sort(values), np.where(np.arange(size) % 10, -np.inf, values)):
        expected = np.argsort(-each, kind="stable")
        assert np.array_equal(descending(each), expected)
        for count in (0, 1, 2, 20, 49, 600, size, size + 1):
            assert np.array_equal(leading(each, count), expected[:count])
