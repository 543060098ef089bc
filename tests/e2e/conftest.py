"""Fixtures for tests that run the real binary."""

import pytest
from support import Toolcensus


@pytest.fixture
def tc(tmp_path):
    """The program, in an empty folder with a store of its own."""
    return Toolcensus(tmp_path)
