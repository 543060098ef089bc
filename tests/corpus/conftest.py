"""Fixtures for the checks against the real corpus, which is not part of the repository."""

import os
from pathlib import Path

import pytest
from support import Toolcensus


@pytest.fixture(scope="session")
def shared():
    """The folder with corpus/, expected/, attacks/, registry/ and labels/."""
    folder = Path(os.environ.get("SHARED", ""))
    if not (folder / "corpus").is_dir():
        pytest.skip(f"no real corpus at {folder}")
    return folder


@pytest.fixture(scope="session")
def corpus(shared, tmp_path_factory):
    """The program, with all of the real corpus in its store. Tests only read it."""
    program = Toolcensus(tmp_path_factory.mktemp("corpus"))
    program("import", *sorted((shared / "corpus").glob("*.jsonl.gz")))
    return program


@pytest.fixture
def tc(tmp_path):
    """The program, with an empty store."""
    return Toolcensus(tmp_path)
