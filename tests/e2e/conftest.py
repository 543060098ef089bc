"""Fixtures for tests that run the real binary."""

import pytest
from support import Toolcensus


@pytest.fixture
def tc(tmp_path):
    """The program, in an empty folder with a store of its own."""
    return Toolcensus(tmp_path)


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on names, and bytes such as a gzip file's hold a time."""
    return argname if isinstance(val, bytes) or len(str(val)) > 200 else None
