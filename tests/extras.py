"""Marks for the tests that need an extra which `packaging/test` does not install by itself."""

from importlib.util import find_spec

import pytest

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs torch: run packaging/test --torch")
