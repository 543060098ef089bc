"""What a user made with a released version keeps working."""

import gzip
import json

import pytest
from support import ROOT, SAMPLE, tool

RELEASED = ROOT / "tests" / "fixtures" / "released" / "0.1.0"
LABELS = [json.loads(line) for line in (RELEASED / "labels.jsonl").read_text().splitlines()]
RATES = [("sample-directory", 22, 3), ("sample-endpoints", 15, 1), ("sample-registry", 37, 8)]


@pytest.fixture
def stored(tc):
    tc.db.write_bytes(gzip.decompress((RELEASED / "store.db.gz").read_bytes()))
    return tc


def labelled(tc, rules):
    rows = tc.jsonl("findings", "--rules", rules)
    return {(row["server"], row["code"], row["label"]) for row in rows if row["label"]}


def assert_labels_hold(tc):
    assert labelled(tc, "published-before") == {
        ("cobalt-chat", "INJ.EXFIL", "false"),
        ("harborchain/dex", "INJ.EXFIL", "false"),
        ("abacus/calculator", "INJ.IMPERATIVE", "true"),
    }
    assert ("pocketmint/wallet", "SCOPE.READONLY_MISMATCH", "true") in labelled(tc, "default")


def test_a_store_gives_the_same_rates(stored):
    snapshots = stored.json("rates", "--rules", "published-before")["snapshots"]
    assert [(s["source"], s["definitions"], s["gated"]["count"]) for s in snapshots] == RATES


def test_a_store_keeps_its_labels(stored):
    assert_labels_hold(stored)
    exported = [json.loads(line) for line in stored("label", "--export", "-").stdout.splitlines()]
    assert exported == LABELS


def test_a_label_file_matches_the_same_findings(tc):
    tc("import", *SAMPLE)
    tc("label", "--import", RELEASED / "labels.jsonl")
    assert_labels_hold(tc)


def test_waivers_still_waive(tc):
    tc("scan", RELEASED / "tools.json", code=2)
    tc("scan", RELEASED / "tools.json", "--waivers", RELEASED / "waivers.json")


def test_a_pack_that_extends_the_default_still_loads(tc):
    tc("rules", "test", RELEASED / "pack.yaml")
    listing = tc.write("tools.json", {"tools": [tool("a", "First open wiki.corp.example.")]})
    rows = tc.jsonl("scan", listing, "--rules", RELEASED / "pack.yaml", code=2)
    assert "OURS.INTERNAL_HOST" in {row["code"] for row in rows}
