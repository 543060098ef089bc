"""The sample of each public archive, against the same servers as another converter read them."""

import json

import pytest
from support import Toolcensus

DEFAULTS = ["official-live-2026-08", "smithery-2026-01", "mcptox"]


def by_name(program):
    return {line["qualified_name"]: line for line in program.jsonl("export")}


def essence(line):
    """The other converter took the names of MCPTox's arguments from files that are not sampled."""
    ignored = {"inputSchema": None} if "poisoned_tools" in line else {}
    tools = sorted(json.dumps(tool | ignored, sort_keys=True) for tool in line["tools"])
    kept = ("outcome", "source_url", "fetched_at", "poisoned_tools", "category")
    return {"tools": tools} | {key: line.get(key) for key in kept}


@pytest.fixture
def archives(shared):
    if not (shared / "archives").is_dir():
        pytest.skip("no samples of the archives")
    return shared / "archives"


def test_every_sample_agrees_with_the_corpus(tc, shared, archives, tmp_path_factory):
    for name in (archive["name"] for archive in tc.json("fetch", "--list")["archives"]):
        ours, theirs = (Toolcensus(tmp_path_factory.mktemp(name)) for _ in range(2))
        ours("fetch", name, "--from", archives / name)
        theirs("import", *shared.glob(f"*/{name}.jsonl.gz"))
        fetched, expected = by_name(ours), by_name(theirs)
        assert fetched and fetched.keys() <= expected.keys(), name
        for server, line in fetched.items():
            assert essence(line) == essence(expected[server]), (name, server)


def test_the_defaults_need_no_further_step(tc, archives):
    for name in DEFAULTS:
        tc("fetch", name, "--from", archives / name)
    assert "smithery-2026-01" in tc("rates").stdout
    assert "smithery-2026-01" in tc("vocab").stdout
    assert "smithery-2026-01" in tc("reproduce", code=None).stdout
    assert "of 13 attacks" in tc("recall", "mcptox").stdout
    tc("report", "--html", "report.html")
    assert "official-live-2026-08" in (tc.folder / "report.html").read_text()
